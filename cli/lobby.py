"""`facedown` with no command: a prompt at which every command works."""

import glob
import os
import shlex
from collections.abc import Callable, Sequence

import click

from facedown.cli.console import has_terminal
from facedown.cli.output import say, warn
from facedown.cli.signals import unwinding
from facedown.cli.stdin import STDIN
from facedown.engines.catalog import GAMES

WELCOME = """\
facedown: card games for two, with no server and no trust in each other.
  practice battlecon   play against a bot
  practice soldiers    or try the game with decks
  host battlecon       invite someone
  join INVITE          take up their invite
  resume               continue an unfinished match
Type help for every command, or quit."""


@unwinding()
def lobby(group: click.Group, run: Callable[[Sequence[str]], int]) -> None:
    say(WELCOME)
    read = _prompter(group) if has_terminal() else _next_line
    while (line := read()) is not None:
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
            case ["help" | "?", *command]:
                run([*command, "--help"])
            case arguments:
                run([each for word in arguments for each in _expanded(word)])


def _expanded(word: str) -> list[str]:
    """As a shell would. Left alone, `--log ~/x` would make a folder called "~"."""
    flag, equals, value = word.partition("=") if word.startswith("--") else ("", "", word)
    path = os.path.expanduser(value)  # noqa: PTH111
    found = sorted(glob.glob(path)) if "*" in path and not flag else []  # noqa: PTH207
    return found or [flag + equals + path]


def _next_line() -> str | None:
    STDIN.wait()
    line = STDIN.next_line()
    STDIN.take()
    return line


def _prompter(group: click.Group) -> Callable[[], str | None]:
    from prompt_toolkit import PromptSession
    from prompt_toolkit.completion import NestedCompleter
    from prompt_toolkit.output.vt100 import Vt100_Output

    choices: dict[str, set[str] | None] = {
        name: set(GAMES) if any(p.name == "game" for p in command.params) else None
        for name, command in group.commands.items()
    }
    choices |= {"help": set(group.commands), "quit": None}
    session = PromptSession[str]("facedown> ", completer=NestedCompleter.from_nested_dict(choices))

    if isinstance(session.output, Vt100_Output):
        session.output.enable_cpr = False  # a late answer would be typed into a match

    def read() -> str | None:
        try:
            return session.prompt()
        except KeyboardInterrupt:  # it drops a half-typed line, and otherwise quits
            return "" if session.default_buffer.text else None
        except EOFError:
            return None

    return read
