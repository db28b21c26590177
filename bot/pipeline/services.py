"""The `Host` that actions are given."""

from collections.abc import Callable

from bot.pipeline.archive import StoredArchive
from bot.pipeline.workshop import Workshop
from bot.store.tables import Store
from bot.table.archive import Archive
from bot.table.entry import Log
from bot.table.host import Arguments, Result
from bot.table.state import Table


class Services:
    def __init__(self, store: Store, workshop: Workshop) -> None:
        self._store = store
        self._workshop = workshop
        self.archive: Archive = StoredArchive(store, workshop)

    def log(self, scope: int) -> Log:
        return self._store.log(scope)

    async def table(self, scope: int) -> Table:
        return await self._store.snapshot(scope)

    async def offload(
        self, user: int, job: Callable[Arguments, Result], *args: Arguments.args, **kwargs: Arguments.kwargs
    ) -> Result:
        return await self._workshop.run(user, job, *args, **kwargs)
