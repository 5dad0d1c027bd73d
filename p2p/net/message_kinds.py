"""Every kind of message that crosses a link. On the wire, each is the array `[kind, value]`."""

from dataclasses import dataclass
from typing import ClassVar, Self

from facedown.p2p.addresses import MAX_ADDRESSES, Address, as_ip
from facedown.protocol.encoding import typed
from facedown.protocol.errors import Malformed
from facedown.protocol.records import Record
from facedown.protocol.safe_text import printable

MAX_CHAT = 400
MAX_BEST_OF = 99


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


class Ping(Message):
    kind = "ping"  # a heartbeat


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

    def value(self) -> dict[str, object]:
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
            None if yours is None else RecordMessage.read(yours).record,
            # A peer does not get to make us look up names.
            tuple(address for address in addresses if as_ip(address.host)),
        )


Kinds = tuple[type[Message], ...]
KINDS = (RecordMessage, HelloMessage, BestOf, Chosen, Sync, Chat, Ping, Done, Over, Again, Bye)
