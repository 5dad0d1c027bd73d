"""The terminal: a story that scrolls above a panel and a prompt.

prompt-toolkit runs on asyncio, so one prompt that never returns lives in a worker thread. It is
handed finished text and hands back typed lines. Game state is touched only on trio's thread.
"""

import asyncio
import math
import time
from collections.abc import AsyncIterator, Callable, Iterator
from contextlib import asynccontextmanager, suppress
from dataclasses import dataclass

import trio
from prompt_toolkit import Application
from prompt_toolkit.buffer import Buffer
from prompt_toolkit.completion import CompleteEvent, Completer, Completion
from prompt_toolkit.document import Document
from prompt_toolkit.formatted_text import StyleAndTextTuples
from prompt_toolkit.key_binding import KeyBindings, KeyPressEvent
from prompt_toolkit.keys import Keys
from prompt_toolkit.layout import BufferControl, FormattedTextControl, HSplit, Layout, Window
from prompt_toolkit.layout.dimension import Dimension
from prompt_toolkit.layout.processors import BeforeInput
from prompt_toolkit.output import create_output
from prompt_toolkit.output.vt100 import Vt100_Output
from prompt_toolkit.styles import Style

from facedown.cli.console import Console, Panel
from facedown.cli.styled import Line
from facedown.protocol.text import printable

_STYLE = Style.from_dict(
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
_HURRY_SECONDS = 10


@dataclass(frozen=True)
class Typed:
    text: str
    question: int | None  # the one on screen while it was typed


def _fragments(lines: list[Line]) -> StyleAndTextTuples:
    fragments: StyleAndTextTuples = []
    for line in lines:
        fragments += [(f"class:{style}", printable(text)) for style, text in line]
        fragments.append(("", "\n"))
    return fragments


class _Completions(Completer):
    def __init__(self, complete: Callable[[str], list[str]]) -> None:
        self._complete = complete

    def get_completions(self, document: Document, event: CompleteEvent) -> Iterator[Completion]:
        typed = document.text_before_cursor
        yield from (Completion(line, -len(typed)) for line in self._complete(typed))


class Screen(Console):
    def __init__(
        self,
        hint: Callable[[str], list[Line]],
        complete: Callable[[str], list[str]],
        interrupt: Callable[[], None],
    ) -> None:
        """The three functions are called on trio's thread."""
        self._trio = trio.lowlevel.current_trio_token()
        self._send, self.lines = trio.open_memory_channel[Typed](math.inf)
        self._hint_for, self._interrupt = hint, interrupt
        self._loop: asyncio.AbstractEventLoop
        # The rest belongs to the prompt's thread.
        self._panel = Panel()
        self._hint: list[Line] = []
        self._begun_for: int | None = None
        self._ticker: asyncio.TimerHandle | None = None
        self._buffer = Buffer(
            completer=_Completions(
                lambda text: trio.from_thread.run_sync(complete, text, trio_token=self._trio)
            ),
            multiline=False,
            accept_handler=self._accept,
            on_text_changed=self._edited,
        )
        self._app = self._application()

    # Called on trio's thread.

    @asynccontextmanager
    async def running(self) -> AsyncIterator[None]:
        ready = trio.Event()

        def started() -> None:
            self._loop = asyncio.get_running_loop()
            self._trio.run_sync_soon(ready.set)

        def run() -> None:
            with suppress(EOFError):  # the terminal has gone
                self._app.run(started, set_exception_handler=False, handle_sigint=False)
            self._trio.run_sync_soon(self._interrupt)

        async with trio.open_nursery() as nursery:
            # The thread is never abandoned, which would leave the terminal raw.
            nursery.start_soon(trio.to_thread.run_sync, run)
            await ready.wait()
            try:
                yield
            finally:
                self._soon(lambda: self._app.is_done or self._app.exit())

    def _soon(self, act: Callable[[], object]) -> None:
        with suppress(RuntimeError):  # the prompt's loop has closed
            self._loop.call_soon_threadsafe(act)

    def write(self, lines: list[Line]) -> None:
        def above_the_panel() -> None:
            self._app.renderer.erase()
            self._app.print_text(_fragments(lines))
            self._app.invalidate()

        if lines:
            self._soon(above_the_panel)

    def show(self, panel: Panel, seconds: int | None = None) -> None:
        self._soon(lambda: self._set_panel(panel))

    @property
    def typing(self) -> Typed:
        return Typed(self._buffer.text, self._begun_for or self._panel.question)

    def clear_typing(self) -> None:
        self._soon(self._buffer.reset)

    def _update_hint(self) -> None:
        self._hint = self._hint_for(self._buffer.text)
        self._app.invalidate()

    # Called on the prompt's thread.

    def _set_panel(self, panel: Panel) -> None:
        self._panel = panel
        self._trio.run_sync_soon(self._update_hint)
        self._tick()

    def _tick(self) -> None:
        """Redraw as each second passes, and not at all while nothing counts down."""
        if self._ticker:
            self._ticker.cancel()
        self._app.invalidate()
        if (left := self._panel.deadline - time.monotonic()) > 0:
            self._ticker = self._loop.call_later(left % 1 + 0.01, self._tick)

    def _edited(self, buffer: Buffer) -> None:
        if len(buffer.text) <= 1 or self._begun_for is None:
            self._begun_for = self._panel.question if buffer.text else None
        self._trio.run_sync_soon(self._update_hint)

    def _accept(self, buffer: Buffer) -> bool:
        self._trio.run_sync_soon(self._send.send_nowait, self.typing)
        self._begun_for, self._hint = None, []
        return False

    def _status(self) -> list[Line]:
        panel = self._panel
        line = [("status", f" {panel.status} ")]
        if panel.deadline:
            seconds = max(math.ceil(panel.deadline - time.monotonic()), 0)
            style = "refusal" if seconds <= _HURRY_SECONDS else "move"
            line.insert(0, (style, f"{panel.countdown.format(seconds)} "))
        return [line]

    def _application(self) -> Application[None]:
        def window(lines: Callable[[], list[Line]], least: int = 0) -> Window:
            control = FormattedTextControl(lambda: _fragments(lines())[:-1])
            return Window(
                control,
                height=lambda: Dimension(min=least, max=None if lines() else 0),
                wrap_lines=True,
                dont_extend_height=True,
            )

        def hint() -> list[Line]:
            return (self._buffer.text and self._hint) or [[("detail", self._panel.legend)]]

        keys = KeyBindings()

        @keys.add("c-c")
        @keys.add("c-d")
        def _leave(event: KeyPressEvent) -> None:
            if event.key_sequence[0].key == Keys.ControlC or not self._buffer.text:
                self._trio.run_sync_soon(self._interrupt)

        @keys.add(Keys.BracketedPaste)
        def _paste(event: KeyPressEvent) -> None:
            self._buffer.insert_text(printable(" ".join(event.data.split())))

        prompt = Window(
            BufferControl(self._buffer, [BeforeInput("> ", "class:move")]),
            height=Dimension(min=1),
            wrap_lines=True,
            dont_extend_height=True,
        )
        rows = [
            window(lambda: self._panel.board),
            window(self._status, 1),
            window(lambda: self._panel.menu),
            prompt,
            window(hint),
        ]
        output = create_output()
        if isinstance(output, Vt100_Output):
            output.enable_cpr = False  # nothing here needs the cursor's row, and asking can stall
        return Application(
            Layout(HSplit(rows), prompt),
            _STYLE,
            key_bindings=keys,
            erase_when_done=True,
            output=output,
        )
