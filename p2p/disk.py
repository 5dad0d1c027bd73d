"""Runs blocking writes in a thread, so that a slow disk stops neither the shell nor heartbeats."""

import contextvars
import threading
from collections.abc import Callable
from contextlib import suppress

import outcome
import trio

# Most syncs finish within this, and are cheaper to stand still for than to be woken after.
_STAND_STILL_SECONDS = 0.003


async def on_disk(write: Callable[[], None]) -> None:
    """Cannot be cancelled: the caller must know whether the write happened."""
    context, token = contextvars.copy_context(), trio.lowlevel.current_trio_token()
    finished, woken = threading.Lock(), trio.Event()
    results: list[outcome.Outcome[None]] = []
    asleep = False

    def deliver(result: outcome.Outcome[None]) -> None:
        results.append(result)
        finished.release()
        if asleep:
            with suppress(trio.RunFinishedError):
                token.run_sync_soon(woken.set)

    finished.acquire()
    trio.lowlevel.start_thread_soon(lambda: context.run(write), deliver)
    if not finished.acquire(timeout=_STAND_STILL_SECONDS):
        asleep = True
        if not results:
            with trio.CancelScope(shield=True):
                await woken.wait()
    results[0].unwrap()
