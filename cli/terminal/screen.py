"""The full-screen application. It shows the frames that its owner draws, and passes on input."""

import asyncio
import gc
import math
import os
import signal
import sys
import time
from base64 import b64encode
from collections import defaultdict
from collections.abc import Callable
from contextlib import suppress
from functools import lru_cache, partial
from typing import Any, TypeVar, cast

from prompt_toolkit import Application
from prompt_toolkit.application import get_app, run_in_terminal
from prompt_toolkit.filters import Condition
from prompt_toolkit.key_binding import KeyBindings, KeyPressEvent, merge_key_bindings
from prompt_toolkit.key_binding.bindings.mouse import load_mouse_bindings
from prompt_toolkit.keys import Keys
from prompt_toolkit.layout import BufferControl, Container, Layout, Window
from prompt_toolkit.layout.dimension import Dimension
from prompt_toolkit.layout.mouse_handlers import MouseHandlers
from prompt_toolkit.layout.screen import Char, WritePosition
from prompt_toolkit.layout.screen import Screen as Cells
from prompt_toolkit.mouse_events import MouseButton, MouseEvent, MouseEventType

from facedown.cli.terminal.canvas import Canvas, Rect
from facedown.cli.terminal.console import Typed
from facedown.cli.terminal.display import DISPLAY
from facedown.cli.terminal.frame import Frame, MouseAction, ScreenOwner
from facedown.cli.terminal.held_enter import HeldEnter
from facedown.cli.terminal.line_editor import LineEditor, typed_run
from facedown.cli.terminal.prompt import STYLE, classes, colour_depth, quiet_output
from facedown.cli.terminal.styled import cells
from facedown.protocol.safe_text import printable

T = TypeVar("T")
Caller = Callable[[Callable[[], Any]], Any]  # runs a function on the owner's thread, and waits

_ALWAYS = ("pageup", "pagedown", *(f"f{number}" for number in range(1, 13)))
_UNLESS_TYPING = ("left", "right", "up", "down", "home", "end")
_MOUSE: dict[MouseEventType, MouseAction] = {
    MouseEventType.MOUSE_DOWN: "click",
    MouseEventType.MOUSE_MOVE: "hover",
    MouseEventType.SCROLL_UP: "scroll up",
    MouseEventType.SCROLL_DOWN: "scroll down",
}
_BLANK = Char()
(_MOUSE_READER,) = load_mouse_bindings().get_bindings_for_keys((Keys.Vt100MouseEvent,))


def _cell(character: str, style: str) -> Char:
    """It takes the columns that the canvas gave it, whatever the terminal can show."""
    width = cells(character)
    cell = Char(DISPLAY.fit(character)[: len(character)], classes(style))
    return cell if cell.width == width else Char("?" * width, classes(style))


def _read_mouse(event: KeyPressEvent) -> Any:
    """prompt-toolkit fails on the oldest form of report, if a key is held with the button."""
    with suppress(KeyError, ValueError):
        return _MOUSE_READER.handler(event)
    return NotImplemented


class _Painting(Container):
    """Copies a canvas cell by cell, which is several times quicker than a window of text."""

    def __init__(
        self, draw: Callable[[int, int], Frame], line: Window, mouse: Callable[[MouseEvent], Any]
    ) -> None:
        self._draw, self._line, self._mouse = draw, line, mouse
        self._cell = lru_cache(maxsize=2**14)(_cell)
        # Each row as it is on the terminal: its characters and styles, and its cells.
        self._rows: dict[int, tuple[tuple[list[str], list[str]], defaultdict[int, Char]]] = {}
        self._line_row = 0

    def reset(self) -> None:
        self._line.reset()

    def preferred_width(self, max_available_width: int) -> Dimension:
        return Dimension()

    def preferred_height(self, width: int, max_available_height: int) -> Dimension:
        return Dimension()

    def get_children(self) -> list[Container]:
        return [self._line]

    def write_to_screen(
        self,
        screen: Cells,
        mouse_handlers: MouseHandlers,
        write_position: WritePosition,
        parent_style: str,
        erase_bg: bool,
        z_index: int | None,
    ) -> None:
        width, height = write_position.width, write_position.height
        frame = self._draw(width, height)
        last = get_app().renderer.last_rendered_screen
        for y, row in enumerate(zip(frame.canvas.characters, frame.canvas.styles, strict=True)):
            mouse_handlers.mouse_handlers[y] = defaultdict(lambda: self._mouse)
            was = self._rows.get(y) if last else None
            # The renderer compares every cell of two screens, so an unchanged row is in neither.
            if last and was and y not in (frame.line.y, self._line_row):
                if was[0] == row:
                    last.data_buffer.pop(y, None)
                    continue
                last.data_buffer[y] = was[1]
            drawn = defaultdict(lambda: _BLANK, enumerate(map(self._cell, *row)))
            screen.data_buffer[y], self._rows[y] = drawn, ((row[0][:], row[1][:]), drawn)
        self._line_row = frame.line.y
        screen.height = height
        # The line's own handlers would move the cursor, and take the wheel for the arrows.
        self._line.write_to_screen(
            screen, MouseHandlers(), WritePosition(*frame.line), "", False, None
        )


class Screen:
    def __init__(
        self,
        owner: ScreenOwner,
        interrupt: Callable[[], None] | None = None,
        call: Caller = lambda act: act(),
        more_keys: KeyBindings | None = None,
    ) -> None:
        """Ctrl-C calls `interrupt`, or else closes it."""
        self._owner, self._call = owner, call
        self._frame = Frame(Canvas(0, 0), Rect(0, 0, 0, 0))
        self._is_closing, self._held_enter = False, HeldEnter()
        self._timer: asyncio.TimerHandle | None = None
        self._unbroken: object = None  # what was last written unbroken, and at what size
        self._editor = LineEditor(
            complete=lambda text: cast(list[str], call(partial(owner.complete, text))),
            interrupt=lambda: call(interrupt or self.close),
        )
        line = Window(BufferControl(self._editor.buffer), style=classes("move"))
        self._app = Application[None](
            Layout(_Painting(self._draw, line, self._pointed), line),
            STYLE,
            key_bindings=merge_key_bindings([self._keys(), more_keys or KeyBindings()]),
            full_screen=True,
            erase_when_done=True,
            mouse_support=Condition(lambda: self._frame.wants_mouse and DISPLAY.has_mouse),
            output=quiet_output(),
            color_depth=colour_depth(),
            after_render=self._after_frame,
        )
        # Or Escape would wait, to see whether it begins another key.
        self._app.ttimeoutlen = self._app.timeoutlen = 0.05

    def run(self) -> bool:
        """Until `close`. False if the terminal has gone."""

        def begin() -> None:
            asyncio.get_running_loop().set_exception_handler(self._failed)
            if self._is_closing:
                self.close()

        self._owner.changed = self.redraw
        gc.freeze()  # or a full collection of all that is loaded would hold up a key now and then
        try:
            self._app.run(begin, set_exception_handler=False, handle_sigint=False)
        except EOFError:
            return False
        finally:
            gc.unfreeze()
        return True

    # Any thread may call these.

    @property
    def size(self) -> os.terminal_size:
        size = self._app.output.get_size()
        return os.terminal_size((size.columns, size.rows))

    @property
    def typed(self) -> Typed:
        return self._editor.typed

    def redraw(self) -> None:
        self._soon(self._app.invalidate)

    def repaint(self) -> None:
        """A terminal that was resized may have lost rows, even if it is now as large as before."""
        self._soon(self._repaint)

    def _repaint(self) -> None:
        if (
            self._app.is_running
            and not self._app.is_done
            and self._app.renderer.last_rendered_screen
        ):
            self._app.renderer.clear()
            self._app.invalidate()

    def close(self) -> None:
        self._is_closing = True  # in case it has yet to begin
        self._soon(self.close_now)

    def _soon(self, act: Callable[[], object]) -> None:
        if loop := self._app.loop:
            with suppress(RuntimeError):  # it has closed
                loop.call_soon_threadsafe(act)

    # The screen's own thread.

    def close_now(self) -> None:
        """Keys that have yet to be handled are left for the next prompt."""
        if self._app.is_running and not self._app.is_done:
            self._app.exit()

    def _tell_owner(self, act: Callable[[Typed], T]) -> T:
        typed = self._editor.typed
        result, filled = self._call(lambda: (act(typed), self._owner.take_filled()))
        if filled is not None:
            self._editor.fill(filled)
        return cast(T, result)

    def _draw(self, width: int, height: int) -> Frame:
        if self._app.renderer.last_rendered_screen is None:  # the terminal has been cleared
            self._unbroken = None
        had_mouse = self._frame.wants_mouse
        self._frame = frame = self._tell_owner(partial(self._owner.draw, width, height))
        self._editor.question = frame.question
        if self._timer:
            self._timer.cancel()
        # The mouse is switched before a frame is drawn, so a change takes one more.
        delay = frame.redraw_at - time.monotonic() if had_mouse == frame.wants_mouse else 0
        if delay != math.inf:
            self._timer = asyncio.get_running_loop().call_later(delay, self._app.invalidate)
        return frame

    def _after_frame(self, app: object) -> None:
        frame, output = self._frame, self._app.output
        if frame.rings and DISPLAY.rings:
            output.bell()
        if frame.clipboard:
            output.write_raw(f"\x1b]52;c;{b64encode(frame.clipboard.encode()).decode()}\a")
        if self._unbroken != (unbroken := (frame.unbroken, self.size)):
            self._unbroken = unbroken
            # Only what the terminal wraps by itself is copied as one line.
            if frame.unbroken:
                row, text = frame.unbroken
                output.write_raw("\x1b7")
                output.cursor_goto(row + 1, 1)
                output.enable_autowrap()
                output.write(DISPLAY.fit(printable(text)))
                output.disable_autowrap()
                output.write_raw("\x1b8")
        output.flush()

    def _failed(self, loop: asyncio.AbstractEventLoop, context: dict[str, Any]) -> None:
        """Stop with the fault. asyncio would print its traceback and carry on."""
        if "exception" in context and self._app.is_running and not self._app.is_done:
            self._app.exit(exception=context["exception"])

    def _press(self, key: str, event: KeyPressEvent) -> None:
        self._tell_owner(partial(self._owner.press, key))

    def _enter(self, event: KeyPressEvent) -> None:
        def enter() -> None:
            if self._editor.typed == typed:
                self._editor.buffer.append_to_history()
                self._press("enter", event)
                self._app.invalidate()

        is_doubtful = event.is_repeat and self._tell_owner(self._owner.would_send)
        typed = self._editor.typed
        self._held_enter.press(enter, is_doubtful=is_doubtful)

    def _type(self, event: KeyPressEvent) -> None:
        if isinstance(event.key_sequence[0].key, Keys):
            return  # such as Shift-Left, whose data is not text
        if event.data in self._frame.hotkeys and self._editor.is_free:
            self._press(event.data, event)
        else:
            self._editor.insert(typed_run(event))

    def _pointed(self, event: MouseEvent) -> object:
        action = _MOUSE.get(event.event_type)
        if action == "click" and event.button != MouseButton.LEFT:
            action = "right click" if event.button == MouseButton.RIGHT else None
        x, y = event.position
        if action is None:
            return NotImplemented  # so nothing is drawn
        return (
            None if self._tell_owner(partial(self._owner.point, action, x, y)) else NotImplemented
        )

    def _suspend(self) -> None:
        """Sent from a second thread, the signal would land after the terminal was raw again."""
        if sys.platform != "win32":
            self._call(partial(os.kill, 0, signal.SIGTSTP))

    def _keys(self) -> KeyBindings:
        keys, is_free = self._editor.keys(), Condition(lambda: self._editor.is_free)
        for key in _ALWAYS:
            keys.add(key)(partial(self._press, key))
        for key in _UNLESS_TYPING:
            keys.add(key, filter=is_free)(partial(self._press, key))
        keys.add("enter")(self._enter)
        keys.add("escape")(partial(self._press, "escape"))
        keys.add("backspace", filter=Condition(lambda: not self._editor.buffer.text))(
            partial(self._press, "backspace")
        )
        keys.add(Keys.Any, save_before=lambda event: not event.is_repeat)(self._type)
        keys.add(Keys.Vt100MouseEvent)(_read_mouse)
        keys.add("c-z")(lambda _: run_in_terminal(self._suspend))
        return keys
