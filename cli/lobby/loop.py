"""`facedown` with no command: a welcome, and a prompt at which every command works."""

import glob
import os
import shlex
from collections.abc import Callable, Sequence

import click

from facedown.cli.lobby import menu
from facedown.cli.terminal.display import DISPLAY
from facedown.cli.terminal.output import say, warn
from facedown.cli.terminal.signals import unwinding

Completions = dict[str, set[str] | None]


@unwinding()
def lobby(group: click.Group, run: Callable[[Sequence[str]], int]) -> None:
    say(menu.greeting())
    prompt, plain = LobbyPrompt(group), DISPLAY.asked_plain
    while True:
        DISPLAY.begin(plain=plain)
        if (line := prompt.command()) is None:
            return
        try:
            # On Windows a backslash is part of a path.
            words = shlex.split(line.replace("\\", "\\\\") if os.name == "nt" else line)
        except ValueError:
            warn("That line has a quote or a backslash with nothing to close it.")
            continue
        match words[1:] if words[:1] == ["facedown"] else words:
            case []:
                pass
            case ["quit" | "exit"]:
                return
            case ["menu"]:
                say(menu.greeting())
            case ["help" | "?", *command]:
                run([*command, "--help"])
            case typed if arguments := menu.filled_in(typed, prompt.reply):
                expanded = [each for word in arguments for each in _expanded(word)]
                run(["--plain", *expanded] if plain else expanded)
                if arguments[0] in menu.LEAD_AWAY:
                    say(f"\n{menu.REMINDER}")


def _expanded(word: str) -> list[str]:
    """As a shell would. Left alone, `--log ~/x` would make a folder called "~"."""
    flag, equals, value = word.partition("=") if word.startswith("--") else ("", "", word)
    path = os.path.expanduser(value)  # noqa: PTH111
    found = sorted(glob.glob(path)) if "*" in path and not flag else []  # noqa: PTH207
    return found or [flag + equals + path]


class LobbyPrompt:
    """Reads lines with completion where that can be drawn, and plainly elsewhere."""

    def __init__(self, group: click.Group) -> None:
        self._group = group
        self._ask: Callable[[], str | None] | None = None

    def _commands(self) -> Completions:
        # These are slow, so they wait for the first Tab.
        from facedown.cli.logs.open_matches import open_matches
        from facedown.engines.catalog import GAMES

        commands: Completions = {
            name: set(GAMES) if any(p.name == "game" for p in command.params) else None
            for name, command in self._group.commands.items()
        }
        commands |= {"help": set(self._group.commands), "decks": set(GAMES)}
        matches = set(open_matches(menu.RECENT))
        commands |= {"resume": matches, "discard": matches}
        return commands | {"menu": None, "quit": None}

    def command(self) -> str | None:
        """None when the player has finished."""
        return self._read("facedown> ", self._commands)

    def reply(self, prompt: str, choices: Sequence[str]) -> str:
        return (self._read(prompt, lambda: dict.fromkeys(choices)) or "").strip()

    def _read(self, label: str, words: Callable[[], Completions]) -> str | None:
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
