"""A process for each core. They are spawned, which is the one way that every platform has."""

import os
import signal
import threading
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from typing import TYPE_CHECKING, Self, TypeVar

from facedown.p2p.errors import UserError

if TYPE_CHECKING:  # one log needs no pool, which is slow to import
    from concurrent.futures import Future, ProcessPoolExecutor

A = TypeVar("A")
R = TypeVar("R")

_MOST = 61  # Windows can wait on no more
_AHEAD = 32  # jobs queued for each worker, so that one long log leaves no core idle


def _serve() -> None:
    """Ctrl-C is for the parent, and a worker must not outlive one that was killed."""
    import multiprocessing

    def follow_parent() -> None:
        if parent := multiprocessing.parent_process():
            parent.join()
            os._exit(1)

    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=follow_parent, daemon=True).start()


class Workers:
    """With a count of one, or where the system refuses a pool, the work is done here."""

    def __init__(
        self, count: int, doing: str = "checking logs", advice: str = "Verify fewer logs at a time."
    ) -> None:
        self._lost = f"A process that was {doing} was ended, perhaps for want of memory. {advice}"
        self._count = min(count, _MOST)
        self._pool: ProcessPoolExecutor | None = None

    def __enter__(self) -> Self:
        if self._count > 1:
            import multiprocessing
            from concurrent.futures import ProcessPoolExecutor

            self._others = set(multiprocessing.active_children())
            # Inherited, so that Ctrl-C gets no traceback from a worker that is still starting.
            handler = signal.signal(signal.SIGINT, signal.SIG_IGN)
            try:
                with suppress(OSError, NotImplementedError):
                    context = multiprocessing.get_context("spawn")
                    pool = ProcessPoolExecutor(self._count, context, _serve)
                    for _ in range(self._count):
                        pool.submit(int)  # each of which starts a process
                    self._pool = pool
            finally:
                signal.signal(signal.SIGINT, handler)
        return self

    def __exit__(self, raised: object, *details: object) -> None:
        if self._pool:
            import multiprocessing

            for child in set(multiprocessing.active_children()) - self._others if raised else ():
                child.terminate()
            self._pool.shutdown()

    def map(self, work: Callable[[A], R], jobs: Iterable[A]) -> Iterator[R]:
        """The results in the jobs' order."""
        if not self._pool:
            yield from map(work, jobs)
            return
        from concurrent.futures import BrokenExecutor

        queued: deque[Future[R]] = deque()
        try:
            for job in jobs:
                queued.append(self._pool.submit(work, job))
                if len(queued) >= _AHEAD * self._count:
                    yield _result(queued.popleft())
            while queued:
                yield _result(queued.popleft())
        except BrokenExecutor:
            raise UserError(self._lost) from None


def _result(future: "Future[R]") -> R:
    from concurrent.futures import wait

    while not wait([future], timeout=0.2).done:  # on Windows, Ctrl-C cannot break an endless wait
        pass
    return future.result()
