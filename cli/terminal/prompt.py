"""A prompt for one line at a time, with Tab completion, as in the lobby and the station."""

from collections.abc import Callable

from prompt_toolkit import PromptSession
from prompt_toolkit.completion import Completer
from prompt_toolkit.output.vt100 import Vt100_Output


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
        )
        if isinstance(self._session.output, Vt100_Output):
            self._session.output.enable_cpr = False  # a late answer would be typed into a match

    def read(self) -> str | None:
        """None when the player leaves. Ctrl-C first drops a half-typed line."""
        try:
            return self._session.prompt()
        except KeyboardInterrupt:
            return "" if self._session.default_buffer.text else None
        except EOFError:
            return None
