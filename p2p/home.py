"""Where facedown keeps things, and how it writes them safely."""

import os
import sys
import tempfile
from dataclasses import dataclass
from pathlib import Path
from typing import Self

from facedown.p2p.errors import writing


@dataclass(frozen=True)
class Home:
    root: Path

    @classmethod
    def default(cls) -> Self:
        if chosen := os.environ.get("FACEDOWN_HOME"):
            return cls(Path(chosen).expanduser().absolute())
        from platformdirs import user_data_path

        return cls(user_data_path("facedown", appauthor=False))

    def folder(self, name: str = "") -> Path:
        """A folder in the home, made if need be. Only its owner can enter it."""
        path = self.root / name
        with writing(path):
            for folder in (self.root, path):
                if not folder.is_dir():
                    folder.mkdir(mode=0o700, parents=True, exist_ok=True)
                    sync_folder(folder.parent)
        return path


def sync_folder(path: Path) -> None:
    """A new file's name is durable only once its folder is synced. Windows has no such call."""
    if sys.platform != "win32":
        descriptor = os.open(path, os.O_RDONLY)
        try:
            os.fsync(descriptor)
        finally:
            os.close(descriptor)


def sync_file(descriptor: int) -> None:
    if sys.platform == "darwin":
        import fcntl

        # fsync on macOS leaves the data in the drive's cache.
        fcntl.fcntl(descriptor, fcntl.F_FULLFSYNC)
    else:
        os.fsync(descriptor)


def write_whole(path: Path, data: bytes) -> None:
    """Replace a file in one step, with one that only its owner can read."""
    with writing(path):
        descriptor, draft = tempfile.mkstemp(dir=path.parent, prefix=".draft-")
        try:
            with os.fdopen(descriptor, "wb") as file:
                file.write(data)
                file.flush()
                sync_file(descriptor)
            Path(draft).replace(path)
        finally:
            Path(draft).unlink(missing_ok=True)
        sync_folder(path.parent)
