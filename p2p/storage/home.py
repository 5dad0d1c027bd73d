"""Where facedown keeps things, and how it writes them safely."""

import errno
import os
import sys
import time
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Self, TypeVar

from facedown.p2p.errors import writing

# How a file system, such as a network share, says that it has no such kind of sync.
_NOT_OFFERED = (errno.EINVAL, errno.ENOTSUP, errno.EOPNOTSUPP, errno.ENOTTY)

LOG_SUFFIX = ".fdlog"

T = TypeVar("T")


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

    def key_file(self, *, spare: bool = False) -> Path:
        return self.root / ("identity-spare.pem" if spare else "identity.pem")


def is_file(path: Path) -> bool:
    """Not a folder, a pipe or a dangling link. `Path.is_file` raises where it may not look."""
    return os.path.isfile(path)  # noqa: PTH113


def is_log_name(name: str) -> bool:
    """On a disk that is not its own, macOS keeps a file's attributes beside it as ._NAME."""
    return name.lower().endswith(LOG_SUFFIX) and not name.startswith("._")


def files_in(folder: Path, wanted: Callable[[str], object]) -> list[Path]:
    """The files with a wanted name, in order. Other programs leave things in any folder."""
    try:
        return sorted(path for path in folder.iterdir() if wanted(path.name) and is_file(path))
    except OSError:
        return []


def keep_private(path: Path) -> None:
    """A copied home may have lost its modes, and some file systems have none."""
    with suppress(OSError):
        if path.stat().st_mode & 0o077:
            path.chmod(0o600)


def sync_folder(path: Path) -> None:
    """A new file's name is durable only once its folder is synced. Windows has no such call."""
    if sys.platform != "win32":
        try:
            descriptor = os.open(path, os.O_RDONLY)
        except PermissionError:  # a folder above the home, which we may enter but not list
            return
        try:
            sync_file(descriptor)
        except OSError as error:
            if error.errno not in _NOT_OFFERED:
                raise
        finally:
            os.close(descriptor)


def sync_file(descriptor: int) -> None:
    if sys.platform == "darwin":
        import fcntl

        # fsync on macOS leaves the data in the drive's cache, but is all that a network disk has.
        try:
            fcntl.fcntl(descriptor, fcntl.F_FULLFSYNC)
            return
        except OSError as error:
            if error.errno not in _NOT_OFFERED:
                raise
    os.fsync(descriptor)


def with_retries(act: Callable[[], T]) -> T:
    """Windows refuses to replace a file while any program has it open, or to open it meanwhile."""
    for _ in range(40 if sys.platform == "win32" else 0):
        with suppress(PermissionError):
            return act()
        time.sleep(0.025)
    return act()


def write_whole(path: Path, data: bytes) -> None:
    """Replace a file in one step, with one that only its owner can read."""
    # Not mkstemp, which on Windows tries names without end in a folder that it cannot write to.
    draft = path.with_name(f".draft-{os.urandom(8).hex()}")
    with writing(path):
        try:
            with open(draft, "xb", opener=partial(os.open, mode=0o600)) as file:
                file.write(data)
                file.flush()
                sync_file(file.fileno())
            with_retries(partial(draft.replace, path))
        finally:
            with suppress(OSError):
                draft.unlink()
        sync_folder(path.parent)
