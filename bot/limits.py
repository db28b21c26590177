"""The limits on input. `docs/limits.md` is written from these annotations."""

from typing import Annotated

# At the table
CHARACTERS: Annotated[int, "characters at a table"] = 100
NAMES_IN_WHO: Annotated[int, "names in one `who`"] = 150
NAME_LENGTH: Annotated[int, "characters in the name of a character, item, race, skill or condition"] = 60
NOTE_LENGTH: Annotated[int, "characters in a log note"] = 1000
REASON_LENGTH: Annotated[int, "characters in a reason or a question"] = 200
OPTION_LENGTH: Annotated[int, "characters in any other option"] = 2000
MEASURE_LENGTH: Annotated[int, "characters in one length, weight, duration or speed"] = 60
SCORE: Annotated[int, "points in an ability score"] = 100
STAMINA: Annotated[int, "points of full Stamina, for an NPC or a creature"] = 10_000
ATTACK: Annotated[int, "points in a creature's attack score"] = 200
SQUARE_M: Annotated[int, "metres along a map square"] = 100
MODIFIER: Annotated[int, "points, up or down, in a modifier"] = 200
HARM: Annotated[int, "points of damage or healing at once"] = 100_000
SKILLS: Annotated[int, "skills of one character"] = 50
SKILL_LEVEL: Annotated[int, "levels in a skill"] = 20
ITEMS: Annotated[int, "named items that one character carries"] = 50
CONDITIONS: Annotated[int, "made-up conditions on one character"] = 10
CONDITION_FACTOR: Annotated[int, "times the speed, from a made-up condition"] = 10
OWN_RACES: Annotated[int, "races of a table's own"] = 30
RACIAL_RATE: Annotated[int, "m/turn or km/h in a rate of a race"] = 100_000
WEIGHT_KG: Annotated[int, "kg in one weight"] = 10_000
HEIGHT_M: Annotated[int, "metres in a fall, leap or climb"] = 100_000
DISTANCE_KM: Annotated[int, "km in any other distance"] = 10_000_000
SPEED_M_PER_S: Annotated[int, "metres a second in a speed"] = 1_000_000
TURNS: Annotated[int, "turns in one move, climb, sprint swim or held breath"] = 10_000
FEEBLE_CHECKS: Annotated[int, "checks in one feeble climb or crawl, for everybody in it"] = 1_000
BREATH_ROLLS: Annotated[int, "turns past the end of a held breath, for everybody in it"] = 5_000
LEGS: Annotated[int, "legs in a route"] = 50
DAYS: Annotated[int, "days in one journey, rest or move of the clock"] = 400
CHASE_STEPS: Annotated[int, "turns of a chase at once, multiplied by its runners"] = 1_000
UNDO_DEPTH: Annotated[int, "later changes past which `/undo` still reaches"] = 200
LOG_SEARCH: Annotated[int, "entries that a bare `/undo`, or one page of `/log show`, searches"] = 2_000
ASKS: Annotated[int, "asks that a table waits on at once; an older one keeps only its button"] = 5
ASK_MINUTES: Annotated[int, "minutes on the game's clock after which an ask keeps only its button"] = 10
COSTLY_BURST: Annotated[int, "costly jobs (odds, imports, exports) for one member in a burst"] = 40
COSTLY_PER_MINUTE: Annotated[int, "costly jobs a minute for one member after that"] = 30
PICTURES_IN_A_JOB: Annotated[int, "pictures that count as one costly job"] = 4
JOB_SECONDS: Annotated[int, "seconds that one costly job may run"] = 10
STORED_BURST_MB: Annotated[int, "MB of large log entries and pictures that one member stores in a burst"] = 30
STORED_MB_A_DAY: Annotated[int, "MB of them a day after that"] = 30
COSTLY_QUEUE: Annotated[int, "costly jobs waiting, for everybody"] = 128

# Dice
ROLL_LENGTH: Annotated[int, "characters in a roll, with its macros written out"] = 1000
DICE: Annotated[int, "dice in one command, rerolls and explosions included"] = 10_000
SIDES: Annotated[int, "sides on a die"] = 1_000_000
REPEATS: Annotated[int, "rolls in one command, counting repeats and characters"] = 100
BRACKETS: Annotated[int, "brackets inside one another"] = 50
POOL_MODIFIERS: Annotated[int, "modifiers on one pool of dice"] = 20
TOTAL_DIGITS: Annotated[int, "digits in a roll's total or target"] = 15
MACROS: Annotated[int, "macros of one member"] = 100
MACRO_NAME: Annotated[int, "characters in a macro's name"] = 40
ODDS_STEPS: Annotated[int, "estimated steps of arithmetic in one `/odds`"] = 2_000_000
ODDS_COMPARED: Annotated[int, "rolls, multiplied by characters, in one `/odds`"] = 20
EXPLOSION_DEPTH: Annotated[int, "explosions of one die that `/odds` follows"] = 100

# Action, Potestas and Torg
MOVE: Annotated[int, "points of Move in Action"] = 60
ATTRIBUTE: Annotated[int, "points in an attribute, skill or difficulty of Action, Potestas or Torg"] = 100
SIZE: Annotated[int, "points of Size, up or down, in Potestas"] = 30
ABILITY_POINTS: Annotated[int, "points of Enhanced Speed or Reduced Movement in Potestas"] = 50
TORG_SPEED: Annotated[int, "points in a Torg speed, limit or speed bonus"] = 35
TORG_VALUE: Annotated[int, "points in a value on Torg's chart"] = 100
SPEED_DECIMALS: Annotated[int, "decimals in a speed"] = 4

# Imported files
PASTED_LENGTH: Annotated[int, "characters of pasted statistics"] = 6_000
FILE_MB: Annotated[int, "MB in an imported file, and in a workbook once it is unpacked"] = 2
ROSTER_ROWS: Annotated[int, "rows with anything in them in a roster"] = 2_000
ROSTER_COLUMNS: Annotated[int, "columns in a roster, up to the last with anything in it"] = 256
HEADER_SEARCH: Annotated[int, "rows with anything in them above the header of a roster"] = 50
SHEET_ROWS: Annotated[int, "items or attributes in one Foundry or Roll20 sheet"] = 10_000
WORKBOOK_PARTS: Annotated[int, "files packed in a workbook"] = 1_000
WORKBOOK_CELLS: Annotated[int, "cells in a workbook, counting the blanks before the last"] = 2_000_000
PRINTED_LABELS: Annotated[int, "words such as STA and MOVE in printed statistics"] = 5_000
STATISTIC_LENGTH: Annotated[int, "characters in a creature's Move, Attack, Damage or Number"] = 300

# Exports, and how long things are kept
EXPORT_MB: Annotated[int, "MB in a file that this bot exported, or a map's picture"] = 10
PART_MB: Annotated[int, "MB in one file of a journal or a privacy export; more goes in the next file"] = 9
PARTS: Annotated[int, "such files in one reply; **Continue** sends the rest"] = 5
GRACE_DAYS: Annotated[int, "days that a table outlasts its channel, or the bot's removal from its server"] = (
    30
)
SWEEP_HOURS: Annotated[int, "hours between sweeps, which delete such tables"] = 6
FIRST_SWEEP_SECONDS: Annotated[int, "seconds from a start to its first sweep"] = 600
SCRUB_AT_ONCE_MB: Annotated[
    int, "MB of database that is rebuilt after an erasure; a larger one waits for a start"
] = 8

# Maps, fights and lists
MAP_SIDE: Annotated[int, "squares or hexes along each side of a map"] = 99
HEX_KM: Annotated[int, "km across a hex"] = 10_000
LABELS: Annotated[int, "labels on a map"] = 300
WAYPOINTS: Annotated[int, "places in one `to`"] = 12
WAY: Annotated[int, "hexes in one journey"] = 5_000
SEARCHES: Annotated[int, "characters multiplied by places in one move on a map"] = 120
AREAS: Annotated[int, "parts in one area"] = 200
MAP_FILE_MB: Annotated[int, "MB in a map's file, its picture included"] = 3
PICTURE_MEGAPIXELS: Annotated[int, "million pixels in an uploaded picture"] = 50
PICTURE_SIDE: Annotated[int, "pixels along the longer side of a picture as it is kept"] = 2048
PICTURE_KB: Annotated[int, "KB in a picture as it is kept"] = 900
TABLE_PICTURES: Annotated[int, "pictures that one table keeps, for its maps and for undo"] = 30
MEMBER_PICTURES: Annotated[int, "pictures that one member has uploaded, at every table"] = 100
WEAPONS: Annotated[int, "weapons of a table's own"] = 50
COUNTERS: Annotated[int, "counters of one character"] = 20
COUNTER: Annotated[int, "in a counter"] = 1_000_000_000
LISTS: Annotated[int, "random lists at a table"] = 50
LIST_ENTRIES: Annotated[int, "entries in a list"] = 100
LIST_ENTRY_LENGTH: Annotated[int, "characters in an entry"] = 300
ENCOUNTER_MINUTES: Annotated[int, "minutes on the move, at least, between rolls for an encounter"] = 10
HALTS: Annotated[int, "stopped journeys that a table can still continue"] = 10
DAY_HOURS: Annotated[int, "hours in a planet's day"] = 200
DAY_CHANGES: Annotated[int, "changes of the day's length that the calendar remembers"] = 100
COURSE: Annotated[int, "things in the course of a chase"] = 50
COURSE_RUNNERS: Annotated[int, "runners in a chase that has a course"] = 30
