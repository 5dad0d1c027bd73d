"""Keeps a match, a league or an arbiter's folder to one process at a time."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from filelock import FileLock, Timeout

from facedown.p2p.errors import UserError, writing


@contextmanager
def exclusively(lock_file: Path, if_taken: str, seconds: float = 0) -> Iterator[None]:
    """Raises UserError, with the text `if_taken` if another process holds the lock that long."""
    lock = FileLock(lock_file, thread_local=False)
    with writing(lock_file):
        try:
            lock.acquire(seconds)
        except Timeout:
            raise UserError(if_taken) from None
    try:
        yield
    finally:
        lock.release()
