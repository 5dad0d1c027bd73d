"""Plain lines from standard input, for programs, pipes and terminals that we cannot draw on."""

import os
import select
import stat
import sys
import threading
import time
from collections.abc import Callable
from contextlib import suppress
from functools import cached_property, partial

import trio

from facedown.engines.move_text import MAX_LINE

_LONGEST = 8 * MAX_LINE  # bytes kept of one line, which is then still too long to be a move


async def _in_spare_thread(wait: Callable[[], object]) -> None:
    """Abandoned waits must not use up trio's 40 threads, which the disk and the proofs need."""
    await trio.to_thread.run_sync(wait, abandon_on_cancel=True, limiter=trio.CapacityLimiter(1))


class LineReader:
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
        """On Windows, isatty is also true of NUL, where nobody types."""
        if sys.platform == "win32" and os.isatty(self._descriptor):
            import ctypes
            import msvcrt

            handle, mode = ctypes.c_void_p(msvcrt.get_osfhandle(self._descriptor)), ctypes.c_ulong()
            return bool(ctypes.windll.kernel32.GetConsoleMode(handle, ctypes.byref(mode)))
        return os.isatty(self._descriptor)

    @cached_property
    def _is_pipe(self) -> bool:
        with suppress(OSError):
            mode = os.fstat(self._descriptor).st_mode
            return stat.S_ISFIFO(mode) or stat.S_ISSOCK(mode)  # Node's pipes are sockets
        return False

    def _read(self) -> None:
        try:
            # Not sys.stdin: a thread blocked inside that makes Python abort at exit.
            chunk = os.read(self._descriptor, 65536)
        except BlockingIOError:  # whoever made the pipe made it non-blocking
            time.sleep(0.01)
            return
        except OSError:
            self._ended = True
            return
        if sys.platform == "win32":
            if not chunk and self.is_terminal:  # Ctrl-C cut the read short, and input goes on
                time.sleep(0.1)  # for its signal, which comes from another thread
                return
            if chunk.startswith(b"\x1a"):  # Ctrl-Z, which is its Ctrl-D
                chunk = b""
        self._buffer = self._buffer[:_LONGEST] + chunk
        self._ended = not chunk

    def _read_in_turn(self) -> None:
        """An abandoned thread may be reading, and on Windows Ctrl-C breaks no endless wait."""
        if self._reading.acquire(timeout=0.2):
            try:
                if not self._ready():
                    self._read()
            finally:
                self._reading.release()

    def wait(self) -> None:
        while not self._ready():
            self._read_in_turn()

    def next_line(self) -> str | None:
        """The line that `wait` found, or None at the end of input."""
        line = self._buffer.partition(b"\n")[0][:_LONGEST]
        # A terminal has an encoding of its own, which on Windows is seldom UTF-8.
        encoding = os.device_encoding(self._descriptor) or "utf-8-sig"
        return line.decode(encoding, errors="replace").strip() if self._buffer else None

    async def peek(self) -> str | None:
        if self._ready():
            await trio.lowlevel.checkpoint()
        elif sys.platform != "win32" and (self.is_terminal or self._is_pipe):
            # An abandoned thread would steal the next line from the prompt that follows a match.
            while not self._ready():
                await self._readable()
                self._read()
        else:
            while not self._ready():  # a read at a time, so that an abandoned thread starts no more
                await _in_spare_thread(self._read_in_turn)
        return self.next_line()

    async def _readable(self) -> None:
        if sys.platform == "linux":
            await trio.lowlevel.wait_readable(self._descriptor)
        else:  # macOS's kqueue refuses /dev/tty, and can miss the end of a named pipe
            await _in_spare_thread(partial(select.select, [self._descriptor], [], []))

    def ask(self, prompt: str) -> str | None:
        """Outside a match. The prompt is shown only to a person."""
        if self.is_terminal:
            print(prompt, end="", flush=True)
        self.wait()
        line = self.next_line()
        self.take()
        return line

    def take(self) -> None:
        self._buffer = self._buffer.partition(b"\n")[2]


STDIN = LineReader(0)
