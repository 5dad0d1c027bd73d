"""Failures that a player can act on."""

import errno
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

RESUME = "run `facedown resume`"
DISK_FULL = (errno.ENOSPC, errno.EDQUOT, errno.EFBIG)


class UserError(Exception):
    """Its message gives the cause and what to try, ready to show."""


class DamagedJournal(UserError):
    pass


class NoRoute(Exception):
    """One way to the other player failed. The message completes "ADDRESS: ..."."""


@contextmanager
def reading(path: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise UserError(f"Cannot read {path} ({error.strerror}).") from None


@contextmanager
def writing(path: Path, then: str = "try again") -> Iterator[None]:
    try:
        yield
    except OSError as error:
        if error.errno in DISK_FULL:
            raise UserError(
                f"Cannot write {path} because the disk is full: free some space and {then}."
            ) from None
        raise UserError(
            f"Cannot write {path} ({error.strerror}): check the path and its permissions."
        ) from None


def why_unwritten(error: UserError) -> str:
    """The cause of an error from `writing`, without its advice, which is meant for a player."""
    cause = error.__context__
    if isinstance(cause, OSError):
        return "the disk is full" if cause.errno in DISK_FULL else str(cause.strerror).lower()
    return str(error)


def from_newer_release(path: Path) -> UserError:
    return UserError(f"{path} was written by a newer facedown: upgrade to use it.")


def damaged(journal: Path) -> UserError:
    return DamagedJournal(
        f"{journal} is damaged, so its match cannot safely be continued: keep its log, "
        "move that file away and start a new match."
    )


def rolled_back(witness: str) -> UserError:
    return UserError(
        f"{witness} holds a move of yours that this copy of the match lacks, so it was restored "
        "from an older one. Playing on could sign two different moves, which is a foul. "
        "No move was signed: resume from your newest copy, or leave the match unfinished."
    )


def first_error(error: BaseException) -> BaseException:
    """Itself, or the first in a nursery's group, however deep."""
    return first_error(error.exceptions[0]) if isinstance(error, BaseExceptionGroup) else error
