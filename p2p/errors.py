"""Failures that a player can act on."""

import errno
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path


class Trouble(Exception):
    """Its message gives the cause and what to try, ready to show."""


class NoRoute(Exception):
    """One way to the other player failed. The message completes "ADDRESS: ..."."""


@contextmanager
def writing(path: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        if error.errno in (errno.ENOSPC, errno.EDQUOT, errno.EFBIG):
            raise Trouble(
                f"Cannot write {path} because the disk is full: free some space and try again."
            ) from None
        raise Trouble(
            f"Cannot write {path} ({error.strerror}): check the path and its permissions."
        ) from None
