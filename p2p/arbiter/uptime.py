"""The arbiter's one clock: the seconds for which it has been up, reachable and able to store.

A match notes only the reading at which a wait began, so a sleeping match needs no timer.
"""

import math
from collections.abc import Callable, Hashable
from contextlib import suppress
from functools import partial
from pathlib import Path

import trio

from facedown.p2p.errors import UserError, why_unwritten
from facedown.p2p.storage.disk_thread import on_disk
from facedown.p2p.storage.home import write_whole

TICK_SECONDS = 1
_STALL_SECONDS = 3  # with no tick, as when the machine sleeps: no seat could be heard
_RAREST_SAVE = 60  # seconds
_FIRST_LINE = "facedown arbiter uptime 1"


class Uptime:
    """A crash loses the time since the last save, which only ever favours the late seat."""

    def __init__(self, path: Path, at_least: float, limit: float) -> None:
        self._path, self._limit = path, limit
        self._seconds = max(at_least, self._read())
        self._read_at = trio.current_time()
        self._saved = self._needed_at = self._seconds
        self._faults: dict[Hashable, str] = {}
        self._is_started, self.outages = False, 0
        self.on_change: Callable[[str | None], None] = lambda fault: None

    def _read(self) -> float:
        with suppress(OSError, ValueError), self._path.open(encoding="utf-8") as file:
            title, milliseconds = file.read(100).splitlines()
            return int(milliseconds) / 1000 if title == _FIRST_LINE else 0
        return 0

    @property
    def is_running(self) -> bool:
        return self._is_started and not self._faults

    def start(self) -> None:
        """Once seats can call."""
        self.now()
        self._is_started = True

    def now(self) -> float:
        before, self._read_at = self._read_at, trio.current_time()
        if self._read_at - before > _STALL_SECONDS:
            self.outages += 1
        elif self.is_running:
            self._seconds += self._read_at - before
        return self._seconds

    def start_of_wait(self) -> float:
        self._needed_at = self.now()
        return self._needed_at

    def seconds_until(self, reading: float) -> float:
        return max(reading - self.now(), 0) if self.is_running else math.inf

    def set_fault(self, source: Hashable, fault: str | None) -> None:
        """The clock stands still while any source has a fault."""
        if (fault is not None) == (source in self._faults):
            return
        self.now()
        was_running = self.is_running
        if fault is None:
            del self._faults[source]
        else:
            self._faults[source] = fault
        if was_running != self.is_running:
            self.outages += 1
            self.on_change(fault)

    async def run(self, stalled: Callable[[], None]) -> None:
        outages = self.outages
        try:
            while True:
                await trio.sleep(TICK_SECONDS)
                now = self.now()
                if outages != (outages := self.outages):
                    stalled()
                is_busy = self._saved < self._needed_at + self._limit
                pause = min(self._limit / 20, _RAREST_SAVE) if is_busy else _RAREST_SAVE
                if now - self._saved >= pause or self in self._faults:
                    await self._save()
        finally:
            self.on_change = lambda fault: None
            await self._save()

    async def _save(self) -> None:
        now = self.now()
        text = f"{_FIRST_LINE}\n{round(1000 * now)}\n"
        try:
            await on_disk(partial(write_whole, self._path, text.encode()))
        except UserError as error:
            self.set_fault(self, f"it cannot write {self._path} ({why_unwritten(error)})")
        else:
            self._saved = now
            self.set_fault(self, None)
