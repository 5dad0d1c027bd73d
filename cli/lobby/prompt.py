"""Reads the lobby's lines: with completion where that can be drawn, and plainly elsewhere."""

from collections.abc import Callable, Sequence

import click

from facedown.cli.lobby.menu import RECENT
from facedown.cli.terminal.display import DISPLAY

Words = dict[str, set[str] | None]


class LobbyPrompt:
    def __init__(self, group: click.Group) -> None:
        self._group = group
        self._ask: Callable[[], str | None] | None = None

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

    def _read(self, label: str, words: Callable[[], Words]) -> str | None:
        if not DISPLAY.draws:
            from facedown.cli.terminal.stdin import STDIN

            return STDIN.ask(label)
        from prompt_toolkit.completion import DynamicCompleter, NestedCompleter

        from facedown.cli.terminal.prompt import Prompt

        self._label, self._words = label, words
        completer = DynamicCompleter(lambda: NestedCompleter.from_nested_dict(self._words()))
        # One prompt, so that every line is in its history.
        self._ask = self._ask or Prompt(lambda: self._label, completer, menu_rows=4).read
        return self._ask()
