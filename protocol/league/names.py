"""The text that people put in a league: their names, its name, and the reasons for rulings."""

from facedown.protocol.encoding import typed
from facedown.protocol.errors import Malformed
from facedown.protocol.safe_text import as_seen, printable

MAX_TITLE = 80
MAX_REASON = 400

# Hangul's fillers and Braille's empty cell are blanks that Unicode does not class as spaces.
_BLANKS = dict.fromkeys([0x115F, 0x1160, 0x2800])


def tidied(text: str) -> str:
    return printable(" ".join(text.split()))


def look_of(name: str) -> str:
    """Equal for names that differ only in case, spacing or invisible characters.

    It follows this Python's version of Unicode, so no verdict may depend on it.
    """
    return as_seen(name).translate(_BLANKS)


def read_text(value: object, most: int, what: str) -> str:
    """Raises Malformed."""
    text = typed(value, str, what)
    if not 1 <= len(text) <= most:
        raise Malformed(f"{what} must have 1 to {most} characters")
    if text != tidied(text):
        raise Malformed(f"{what} has a control character or stray spaces in it")
    return text
