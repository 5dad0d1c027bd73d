"""Starts on the proof of a deck while its player is still reading the terms or choosing it.

Masks are never stored, and each set is given out once. A proof that a crash or a stop cuts short
is made again with new ones.
"""

import secrets
from collections.abc import Collection, Hashable
from contextlib import suppress
from threading import Lock, Thread
from typing import NamedTuple

from facedown.protocol.proofs.group import on_multiply
from facedown.protocol.proofs.mix import Masks, generators

_WORTH_IT = 600  # cards in a pool. The built-in sets' are smaller, and take a moment.
_LOOK_SECONDS = 0.05


class _Job(NamedTuple):
    sizes: set[int]
    thread: Thread
    made: list[Masks]


_under_way: dict[Hashable, _Job] = {}  # by player: a practice match has two in one process
_lock = Lock()


def begin(pool_sizes: Collection[int], player: Hashable = None) -> None:
    """The size of each pool that the deck may come from. If they differ, no masks are made."""
    sizes, size = {*pool_sizes}, max(pool_sizes)
    made: list[Masks] = []

    def work() -> None:
        generators(size)
        if len(sizes) == 1:
            made.append(Masks(size, secrets.token_bytes))

    with _lock, suppress(RuntimeError):  # the system allows no more threads
        earlier = _under_way.get(player)
        if size >= _WORTH_IT and not (earlier and earlier.sizes == sizes):
            (thread := Thread(target=work, daemon=True)).start()
            _under_way[player] = _Job(sizes, thread, made)


def take_masks(size: int) -> Masks | None:
    """Waiting for them is never slower than starting again."""
    with _lock:
        if not (players := [each for each, job in _under_way.items() if job.sizes == {size}]):
            return None
        job = _under_way.pop(players[0])
    while job.thread.is_alive():
        on_multiply.get()()  # which raises if the player has left
        job.thread.join(_LOOK_SECONDS)
    return job.made.pop() if job.made else None
