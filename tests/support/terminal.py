"""The real shell in a pseudo-terminal, read as a person would see it."""

import os
import re
import sys
import time
from functools import partial

import pytest

from support.forks import can_fork, fork
from support.processes import PATIENCE, command_after

pexpect = pytest.importorskip("pexpect", reason="needs a pseudo-terminal")
ptyprocess = pytest.importorskip("ptyprocess", reason="needs a pseudo-terminal")
pyte = pytest.importorskip("pyte")
termios = pytest.importorskip("termios", reason="needs a pseudo-terminal")


_OTHER_SCREEN, _MOUSE = 1049, 1000  # private modes


class _Screen(pyte.HistoryScreen):
    """pyte has no second screen, which is where a full-screen program draws."""

    # pyte's own intercepts every attribute, for the sake of paging back, which we never do.
    __getattribute__ = object.__getattribute__
    normal = None  # its rows and its cursor, while the other screen is shown

    def set_mode(self, *modes, **options):
        if _OTHER_SCREEN in modes and not self.normal:
            self.normal = dict(self.buffer), self.cursor.x, self.cursor.y
            self.buffer.clear()
            self.dirty.update(range(self.lines))
        super().set_mode(*modes, **options)

    def reset_mode(self, *modes, **options):
        if _OTHER_SCREEN in modes and self.normal:
            (rows, self.cursor.x, y), self.normal = self.normal, None
            self.cursor.y = min(y, self.lines - 1)
            self.buffer.clear()
            self.dirty.update(range(self.lines))
            self.buffer.update(rows)
        super().reset_mode(*modes, **options)

    def index(self):
        (pyte.Screen.index if self.normal else pyte.HistoryScreen.index)(self)


_TAKE_TERMINAL = "import os, sys; os.login_tty(0); os.execvp(sys.argv[1], sys.argv[1:])"


def _spawn(command, env, streams):
    """Not forkpty, which can deadlock in a process that has threads, as pytest's does."""
    actions = [(os.POSIX_SPAWN_DUP2, stream, number) for number, stream in enumerate(streams)]
    launcher = [sys.executable, "-I", "-S", "-c", _TAKE_TERMINAL, *map(str, command)]
    return os.posix_spawn(sys.executable, launcher, env, file_actions=actions)


class _Child(pexpect.spawn):
    def __init__(self, start, **options):
        """`start` takes the environment and the three streams, and returns the process id."""
        self._start = start
        super().__init__(sys.executable, **options)

    def _spawnpty(self, _, env, dimensions, **unused):
        ours, its = os.openpty()
        termios.tcsetwinsize(ours, dimensions)
        pid = self._start(env, [its] * 3)
        os.close(its)
        return ptyprocess.PtyProcess(pid, ours)


class Terminal:
    def __init__(
        self,
        arguments,
        home,
        columns=80,
        rows=24,
        term="xterm",
        command=None,
        before="",
        fresh=False,
        inside=None,
    ):
        """`command` replaces facedown's own. The last three are as for a Process."""
        env = {**os.environ, "FACEDOWN_HOME": str(home), "TERM": term}
        if inside:
            env.pop("FACEDOWN_BIND", None)
        arguments, options = [*map(str, arguments)], {"env": env, "dimensions": (rows, columns)}
        self.output = b""  # every byte, as the terminal got it
        self._screen = _Screen(columns, rows, history=10_000)
        self._known = {}  # each row, as last read
        self._stream = pyte.ByteStream(self._screen)
        if can_fork(env) and not (fresh or command):
            self.child = _Child(
                lambda env, streams: fork(arguments, env, streams, before, inside), **options
            )
        else:
            prefix = inside.prefix if inside else ()
            whole = [*prefix, *(command or command_after(before)), *arguments]
            self.child = _Child(partial(_spawn, whole), **options)
        self.child.delaybeforesend = None
        self.child.ptyproc.delayafterclose = 0

    @property
    def rows(self):
        return [row.replace("\0", "").rstrip() for row in self._cells]

    def _text_of(self, row):
        return "".join([row[x].data for x in range(self._screen.columns)])

    @property
    def text(self):
        """What is in view."""
        return "\n".join(self.rows)

    @property
    def story(self):
        """All that has been shown and kept, as one line. On the table, it is read pane by pane."""
        if self.is_full_screen:
            return " ".join(" ".join(self._columns()).split())
        gone = map(self._text_of, self._screen.history.top)
        return " ".join(" ".join([*gone, *self.rows]).split())

    def _columns(self):
        """The text between upright borders, with pieces that begin in one column kept together."""
        pieces = [
            (found.start(), y, found[0].replace("▌", " "))
            for y, row in enumerate(self._cells)
            for found in re.finditer("[^│┃|]+", row)
        ]
        return [text.replace("\0", "") for _, _, text in sorted(pieces)]

    @property
    def _cells(self):
        """Rows with one character for each column."""
        screen = self._screen
        for y in screen.dirty:
            row = screen.buffer[y]
            self._known[y] = "".join([row[x].data[:1] or "\0" for x in range(screen.columns)])
        screen.dirty.clear()
        return [self._known[y] for y in range(screen.lines)]

    @property
    def is_cooked(self):
        wanted = termios.ECHO | termios.ICANON | termios.ISIG
        return termios.tcgetattr(self.child.child_fd)[3] & wanted == wanted

    @property
    def is_full_screen(self):
        return bool(self._screen.normal)

    @property
    def reports_mouse(self):
        return _MOUSE << 5 in self._screen.mode

    @property
    def is_restored(self):
        return (
            self.is_cooked
            and self.cursor_is_shown
            and not (self.is_full_screen or self.reports_mouse)
        )

    @property
    def cursor_is_shown(self):
        return pyte.modes.DECTCEM in self._screen.mode

    def _read(self, seconds):
        """False at the end of output."""
        try:
            data = self.child.read_nonblocking(65536, seconds)
        except pexpect.TIMEOUT:
            return True
        except pexpect.EOF:
            return False
        self.output += data
        self._stream.feed(data)
        return True

    def until(self, condition, what="the condition"):
        deadline = time.monotonic() + PATIENCE
        # The cursor is hidden while the table is being drawn, so half a frame is never judged.
        while not (self.cursor_is_shown and (found := condition())):
            assert time.monotonic() < deadline, f"waited for {what}:\n{self.text}"
            if not self._read(1):
                found = condition()
                assert found, f"it ended before {what}:\n{self.text}"
                break
        return found

    def sees(self, pattern):
        """Wait until the pattern is in view, and return its match."""
        return self.until(lambda: re.search(pattern, self.text, re.MULTILINE), repr(pattern))

    def is_told(self, text):
        """Wait for this text, however it is wrapped and wherever it has scrolled to."""
        self.until(lambda: text in self.story, repr(text))

    def press(self, keys):
        self.child.send(keys)

    def enter(self, line=""):
        self.press(f"{line}\r")

    def all_of(self, pattern):
        """The column and the row of each match in view."""
        rows = enumerate(self._cells)
        return [(found.start(), y) for y, row in rows for found in re.finditer(pattern, row)]

    def where(self, pattern):
        return self.until(lambda: self.all_of(pattern), repr(pattern))[-1]

    def redraws(self):
        """Wait for the next frame, if one comes soon."""
        self._read(0.5)

    def click(self, x, y):
        self.press(f"\x1b[<0;{x + 1};{y + 1}M\x1b[<0;{x + 1};{y + 1}m")

    def hover(self, x, y):
        self.press(f"\x1b[<35;{x + 1};{y + 1}M")

    def resize(self, columns, rows):
        self._screen.resize(rows, columns)
        self.child.setwinsize(rows, columns)

    def finish(self):
        """Read to the end and return the exit code."""
        deadline = time.monotonic() + PATIENCE
        while self._read(1):
            assert time.monotonic() < deadline, f"it did not end:\n{self.text}"
        assert b"Traceback" not in self.output
        return self.child.wait()

    def hang_up(self):
        """Close our end, as a closed window does, and wait for the program to end."""
        with open(os.devnull, "rb") as nothing:  # noqa: PTH123
            os.dup2(nothing.fileno(), self.child.child_fd)
        deadline = time.monotonic() + PATIENCE
        while self.child.isalive():
            assert time.monotonic() < deadline, "it did not end"
            time.sleep(0.02)

    def close(self):
        if self.child.isalive():
            self.child.kill(9)
            self.child.wait()
        self.child.close()
