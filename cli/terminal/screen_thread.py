"""Runs the screen beside trio.

prompt-toolkit runs on asyncio, so it lives in a worker thread, and waits while its owner works on
trio's thread. Game state is touched only there.
"""

import signal
import sys
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager

import trio

from facedown.cli.terminal.frame import ScreenOwner
from facedown.cli.terminal.screen import Screen


@asynccontextmanager
async def screen_beside_trio(
    owner: ScreenOwner, interrupt: Callable[[], None], closed: Callable[[], None]
) -> AsyncIterator[Screen]:
    """`closed` is called once the terminal is as it was."""
    screen = Screen(owner, interrupt, trio.from_thread.run_sync)

    async def run() -> None:
        # The thread is never abandoned, which would leave the terminal raw.
        try:
            if not await trio.to_thread.run_sync(screen.run):
                interrupt()
        finally:
            closed()

    async with trio.open_nursery() as nursery:
        nursery.start_soon(run)
        nursery.start_soon(_watch_size, screen)
        try:
            yield screen
        finally:
            screen.close()
            nursery.cancel_scope.cancel()


async def _watch_size(screen: Screen) -> None:
    """Off the main thread prompt-toolkit only polls the size, and can miss a change."""
    if sys.platform != "win32":
        with trio.open_signal_receiver(signal.SIGWINCH) as resizes:
            async for _ in resizes:
                screen.repaint()
