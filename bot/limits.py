"""The limits on input. `docs/limits.md` is written from these annotations."""

from typing import Annotated

CHARACTERS: Annotated[int, "characters at a table"] = 100
NAME_LENGTH: Annotated[int, "characters in the name of a character, item, race, skill or condition"] = 60
NOTE_LENGTH: Annotated[int, "characters in a log note"] = 1000
REASON_LENGTH: Annotated[int, "characters in a reason or a question"] = 200
OPTION_LENGTH: Annotated[int, "characters in any other option"] = 2000
MEASURE_LENGTH: Annotated[int, "characters in one length, weight, duration or speed"] = 60
SCORE: Annotated[int, "points in an ability score"] = 100
MODIFIER: Annotated[int, "points, up or down, in a modifier"] = 200
HARM: Annotated[int, "points of damage or healing at once"] = 100_000
SKILLS: Annotated[int, "skills of one character"] = 50
SKILL_LEVEL: Annotated[int, "levels in a skill"] = 20
ITEMS: Annotated[int, "named items that one character carries"] = 50
CONDITIONS: Annotated[int, "made-up conditions on one character"] = 10
CONDITION_FACTOR: Annotated[int, "times the speed, from a made-up condition"] = 10
RACES: Annotated[int, "races of a table's own"] = 30
RACIAL_RATE: Annotated[int, "m/turn or km/h in a rate of a race"] = 100_000
WEIGHT_KG: Annotated[int, "kg in one weight"] = 10_000
HEIGHT_M: Annotated[int, "metres in a fall, leap or climb"] = 100_000
DISTANCE_KM: Annotated[int, "km in any other distance"] = 10_000_000
SPEED_M_PER_S: Annotated[int, "metres a second in a speed"] = 1_000_000
TURNS: Annotated[int, "turns in one move, climb, sprint swim or held breath"] = 10_000
FEEBLE_CHECKS: Annotated[int, "checks in one feeble climb or crawl, for everybody in it"] = 1_000
LEGS: Annotated[int, "legs in a route"] = 50
DAYS: Annotated[int, "days in one journey, rest or move of the clock"] = 400
CHASE_STEPS: Annotated[int, "turns of a chase at once, multiplied by its runners"] = 1_000
UNDO_DEPTH: Annotated[int, "standing changes that `/undo` looks back over"] = 200
LOG_SEARCH: Annotated[int, "entries that one page of `/log show` searches"] = 2_000
COSTLY_BURST: Annotated[int, "costly jobs (odds, pictures, imports, exports) for one member in a burst"] = 40
COSTLY_PER_MINUTE: Annotated[int, "costly jobs a minute for one member after that"] = 30
COSTLY_QUEUE: Annotated[int, "costly jobs waiting, for everybody"] = 128
