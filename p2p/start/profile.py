"""Who we are at a new match, and how it is to be saved."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Self

from facedown.engines.questions import Answer, Seat
from facedown.p2p.net.arbiter_code import ArbiterCode
from facedown.p2p.net.network import Network
from facedown.p2p.storage.arbiter_note import ArbiterNote
from facedown.p2p.storage.fingerprints import StoredFingerprint
from facedown.p2p.storage.home import Home
from facedown.p2p.storage.log_writer import check_unused
from facedown.p2p.storage.opponents import Opponents
from facedown.p2p.storage.saved_match import SavedMatch
from facedown.protocol.header import Header, Hello

Brought = Answer | StoredFingerprint | None  # None if the deck is to be asked for in the match


@dataclass(frozen=True)
class Profile:
    home: Home
    name: str
    network: Network
    notice: Callable[[str], None]
    log: Path | None = None
    deck: Answer | None = None
    practice: str | None = None  # the bot in the other seat
    best_of: int = 1
    arbiter: ArbiterCode | None = None
    fingerprint: bytes | None = None  # the secret of that deck's, if it is to be proved

    def bringing(self, deck: Brought) -> Self:
        if isinstance(deck, StoredFingerprint):
            return replace(self, deck=deck.deck, fingerprint=deck.secret)
        return replace(self, deck=deck)

    def check(self) -> None:
        """Find what would stop a match from being saved, before anyone is kept waiting."""
        if self.log:
            check_unused(self.log)
        Opponents(self.home).read()

    def save_new(
        self, header: Header, seat: Seat, secret: bytes, network: Network, **more: object
    ) -> SavedMatch:
        relay = str(network.relay) if network.relay else None
        more |= {"relay": relay, "relay_only": network.relay_only}
        more |= {"deck": self.deck, "practice": self.practice, "best_of": self.best_of}
        if header.terms.arbiter:
            assert self.arbiter, "a seat that cannot reach its arbiter could be ruled late"
            more["arbiter"] = ArbiterNote(str(self.arbiter)).as_map()
        more |= {"fingerprint": self.fingerprint}
        return SavedMatch.create(self.home, header, seat, secret, self.log, **more)

    def warn_of_new_key(self, opponent: Hello) -> None:
        if not self.practice and (warning := Opponents(self.home).warning(opponent)):
            self.notice(warning)

    def remember(self, opponent: Hello) -> None:
        if not self.practice:
            Opponents(self.home).remember(opponent)
