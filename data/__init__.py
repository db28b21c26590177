"""Every figure of every game, and the help and rules text, as TOML."""

import tomllib
from fractions import Fraction
from importlib.resources import files
from typing import TypeVar

from pydantic import BaseModel, ConfigDict


class Frozen(BaseModel):
    """A validated value that never changes, and that refuses fields it does not know."""

    model_config = ConfigDict(frozen=True, extra="forbid")


Model = TypeVar("Model", bound=BaseModel)


def load(name: str, model: type[Model]) -> Model:
    """Read `data/<name>.toml`. Its decimals become exact fractions, never floats."""
    text = files(__name__).joinpath(f"{name}.toml").read_text(encoding="utf-8")
    return model.model_validate(tomllib.loads(text, parse_float=Fraction))
