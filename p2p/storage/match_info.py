"""What is known of a saved match without replaying it. The lobby waits for this to import."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, fields
from pathlib import Path
from typing import TYPE_CHECKING, Self, cast

from facedown.engines.game import Unsupported
from facedown.engines.questions import Answer, Seat
from facedown.p2p.errors import UserError, damaged
from facedown.p2p.storage.arbiter_note import ArbiterNote
from facedown.p2p.storage.home import LOG_SUFFIX
from facedown.p2p.storage.journal import Note, read_journal
from facedown.protocol.encoding import array, typed, unpack
from facedown.protocol.errors import Malformed, Misfit

if TYPE_CHECKING:
    from facedown.protocol.header import Header


@dataclass(frozen=True)
class MatchInfo:
    """What a journal knows besides the records. A later note's value replaces an earlier one's."""

    root: Path  # the home that the journal is in now, which is not stored
    seat: Seat
    hellos: tuple[bytes, ...]
    secret: bytes  # shared by the two players, and the root of their resume tokens
    log: bytes  # the path, relative if it is in the home. It need not be valid Unicode
    started: int  # Unix time
    port: int = 0  # ours, when we last listened
    addresses: tuple[str, ...] = ()  # the opponent's
    relay: str | None = None  # HOST:PORT, or "public"
    relay_only: bool = False
    deck: Answer | None = None  # chosen on the command line
    fingerprint: bytes | None = None  # the secret of that deck's, if it is to be proved
    practice: str | None = None  # the bot that plays the other seat
    best_of: int = 1
    score: tuple[int, int, int] = (0, 0, 0)  # before this game: each seat's wins, and the draws
    number: int = 1  # of this game, among those played on its connection
    settled: bool = False  # nothing is left to send or to receive
    rolled_back: bool = False
    arbiter: ArbiterNote | None = None

    @classmethod
    def of(cls, journal: Path, notes: Sequence[Note]) -> Self:
        merged = {
            key: value for note in notes if "record" not in note for key, value in note.items()
        }
        if merged.keys() - {field.name for field in fields(cls)}:
            raise Unsupported("it holds facts that this one does not know")
        if "arbiter" in merged:
            merged["arbiter"] = ArbiterNote.read(merged["arbiter"])
        return cls(journal.parent.parent, **merged)  # type: ignore[arg-type]

    @property
    def log_path(self) -> Path:
        return self.root / self.log.decode(errors="surrogateescape")

    @property
    def arbiters_log_path(self) -> Path:
        """Where `arbiter.copy` is written out."""
        return self.root / "logs" / f"{self.log_path.stem}-{self.started}-arbiter{LOG_SUFFIX}"

    def header(self) -> "Header":
        from facedown.protocol.header import Header  # slow: it brings every game's rules
        from facedown.protocol.records import Record

        host, guest = cast(tuple[bytes, bytes], array(self.hellos, 2, "the hellos"))
        return Header.read(Record.decode(host), Record.decode(guest))


@contextmanager
def decoding_journal(path: Path) -> Iterator[None]:
    try:
        yield
    except Unsupported as reason:
        raise UserError(f"The match in {path} needs a newer facedown: {reason}.") from None
    except (Malformed, Misfit, TypeError):
        raise damaged(path) from None


def match_info_in(path: Path) -> MatchInfo:
    with decoding_journal(path):
        return MatchInfo.of(path, read_journal(path, records=False))


def has_ended(path: Path) -> bool:
    """Whether a player has resigned or signed the result. It needs no rules, which load slowly."""
    with decoding_journal(path):
        records = [note["record"] for note in read_journal(path) if "record" in note]
        kinds = (typed(unpack(typed(r, bytes, "a record")), tuple, "a record")[:1] for r in records)
        return any(kind in (("resignation",), ("closing",)) for kind in kinds)
