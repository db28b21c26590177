"""Runs `grammar.lark` over a text.

lark's parser does the parsing, but the terminals are matched here, by one regular expression for each of
its states. lark's own lexer also counts lines and columns, which takes longer than rolling the dice.
"""

import re
from typing import Any, cast

from lark import Lark, UnexpectedToken
from lark.parsers.lalr_parser_state import ParserState

from bot.dice import builder, hints
from bot.dice.builder import Token
from bot.dice.tree import Roll

_END = Token("$END", "", 0)


class Parser:
    def __init__(self) -> None:
        lark = Lark.open_from_package(
            "bot.dice", "grammar.lark", parser="lalr", lexer="basic", transformer=builder.Builder()
        )
        self._start = lark.parse_interactive("").parser_state
        self._states = self._start.parse_conf.states
        self._terminals = sorted(lark.terminals, key=lambda terminal: -terminal.priority)
        self._scanners: dict[int, re.Pattern[str]] = {}

    def _scanner(self, state: int) -> re.Pattern[str]:
        choices = "|".join(
            f"(?P<{terminal.name}>{terminal.pattern.to_regexp()})"
            for terminal in self._terminals
            if terminal.name in self._states[state]
        )
        self._scanners[state] = re.compile(f" ?(?:{choices})", re.ASCII | re.IGNORECASE)
        return self._scanners[state]

    def parse(self, text: str) -> tuple[Roll, ...]:
        parser = ParserState(self._start.parse_conf, self._start.lexer)
        feed: Any = parser.feed_token  # which reads nothing of a token but its type
        stack, scanners = parser.state_stack, self._scanners
        position = 0
        try:
            while position < len(text):
                found = (scanners.get(stack[-1]) or self._scanner(stack[-1])).match(text, position)
                if not found:
                    break
                kind = found.lastgroup or ""
                feed(Token(kind, found[kind], found.start(kind)))
                position = found.end()
            else:
                return cast(tuple[Roll, ...], feed(_END, True))
        except UnexpectedToken:
            pass
        raise hints.unexpected(text, position, wants_value="NUMBER" in self._states[stack[-1]])
