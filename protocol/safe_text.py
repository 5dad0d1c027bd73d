"""Makes a stranger's text safe to show."""

import unicodedata

MAX_NAME = 40  # a player's. The lobby reads it before any game's rules are loaded

# Controls, line and paragraph separators and lone surrogates; then direction overrides.
_UNSAFE_CATEGORIES = {"Cc", "Zl", "Zp", "Cs"}
_DIRECTIONS = {0x061C, 0x200E, 0x200F, *range(0x202A, 0x202F), *range(0x2066, 0x206A)}


def printable(text: str) -> str:
    """The text on one line, with "?" for each character that could steer a terminal."""
    if text.isprintable():
        return text
    return "".join(
        "?" if unicodedata.category(c) in _UNSAFE_CATEGORIES or ord(c) in _DIRECTIONS else c
        for c in text
    )


def display_names(host: str, guest: str) -> list[str]:
    """Both names, printable and told apart."""
    names = [" ".join(printable(name).split()) or "?" for name in (host, guest)]
    if as_seen(names[0]) == as_seen(names[1]):
        return [f"{names[0]} (host)", f"{names[1]} (guest)"]
    return names


def as_seen(name: str) -> str:
    """The name without what a reader would miss: case, spacing and invisible characters."""
    plain = unicodedata.normalize("NFKC", printable(name)).casefold()
    return "".join(c for c in plain if unicodedata.category(c) not in ("Cf", "Mn", "Zs"))


def fingerprint(key: str) -> str:
    """Enough of a key, given in hex, to compare by eye."""
    return "-".join(key[start : start + 4] for start in range(0, 24, 4))
