"""The kinds of message between a league's organiser and a player or a watcher.

docs/reference/wire.md gives their order.
"""

from dataclasses import dataclass
from enum import StrEnum
from typing import NamedTuple, Self

from facedown.p2p.addresses import MAX_ADDRESSES, Address
from facedown.p2p.net.arbiter_messages import TurnedAway
from facedown.p2p.net.message_kinds import (
    Bye,
    HelloMessage,
    Kinds,
    Message,
    read_addresses,
    read_count,
)
from facedown.protocol.encoding import array, blob, typed
from facedown.protocol.errors import Malformed
from facedown.protocol.hashing import SIZE
from facedown.protocol.league.events import Place, Registration, read_event
from facedown.protocol.records import Record

LEAGUE_SILENCE_SECONDS = 10  # after which either side gives a connection up


def _place(value: object) -> Place:
    return Place(*(read_count(each, "a place") for each in array(value, 3, "the game's place")))


def _time(value: object) -> int | None:
    return None if value is None else read_count(value, "the time left")


@dataclass(frozen=True)
class Attend(Message):
    kind = "attend"  # a caller's first word, if it wants the league's file and its news
    held: int = 0  # records of the file. The last of them is sent again, to show a fork

    def value(self) -> int:
        return self.held

    @classmethod
    def read(cls, value: object) -> Self:
        return cls(read_count(value, "the count of records"))


@dataclass(frozen=True)
class WatchTable(Message):
    kind = "watch-table"  # a caller's first word, after which this is a watcher's connection
    round: int
    table: int

    def value(self) -> list[int]:
        return [self.round, self.table]

    @classmethod
    def read(cls, value: object) -> Self:
        return cls(*(read_count(each, "a round or table") for each in array(value, 2, "the table")))


@dataclass(frozen=True)
class Enter(Message):
    kind = "enter"
    entry: Registration

    def value(self) -> dict[str, object]:
        return vars(self.entry)

    @classmethod
    def read(cls, value: object) -> Self:
        return cls(typed(read_event("registration", value), Registration, "the entry"))


class Leave(Message):
    kind = "leave"  # the sender drops out of the league


@dataclass(frozen=True)
class Filed(Message):
    kind = "filed"  # the next record of the league's file
    record: bytes

    def value(self) -> bytes:
        return self.record

    @classmethod
    def read(cls, value: object) -> Self:
        return cls(typed(value, bytes, "the league's record"))


@dataclass(frozen=True)
class Entered(Message):
    kind = "entered"  # the caller's key is a player's
    token: bytes  # with which it comes back

    def value(self) -> bytes:
        return self.token

    @classmethod
    def read(cls, value: object) -> Self:
        return cls(blob(value, SIZE, "the token"))


class Declined(TurnedAway):
    kind = "declined"  # the answer to a request. The connection stays


@dataclass(frozen=True)
class Called(Message):
    kind = "called"  # sign your hello for this game
    place: Place
    host: Record | None = None  # for the guest, the hello to answer

    def value(self) -> list[object]:
        return [[*self.place], self.host and self.host.encode()]

    @classmethod
    def read(cls, value: object) -> Self:
        place, host = array(value, 2, "the call")
        return cls(_place(place), None if host is None else HelloMessage.read(host).record)


@dataclass(frozen=True)
class HelloFor(Message):
    kind = "hello-for"  # the answer to a call
    place: Place
    hello: Record

    def value(self) -> list[object]:
        return [[*self.place], self.hello.encode()]

    @classmethod
    def read(cls, value: object) -> Self:
        place, hello = array(value, 2, "the hello")
        return cls(_place(place), HelloMessage.read(hello).record)


@dataclass(frozen=True)
class Matched(Message):
    kind = "matched"  # the one match for this game: save it, and present it to the arbiter
    host: Record
    guest: Record
    secret: bytes  # by which the two seats look for each other
    token: bytes  # this seat's at the arbiter, which works from the first call

    def value(self) -> list[bytes]:
        return [self.host.encode(), self.guest.encode(), self.secret, self.token]

    @classmethod
    def read(cls, value: object) -> Self:
        *hellos, secret, token = array(value, 4, "the match")
        host, guest = (HelloMessage.read(each).record for each in hellos)
        return cls(host, guest, blob(secret, SIZE, "the secret"), blob(token, SIZE, "the token"))


@dataclass(frozen=True)
class Listening(Message):
    kind = "listening"  # where a seat can be dialled. It is passed to its opponent alone
    place: Place
    addresses: tuple[Address, ...]

    def value(self) -> list[object]:
        return [[*self.place], [*map(str, self.addresses)]]

    @classmethod
    def read(cls, value: object) -> Self:
        place, addresses = array(value, 2, "the addresses")
        return cls(_place(place), read_addresses(addresses, MAX_ADDRESSES))


class Doing(StrEnum):
    PLAYING = "playing"  # connected, in an admitted game
    CALLED = "called"  # connected, and has yet to take the seat
    WAITING = "waiting"  # connected, and waits for the opponent to take theirs
    ABSENT = "absent"


class SeatNews(NamedTuple):
    doing: Doing
    left: int | None  # milliseconds until it is a no-show, if it is being timed


@dataclass(frozen=True)
class Board(Message):
    kind = "board"  # what the file does not say. It follows each batch of records
    tables: dict[int, tuple[SeatNews, ...]]  # the open ones by number, in the pairing's order
    round_left: int | None = None  # milliseconds
    is_running: bool = True  # the organiser's clock
    is_paused: bool = False  # the next round waits for the organiser's word

    def value(self) -> dict[str, object]:
        tables = [
            [number, [[seat.doing.value, seat.left] for seat in seats]]
            for number, seats in self.tables.items()
        ]
        flags = {"running": self.is_running, "paused": self.is_paused}
        return {"tables": tables, "left": self.round_left, **flags}

    @classmethod
    def read(cls, value: object) -> Self:
        found: dict[str, object] = typed(value, dict, "the board")
        rows = (array(each, 2, "a table") for each in typed(found.get("tables"), tuple, "tables"))
        tables = {
            read_count(number, "a table"): tuple(map(_seat_news, array(seats, 2, "the seats")))
            for number, seats in rows
        }
        flags = (found.get(name) is True for name in ("running", "paused"))
        return cls(tables, _time(found.get("left")), *flags)


def _seat_news(value: object) -> SeatNews:
    doing, left = array(value, 2, "a seat")
    if doing not in [*Doing]:
        raise Malformed("a seat is in no known state")
    return SeatNews(Doing(str(doing)), _time(left))


FROM_CALLER: Kinds = (Attend, WatchTable, Enter, Leave, HelloFor, Listening, Bye)
FROM_ORGANISER: Kinds = (
    *(Filed, Board, Entered, Declined),
    *(Called, Matched, Listening, TurnedAway, Bye),
)
