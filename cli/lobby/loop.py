"""`facedown` with no command: a welcome, and a prompt at which every command works."""

import gc
import glob
import os
import shlex
import shutil
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, nullcontext
from functools import partial

import click

from facedown.cli.lobby import menu, player_name
from facedown.cli.terminal.display import DISPLAY
from facedown.cli.terminal.output import say, warn
from facedown.cli.terminal.replies import Ask
from facedown.cli.terminal.signals import unwinding

Run = Callable[[Sequence[str]], int]
_PROMPT = "facedown> "
_QUIT = ["quit"]


@unwinding()
def lobby(group: click.Group, run: Run) -> None:
    """A change of the `plain` setting takes effect at once."""
    plain, has_more = DISPLAY.asked_plain, True
    while has_more:
        if DISPLAY.draws:
            has_more = _on_table(group, run)
            plain = DISPLAY.asked_plain
        else:
            has_more = _in_lines(group, run, plain=plain)


def _on_table(group: click.Group, run: Run) -> bool:
    """Returns whether the lobby goes on, in lines."""
    gc.disable()  # imports leave no garbage, and looking for some is a tenth of their time
    try:
        from facedown.cli.lobby.on_table import LobbyTable
        from facedown.cli.lobby.transcript import Transcript, saved_first, unwrapped

        table = LobbyTable(group)
    finally:
        gc.freeze()
        gc.enable()
    while (line := table.command()) is not None and not table.wants_lines:
        say(_PROMPT + line)
        transcript = Transcript()
        with transcript.kept():
            with _narrowed():
                arguments = _arguments(line, lambda prompt: None, run)
            if arguments == _QUIT:
                return False
            has_led_away = menu.leads_away(arguments)
            with nullcontext() if has_led_away else _narrowed():
                if arguments:
                    run(arguments)
        DISPLAY.begin(plain=False)
        if not DISPLAY.draws:
            return True
        printed = transcript.lines()
        if has_led_away:  # it had the whole window
            printed = saved_first(unwrapped(printed, shutil.get_terminal_size().columns))
        taught = arguments[1:] if has_led_away and arguments[0] == "learn" else []
        table.came_back(line, printed, has_led_away=has_led_away, taught=taught)
    DISPLAY.begin(plain=table.wants_lines)
    return table.wants_lines


@contextmanager
def _narrowed() -> Iterator[None]:
    """So that what a command wraps to the window also fits the frame that it is then read in."""
    from facedown.cli.table.page import MARGIN

    before = os.environ.get("COLUMNS")
    os.environ["COLUMNS"] = str(shutil.get_terminal_size().columns - MARGIN)
    try:
        yield
    finally:
        del os.environ["COLUMNS"]
        os.environ.update({"COLUMNS": before} if before else {})


def _in_lines(group: click.Group, run: Run, *, plain: bool) -> bool:
    """Returns whether the lobby goes on, on the table."""
    from facedown.cli.terminal.stdin import STDIN

    line: str | None = ""
    if player_name.is_to_be_asked():
        line = player_name.ask_in_lines(partial(menu.is_command, group))
    say(menu.greeting())
    while line is not None:
        arguments = _arguments(line, STDIN.ask, run)
        if arguments == _QUIT:
            break
        if arguments:
            run(["--plain", *arguments] if plain else arguments)
            if menu.leads_away(arguments):
                say(f"\n{menu.REMINDER}")
        DISPLAY.begin(plain=plain)
        if DISPLAY.draws:
            return True
        line = STDIN.ask(_PROMPT)
    return False


def _arguments(line: str, ask: Ask, run: Run) -> list[str]:
    """Those of the command that the line asks for. The lobby's own are carried out here."""
    try:
        # On Windows a backslash is part of a path.
        words = shlex.split(line.replace("\\", "\\\\") if os.name == "nt" else line)
    except ValueError:
        warn("That line has a quote or a backslash with nothing to close it.")
        return []
    match words[1:] if words[:1] == ["facedown"] else words:
        case ["quit" | "exit"]:
            return _QUIT
        case ["menu"]:
            say(menu.greeting())
        case ["help" | "?", *command]:
            run([*command, "--help"])
        case typed if typed:
            return [each for word in menu.filled_in(typed, ask) for each in _expanded(word)]
    return []


def _expanded(word: str) -> list[str]:
    """As a shell would. Left alone, `--log ~/x` would make a folder called "~"."""
    flag, equals, value = word.partition("=") if word.startswith("--") else ("", "", word)
    path = os.path.expanduser(value)  # noqa: PTH111
    found = sorted(glob.glob(path)) if "*" in path and not flag else []  # noqa: PTH207
    return found or [flag + equals + path]
