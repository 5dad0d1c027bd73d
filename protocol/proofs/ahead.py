"""Starts on the proof of a deck while its player is still reading the terms or choosing it."""

import secrets
from collections.abc import Collection
from contextlib import suppress
from threading import Thread

from facedown.protocol.proofs.mix import Masks, generators

_WORTH_IT = 600  # cards in a pool. The built-in sets' are smaller, and take a moment.

_under_way: dict[int, tuple[Thread, list[Masks]]] = {}  # by the size of the mix


def begin(pool_sizes: Collection[int]) -> None:
    """The size of each army's pool. With several, only what they all share is made."""
    size = max(pool_sizes)
    if size < _WORTH_IT or size in _under_way:
        return
    made: list[Masks] = []

    def work() -> None:
        generators(size)
        if min(pool_sizes) == size:
            made.append(Masks(size, secrets.token_bytes))

    with suppress(RuntimeError):  # the system allows no more threads
        (thread := Thread(target=work, daemon=True)).start()
        _under_way.clear()
        _under_way[size] = thread, made


def take_masks(size: int) -> Masks | None:
    """Each is given out once. Waiting for them is never slower than starting again."""
    thread, made = _under_way.pop(size, (None, []))
    if thread:
        thread.join()
    return made.pop() if made else None
