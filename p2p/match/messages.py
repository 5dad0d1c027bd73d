"""What the two sides tell each other besides records. None of it enters the log."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Self

import trio

from facedown.engines.questions import Seat
from facedown.p2p.addresses import MAX_ADDRESSES, Address, as_ip
from facedown.protocol.encoding import typed
from facedown.protocol.errors import Malformed
from facedown.protocol.records import Kind, Record
from facedown.protocol.referee import Referee
from facedown.protocol.safe_text import printable

MAX_CHAT = 400
CHAT_BURST = 10
MAX_BEST_OF = 99


def chat_in(value: object) -> str:
    return printable(typed(value, str, "the chat")[:MAX_CHAT])


def best_of_in(value: object) -> int:
    best_of = typed(value, int, "the length of the series")
    if not 1 <= best_of <= MAX_BEST_OF:
        raise Malformed(f"a series is the best of 1 to {MAX_BEST_OF} games")
    return best_of


def record_in(value: object) -> Record:
    return Record.decode(typed(value, bytes, "the record"))


@dataclass(frozen=True)
class Sync:
    """The first message on every connection: how much of the match its sender holds."""

    steps: int
    yours: Record | None  # the latest record that it has from the receiver
    addresses: tuple[Address, ...]  # where it listens

    @classmethod
    def of(cls, referee: Referee, seat: Seat, addresses: tuple[Address, ...]) -> Self:
        return cls(len(referee.steps), referee.latest_from(1 - seat), addresses)

    def as_map(self) -> dict[str, object]:
        return {
            "steps": self.steps,
            "yours": self.yours.encode() if self.yours else None,
            "addresses": [str(address) for address in self.addresses],
        }

    @classmethod
    def read(cls, value: object) -> Self:
        found: dict[str, object] = typed(value, dict, "the sync")
        texts: tuple[object, ...] = typed(found.get("addresses"), tuple, "the addresses")
        try:
            addresses = [Address.read(typed(t, str, "an address")) for t in texts[:MAX_ADDRESSES]]
        except ValueError as fault:
            raise Malformed(str(fault)) from None
        yours = found.get("yours")
        return cls(
            typed(found.get("steps"), int, "the step count"),
            None if yours is None else record_in(yours),
            # A peer does not get to make us look up names.
            tuple(address for address in addresses if as_ip(address.host)),
        )

    def shows_rollback(self, referee: Referee, seat: Seat, own: Sequence[Record]) -> bool:
        """Whether the peer proves that we signed something that our journal lacks."""
        if self.yours is None or self.yours in own:
            return False
        if referee.authenticate(self.yours).seat != seat:
            raise Malformed("the record that it holds of ours is its own")
        return True

    def lacks(self, own: Sequence[Record]) -> list[Record]:
        """What to send again, in the order first sent. A repeat does no harm."""
        return [
            record
            for record in own
            if record.kind is not Kind.ENTRY or record.envelope.step > self.steps
        ]


class RateLimit:
    """Allows a burst at once, and then one a second."""

    def __init__(self, burst: int) -> None:
        self.dropped = 0
        self._burst, self._allowance = burst, float(burst)
        self._then = trio.current_time()

    def allows(self) -> bool:
        now = trio.current_time()
        self._allowance, self._then = min(self._allowance + now - self._then, self._burst), now
        if self._allowance < 1:
            self.dropped += 1
            return False
        self._allowance -= 1
        return True
