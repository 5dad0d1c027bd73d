"""One line of progress on standard error, if that is a terminal."""

import os
import sys
import time
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from typing import TypeVar

from facedown.cli.terminal.display import DISPLAY

T = TypeVar("T")

_BAR = 20
_WIDTH = 59
REDRAW_SECONDS = 0.1


def _draw(text: str) -> None:
    print(f"\r{text:{_WIDTH}}\r", end="", file=sys.stderr, flush=True)


def _counting(doing: str, results: Iterable[T], total: int) -> Iterator[T]:
    drawn = time.monotonic()
    _draw(f"{doing} [{'.' * _BAR}] 0 of {total:,}")
    for done, result in enumerate(results, 1):
        if time.monotonic() - drawn >= REDRAW_SECONDS:
            drawn = time.monotonic()
            _draw(f"{doing} [{'#' * (_BAR * done // total):.<{_BAR}}] {done:,} of {total:,}")
        yield result


@contextmanager
def progress(doing: str, results: Iterable[T], total: int) -> Iterator[Iterable[T]]:
    """The line is wiped at the end, however that comes."""
    if total < 2 or not sys.stderr.isatty() or os.environ.get("TERM") == "dumb" or DISPLAY.plain:
        yield results
        return
    try:
        yield _counting(doing, results, total)
    finally:
        _draw("")
