"""Keeps a league moving: it pairs, calls and times each game, and records what the arbiter finds.

Whatever is due is worked out afresh from the file, the round's notes and the arbiter's matches,
so a restart or a failed write needs no steps of its own.
"""

import math
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from functools import partial

import trio

from facedown.engines.game import Unsupported
from facedown.engines.questions import SEATS, Seat
from facedown.p2p.arbiter.overseer import MatchState, Overseer
from facedown.p2p.arbiter.service import ArbiterService
from facedown.p2p.arbiter.uptime import TICK_SECONDS
from facedown.p2p.errors import UserError, why_unwritten
from facedown.p2p.league.folder import LeagueFolder, log_path
from facedown.p2p.league.game_call import GameCall, seconds_to_sit
from facedown.p2p.league.messages import Board, Doing, Listening, SeatNews
from facedown.p2p.league.round_notes import RoundNotes
from facedown.p2p.net.wire_version import WIRE_TAGS
from facedown.protocol.encoding import pack
from facedown.protocol.errors import Malformed
from facedown.protocol.header import Header, Hello
from facedown.protocol.league.events import (
    Drop,
    Event,
    NoShow,
    Place,
    Registration,
    Result,
    Ruling,
    TimeUp,
)
from facedown.protocol.league.file_format import Key
from facedown.protocol.league.state import Due, Refused
from facedown.protocol.league.tables import Table
from facedown.protocol.records import Record
from facedown.protocol.referee import Referee

MAX_ENTRIES = 2000  # ever made, so that entering and leaving cannot fill the file
RETURN_SECONDS = 30  # after an outage, in which nobody is ruled absent
_REDIAL_SECONDS = 3
_SUMMONS_SECONDS = 30
_BOARD_SECONDS = 0.5


class Report:
    """Whoever runs the league."""

    def notice(self, text: str) -> None:
        pass

    def recorded(self, event: Event) -> None:
        """It has just been added to the file."""


@dataclass
class LiveGame:
    state: MatchState
    at: float  # on the uptime, as are the others
    ended_at: float | None  # of a resignation or a forfeit that its winner has yet to close


class Organiser(Overseer):
    """Call `attach` and then `run`. Requests raise Refused, or UserError if the disk fails.

    Its few writes block, so that no task ever sees the league ahead of its file.
    """

    takes_any_match = False  # and to refuse one that it has called would make two no-shows

    def __init__(self, stored: LeagueFolder, report: Report) -> None:
        self.stored, self.league, self._report = stored, stored.league, report
        self.notes = RoundNotes(stored.own_home, self.league)
        self.games: dict[bytes, LiveGame] = {}
        self.connected: set[Key] = set()
        self.addresses: dict[Key, Listening] = {}
        self.sit_seconds = seconds_to_sit(self.league.rules.limit / 1000)
        self.on_change: Callable[[], None] = lambda: None
        self.is_pairing = False
        self.service: ArbiterService
        self._turn, self._woken, self._attached = trio.Lock(), trio.Event(), trio.Event()
        self._unkept: dict[bytes, Referee] = {}  # whose published log is behind
        self._kept: set[bytes] = set()  # since this run began
        self._board: tuple[float, object, Board] | None = None  # and when it was made
        self._matches: dict[Place, bytes] = {}  # of the calls that have both hellos
        self._outages, self._back_at = -1, 0.0

    def attach(self, service: ArbiterService) -> None:
        self.service, now = service, service.uptime.now()
        # A crash may have set the uptime back.
        self.notes.began = min(self.notes.began, now)
        for call in self.notes.calls.values():
            call.since = [since and min(since, now) for since in call.since]
        self._attached.set()

    def wake(self) -> None:
        self._board = None
        self._woken.set()

    def secret(self, purpose: str, about: bytes) -> bytes:
        return WIRE_TAGS.hash(purpose, self.stored.identity.key.private_bytes_raw(), about)

    # What the organiser and the players ask for

    async def enter(self, entry: Registration) -> None:
        async with self._turn:
            held = self.league.players.get(entry.key)
            if held and (held.name, held.deck) == (entry.name, entry.deck):
                return
            if not held and self.league.entries >= MAX_ENTRIES:
                raise Refused(f"the league has had {MAX_ENTRIES:,} entries, and takes no more")
            self._append(entry)

    async def start(self) -> None:
        """The first round, or one that `pause` has held."""
        async with self._turn:
            if not (self.notes.is_paused and self.league.open_tables):
                await self._pair()
            self._set_paused(False)

    def pause(self) -> None:
        if self.league.is_over:
            raise Refused("the league is over")
        self._set_paused(True)

    def _set_paused(self, is_paused: bool) -> None:
        self.notes.is_paused = is_paused
        self.wake()
        self.notes.save()

    async def drop(self, player: Key) -> None:
        async with self._turn:
            if table := self.league.open_table_of(player):
                self._record_ending(table)
            self._append(Drop(player))

    async def rule(self, ruling: Ruling) -> None:
        async with self._turn:
            self.league.sign(ruling, self.stored.identity.key)  # before anything is changed
            self._record_ending(self.league.table(ruling.round, ruling.table))
            self._append(ruling)

    def take_hello(self, player: Key, place: Place, hello: Record) -> bool:
        """False if it is not awaited: it may have crossed a ruling, or be a repeat."""
        call = self.notes.calls.get(place)
        if not call or player not in call.keys[len(call.hellos) :][:1]:
            return False
        try:
            read = Hello.read(hello, len(call.hellos))
            if (read.key.public_bytes_raw(), read.name) != (player, self.league.name_of(player)):
                raise Refused("the hello does not have the key and the name that you entered")
            if call.hellos:
                self.league.place_of(Header.read(call.hellos[0], hello))
            elif pack(read.basis) != pack(self.league.terms(place).as_map()):
                raise Refused("the hello does not have the league's terms")
        except (Malformed, Unsupported) as fault:
            raise Refused(str(fault)) from None
        self.notes.add_hello(call, hello, self.service.uptime.start_of_wait())
        self._note_match(call)
        self.wake()
        return True

    def take_addresses(self, player: Key, theirs: Listening) -> None:
        self.addresses[player] = theirs
        self.wake()

    # What the arbiter asks and tells

    def notice(self, text: str) -> None:
        self._report.notice(text)
        self.wake()

    def objection(self, header: Header) -> str | None:
        try:
            place = self.league.place_of(header)
        except Refused as reason:
            return str(reason)
        table = self.league.table(place.round, place.table)
        if table.outcome or table.place != place:
            return f"{place} is not being played"
        is_awaited = header.match == (table.live_match or self.match_of(place))
        return None if is_awaited else f"the organiser has not called this match for {place}"

    def presented(self, header: Header, seat: Seat) -> bool:
        if header.match in self.league.admitted:  # and a crash came before the arbiter stored it
            return True
        call = self.notes.calls[self.league.place_of(header)]
        call.note_presented(seat, self.service.uptime.now())
        self.wake()
        return len(call.presented) == len(SEATS)

    async def admit(self, header: Header) -> str | None:
        def add() -> None:
            if event := self.league.admission(header):
                self._append(event)

        try:
            await self._until_stored(add)
        except Refused as reason:
            return str(reason)
        return None

    def changed(self, state: MatchState) -> None:
        match, copy = state.header.match, state.copy
        if not (self._attached.is_set() and (place := self.league.admitted.get(match))):
            return
        table, now = self.league.table(place.round, place.table), self.service.uptime.now()
        before = self.games.get(match)
        if match == table.live_match or state.connected:
            ended_at = before.ended_at if before and before.ended_at is not None else now
            self.games[match] = LiveGame(state, now, ended_at if copy.result else None)
        else:
            self.games.pop(match, None)
        is_recorded = place.game <= len(table.results)
        if is_recorded and copy.countersigned:
            self._keep_later(copy)
        # A move alters nothing that is due, and there are many.
        if copy.result or not before or before.state.connected != state.connected:
            self.wake()

    def _keep_later(self, copy: Referee) -> None:
        if (match := copy.header.match) not in self._kept:
            self._kept.add(match)
            self._unkept[match] = copy

    async def ended(self, state: MatchState) -> None:
        def record(place: Place) -> None:
            copy, table = state.copy, self.league.table(place.round, place.table)
            if copy.header.match == table.live_match:
                self._record(copy)
            elif copy.foul or table.results[place.game - 1 : place.game]:
                path = self.stored.keep_log(copy) if Result.of(copy) not in table.results else None
                if path and not table.rulings:
                    self.notice(
                        f"{path} shows another ending of {place}. The league will not verify "
                        "until you check it with `facedown verify`, and rule on that table."
                    )

        await self._attached.wait()
        if place := self.league.admitted.get(state.header.match):
            await self._until_stored(partial(record, place))

    def summoned(self) -> set[bytes]:
        tokens = set()
        for call in self.notes.calls.values():
            for seat, key in enumerate(call.keys):
                if (left := self._seconds_left(call, seat)) is None or left > _SUMMONS_SECONDS:
                    continue
                if key not in self.connected:
                    tokens.add(self.token_of(key))
                elif match := self.match_of(call.place):
                    tokens.add(self.service.tokens(match)[seat])
        return tokens

    # How things stand

    def token_of(self, player: Key) -> bytes:
        return self.secret("league-player", player)

    def match_of(self, place: Place) -> bytes | None:
        return self._matches.get(place)

    @property
    def round_left(self) -> float | None:
        time, notes = self.league.rules.round_time, self.notes
        if not (time and self.league.open_tables and notes.round == len(self.league.rounds)):
            return None
        return max(notes.began + time / 1000 - self.service.uptime.now(), 0)

    @property
    def is_just_back(self) -> bool:
        return self._outages < 0 or self.service.uptime.now() < self._back_at + _REDIAL_SECONDS

    def _seconds_left(self, call: GameCall, seat: Seat) -> float | None:
        if (since := call.since[seat]) is None:
            return None
        back_by = self._back_at + min(RETURN_SECONDS, self.sit_seconds)
        return max(max(since + self.sit_seconds, back_by) - self.service.uptime.now(), 0)

    def news_of(self, table: Table, player: Key) -> SeatNews:
        seat = table.seats(table.place.game).index(player)
        call, game = self.notes.calls.get(table.place), self.games.get(table.live_match or b"")
        if game:
            return SeatNews(Doing.PLAYING if seat in game.state.connected else Doing.ABSENT, None)
        left = self._seconds_left(call, seat) if call else None
        doing = Doing.WAITING if left is None else Doing.CALLED
        doing = doing if player in self.connected else Doing.ABSENT
        return SeatNews(doing, None if left is None else math.ceil(1000 * left))

    def board(self) -> tuple[object, Board]:
        """With a mark that stays the same while only time passes. It is made once for many."""
        uptime, now = self.service.uptime, trio.current_time()
        if not self._board or now - self._board[0] > _BOARD_SECONDS:
            tables = {
                table.number: tuple(self.news_of(table, key) for key in table.players)
                for table in self.league.open_tables
            }
            left = None if self.round_left is None else math.ceil(1000 * self.round_left)
            flags = uptime.is_running, self.notes.is_paused
            doing = [seat.doing for seats in tables.values() for seat in seats]
            times = [(*call.since,) for call in self.notes.calls.values()]
            mark = doing, times, flags, self.notes.round, self._back_at
            self._board = now, mark, Board(tables, left, *flags)
        return self._board[1:]

    @property
    def has_kept_logs(self) -> bool:
        return not self._unkept

    # What is due

    async def run(self) -> None:
        async with trio.open_nursery() as nursery:
            nursery.start_soon(self._look_at_stored_matches)
            while True:
                self._woken = trio.Event()
                await self.attend()
                self._board = None
                self.on_change()
                with trio.move_on_after(TICK_SECONDS):
                    await self._woken.wait()

    async def _look_at_stored_matches(self) -> None:
        """The live ones, and any whose closings a crash kept out of the published log."""
        store = self.service.store
        for match, place in reversed([*self.league.admitted.items()]):
            table = self.league.table(place.round, place.table)
            with suppress(UserError, OSError):
                logs = (store.log(match), log_path(self.stored.folder, place))
                is_decided = place.game <= len(table.results)
                if match == table.live_match or (
                    is_decided and len({log.stat().st_size for log in logs}) > 1
                ):
                    self.changed(await self.service.state(match))

    async def attend(self) -> None:
        async with self._turn:
            try:
                self._follow_file()
                for table in self.league.open_tables:
                    if self._end_if_late(table):
                        await trio.lowlevel.checkpoint()
                if self.league.due is Due.PAIRING and not self.notes.is_paused:
                    await self._pair()
                self._follow_file()
                self.notes.save()
                while self._unkept:
                    match = next(iter(self._unkept))
                    self.stored.keep_log(self._unkept[match])
                    del self._unkept[match]
            except UserError as error:
                self._stop_clock(self, error)
            except Refused as reason:
                self.service.tell_once(f"The league cannot go on: {reason}.")
            else:
                self.service.uptime.set_fault(self, None)

    def _stop_clock(self, source: object, error: UserError) -> None:
        fault = f"the league cannot be written ({why_unwritten(error)})"
        self.service.uptime.set_fault(source, fault)

    async def _until_stored(self, write: Callable[[], None]) -> None:
        try:
            while True:
                try:
                    async with self._turn:
                        return write()
                except UserError as error:
                    self._stop_clock(write, error)
                await trio.sleep(TICK_SECONDS)
        finally:
            self.service.uptime.set_fault(write, None)

    def _follow_file(self) -> None:
        """Starts the clocks of a new round or game, and forgets those that are done with."""
        league, notes, uptime = self.league, self.notes, self.service.uptime
        now = uptime.now()
        if self._outages != uptime.outages:
            self._outages, self._back_at = uptime.outages, now
        if notes.round != len(league.rounds):
            notes.round, notes.began = len(league.rounds), uptime.start_of_wait()
        # A call lasts until the arbiter has the match, which a crash can part from its admission.
        due = {t.place: t for t in league.open_tables if not self._is_stored(t.live_match)}
        for place in notes.calls.keys() - due.keys():
            del notes.calls[place]
        for place, table in due.items():
            if place not in notes.calls and not table.live_match:
                notes.calls[place] = GameCall(place, table.seats(place.game), [now, now])
                uptime.start_of_wait()
        for call in notes.calls.values():
            self._note_match(call)
            for seat in (seat for seat in SEATS if call.keys[seat] in self.connected):
                call.saw(seat, now)
        for place in self._matches.keys() - notes.calls.keys():
            if not self._is_stored(match := self._matches.pop(place)):
                self.service.on_expected(match, False)

    def _is_stored(self, match: bytes | None) -> bool:
        return match in self.service.store.matches

    def _note_match(self, call: GameCall) -> None:
        if len(call.hellos) == len(SEATS) and call.place not in self._matches:
            self._matches[call.place] = match = Header.read(call.hellos[0], call.hellos[1]).match
            self.service.on_expected(match, True)  # so that its seats' tokens work already

    def _end_if_late(self, table: Table) -> bool:
        uptime, records = self.service.uptime, len(self.league.records)
        if table.outcome or not uptime.is_running:
            return False
        call = None if table.live_match else self.notes.calls.get(table.place)
        game = self.games.get(table.live_match or b"")
        if game and game.ended_at is not None and uptime.now() - game.ended_at > self.sit_seconds:
            self._record_ending(table)
        elif call and (late := [s for s in SEATS if self._seconds_left(call, s) == 0]):
            self._append(NoShow(call.place, tuple(call.keys[seat] for seat in late)))
        elif self.round_left == 0 and (game or not self._is_stored(table.live_match)):
            self._call_time(table, call)
        return len(self.league.records) > records

    def _call_time(self, table: Table, call: GameCall | None) -> None:
        self._record_ending(table)
        if call and not table.matches and len(call.came) == 1:
            self._append(NoShow(call.place, (call.keys[1 - min(call.came)],)))
        elif not table.outcome:
            self._append(TimeUp(table.round, table.number))

    def _record_ending(self, table: Table) -> None:
        """A game that has ended counts, though its winner has not closed it."""
        if (game := self.games.get(table.live_match or b"")) and game.state.copy.result:
            self._record(game.state.copy)

    def _record(self, copy: Referee) -> None:
        self._tell(self.stored.record_result(copy))

    async def _pair(self) -> None:
        self.is_pairing = True
        try:
            event = await trio.to_thread.run_sync(self.league.next_pairing, abandon_on_cancel=True)
        finally:
            self.is_pairing = False
        self._append(event)

    def _append(self, event: Event) -> None:
        self.stored.append(event)
        self._tell(event)

    def _tell(self, event: Event) -> None:
        self._report.recorded(event)
        live = {table.live_match for table in self.league.open_tables}
        for match, game in [*self.games.items()]:
            if match in live:
                continue
            if not game.state.copy.result:  # it was cut short
                self._keep_later(game.state.copy)
            if not game.state.connected:
                del self.games[match]
        self.wake()
