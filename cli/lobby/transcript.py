"""Keeps what a command prints, since the lobby's screen then covers it."""

import re
import sys
from collections import deque
from collections.abc import Callable, Iterator
from contextlib import contextmanager, redirect_stderr, redirect_stdout
from functools import partial
from typing import IO, Any, TextIO, cast

from facedown.cli.terminal.styled import Line, cells, plain

_MOST_WRITES = 20_000
_COLOUR = re.compile(r"\x1b\[[0-9;]*m|\a")


class _Copying:
    """Stands in for a stream, and for the bytes beneath it."""

    def __init__(self, stream: IO[Any], copy: Callable[[str | bytes], None]) -> None:
        self._stream, self._copy = stream, copy

    def write(self, data: str | bytes) -> int:
        written = self._stream.write(data)
        self._copy(data)
        return written

    def __getattr__(self, name: str) -> object:
        found = getattr(self._stream, name)
        return _Copying(found, self._copy) if name == "buffer" else found


class Transcript:
    def __init__(self) -> None:
        self._printed = deque[tuple[str, str]](maxlen=_MOST_WRITES)  # each with its style

    @contextmanager
    def kept(self) -> Iterator[None]:
        out = cast(TextIO, _Copying(sys.stdout, partial(self._add, "")))
        errors = cast(TextIO, _Copying(sys.stderr, partial(self._add, "refusal")))
        with redirect_stdout(out), redirect_stderr(errors):
            yield

    def _add(self, style: str, data: str | bytes) -> None:
        if isinstance(data, str):
            self._printed.append((style, _COLOUR.sub("", data)))
        elif b"\x1b" not in data:
            self._add(style, data.decode(errors="replace"))
        elif self._printed:
            # A prompt or a table is being drawn, so what led up to it has served. Warnings stay.
            self._printed = deque((each for each in self._printed if each[0]), _MOST_WRITES)

    def lines(self) -> list[Line]:
        rows = [("", "")]
        for style, text in self._printed:
            first, *rest = text.replace("\r\n", "\n").split("\n")
            # A progress line is written over itself.
            rows[-1] = (style if first else rows[-1][0], (rows[-1][1] + first).rpartition("\r")[2])
            rows += [(style, row) for row in rest]
        used = [at for at, (_, text) in enumerate(rows) if text.strip()]
        kept = rows[used[0] : used[-1] + 1] if used else []
        return [[(style, text.expandtabs())] for style, text in kept]


def unwrapped(lines: list[Line], width: int) -> list[Line]:
    """Joins the rows of a sentence that was wrapped to `width`, so that it is wrapped only once."""
    joined: list[Line] = []
    last = ""
    for line in lines:
        text = plain(line)
        word = text.lstrip().partition(" ")[0]
        is_full = last and cells(f"{last} {word}") >= width >= cells(last)
        # What runs on is indented. So are the rows of a list, which stay apart.
        if is_full and text.startswith("  ") and not plain(joined[-1]).startswith(" "):
            joined[-1] = [(line[0][0], f"{plain(joined[-1])} {text.lstrip()}")]
        else:
            joined.append(line)
        last = text
    return joined


def saved_first(lines: list[Line]) -> list[Line]:
    """Someone who has left a match wants to know that it is kept before they read its audit."""
    saved = [line for line in lines if plain(line).startswith("The match is saved.")]
    return [*saved, [("", "")], *(line for line in lines if line not in saved)] if saved else lines
