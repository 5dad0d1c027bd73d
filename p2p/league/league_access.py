"""The ways in to a league at its arbiter's listener, and the connections that came by them."""

from collections.abc import Callable
from contextlib import suppress
from functools import partial

import trio

from facedown.p2p.arbiter.arbiter_access import ARBITER_TRY_BURST, REFUSALS
from facedown.p2p.league.caller import Caller
from facedown.p2p.league.league_code import LeagueCode
from facedown.p2p.league.messages import LEAGUE_SILENCE_SECONDS, Attend, WatchTable
from facedown.p2p.league.organiser import Organiser
from facedown.p2p.league.table_watcher import TableWatcher
from facedown.p2p.net import handshake
from facedown.p2p.net.arbiter_messages import Serves, TurnedAway
from facedown.p2p.net.code_handler import CodeHandler
from facedown.p2p.net.handshake import Status, Stream
from facedown.p2p.net.link import Link, LinkDown
from facedown.p2p.net.listener import Listener
from facedown.p2p.net.message_kinds import Message
from facedown.p2p.net.relay_visitors import (
    MAX_PUBLIC_WATCHERS,
    overfills_public_relays,
    uses_public_relays,
)
from facedown.p2p.storage.identity import key_in
from facedown.p2p.watch.audience import TRY_BURST
from facedown.protocol.errors import Malformed
from facedown.protocol.league.file_format import Key
from facedown.protocol.league.state import Refused

MAX_NEWCOMERS = 256  # connections by the league's code, of keys that have not entered
MAX_LEAGUE_WATCHERS = 128  # connections: one for the tables, and one for each game followed
ENTERING_SECONDS = 120  # after which a caller who has not entered gives way as a watcher does
_LINKS_PER_VISITOR = 3  # the league, a game, and the next game or a table being watched
_PACE_SECONDS = 0.002  # for each connection, between boards

_NEEDS_A_PORT = (
    f"the public relays carry at most {MAX_PUBLIC_WATCHERS} of its players and watchers, "
    "so it needs a forwarded port or a relay of its own"
)


class LeagueAccess:
    """A player is never refused for lack of room, since their clock may be running."""

    def __init__(
        self, organiser: Organiser, listener: Listener, code: LeagueCode, watch: LeagueCode
    ) -> None:
        self._organiser, self._listener, self._league = organiser, listener, organiser.league
        self._me = organiser.stored.identity
        self.callers: list[Caller] = []  # oldest first
        self.served: set[Key] = set()  # the players who have been sent the whole file as it is
        self._watching: set[Caller] = set()  # a table
        self._tokens: dict[Key, bytes] = {}
        self._records, self._changed = 0, trio.Event()
        listener.links_per_visitor = _LINKS_PER_VISITOR
        players = CodeHandler(listener, self._me, code.password, ARBITER_TRY_BURST, self.take)
        players.can_make_way = lambda: bool(self._relayed_strangers(self._onlookers()))
        players.make_way = self._make_way
        take_watcher = partial(self.take, may_play=False)
        watchers = CodeHandler(
            listener, self._me, watch.password, TRY_BURST, take_watcher, self._room
        )
        for handler, token in ((players, code.token), (watchers, watch.token)):
            handler.on_refusal, listener.expected[token] = self._refused, handler.pair
        organiser.on_change = self._note_change
        self._follow_file()

    @property
    def watchers(self) -> list[Caller]:
        return [each for each in self.callers if not each.may_play or each in self._watching]

    def _onlookers(self) -> list[Caller]:
        """The watchers, and then those who came by the players' code and have long sat idle."""
        cutoff = trio.current_time() - ENTERING_SECONDS
        return [*self.watchers, *(each for each in self.callers if each.useful_at <= cutoff)]

    def _room(self) -> Status:
        return Status.FULL if len(self.watchers) >= MAX_LEAGUE_WATCHERS else Status.WELCOME

    def _refused(self, status: Status) -> None:
        if status in REFUSALS:
            self._organiser.service.tell_once(REFUSALS[status])

    def _follow_file(self) -> None:
        players, expected = self._league.players, self._listener.expected
        if self._records != len(self._league.records):
            self._records, self.served = len(self._league.records), set()
        for key in self._tokens.keys() - players.keys():
            del expected[self._tokens.pop(key)]
        for key in players.keys() - self._tokens.keys():
            self._tokens[key] = self._organiser.token_of(key)
            expected[self._tokens[key]] = partial(self._readmit, key)
        present = {each.key for each in self.callers if each.is_player}
        if present != self._organiser.connected:
            self._organiser.connected = present
            self._organiser.wake()

    async def _readmit(self, player: Key, stream: Stream) -> None:
        certificate = await handshake.welcome(stream, self._me)
        if key_in(certificate).public_bytes_raw() != player:
            raise handshake.Refused(Status.NO_SUCH_GAME)
        link = await handshake.encrypt(stream, self._me, certificate, answerer=True)
        if overfills_public_relays(self._listener, stream, certificate):
            self._make_way()
        self._listener.count_visitor(link)
        self.take(link)

    def _relayed_strangers(self, callers: list[Caller]) -> list[Key]:
        relayed = (each.key for each in callers if each.link.route.kind == "relay")
        return [key for key in relayed if key not in self._league.players]

    def _make_way(self) -> None:
        """At the public relays, a watcher goes first, and then whoever has yet to enter."""
        self._refused(Status.FULL_RELAYS)
        if others := self._relayed_strangers([*self._onlookers(), *self.callers]):
            self._turn_away(lambda each: each.key == others[0], _NEEDS_A_PORT)

    def _turn_away(self, where: Callable[[Caller], bool], why: str, final: bool = False) -> None:
        for each in [*filter(where, self.callers)]:
            each.turn_away(why, is_final=final)
            self.callers.remove(each)

    def take(self, link: Link, *, may_play: bool = True) -> None:
        """Its first word has yet to show whether it is a player's own connection."""
        caller, watchers = Caller(link, self._organiser, may_play=may_play), self.watchers
        caller.why_no_entry = partial(self._why_no_entry, caller)
        new = [each for each in self.callers if not (each.is_player or each in watchers)]
        if may_play and len(new) >= MAX_NEWCOMERS:
            oldest = min(new, key=lambda each: each.key in self._league.players)
            self._turn_away(lambda each: each is oldest, "too many others are waiting to enter")
        self.callers.append(caller)
        self._listener.nursery.start_soon(self._serve, caller)

    def _why_no_entry(self, caller: Caller) -> str | None:
        """Any player who is not connected directly may come back through the relays."""
        if caller.link.route.kind != "relay" or not uses_public_relays(self._listener):
            return None
        direct = {each.key for each in self.callers if each.link.route.kind != "relay"}
        if self._league.why_closed or len({*self._league.active} - direct) < MAX_PUBLIC_WATCHERS:
            return None
        self._refused(Status.FULL_RELAYS)
        return _NEEDS_A_PORT

    async def _serve(self, caller: Caller) -> None:
        try:
            match await self._first_word(caller):
                case Attend(held):
                    await self._attend(caller, held)
                case WatchTable() as wanted:
                    await self._show(caller, wanted)
                case Message():
                    await caller.link.say_last(TurnedAway("it cannot read what was asked", True))
        finally:
            self._watching.discard(caller)
            if caller in self.callers:
                self.callers.remove(caller)
            self._follow_file()
            if caller.is_player and caller.sent == self._records:
                self.served.add(caller.key)
            await caller.link.close()

    async def _first_word(self, caller: Caller) -> Message | None:
        caller.scope.deadline = trio.current_time() + LEAGUE_SILENCE_SECONDS
        with caller.scope, suppress(LinkDown):
            await caller.link.send(Serves(self._league.rules.limit))
            try:
                word = await caller.next()
            except Malformed:
                return Message()
            if not caller.scope.cancel_called:
                caller.scope = trio.CancelScope()
                return word
        return None

    async def _attend(self, caller: Caller, held: int) -> None:
        def is_replaced(other: Caller) -> bool:
            return caller.may_play and other.may_play and other.is_attending and other.key == key

        key = caller.key
        self._turn_away(is_replaced, "you have connected again from somewhere else", final=True)
        caller.is_attending = True
        self._follow_file()
        await caller.attend(held)

    async def _show(self, caller: Caller, wanted: WatchTable) -> None:
        try:
            table = self._league.table(wanted.round, wanted.table)
            if len(table.players) == 1 or (table.outcome and not table.matches):
                raise Refused(f"no game was played at {table}")
        except Refused as reason:
            return await caller.link.say_last(TurnedAway(str(reason), True))
        if caller.may_play and self._room() is Status.FULL:
            full = TurnedAway("it has all the watchers that it can take", False)
            return await caller.link.say_last(full)
        self._watching.add(caller)
        with caller.scope:
            await TableWatcher(self._organiser, table, caller.link).serve(len(self._watching))
        return None

    def _note_change(self) -> None:
        self._follow_file()
        self._changed.set()

    async def run(self) -> None:
        while True:
            await self._changed.wait()
            self._changed = trio.Event()
            for caller in self.callers:
                caller.wake()
            await trio.sleep(_PACE_SECONDS * len(self.callers))

    def say_goodbye(self) -> None:
        for caller in self.callers:
            caller.is_parting = True
            caller.wake()
