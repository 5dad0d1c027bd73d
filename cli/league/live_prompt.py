"""A prompt under a few lines that are drawn afresh each second, with a transcript above them."""

import asyncio
import shutil
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager, suppress

import trio
from prompt_toolkit import Application
from prompt_toolkit.application import run_in_terminal
from prompt_toolkit.filters import Condition
from prompt_toolkit.formatted_text import StyleAndTextTuples
from prompt_toolkit.layout import BufferControl, FormattedTextControl, HSplit, Layout, Window
from prompt_toolkit.layout.processors import BeforeInput

from facedown.cli.terminal.display import DISPLAY
from facedown.cli.terminal.line_editor import LineEditor
from facedown.cli.terminal.prompt import STYLE, classes, colour_depth, quiet_output
from facedown.cli.terminal.styled import Line
from facedown.cli.terminal.tables import write
from facedown.protocol.safe_text import printable

_REDRAW_SECONDS = 0.5


def _fragments(rows: list[Line]) -> StyleAndTextTuples:
    found: StyleAndTextTuples = []
    for row in rows:
        found += [(classes(style), DISPLAY.fit(printable(text))) for style, text in row]
        found.append(("", "\n"))
    return found[:-1]


class LivePrompt:
    """prompt-toolkit has a thread of its own, which trio never waits for.

    So a terminal that has stopped reading holds up no game. The three functions run on trio's.
    """

    def __init__(
        self,
        label: str,
        entered: Callable[[str], None],
        complete: Callable[[str], list[str]],
        interrupt: Callable[[], None],
    ) -> None:
        call = trio.from_thread.run_sync
        self._interrupt = interrupt
        self._shown: StyleAndTextTuples = []
        self._unprinted: list[Line] = []
        self._is_closing = False
        editor = LineEditor(lambda text: call(complete, text), lambda: call(interrupt))
        keys, buffer = editor.keys(), editor.buffer

        @keys.add("enter")
        def _enter(event: object) -> None:
            text = buffer.text
            buffer.reset(append_to_history=True)
            call(entered, text)

        @keys.add("c-c", filter=Condition(lambda: bool(buffer.text)))
        def _clear(event: object) -> None:
            buffer.reset()

        keys.add("c-z")(lambda event: None)  # a suspended server would leave its callers hanging

        typed = BufferControl(buffer, [BeforeInput(label, classes("mine"))])
        above = Window(FormattedTextControl(lambda: self._shown), dont_extend_height=True)
        line = Window(typed, wrap_lines=True, dont_extend_height=True)
        self._app = Application[None](
            Layout(HSplit([above, line]), line),
            STYLE,
            key_bindings=keys,
            erase_when_done=True,
            output=quiet_output(),
            color_depth=colour_depth(),
        )

    def print(self, lines: list[Line]) -> None:
        self._unprinted.extend(lines)
        self._soon(self._print_above)

    def _flush(self) -> None:
        count = len(self._unprinted)
        write(self._unprinted[:count])
        del self._unprinted[:count]

    def _print_above(self) -> None:
        if self._unprinted and self._app.is_running:
            _ = run_in_terminal(self._flush)

    def _soon(self, act: Callable[[], object]) -> None:
        if loop := self._app.loop:
            with suppress(RuntimeError):  # it has closed
                loop.call_soon_threadsafe(act, context=self._app.context)

    def _close(self) -> None:
        if self._is_closing and self._app.is_running and not self._app.is_done:
            self._app.exit()

    def _run(self) -> bool:
        """False if the terminal has gone."""

        def begin() -> None:
            for act in (self._print_above, self._close):
                asyncio.get_running_loop().call_soon(act)

        try:
            self._flush()
            self._app.run(begin, set_exception_handler=False, handle_sigint=False)
            self._flush()
        except (EOFError, OSError):
            return False
        return True

    @asynccontextmanager
    async def open(self, draw: Callable[[int, int], list[Line]]) -> AsyncIterator[None]:
        """`draw` is given the terminal's columns and rows."""

        async def run() -> None:
            # The thread is never abandoned, which would leave the terminal raw.
            if not await trio.to_thread.run_sync(self._run):
                self._interrupt()

        async def redraw() -> None:
            while True:
                rows = draw(*shutil.get_terminal_size())
                self._shown = _fragments(rows)
                self._soon(self._app.invalidate)
                await trio.sleep(_REDRAW_SECONDS)

        async with trio.open_nursery() as nursery:
            nursery.start_soon(redraw)
            nursery.start_soon(run)
            try:
                yield
            finally:
                self._is_closing = True
                self._soon(self._close)
                nursery.cancel_scope.cancel()
