"""Costly jobs, off the event loop and shared out so that nobody can starve the rest."""

import asyncio
import time
from collections.abc import Callable
from concurrent.futures import Executor
from functools import partial
from weakref import WeakValueDictionary

from bot import limits
from bot.refusal import Refusal
from bot.table.host import Arguments, Result

_SECONDS_A_JOB = 60 / limits.COSTLY_PER_MINUTE


class Workshop:
    def __init__(self, workers: Executor | None) -> None:
        self._workers = workers
        self._waiting = 0
        self._paid_off_at: dict[int, float] = {}
        self._turns: WeakValueDictionary[int, asyncio.Lock] = WeakValueDictionary()

    async def run(
        self, user: int, job: Callable[Arguments, Result], *args: Arguments.args, **kwargs: Arguments.kwargs
    ) -> Result:
        self.charge(user)
        return await self.run_paid_for(user, job, *args, **kwargs)

    async def run_paid_for(
        self, user: int, job: Callable[Arguments, Result], *args: Arguments.args, **kwargs: Arguments.kwargs
    ) -> Result:
        """One step of a job that `charge` has admitted."""
        self._waiting += 1
        try:
            # One job each at a time: a member's burst queues behind itself, not in front of others.
            async with self._turns.setdefault(user, asyncio.Lock()):
                loop = asyncio.get_running_loop()
                return await loop.run_in_executor(self._workers, partial(job, *args, **kwargs))
        finally:
            self._waiting -= 1

    def charge(self, user: int) -> None:
        if self._waiting >= limits.COSTLY_QUEUE:
            raise Refusal("The bot is busy with other large jobs. Try again in a minute.")
        now = time.monotonic()
        # A user is moved to the end at each job, so those who owe nothing gather at the front.
        while (first := next(iter(self._paid_off_at), None)) is not None and self._paid_off_at[first] <= now:
            del self._paid_off_at[first]
        owed = max(self._paid_off_at.get(user, now) - now, 0) + _SECONDS_A_JOB
        if owed > limits.COSTLY_BURST * _SECONDS_A_JOB:
            raise Refusal("That is a lot of odds, imports and exports at once. Try again in a few seconds.")
        self._paid_off_at.pop(user, None)
        self._paid_off_at[user] = now + owed
