"""Requests to stop that come from outside the program."""

import signal
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from typing import NoReturn


def endings() -> list[signal.Signals]:
    """The signals that end the whole program. Under nohup, a hang-up is not one."""
    names = ("SIGTERM", "SIGHUP", "SIGBREAK")  # the last is Ctrl-Break on Windows
    found = [getattr(signal, name) for name in names if hasattr(signal, name)]
    return [number for number in found if signal.getsignal(number) != signal.SIG_IGN]


def _exit(number: int, frame: object) -> NoReturn:
    raise SystemExit


@contextmanager
def unwinding() -> Iterator[None]:
    """Turn those signals into SystemExit, so that the terminal and child processes are tidied."""
    with ExitStack() as stack:
        for number in endings():
            stack.callback(signal.signal, number, signal.signal(number, _exit))
        yield


def pass_on(number: int) -> None:
    """A match has stopped for this signal, so the prompt that started it must stop too."""
    if signal.getsignal(number) is _exit:
        raise SystemExit
