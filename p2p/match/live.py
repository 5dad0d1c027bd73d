"""The live match as its player meets it: decisions, clocks, and an opponent who may be away."""

import math
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from random import SystemRandom

import trio

from facedown.engines.decision import Decision
from facedown.engines.game import Outcome, Secrets
from facedown.p2p.addresses import Address
from facedown.p2p.match.clock import Countdown, seconds_for
from facedown.p2p.match.connection import GOODBYE_SECONDS, Connection
from facedown.p2p.match.ledger import Ledger
from facedown.p2p.match.messages import CHAT_BURST, RateLimit, chat_in
from facedown.p2p.match.player import Player
from facedown.p2p.match.proof_thread import Progress
from facedown.p2p.match.seated import Seated
from facedown.p2p.net.link import Link
from facedown.protocol.safe_text import display_names

GRACE_SECONDS = 5  # past the opponent's clock, and for the closing signatures
DROP_BURST = 10  # each connection costs a notice, and perhaps a write to the journal
_SLOWEST_PROVER = 200  # multiplications to check, for each second allowed to make the proof
_WAKING_SECONDS = 0.25  # for a process that was suspended to find that its line has dropped


@dataclass(frozen=True)
class Timeouts:
    """How many seconds to wait for an opponent before leaving the match unfinished."""

    away: float = 120  # the line is down, or they are out of time
    left: float = 120  # they said goodbye


@dataclass(frozen=True)
class Absence:
    reason: str
    countdown: Countdown


class Match:
    def __init__(self, seated: Seated, player: Player, timeouts: Timeouts) -> None:
        self.saved, self.reconnector = seated.saved, seated.reconnector
        self.referee = self.saved.referee
        self.game, self.seat = self.referee.game, self.saved.info.seat
        self.header, self.is_practice = self.referee.header, bool(self.saved.info.practice)
        self.names = display_names(*(hello.name for hello in self.header.hellos))
        self.opponent = self.names[1 - self.seat]
        self.decision: Decision | None = None
        self.passing = False  # for the player, who has nothing to play
        self.clock = Countdown(math.inf)
        self.absence: Absence | None = None
        self.timeouts = timeouts
        self.stays: Callable[[], bool] = lambda: False  # for another game, once this one is signed
        self.kept: Link | None = None  # the connection, if both players stayed
        self._seated, self._player, self._signer = seated, player, self.saved.signer
        self._ledger = Ledger(self.saved, self._refresh, lambda: player.progressed(self))
        self._connected = False
        self._their_clock = Countdown(math.inf)
        self._their_step = 0
        # Someone who resumes a match that has ended has come for the signature, and will wait.
        came_for_it = self.referee.result and not self.referee.both_closed
        self._closing = Countdown(timeouts.away if came_for_it else GRACE_SECONDS)
        self._told = 0  # how many events the player has had
        self._changed = trio.Event()
        self._chat_limit, self._drop_limit = RateLimit(CHAT_BURST), RateLimit(DROP_BURST)

    async def play(self) -> None:
        """Returns when the match is over or is left. It is then on the disk."""
        self._refresh()
        if self.referee.foul:
            await self._ledger.note(settled=True)
        if self.saved.info.settled:
            return
        async with trio.open_nursery() as nursery:
            nursery.start_soon(self._watch_clocks)
            nursery.start_soon(self._leave_if_cancelled)
            nursery.start_soon(self._player.attend, self)
            await self._stay_connected()
            nursery.cancel_scope.cancel()
        if self.referee.resigners == {self.seat} and not self.referee.closings:
            self._player.notice(
                f"Your resignation is saved, but {self.opponent} may not have it: "
                "`facedown resume` sends it again."
            )

    @property
    def result(self) -> Outcome | None:
        return self.referee.result

    @property
    def log_path(self) -> Path:
        return self.saved.info.log_path

    @property
    def addresses(self) -> tuple[Address, ...]:
        """Where the opponent can dial us."""
        return self.reconnector.listener.addresses()

    def try_address(self, address: Address) -> bool:
        """Also look for the opponent there. False if the match uses only its relay."""
        if allowed := not self.reconnector.listener.network.relay_only:
            self.reconnector.try_also([address])
        return allowed

    @property
    def is_opponent_ready(self) -> bool:
        """Whether their half of a step for both seats has come."""
        return 1 - self.seat in self.referee.half_step

    @property
    def may_not_have_begun(self) -> bool:
        """The guest stores the next game first, and the link can drop before the host does."""
        heard = self.reconnector.is_up or self.referee.steps or self.is_opponent_ready
        return self.seat == 1 and self.saved.info.number > 1 and not heard

    @property
    def secrets(self) -> Secrets:
        return self._signer.secrets

    @property
    def is_asking(self) -> bool:
        return bool(self.decision and self.decision.moves)

    @property
    def progress(self) -> Progress | None:
        return self._ledger.progress

    @property
    def their_seconds(self) -> float:
        """What is left on the opponent's clock, by our reckoning."""
        clock = self._their_clock
        return (
            clock.left - GRACE_SECONDS if clock.running and clock.left > GRACE_SECONDS else math.inf
        )

    async def changed(self) -> None:
        await self._changed.wait()

    async def next_decision(self) -> Decision:
        while not self.is_asking:
            await self.changed()
        assert self.decision
        return self.decision

    async def submit(self, decision: Decision) -> None:
        """Send a complete decision, unless the clock or the end of the match came first."""
        await self._ledger.answer(decision.picks, lambda: decision is self.decision)

    async def resign(self) -> None:
        await self._ledger.resign()

    def say(self, text: str) -> bool:
        """False if the line is down."""
        if link := self._ledger.link or self.kept:
            link.post("chat", chat_in(text))
        return link is not None

    async def keep_waiting(self) -> None:
        async with self._ledger.busy:
            if self.absence:
                self.absence = Absence(self.absence.reason, Countdown(math.inf))
                self._refresh()

    def leave(self) -> None:
        """Signatures that are already on their way are given a moment."""
        self.stays = lambda: False
        if self._connected and self.referee.result and not self.referee.both_closed:
            self._closing.shorten(GOODBYE_SECONDS)
            self._wake()
        else:
            self._ledger.stopped.set()

    async def _leave_if_cancelled(self) -> None:
        """A proof in its thread heeds `leave`, but not cancellation."""
        try:
            await trio.sleep_forever()
        finally:
            self._ledger.stopped.set()

    def _refresh(self) -> None:
        """Called with the ledger locked, so the player sees nothing that is not yet stored."""
        referee, clock = self.referee, self.referee.header.terms.clock
        question = self._signer.question if self._ledger.may_sign else None
        if question is None:
            self.decision, self.clock, self.passing = None, Countdown(math.inf), False
        elif self.decision is None or self.decision.question is not question:
            self.decision = Decision(question, self._signer.sealed)
            self.passing = self._player.passes(self, self.decision)
            seconds = self._player.pause(self) if self.passing else seconds_for(question, clock)
            self.clock = Countdown(seconds)
        elif self.clock.expired and self._ledger.link is None and not self.passing:
            self.clock = Countdown(seconds_for(question, clock))  # it ran out on a dead line
        was_connected, self._connected = self._connected, self._ledger.link is not None
        their_step = referee.lockstep.step if 1 - self.seat in referee.waiting_for else 0
        if self._connected and (their_step != self._their_step or not was_connected):
            missed = self.absence and not was_connected and not self.is_practice
            if missed and not referee.result:
                self._player.notice(f"Connected to {self.opponent}. Play goes on.")
            self._their_step, self.absence = their_step, None
            seconds = seconds_for(referee.lockstep.question(1 - self.seat), clock)
            seconds += referee.lockstep.work(1 - self.seat) / _SLOWEST_PROVER
            self._their_clock = Countdown(seconds + GRACE_SECONDS if their_step else math.inf)
        # A pass that waited for the line would stand out from a choice made while it was down.
        self.clock.run(self._connected or self.passing)
        self._their_clock.run(self._connected)
        self._closing.run(referee.result is not None)
        events = self.game.events[self._told :]
        self._told += len(events)
        self._player.update(self, events)
        self._wake()

    def _wake(self) -> None:
        self._changed.set()
        self._changed = trio.Event()

    async def _watch_clocks(self) -> None:
        while True:
            waiting = self.absence.countdown if self.absence else self._their_clock
            with trio.move_on_at(min(c.deadline for c in (self.clock, waiting, self._closing))):
                await self.changed()
                continue
            if trio.current_time() > self.clock.deadline + _WAKING_SECONDS:
                await trio.sleep(_WAKING_SECONDS)
            async with self._ledger.busy:
                gone = self.absence and self.absence.countdown.expired
                if gone or self._closing.expired or self._ledger.stopped.is_set():
                    self._ledger.stopped.set()
                    return
                if self._their_clock.expired and not self.absence:
                    self._miss(f"{self.opponent} is out of time.", self.timeouts.away)
                decision = self.decision if self.clock.expired else None
                if decision and decision.moves:
                    self._player.time_up(self)
                    decision.auto_lock(SystemRandom())
                    locked = ", ".join(map(decision.question.text, decision.picks))
                    self._player.notice(f"Time is up. Locked in: {locked}.")
            if decision:
                await self.submit(decision)

    def _miss(self, reason: str, seconds: float) -> None:
        self.absence = Absence(reason, Countdown(seconds))
        self.absence.countdown.run()
        if not self.referee.both_closed and not self.is_practice:
            self._player.notice(reason)
        self._refresh()

    async def _stay_connected(self) -> None:
        ledger = self._ledger
        if not self.reconnector.is_up:
            self._miss(f"Looking for {self.opponent}.", self.timeouts.away)
            self._tell_address()
        while link := await self.reconnector.connect(ledger.stopped, self._tell_address):
            talk = Connection(link, self._seated, ledger, self.hear, lambda: self.stays())
            await talk.run()
            self.kept = link if talk.kept else None
            if talk.fault:
                self._player.notice(
                    f"{self.opponent} sent something that does not fit the match ({talk.fault}), "
                    "so play stops here. That proves nothing against anyone."
                )
                ledger.stopped.set()
            async with ledger.busy:
                was_up, ledger.link = self._connected, None
                if ledger.stopped.is_set():
                    return
                if talk.peer_left:
                    self._miss(f"{self.opponent} has left.", self.timeouts.left)
                elif was_up or not self.absence:
                    self._miss(f"The line to {self.opponent} is down.", self.timeouts.away)
            if was_up:
                self._tell_address()
                if not self._drop_limit.allows():
                    with trio.move_on_after(1):
                        await ledger.stopped.wait()
            else:
                await trio.sleep(0.1)  # a peer that connects and drops at once must not spin us

    def _tell_address(self) -> None:
        addresses = self.addresses
        if addresses and not self.referee.both_closed and not self.is_practice:
            self._player.findable_at(addresses)

    def hear(self, text: str) -> None:
        if self._chat_limit.allows():
            self._player.hear(self, text)
        elif self._chat_limit.dropped == 1:
            self._player.notice(f"{self.opponent} is chatting too fast, so some is not shown.")
