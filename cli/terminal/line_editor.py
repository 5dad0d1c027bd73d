"""The line being typed: its keys, Tab, and which question it was typed for."""

from collections.abc import Callable
from os.path import commonprefix

from prompt_toolkit.buffer import Buffer
from prompt_toolkit.document import Document
from prompt_toolkit.key_binding import KeyBindings, KeyPressEvent
from prompt_toolkit.keys import Keys

from facedown.cli.terminal.console import Typed
from facedown.protocol.safe_text import printable


class LineEditor:
    """It lives on the prompt's thread, and calls the four functions there."""

    def __init__(
        self,
        edited: Callable[[], None],
        entered: Callable[[Typed], None],
        complete: Callable[[str], list[str]],
        interrupt: Callable[[], None],
    ) -> None:
        self.question: int | None = None  # the one on screen
        self.buffer = Buffer(
            multiline=False, accept_handler=self._accept, on_text_changed=self._changed
        )
        self._edited, self._entered = edited, entered
        self._complete, self._interrupt = complete, interrupt
        self._begun_for: int | None = None
        self._cycle: list[str] = []  # the lines that Tab is stepping through

    @property
    def typed(self) -> Typed:
        text = self.buffer.text
        # A name may be typed ahead, but a number means nothing until its list is on screen.
        ahead = None if any(map(str.isdecimal, text)) else self.question
        return Typed(text, self._begun_for or ahead)

    def clear(self) -> None:
        self.buffer.reset()
        self._begun_for, self._cycle = None, []

    def _changed(self, buffer: Buffer) -> None:
        if len(buffer.text) <= 1 or self._begun_for is None:
            self._begun_for = self.question if buffer.text else None
        self._cycle = []
        self._edited()

    def _accept(self, buffer: Buffer) -> bool:
        self._entered(self.typed)
        self._begun_for, self._cycle = None, []
        return False

    def _tab(self, step: int) -> None:
        """Type as much as all completions share. If that adds nothing, step through them."""
        text, cycle = self.buffer.text, self._cycle
        if cycle:
            text = cycle[(cycle.index(text) + step) % len(cycle)]
        elif options := self._complete(text):
            shared = commonprefix(options)  # noqa: RUF071
            if len(shared) > len(text) and self._complete(shared) == options:
                text = shared
            else:
                text, cycle = options[min(step, 0)], options
        self.buffer.document = Document(text)
        self._cycle = cycle

    def keys(self) -> KeyBindings:
        keys = KeyBindings()
        keys.add("tab")(lambda _: self._tab(1))
        keys.add("s-tab")(lambda _: self._tab(-1))
        keys.add("c-c")(lambda _: self._interrupt())

        @keys.add("c-d")
        def _delete_or_leave(event: KeyPressEvent) -> None:
            if self.buffer.text:
                self.buffer.delete()
            else:
                self._interrupt()

        @keys.add(Keys.BracketedPaste)
        def _paste(event: KeyPressEvent) -> None:
            self.buffer.insert_text(printable(" ".join(event.data.split())))

        return keys
