"""Every kind of message that crosses a link. On the wire, each is the array `[kind, value]`."""

from dataclasses import dataclass
from typing import ClassVar, Self

from facedown.p2p.addresses import MAX_ADDRESSES, Address, as_ip
from facedown.protocol.encoding import blob, typed
from facedown.protocol.errors import Malformed
from facedown.protocol.hashing import SIZE
from facedown.protocol.records import Record
from facedown.protocol.safe_text import printable

MAX_CHAT = 400
MAX_BEST_OF = 99
MAX_WATCHERS = 64  # of one player
MAX_PUNCHED = 2  # addresses in one offer
STAMPS = 2**16  # a heartbeat's clock counts milliseconds up to this, and starts again


@dataclass(frozen=True)
class Message:
    """A bare one stands for a kind that is not read, such as one that a later release adds."""

    kind: ClassVar[str]

    def value(self) -> object:
        return None

    @classmethod
    def read(cls, value: object) -> Self:
        """Raises Malformed."""
        return cls()


@dataclass(frozen=True)
class Ping(Message):
    kind = "ping"  # a heartbeat, which also times the round trip
    stamp: int | None = None  # the sender's clock
    echo: int | None = None  # the receiver's last stamp, plus the time since it came

    def value(self) -> list[int | None] | None:
        return None if self.stamp is None else [self.stamp, self.echo]

    @classmethod
    def read(cls, value: object) -> Self:
        """Any value will do for a heartbeat."""
        items = value[:2] if isinstance(value, tuple) else ()
        return cls(*(each % STAMPS if type(each) is int else None for each in items))


class Chosen(Message):
    kind = "chosen"  # seat 0 will use this connection


class Done(Message):
    kind = "done"  # the sender holds both closing signatures


class Over(Message):
    kind = "over"  # in place of a goodbye, from a player who may want another game


class Again(Message):
    kind = "again"  # the sender agrees to that game


@dataclass(frozen=True)
class _WithRecord(Message):
    record: Record

    def value(self) -> bytes:
        return self.record.encode()

    @classmethod
    def read(cls, value: object) -> Self:
        return cls(Record.decode(typed(value, bytes, f"the {cls.kind}")))


class HelloMessage(_WithRecord):
    kind = "hello"


class RecordMessage(_WithRecord):
    kind = "record"


@dataclass(frozen=True)
class BestOf(Message):
    kind = "series"  # from the host, before its first hello
    games: int

    def value(self) -> int:
        return self.games

    @classmethod
    def read(cls, value: object) -> Self:
        games = typed(value, int, "the length of the series")
        if not 1 <= games <= MAX_BEST_OF:
            raise Malformed(f"a series is the best of 1 to {MAX_BEST_OF} games")
        return cls(games)


@dataclass(frozen=True)
class Chat(Message):
    kind = "chat"
    text: str

    def value(self) -> str:
        return self.text

    @classmethod
    def read(cls, value: object) -> Self:
        return cls(printable(typed(value, str, "the chat")[:MAX_CHAT]))


@dataclass(frozen=True)
class Watchers(Message):
    kind = "watchers"  # how many the sender serves: to the opponent, and to greet a watcher
    count: int

    def value(self) -> int:
        return self.count

    @classmethod
    def read(cls, value: object) -> Self:
        """It is only shown, so no value is worth stopping a match for."""
        return cls(min(max(value, 0), MAX_WATCHERS) if type(value) is int else 0)


@dataclass(frozen=True)
class Bye(Message):
    kind = "bye"
    reason: str | None = None  # given only before a match

    def value(self) -> str | None:
        return self.reason

    @classmethod
    def read(cls, value: object) -> Self:
        return cls(value if isinstance(value, str) else None)


@dataclass(frozen=True)
class Sync(Message):
    kind = "sync"  # opens play on each connection: how much of the match its sender holds
    steps: int
    yours: Record | None  # the latest record that it has from the receiver
    addresses: tuple[Address, ...]  # where it listens
    punch: bool = False  # whether it would leave this relayed connection for a direct one

    def value(self) -> dict[str, object]:
        return {
            "steps": self.steps,
            "yours": self.yours.encode() if self.yours else None,
            "addresses": [str(address) for address in self.addresses],
            **({"punch": True} if self.punch else {}),
        }

    @classmethod
    def read(cls, value: object) -> Self:
        found: dict[str, object] = typed(value, dict, "the sync")
        addresses = read_addresses(found.get("addresses"), MAX_ADDRESSES)
        return cls(
            typed(found.get("steps"), int, "the step count"),
            record_or_none(found.get("yours")),
            addresses,
            found.get("punch") is True,
        )


@dataclass(frozen=True)
class Punch(Message):
    kind = "punch"  # where to try for a direct connection, once both syncs have asked for one
    nonce: bytes
    dialling: tuple[Address, ...]  # the sender dials from these at the same moment
    listening: tuple[Address, ...] = ()  # these may let a call in at any time

    def value(self) -> dict[str, object]:
        return {
            "nonce": self.nonce,
            "dialling": [str(address) for address in self.dialling],
            "listening": [str(address) for address in self.listening],
        }

    @classmethod
    def read(cls, value: object) -> Self:
        found: dict[str, object] = typed(value, dict, "the punch")
        dialling = read_addresses(found.get("dialling"), MAX_PUNCHED)
        listening = read_addresses(found.get("listening"), MAX_PUNCHED - len(dialling))
        return cls(blob(found.get("nonce"), SIZE, "the punch's nonce"), dialling, listening)


class Go(Message):
    kind = "go"  # from seat 0: dial now


class Moved(Message):
    kind = "moved"  # the last on this connection: what follows is on the direct one


def read_count(value: object, what: str) -> int:
    if (count := typed(value, int, what)) < 0:
        raise Malformed(f"{what} is below zero")
    return count


def record_or_none(value: object) -> Record | None:
    return None if value is None else RecordMessage.read(value).record


def read_addresses(value: object, most: int) -> tuple[Address, ...]:
    texts: tuple[object, ...] = typed(value, tuple, "the addresses")
    try:
        addresses = [Address.read(typed(text, str, "an address")) for text in texts[:most]]
    except ValueError as fault:
        raise Malformed(str(fault)) from None
    # A peer does not get to make us look up names.
    return tuple(address for address in addresses if as_ip(address.host))


Kinds = tuple[type[Message], ...]
# A link acts on these itself, in any game and between games.
LINK_KINDS: Kinds = (Ping, Punch, Go, Moved)
KINDS: Kinds = (RecordMessage, HelloMessage, BestOf, Chosen, Sync, Chat, Done, Over, Again, Bye)
