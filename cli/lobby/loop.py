"""`facedown` with no command: a welcome, and a prompt at which every command works."""

import glob
import os
import shlex
from collections.abc import Callable, Sequence

import click

from facedown.cli.lobby import menu
from facedown.cli.lobby.prompt import LobbyPrompt
from facedown.cli.terminal.display import DISPLAY
from facedown.cli.terminal.output import say, warn
from facedown.cli.terminal.signals import unwinding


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
                run(
                    [
                        *["--plain"] * plain,
                        *(each for word in arguments for each in _expanded(word)),
                    ]
                )
                if arguments[0] in menu.LEAD_AWAY:
                    say(f"\n{menu.REMINDER}")


def _expanded(word: str) -> list[str]:
    """As a shell would. Left alone, `--log ~/x` would make a folder called "~"."""
    flag, equals, value = word.partition("=") if word.startswith("--") else ("", "", word)
    path = os.path.expanduser(value)  # noqa: PTH111
    found = sorted(glob.glob(path)) if "*" in path and not flag else []  # noqa: PTH207
    return found or [flag + equals + path]
