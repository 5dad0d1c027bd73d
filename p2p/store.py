"""A match on disk: a private journal of all that was signed or received, and the public log."""

from collections.abc import Iterator, Sequence
from contextlib import ExitStack, suppress
from dataclasses import replace
from datetime import UTC, datetime
from pathlib import Path
from typing import TYPE_CHECKING, Self, cast

from filelock import FileLock, Timeout

from facedown.engines.questions import Seat
from facedown.p2p.errors import Trouble, rolled_back, writing
from facedown.p2p.facts import Facts, reading
from facedown.p2p.home import Home
from facedown.p2p.journal import Journal, Note, create_journal, read_journal
from facedown.p2p.log_copy import LogCopy, can_hold_log, records_in
from facedown.protocol.errors import Malformed
from facedown.protocol.header import Header
from facedown.protocol.records import Record
from facedown.protocol.referee import Referee
from facedown.protocol.signer import Signed, Signer
from facedown.protocol.vault import Openings

if TYPE_CHECKING:
    from facedown.p2p.identity import Identity

SHORT_ID = 12  # hex digits of the match id, in file names and lists
BOTS_FOLDER = "bot"  # in the home, and itself the home of the practice bots
_LOCK_SECONDS = 0.5  # `is_running` holds a lock for a moment


def _signed(note: Note) -> Signed:
    record = Record.decode(cast(bytes, note["record"]))
    return Signed(record, cast(Openings, note.get("openings", {})))


def _records(notes: Sequence[Note], referee: Referee) -> Iterator[Note]:
    """The notes to replay. Proofs were checked on arrival, and only the last can be a foul."""
    records = [note for note in notes if "record" in note]
    for note in records:
        referee.lockstep.slots.trusted = note is not records[-1]
        yield note


def journal_path(home: Home, header: Header, seat: Seat) -> Path:
    name = f"{header.match.hex()[:SHORT_ID]}-{'guest' if seat else 'host'}.journal"
    return home.folder("matches") / name


def _stored_path(home: Home, log: Path) -> bytes:
    """A log inside the home moves with it."""
    inside = log.is_relative_to(home.root) and ".." not in log.parts
    return (
        (log.relative_to(home.root) if inside else log).as_posix().encode(errors="surrogateescape")
    )


def _usual_log(home: Home, journal: Path, header: Header, started: int) -> Path:
    day = datetime.fromtimestamp(started, UTC).astimezone()
    return home.folder("logs") / f"{day:%Y-%m-%d}-{header.terms.game}-{journal.stem}.fdlog"


def peek(path: Path) -> tuple[Facts, Referee]:
    """Read a match without taking it. It may be running."""
    with reading(path):
        notes, _ = read_journal(path)
        facts = Facts.of(path, notes)
        referee = Referee(facts.header())
        for note in _records(notes, referee):
            referee.receive(_signed(note).record)
    return facts, referee


def _lock_for(home: Home, path: Path) -> FileLock:
    return FileLock(home.folder("locks") / path.stem, timeout=0, thread_local=False)


def is_running(home: Home, path: Path) -> bool:
    try:
        with _lock_for(home, path):
            return False
    except Timeout:
        return True
    except (OSError, Trouble):  # a home that cannot be written to
        return False


class SavedMatch:
    """A match that this process alone may continue. A new one is opened as a resumed one is."""

    def __init__(self, home: Home, path: Path) -> None:
        with ExitStack() as undo, reading(path):
            lock = _lock_for(home, path)
            with writing(path):
                try:
                    lock.acquire(_LOCK_SECONDS)
                except Timeout:
                    message = "That match is already open in another facedown: use or close it."
                    raise Trouble(message) from None
            undo.callback(lock.release)
            self._journal = Journal(path)
            undo.callback(self._journal.close)
            self.facts = Facts.of(path, self._journal.notes)
            self.referee = Referee(self.facts.header())
            self.identity = self._identity(home)
            self.signer = Signer(self.referee, self.facts.seat, self.identity.key)
            self.own: list[Record] = []  # all that we signed, in order
            self._replay()
            self._check_against_log()
            if not can_hold_log(self.facts.log_path):  # it was on another machine
                usual = _usual_log(home, path, self.referee.header, self.facts.started)
                self.note(log=_stored_path(home, usual))
            self._log = LogCopy(self.facts.log_path, self.referee)
            undo.callback(self._log.close)
            self._undo = undo.pop_all()

    @classmethod
    def create(
        cls, home: Home, header: Header, seat: Seat, secret: bytes, log: Path | None, **more: object
    ) -> Self:
        path, now = journal_path(home, header, seat), int(datetime.now(UTC).timestamp())
        log = log.absolute() if log else _usual_log(home, path, header, now)
        if path.exists():  # a peer can grind for a short id, but must not overwrite a match
            raise Trouble("Another saved match has this one's short id: start it again.")
        first: Note = {
            "seat": seat,
            "hellos": [record.encode() for record in header.records],
            "secret": secret,
            "log": _stored_path(home, log),
            "started": now,
        }
        create_journal(path, first | more)
        try:
            return cls(home, path)
        except Trouble:
            path.unlink()  # nothing of the match has been sent
            raise

    @property
    def has_usual_log(self) -> bool:
        """As opposed to one that the player named."""
        return self.facts.log_path.stem.endswith(self._journal.path.stem)

    def _identity(self, home: Home) -> "Identity":
        from facedown.p2p.identity import load_identity  # slow, and the lobby only lists matches

        for spare in (False, True):
            identity = load_identity(home, spare=spare)
            if identity.public == self.referee.header.hellos[self.facts.seat].key:
                return identity
        raise Trouble(f"The key that played this match is no longer in {home.root}: restore it.")

    def _replay(self) -> None:
        for note in _records(self._journal.notes, self.referee):
            if "openings" in note:
                signed = _signed(note)
                self.signer.adopt(signed)
                self.own.append(signed.record)
            else:
                self.referee.receive(_signed(note).record)

    def _check_against_log(self) -> None:
        """The log is written after the journal, so it is ahead only of an old journal."""
        known = {*self.own, *self.referee.records()}
        for record in records_in(self.facts.log_path):
            with suppress(Malformed):
                if (
                    record not in known
                    and self.referee.authenticate(record).seat == self.facts.seat
                ):
                    raise rolled_back(f"The log {self.facts.log_path}")

    def save(self, received: Sequence[Record], signed: Sequence[Signed]) -> None:
        """Blocks until the records, which the referee already holds, are on the disk."""
        notes: list[Note] = [{"record": record.encode()} for record in received]
        notes += [{"record": each.record.encode(), "openings": each.openings} for each in signed]
        self._journal.append(notes)
        self.own += [each.record for each in signed]
        self._log.update()

    def note(self, **changes: object) -> None:
        """Change some facts. Blocks."""
        if any(getattr(self.facts, name) != value for name, value in changes.items()):
            self._journal.append([changes])
            self.facts = replace(self.facts, **changes)  # type: ignore[arg-type]

    def close(self) -> None:
        self._undo.close()

    def discard(self) -> None:
        """Remove a match that never began."""
        self.close()
        self._journal.path.unlink()
        self._log.path.unlink(missing_ok=True)
