"""The phrases that every message shares: a count, a player's own text, and a suggestion."""

from collections.abc import Collection, Iterable

QUOTED_LENGTH = 60


def counted(number: int, noun: str) -> str:
    if number == 1 or noun == "Enlisted":
        return f"{number:,} {noun}"
    if noun.endswith("y") and not noun.endswith(("ay", "ey", "oy")):
        return f"{number:,} {noun[:-1]}ies"
    return f"{number:,} {noun}{'es' if noun.endswith('ch') else 's'}"


def one_line(text: str) -> str:
    line = " ".join(text.split())
    return line if line.isprintable() else "".join(c if c.isprintable() else "?" for c in line)


def quoted(value: object) -> str:
    """The player's text, fit to go in a message."""
    text = str(value).strip()
    return f'"{one_line(text[:QUOTED_LENGTH])}{"..." * (len(text) > QUOTED_LENGTH)}"'


def closest(wanted: str, choices: Iterable[str], likeness: float = 0.6) -> str | None:
    """The choice that the text is a slip for, if any is."""
    from difflib import get_close_matches

    wanted = wanted[:QUOTED_LENGTH]
    likely = get_close_matches(wanted, choices, 5, likeness)
    return next((choice for choice in likely if is_near(wanted, choice)), None)


def is_near(typed: str, choice: str) -> bool:
    """Whether it has one slip in every four letters at most, or one of the two extends the other.

    A likeness of letters alone is not enough: "rarity" shares most of its with "ability".
    """
    short, long = sorted((typed.casefold(), choice.casefold()), key=len)
    if len(short) >= 3 and (long.startswith(short) or f" {short} " in f" {long} "):
        return True
    return _slips(short, long) <= max(len(long) // 4, 1)


def _slips(a: str, b: str) -> int:
    """The fewest letters added, dropped, changed or swapped with a neighbour."""
    rows = [list(range(len(b) + 1))]
    for i, x in enumerate(a, 1):
        row = [i]
        for j, y in enumerate(b, 1):
            row.append(min(row[-1] + 1, rows[-1][j] + 1, rows[-1][j - 1] + (x != y)))
            if i > 1 and j > 1 and (x, y) == (b[j - 2], a[i - 2]):
                row[-1] = min(row[-1], rows[-2][j - 2] + 1)
        rows.append(row)
    return rows[-1][-1]


def did_you_mean(name: str | None) -> str:
    """A sentence with a space before it, or nothing."""
    return f" Did you mean {quoted(name)}?" if name else ""


def suggestion(wanted: str, choices: Collection[str]) -> str:
    """Suggests one of the choices, or lists them if they are few."""
    listed = f" The choices are: {', '.join(choices)}." if 0 < len(choices) <= 24 else ""
    return did_you_mean(closest(wanted, choices)) or listed
