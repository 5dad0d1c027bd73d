"""Plain lines from standard input, for programs, pipes and terminals that we cannot draw on."""

import os
import stat
import sys
import threading
import time
from contextlib import suppress
from functools import cached_property

import trio

from facedown.engines.move_text import MAX_LINE

_LONGEST = 8 * MAX_LINE  # bytes kept of one line, which is then still too long to be a move


class Lines:
    """Looking at a line is apart from taking it, so an abandoned wait loses nothing."""

    def __init__(self, descriptor: int) -> None:
        self._descriptor = descriptor
        self._buffer = b""
        self._ended = False
        self._reading = threading.Lock()

    def _ready(self) -> bool:
        return self._ended or b"\n" in self._buffer

    @property
    def is_terminal(self) -> bool:
        return os.isatty(self._descriptor)

    @cached_property
    def _is_pipe(self) -> bool:
        with suppress(OSError):
            return stat.S_ISFIFO(os.fstat(self._descriptor).st_mode)
        return False

    def _read(self) -> None:
        try:
            # Not sys.stdin: a thread blocked inside that makes Python abort at exit.
            chunk = os.read(self._descriptor, 65536)
        except BlockingIOError:  # whoever made the pipe made it non-blocking
            time.sleep(0.01)
            return
        except OSError:
            chunk = b""
        self._buffer = self._buffer[:_LONGEST] + chunk
        self._ended = not chunk

    def wait(self) -> None:
        with self._reading:
            while not self._ready():
                self._read()

    def next_line(self) -> str | None:
        """The line that `wait` found, or None at the end of input."""
        line = self._buffer.partition(b"\n")[0][:_LONGEST]
        return line.decode("utf-8-sig", errors="replace").strip() if self._buffer else None

    async def peek(self) -> str | None:
        if self._ready():
            await trio.lowlevel.checkpoint()
        elif sys.platform != "win32" and (self.is_terminal or self._is_pipe):
            # An abandoned thread would steal the next line from the prompt that follows a match.
            while not self._ready():
                await trio.lowlevel.wait_readable(self._descriptor)
                self._read()
        else:
            await trio.to_thread.run_sync(self.wait, abandon_on_cancel=True)
        return self.next_line()

    def take(self) -> None:
        self._buffer = self._buffer.partition(b"\n")[2]


STDIN = Lines(0)
