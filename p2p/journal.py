"""A private, append-only file of notes. Each append is synced, and a torn one is cut off."""

import os
import re
import zlib
from collections.abc import Sequence
from pathlib import Path

from facedown.p2p.errors import RESUME, damaged, from_newer_release, reading, writing
from facedown.p2p.home import keep_private, sync_file, sync_folder, write_whole
from facedown.protocol.encoding import pack, typed, unpack

_MAGIC = b"facedown-journal\n"
_PREAMBLE = _MAGIC + (1).to_bytes(2)
# An append holds either records or facts, and its first key tells which.
_OF_RECORDS = re.compile(rb"[\x91-\x9f](\x81\xa6record|\x82\xa8openings)")

Note = dict[str, object]


def _frame(notes: Sequence[Note]) -> bytes:
    """One frame for each append, so that its notes are kept or lost together."""
    data = pack(notes)
    size = len(data).to_bytes(4)
    return size + zlib.crc32(size + data).to_bytes(4) + data


def _frame_at(data: bytes, start: int) -> bytes | None:
    size, check = data[start : start + 4], data[start + 4 : start + 8]
    end = start + 8 + int.from_bytes(size)
    if end > len(data):
        return None
    body = data[start + 8 : end]
    return body if zlib.crc32(size + body).to_bytes(4) == check else None


def read_journal(path: Path, *, records: bool = True) -> tuple[list[Note], int]:
    """The notes, and the length of the part of the file that holds them.

    Without `records`, most of those are passed over, and only their checksums are checked.
    """
    with reading(path):
        data = path.read_bytes()
    if data.startswith(_MAGIC) and data[: len(_PREAMBLE)] > _PREAMBLE:
        raise from_newer_release(path)
    notes: list[Note] = []
    end = len(_PREAMBLE)
    while body := _frame_at(data, end):
        if records or not _OF_RECORDS.match(body):
            notes += typed(unpack(body), tuple, "the notes")
        end += 8 + len(body)
    # Only the last append can be torn. Cutting at an earlier fault would forget what we signed.
    more = any(_frame_at(data, start) for start in range(end + 1, len(data) - 8))
    if more or not notes or not data.startswith(_PREAMBLE):
        raise damaged(path)
    return notes, end


def create_journal(path: Path, first: Note) -> None:
    write_whole(path, _PREAMBLE + _frame([first]))


class Journal:
    def __init__(self, path: Path) -> None:
        self.path = path
        self.notes, self._end = read_journal(path)
        with writing(path):
            keep_private(path)
            with path.open("r+b") as file:
                file.truncate(self._end)
                # What a killed process wrote but never synced is about to be sent.
                sync_file(file.fileno())
            sync_folder(path.parent)
            self._file = path.open("r+b", buffering=0)

    def append(self, notes: Sequence[Note]) -> None:
        frame = _frame(notes)
        with writing(self.path, RESUME):
            write_at(self._file.fileno(), self._end, frame)
            sync_file(self._file.fileno())
        self._end += len(frame)

    def close(self) -> None:
        self._file.close()


def write_at(descriptor: int, offset: int, data: bytes) -> None:
    os.lseek(descriptor, offset, os.SEEK_SET)
    while data:
        data = data[os.write(descriptor, data) :]
