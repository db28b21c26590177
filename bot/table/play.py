"""One action in progress. It works on a draft of the table, so a refusal leaves no trace."""

from collections.abc import Iterable
from dataclasses import dataclass, replace

from bot import limits
from bot.dice.source import Dice
from bot.refusal import Refusal
from bot.rules import measures
from bot.rules.frontiers.character import Character
from bot.rules.frontiers.mover import Mover
from bot.table.card import Card
from bot.table.entry import Log
from bot.table.host import Host
from bot.table.order import ACTIONS, Order
from bot.table.rights import Actor, Right, denial, may
from bot.table.rows import Row, Scene, key_of
from bot.table.state import Table
from bot.table.who import Who, everybody, select
from bot.text import listed, veil


@dataclass(slots=True)
class Place:
    """Where something was asked. `parent` is the channel of a public thread; `guild` is None in a DM."""

    channel: int
    parent: int | None = None
    guild: int | None = None


@dataclass(slots=True)
class Request:
    """`at` is real time, in seconds since 1970. A button says for which `scope` it was made."""

    id: int
    at: int
    actor: Actor
    place: Place
    order: Order
    rolled: str | None = None
    scope: int | None = None


class Play:
    def __init__(self, request: Request, scope: int, table: Table, dice: Dice, host: Host) -> None:
        self.request = request
        self.actor = request.actor
        self.order = request.order
        self.scope = scope
        self.table = table
        self.host = host
        self.dice = dice
        self.faces: list[int] = []
        self.written: dict[str, Row | None] = {}
        self.about: list[int] = []
        self.mentioned: list[int] = []
        """Users whose ids are in its options, though not yet in any row."""
        self.needed: list[tuple[Right, int | None]] = []
        self.listed: bool | None = None
        """Whether the log shows it. By default, if it rolled or changed anything."""
        self.source: int | None = None
        self.settled: list[int] = []
        self.undoes: int | None = None

    async def perform(self, order: Order) -> Card:
        self.order = order
        card = ACTIONS[order.name].perform(self, **order.options)
        return card if isinstance(card, Card) else await card

    def rehearsal(self, user: int) -> "Play":
        """A play at the same table whose outcome is thrown away, to see what `user` would be shown now."""
        actor = self.actor if user == self.actor.id else Actor(user, self.actor.name, self.actor.manages)
        return Play(replace(self.request, actor=actor), self.scope, self.table, self.dice, self.host)

    @property
    def scene(self) -> Scene:
        return self.table.scene

    @property
    def now(self) -> int:
        return self.table.clock.now

    @property
    def log(self) -> Log:
        return self.host.log(self.scope)

    def roll(self, sides: int, count: int = 1) -> list[int]:
        """A play is its own source of dice, so that the log gets every face."""
        faces = self.dice.roll(sides, count)
        self.faces += faces
        return faces

    def put(self, *rows: Row) -> None:
        self.write({key_of(row): row for row in rows})

    def remove(self, *rows: Row) -> None:
        self.write(dict.fromkeys(map(key_of, rows)))

    def write(self, changes: dict[str, Row | None]) -> None:
        self.written |= changes
        self.table = self.table.with_rows(changes)

    def new_id(self) -> int:
        """An id that no character of this table has had, so an old button never finds a new character."""
        highest = self.table.characters[-1].id if self.table.characters else 0
        return max(highest, self.table.entries * limits.CHARACTERS) + 1

    def may(self, right: Right, character: Character | None = None) -> bool:
        return may(self.table, self.actor, right, character)

    def require(self, right: Right, characters: Iterable[Character] = ()) -> None:
        subjects = [None] if right in ("table", "seat", "wipe") else list(characters)
        if denied := [it for it in subjects if not may(self.table, self.actor, right, it)]:
            raise Refusal(denial(self.table, right, [it for it in denied if it]))
        if right not in ("any", "see"):
            self.needed += [(right, it.id if it else None) for it in subjects]

    def characters(self, who: Who, right: Right = "act", default: str | None = None) -> list[Character]:
        """Those whom `who` names, once the actor's right is checked. `default` is a keyword, like `party`."""
        if who is not None:
            found = select(self.table, self.actor.id, who)
        elif default:
            found = everybody(self.table, self.actor.id, default)
        else:
            found = [active] if (active := self.table.active(self.actor.id)) else []
        self.require(right, found)
        if not found:
            others = ", or name somebody with who" if self.table.characters else ""
            if default and any(it.owner for it in self.table.characters):
                raise Refusal("Everybody in the party is dead or away. Name somebody with who.")
            nobody = "Nobody is in the party" if default else "You have no character here"
            raise Refusal(f"{nobody}. Make one with /character add{others}.")
        self.about += [character.id for character in found]
        return found

    def character(self, who: Who, right: Right = "act") -> Character:
        found = self.characters(who, right)
        if len(found) > 1:
            raise Refusal(f"That is {listed([it.name for it in found])}. Name just one character.")
        return found[0]

    def movers(self, who: Who, right: Right = "act", default: str | None = None) -> list[Mover]:
        return [self.table.mover(character) for character in self.characters(who, right, default)]

    def off_sheet(self, character: Character, text: str, instead: str = "") -> str:
        """Text that gives away a sheet or Stamina: for an NPC, only the referee reads it."""
        return veil(text, instead) if self.table.hides(character) else text

    def lengths(self, measure: measures.Measure = measures.DISTANCE) -> measures.Measure:
        """The measure, with this scene's map squares among its units."""
        return measures.with_squares(measure, self.scene.square)
