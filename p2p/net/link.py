"""Messages to and from the peer, with heartbeats, over a connection that can be replaced."""

import math
from collections.abc import Awaitable, Callable
from contextlib import suppress
from typing import NoReturn

import trio
from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PublicKey

from facedown.engines.questions import Seat
from facedown.p2p.net.eager_lock import EagerLock
from facedown.p2p.net.link_route import LinkRoute, RoundTripMeter, RouteKind
from facedown.p2p.net.message_kinds import (
    KINDS,
    LINK_KINDS,
    Go,
    HelloMessage,
    Kinds,
    Message,
    Moved,
    Ping,
    Punch,
)
from facedown.protocol.encoding import array, pack, typed, unpack
from facedown.protocol.errors import Malformed
from facedown.protocol.header import Hello
from facedown.protocol.logfile import frame
from facedown.protocol.records import MAX_RECORD

HEARTBEAT_SECONDS = 2  # any more often would be a burden on a public relay
SILENCE_SECONDS = 4
MESSAGE_SECONDS = 120  # for one message to arrive whole, however steadily it drips
MAX_MESSAGE = MAX_RECORD + 1024

BROKEN = (trio.BrokenResourceError, trio.ClosedResourceError)


class LinkDown(Exception):
    pass


def read_message(data: bytes, kinds: Kinds) -> Message:
    """Any other kind comes as a bare Message, whatever its value. Raises Malformed."""
    kind, value = array(unpack(data), 2, "the message")
    typed(kind, str, "the message's kind")
    return next((each for each in kinds if each.kind == kind), Message).read(value)


class Channel:
    """One encrypted connection, read a message at a time."""

    def __init__(self, stream: trio.abc.Stream, kind: RouteKind, round_trip: float | None) -> None:
        self.stream, self.kind, self.meter = stream, kind, RoundTripMeter(round_trip)
        self._received = bytearray()

    async def next(self, silence: float, most: int = MAX_MESSAGE) -> bytes:
        await self._fill(4, silence, math.inf)
        size = int.from_bytes(self._received[:4])
        if size > most:
            raise Malformed(f"a message is over {most} bytes")
        await self._fill(4 + size, silence, trio.current_time() + MESSAGE_SECONDS)
        data = bytes(self._received[4 : 4 + size])
        del self._received[: 4 + size]
        return data

    async def _fill(self, size: int, silence: float, deadline: float) -> None:
        while len(self._received) < size:
            chunk: bytes | bytearray = b""
            with trio.move_on_at(min(trio.current_time() + silence, deadline)), suppress(*BROKEN):
                chunk = await self.stream.receive_some()
            if not chunk:
                raise LinkDown
            self._received += chunk


class Link:
    def __init__(
        self,
        stream: trio.abc.Stream,
        peer: Ed25519PublicKey,
        kind: RouteKind = "direct",
        round_trip: float | None = None,
    ) -> None:
        self.peer = peer
        self.on_news: Callable[[], None] = lambda: None  # called after a heartbeat or a move
        self.heartbeat_at = -math.inf  # when the peer's last one came
        self.was_punched = False
        self._pass_on, self.punch_messages = trio.open_memory_channel[Punch | Go](2)
        self.closed = trio.Event()
        self.channel = Channel(stream, kind, round_trip)
        self._reading = self._writing = self._newest = self.channel  # they differ during a move
        self._peer_moved = False  # it has finished with the connection that we are reading
        self._moving = trio.lowlevel.ParkingLot()  # woken at each stage of a move
        self._outbox: list[bytes] = []
        self._posted = trio.Event()
        self._flushed = trio.Event()
        self._sending = EagerLock()
        self._sent_at = self._beaten_at = trio.current_time()

    @property
    def route(self) -> LinkRoute:
        return LinkRoute(self.channel.kind, self.channel.meter.seconds)

    def post(self, message: Message) -> None:
        """Queue a message. This never waits, so a peer that does not read cannot stall us."""
        self._outbox.append(frame(pack([message.kind, message.value()])))
        self._posted.set()

    async def flush(self) -> None:
        """Send all that is queued in one write: the relay delays a second one. Raises LinkDown."""
        async with self._sending:
            await trio.lowlevel.checkpoint_if_cancelled()  # while all is still in the outbox
            if (newest := self._newest) is not self._writing:
                self.post(Moved())
            burst, self._outbox = b"".join(self._outbox), []
            if self._posted.is_set():  # otherwise `keep_sending` may be waiting on it
                self._posted = trio.Event()
            try:
                if burst:
                    await self._writing.stream.send_all(burst)
            except BROKEN:
                raise LinkDown from None
            if newest is not self._writing:
                self._writing = newest
                self._moving.unpark_all()
            self._sent_at = trio.current_time()
            self._flushed.set()
            self._flushed = trio.Event()

    async def hurry(self) -> None:
        """Let what is posted go out ahead of the caller's other work, unless the link is slow."""
        with trio.move_on_after(0.01):
            await self._flushed.wait()

    async def send(self, message: Message) -> None:
        self.post(message)
        await self.flush()

    async def receive_due(self, silence: float, *, only: Kinds) -> Message:
        """A message that waits on no player, so heartbeats alone cannot put it off for ever."""
        with trio.move_on_after(MESSAGE_SECONDS):
            return await self.receive(silence, only=only)
        raise LinkDown

    async def receive(self, silence: float = SILENCE_SECONDS, *, only: Kinds = KINDS) -> Message:
        """The next message that is not the link's own. Raises LinkDown or Malformed.

        A kind that is not among `only` comes as a bare Message, whatever its value.
        """
        while True:
            if self._peer_moved:
                await self._follow_peer()
            match message := read_message(await self._reading.next(silence), (*only, *LINK_KINDS)):
                case Ping():
                    self.heartbeat_at = trio.current_time()
                    self._reading.meter.hear(message)
                    self.on_news()
                case Moved():
                    self._peer_moved = True
                case Punch() | Go():
                    with suppress(trio.WouldBlock):  # an honest peer sends one of each
                        self._pass_on.send_nowait(message)
                case _:
                    return message

    async def move_to(self, new: Channel) -> None:
        """Carry on over another connection, and close the old one once both sides have left it.

        Each side ends its half of the old connection with Moved, and reads the new one only after
        the peer's Moved. So the messages keep their order, and their readers notice nothing.
        """
        old, self._newest = self.channel, new
        self._posted.set()
        self._moving.unpark_all()
        try:
            while old in (self._reading, self._writing):
                await self._moving.park()
            self.channel = new
            self.on_news()
        finally:
            await trio.aclose_forcefully(old.stream)

    async def _follow_peer(self) -> None:
        """Its Moved can overtake the news of which connection was chosen."""
        with trio.move_on_after(SILENCE_SECONDS):
            while self._reading is self._newest:
                await self._moving.park()
            self._reading, self._peer_moved = self._newest, False
            self._moving.unpark_all()
            return
        raise LinkDown

    def read_hello(self, message: Message, seat: Seat) -> Hello:
        """The hello in a message, if signed with the key that TLS proved. Raises Malformed."""
        hello = Hello.read(typed(message, HelloMessage, "the hello").record, seat)
        if hello.key != self.peer:
            raise Malformed("the hello is signed with a different key from the connection's")
        return hello

    async def keep_sending(self) -> None:
        """Send what is posted, and the heartbeats. Returns once sending fails."""
        async with trio.open_nursery() as nursery:
            nursery.start_soon(self._beat, nursery.cancel_scope)
            with suppress(LinkDown):
                while True:
                    await self._posted.wait()
                    await self.flush()
            nursery.cancel_scope.cancel()

    async def use(self, listen: Callable[[], Awaitable[NoReturn]]) -> NoReturn:
        """Keeps sending beside `listen`. Then closes, and raises what that raised, ungrouped."""
        failure: Exception = LinkDown()
        try:
            async with trio.open_nursery() as nursery:
                nursery.start_soon(self.keep_sending)
                try:
                    await listen()
                except Exception as error:
                    failure = error
                    # A failure may stop the match, which cancels us. It must still be reported.
                    nursery.cancel_scope.shield = True
                nursery.cancel_scope.cancel()
        finally:
            await self.close()
        raise failure

    async def _beat(self, sending: trio.CancelScope) -> None:
        """Also gives up on a peer that has stopped reading."""
        began = trio.current_time()
        while trio.current_time() - max(self._sent_at, began) < MESSAGE_SECONDS:
            await trio.sleep_until(self._beaten_at + HEARTBEAT_SECONDS)
            self._beaten_at = trio.current_time()
            self.post(self._writing.meter.ping())
        sending.cancel()

    async def close(self) -> None:
        self.closed.set()
        with trio.CancelScope(shield=True):
            for each in {self._reading, self._writing, self._newest}:
                await trio.aclose_forcefully(each.stream)

    async def say_last(self, message: Message) -> None:
        """Send a last message and close. Waits briefly for the peer to close its end first."""
        with trio.move_on_after(1) as scope, suppress(LinkDown, Malformed):
            scope.shield = True
            await self.send(message)
            # Closing with data unread resets the connection, which can destroy what we just sent.
            while True:
                await self.receive(only=())
        await self.close()
