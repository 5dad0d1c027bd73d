"""A match on disk: a private journal of all that was signed or received, and the public log."""

from collections.abc import Iterator, Sequence
from contextlib import AbstractContextManager, ExitStack, suppress
from dataclasses import replace
from datetime import UTC, datetime
from pathlib import Path
from typing import Any, Self, cast

from filelock import FileLock, Timeout

from facedown.engines.questions import Seat
from facedown.p2p.errors import UserError, rolled_back
from facedown.p2p.storage.arbiter_note import ArbiterNote
from facedown.p2p.storage.home import LOG_SUFFIX, Home, write_whole
from facedown.p2p.storage.journal import SHORT_ID, Journal, Note, journal_path, read_journal
from facedown.p2p.storage.locks import exclusively
from facedown.p2p.storage.log_writer import LogWriter, unknown_records
from facedown.p2p.storage.match_info import MatchInfo, decoding_journal
from facedown.protocol.header import Header
from facedown.protocol.proofs.fingerprint import Fingerprinted
from facedown.protocol.records import Record
from facedown.protocol.referee import Referee
from facedown.protocol.signer import Signed, Signer, late_seat
from facedown.protocol.steps.vault import Openings

BOTS_FOLDER = "bot"  # in the home, and itself the home of the practice bots
_LOCK_SECONDS = 0.5  # `is_running` holds a lock for a moment


def _signed(note: Note) -> Signed:
    record = Record.decode(cast(bytes, note["record"]))
    return Signed(record, cast(Openings, note.get("openings", {})))


def _records(notes: Sequence[Note], referee: Referee) -> Iterator[Note]:
    """The notes to replay. Proofs were checked on arrival, and only the last can be a foul."""
    records = [note for note in notes if "record" in note]
    with referee.trusting_proofs():
        yield from records[:-1]
    yield from records[-1:]


def _is_inside(home: Home, log: Path) -> bool:
    return log.is_relative_to(home.root) and ".." not in log.parts


def _stored_path(home: Home, log: Path) -> bytes:
    """A log inside the home moves with it."""
    path = log.relative_to(home.root) if _is_inside(home, log) else log
    return path.as_posix().encode(errors="surrogateescape")


def _usual_log(home: Home, journal: Path, header: Header, started: int) -> Path:
    day = datetime.fromtimestamp(started, UTC).astimezone()
    return home.root / "logs" / f"{day:%Y-%m-%d}-{header.terms.game}-{journal.stem}{LOG_SUFFIX}"


def _log_writer(journal: Path, info: MatchInfo, referee: Referee, stored: set[bytes]) -> LogWriter:
    home = Home(info.root)
    usual = _usual_log(home, journal, referee.header, info.started)
    if info.log_path.parent == usual.parent:
        with suppress(UserError):
            home.folder("logs")  # which makes it private
    return LogWriter(info.log_path, [usual, home.root / usual.name], referee, stored)


def _stored_records(notes: Sequence[Note]) -> set[bytes]:
    return {cast(bytes, note["record"]) for note in notes if "record" in note}


def _replayed(path: Path) -> tuple[MatchInfo, Referee, list[Note]]:
    with decoding_journal(path):
        notes = read_journal(path)
        info = MatchInfo.of(path, notes)
        referee = Referee(info.header())
        for note in _records(notes, referee):
            referee.receive(_signed(note).record)
    return info, referee, notes


def peek(path: Path) -> tuple[MatchInfo, Referee]:
    """Read a match without locking it. It may be running."""
    return _replayed(path)[:2]


def rebuild_log(path: Path) -> LogWriter:
    """Write a match's log without locking the match, and only in the home.

    Someone who clears a folder of their own does not expect a list of matches to fill it again.
    """
    info, referee, notes = _replayed(path)
    home = Home(info.root)
    if not _is_inside(home, info.log_path):
        usual = _usual_log(home, path, referee.header, info.started)
        info = replace(info, log=_stored_path(home, usual))
    log = _log_writer(path, info, referee, _stored_records(notes))
    log.close()
    return log


def write_arbiters_log(info: MatchInfo) -> Path | None:
    """The arbiter's log, if the journal holds one, which is then the match's proof. Blocks."""
    if not (copy := info.arbiter and info.arbiter.copy):
        return None
    path = info.arbiters_log_path
    if not path.exists():
        Home(info.root).folder("logs")
        write_whole(path, copy)
    return path


def _lock_file(home: Home, path: Path) -> Path:
    return home.folder("locks") / path.stem


def is_running(home: Home, path: Path) -> bool:
    try:
        with FileLock(_lock_file(home, path), timeout=0):
            return False
    except Timeout:
        return True
    except (OSError, UserError):  # a home that cannot be written to
        return False


def locked(home: Home, path: Path) -> AbstractContextManager[None]:
    """Keeps every other process from the match."""
    taken = "That match is already open in another facedown: use or close it."
    return exclusively(_lock_file(home, path), taken, _LOCK_SECONDS)


class SavedMatch:
    """A match that this process alone may continue. A new one is opened as a resumed one is."""

    def __init__(self, home: Home, path: Path) -> None:
        # Slow to import, and the lobby only lists matches.
        from facedown.p2p.storage.identity import identity_with

        with ExitStack() as undo, decoding_journal(path):
            undo.enter_context(locked(home, path))
            self._journal = Journal(path)
            undo.callback(self._journal.close)
            self.info = MatchInfo.of(path, self._journal.notes)
            self.referee = Referee(self.info.header())
            self.identity = identity_with(home, self.referee.header.hellos[self.info.seat].key)
            self.signer = Signer(self.referee, self.info.seat, self.identity.key)
            deck, secret, cards = self.info.deck, self.info.fingerprint, self.referee.game.card_set
            if deck and secret and cards:
                self.signer.vault.fingerprinted = Fingerprinted.of(cards, deck, secret)
            self.own: list[Record] = []  # all that we signed, in order
            self.records: list[Record] = []  # all that the referee took, in order
            self._replay()
            self._stored = _stored_records(self._journal.notes)
            self._check_against_log()
            self._log_told = self.info.log_path
            self.log = _log_writer(path, self.info, self.referee, self._stored)
            undo.callback(self.log.close)
            self._follow_log()
            self._undo = undo.pop_all()

    @classmethod
    def create(
        cls, home: Home, header: Header, seat: Seat, secret: bytes, log: Path | None, **more: object
    ) -> Self:
        path, now = journal_path(home, header.match, seat), int(datetime.now(UTC).timestamp())
        log = log.absolute() if log else _usual_log(home, path, header, now)
        if path.exists():  # a peer can grind for a short id, but must not overwrite a match
            raise UserError("Another saved match has this one's short id: start it again.")
        first: Note = {
            "seat": seat,
            "hellos": [record.encode() for record in header.records],
            "secret": secret,
            "log": _stored_path(home, log),
            "started": now,
        }
        if not more.get("fingerprint"):  # an earlier release refuses a fact that it does not know
            more.pop("fingerprint", None)
        Journal.create(path, first | more)
        try:
            return cls(home, path)
        except UserError:
            path.unlink()  # nothing of the match has been sent
            raise

    @property
    def named_log(self) -> Path | None:
        """Where the player asked for the log to be, if they did."""
        log = MatchInfo.of(self._journal.path, self._journal.notes[:1]).log_path
        return None if log.stem.endswith(self._journal.path.stem) else log

    @property
    def arbiter_note(self) -> ArbiterNote:
        """Only for a match that has an arbiter."""
        assert self.info.arbiter
        return self.info.arbiter

    @property
    def open_claim(self) -> int:
        """The step of a claim that the arbiter has yet to answer, or 0."""
        step = self.info.arbiter.claim if self.info.arbiter else 0
        is_open = step == self.referee.lockstep.step
        return step if is_open and late_seat(self.referee, []) == 1 - self.info.seat else 0

    def holds(self, record: Record) -> bool:
        return record.encode() in self._stored

    def _replay(self) -> None:
        for note in _records(self._journal.notes, self.referee):
            signed = _signed(note)
            self.records.append(signed.record)
            if "openings" in note:
                self.signer.adopt(signed)
                self.own.append(signed.record)
            else:
                self.referee.receive(signed.record)

    def _check_against_log(self) -> None:
        """The log is written after the journal, so it is ahead only of an old journal."""
        for record in unknown_records(self.info.log_path, self.referee, self._stored):
            if record.signer == self.info.seat:
                raise rolled_back(f"The log {self.info.log_path}")

    def save(self, received: Sequence[Record], signed: Sequence[Signed]) -> None:
        """Blocks until the records, which the referee already holds, are on the disk."""
        notes: list[Note] = [{"record": record.encode()} for record in received]
        notes += [{"record": each.record.encode(), "openings": each.openings} for each in signed]
        self._journal.append(notes)
        self.own += [each.record for each in signed]
        self.records += [*received, *(each.record for each in signed)]
        self._stored |= _stored_records(notes)
        path = self.log.path
        self.log.update()
        if self.log.path is not path:
            self._follow_log()

    def _follow_log(self) -> None:
        if self.log.path != self.info.log_path:
            log = _stored_path(Home(self.info.root), self.log.path)
            self.info = replace(self.info, log=log)
            with suppress(UserError):  # a log in the home is also found by its name
                self._journal.append([{"log": log}])

    def check_log(self) -> Path:
        """After closing, make sure of the log's file, and return where it is. Blocks."""
        self.log.check()
        return self.log.path

    def log_news(self) -> str | None:
        """What the player has yet to hear of where the log is."""
        log, old, self._log_told = self.log, self._log_told, self.log.path
        if not log.is_written:
            return (
                f"The log cannot be written to {log.path} ({log.fault}), or anywhere in "
                f"{self.info.root}. The match is saved, and once that is put right, "
                f"`facedown verify {self._journal.path.stem[:SHORT_ID]}` writes its log."
            )
        if log.path != old:
            return f"The log could not be kept in {old} ({log.fault}). It is now {log.path}"
        return None

    def note(self, **changes: object) -> None:
        """Change fields of `info`. Blocks."""
        if any(getattr(self.info, name) != value for name, value in changes.items()):
            self.note_afresh(**changes)

    def note_afresh(self, **info: object) -> None:
        """Even if nothing changes, this makes the match the latest."""
        self._journal.append([info])
        self.info = replace(self.info, **info)  # type: ignore[arg-type]

    def note_arbiter(self, **changes: Any) -> None:
        """Change fields of `info.arbiter`. Blocks."""
        if (note := replace(self.arbiter_note, **changes)) != self.info.arbiter:
            self._journal.append([{"arbiter": note.as_map()}])
            self.info = replace(self.info, arbiter=note)

    def close(self) -> None:
        self._undo.close()

    def delete(self) -> None:
        """Remove a match that never began."""
        self.close()
        self._journal.path.unlink()
        self.log.remove()
