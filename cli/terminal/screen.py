"""The terminal: a story that scrolls above a panel and a prompt.

prompt-toolkit runs on asyncio, so one prompt that never returns lives in a worker thread. It is
handed finished text and hands back typed lines. Game state is touched only on trio's thread.
"""

import asyncio
import math
import os
import signal
import sys
import time
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager, suppress
from typing import Any

import trio
from prompt_toolkit import Application
from prompt_toolkit.application import run_in_terminal
from prompt_toolkit.formatted_text import StyleAndTextTuples
from prompt_toolkit.key_binding import KeyBindings
from prompt_toolkit.layout import BufferControl, FormattedTextControl, HSplit, Layout, Window
from prompt_toolkit.layout.dimension import Dimension
from prompt_toolkit.layout.processors import BeforeInput
from prompt_toolkit.output import ColorDepth, create_output
from prompt_toolkit.output.vt100 import Vt100_Output
from prompt_toolkit.styles import Style

from facedown.cli.terminal.console import HURRY_SECONDS, Console, Panel, PanelOwner, Typed
from facedown.cli.terminal.display import DISPLAY
from facedown.cli.terminal.line_editor import LineEditor
from facedown.cli.terminal.styled import Line, plain, wrapped
from facedown.protocol.safe_text import printable

STYLE = Style.from_dict(
    {
        "mine": "ansicyan bold",
        "theirs": "ansiyellow bold",
        "move": "bold",
        "heading": "bold underline",
        "status": "reverse",
        "detail": "",
        "refusal": "ansired",
        "notice": "ansimagenta",
        "chat": "ansigreen",
    }
)


def fragments(lines: list[Line]) -> StyleAndTextTuples:
    parts: StyleAndTextTuples = []
    for line in lines:
        parts += [(f"class:{style}", DISPLAY.fit(printable(text))) for style, text in line]
        parts.append(("", "\n"))
    return parts


def application(layout: Layout, keys: KeyBindings, **more: Any) -> Application[None]:
    output = create_output()
    if isinstance(output, Vt100_Output):
        # Asking for the cursor's row can stall, and a late answer is typed into the next prompt.
        output.enable_cpr = False
    depth = None if DISPLAY.has_colour else ColorDepth.MONOCHROME
    return Application(layout, STYLE, key_bindings=keys, output=output, color_depth=depth, **more)


class Screen(Console):
    def __init__(
        self, owner: PanelOwner, entered: Callable[[Typed], None], interrupt: Callable[[], None]
    ) -> None:
        self._owner, self._interrupt = owner, interrupt
        self._trio = trio.lowlevel.current_trio_token()
        self._send_job, self._jobs = trio.open_memory_channel[Callable[[], None]](math.inf)
        self._loop: asyncio.AbstractEventLoop
        self._open: list[Line] = []  # the story's last row, while it may still grow
        # The rest belongs to the prompt's thread.
        self._unprinted: list[Line] = []  # the same row, which is drawn with the panel
        self._panel = Panel()
        self._preview: list[Line] = []
        self._ticker: asyncio.TimerHandle | None = None
        self._editor = LineEditor(
            edited=lambda: self._post(self._update_preview),
            entered=lambda typed: self._post(lambda: entered(typed)),
            complete=lambda text: trio.from_thread.run_sync(owner.complete, text),
            interrupt=lambda: self._post(interrupt),
        )
        self._app = self._application()
        self._drawn_at = self.size

    @property
    def size(self) -> os.terminal_size:
        size = self._app.output.get_size()
        return os.terminal_size((size.columns, size.rows))

    # Called on trio's thread.

    @asynccontextmanager
    async def running(self) -> AsyncIterator[None]:
        ready = trio.Event()

        def started() -> None:
            self._loop = asyncio.get_running_loop()
            self._loop.set_exception_handler(self._failed)
            self._post(ready.set)

        def run() -> None:
            with suppress(EOFError):  # the terminal has gone
                self._app.run(started, set_exception_handler=False, handle_sigint=False)
            self._post(self._interrupt)

        async with trio.open_nursery() as nursery:
            nursery.start_soon(self._do_jobs)
            # The thread is never abandoned, which would leave the terminal raw.
            nursery.start_soon(trio.to_thread.run_sync, run)
            nursery.start_soon(self._watch_size)
            await ready.wait()
            try:
                yield
            finally:
                self.write([])
                self._soon(lambda: self._app.is_done or self._app.exit())
                nursery.cancel_scope.cancel()

    async def _do_jobs(self) -> None:
        """In a task, since a fault in a bare callback would stop trio with the terminal raw."""
        async for job in self._jobs:
            job()

    async def _watch_size(self) -> None:
        """Off the main thread prompt-toolkit only polls the size, and can miss a change."""
        if sys.platform != "win32":
            with trio.open_signal_receiver(signal.SIGWINCH) as resizes:
                async for _ in resizes:
                    self._soon(self._app.invalidate)

    def _soon(self, act: Callable[[], object]) -> None:
        with suppress(RuntimeError):  # the prompt's loop has closed
            self._loop.call_soon_threadsafe(act)

    def write(self, lines: list[Line]) -> None:
        self._print([*self._open, *lines], [])

    def write_open(self, lines: list[Line]) -> None:
        self._print([*self._open, *lines[:-1]], lines[-1:])

    def reopen(self) -> str:
        rows, self._open = self._open, []
        return "".join(map(plain, rows))

    def _print(self, lines: list[Line], left_open: list[Line]) -> None:
        def above_the_panel() -> None:
            self._unprinted = left_open
            if lines:
                self._app.renderer.erase()
                self._app.print_text(fragments(lines))
            self._app.invalidate()

        self._open = left_open
        if lines or left_open:
            self._soon(above_the_panel)

    def ring(self) -> None:
        if DISPLAY.rings:
            self._soon(self._app.output.bell)

    def show(self, panel: Panel) -> None:
        self._soon(lambda: self._set_panel(panel))

    @property
    def typing(self) -> Typed:
        return self._editor.typed

    def clear_typing(self) -> None:
        self._soon(self._editor.clear)

    def _update_preview(self) -> None:
        typed = self.typing
        self._preview = self._owner.preview(typed) if typed.text else []
        self._soon(self._app.invalidate)  # called here, it can raise as the prompt ends

    # Called on the prompt's thread.

    def _post(self, job: Callable[[], None]) -> None:
        self._trio.run_sync_soon(self._send_job.send_nowait, job)

    def _failed(self, loop: asyncio.AbstractEventLoop, context: dict[str, Any]) -> None:
        """Hand a fault to trio. asyncio would print its traceback and carry on."""
        if "exception" in context and self._app.is_running and not self._app.is_done:
            self._app.exit(exception=context["exception"])

    def _set_panel(self, panel: Panel) -> None:
        self._panel, self._editor.question = panel, panel.question
        self._post(self._update_preview)
        self._tick()

    def _tick(self) -> None:
        """Redraw as each second passes, and not at all while nothing counts down."""
        if self._ticker:
            self._ticker.cancel()
        self._app.invalidate()
        if (left := self._panel.deadline - time.monotonic()) > 0:
            self._ticker = self._loop.call_later(left % 1 + 0.01, self._tick)

    def _suspend(self) -> None:
        """Sent from this thread, the signal would land after the terminal was made raw again."""
        if sys.platform != "win32":
            trio.from_thread.run_sync(os.kill, 0, signal.SIGTSTP)

    def _notice_resize(self, app: object) -> None:
        if self._drawn_at != self.size:
            self._drawn_at = self.size
            self._post(self._owner.redraw)

    def _status(self) -> list[Line]:
        panel = self._panel
        hurry = panel.seconds <= HURRY_SECONDS and panel.question is not None
        clock = f"{panel.clock}{'!' * hurry} " if panel.deadline else ""
        style = "refusal" if hurry else "move"
        rows = wrapped(panel.status, self.size.columns - len(clock) - 1) or [[("", "")]]
        margins = [clock, *[" " * len(clock)] * (len(rows) - 1)]
        return [
            [(style, margin), ("status", f" {text} ")]
            for margin, [(_, text)] in zip(margins, rows, strict=True)
        ]

    def _below_prompt(self) -> list[Line]:
        preview = self._preview if self._editor.buffer.text else []
        return preview or wrapped(self._panel.legend, self.size.columns, "detail")

    def _application(self) -> Application[None]:
        def window(lines: Callable[[], list[Line]], least: int = 0) -> Window:
            control = FormattedTextControl(lambda: fragments(lines())[:-1])
            return Window(
                control,
                height=lambda: Dimension(min=least, max=None if lines() else 0),
                wrap_lines=True,
                dont_extend_height=True,
            )

        prompt = Window(
            BufferControl(self._editor.buffer, [BeforeInput("> ", "class:move")]),
            height=Dimension(min=1),
            wrap_lines=True,
            dont_extend_height=True,
        )
        rows = [
            window(lambda: [*self._unprinted, *self._panel.board]),
            window(self._status, 1),
            window(lambda: self._panel.menu),
            prompt,
            window(self._below_prompt),
        ]
        keys = self._editor.keys()
        keys.add("c-z")(lambda _: run_in_terminal(self._suspend))
        layout = Layout(HSplit(rows), prompt)
        return application(layout, keys, erase_when_done=True, before_render=self._notice_resize)
