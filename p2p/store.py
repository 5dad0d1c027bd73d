"""A match on disk: a private journal of all that was signed or received, and the public log."""

from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import dataclass, fields, replace
from datetime import UTC, datetime
from pathlib import Path
from typing import TYPE_CHECKING, Self, cast

from filelock import FileLock, Timeout

from facedown.engines.game import Unsupported
from facedown.engines.questions import Answer, Seat
from facedown.p2p.addresses import Address
from facedown.p2p.errors import Trouble, damaged, rolled_back, writing
from facedown.p2p.home import Home
from facedown.p2p.journal import Journal, Note, create_journal, read_journal
from facedown.p2p.log_copy import LogCopy, can_hold_log, records_in
from facedown.protocol.errors import Malformed, Misfit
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


@dataclass(frozen=True)
class Facts:
    """What a journal knows besides the records. A later note's value replaces an earlier one's."""

    root: Path  # the home that the journal is in now, which is not stored
    seat: Seat
    hellos: tuple[bytes, ...]
    secret: bytes  # shared by the two players, and the root of their resume tokens
    log: bytes  # the path, relative if it is in the home. It need not be valid Unicode
    started: int  # Unix time
    port: int = 0  # ours, when we last listened
    addresses: tuple[str, ...] = ()  # the opponent's
    relay: str | None = None
    relay_only: bool = False
    deck: Answer | None = None  # chosen on the command line
    practice: str | None = None  # the bot that plays the other seat
    best_of: int = 1
    score: tuple[int, int, int] = (0, 0, 0)  # before this game: each seat's wins, and the draws
    number: int = 1  # of this game, among those played on its connection
    settled: bool = False  # nothing is left to send or to receive
    rolled_back: bool = False

    @classmethod
    def of(cls, journal: Path, notes: Sequence[Note]) -> Self:
        merged = {
            key: value for note in notes if "record" not in note for key, value in note.items()
        }
        if merged.keys() - {field.name for field in fields(cls)}:
            raise Unsupported("it holds facts that this one does not know")
        return cls(journal.parent.parent, **merged)  # type: ignore[arg-type]

    @property
    def log_path(self) -> Path:
        return self.root / self.log.decode(errors="surrogateescape")

    @property
    def peer_addresses(self) -> list[Address]:
        return [Address.read(text) for text in self.addresses]

    def header(self) -> Header:
        return Header.read(*map(Record.decode, self.hellos))


@contextmanager
def _reading(path: Path) -> Iterator[None]:
    try:
        yield
    except Unsupported as reason:
        raise Trouble(f"The match in {path} needs a newer facedown: {reason}.") from None
    except (Malformed, Misfit, TypeError):
        raise damaged(path) from None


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


def journals(home: Home) -> list[Path]:
    """Every match's journal, the most recently played first."""
    paths = (home.root / "matches").glob("*.journal")
    return sorted(paths, key=lambda path: path.stat().st_mtime_ns, reverse=True)


def facts_in(path: Path) -> Facts:
    with _reading(path):
        return Facts.of(path, read_journal(path, records=False)[0])


def peek(path: Path) -> tuple[Facts, Referee]:
    """Read a match without taking it. It may be running."""
    with _reading(path):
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
        with ExitStack() as undo, _reading(path):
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
