"""A replay on the whole screen, stepped by single keys."""

from collections.abc import Callable
from contextlib import suppress
from functools import partial

from prompt_toolkit.formatted_text import StyleAndTextTuples
from prompt_toolkit.key_binding import KeyBindings, KeyPressEvent
from prompt_toolkit.layout import FormattedTextControl, Layout, Window

from facedown.cli.replay.slides import MARGIN, NoSuchTurn, Slides
from facedown.cli.terminal.screen import application, fragments
from facedown.cli.terminal.signals import unwinding
from facedown.cli.terminal.styled import Line, clipped
from facedown.engines.wording import counted

LEGEND = "Right/Left step, ] [ turn, a number jumps to a turn, Home, End, q quits"


class Viewer:
    def __init__(self, slides: Slides) -> None:
        self._slides = slides
        self._scroll = 0
        self._number = ""  # the turn being typed
        self._refusal = ""
        window = Window(FormattedTextControl(self._screen), always_hide_cursor=True)
        self._app = application(Layout(window), self._keys(), full_screen=True)
        self._app.ttimeoutlen = 0.05  # or Escape waits half a second

    @unwinding()
    def run(self) -> None:
        with suppress(EOFError):  # the terminal has gone
            self._app.run(set_exception_handler=False)

    def _screen(self) -> StyleAndTextTuples:
        height, width = self._app.output.get_size()
        slides = self._slides
        slides.fit(width)
        room = max(height - 2, 1)
        body = self._body(room)
        self._scroll = max(min(self._scroll, len(body) - room), 0)
        shown = body[self._scroll : self._scroll + room]
        below = len(body) - self._scroll - len(shown)
        top: Line = [("status", f" {slides.heading()}".ljust(width))]
        rows = [top, *shown, *[[]] * (room - len(shown)), self._footer(below, width)]
        return fragments(rows)[:-1]

    def _body(self, room: int) -> list[Line]:
        """Rows that the board and this step leave spare hold the story so far."""
        slides, now = self._slides, self._slides.now
        spare = room - len(now.board) - len(now.story)
        gap: list[Line] = [[]] if now.board and spare > 0 else []
        if slides.at_end:
            return [*now.story, *gap, *now.board]
        earlier = [[("", " " * MARGIN), *row] for row in slides.earlier(spare - len(gap))]
        new = [[("move", ">".ljust(MARGIN)), *row] for row in now.story]
        return [*now.board, *gap, *earlier, *new]

    def _footer(self, below: int, width: int) -> Line:
        text = LEGEND
        if self._number:
            text = f"Go to turn {self._number}_  Enter goes, Escape cancels"
        elif self._refusal:
            text = self._refusal
        elif below:
            text = f"{counted(below, 'more row')}: Down/Up scroll. Right/Left step, q quits"
        return [("status", f" {clipped(text, width - 2)}".ljust(width - 1))]

    def _enter(self) -> None:
        if not self._number:
            self._slides.move(1)
            return
        try:
            self._slides.to_turn(int(self._number))
        except NoSuchTurn as refusal:
            self._refusal = str(refusal)

    def _keys(self) -> KeyBindings:
        keys, slides = KeyBindings(), self._slides

        def bind(names: str, act: Callable[[], object]) -> None:
            def pressed(event: KeyPressEvent) -> None:
                self._refusal = ""
                act()
                self._number, self._scroll = "", 0

            for name in names.split():
                keys.add(name)(pressed)

        def scroll(by: int, event: KeyPressEvent) -> None:
            self._scroll += by

        def digit(event: KeyPressEvent) -> None:
            self._number = (self._number + event.data)[:6]

        def erase(event: KeyPressEvent) -> None:
            if not self._number:
                slides.move(-1)
            self._number, self._scroll = self._number[:-1], 0

        bind("right space n l", lambda: slides.move(1))
        bind("left b h", lambda: slides.move(-1))
        bind("] pagedown", slides.next_turn)
        bind("[ pageup", slides.previous_turn)
        bind("home g", lambda: slides.move(-len(slides.all)))
        bind("end G", lambda: slides.move(len(slides.all)))
        bind("enter c-j", self._enter)
        bind("escape", lambda: None)
        bind("q c-c c-d <sigint>", lambda: self._app.is_done or self._app.exit())
        for name, by in (("down", 1), ("j", 1), ("up", -1), ("k", -1)):
            keys.add(name)(partial(scroll, by))
        for name in "0123456789":
            keys.add(name)(digit)
        keys.add("backspace")(erase)
        keys.add("c-z")(lambda event: event.app.suspend_to_background())
        return keys
