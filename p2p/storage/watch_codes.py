"""The watch code of an unfinished match, kept so that its watchers can follow it after a resume.

It is apart from the journal, which an earlier release would refuse if it held a new kind of fact.
"""

from contextlib import suppress
from pathlib import Path

from facedown.p2p.errors import UserError
from facedown.p2p.storage.home import Home, is_file, write_whole

_FIRST_LINE = "facedown watch code 1"
_FOLDER = "watch"


class KeptCode:
    """Nothing here fails: without the file, the player only has to give out a new code."""

    def __init__(self, home: Home, journal: Path) -> None:
        self._home, self._path = home, home.root / _FOLDER / journal.stem

    def read(self) -> str | None:
        with suppress(OSError, ValueError):
            if is_file(self._path):
                with self._path.open(encoding="utf-8") as file:
                    title, code = file.read(4096).splitlines()
                return code if title == _FIRST_LINE else None
        return None

    def write(self, code: str) -> None:
        with suppress(OSError, UserError):
            self._home.folder(_FOLDER)
            write_whole(self._path, f"{_FIRST_LINE}\n{code}\n".encode())

    def remove(self) -> None:
        with suppress(OSError):
            self._path.unlink()
