"""Runs blocking writes in a thread, so that a slow disk stops neither the shell nor heartbeats."""

import contextvars
import threading
from collections.abc import Callable
from functools import partial
from queue import Empty, SimpleQueue

import trio

# Most syncs finish within this, and are cheaper to stand still for than to be woken after.
_STAND_STILL_SECONDS = 0.003


class _Writer:
    """A thread that does one write at a time. An executor's futures would slow every move."""

    def __init__(self) -> None:
        self.jobs = SimpleQueue[Callable[[], None]]()
        self.done = SimpleQueue[BaseException | None]()
        threading.Thread(target=self._serve, name="disk", daemon=True).start()

    def _serve(self) -> None:
        while True:
            try:
                self.jobs.get()()
            except BaseException as error:
                self.done.put(error)
            else:
                self.done.put(None)


_IDLE: list[_Writer] = []


async def on_disk(write: Callable[[], None]) -> None:
    """Cannot be cancelled: the caller must know whether the write happened."""
    writer = _IDLE.pop() if _IDLE else _Writer()
    writer.jobs.put(partial(contextvars.copy_context().run, write))
    try:
        error = writer.done.get(timeout=_STAND_STILL_SECONDS)
    except Empty:
        with trio.CancelScope(shield=True):
            error = await trio.to_thread.run_sync(writer.done.get)
    _IDLE.append(writer)
    if error:
        raise error
