"""A seat's connection to the arbiter: kept up all through a match, it carries each record."""

from collections.abc import Callable
from contextlib import suppress
from typing import Literal, NoReturn

import trio

from facedown.p2p.match.clock import Countdown
from facedown.p2p.match.ledger import Ledger
from facedown.p2p.net.arbiter_calls import NoArbiter, keep_dialling, present
from facedown.p2p.net.arbiter_code import ArbiterCode
from facedown.p2p.net.arbiter_messages import (
    ARBITER_SILENCE_SECONDS,
    FROM_ARBITER,
    Claim,
    Copied,
    Holds,
    Ruling,
    Stored,
    Timer,
    TurnedAway,
)
from facedown.p2p.net.link import Link, LinkDown
from facedown.p2p.net.listener import Listener
from facedown.p2p.net.message_kinds import Message, RecordMessage
from facedown.p2p.net.rate_limit import RateLimit
from facedown.p2p.storage.saved_match import SavedMatch
from facedown.protocol.errors import Malformed, Misfit
from facedown.protocol.records import MAX_RECORD, Record

# "waiting" is for the opponent to present the match. "connected" is once we have caught up.
Status = Literal["connecting", "waiting", "connected", "down"]
_WARN_SECONDS = 2  # a first dial that hangs must not keep the player from knowing
_REFUSED_SECONDS = (2, 10)  # before dialling again, and the same after a final refusal
_REDIAL_BURST = 5


class ArbiterConnection:
    def __init__(
        self,
        saved: SavedMatch,
        listener: Listener,
        ledger: Ledger,
        changed: Callable[[], None],
        ruled: Callable[[Ruling, list[Record]], None],
    ) -> None:
        """`ruled` is given the answer to a claim, and the arbiter's log if that came with it."""
        self.status: Status = "connecting"
        self.fault: NoArbiter | None = None  # why it is down, if that is known
        self.timer: Timer | None = None  # the latest, which runs on while the line is down
        self.countdown = Countdown(0)
        self._saved, self._listener, self._ledger = saved, listener, ledger
        self._changed, self._ruled = changed, ruled
        self._link: Link | None = None  # set once the arbiter has said what it holds
        self._sent = self._stored = 0
        self._copied: list[Record] = []
        self._room_to_copy = 0

    @property
    def has_all(self) -> bool:
        """Whether the arbiter has stored every record that the journal holds."""
        return self.status == "connected" and self._stored >= self._sent

    @property
    def is_refused(self) -> bool:
        return bool(self.fault and self.fault.is_final)

    @property
    def is_paused(self) -> bool:
        return bool(self.fault and self.fault.is_paused)

    def post(self, message: Message) -> None:
        if self._link:
            self._link.post(message)

    def pass_on(self, records: list[Record]) -> None:
        """With no connection, the next one makes up for it."""
        self._sent += len(records)
        for record in records:
            self.post(RecordMessage(record))

    async def run(self) -> None:
        """Raises NoArbiter if the match is never to be admitted.

        Once it is, no refusal is taken as final, since the arbiter's clock may be running.
        """
        redials = RateLimit(_REDIAL_BURST)
        async with trio.open_nursery() as nursery:
            nursery.start_soon(self._warn_if_slow)
            while True:
                try:
                    await self._use(await self._dial())
                except NoArbiter as refusal:
                    if refusal.is_final and not self._saved.arbiter_note.token:
                        raise
                    self._go_down(refusal)
                    await trio.sleep(_REFUSED_SECONDS[refusal.is_final])
                except (LinkDown, Malformed):
                    self._go_down(None)
                    await trio.sleep(0 if redials.allows() else 1)

    async def _warn_if_slow(self) -> None:
        await trio.sleep(_WARN_SECONDS)
        if self.status == "connecting" and not self._link:
            self._go_down(None)

    def _go_down(self, fault: NoArbiter | None) -> None:
        self.status, self.fault = "down", fault
        self.countdown.run(bool(self.timer and self.timer.is_running) and not self.is_paused)
        self._changed()

    async def _dial(self) -> Link:
        note, listener = self._saved.arbiter_note, self._listener
        code, me = ArbiterCode.read(note.code), self._saved.identity
        token = note.token or note.early_token
        found = await keep_dialling(
            listener.network, code, me, listener.nursery, token, self._go_down
        )
        return found.link

    async def _use(self, link: Link) -> NoReturn:
        async def listen() -> NoReturn:
            try:
                await self._catch_up(link)
                while True:
                    await self._hear(await link.receive(ARBITER_SILENCE_SECONDS, only=FROM_ARBITER))
            finally:
                self._link = None

        await link.use(listen)

    async def _catch_up(self, link: Link) -> None:
        saved, referee = self._saved, self._saved.referee
        await self._ledger.until_idle()
        token, theirs = await present(link, referee.header, Holds.of(referee), self._wait)
        await self._ledger.admit(token, theirs.yours)
        self._link, self._sent, self._stored = link, 0, 0
        self._copied, self._room_to_copy = [], len(saved.log.data) + 4 * MAX_RECORD
        proof = [referee.foul.proof] if referee.foul else []
        self.pass_on([*theirs.lacks(referee, saved.records), *proof])
        if saved.open_claim:
            link.post(Claim(saved.open_claim))

    def _wait(self) -> None:
        self.status, self.fault = "waiting", None
        self._changed()

    async def _hear(self, message: Message) -> None:
        match message:
            case Copied(record):
                self._copy(record)
            case RecordMessage(record):
                # The arbiter passes on all that it took, and its copy may have another ending.
                with suppress(Misfit, Malformed):
                    await self._ledger.receive(record, from_arbiter=True)
            case Timer():
                self.timer, self.countdown = message, Countdown(message.left / 1000)
                self.countdown.run(message.is_running)
                if self.status != "connected":
                    await self._ledger.begin_signing()
                    self.status, self.fault = "connected", None
            case Stored(count):
                self._stored = count
            case Ruling():
                copied, self._copied = self._copied, []
                self._room_to_copy = len(self._saved.log.data) + 4 * MAX_RECORD
                self._ruled(message, copied)
            case TurnedAway() as told:
                raise NoArbiter.saying(told)
        self._changed()

    def _copy(self, record: Record) -> None:
        self._room_to_copy -= len(record.encode())
        if self._room_to_copy < 0:
            raise Malformed("the arbiter's log is far longer than the match")
        self._copied.append(record)
