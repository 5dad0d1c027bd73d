"""Writing to standard output and standard error."""

import errno
import json
import sys
from collections.abc import Mapping

from facedown.cli.terminal.display import DISPLAY
from facedown.protocol.safe_text import printable

EXIT_ILLEGAL = 1  # a deck
EXIT_USAGE = 2
EXIT_FAILURE = 6


def safe(text: str) -> str:
    return DISPLAY.fit("\n".join(map(printable, text.split("\n"))))


def _print(text: str) -> None:
    try:
        print(text, flush=True)
    except OSError as error:
        if sys.platform == "win32" and error.errno == errno.EINVAL:  # its word for a closed pipe
            raise BrokenPipeError(errno.EPIPE, "Broken pipe") from None
        raise


def say(text: str = "") -> None:
    _print(safe(text))


def warn(text: str) -> None:
    print(safe(text), file=sys.stderr, flush=True)


def print_file(data: bytes) -> None:
    """A file is UTF-8, whatever the terminal's encoding."""
    sys.stdout.buffer.write(data)
    sys.stdout.buffer.flush()


def emit(fields: Mapping[str, object]) -> None:
    """One line of `--json` output. It is all ASCII, so no terminal or code page can misread it."""
    _print(json.dumps(fields))
