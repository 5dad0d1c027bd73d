"""A prompt for one line at a time, with Tab completion, as in the lobby and the station."""

from collections.abc import Callable

from prompt_toolkit import PromptSession
from prompt_toolkit.completion import Completer
from prompt_toolkit.output import ColorDepth, Output, create_output
from prompt_toolkit.output.vt100 import Vt100_Output
from prompt_toolkit.styles import Style

from facedown.cli.terminal.display import DISPLAY
from facedown.cli.terminal.theme import STYLES

STYLE = Style.from_dict(STYLES)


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
    def __init__(
        self, label: Callable[[], str], completer: Completer | None = None, menu_rows: int = 6
    ) -> None:
        # No room is kept for the menu until Tab opens it, or what is above would scroll away.
        self._session = PromptSession[str](
            label,
            completer=completer,
            complete_while_typing=False,
            reserve_space_for_menu=menu_rows,
            style=STYLE,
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
