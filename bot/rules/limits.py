"""The ranges of the figures of Action, Potestas and Torg."""

from typing import Annotated

MOVE: Annotated[int, "points of Move in Action"] = 60
ATTRIBUTE: Annotated[int, "points in an attribute, skill or difficulty of Action, Potestas or Torg"] = 100
SIZE: Annotated[int, "points of Size, up or down, in Potestas"] = 30
ABILITY_POINTS: Annotated[int, "points of Enhanced Speed or Reduced Movement in Potestas"] = 50
TORG_SPEED: Annotated[int, "points in a Torg speed, limit or speed bonus"] = 35
TORG_VALUE: Annotated[int, "points in a value on Torg's chart"] = 100
SPEED_DECIMALS: Annotated[int, "decimals in a speed"] = 4
