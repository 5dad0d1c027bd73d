"""The kinds of message between a seat and an arbiter. docs/reference/wire.md gives their order."""

from collections.abc import Iterable
from dataclasses import dataclass
from enum import StrEnum
from typing import Self

from facedown.engines.questions import SEATS, Seat
from facedown.p2p.net.message_kinds import (
    Bye,
    HelloMessage,
    Kinds,
    Message,
    RecordMessage,
    read_count,
    record_or_none,
)
from facedown.p2p.net.wire_version import WIRE_TAGS
from facedown.protocol.encoding import blob, typed
from facedown.protocol.errors import Malformed
from facedown.protocol.hashing import SIZE
from facedown.protocol.header import read_time_limit
from facedown.protocol.records import Kind, Record
from facedown.protocol.referee import Referee
from facedown.protocol.safe_text import printable

ARBITER_SILENCE_SECONDS = 10  # after which either side gives a connection up
_LONGEST_REASON = 300


@dataclass(frozen=True)
class Serves(Message):
    kind = "serves"  # the arbiter's first word
    limit: int  # milliseconds

    def value(self) -> dict[str, object]:
        return {"limit": self.limit}

    @classmethod
    def read(cls, value: object) -> Self:
        found: dict[str, object] = typed(value, dict, "the greeting")
        return cls(read_time_limit(found.get("limit")))


def _mark(referee: Referee, steps: int) -> bytes:
    """A step's entries hold the digest of all before them, so this covers the whole history."""
    last = referee.steps[steps - 1].values() if steps else ()
    return WIRE_TAGS.hash("holds", referee.header.match, *(each.encode() for each in last))


@dataclass(frozen=True)
class Holds(Message):
    kind = "holds"  # the sync, which shows a fork as well as a count
    steps: int
    mark: bytes
    yours: Record | None = None  # from the arbiter: the latest record that it has from the seat

    @classmethod
    def of(cls, referee: Referee, yours: Record | None = None) -> Self:
        return cls(len(referee.steps), _mark(referee, len(referee.steps)), yours)

    def lacks(self, referee: Referee, held: Iterable[Record]) -> list[Record]:
        """What to send, of the records that our referee took. After a fork, that is all of them."""
        shared = min(self.steps, len(referee.steps))
        if shared == self.steps and _mark(referee, shared) != self.mark:
            shared = 0
        return [each for each in held if each.kind is not Kind.ENTRY or each.envelope.step > shared]

    def value(self) -> dict[str, object]:
        return {"steps": self.steps, "mark": self.mark, "yours": self.yours and self.yours.encode()}

    @classmethod
    def read(cls, value: object) -> Self:
        found: dict[str, object] = typed(value, dict, "the sync")
        steps = read_count(found.get("steps"), "the step count")
        mark = blob(found.get("mark"), SIZE, "the mark")
        return cls(steps, mark, record_or_none(found.get("yours")))


class Waiting(Message):
    kind = "waiting"  # the other seat has yet to present the match


@dataclass(frozen=True)
class Admitted(Message):
    kind = "admitted"  # both seats have presented the match, and it is stored
    token: bytes  # with which this seat comes back

    def value(self) -> bytes:
        return self.token

    @classmethod
    def read(cls, value: object) -> Self:
        return cls(blob(value, SIZE, "the token"))


@dataclass(frozen=True)
class TurnedAway(Message):
    kind = "turned-away"  # the arbiter's last word on a connection
    reason: str  # completes "The arbiter says: ..."
    is_final: bool  # whether trying again with this match is of no use
    is_paused: bool = False  # whether its clock stands still for as long as the reason holds

    def value(self) -> dict[str, object]:
        return {"reason": self.reason, "final": self.is_final, "paused": self.is_paused}

    @classmethod
    def read(cls, value: object) -> Self:
        found: dict[str, object] = typed(value, dict, "the refusal")
        reason = typed(found.get("reason"), str, "the reason")[:_LONGEST_REASON]
        return cls(printable(reason), found.get("final") is True, found.get("paused") is True)


@dataclass(frozen=True)
class Stored(Message):
    kind = "stored"
    count: int  # of the seat's records on this connection: each is now on disk, or of no use

    def value(self) -> int:
        return self.count

    @classmethod
    def read(cls, value: object) -> Self:
        return cls(read_count(value, "the count"))


@dataclass(frozen=True)
class Timer(Message):
    kind = "timer"  # the arbiter's clock. The first on a connection also ends the catching up
    step: int
    seat: Seat | None  # whose clock it is, if anyone's
    left: int  # milliseconds of the limit, or of the grace
    is_grace: bool = False
    is_running: bool = True
    has_opponent: bool = False  # whether the other seat is connected to the arbiter

    def value(self) -> dict[str, object]:
        flags = {"grace": self.is_grace, "running": self.is_running, "opponent": self.has_opponent}
        return {"step": self.step, "seat": self.seat, "left": self.left, **flags}

    @classmethod
    def read(cls, value: object) -> Self:
        found: dict[str, object] = typed(value, dict, "the timer")
        seat = None if found.get("seat") is None else typed(found["seat"], int, "the seat")
        if seat not in (None, *SEATS):
            raise Malformed("the timer names no seat")
        step, left = (
            read_count(found.get("step"), "the step"),
            read_count(found.get("left"), "the time"),
        )
        flags = (found.get(name) is True for name in ("grace", "running", "opponent"))
        return cls(step, seat, left, *flags)


@dataclass(frozen=True)
class Claim(Message):
    kind = "claim"  # the other seat's entry for this step is late
    step: int

    def value(self) -> int:
        return self.step

    @classmethod
    def read(cls, value: object) -> Self:
        return cls(read_count(value, "the step"))


class Withdraw(Message):
    kind = "withdraw"  # the sender's claim


class Finding(StrEnum):
    MOVED = "moved"  # the entry has come, and has been passed on
    FORFEIT = "forfeit"
    ENDED = "ended"  # otherwise: the arbiter's log has just been sent as `Copied` records
    GROUNDLESS = "groundless"  # the arbiter is not waiting for the other seat alone


class Copied(RecordMessage):
    kind = "copied"  # one record of the arbiter's log, hellos first


@dataclass(frozen=True)
class Ruling(Message):
    kind = "ruling"  # the answer to a claim
    step: int  # the claim's
    finding: Finding
    forfeit: Record | None = None

    def value(self) -> dict[str, object]:
        forfeit = self.forfeit and self.forfeit.encode()
        return {"step": self.step, "finding": self.finding.value, "forfeit": forfeit}

    @classmethod
    def read(cls, value: object) -> Self:
        found: dict[str, object] = typed(value, dict, "the ruling")
        try:
            finding = Finding(typed(found.get("finding"), str, "the finding"))
        except ValueError:
            raise Malformed("the finding is of no known kind") from None
        forfeit = record_or_none(found.get("forfeit"))
        if (finding is Finding.FORFEIT) != (forfeit is not None and forfeit.kind is Kind.FORFEIT):
            raise Malformed("the ruling and its record disagree")
        return cls(read_count(found.get("step"), "the step"), finding, forfeit)


FROM_SEAT: Kinds = (RecordMessage, HelloMessage, Holds, Claim, Withdraw, Bye)
FROM_ARBITER: Kinds = (
    *(RecordMessage, Timer, Stored, Copied, Ruling),
    *(Waiting, Admitted, Holds, TurnedAway),
)
