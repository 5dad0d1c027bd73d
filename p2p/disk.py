"""Runs blocking writes in a thread, so that a slow disk stops neither the shell nor heartbeats."""

import contextvars
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor

import trio

# Most syncs finish within this, and are cheaper to stand still for than to be woken after.
_STAND_STILL_SECONDS = 0.003
_THREADS = ThreadPoolExecutor(max_workers=4, thread_name_prefix="disk")


async def on_disk(write: Callable[[], None]) -> None:
    """Cannot be cancelled: the caller must know whether the write happened."""
    writing = _THREADS.submit(contextvars.copy_context().run, write)
    try:
        writing.exception(_STAND_STILL_SECONDS)
    except TimeoutError:
        with trio.CancelScope(shield=True):
            await trio.to_thread.run_sync(writing.exception)
    writing.result()
