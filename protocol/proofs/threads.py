"""Spreads arithmetic over the cores. Threads will do, since libsodium runs without the GIL."""

from collections import deque
from collections.abc import Callable, Sequence
from contextlib import suppress
from contextvars import copy_context
from threading import Thread
from typing import TypeVar

A = TypeVar("A")
R = TypeVar("R")

_LEAST_SHARE = 24  # items: fewer take about as long as starting a thread
_SHARES_EACH = 32  # so that no thread is left waiting for one on a slower core
_MOST_THREADS = 16  # beyond that they only queue for the GIL
_threads = 1


def use_cores(count: int) -> None:
    """For a process that has the machine to itself. The default is one."""
    global _threads
    _threads = min(count, _MOST_THREADS)


def in_shares(work: Callable[[Sequence[A]], R], items: Sequence[A]) -> list[R]:
    """The result for each run of the items, in order. Raises what the first failed run raised."""
    count = min(_threads * _SHARES_EACH, len(items) // _LEAST_SHARE)
    if _threads == 1 or count < 2:
        return [work(items)]
    left = deque(range(count))
    results: dict[int, R] = {}
    failures: dict[int, BaseException] = {}

    def do_shares() -> None:
        while not failures:
            try:
                share = left.popleft()
            except IndexError:
                return
            start, end = (len(items) * each // count for each in (share, share + 1))
            try:
                results[share] = work(items[start:end])
            except BaseException as failure:
                failures[share] = failure

    started = []
    with suppress(RuntimeError):  # the system allows no more threads
        for _ in range(min(_threads, count) - 1):
            (thread := Thread(target=copy_context().run, args=[do_shares], daemon=True)).start()
            started.append(thread)
    do_shares()
    for thread in started:
        thread.join()
    if failures:
        raise failures[min(failures)]
    return [results[share] for share in range(count)]


def each_of(work: Callable[[A], R], items: Sequence[A]) -> list[R]:
    return [each for share in in_shares(lambda run: [*map(work, run)], items) for each in share]
