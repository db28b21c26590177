"""Runs `grammar.lark` over a text.

lark turns the grammar into LALR tables, terminals and callbacks, and this steps through them. Its own loop
also counts lines and columns and compares symbols in Python, which takes longer than rolling the dice.
"""

import re
from collections.abc import Callable
from typing import Any, NamedTuple, cast

from lark import Lark
from lark.grammar import Rule

from bot.dice import hints
from bot.dice.builder import Builder, Token
from bot.dice.tree import Roll

_END = "$END"


class _Reduction(NamedTuple):
    name: str
    length: int
    build: Callable[[list[Any]], object]


class Parser:
    def __init__(self) -> None:
        lark = Lark.open_from_package(
            "bot.dice", "grammar.lark", parser="lalr", lexer="basic", transformer=Builder()
        )
        tables = lark.parse_interactive("").parser_state.parse_conf
        self._first, self._last = tables.start_state, tables.end_state
        builders: dict[Any, Callable[[list[Any]], object]] = tables.callbacks
        # For each state and what comes next: the state to move to, or the rule that is now complete.
        self._moves: dict[int, dict[str, Any]] = {
            state: {
                str(symbol): _Reduction(str(move.origin.name), len(move.expansion), builders[move])
                if isinstance(move, Rule)
                else move
                for symbol, (_, move) in moves.items()
            }
            for state, moves in tables.states.items()
        }
        self._terminals = sorted(lark.terminals, key=lambda terminal: -terminal.priority)
        self._scanners: dict[int, re.Pattern[str]] = {}

    def _scanner(self, state: int) -> re.Pattern[str]:
        """Matches only the terminals that can come next, so `6x` or `dis` means what fits there."""
        choices = "|".join(
            f"(?P<{terminal.name}>{terminal.pattern.to_regexp()})"
            for terminal in self._terminals
            if terminal.name in self._moves[state]
        )
        self._scanners[state] = re.compile(f" ?(?:{choices})", re.ASCII | re.IGNORECASE)
        return self._scanners[state]

    def parse(self, text: str) -> tuple[Roll, ...]:
        moves, scanners = self._moves, self._scanners
        states = [self._first]
        values: list[Any] = []
        position = 0
        while True:
            state, kind = states[-1], _END
            if position < len(text):
                found = (scanners.get(state) or self._scanner(state)).match(text, position)
                kind = (found and found.lastgroup) or ""
            move = moves[state].get(kind)
            while isinstance(move, _Reduction):
                name, length, build = move
                values[-length:] = (build(values[-length:]),)
                state = moves[states[-length - 1]][name]
                if state == self._last and kind == _END:
                    return cast("tuple[Roll, ...]", values[0])
                states[-length:] = (state,)
                move = moves[state].get(kind)
            if move is None:
                raise hints.unexpected(text, position, wants_value="NUMBER" in moves[state])
            assert found
            states.append(move)
            values.append(Token(kind, found[kind], found.start(kind)))
            position = found.end()
