"""Work on whole logs, which is too long for one turn of the event loop."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Protocol

from bot.table import limits
from bot.table.entry import Entry

if TYPE_CHECKING:
    from bot.table.play import Play

Teller = Callable[[Entry], bytes]
"""Puts an entry into words, or into none. It must be picklable, and may remember what it has told."""


@dataclass
class Telling:
    """Passages, in parts that each fit an attachment. If they run out, `rest` is the table and entry next."""

    parts: list[list[bytes]] = field(default_factory=lambda: [[]])
    rest: tuple[int, int] | None = None
    _filled: int = 0

    @property
    def passages(self) -> int:
        return sum(map(len, self.parts))

    def add(self, passage: bytes) -> bool:
        """Whether there was room for it."""
        if self._filled and self._filled + len(passage) > limits.PART_MB * 10**6:
            if len(self.parts) == limits.PARTS:
                return False
            self.parts.append([])
            self._filled = 0
        self.parts[-1].append(passage)
        self._filled += len(passage)
        return True

    def names(self, stem: str, extension: str) -> list[str]:
        if len(self.parts) == 1:
            return [f"{stem}.{extension}"]
        return [f"{stem}-{number}.{extension}" for number in range(1, len(self.parts) + 1)]


class Archive(Protocol):
    async def tell(self, user: int, logs: Sequence[tuple[int, int, Teller]]) -> Telling:
        """Each log is a table, the entry to start from and its teller. The user is charged for one job."""

    async def scopes_of(self, user: int) -> list[int]:
        """Every table that holds anything about the user."""

    async def forget(self, play: "Play") -> bool:
        """Forget the play's actor everywhere. False if traces stay on the disk until the next sweep."""
