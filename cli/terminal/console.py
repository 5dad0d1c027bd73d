"""Where the shell shows things. screen.py draws on a terminal, and this one prints plain lines."""

import math
import os
import shutil
import time
from dataclasses import dataclass, field
from typing import Protocol

from facedown.cli.terminal.display import DISPLAY
from facedown.cli.terminal.output import say
from facedown.cli.terminal.styled import Line, plain, wrapped

HURRY_SECONDS = 10


@dataclass(frozen=True)
class Panel:
    """All that stays in view under the scrolling story. It holds no live game state."""

    board: list[Line] = field(default_factory=list)
    status: str = ""
    menu: list[Line] = field(default_factory=list)
    legend: str = ""
    question: int | None = None  # the one that a line typed now would answer
    deadline: float = 0  # on time.monotonic, or 0 for no countdown
    absence: bool = False  # whether the countdown is to leaving an absent opponent

    @property
    def seconds(self) -> int:
        return max(math.ceil(self.deadline - time.monotonic()), 0)

    @property
    def clock(self) -> str:
        return f"leaving in {self.seconds} s" if self.absence else f"{self.seconds} s left"

    def height(self, width: int) -> int:
        """On the screen, with the prompt."""
        clock = len(f"{self.clock}! ") if self.deadline else 0
        status, legend = wrapped(self.status, width - clock - 1), wrapped(self.legend, width)
        return len(self.board) + len(status) + len(self.menu) + 1 + len(legend)


@dataclass(frozen=True)
class Typed:
    text: str
    question: int | None  # the one on screen while it was typed


class PanelOwner(Protocol):
    """Whoever fills the panel. A drawn screen calls these, always on trio's thread."""

    def preview(self, typed: Typed) -> list[Line]: ...
    def complete(self, line: str) -> list[str]: ...
    def redraw(self) -> None: ...


class Console:
    def __init__(self) -> None:
        self._question: int | None = None
        self._absence = False

    @property
    def size(self) -> os.terminal_size:
        # Plain lines scroll, so the height is no limit.
        return os.terminal_size((shutil.get_terminal_size().columns, 1000))

    def write(self, lines: list[Line]) -> None:
        if lines:
            say("\n".join(map(plain, lines)))

    def write_open(self, lines: list[Line]) -> None:
        """Until anything else is written, `reopen` can take back the last row to add to it."""
        self.write(lines)

    def reopen(self) -> str:
        return ""

    def tell(self, text: str, style: str = "") -> None:
        width = self.size.columns
        self.write([row for line in text.split("\n") for row in wrapped(line, width, style, "  ")])

    def ring(self) -> None:
        if DISPLAY.rings:
            print("\a", end="", flush=True)

    def show(self, panel: Panel) -> None:
        """Print each question once, and each absence."""
        clock = f" ({panel.clock})" if panel.deadline else ""
        if panel.question not in (None, self._question):
            self._question = panel.question
            status: Line = [("", panel.status + clock)]
            self.write([*panel.board, status, *panel.menu, [("", panel.legend)]])
        elif panel.absence and not self._absence:
            say(panel.legend + clock)
        self._absence = panel.absence
