"""The matches on an arbiter's disk: a journal of what it received, and the logs made from it."""

import re
from collections.abc import Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any, Self

from facedown.engines.game import Unsupported
from facedown.engines.questions import Seat
from facedown.p2p.arbiter.held_match import HeldMatch, Kept, Use
from facedown.p2p.errors import UserError, from_newer_release, why_unwritten
from facedown.p2p.storage.home import LOG_SUFFIX, Home, files_in, write_whole
from facedown.p2p.storage.journal import Journal, Note
from facedown.p2p.storage.journal_frames import dating_frame
from facedown.p2p.storage.log_writer import LogWriter
from facedown.protocol.encoding import typed, unpack
from facedown.protocol.errors import Malformed
from facedown.protocol.header import Header
from facedown.protocol.records import Record

_VERSION = 1
_TIMES = ("at", "limit", "since")  # stored as milliseconds
_JOURNAL_NAME = re.compile(r"[0-9a-f]{64}\.journal")
_UNREADABLE = (Malformed, LookupError, TypeError, ValueError)


def _log_size(header: Header, records: Iterable[Record]) -> int:
    return len(header.format.preamble) + sum(4 + len(each.encode()) for each in records)


@dataclass(frozen=True)
class Marks:
    """What is known of a match beside its records. Every write to its journal ends with these."""

    at: float  # the arbiter's uptime in seconds, as is `since`
    limit: float  # the match's, in seconds
    step: int = 1
    late: Seat | None = None  # whose clock runs
    since: float = 0
    is_unreported: bool = False  # it has an ending that the overseer has yet to be told
    log_size: int = 0  # as it should be, so that a log which fell behind is noticed

    def note(self) -> Note:
        return vars(self) | {name: round(1000 * getattr(self, name)) for name in _TIMES}

    @classmethod
    def read(cls, note: dict[str, Any]) -> Self:
        at, limit, since = (typed(note[name], int, "a time") / 1000 for name in _TIMES)
        return cls(
            at, limit, note["step"], note["late"], since, note["is_unreported"], note["log_size"]
        )


@dataclass
class StoredMatch:
    """All that a sleeping match takes in memory."""

    size: int = 0  # of its files
    at: float = 0  # when it was last written
    needs_visit: bool = False  # a crash left its log or its overseer behind its journal


class MatchStore:
    """Its constructor blocks."""

    def __init__(self, folder: Path) -> None:
        self._journals, self.logs = (Home(folder).folder(name) for name in ("journals", "logs"))
        for draft in files_in(self._journals, lambda name: name.startswith(".draft-")):
            with suppress(OSError):
                draft.unlink()
        found = files_in(self._journals, _JOURNAL_NAME.fullmatch)
        self.matches = {(m := bytes.fromhex(path.stem)): self._glance_at(m) for path in found}

    @property
    def size(self) -> int:
        return sum(each.size for each in self.matches.values())

    def journal(self, match: bytes) -> Path:
        return self._journals / f"{match.hex()}.journal"

    def log(self, match: bytes, copy: int = 1) -> Path:
        return self.logs / f"{match.hex()[:24]}{f'-{copy}' * (copy > 1)}{LOG_SUFFIX}"

    def _glance_at(self, match: bytes) -> StoredMatch:
        found = StoredMatch(needs_visit=True)
        with suppress(OSError, *_UNREADABLE), self.journal(match).open("rb") as file:
            found.size = self.journal(match).stat().st_size
            if frame := dating_frame(file):
                marks = Marks.read(typed(unpack(frame.body), tuple, "the notes")[-1])
                found.at = marks.at
                log = self.log(match).stat()
                found.size += log.st_size
                found.needs_visit = marks.is_unreported or log.st_size != marks.log_size
        return found


class MatchFiles:
    """One match's, while it is awake. Every method blocks, and may raise UserError."""

    def __init__(self, store: MatchStore, match: bytes) -> None:
        self._store, self._match, path = store, match, store.journal(match)
        self._journal = Journal(path)
        self.log_fault: str | None = None
        try:
            self.held, self.marks = self._read(self._journal.notes)
            self._journal.notes = []
            self._log = LogWriter(store.log(match), [], self.held.referee, self.held.stored)
            self._after_writing()
        except BaseException as error:
            self._journal.close()
            if isinstance(error, Unsupported):
                raise from_newer_release(path) from None
            if isinstance(error, _UNREADABLE):
                raise UserError(f"{path} is damaged.") from None
            raise

    @staticmethod
    def create(store: MatchStore, header: Header, marks: Marks) -> None:
        first = {"arbiter": _VERSION, "hellos": [each.encode() for each in header.records]}
        marks = replace(marks, log_size=_log_size(header, header.records))
        Journal.create(store.journal(header.match), first | marks.note())

    def _read(self, notes: Sequence[dict[str, Any]]) -> tuple[HeldMatch, Marks]:
        if notes[0]["arbiter"] > _VERSION:
            raise Unsupported
        first, second = map(Record.decode, notes[0]["hellos"])
        if (header := Header.read(first, second)).match != self._match:
            raise Malformed("the journal is another match's")
        kept = [
            Kept(Record.decode(note["record"]), Use(note["use"]), note["sender"])
            for note in notes
            if "record" in note
        ]
        return HeldMatch(header, kept), Marks.read(notes[-1])

    @property
    def log_size(self) -> int:
        return _log_size(self.held.header, self.held.referee.records())

    @property
    def logs(self) -> list[Path]:
        return [self._store.log(self._match, n + 1) for n in range(1 + len(self.held.side_copies))]

    def append(self, kept: Kept | None, **changes: Any) -> None:
        """After a failure it may be called again with the same."""
        note, self.marks = {}, replace(self.marks, log_size=self.log_size, **changes)
        if kept:
            note = {"record": kept.record.encode(), "use": kept.use.value, "sender": kept.sender}
        self._journal.append([note | self.marks.note()])
        self._log.update()
        self._after_writing()

    def _after_writing(self) -> None:
        stored = self._store.matches[self._match]
        with suppress(OSError):
            paths = (self._journal.path, *self.logs)
            stored.size = sum(path.stat().st_size for path in paths if path.exists())
        stored.at, stored.needs_visit = self.marks.at, False

    def sync_logs(self) -> None:
        """Sets `log_fault`. The journal is the durable record, so a failure loses nothing."""
        self._log.close()
        self._log.check()
        self.log_fault = None if self._log.is_written else self._log.fault
        try:
            for path, copy in zip(self.logs[1:], self.held.side_copies, strict=True):
                write_whole(path, copy.header.format.file(copy.records()))
        except UserError as error:
            self.log_fault = why_unwritten(error)

    def close(self) -> None:
        self._journal.close()
        self._log.close()
