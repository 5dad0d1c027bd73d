"""The line being typed: its keys, Tab, and which question it was typed for."""

from collections.abc import Callable
from os.path import commonprefix

from prompt_toolkit.buffer import Buffer
from prompt_toolkit.document import Document
from prompt_toolkit.key_binding import KeyBindings, KeyPressEvent
from prompt_toolkit.keys import Keys

from facedown.cli.terminal.console import Typed
from facedown.protocol.safe_text import printable

# Every key redraws the whole line. This is more than any command, so a cut line is still refused.
LONGEST_KEPT = 4000


def typed_run(event: KeyPressEvent) -> str:
    """The key's character, and those that wait behind it. One at a time, a paste takes minutes."""
    waiting, run = event.key_processor.input_queue, [event.data]
    while waiting and not isinstance(waiting[0].key, Keys):
        run.append(waiting.popleft().data)
    return "".join(run)


class LineEditor:
    """It lives on the screen's thread, and calls the two functions there."""

    def __init__(self, complete: Callable[[str], list[str]], interrupt: Callable[[], None]) -> None:
        self.question: int | None = None  # the one on screen
        self.buffer = Buffer(multiline=False, on_text_changed=self._changed)
        self._complete, self._interrupt = complete, interrupt
        self._begun_for: int | None = None
        self._is_pointed = False
        self._cycle: list[str] = []  # the lines that Tab is stepping through

    @property
    def typed(self) -> Typed:
        text = self.buffer.text
        # A name may be typed ahead, but a number means nothing until its list is on screen.
        ahead = None if any(map(str.isdecimal, text)) else self.question
        return Typed(text, self._begun_for or ahead, self._is_pointed)

    @property
    def is_free(self) -> bool:
        """Whether it holds nothing that the player typed, so the arrows may point."""
        return self._is_pointed or not self.buffer.text

    def fill(self, typed: Typed) -> None:
        if typed.text:
            self.buffer.document = Document(typed.text)
        else:
            self.buffer.reset()
        self._begun_for, self._is_pointed, self._cycle = typed.question, typed.is_pointed, []

    def _changed(self, buffer: Buffer) -> None:
        if len(buffer.text) <= 1 or self._begun_for is None:
            self._begun_for = self.question if buffer.text else None
        self._is_pointed, self._cycle = False, []

    def insert(self, text: str) -> None:
        """A new word replaces what was only pointed at, but a space or a comma adds to it."""
        if self._is_pointed and not (self.buffer.text.endswith(" ") or text[:1] in " ,"):
            self.fill(Typed("", None))
        self.buffer.insert_text(printable(text[: max(LONGEST_KEPT - len(self.buffer.text), 0)]))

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
        keys.add(Keys.BracketedPaste)(lambda event: self.insert(" ".join(event.data.split())))

        @keys.add("c-d")
        def _delete_or_leave(event: KeyPressEvent) -> None:
            if self.buffer.text:
                self.buffer.delete()
            else:
                self._interrupt()

        return keys
