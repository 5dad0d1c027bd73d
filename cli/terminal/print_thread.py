"""Output for a server, whose matches must go on when whoever reads it pauses, or has gone."""

from collections.abc import Callable
from contextlib import suppress
from queue import Full, Queue
from threading import Thread

_MOST_UNPRINTED = 10_000


class PrintThread:
    def __init__(self) -> None:
        self._unprinted = Queue[Callable[[], None]](_MOST_UNPRINTED)
        Thread(target=self._print, name="output", daemon=True).start()

    def _print(self) -> None:
        while True:
            with suppress(OSError):
                self._unprinted.get()()
            self._unprinted.task_done()

    def soon(self, print_it: Callable[[], None]) -> None:
        with suppress(Full):
            self._unprinted.put_nowait(print_it)

    def wait(self) -> None:
        self._unprinted.join()
