"""One connection to the arbiter, with a bound on what it may send that adds nothing."""

from collections.abc import Awaitable, Callable
from contextlib import suppress

import trio

from facedown.engines.cardsets.card_set import MAX_SET_BYTES
from facedown.engines.questions import Seat
from facedown.p2p.net.arbiter_messages import (
    ARBITER_SILENCE_SECONDS,
    FROM_SEAT,
    Holds,
    TurnedAway,
)
from facedown.p2p.net.link import MAX_MESSAGE, Link, LinkDown, read_message
from facedown.p2p.net.message_kinds import Bye, Kinds, Message
from facedown.protocol.errors import Malformed

MAX_WASTED = 2000  # messages that add nothing, and then one a second
MAX_PRESENTED = MAX_SET_BYTES + 2**16  # bytes in one message, until the match is admitted


def cost_of(data: bytes) -> int:
    """A long message counts as several."""
    return 1 + len(data) // 2**14


class BoundedConnection:
    def __init__(self, link: Link, kinds: Kinds, most_wasted: int) -> None:
        self.link, self.scope = link, trio.CancelScope()
        self._kinds, self._most_wasted = kinds, most_wasted
        self.useful_at = trio.current_time()
        self._last_word: TurnedAway | None = None
        self._credit, self._credited_at, self._last_cost = float(most_wasted), self.useful_at, 0

    @property
    def longest(self) -> int:
        """Bytes in its next message."""
        return MAX_PRESENTED

    def turn_away(self, reason: str, *, is_final: bool = False, is_paused: bool = False) -> None:
        self._last_word = self._last_word or TurnedAway(reason, is_final, is_paused)
        self.scope.cancel()

    def charge(self, messages: float) -> None:
        self._credit -= messages

    def was_useful(self) -> None:
        """Of its last message."""
        self.charge(-self._last_cost)
        self.useful_at = trio.current_time()

    async def next(self) -> Message:
        """A message of a kind that it may send. Raises LinkDown or Malformed."""
        while True:
            await trio.lowlevel.checkpoint()  # or a buffered flood would never yield
            data = await self.link.channel.next(ARBITER_SILENCE_SECONDS, self.longest)
            before, self._credited_at = self._credited_at, trio.current_time()
            earned = min(self._credited_at - before, max(self._most_wasted - self._credit, 0))
            self._last_cost = cost_of(data)
            self.charge(self._last_cost - earned)
            if self._credit < 0:
                self.turn_away("this connection has sent too much that adds nothing")
                raise LinkDown
            if isinstance(message := read_message(data, self._kinds), Bye):
                raise LinkDown
            if type(message) is not Message:
                return message

    async def run(self, listen: Callable[[], Awaitable[None]]) -> None:
        """Until either side ends the connection. `listen` may raise what `next` does."""

        async def send() -> None:
            await self.link.keep_sending()
            nursery.cancel_scope.cancel()

        try:
            async with trio.open_nursery() as nursery:
                nursery.start_soon(send)
                with self.scope, suppress(LinkDown):
                    try:
                        await listen()
                    except Malformed as fault:
                        self.turn_away(f"it cannot read what was sent ({fault})")
                if self._last_word:
                    await self._say_last(self._last_word)
                nursery.cancel_scope.cancel()
        finally:
            await self.link.close()

    async def _say_last(self, message: Message) -> None:
        """Closing with data unread could destroy it, so what follows is read, and not decoded."""
        with trio.move_on_after(1), suppress(LinkDown, Malformed):
            await self.link.send(message)
            while True:
                await trio.lowlevel.checkpoint()
                await self.link.channel.next(1)


class SeatConnection(BoundedConnection):
    def __init__(self, link: Link) -> None:
        super().__init__(link, FROM_SEAT, MAX_WASTED)
        self.seat: Seat = 0  # these two are set when it presents a match
        self.holds = Holds(0, b"")
        self.hear: Callable[[Message], Awaitable[None]] | None = None  # set once it is admitted
        self.records = 0  # that it has sent
        self.claim: int | None = None  # the step of its open one
        self.told: object = None  # what the last timer said, apart from the time left

    @property
    def longest(self) -> int:
        return MAX_MESSAGE if self.hear else MAX_PRESENTED
