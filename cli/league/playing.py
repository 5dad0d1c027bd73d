"""`league join` and `league play`: one command that seats a player for game after game."""

import math
from contextlib import ExitStack
from dataclasses import replace

import trio

from facedown.cli.league import entering
from facedown.cli.league.json_events import standings_event
from facedown.cli.league.situation import closed_text
from facedown.cli.league.standings_text import standings_lines
from facedown.cli.league.waiting_room import JsonRoom, PersonsRoom, WaitingRoom
from facedown.cli.match_setup.play_options import PlayOptions
from facedown.cli.play.arbiter_news import parting_words
from facedown.cli.play.frontend import Frontend
from facedown.cli.play.game_prompt import GamePrompt
from facedown.cli.play.json_frontend import JsonFrontend
from facedown.cli.play.leaving import Leaving
from facedown.cli.play.series import verified_log
from facedown.cli.play.shell import Shell
from facedown.cli.play.timeouts import timeouts_for
from facedown.cli.terminal.output import emit, say, warn
from facedown.cli.terminal.signals import run_interruptibly
from facedown.cli.terminal.tables import write
from facedown.p2p.errors import UserError, first_error
from facedown.p2p.league.attendance import Attendance, Contradicted, network_to
from facedown.p2p.league.joined import Joined, joined_by
from facedown.p2p.league.league_code import LeagueCode
from facedown.p2p.league.membership import Membership
from facedown.p2p.league.messages import Enter, Leave
from facedown.p2p.league.own_games import OwnGame, OwnGames, is_past
from facedown.p2p.league.player_copy import PlayerCopy
from facedown.p2p.match.live import Match
from facedown.p2p.net.arbiter_calls import NoArbiter
from facedown.p2p.start.profile import Brought, Profile
from facedown.p2p.storage.identity import load_identity, lost_key_warning
from facedown.protocol.league.events import Place

EXIT_DISPUTED, EXIT_UNFINISHED = 1, 3
LOOK_BACK_SECONDS = 12  # well inside the least time that a league gives for taking a seat
_NEWS_SECONDS = 2  # for the record that explains a refusal


def join(code: LeagueCode, options: PlayOptions) -> int:
    return _Player(options, code, joined_by(options.home, code), may_enter=True).run()


def play(joined: Joined, options: PlayOptions, *, drops: bool = False) -> int:
    player = _Player(options, joined.code, joined, may_enter=False)
    player.is_dropping = drops
    return player.run()


class _Player:
    def __init__(
        self, options: PlayOptions, code: LeagueCode, joined: Joined | None, *, may_enter: bool
    ) -> None:
        self.is_dropping = False
        self._options, self._joined, self._may_enter = options, joined, may_enter
        self._timeouts, prompt = timeouts_for(options), GamePrompt()
        self._frontend: Frontend = (
            JsonFrontend(options.bot) if options.as_json else Shell(options.bot, prompt)
        )
        self._frontend.auto_pass.choose(options.settings.stops)
        me = joined and entering.entered_identity(options.home, joined.membership.key)
        if joined and not me and not may_enter:
            raise entering.lost_key(options.home, joined.league, joined.membership.key)
        if not joined and (warning := lost_key_warning(options.home)):
            self._frontend.warn(warning)
        network = options.network()
        if joined and joined.membership.relay_only:
            network = network.privately()
        network = network_to(code, network, self._frontend.warn)
        self._attendance = attendance = Attendance(network, code, me or load_identity(options.home))
        attendance.token = joined.membership.token if joined and me else None
        self._key = attendance.me.public.public_bytes_raw()
        self._room: WaitingRoom = (
            JsonRoom(self._frontend, attendance, self._key)
            if options.as_json
            else PersonsRoom(self._frontend, attendance, self._key, prompt)
        )
        self._held = ExitStack()
        self._leaving = Leaving()
        self._has_entered = self._is_disputed = self._has_dropped = False
        self._ready_at = 0.0
        self._lost_told: Place | None = None

    def run(self) -> int:
        with self._held:
            if self._joined:
                self._keep_copy(self._joined.league.records[0])
            run_interruptibly(self._attend, self._leaving.request)
        if not (self._has_entered or self._is_disputed):
            raise UserError("Stopped before the organiser had confirmed your entry.")
        return self._part() if self._has_entered else EXIT_DISPUTED

    def _keep_copy(self, first: bytes) -> PlayerCopy:
        if not (copy := self._attendance.copy):
            copy = self._held.enter_context(PlayerCopy(self._options.home, first))
            self._attendance.keep_in(copy)
        return copy

    async def _attend(self) -> None:
        async with self._frontend.opened(self._leaving.request), trio.open_nursery() as nursery:
            nursery.start_soon(self._attendance.run, self._timeouts.without_arbiter)
            try:
                games = None
                with trio.CancelScope() as scope:
                    self._leaving.stops_with(scope.cancel)
                    games = await self._enter()
                while games and (game := await self._wait(games)):
                    await self._play(games, game)
            except* Contradicted as group:
                self._dispute(str(first_error(group)))
            nursery.cancel_scope.cancel()

    def _dispute(self, text: str) -> None:
        self._is_disputed = True
        self._room.tell("contradiction", text)

    async def _enter(self) -> OwnGames:
        attendance, options, key = self._attendance, self._options, self._key
        await attendance.first_answer()
        is_known = bool(self._joined and key in attendance.league.players)
        if not is_known or isinstance(attendance.failure, Contradicted):
            await attendance.caught_up()
        is_new = key not in attendance.league.players
        if is_new:
            self._require_free_to_enter()
        else:
            entering.require_same_name(options, attendance.league, key)
        self._room.introduce(is_new=is_new)
        entry = None
        if is_new:
            entry = await entering.signed_entry(
                options, self._room, attendance.league, attendance.me
            )
        copy = self._keep_copy(attendance.league.records[0])
        league, membership = copy.league, self._membership(copy)
        if entry and (no := await attendance.request(Enter(entry), lambda: key in league.players)):
            raise UserError(f"You cannot enter {league.rules.name}: {no}.")
        deck: Brought = None
        if not (self.is_dropping or league.is_over or key in league.dropped):
            deck = entering.deck_to_bring(options, league, membership)
        self._has_entered = True
        self._room.entered(copy.path, is_new=is_new)
        profile = Profile(
            options.home, league.name_of(key), attendance.network, self._frontend.notice
        )
        return OwnGames(attendance, membership, profile.bringing(deck))

    def _require_free_to_enter(self) -> None:
        league = self._attendance.league
        if self._joined and self._joined.membership.key in league.active:
            raise entering.lost_key(self._options.home, league, self._joined.membership.key)
        if not self._may_enter:
            raise UserError(
                f"You are not in {league.rules.name}: your entry never arrived, or was dropped. "
                f"To enter: facedown league join {self._attendance.code}"
            )

    def _membership(self, copy: PlayerCopy) -> Membership:
        attendance, old = self._attendance, self._joined and self._joined.membership
        if not old or old.key != self._key:
            old = Membership(copy.folder, "", self._key)
        # A code that leads nowhere must not take the place of one that may work later.
        code = str(attendance.code) if attendance.is_current else old.code
        membership = replace(old, code=code, relay_only=attendance.network.relay_only)
        membership.save()
        return membership

    # Between games.

    async def _wait(self, games: OwnGames) -> OwnGame | None:
        """None when there is no more to play, or the player leaves."""

        def drop() -> None:
            self.is_dropping = True
            self._attendance.wake()

        game = None
        async with trio.open_nursery() as nursery:
            self._leaving.stops_with(nursery.cancel_scope.cancel)
            nursery.start_soon(self._room.take_lines, drop, self._leaving.request)
            game = await self._next_game(games)
            if not game and self._frontend.lingers and self._attendance.league.is_over:
                await self._linger()
            nursery.cancel_scope.cancel()
        return None if self._leaving.is_requested else game

    async def _linger(self) -> None:
        while self._frontend.lingers:
            self._room.show()
            await self._attendance.next_change.wait()

    @property
    def _is_dropped(self) -> bool:
        league = self._attendance.league
        return self._key not in league.players or self._key in league.dropped

    async def _next_game(self, games: OwnGames) -> OwnGame | None:
        attendance, room = self._attendance, self._room
        while True:
            if self.is_dropping:
                await self._drop()
            change, game = attendance.next_change, await games.next_game()
            self._tell_news(games)
            held = self._ready_at - trio.current_time() if room.is_looking_back else 0
            is_held = held > 0 and bool(game or games.call)
            room.show(held if is_held else None)
            if self.is_dropping:
                continue
            if game and not is_held:
                return game
            if not game and (attendance.league.is_over or self._is_dropped):
                return None
            if attendance.failure:
                raise self._given_up(attendance.failure)
            if not is_held:
                games.answer_call()
            with trio.move_on_after(held if is_held else math.inf):
                await change.wait()

    def _given_up(self, failure: UserError) -> UserError:
        if isinstance(failure, Contradicted):
            return failure
        return UserError(
            f"{failure}\nYou keep your place: `facedown league play` tries again. If the organiser "
            "has posted a new code, give that to `facedown league join`."
        )

    async def _drop(self) -> None:
        self.is_dropping = False
        if no := await self._attendance.request(Leave(), lambda: self._is_dropped):
            self._frontend.lasting_notice(f"You did not drop out: {no}.")
        self._has_dropped = not no

    def _tell_news(self, games: OwnGames) -> None:
        while games.closed:
            self._room.tell("closed", closed_text(self._attendance.league, games.closed.pop(0)))
        while games.disputes:
            self._dispute(games.disputes.pop(0))
        if declined := self._attendance.take_declined():
            self._frontend.notice(f"The organiser says: {declined.reason}.")
        if games.lost and games.lost != self._lost_told:
            self._lost_told = games.lost
            self._room.tell(
                "lost",
                f"Your game at {games.lost} has begun, but this home has no current journal of "
                "it, and to start it again would be a foul. Play it from the home that has one. "
                "Or stay here for the next game, and this one is forfeited.",
            )

    # In a game.

    async def _play(self, games: OwnGames, game: OwnGame) -> None:
        frontend, league = self._frontend, self._attendance.league
        async with games.seated(game) as seated:
            match = Match(seated, frontend, self._timeouts)
            self._leaving.stops_with(match.leave)
            frontend.begin_game(match)
            self._room.began(game.place)
            try:
                await self._play_out(games, game.place, match)
            finally:
                await frontend.watchers.close()
                frontend.watchers.withdraw(match)
        is_with_arbiter = bool(match.arbitration and match.arbitration.state.has_all)
        is_done = match.saved.info.settled or (match.result and is_with_arbiter)
        if not (is_done or is_past(league, game.place)):
            self._leaving.is_requested = True
            if news := parting_words(match):
                frontend.lasting_notice(news)
        self._leaving.is_requested |= frontend.is_leaving
        log, report = await trio.to_thread.run_sync(verified_log, match)
        if log_news := match.log_news():
            frontend.lasting_notice(log_news)
        self._room.ended(match, log, report)
        self._ready_at = trio.current_time() + LOOK_BACK_SECONDS

    async def _play_out(self, games: OwnGames, place: Place, match: Match) -> None:
        try:
            async with trio.open_nursery() as nursery:
                nursery.start_soon(games.accompany, place, match, self._room.tell_situation)
                await match.play()
                nursery.cancel_scope.cancel()
        except* NoArbiter:
            # A table that closes just as its game begins is refused by the arbiter first.
            with trio.move_on_after(_NEWS_SECONDS):
                while not is_past(self._attendance.league, place):
                    await self._attendance.next_change.wait()
            if not is_past(self._attendance.league, place):
                raise

    # After the table has gone.

    def _part(self) -> int:
        attendance, league = self._attendance, self._attendance.league
        assert attendance.copy
        now = self._room.now
        is_done = now.state in ("over", "dropped", "out")
        tell = warn if self._options.as_json else say
        if self._options.as_json:
            emit(standings_event(league))
        elif is_done:
            write([[], *standings_lines(league), []])
        if not is_done:
            tell(f"You are still in {league.rules.name}. To come back: facedown league play")
        else:
            tell(f"You have dropped out of {league.rules.name}." if self._has_dropped else now.text)
            tell("To check the folder that the organiser publishes against your own copy:")
            tell(f"  facedown league verify FOLDER {attendance.copy.path}")
        return EXIT_DISPUTED if self._is_disputed else 0 if is_done else EXIT_UNFINISHED
