"""A match's journal: where it is kept, and its notes, which are private and only ever appended."""

import os
import re
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

from facedown.engines.questions import Seat
from facedown.p2p.errors import RESUME, damaged, from_newer_release, reading, writing
from facedown.p2p.storage.home import (
    Home,
    files_in,
    keep_private,
    sync_file,
    sync_folder,
    write_whole,
)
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

SHORT_ID = 12  # hex digits of the match id, in file names and lists
MATCHES, DISCARDED = "matches", "discarded"  # the home's folders of journals
# Under any other name, such as a sync tool's "conflicted copy", a journal is an old backup.
_JOURNAL_NAME = re.compile(rf"[0-9a-f]{{{SHORT_ID}}}-(host|guest)\.journal")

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


class Journal:
    def __init__(self, path: Path) -> None:
        self.path = path
        self.notes = _notes(self._open())

    @staticmethod
    def create(path: Path, first: Note) -> None:
        _write_journal(path, [pack([first])])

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
        """Syncs one frame, so that its notes are kept or lost together."""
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


def journals(home: Home, folder: str = MATCHES) -> list[Path]:
    """Every match's journal, the most recently played first. Copying a home changes file times."""
    paths = files_in(home.root / folder, _JOURNAL_NAME.fullmatch)
    return sorted(paths, key=last_written, reverse=True)


def journals_of(home: Home, match: bytes) -> list[Path]:
    """Those with the match's short id, discarded or not."""
    start = match.hex()[:SHORT_ID]
    folders = (files_in(home.root / each, _JOURNAL_NAME.fullmatch) for each in (MATCHES, DISCARDED))
    return [path for paths in folders for path in paths if path.name.startswith(start)]


def journal_path(home: Home, match: bytes, seat: Seat) -> Path:
    name = f"{match.hex()[:SHORT_ID]}-{'guest' if seat else 'host'}.journal"
    return home.folder(MATCHES) / name
