"""The terminal as a person meets it in a match or a lesson: text goes out, and lines come in.

Only this module chooses between the drawn screen and plain lines.
"""

import math
from collections.abc import AsyncIterator, Callable, Sequence
from contextlib import AsyncExitStack, asynccontextmanager
from functools import partial
from typing import TYPE_CHECKING

import trio

from facedown.cli.terminal.console import Console, Panel, PanelOwner, Typed
from facedown.cli.terminal.stdin import STDIN
from facedown.cli.terminal.styled import Line
from facedown.cli.view.pages import command_in

if TYPE_CHECKING:
    from facedown.cli.terminal.screen import Screen

TOO_EARLY = "That was typed before this question was shown, so it was not used."


class GamePrompt:
    def __init__(self) -> None:
        self.console = Console()
        self.screen: Screen | None = None  # the same console, if it draws
        self.game: PanelOwner | None = None  # None before a match and between two
        self.is_open = False
        self._send_line, self._lines = trio.open_memory_channel[Typed](math.inf)
        self._question = 0  # `ask` counts down, so its questions are never taken for a game's
        self._is_asking = False

    @asynccontextmanager
    async def opened(self, interrupt: Callable[[], None], *, draws: bool) -> AsyncIterator[None]:
        async with AsyncExitStack() as stack:
            if draws:
                from facedown.cli.terminal.screen import Screen

                self.console = self.screen = Screen(
                    self, partial(self._entered, interrupt), interrupt
                )
                await stack.enter_async_context(self.screen.running())
            self.is_open = True
            yield
            self.is_open = False

    def tell(self, text: str, style: str = "") -> None:
        self.console.tell(text, style)

    def tell_unwrapped(self, text: str) -> None:
        """So that a command or a path can be copied whole."""
        self.console.write([[("", line)] for line in text.split("\n")])

    def show_status(self, status: str) -> None:
        self.console.show(Panel(status=status, legend="Ctrl-C stops."))

    async def ask(self, status: str, legend: str, menu: Sequence[Line] = ()) -> str | None:
        """A line that is not empty, outside a game. None at the end of input."""
        self._is_asking = True
        self._question -= 1
        self.console.show(Panel([], status, [*menu], legend, self._question))
        while typed := await self.next_line(self._question):
            if typed.question == self._question and typed.text.strip():
                break
        self._is_asking = False
        self.show_status("Starting.")
        return typed.text.strip() if typed else None

    async def next_line(self, question: int) -> Typed | None:
        """None at the end of input. A plain line is taken to answer the given question."""
        if self.screen:
            return await self._lines.receive()
        line = await STDIN.peek()
        STDIN.take()
        return None if line is None else Typed(line, question)

    # What the screen calls.

    def _entered(self, interrupt: Callable[[], None], typed: Typed) -> None:
        if not self.game and command_in(typed.text) == "leave":
            interrupt()
        elif self.game or self._is_asking:
            self._send_line.send_nowait(typed)
        elif typed.text.strip():
            self.tell("The match has not begun. Type leave to stop waiting.", "refusal")

    def preview(self, typed: Typed) -> list[Line]:
        return self.game.preview(typed) if self.game else []

    def complete(self, line: str) -> list[str]:
        return self.game.complete(line) if self.game else []

    def redraw(self) -> None:
        if self.game and self.is_open:
            self.game.redraw()
