"""What the headings of a roster mean."""

import re
from dataclasses import dataclass

from bot.sheets.sheet import ABILITIES
from bot.text import clean, fold

_SPELLINGS = {
    "name": "name, names, character, characters, character name, char name, char, pc name",
    "race": "race, species",
    "str": "str, strength",
    "sta": "sta, stam, stamina, max sta, sta max, max stamina, stamina max, full sta, full stamina",
    "dex": "dex, dexterity",
    "rs": "rs, reaction, reaction speed",
    "int": "int, intuition",
    "log": "log, logic",
    "per": "per, pers, personality",
    "ldr": "ldr, leadership",
    "stamina": "current, current sta, sta current, current stamina, stamina current, cur sta, hp, current hp",
    "load": "load, carried, carrying, weight carried, carried weight, gear weight, gear mass, encumbrance",
    "skills": "skills, skill",
    "npc": "npc, is npc",
}
_FIELDS = {
    spelling.replace(" ", ""): field
    for field, spellings in _SPELLINGS.items()
    for spelling in spellings.split(",")
}
_REMARK = re.compile(r"(.*?)(?:[(\[](.*)[)\]]|(?:\bin )?(?<![a-z])(kgs?|lbs?))\W*")
_LONGEST_HEADING = 60


@dataclass(frozen=True)
class Heading:
    """One field, or a pair such as STR/STA. A load's heading may name the unit of its bare numbers."""

    fields: tuple[str, ...]
    unit: str = ""


def read_heading(typed: str) -> Heading | None:
    if len(typed) > _LONGEST_HEADING:
        return None
    text = fold(clean(typed)).replace("_", " ")
    if field := _field(text):
        return Heading((field,))
    pair = tuple(map(_field, text.split("/")))
    if len(pair) == 2 and set(pair) <= set(ABILITIES):
        return Heading(pair)
    parts = _REMARK.fullmatch(text)
    if not parts or not (field := _field(parts[1])):
        return None
    remark = (parts[2] or parts[3] or "").strip().removeprefix("in ")
    if field == "load":
        return None if remark in {"max", "limit"} else Heading((field,), remark)
    # "Strength (STR)" and "STR (%)" are the score; "STR (base)" and "Name (player)" are something else.
    harmless = field in {"npc", "skills"} or _field(remark) == field or not re.search("[a-z]", remark)
    return Heading((field,)) if harmless else None


def _field(text: str) -> str:
    return _FIELDS.get(re.sub(r"[\W_]|score", "", text), "")
