"""A private, append-only file of notes. Each append is synced, and a torn one is cut off."""

import os
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

from facedown.p2p.errors import RESUME, damaged, from_newer_release, reading, writing
from facedown.p2p.storage.home import keep_private, sync_file, sync_folder, write_whole
from facedown.p2p.storage.journal_frames import (
    OF_RECORDS,
    PREAMBLE,
    Frame,
    Framing,
    dating_frame,
    frames_in,
    is_from_newer_release,
)
from facedown.protocol.encoding import pack, typed, unpack
from facedown.protocol.errors import Malformed

Note = dict[str, object]


def _read(path: Path) -> tuple[Framing, list[Frame]]:
    with reading(path):
        data = path.read_bytes()
    if is_from_newer_release(data):
        raise from_newer_release(path)
    try:
        return Framing.of(data), frames_in(data)
    except Malformed:
        raise damaged(path) from None


def _notes(frames: Sequence[Frame]) -> list[Note]:
    return [note for frame in frames for note in typed(unpack(frame.body), tuple, "the notes")]


def read_journal(path: Path, *, records: bool = True) -> list[Note]:
    """Without `records`, most of those are passed over, and only their checksums are checked."""
    return _notes([each for each in _read(path)[1] if records or not OF_RECORDS.match(each.body)])


def last_written(path: Path) -> int:
    """Unix time in nanoseconds, or 0 if it is not known. Version 1 knows only when it began."""
    with suppress(OSError, Malformed, LookupError, TypeError), path.open("rb") as file:
        if frame := dating_frame(file):
            return frame.written or typed(_notes([frame])[0]["started"], int, "the time") * 10**9
    return 0


def _write_journal(path: Path, bodies: Sequence[bytes]) -> None:
    write_whole(path, PREAMBLE + b"".join(map(Framing.new().frame, bodies)))


def create_journal(path: Path, first: Note) -> None:
    _write_journal(path, [pack([first])])


class Journal:
    def __init__(self, path: Path) -> None:
        self.path = path
        self.notes = _notes(self._open())

    def _open(self) -> list[Frame]:
        self._framing, frames = _read(self.path)
        self._end = frames[-1].end
        with writing(self.path):
            keep_private(self.path)
            with self.path.open("r+b") as file:
                file.truncate(self._end)
                # What a killed process wrote but never synced is about to be sent.
                sync_file(file.fileno())
            sync_folder(self.path.parent)
            self._file = self.path.open("r+b", buffering=0)
        return frames

    def append(self, notes: Sequence[Note]) -> None:
        """One frame, so that its notes are kept or lost together."""
        if not self._framing.mark:
            self._upgrade()
        frame = self._framing.frame(pack(notes))
        with writing(self.path, RESUME):
            write_at(self._file.fileno(), self._end, frame)
            sync_file(self._file.fileno())
        self._end += len(frame)

    def _upgrade(self) -> None:
        """Not before the first append, so that a match which is refused is left as it was."""
        self._file.close()  # Windows replaces no open file
        _write_journal(self.path.resolve(), [frame.body for frame in _read(self.path)[1]])
        self._open()

    def close(self) -> None:
        self._file.close()


def write_at(descriptor: int, offset: int, data: bytes) -> None:
    os.lseek(descriptor, offset, os.SEEK_SET)
    while data:
        data = data[os.write(descriptor, data) :]
