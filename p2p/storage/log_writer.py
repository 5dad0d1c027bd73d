"""Keeps a match's log file equal to what its journal holds, whatever is done to the file."""

import os
from collections.abc import Container, Iterator, Sequence
from contextlib import suppress
from io import FileIO
from itertools import count
from os.path import lexists
from pathlib import Path

from facedown.engines.game import Unsupported
from facedown.p2p.errors import UserError, writing
from facedown.p2p.storage.home import is_file, sync_file
from facedown.p2p.storage.journal import write_at
from facedown.protocol.errors import Malformed
from facedown.protocol.logfile import MAGIC, read_preamble
from facedown.protocol.records import MAX_RECORD, Kind, Record
from facedown.protocol.referee import Referee


class _Taken(OSError):
    def __init__(self) -> None:
        super().__init__(0, "something else is there now, and is left as it is")


def check_unused(path: Path) -> None:
    """Refuse a path that a new log should not take, before anyone is kept waiting."""
    with writing(path):
        if path.is_dir():
            raise UserError(f"{path} is a folder: give --log the name of a file.")
        existed = path.exists()
        if existed and path.stat().st_size:
            raise UserError(f"{path} already exists and is left as it is: give --log another name.")
        path.parent.mkdir(parents=True, exist_ok=True)
        with path.open("r+b" if existed else "xb", buffering=0) as file:
            try:
                file.write(MAGIC)
                file.truncate(0)
            finally:
                if not existed:
                    file.close()
                    path.unlink()


def numbered_log(log: Path, number: int, stem: str | None = None) -> Path:
    """For game 2 after `--log a.fdlog`, a-2.fdlog, or the first higher number that is free."""
    stem = log.stem if stem is None else stem
    names = (log.with_name(f"{stem}-{each}{log.suffix}") for each in count(number))
    return next(name for name in names if not lexists(name))


def _records_in(path: Path) -> Iterator[Record]:
    """Whatever can still be read of a log, unchecked."""
    if is_file(path):
        with suppress(OSError, Malformed, Unsupported), path.open("rb") as file:
            yield from read_preamble(file.read).read_records(file.read)


def unknown_records(path: Path, referee: Referee, stored: Container[bytes]) -> Iterator[Record]:
    """What the file holds that was signed for this match, and is not `stored` in its journal."""
    for record in _records_in(path):
        if record.encode() in stored or record in referee.tail():
            continue
        with suppress(Malformed):
            if record.kind is not Kind.EVIDENCE:
                referee.authenticate(record)
            yield record


def _state(status: os.stat_result) -> tuple[int, ...]:
    return status.st_dev, status.st_ino, status.st_size, status.st_mtime_ns


class LogWriter:
    """The journal is the durable record, so this is synced only on closing, and never fails.

    A log that is lost or spoiled is written again. If its place is taken or cannot be written to,
    it goes to one of the `spares`, with a number added to that name if need be.
    """

    def __init__(
        self, path: Path, spares: Sequence[Path], referee: Referee, stored: Container[bytes]
    ) -> None:
        self.path = path
        self.fault: str | None = None  # why it last had to leave its place
        self.is_written = False
        self._spares, self._referee, self._stored = spares, referee, stored
        self._file: FileIO | None = None
        self._left_as: tuple[int, ...] = ()
        # The referee can run ahead of the journal, so only `update` may read the log from it.
        self._data = bytearray(referee.header.format.file(referee.header.records))
        self._ends = [len(self._data)]  # where the header ends, then each step
        try:
            self.update()
        except BaseException:
            self.close()
            raise

    @property
    def data(self) -> bytes:
        return bytes(self._data)

    def update(self) -> None:
        """Call it when the journal holds all that the referee does."""
        referee, framed = self._referee, self._referee.header.format.framed
        del self._ends[referee.kept_steps + 1 :]
        start = self._ends[-1]
        del self._data[start:]
        for step in referee.steps[len(self._ends) - 1 : referee.kept_steps]:
            self._data += framed(step.values())
            self._ends.append(len(self._data))
        self._data += framed(referee.tail())
        with suppress(OSError):
            if self._file and _state(self.path.stat()) == self._left_as:
                self._write(self._file, start)
                return
        self._find_place()

    def check(self) -> None:
        """After closing, read the file back, and mend it if it is not the log."""
        with suppress(OSError):
            if self._read(self.path) == self._data:
                self.is_written = True
                return
        self._find_place()
        self.close()

    def close(self) -> None:
        file, self._file = self._file, None
        if file:
            with suppress(OSError), file:
                sync_file(file.fileno())

    def remove(self) -> None:
        self.close()
        with suppress(OSError):
            self._read_own(self.path)
            self.path.unlink()

    def _find_place(self) -> None:
        self.close()
        if (fault := self._take(self.path)) is None:
            return
        self.fault = fault
        for spare in self._spares:
            for number in count(1):
                path = spare.with_stem(f"{spare.stem}-{number}") if number > 1 else spare
                was_there = lexists(path)
                if self._take(path) is None:
                    return
                if not was_there:  # so the fault is the folder's
                    break

    def _take(self, path: Path) -> str | None:
        """Write the log there, or return why not."""
        self.is_written, is_new = False, not lexists(path)
        try:
            if is_new:
                path.parent.mkdir(parents=True, exist_ok=True)
                self._file, held = FileIO(path, "x"), b""
            else:
                found, held = _state(path.stat()), self._read_own(path)
                self._file = FileIO(path, "r+")
                if _state(os.fstat(self._file.fileno())) != found:
                    raise _Taken  # since it was read
            self._write(self._file, self._sound_part(held))
        except OSError as error:
            was_made = is_new and self._file
            self.close()
            if was_made:
                with suppress(OSError):
                    path.unlink()
            return error.strerror or str(error)
        self.path, self.is_written = path, True
        return None

    def _sound_part(self, held: bytes) -> int:
        """Where the last step ends that the file already has right."""
        sound = 0
        for end in self._ends:
            if held[sound:end] != self._data[sound:end]:
                break
            sound = end
        return sound

    def _read(self, path: Path) -> bytes:
        """A file that is far longer than the log is not the log, and is not read."""
        if not is_file(path) or path.stat().st_size > len(self._data) + 4 * MAX_RECORD:
            raise _Taken
        return path.read_bytes()

    def _read_own(self, path: Path) -> bytes:
        """The file's bytes, if writing over them would lose nothing. Raises OSError."""
        held, header = self._read(path), self._data[: self._ends[0]]
        # After a power cut, a file's unsynced bytes can read as zeros.
        is_ours = held.startswith(header) or header.startswith(held.rstrip(b"\0"))
        if not is_ours or any(unknown_records(path, self._referee, self._stored)):
            raise _Taken
        return held

    def _write(self, file: FileIO, start: int) -> None:
        try:
            write_at(file.fileno(), start, bytes(self._data[start:]))
        except OSError:
            # On a full disk, leave a log that is short but sound.
            with suppress(OSError):
                file.truncate(start)
            raise
        status = os.fstat(file.fileno())
        if status.st_size > len(self._data):
            file.truncate(len(self._data))
            status = os.fstat(file.fileno())
        self._left_as = _state(status)
