"""What an action may ask of the world beyond its table."""

from collections.abc import Callable
from typing import ParamSpec, Protocol, TypeVar

from bot.table.archive import Archive
from bot.table.entry import Log
from bot.table.state import Table

Arguments = ParamSpec("Arguments")
Result = TypeVar("Result")


class Host(Protocol):
    archive: Archive

    def log(self, scope: int) -> Log: ...

    async def table(self, scope: int) -> Table:
        """A table, to read. An action must not ask for the one that it plays at, whose lock it holds."""

    async def offload(
        self, user: int, job: Callable[Arguments, Result], *args: Arguments.args, **kwargs: Arguments.kwargs
    ) -> Result:
        """Run a costly, picklable job off the event loop, on that user's allowance."""
