"""The files that a player names: finding them, and reading no more than is allowed."""

import re
from contextlib import suppress
from pathlib import Path

from facedown.p2p.errors import UserError, reading


def read_up_to(path: Path, limit: int) -> bytes:
    """One byte past the limit is enough for the reader to refuse it."""
    with reading(path), path.open("rb") as file:
        return file.read(limit + 1)


def require_plain_file(path: Path) -> None:
    """For where a pipe or a device will not do: it could block a match, or be read only once."""
    if path.exists() and not path.is_file():
        raise UserError(f"{path} is not an ordinary file: save its text to one, and name that.")


def existing_path(text: str) -> Path | None:
    """A file dragged onto a terminal arrives in quotes, or with its spaces escaped."""
    for form in filter(None, (text, text.strip("\"'"), re.sub(r"\\(.)", r"\1", text))):
        with suppress(OSError, RuntimeError, ValueError):
            if (path := Path(form).expanduser()).exists():
                return path
    return None
