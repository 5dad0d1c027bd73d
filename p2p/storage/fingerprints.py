"""The deck fingerprints in a home. Each file holds a list and its secret, and can be published."""

import json
import re
import secrets
from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Self

from filelock import FileLock

from facedown.engines.cardsets.card_set import CardSet, list_answer
from facedown.engines.cardsets.deck_choice import kinds_in
from facedown.engines.decklists import MAX_BYTES, Listed
from facedown.engines.game import Game
from facedown.engines.questions import Answer
from facedown.p2p.errors import UserError, from_newer_release, writing
from facedown.p2p.storage.home import Home, files_in, is_file, keep_private, write_whole
from facedown.protocol.errors import Malformed
from facedown.protocol.header import has_secret_decks
from facedown.protocol.proofs import group
from facedown.protocol.proofs.fingerprint import Fingerprinted, bases_of
from facedown.protocol.proofs.group import Point
from facedown.protocol.safe_text import printable

FORMAT, VERSION = "facedown fingerprint", 1
_FOLDER = "fingerprints"
_HEX = re.compile(r"[0-9a-f]{64}")
_NOT_ONE = "it is not a fingerprint's file, or it is damaged"
_RESTORE = "Restore it from a backup. If you have none, move it away: its fingerprint is lost."


class FalseList(Exception):
    """A list and a secret that do not give the fingerprint beside them."""


@dataclass(frozen=True)
class StoredFingerprint:
    deck: Answer
    secret: bytes
    opening: Fingerprinted
    is_new: bool = field(default=False, compare=False)

    @property
    def point(self) -> Point:
        return self.opening.point


@dataclass(frozen=True)
class FingerprintFile:
    """What a file says, which may be false."""

    game: str
    card_set: bytes  # its hash
    point: Point
    cards: dict[str, int]
    secret: bytes
    names: tuple[str, ...] = ()  # what its owner has called the deck
    league: str = ""  # the id of the one that it was made for

    def as_map(self) -> dict[str, object]:
        """Without the league, or the names, which may be private paths."""
        return {
            "format": FORMAT,
            "version": VERSION,
            "game": self.game,
            "set": self.card_set.hex(),
            "fingerprint": self.point.hex(),
            "cards": self.cards,
            "secret": self.secret.hex(),
        }

    @classmethod
    def read(cls, path: Path, advice: str = "") -> Self:
        """Raises UserError."""
        try:
            with path.open("rb") as file:
                found = json.loads(file.read(MAX_BYTES), object_pairs_hook=_no_repeats)
            return cls._parse(found, path)
        except OSError as error:
            reason = str(error.strerror)
        except Malformed as fault:
            reason = str(fault)
        except (ValueError, RecursionError):
            reason = _NOT_ONE
        raise UserError(f"Cannot read {path}: {reason}. {advice}".rstrip())

    @classmethod
    def _parse(cls, found: object, path: Path) -> Self:
        if not isinstance(found, dict) or found.get("format") != FORMAT:
            raise Malformed(_NOT_ONE)
        if type(version := found.get("version")) is int and version > VERSION:
            raise from_newer_release(path)
        game, cards, names = found.get("game"), found.get("cards"), found.get("names", [])
        codes = [found.get(key) for key in ("set", "fingerprint", "secret")]
        if not (
            version == VERSION
            and isinstance(game, str)
            and isinstance(names, list)
            and isinstance(cards, dict)
            and all(type(count) is int and 0 < count < 1000 for count in cards.values())
            and all(isinstance(code, str) and _HEX.fullmatch(code) for code in codes)
        ):
            raise Malformed(_NOT_ONE)
        card_set, point, secret = (bytes.fromhex(str(code)) for code in codes)
        league = str(found.get("league", ""))
        return cls(game, card_set, point, cards, secret, tuple(map(str, names)), league)

    def serves(self, card_set: CardSet, league: str = "") -> bool:
        return self.is_for(card_set) and self.league == league

    def is_for(self, card_set: CardSet) -> bool:
        return self.card_set == bases_of(card_set).card_set

    def opened(self, card_set: CardSet) -> StoredFingerprint:
        """Raises FalseList, unless it is a legal deck of that set which gives the fingerprint."""
        for name in self.cards:
            if name not in card_set.kinds:
                raise FalseList(f'the set has no card called "{printable(name[:80])}"')
        if problems := card_set.deck_problems([Listed(0, *each) for each in self.cards.items()]):
            raise FalseList(f"it is not a legal deck: {problems[0].message.rstrip('.')}")
        deck = list_answer(card_set, self.cards)
        with suppress(Malformed):
            opening = Fingerprinted.of(card_set, deck, self.secret)
            if opening.point == self.point:
                return StoredFingerprint(deck, self.secret, opening)
        raise FalseList("its cards and its secret do not give that fingerprint")


def _no_repeats(pairs: list[tuple[str, object]]) -> dict[str, object]:
    """Or a published file could show its readers a count that is not the one checked."""
    if len(found := dict(pairs)) < len(pairs):
        raise Malformed("it names a card or a field twice")
    return found


def secret_set(game: Game) -> CardSet:
    """Raises UserError for a game that can have no fingerprints."""
    if not (game.card_set and has_secret_decks(game)):
        raise UserError(
            f"{game.title} has no fingerprints, since each player's {game.deck_word} is public."
        )
    return game.card_set


def counts_of(card_set: CardSet, deck: Answer) -> dict[str, int]:
    return dict(Counter(card_set.names[kind] for kind in sorted(kinds_in(card_set, deck))))


def path_of(home: Home, point: Point) -> Path:
    return home.root / _FOLDER / f"{point.hex()}.json"


def stored_paths(home: Home) -> list[Path]:
    return files_in(home.root / _FOLDER, re.compile(rf"{_HEX.pattern}\.json").fullmatch)


def stored_files(home: Home) -> Iterator[FingerprintFile]:
    """Raises UserError for a damaged one, which may be that of the deck that is wanted."""
    return map(_read_stored, stored_paths(home))


def _read_stored(path: Path) -> FingerprintFile:
    keep_private(path)
    found = FingerprintFile.read(path, _RESTORE)
    if found.point.hex() != path.stem:
        raise _damaged(path, "it holds another fingerprint")
    return found


def _damaged(path: Path, reason: object) -> UserError:
    return UserError(f"{path} is damaged: {reason}. {_RESTORE}")


def _opened(home: Home, found: FingerprintFile, card_set: CardSet) -> StoredFingerprint:
    try:
        return found.opened(card_set)
    except FalseList as reason:
        raise _damaged(path_of(home, found.point), reason) from None


def fingerprint_deck(
    home: Home, game: Game, deck: Answer, name: str, league: str = ""
) -> StoredFingerprint:
    """The stored fingerprint of a legal deck, or else a new one, which is on the disk by then.

    Each league has its own, or a list seen or published elsewhere would be known on entry.
    """
    card_set = secret_set(game)
    cards, folder = counts_of(card_set, deck), home.folder(_FOLDER)
    with writing(folder), FileLock(home.folder("locks") / _FOLDER):  # one list, one fingerprint
        same = [f for f in stored_files(home) if f.cards == cards and f.serves(card_set, league)]
        found = same[0] if same else _new_file(card_set, deck)
        stored = _opened(home, found, card_set)
        if name not in found.names:
            private = {"names": [*found.names, name], **({"league": league} if league else {})}
            text = json.dumps(found.as_map() | private, indent=2)
            write_whole(path_of(home, found.point), f"{text}\n".encode())
    return replace(stored, is_new=not same)


def _new_file(card_set: CardSet, deck: Answer) -> FingerprintFile:
    secret = group.scalar_bytes(group.random_scalar(secrets.token_bytes))
    made, cards = Fingerprinted.of(card_set, deck, secret), counts_of(card_set, deck)
    return FingerprintFile(card_set.game, made.bases.card_set, made.point, cards, secret)


def stored_file(home: Home, point: Point) -> FingerprintFile:
    if not is_file(path := path_of(home, point)):
        raise UserError(
            f"The secret of fingerprint {point.hex()} is not in {path.parent}, and its deck cannot "
            f"be proved without it. Copy {path.name} from the home that made it, or from a backup."
        )
    return _read_stored(path)


def stored_fingerprint(home: Home, game: Game, point: Point) -> StoredFingerprint:
    """From a fingerprint back to its list and secret. Raises UserError."""
    card_set, found = secret_set(game), stored_file(home, point)
    if not found.is_for(card_set):
        raise UserError(f"Fingerprint {point.hex()} was made with another card set than this one.")
    return _opened(home, found, card_set)
