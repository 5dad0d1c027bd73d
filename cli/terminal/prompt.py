"""A prompt for one line at a time, with Tab completion, as in the station."""

from collections.abc import Callable

from prompt_toolkit import PromptSession
from prompt_toolkit.completion import Completer
from prompt_toolkit.filters import emacs_insert_mode
from prompt_toolkit.key_binding import KeyBindings, KeyPressEvent
from prompt_toolkit.keys import Keys
from prompt_toolkit.output import ColorDepth, Output, create_output
from prompt_toolkit.output.vt100 import Vt100_Output
from prompt_toolkit.styles import Style

from facedown.cli.terminal.display import DISPLAY
from facedown.cli.terminal.line_editor import LONGEST_KEPT, typed_run
from facedown.cli.terminal.pasting import commands_held_back, first_pasted_line
from facedown.cli.terminal.theme import MINE, STYLES
from facedown.protocol.safe_text import printable

STYLE = Style.from_dict(STYLES)
_MENU_STYLES = {
    "completion-menu": STYLES["on-grey"],
    "completion-menu.completion.current": f"{STYLES[f'on-{MINE}']} bold noreverse",
    "completion-menu.meta.completion": STYLES["on-grey"],
    "completion-menu.meta.completion.current": STYLES[f"on-{MINE}"],
}


def classes(style: str) -> str:
    """Our names for styles, with spaces between, as prompt-toolkit wants them."""
    return f"class:{','.join(style.split())}" if style else ""


def colour_depth() -> ColorDepth | None:
    return None if DISPLAY.has_colour else ColorDepth.MONOCHROME


def quiet_output() -> Output:
    """Asking for the cursor's row can stall, and a late answer is typed into the next prompt."""
    output = create_output()
    if isinstance(output, Vt100_Output):
        output.enable_cpr = False
    return output


class Prompt:
    def __init__(self, label: Callable[[], str], completer: Completer | None = None) -> None:
        # No room is kept for the menu until Tab opens it, or what is above would scroll away.
        self._session = PromptSession[str](
            lambda: [(classes("mine"), label())],
            completer=completer,
            complete_while_typing=False,
            reserve_space_for_menu=6,
            key_bindings=_keys(),
            style=Style.from_dict(STYLES | _MENU_STYLES),
            color_depth=colour_depth(),
            output=quiet_output(),
        )

    def read(self) -> str | None:
        """None when the player leaves. Ctrl-C first drops a half-typed line."""
        try:
            return self._session.prompt()
        except KeyboardInterrupt:
            return "" if self._session.default_buffer.text else None
        except EOFError:
            return None

    def read_answer(self) -> str:
        with commands_held_back(self._session.input):
            return self.read() or ""


def _keys() -> KeyBindings:
    def insert(event: KeyPressEvent, text: str) -> None:
        room = max(LONGEST_KEPT - len(event.current_buffer.text), 0)
        event.current_buffer.insert_text(printable(text[:room]))

    keys = KeyBindings()
    keys.add(Keys.BracketedPaste)(lambda event: insert(event, first_pasted_line(event)))

    @keys.add(Keys.Any, filter=emacs_insert_mode, save_before=lambda event: not event.is_repeat)
    def _type(event: KeyPressEvent) -> None:
        if not isinstance(event.key_sequence[0].key, Keys):
            insert(event, typed_run(event))

    return keys
