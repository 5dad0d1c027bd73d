"""Writing to standard output and standard error."""

import json
import sys
from collections.abc import Mapping

from facedown.protocol.text import printable

EXIT_USAGE = 2
EXIT_FAILURE = 6


def safe(text: str) -> str:
    return "\n".join(map(printable, text.split("\n")))


def say(text: str = "") -> None:
    print(safe(text), flush=True)


def warn(text: str) -> None:
    print(safe(text), file=sys.stderr, flush=True)


def emit(fields: Mapping[str, object]) -> None:
    """One line of `--json` output. It is all ASCII, so no terminal or code page can misread it."""
    print(json.dumps(fields), flush=True)
