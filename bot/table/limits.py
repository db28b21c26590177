"""The limits on what is exported, and on how long anything is kept."""

from typing import Annotated

PART_MB: Annotated[int, "MB in one file of a journal or a privacy export; more goes in the next file"] = 9
PARTS: Annotated[int, "such files in one reply; **Continue** sends the rest"] = 5
GRACE_DAYS: Annotated[int, "days that a table outlasts its channel, or the bot's removal from its server"] = (
    30
)
