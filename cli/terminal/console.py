"""A match in printed lines, for a pipe, a screen reader or a terminal that cannot be drawn on."""

import math
import shutil
import time
from dataclasses import dataclass, field

from facedown.cli.terminal.display import DISPLAY
from facedown.cli.terminal.durations import time_in_words
from facedown.cli.terminal.output import say
from facedown.cli.terminal.styled import Line, plain, wrapped

HURRY_SECONDS = 10


@dataclass(frozen=True)
class Panel:
    """How things stand, and what is asked. The table draws a board and a menu of its own."""

    board: list[Line] = field(default_factory=list)
    status: str = ""
    menu: list[Line] = field(default_factory=list)
    legend: str = ""
    question: int | None = None  # the one that a line typed now would answer
    deadline: float = 0  # on time.monotonic, or 0 for no countdown
    absence: bool = False  # whether the countdown is to leaving an absent opponent
    timer: str = ""  # whose countdown it is, if it is the arbiter's

    @property
    def seconds(self) -> int:
        return max(math.ceil(self.deadline - time.monotonic()), 0)

    @property
    def clock(self) -> str:
        if self.timer:
            return f"{self.timer}: {time_in_words(self.seconds)}"
        return f"leaving in {self.seconds} s" if self.absence else f"{self.seconds} s left"


@dataclass(frozen=True)
class Typed:
    text: str
    question: int | None  # the one on screen while it was typed
    is_pointed: bool = False  # filled in by a key or the mouse


class Console:
    def __init__(self) -> None:
        self._question: int | None = None
        self._absence = False

    @property
    def width(self) -> int:
        return shutil.get_terminal_size().columns

    def write(self, lines: list[Line]) -> None:
        if lines:
            say("\n".join(map(plain, lines)))

    def tell(self, text: str, style: str = "") -> None:
        width = self.width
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
