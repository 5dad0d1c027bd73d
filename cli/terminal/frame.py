"""What passes between the full-screen application and whoever draws for it."""

import math
from collections.abc import Callable, Collection
from dataclasses import dataclass
from typing import Literal, Protocol

from facedown.cli.terminal.canvas import Canvas, Rect
from facedown.cli.terminal.console import Typed

MouseAction = Literal["click", "right click", "hover", "scroll up", "scroll down"]


@dataclass(frozen=True)
class Frame:
    canvas: Canvas
    line: Rect  # where the typed line goes
    question: int | None = None  # the one that a line begun now would answer
    redraw_at: float = math.inf  # on time.monotonic
    hotkeys: Collection[str] = ()  # characters that are keys, while nothing is typed
    wants_mouse: bool = False
    rings: bool = False
    clipboard: str = ""
    unbroken: tuple[int, str] | None = None  # a row, and text there that must copy as one line


class ScreenOwner(Protocol):
    """The screen waits for each call, so input takes effect in the order that it came."""

    changed: Callable[[], None]  # set by the screen, which then draws again

    def draw(self, width: int, height: int, typed: Typed) -> Frame: ...
    def press(self, key: str, typed: Typed) -> None: ...
    def would_send(self, typed: Typed) -> bool:
        """Whether Enter would now make a move, which cannot be taken back."""

    def complete(self, line: str) -> list[str]: ...

    def point(self, action: MouseAction, x: int, y: int, typed: Typed) -> bool:
        """False if nothing needs drawing."""

    def take_filled(self) -> Typed | None:
        """What the typed line is to become, if it has changed it."""
