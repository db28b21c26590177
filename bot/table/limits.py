"""The limits on what is exported, and on how long anything is kept."""

from typing import Annotated

PART_MB: Annotated[int, "MB in one file of a journal or a privacy export; more goes in the next file"] = 9
PARTS: Annotated[int, "such files in one reply; **Continue** sends the rest"] = 5
GRACE_DAYS: Annotated[int, "days that a table outlasts its channel, or the bot's removal from its server"] = (
    30
)
SWEEP_HOURS: Annotated[int, "hours between sweeps, which delete such tables and clear erased data away"] = 6
SCRUB_AT_ONCE_MB: Annotated[
    int, "MB of database that `/privacy forget` rebuilds without waiting for a sweep"
] = 64
