"""Messages over one encrypted connection, with heartbeats."""

import math
from contextlib import suppress

import trio
from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PublicKey

from facedown.engines.questions import Seat
from facedown.p2p.net.eager_lock import EagerLock
from facedown.p2p.net.message_kinds import KINDS, HelloMessage, Kinds, Message, Ping
from facedown.protocol.encoding import array, pack, typed, unpack
from facedown.protocol.errors import Malformed
from facedown.protocol.header import Hello
from facedown.protocol.logfile import frame
from facedown.protocol.records import MAX_RECORD

HEARTBEAT_SECONDS = 1
SILENCE_SECONDS = 4
MESSAGE_SECONDS = 120  # for one message to arrive whole, however steadily it drips
MAX_MESSAGE = MAX_RECORD + 1024

BROKEN = (trio.BrokenResourceError, trio.ClosedResourceError)


class LinkDown(Exception):
    pass


class Link:
    def __init__(self, stream: trio.abc.Stream, peer: Ed25519PublicKey) -> None:
        self.peer = peer
        self._stream = stream
        self._received = bytearray()
        self._outbox: list[bytes] = []
        self._posted = trio.Event()
        self._flushed = trio.Event()
        self._sending = EagerLock()
        self._sent_at = trio.current_time()

    def post(self, message: Message) -> None:
        """Queue a message. This never waits, so a peer that does not read cannot stall us."""
        self._outbox.append(frame(pack([message.kind, message.value()])))
        self._posted.set()

    async def flush(self) -> None:
        """Send all that is queued in one write: the relay delays a second one. Raises LinkDown."""
        async with self._sending:
            burst, self._outbox, self._posted = b"".join(self._outbox), [], trio.Event()
            try:
                if burst:
                    await self._stream.send_all(burst)
            except BROKEN:
                raise LinkDown from None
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
        """The next message that is not a heartbeat. Raises LinkDown or Malformed.

        A kind that is not among `only` comes as a bare Message, whatever its value.
        """
        while True:
            await self._fill(4, silence, math.inf)
            size = int.from_bytes(self._received[:4])
            if size > MAX_MESSAGE:
                raise Malformed(f"a message is over {MAX_MESSAGE} bytes")
            await self._fill(4 + size, silence, trio.current_time() + MESSAGE_SECONDS)
            data = bytes(self._received[4 : 4 + size])
            del self._received[: 4 + size]
            kind, value = array(unpack(data), 2, "the message")
            if typed(kind, str, "the message's kind") != Ping.kind:
                for each in only:
                    if each.kind == kind:
                        return each.read(value)
                return Message()

    def read_hello(self, message: Message, seat: Seat) -> Hello:
        """The hello in a message, if signed with the key that TLS proved. Raises Malformed."""
        hello = Hello.read(typed(message, HelloMessage, "the hello").record, seat)
        if hello.key != self.peer:
            raise Malformed("the hello is signed with a different key from the connection's")
        return hello

    async def _fill(self, size: int, silence: float, deadline: float) -> None:
        while len(self._received) < size:
            chunk: bytes | bytearray = b""
            with trio.move_on_at(min(trio.current_time() + silence, deadline)), suppress(*BROKEN):
                chunk = await self._stream.receive_some()
            if not chunk:
                raise LinkDown
            self._received += chunk

    async def keep_sending(self) -> None:
        """Send what is posted, and a heartbeat when nothing is. Returns once sending fails."""
        async with trio.open_nursery() as nursery:
            nursery.start_soon(self._beat, nursery.cancel_scope)
            with suppress(LinkDown):
                while True:
                    await self._posted.wait()
                    await self.flush()
            nursery.cancel_scope.cancel()

    async def _beat(self, sending: trio.CancelScope) -> None:
        """Also gives up on a peer that has stopped reading."""
        while (quiet := trio.current_time() - self._sent_at) < MESSAGE_SECONDS:
            if quiet < HEARTBEAT_SECONDS:
                await trio.sleep_until(self._sent_at + HEARTBEAT_SECONDS + 0.001)
            else:
                self.post(Ping())
                await trio.sleep(HEARTBEAT_SECONDS)
        sending.cancel()

    async def close(self) -> None:
        await trio.aclose_forcefully(self._stream)

    async def say_last(self, message: Message) -> None:
        """Send a last message and close. Waits briefly for the peer to close its end first."""
        with trio.move_on_after(1) as scope, suppress(LinkDown, Malformed):
            scope.shield = True
            await self.send(message)
            # Closing with data unread resets the connection, which can destroy what we just sent.
            while True:
                await self.receive(only=())
        await self.close()
