"""What hosting, joining and resuming have in common: who we are, and a seat at a match."""

from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

from facedown.engines.questions import Answer, Seat
from facedown.p2p.home import Home
from facedown.p2p.line import Line
from facedown.p2p.link import Link
from facedown.p2p.log_copy import check_unused
from facedown.p2p.network import Network
from facedown.p2p.opponents import Opponents
from facedown.p2p.store import SavedMatch
from facedown.protocol.encoding import typed
from facedown.protocol.errors import Malformed
from facedown.protocol.header import Header, Hello
from facedown.protocol.records import Record


@dataclass(frozen=True)
class Seated:
    saved: SavedMatch
    line: Line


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

    def check(self) -> None:
        """Find what would stop a match from being saved, before anyone is kept waiting."""
        if self.log:
            check_unused(self.log)
        Opponents(self.home).check()

    def save_new(
        self, header: Header, seat: Seat, secret: bytes, network: Network, **more: object
    ) -> SavedMatch:
        relay = str(network.relay) if network.relay else None
        more |= {"relay": relay, "relay_only": network.relay_only}
        more |= {"deck": self.deck, "practice": self.practice, "best_of": self.best_of}
        return SavedMatch.create(self.home, header, seat, secret, self.log, **more)

    def warn_of_new_key(self, opponent: Hello) -> None:
        if not self.practice and (warning := Opponents(self.home).warning(opponent)):
            self.notice(warning)

    def remember(self, opponent: Hello) -> None:
        if not self.practice:
            Opponents(self.home).remember(opponent)


def read_hello(link: Link, value: object, seat: Seat) -> Hello:
    """The hello in a message, if it is signed with the key that TLS proved. Raises Malformed."""
    hello = Hello.read(Record.decode(typed(value, bytes, "the hello")), seat)
    if hello.key != link.peer:
        raise Malformed("the hello is signed with a different key from the connection's")
    return hello
