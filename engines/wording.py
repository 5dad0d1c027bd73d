"""The phrases that every message shares: a count, a player's own text, and a suggestion."""

from collections.abc import Collection, Iterable
from difflib import get_close_matches

QUOTED_LENGTH = 60


def counted(number: int, noun: str) -> str:
    if number == 1 or noun == "Enlisted":
        return f"{number:,} {noun}"
    if noun.endswith("y") and not noun.endswith(("ay", "ey", "oy")):
        return f"{number:,} {noun[:-1]}ies"
    return f"{number:,} {noun}{'es' if noun.endswith('ch') else 's'}"


def one_line(text: str) -> str:
    return "".join(c if c.isprintable() else "?" for c in " ".join(text.split()))


def quoted(value: object) -> str:
    """The player's text, fit to go in a message."""
    text = str(value).strip()
    return f'"{one_line(text[:QUOTED_LENGTH])}{"..." * (len(text) > QUOTED_LENGTH)}"'


def closest(wanted: str, choices: Iterable[str], likeness: float = 0.6) -> str | None:
    return next(iter(get_close_matches(wanted[:QUOTED_LENGTH], choices, 1, likeness)), None)


def did_you_mean(name: str | None) -> str:
    """A sentence with a space before it, or nothing."""
    return f" Did you mean {quoted(name)}?" if name else ""


def suggestion(wanted: str, choices: Collection[str]) -> str:
    """Suggests one of the choices, or lists them if they are few."""
    listed = f" The choices are: {', '.join(choices)}." if 0 < len(choices) <= 24 else ""
    return did_you_mean(closest(wanted, choices)) or listed
