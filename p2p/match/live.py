"""The live match and its player, which call each other: decisions, chat and absences."""

from __future__ import annotations

import math
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path
from random import SystemRandom

import trio

from facedown.engines.bots import GamesOwnExpert
from facedown.engines.decision import Bot, Decision
from facedown.engines.game import Event, Outcome, Secrets
from facedown.p2p.addresses import Address
from facedown.p2p.match.arbitration import Arbitration
from facedown.p2p.match.clock import Absence, Countdown, MatchClocks, Timeouts, seconds_for
from facedown.p2p.match.connection import GOODBYE_SECONDS, Connection
from facedown.p2p.match.ledger import Ledger
from facedown.p2p.match.proof_thread import Progress
from facedown.p2p.match.prove_ahead import prove_ahead_if_owed
from facedown.p2p.match.reconnector import Seated
from facedown.p2p.match.score import Score
from facedown.p2p.match.stalls import Stalls
from facedown.p2p.match.thinking import think
from facedown.p2p.net.link import Link
from facedown.p2p.net.link_route import LinkRoute
from facedown.p2p.net.message_kinds import Chat
from facedown.p2p.net.rate_limit import RateLimit
from facedown.p2p.storage.home import Home
from facedown.protocol.safe_text import display_names

CHAT_BURST = 10
DROP_BURST = 10  # each connection costs a notice, and perhaps a write to the journal
_WAKING_SECONDS = 0.25  # for a process that was suspended to find that its link has dropped
_STALL_ADVICE = (
    "A VPN or a relay may be cutting it off: "
    "try `facedown resume` on another network, or with another --relay."
)


def _ignore(text: str) -> None:
    pass


class Player:
    """Whoever sits in our seat: a person, a program or a bot. Only `attend` may wait."""

    claims = False  # whether a forfeit is claimed as soon as it can be

    async def attend(self, match: Match) -> None:
        """Answer each `match.decision` with `match.submit`. Cancelled when the match stops."""
        raise NotImplementedError

    def update(self, match: Match, events: Sequence[Event]) -> None:
        """The game, the decision or the state of the link has changed."""

    def hear(self, match: Match, text: str) -> None:
        """Chat from the opponent, already printable."""

    def notice(self, text: str) -> None:
        """News that is not part of the game."""

    def opponent_news(self, match: Match, text: str) -> None:
        """The opponent is missing, is back, or wants another game."""
        self.notice(text)

    def findable(self, match: Match) -> None:
        """The link is down, and the opponent can pass `match.addresses` to `resume --at`."""

    def route_changed(self, match: Match) -> None:
        """There is a new `match.route`: a link has come, gone or moved, or its speed changed."""

    def watchers_changed(self, match: Match) -> None:
        """There is a new `match.watching`."""

    def arbiter_changed(self, match: Match) -> None:
        """There is a new `match.arbitration.state`."""

    def progressed(self, match: Match) -> None:
        """A long proof is under way: see `match.progress`."""

    def passes(self, match: Match, decision: Decision) -> bool:
        """Whether the new decision is a pass that needs no asking, which is then made."""
        return decision.pass_if_idle()

    def pause(self, match: Match) -> float:
        """Seconds to wait before such a pass is sent."""
        return 0

    def time_up(self, match: Match) -> None:
        """The clock is at zero: add any picks being typed. The match completes the rest."""


class BotPlayer(Player):
    def __init__(self, bot: Bot) -> None:
        self._bot = bot

    async def attend(self, match: Match) -> None:
        while True:
            await self._answer(match, await match.next_decision())

    async def _answer(self, match: Match, decision: Decision) -> None:
        if isinstance(self._bot, GamesOwnExpert):
            plan = await think(self._bot, match.game, decision, lambda: match.decision is decision)
            if not plan:
                return
            decision.set_picks(decision.picks + plan.picks)
        while decision.moves:
            decision.pick(self._bot.pick(match.game, decision))
        await match.submit(decision)


class Match:
    def __init__(
        self,
        seated: Seated,
        player: Player,
        timeouts: Timeouts,
        stays: Callable[[Match], bool] = lambda _: False,  # for another game, once this is signed
    ) -> None:
        self.saved, self.reconnector = seated.saved, seated.reconnector
        self.referee = self.saved.referee
        self.game, self.seat = self.referee.game, self.saved.info.seat
        self.header, self.is_practice = self.referee.header, bool(self.saved.info.practice)
        self.names = display_names(*(hello.name for hello in self.header.hellos))
        self.opponent = self.names[1 - self.seat]
        self.decision: Decision | None = None
        self.passing = False  # for the player, who has nothing to play
        self.timeouts, self._stays = timeouts, stays
        self.home, self.score_before = Home(self.saved.info.root), Score.before(self.saved.info)
        self.check_log, self.log_news = self.saved.check_log, self.saved.log_news
        self.kept: Link | None = None  # the connection, if both players stayed
        self.route: LinkRoute | None = None  # None while there is no link
        self.on_stored: Callable[[], None] = lambda: None  # the disk holds all the referee does
        self._own_watchers = self._their_watchers = self._watching_told = 0
        self._count_limit = RateLimit(CHAT_BURST)
        self._connection: Connection | None = None  # even before the peer's sync
        self._seated, self._player, self._signer = seated, player, self.saved.signer
        self._ledger = Ledger(self.saved, self._refresh, lambda: player.progressed(self))
        self._clocks = MatchClocks(self.referee, self.seat, timeouts.away)
        self._told = 0  # how many events the player has had
        self._changed = trio.Event()
        self._chat_limit, self._drop_limit = RateLimit(CHAT_BURST), RateLimit(DROP_BURST)
        self._unsent_chat: list[Chat] = []
        self._stalls = Stalls()
        self._stalled: Absence | None = None  # outlasts each connection that achieves nothing
        self._has_refused = False
        self.arbitration: Arbitration | None = None
        if self.saved.info.arbiter:
            self.arbitration = Arbitration(self, seated, self._ledger, player.notice)

    async def play(self) -> None:
        """Returns when the match is over or is left. It is then on the disk."""
        self._refresh()
        if self.referee.foul and not self.arbitration:
            await self._ledger.note(settled=True)
        if self.saved.info.settled:
            return
        prove_ahead_if_owed(self.saved)
        async with trio.open_nursery() as nursery:
            nursery.start_soon(self._watch_clocks)
            nursery.start_soon(self._leave_if_cancelled)
            nursery.start_soon(self._player.attend, self)
            if arbitration := self.arbitration:
                tell = partial(self._player.arbiter_changed, self)
                nursery.start_soon(partial(arbitration.run, tell, claims=self._player.claims))
            await self._stay_connected()
            if arbitration:
                await arbitration.finish()
            nursery.cancel_scope.cancel()
        if self._unsent_chat:
            self._player.notice(f"Your last chat was not sent, as {self.opponent} was not reached.")
        is_passed_on = self.referee.closings or (arbitration and arbitration.state.has_all)
        if self.referee.resigners == {self.seat} and not is_passed_on:
            self._player.notice(
                f"Your resignation is saved, but {self.opponent} may not have it: "
                "`facedown resume` sends it again."
            )

    @property
    def result(self) -> Outcome | None:
        return self.referee.result

    @property
    def score(self) -> Score:
        """With this game, once it has a result."""
        return Score.after(self.saved)

    @property
    def log_data(self) -> bytes:
        """The log of all that the journal holds."""
        return self.saved.log.data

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
    def clock(self) -> Countdown:
        return self._clocks.ours

    @property
    def absence(self) -> Absence | None:
        return self._clocks.absence

    @property
    def their_seconds(self) -> float:
        """What is left on the opponent's clock, by our reckoning."""
        return self._clocks.their_seconds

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
        """With no link it waits for the next. False if too much is waiting, or none will come."""
        if link := self._link:
            link.post(Chat.read(text))
        elif len(self._unsent_chat) < CHAT_BURST and not self._ledger.is_stopped:
            self._unsent_chat.append(Chat.read(text))
        else:
            return False
        return True

    @property
    def watching(self) -> int:
        """Our own watchers, and as many as the opponent says that they have."""
        return self._own_watchers + self._their_watchers

    def count_watchers(self, own: int) -> None:
        if own != self._own_watchers:
            self._own_watchers = own
            if self._connection:
                self._connection.tell_watchers(own)
            self._tell_watchers()

    def _hear_of_watchers(self, theirs: int) -> None:
        """A count that comes too fast is told at a later heartbeat."""
        self._their_watchers = theirs
        if self.watching != self._watching_told and (not theirs or self._count_limit.allows()):
            self._tell_watchers()

    def _tell_watchers(self) -> None:
        self._watching_told = self.watching
        self._player.watchers_changed(self)

    @property
    def may_give_up(self) -> bool:
        """Whether a countdown to leaving has begun."""
        return bool(self.absence or self._stalled)

    async def keep_waiting(self) -> None:
        await self._ledger.until_idle()
        for absence in filter(None, [self.absence, self._stalled]):
            absence.countdown.lift()
        self._refresh()

    def wait_with_arbiter(self, present: float, absent: float = math.inf) -> None:
        """How long to wait for the opponent from now on, with the arbiter there and without it."""
        self.timeouts = replace(self.timeouts, with_arbiter=present, without_arbiter=absent)
        self.wake()

    def leave(self) -> None:
        """Signatures that are already on their way are given a moment."""
        self._stays = lambda _: False
        if self.arbitration:
            self.arbitration.part()
        elif self._clocks.connected and self.result and not self.referee.both_closed:
            self._clocks.closing.shorten(GOODBYE_SECONDS)
            self.wake()
        else:
            self._ledger.stop()

    async def _leave_if_cancelled(self) -> None:
        """A proof in its thread heeds `leave`, but not cancellation."""
        try:
            await trio.sleep_forever()
        finally:
            self._ledger.stop()

    def _refresh(self) -> None:
        """Called only when all is stored, so that the player sees nothing that could be lost."""
        clocks, clock, connected = self._clocks, self.header.terms.clock, self._ledger.is_connected
        question = self._signer.question if self._ledger.may_sign else None
        if question is None:
            self.decision, clocks.ours, self.passing = None, Countdown(math.inf), False
        elif self.decision is None or self.decision.question is not question:
            self.decision = Decision(question, self._signer.sealed, secrets=lambda: self.secrets)
            self.passing = self._player.passes(self, self.decision)
            seconds = self._player.pause(self) if self.passing else seconds_for(question, clock)
            clocks.ours = Countdown(seconds)
        elif clocks.ours.expired and not connected and not self.passing:
            clocks.ours = Countdown(seconds_for(question, clock))  # it ran out on a dead link
        self._tell_if_back(reconnected=connected and not clocks.connected and bool(clocks.absence))
        clocks.update(connected=connected, passing=self.passing)
        events = self.game.events[self._told :]
        self._told += len(events)
        self._player.update(self, events)
        self.on_stored()
        self.wake()

    def _tell_if_back(self, *, reconnected: bool) -> None:
        """A link that keeps dropping is back only once something has got through."""
        back = reconnected
        if self._stalled and self._connection:
            back = self._stalls.has_worked(self._connection.carried)
        if back:
            self._stalled = None
            if not self.result:
                self._player.opponent_news(self, f"Connected to {self.opponent}. Play goes on.")

    def wake(self) -> None:
        self._changed.set()
        self._changed = trio.Event()

    async def _watch_clocks(self) -> None:
        clocks = self._clocks
        while True:
            with trio.move_on_at(clocks.next_deadline):
                await self.changed()
                continue
            if trio.current_time() > clocks.ours.deadline + _WAKING_SECONDS:
                await trio.sleep(_WAKING_SECONDS)
            await self._ledger.until_idle()
            gone = clocks.absence and clocks.absence.countdown.expired
            if gone or clocks.closing.expired or self._ledger.is_stopped:
                self._ledger.stop()
                return
            if clocks.theirs.expired and not clocks.absence:
                self._begin_absence(f"{self.opponent} is out of time.", self.timeouts.away)
            if clocks.ours.expired and (decision := self.decision):
                if decision.moves:
                    self._player.time_up(self)
                    decision.auto_lock(SystemRandom())
                    locked = ", ".join(map(decision.question.text, decision.picks))
                    self._player.notice(f"Time is up. Locked in: {locked}.")
                await self.submit(decision)

    def _begin_absence(self, reason: str, seconds: float) -> None:
        self._clocks.absence = absence = Absence(reason, Countdown(seconds))
        absence.countdown.run()
        if not self.referee.both_closed:
            self._player.opponent_news(self, reason)
        self._refresh()

    async def _stay_connected(self) -> None:
        ledger, stays = self._ledger, lambda: self._stays(self)
        if not self.reconnector.is_up and not self.arbitration:
            self._begin_absence(f"Looking for {self.opponent}.", self.timeouts.away)
            self._tell_address()
        news = partial(self._player.opponent_news, self) if not self.arbitration else _ignore
        connect = partial(self.reconnector.connect, ledger.until_stopped, self._tell_address, news)
        while link := await connect():
            connection = Connection(
                link, self._seated, ledger, self.hear, stays, self._hear_of_watchers
            )
            self._use(connection)
            await connection.run()
            self.kept = link if connection.kept else None
            self._use(None)
            if fault := connection.fault:
                self._refuse(fault)
            await ledger.disconnect(link)
            if ledger.is_stopped:
                return
            self._hear_of_watchers(0)
            was_up = self._clocks.connected
            if self.arbitration:
                self._refresh()
            else:
                self._explain_drop(connection, was_up=was_up)
            if was_up:
                if not self._stalled:
                    self._tell_address()
                if not self._drop_limit.allows():
                    with trio.move_on_after(1):
                        await ledger.until_stopped()
            else:
                await trio.sleep(0.1)  # a peer that connects and drops at once must not spin us

    def _refuse(self, fault: str) -> None:
        """With an arbiter, stopping would let the sender claim a forfeit."""
        text = f"{self.opponent} sent something that does not fit the match ({fault}), so play "
        if not self.arbitration:
            self._player.notice(f"{text}stops here. That proves nothing against anyone.")
            self._ledger.stop()
        elif not self._has_refused:
            self._player.notice(f"{text}goes on through the arbiter.")
        self._has_refused = True

    def _explain_drop(self, connection: Connection, *, was_up: bool) -> None:
        self._stalls.note_drop(connection.carried)
        running = None if was_up else self.absence
        if connection.peer_left or not self._stalls.is_stalled:
            self._stalled = None
            if connection.peer_left:
                self._begin_absence(f"{self.opponent} has left.", self.timeouts.left)
            elif not running:
                self._begin_absence(f"The line to {self.opponent} is down.", self.timeouts.away)
            return
        if not self._stalled:
            reason = f"The line to {self.opponent} keeps dropping before a move gets through."
            countdown = running.countdown if running else Countdown(self.timeouts.away)
            countdown.run()
            self._stalled = Absence(reason, countdown)
            self._player.opponent_news(self, f"{reason} {_STALL_ADVICE}")
        self._clocks.absence = self._stalled
        self._refresh()

    @property
    def _link(self) -> Link | None:
        return self._connection.link if self._connection else self.kept

    def _use(self, connection: Connection | None) -> None:
        self._connection = connection
        if connection:
            connection.link.on_news = self._hear_from_link
            connection.tell_watchers(self._own_watchers)
            while self._unsent_chat:
                connection.link.post(self._unsent_chat.pop(0))
        self._hear_from_link()

    def _hear_from_link(self) -> None:
        self._tell_if_back(reconnected=False)
        if self._connection:
            self._hear_of_watchers(self._their_watchers)
        shown, route = self.route, self._link.route if self._link else None
        if not (route.looks_like(shown) if route and shown else route is shown):
            self.route = route
            self._player.route_changed(self)

    def _tell_address(self) -> None:
        if self.addresses and not (self.referee.both_closed or self.arbitration):
            self._player.findable(self)

    def hear(self, text: str) -> None:
        if self._chat_limit.allows():
            self._player.hear(self, text)
        elif self._chat_limit.dropped == 1:
            self._player.notice(f"{self.opponent} is chatting too fast, so some is not shown.")
