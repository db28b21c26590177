"""Who may do what."""

from dataclasses import dataclass
from typing import Literal

from bot.engine.table import Table
from bot.rules.frontiers.character import Character
from bot.text import listed, mention

Right = Literal["any", "see", "act", "aid", "harm", "table", "overrule", "seat", "wipe"]
"""
see       read a character's sheet
act       act for a character
aid       heal or treat one
harm      damage one
table     give a table command
overrule  undo the answer to an ask, which is a table command
seat      hand on the referee's seat, or open the scene
wipe      replace the whole table
"""


@dataclass(slots=True)
class Actor:
    """`manages` is Discord's Manage Channels."""

    id: int
    name: str
    manages: bool = False

    @property
    def label(self) -> str:
        return mention(self.id, self.name)


def may(table: Table, actor: Actor, right: Right, character: Character | None = None) -> bool:
    if right == "any" or (character and character.owner == actor.id and right != "table"):
        return True
    if table.is_referee(actor.id):
        return True
    runs_the_table = table.scene.referee is None or table.scene.open
    npc = character is not None and character.owner is None
    match right:
        case "see":
            return not (character and table.keeps_secret(character))
        case "act":
            return npc and runs_the_table
        case "aid" | "harm":
            return (npc and runs_the_table) or ((npc or right == "aid") and bool(table.owned_by(actor.id)))
        case "table" | "overrule":
            return runs_the_table
        case "seat":
            return actor.manages
        case "wipe":
            alone = all(it.owner in (actor.id, None) for it in table.characters)
            return actor.manages or (alone and not table.has_screen)


def denial(table: Table, right: Right, characters: list[Character]) -> str:
    referee = f"the referee, {table.scene.referee.name}," if table.scene.referee else "a referee"
    names = listed([character.name for character in characters])
    seat = "" if table.scene.referee else " Anybody can take the empty seat with /scene referee."
    match right:
        case "see":
            return f"Only {referee} sees the sheet of {names}.{seat}"
        case "aid":
            return f"To help {names} you need a character at this table. Make one with /character add."
        case "table":
            return f"Only {referee} can do that. Ask them, or ask for /scene open to let everybody."
        case "seat":
            return f"Only {referee} or somebody with Manage Channels can do that.{seat}"
        case "wipe":
            return f"Others play here, so only {referee} or somebody with Manage Channels can do that.{seat}"
        case _ if all(character.owner is None for character in characters):
            return f"Only {referee} can do that for {names}. Ask them."
        case "harm":
            return f"Only their own player or {referee} can harm {names}.{seat}"
        case _:
            return f"Only their own player or {referee} can do that for {names}.{seat}"
