"""The station's prompt on a terminal."""

from collections.abc import Callable

from prompt_toolkit import PromptSession
from prompt_toolkit.completion import Completer
from prompt_toolkit.output.vt100 import Vt100_Output


class Prompt:
    def __init__(self, label: Callable[[], str], completer: Completer | None = None) -> None:
        # No room is kept for the menu until Tab opens it, or the tree would scroll out of view.
        self._session = PromptSession[str](
            label, completer=completer, complete_while_typing=False, reserve_space_for_menu=6
        )
        if isinstance(self._session.output, Vt100_Output):
            self._session.output.enable_cpr = False

    def read(self) -> str | None:
        """None when the player leaves. Ctrl-C first drops a half-typed line."""
        try:
            return self._session.prompt()
        except KeyboardInterrupt:
            return "" if self._session.default_buffer.text else None
        except EOFError:
            return None
