"""Exact figures as replies show them. Only here is anything rounded: half up, to two decimals."""

from fractions import Fraction

Exact = Fraction | int

MINUTE = 60
HOUR = 60 * MINUTE
KILOMETRE = 1000


def number(value: Exact) -> str:
    top, bottom = value.as_integer_ratio()
    if bottom == 1:
        return str(top) if top >= 0 else f"−{-top}"
    hundredths = (abs(top) * 200 + bottom) // (2 * bottom)
    digits = f"{hundredths // 100}.{hundredths % 100:02}".rstrip("0").rstrip(".")
    return f"−{digits}" if top < 0 and hundredths else digits


def signed(value: Exact) -> str:
    return number(value) if value < 0 else f"+{number(value)}"


def metres(value: Exact) -> str:
    return f"{number(value)} m"


def kilometres(in_metres: Exact) -> str:
    return f"{number(Fraction(in_metres, KILOMETRE))} km"


def kilograms(value: Exact) -> str:
    return f"{number(value)} kg"


def counted(count: Exact, noun: str) -> str:
    return f"{number(count)} {noun}{'' if count == 1 else 's'}"


def duration(seconds: Exact, day: int | None = 24 * HOUR) -> str:
    """`2 days 4 h` or `2 min 30 s`. Under a minute it keeps its decimals; from an hour up, no seconds."""
    if seconds < MINUTE:
        return f"{number(seconds)} s"
    finest = 1 if seconds < HOUR else MINUTE
    rounded = (2 * seconds + finest) // (2 * finest) * finest
    days, rest = divmod(rounded, day) if day else (0, rounded)
    parts = [counted(days, "day")] if days else []
    for size, unit in (HOUR, "h"), (MINUTE, "min"), (1, "s"):
        count, rest = divmod(rest, size)
        if count:
            parts.append(f"{count} {unit}")
    return " ".join(parts)
