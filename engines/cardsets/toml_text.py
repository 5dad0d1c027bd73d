"""TOML at a bounded cost.

tomllib's memory grows with the square of a dotted key's length, and by about a kilobyte for each
table, so a file well within its limit on bytes could take all that there is.
"""

import re
import tomllib
from typing import Any

MAX_KEY_PARTS = 8
MAX_MARKS = 200_000  # dots, [ and {, each of which can open a table
_PART = r"""(?:[\w-]++|"(?:[^"\\\n]|\\.)*+"|'[^'\n]*+')"""
_LONG_KEY = re.compile(rf"(?:\.[ \t]*+{_PART}[ \t]*+){{{MAX_KEY_PARTS}}}")


class TooIntricate(ValueError):
    pass


def parse(text: str) -> dict[str, Any]:
    """Raises ValueError or RecursionError."""
    if sum(map(text.count, ".[{")) > MAX_MARKS:
        raise TooIntricate(f"it has over {MAX_MARKS:,} dots and opening brackets, the limit")
    if key := _LONG_KEY.search(text):
        line = text.count("\n", 0, key.start()) + 1
        raise TooIntricate(f"line {line} joins over {MAX_KEY_PARTS} words with dots, the limit")
    return tomllib.loads(text)
