"""Asks a new player's name, once, and keeps it in the settings."""

from collections.abc import Callable

from facedown.cli.settings import load_settings, login_name, read_name, save_setting
from facedown.cli.terminal.display import DISPLAY
from facedown.cli.terminal.output import safe, say, warn
from facedown.p2p.errors import UserError
from facedown.p2p.storage.home import Home

QUESTION = "What should your opponents call you?"


def kept_name() -> str | None:
    """Empty if the settings cannot be read, which the commands that need them report."""
    try:
        return load_settings(Home.default()).name
    except UserError:
        return ""


def is_to_be_asked() -> bool:
    return DISPLAY.has_person and kept_name() is None


def suggestion() -> str:
    return kept_name() or login_name()


def keep(name: str) -> None:
    """Raises ValueError if it is no name, and UserError if it cannot be stored."""
    save_setting(Home.default(), "name", read_name(name))


def refusal(fault: Exception) -> str:
    return f"That name was not kept: {fault}"


def ask_in_lines(is_command: Callable[[str], bool]) -> str | None:
    """Returns a command that was typed in place of a name, or None at the end of input."""
    from facedown.cli.terminal.stdin import STDIN

    while (reply := STDIN.ask(safe(f"{QUESTION} Enter accepts {suggestion()}: "))) is not None:
        if is_command(reply):
            return reply
        try:
            keep(reply or suggestion())
            say(f"Hello, {kept_name()}. To change that, type: settings name NAME")
        except (ValueError, UserError) as fault:
            warn(refusal(fault))
            if isinstance(fault, ValueError):
                continue
        return ""
    return None
