"""The limits on dice notation."""

from typing import Annotated

LENGTH: Annotated[int, "characters in a roll, with its macros written out"] = 1000
DICE: Annotated[int, "dice in one command, rerolls and explosions included"] = 10_000
SIDES: Annotated[int, "sides on a die"] = 1_000_000
REPEATS: Annotated[int, "rolls in one command, counting repeats and characters"] = 100
BRACKETS: Annotated[int, "brackets inside one another"] = 50
MODIFIERS: Annotated[int, "modifiers on one pool of dice"] = 20
TOTAL_DIGITS: Annotated[int, "digits in a roll's total or target"] = 15
MACROS: Annotated[int, "macros of one member"] = 100
MACRO_NAME: Annotated[int, "characters in a macro's name"] = 40
ODDS_STEPS: Annotated[int, "estimated steps of arithmetic in one `/odds`"] = 2_000_000
ODDS_COMPARED: Annotated[int, "rolls, multiplied by characters, in one `/odds`"] = 20
EXPLOSION_DEPTH: Annotated[int, "explosions of one die that `/odds` follows"] = 100
