"""Gives proofs their own thread, which keeps the shell, the clocks and the heartbeats live."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from typing import TypeVar

import trio

from facedown.protocol.proofs.group import on_multiply

LONG_WORK = 300  # multiplications: enough to be worth showing, and to send what is ready first
PROVING_FACTOR = 3.3  # making a proof and then checking it, beside checking it alone

T = TypeVar("T")


class _Abandoned(Exception):
    pass


@dataclass
class Progress:
    doing: str
    total: float
    is_stopped: Callable[[], bool]
    done: int = 0

    @property
    def text(self) -> str:
        return f"{self.doing}: {min(self.done / self.total, 0.99):.0%}"

    @property
    def is_long(self) -> bool:
        return self.total >= LONG_WORK

    def tick(self) -> None:
        if self.is_stopped() and self.is_long:
            raise _Abandoned
        self.done += 1


async def in_thread(
    work: Callable[[], T], progress: Progress, show: Callable[[], None]
) -> T | None:
    """None if a stop cut long work short. `show` is called now and then, if it is long."""

    async def keep_showing() -> None:
        while True:
            show()
            await trio.sleep(0.1)

    result = None
    earlier = on_multiply.set(progress.tick)
    try:
        async with trio.open_nursery() as nursery:
            nursery.cancel_scope.shield = True
            if progress.is_long:
                nursery.start_soon(keep_showing)
            with suppress(_Abandoned):
                result = await trio.to_thread.run_sync(work)
            nursery.cancel_scope.cancel()
    finally:
        on_multiply.reset(earlier)
    return result
