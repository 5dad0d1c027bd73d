"""Keeps a match's log file equal to what its referee holds."""

import os
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

from facedown.engines.game import Unsupported
from facedown.p2p.errors import RESUME, Trouble, writing
from facedown.p2p.home import sync_file
from facedown.p2p.journal import write_at
from facedown.protocol.errors import Malformed
from facedown.protocol.logfile import MAGIC, read_preamble
from facedown.protocol.records import Record
from facedown.protocol.referee import Referee


def check_unused(path: Path) -> None:
    """Refuse a path that a new log should not take, before anyone is kept waiting."""
    with writing(path):
        if path.is_dir():
            raise Trouble(f"{path} is a folder: give --log the name of a file.")
        existed = path.exists()
        if existed and path.stat().st_size:
            raise Trouble(f"{path} already exists and is left as it is: give --log another name.")
        path.parent.mkdir(parents=True, exist_ok=True)
        with path.open("r+b" if existed else "xb", buffering=0) as file:
            try:
                file.write(MAGIC)
                file.truncate(0)
            finally:
                if not existed:
                    file.close()
                    path.unlink()


def can_hold_log(path: Path) -> bool:
    """Whether the log's folder is there, or can be made."""
    with suppress(OSError):
        path.parent.mkdir(parents=True, exist_ok=True)
        return True
    return False


def records_in(path: Path) -> Iterator[Record]:
    """Whatever can still be read of a log, unchecked."""
    with suppress(OSError, Malformed, Unsupported), path.open("rb") as file:
        yield from read_preamble(file.read).read_records(file.read)


class LogCopy:
    """The journal is the durable record, so this is synced only on closing, and can be rebuilt."""

    def __init__(self, path: Path, referee: Referee) -> None:
        self.path = path
        self._referee = referee
        header = referee.header.format.file(referee.header.records)
        with writing(path):
            path.parent.mkdir(parents=True, exist_ok=True)
            path.touch()
            with path.open("rb") as file:
                # After a power cut, a file's unsynced bytes can read as zeros.
                start = file.read(len(header)).rstrip(b"\0")
            if not header.startswith(start):
                raise Trouble(f"{path} holds something else now: move it away and try again.")
            self._file = path.open("r+b", buffering=0)
        self._ends = [len(header)]  # where the header ends, then each step
        try:
            with writing(path):
                write_at(self._file.fileno(), 0, header)
                self._write()
        except BaseException:
            self._file.close()
            raise

    def update(self) -> None:
        with writing(self.path, RESUME):
            self._write()

    def _write(self) -> None:
        referee, framed = self._referee, self._referee.header.format.framed
        del self._ends[referee.kept_steps + 1 :]
        start = self._ends[-1]
        steps = [
            framed(s.values()) for s in referee.steps[len(self._ends) - 1 : referee.kept_steps]
        ]
        data = b"".join(steps) + framed(referee.tail())
        try:
            write_at(self._file.fileno(), start, data)
        except OSError:
            # On a full disk, leave a log that is short but sound.
            with suppress(OSError):
                self._file.truncate(start)
            raise
        if os.fstat(self._file.fileno()).st_size > start + len(data):
            self._file.truncate(start + len(data))
        for step in steps:
            self._ends.append(self._ends[-1] + len(step))

    def close(self) -> None:
        with writing(self.path, RESUME), self._file:
            sync_file(self._file.fileno())
