"""Where the shell shows things. screen.py draws on a terminal, and this one prints plain lines."""

import os
import shutil
import sys
from dataclasses import dataclass, field

from facedown.cli.output import say
from facedown.cli.styled import Line, plain


@dataclass(frozen=True)
class Panel:
    """All that stays in view under the scrolling story. It holds no live game state."""

    board: list[Line] = field(default_factory=list)
    status: str = ""
    menu: list[Line] = field(default_factory=list)
    legend: str = ""
    question: int | None = None  # the one that a line typed now would answer
    countdown: str = ""  # with {} for the seconds left
    deadline: float = 0  # on time.monotonic, or 0 for no countdown


def has_terminal() -> bool:
    both = all(stream and stream.isatty() for stream in (sys.stdin, sys.stdout))
    return both and os.environ.get("TERM") not in ("dumb", "unknown")


class Console:
    def __init__(self) -> None:
        self._printed = Panel()

    @property
    def size(self) -> os.terminal_size:
        return shutil.get_terminal_size()

    def write(self, lines: list[Line]) -> None:
        if lines:
            say("\n".join(map(plain, lines)))

    def show(self, panel: Panel, seconds: int | None = None) -> None:
        if panel.question is not None and panel.question != self._printed.question:
            self._printed = panel
            clock = "" if seconds is None else f" ({panel.countdown.format(seconds)})"
            status: list[Line] = [[("", panel.status + clock)]]
            self.write([*panel.board, *status, *panel.menu, [("", panel.legend)]])
