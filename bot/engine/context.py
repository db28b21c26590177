"""What an action is given: who asked, at which table, with which dice."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import partial
from typing import TypeVar

from bot import limits
from bot.dice.source import Dice
from bot.engine.actions import ACTIONS, Invocation
from bot.engine.cards import Card
from bot.engine.core_rows import Scene
from bot.engine.jobs import aside
from bot.engine.log import Log
from bot.engine.rights import Actor, Right, denial, may
from bot.engine.services import Services
from bot.engine.table import Table
from bot.engine.transaction import Transaction
from bot.engine.who import Who, by_keyword, select
from bot.errors import Refusal
from bot.rules import measures
from bot.rules.amounts import roll_dice_in
from bot.rules.frontiers.book import DAY, with_days
from bot.rules.frontiers.character import Character
from bot.rules.frontiers.mover import Mover
from bot.text import listed, mention, secret_text

T = TypeVar("T")


@dataclass(slots=True)
class Place:
    """Where something was asked. `parent` is the channel of a public thread; `guild` is None in a DM."""

    channel: int
    parent: int | None = None
    guild: int | None = None
    shares_parents_table: bool = False


@dataclass(slots=True)
class Request:
    """`at` is real time, in seconds since 1970. A `pressed` button says for which table it was made."""

    id: int
    at: int
    actor: Actor
    place: Place
    invocation: Invocation
    rolled: str | None = None
    table_id: int | None = None
    pressed: bool = False


class Context:
    def __init__(self, request: Request, table_id: int, table: Table, dice: Dice, services: Services) -> None:
        self.request = request
        self.actor = request.actor
        self.table_id = table_id
        self.services = services
        self.transaction = Transaction(table, request.invocation)
        self._dice = dice

    async def perform(self, invocation: Invocation) -> Card:
        self.transaction.invocation = invocation
        action = ACTIONS[invocation.name]
        perform = partial(action.perform, self, **invocation.options)
        card = perform() if action.is_async else await self.work(perform, heavy=action.heavy)
        card = card if isinstance(card, Card) else await card
        if self.transaction.notes:
            card.lines, self.transaction.notes = [*card.lines, *dict.fromkeys(self.transaction.notes)], []
        return card

    async def work(self, job: Callable[[], T], *, heavy: bool = False) -> T:
        """Do it off the event loop if it might hold up other tables. A plain action is all done this way."""
        return await aside(job) if heavy or self.table.is_heavy else job()

    def rehearsal(self, user: int | None = None) -> "Context":
        """A context at the same table whose outcome is thrown away, to see what `user` would be shown now."""
        request = replace(self.request, actor=replace(self.actor, id=user or self.actor.id), rolled=None)
        return Context(request, self.table_id, self.table, self._dice, self.services)

    @property
    def invocation(self) -> Invocation:
        return self.transaction.invocation

    @property
    def table(self) -> Table:
        """With whatever the action has written so far."""
        return self.transaction.table

    @property
    def scene(self) -> Scene:
        return self.table.scene

    @property
    def now(self) -> int:
        return self.table.clock.now

    @property
    def log(self) -> Log:
        return self.services.tables.log(self.table_id)

    def roll(self, sides: int, count: int = 1) -> list[int]:
        """A context is its own source of dice, so that the log gets every face."""
        faces = self._dice.roll(sides, count)
        self.transaction.faces += faces
        return faces

    def new_id(self) -> int:
        """An id that no character of this table has had, so an old button never finds a new character."""
        highest = self.table.everybody[-1].id if self.table.everybody else 0
        return max(highest, self.table.entries * limits.CHARACTERS) + 1

    def may(self, right: Right, character: Character | None = None) -> bool:
        return may(self.table, self.actor, right, character)

    def require(self, right: Right, characters: Iterable[Character] = ()) -> None:
        subjects = [None] if right in ("table", "seat", "wipe") else list(characters)
        if denied := [it for it in subjects if not may(self.table, self.actor, right, it)]:
            raise Refusal(denial(self.table, right, [it for it in denied if it]))
        if right not in ("any", "see"):
            self.transaction.needed += [(right, it.id if it else None) for it in subjects]

    def characters(self, who: Who, right: Right = "act", default: str | None = None) -> list[Character]:
        """Those whom `who` names, once the actor's right is checked. `default` is a keyword, like `party`."""
        if who is not None:
            found = select(self.table, self.actor.id, who)
        elif default:
            found = by_keyword(self.table, self.actor.id, default)
        else:
            found = [active] if (active := self.table.active(self.actor.id)) else []
        self.require(right, found)
        if self.request.rolled and right == "act":
            self.refuse_own_dice(found)
        if not found:
            others = ", or name somebody with who" if self.table.characters else ""
            if default and any(it.owner for it in self.table.characters):
                raise Refusal("Everybody in the party is dead or away. Name somebody with who.")
            nobody = "Nobody is in the party" if default else "You have no character here"
            raise Refusal(f"{nobody}. Make one with /character add{others}.")
        self.transaction.about += [character.id for character in found]
        return found

    def refuse_own_dice(self, characters: Iterable[Character]) -> None:
        """Whoever chooses the dice can find a secret score by trying one face after another."""
        if self.request.rolled and (secret := [it.name for it in characters if not self.may("see", it)]):
            raise Refusal(f"Only the referee types dice for {listed(secret)}. Leave out rolled.")

    def character(self, who: Who, right: Right = "act") -> Character:
        found = self.characters(who, right)
        if len(found) > 1:
            raise Refusal(f"That is {listed([it.name for it in found])}. Name just one character.")
        return found[0]

    def movers(self, who: Who, right: Right = "act", default: str | None = None) -> list[Mover]:
        return [self.table.mover(character) for character in self.characters(who, right, default)]

    def able(self, who: Who, right: Right = "act") -> list[Mover]:
        """Those who are to do something. Among several, the dead and the unconscious are passed over."""
        movers = self.movers(who, right)
        if len(movers) > 1 and (down := [it for it in movers if it.down]) and len(down) < len(movers):
            for hidden in False, True:
                if names := [f"{it.name} ({it.down})" for it in down if it.character.hidden == hidden]:
                    note = f"Passed over: {listed(names, most=6)}"
                    self.transaction.notes.append(secret_text(note) if hidden else note)
            return [it for it in movers if not it.down]
        return movers

    def typed(self, text: str) -> str:
        """Free text from the options, marked as its writer's, whoever pressed the button that carries it."""
        return mention(self.transaction.author or self.actor.id, text)

    def rolled_out(self, typed: str, *, has_days: bool = False) -> str:
        """An option with its dice rolled. The card shows the roll, and its buttons keep the result."""
        text, workings = roll_dice_in(typed, self, has_days=has_days)
        if workings:
            self.transaction.notes.append(f"🎲 {'; '.join(workings)}")
            self.transaction.invocation = self.invocation.but(
                **{name: text for name, it in self.invocation.options.items() if it == typed}
            )
        return text

    def read(
        self, measure: measures.Measure, typed: str, *, zero: bool = False, negative: bool = False
    ) -> Fraction:
        """The one reader of lengths, weights and durations in options."""
        if measure.noun == "length":
            measure = self.lengths(measure)
        elif measure.units.get("day") == DAY:
            measure = with_days(measure, self.scene.day)
        return measure.read(
            self.rolled_out(typed, has_days="d" in measure.units), zero=zero, negative=negative
        )

    def lengths(self, measure: measures.Measure = measures.DISTANCE) -> measures.Measure:
        """The measure, with this scene's map squares among its units."""
        return measures.with_squares(measure, self.scene.square)
