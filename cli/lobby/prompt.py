"""Reads the lobby's lines: with completion where that can be drawn, and plainly elsewhere."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING

import click

from facedown.cli.lobby.menu import RECENT
from facedown.cli.terminal.display import DISPLAY

if TYPE_CHECKING:
    from prompt_toolkit import PromptSession

Words = dict[str, set[str] | None]


class LobbyPrompt:
    def __init__(self, group: click.Group) -> None:
        self._group = group
        self._session: PromptSession[str] | None = None

    def _commands(self) -> Words:
        # These are slow, so they wait for the first Tab.
        from facedown.cli.logs.open_matches import open_matches
        from facedown.engines.catalog import GAMES

        commands: Words = {
            name: set(GAMES) if any(p.name == "game" for p in command.params) else None
            for name, command in self._group.commands.items()
        }
        commands |= {"help": set(self._group.commands), "decks": set(GAMES)}
        matches = set(open_matches(RECENT))
        commands |= {"resume": matches, "discard": matches}
        return commands | {"menu": None, "quit": None}

    def command(self) -> str | None:
        """None when the player has finished."""
        return self._read("facedown> ", self._commands)

    def reply(self, prompt: str, choices: Sequence[str]) -> str:
        return (self._read(prompt, lambda: dict.fromkeys(choices)) or "").strip()

    def _read(self, prompt: str, words: Callable[[], Words]) -> str | None:
        if not DISPLAY.draws:
            from facedown.cli.terminal.stdin import STDIN

            return STDIN.ask(prompt)
        from prompt_toolkit import PromptSession
        from prompt_toolkit.completion import DynamicCompleter, NestedCompleter
        from prompt_toolkit.output.vt100 import Vt100_Output

        session = self._session = self._session or PromptSession(reserve_space_for_menu=4)
        if isinstance(session.output, Vt100_Output):
            session.output.enable_cpr = False  # a late answer would be typed into a match
        try:
            completer = DynamicCompleter(lambda: NestedCompleter.from_nested_dict(words()))
            return session.prompt(prompt, completer=completer, complete_while_typing=False)
        except KeyboardInterrupt:  # it drops a half-typed line, and otherwise quits
            return "" if session.default_buffer.text else None
        except EOFError:
            return None
