"""Discord's three seconds, watched for every interaction by one timer, which costs less than one each."""

import asyncio
import time
from collections.abc import Callable

# Discord counts from when it sent the interaction, and the deferral itself has to travel.
_TICK_SECONDS = 0.25
_ALLOWED_SECONDS = 1.5

Alarm = Callable[[], None]


class Deadline:
    def __init__(self) -> None:
        self._due_at: dict[Alarm, float] = {}
        self._timer: asyncio.TimerHandle | None = None

    def watch(self, alarm: Alarm) -> None:
        self._due_at[alarm] = time.monotonic() + _ALLOWED_SECONDS
        if self._timer is None:
            self._wind()

    def release(self, alarm: Alarm) -> None:
        self._due_at.pop(alarm, None)
        if self._timer and not self._due_at:
            self._timer.cancel()
            self._timer = None

    def _wind(self) -> None:
        self._timer = asyncio.get_running_loop().call_later(_TICK_SECONDS, self._tick)

    def _tick(self) -> None:
        now, self._timer = time.monotonic(), None
        for alarm in [alarm for alarm, due in self._due_at.items() if due <= now]:
            del self._due_at[alarm]
            alarm()
        if self._due_at:
            self._wind()
