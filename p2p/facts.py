"""What is known of a saved match without replaying it. The lobby waits for this to import."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, fields
from pathlib import Path
from typing import TYPE_CHECKING, Self

from facedown.engines.game import Unsupported
from facedown.engines.questions import Answer, Seat
from facedown.p2p.addresses import Address
from facedown.p2p.errors import Trouble, damaged
from facedown.p2p.home import Home
from facedown.p2p.journal import Note, read_journal
from facedown.protocol.errors import Malformed, Misfit

if TYPE_CHECKING:
    from facedown.protocol.header import Header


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

    def header(self) -> "Header":
        from facedown.protocol.header import Header  # slow: it brings every game's rules
        from facedown.protocol.records import Record

        return Header.read(*map(Record.decode, self.hellos))


@contextmanager
def reading(path: Path) -> Iterator[None]:
    try:
        yield
    except Unsupported as reason:
        raise Trouble(f"The match in {path} needs a newer facedown: {reason}.") from None
    except (Malformed, Misfit, TypeError):
        raise damaged(path) from None


def journals(home: Home) -> list[Path]:
    """Every match's journal, the most recently played first."""
    paths = (home.root / "matches").glob("*.journal")
    return sorted(paths, key=lambda path: path.stat().st_mtime_ns, reverse=True)


def facts_in(path: Path) -> Facts:
    with reading(path):
        return Facts.of(path, read_journal(path, records=False)[0])
