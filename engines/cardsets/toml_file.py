"""From the bytes of a player's TOML file to its tables, or to a fault in plain words."""

import re
from typing import Any

from facedown.engines.cardsets.fields import BadCardSet
from facedown.engines.file_text import decode

MAX_KEY_PARTS = 8
MAX_MARKS = 200_000  # dots, [ and {, each of which can open a table
_PART = r"""(?:[\w-]++|"(?:[^"\\\n]|\\.)*+"|'[^'\n]*+')"""
_LONG_KEY = re.compile(rf"(?:\.[ \t]*+{_PART}[ \t]*+){{{MAX_KEY_PARTS}}}")


class TooIntricate(ValueError):
    pass


def parse(text: str) -> dict[str, Any]:
    """Raises ValueError or RecursionError."""
    import tomllib  # verifying a log reads no TOML

    if sum(map(text.count, ".[{")) > MAX_MARKS:
        raise TooIntricate(f"it has over {MAX_MARKS:,} dots and opening brackets, the limit")
    if key := _LONG_KEY.search(text):
        line = text.count("\n", 0, key.start()) + 1
        raise TooIntricate(f"line {line} joins over {MAX_KEY_PARTS} words with dots, the limit")
    return tomllib.loads(text)


def read_toml(data: bytes) -> dict[str, object]:
    """Raises BadCardSet."""
    from tomllib import TOMLDecodeError

    text = decode(data)
    try:
        return parse(text)
    except TooIntricate as fault:
        raise BadCardSet(f"{fault}.") from None
    except TOMLDecodeError as fault:
        why = f"{fault}.{_typing_hint(text, fault)}"
    except (ValueError, RecursionError):
        why = "a number or a nest of brackets is far too big."
    raise BadCardSet(f"it is not valid TOML: {why}")


def _typing_hint(text: str, fault: Exception) -> str:
    """A word processor leaves characters that look right, so the line alone would not help."""
    place = re.search(r"at line (\d+)", str(fault))
    line = text.split("\n")[int(place[1]) - 1] if place else ""
    if re.search("[\u201c\u201d\u201e]", line):
        return ' That line has curly quotes: type straight ones (").'
    return " That line has a no-break space: type a plain one." if "\xa0" in line else ""
