"""`league watch`: lists a league's tables, and follows one through the organiser."""

import time
from dataclasses import replace
from functools import partial

import click
import trio

from facedown.cli.league import wording
from facedown.cli.league.json_events import league_event, standings_event
from facedown.cli.league.room_scene import room_scene, table_key
from facedown.cli.league.situation import seats_text
from facedown.cli.league.standings_text import standings_lines
from facedown.cli.match_setup.play_options import PlayOptions
from facedown.cli.play.game_prompt import LEAVE, GamePrompt
from facedown.cli.play.timeouts import timeouts_for
from facedown.cli.table.sight import Asked, Choice, Sight
from facedown.cli.terminal.console import Panel
from facedown.cli.terminal.display import DISPLAY
from facedown.cli.terminal.output import emit, say, warn
from facedown.cli.terminal.signals import run_interruptibly
from facedown.cli.terminal.tables import prose, write
from facedown.cli.view.commands import command_in
from facedown.cli.watch.command import follow
from facedown.engines.wording import quoted
from facedown.p2p.errors import UserError
from facedown.p2p.league.attendance import Attendance, network_to, onlooker
from facedown.p2p.league.league_code import LeagueCode
from facedown.p2p.league.table_follower import TableFollower
from facedown.p2p.storage.log_writer import check_unused
from facedown.protocol.league.state import League, Refused
from facedown.protocol.league.tables import Table


def watch(code: LeagueCode, wanted: str | None, options: PlayOptions) -> int:
    draws = DISPLAY.draws and not options.as_json
    if options.log and wanted is None:
        raise click.UsageError("--log keeps the games of one table: name it with --table.")
    if options.log:
        check_unused(options.log)
    network = network_to(code, replace(options.network(), stun=None, stun_off=True), warn)
    with onlooker() as me:
        league, news = None, ""
        while True:
            chooser = _TableChooser(Attendance(network, code, me, league), options, wanted, news)
            run_interruptibly(partial(chooser.run, draws=draws), chooser.scope.cancel)
            if not chooser.has_answer:
                raise UserError("Stopped before there was a table to watch.")
            league = chooser.attendance.league
            if not (table := chooser.chosen):
                _list(chooser.attendance, options)
                return 0
            follower = partial(TableFollower, me, network, code, league, table, log=options.log)
            if wanted is not None:
                return follow(follower, options)
            try:
                news = ""
                follow(follower, options)
            except UserError as fault:
                news = str(fault)


def table_called(league: League, wanted: str) -> Table:
    """In the latest round, by its number or by a player's name. Raises UserError."""
    number = wanted.strip().lower().removeprefix("table").strip()
    key = league.player_called(wanted)
    try:
        if number.isdecimal() and len(number) < 10:
            table = league.table(max(len(league.rounds), 1), int(number))
        elif not key:
            raise Refused(f"no player is called {quoted(wanted[:40])}")
        elif theirs := [each for each in league.latest_tables if key in each.players]:
            table = theirs[0]
        else:
            raise Refused(f"{league.name_of(key)} has no table in this round")
    except Refused as reason:
        raise UserError(f"Cannot watch that: {reason}.") from None
    if not _can_be_watched(table):
        raise UserError(f"There is no game to watch there. {wording.table_text(league, table)}")
    return table


def _can_be_watched(table: Table) -> bool:
    return bool(table.matches or not table.outcome)


def _list(attendance: Attendance, options: PlayOptions) -> None:
    league = attendance.league
    if options.as_json:
        tables = [_table_fields(attendance, table) for table in league.latest_tables]
        emit(league_event(league))
        emit({"event": "tables", "round": len(league.rounds), "tables": tables})
        emit(standings_event(league))
        return
    write(standings_lines(league))
    for table in league.latest_tables:
        if table.outcome:  # the standings list the others
            write(prose(wording.numbered_table_text(league, table)))
        elif away := seats_text(attendance, table):
            write(prose(f"At table {table.number}, {away}"))
    if league.open_tables:
        say("To watch one, add --table with its number or a player's name.")


def _table_fields(attendance: Attendance, table: Table) -> dict[str, object]:
    league, seats = attendance.league, attendance.board.tables.get(table.number, ())
    return {
        "table": table.number,
        "players": [*map(league.name_of, table.players)],
        "wins": [table.played(key).won for key in table.players],
        "doing": [seat.doing for seat in seats],
        "how": table.outcome and table.outcome.how,
        "winner": table.winner and league.name_of(table.winner),
    }


class _TableChooser:
    """Stays connected to the organiser for as long as it takes to choose a table."""

    def __init__(
        self, attendance: Attendance, options: PlayOptions, wanted: str | None, news: str
    ) -> None:
        self.attendance, self.scope = attendance, trio.CancelScope()
        self.chosen: Table | None = None
        self.has_answer = False
        self._options, self._wanted, self._news = options, wanted, news

    async def run(self, *, draws: bool) -> None:
        attendance = self.attendance
        async with trio.open_nursery() as nursery:
            nursery.start_soon(attendance.run, timeouts_for(self._options).without_arbiter)
            with self.scope:
                await attendance.first_answer()
                if not attendance.is_known:
                    await attendance.caught_up()
                if self._wanted is not None:
                    await self._await_round()
                    self.chosen = table_called(attendance.league, self._wanted)
                self.has_answer = True
                if draws and not self.chosen:
                    await self._choose()
            nursery.cancel_scope.cancel()

    async def _await_round(self) -> None:
        attendance = self.attendance
        if not attendance.league.rounds:
            warn("Waiting for the first round.")
        while not attendance.league.rounds:
            if attendance.failure:
                raise attendance.failure
            await attendance.next_change.wait()

    async def _choose(self) -> None:
        prompt = GamePrompt()
        async with prompt.opened(self.scope.cancel, draws=True), trio.open_nursery() as nursery:
            prompt.is_in_game = True  # so that each line comes here
            if self._news:
                prompt.tell(self._news, "notice")
            nursery.start_soon(self._keep_drawing, prompt)
            while prompt.table and not self.chosen and (typed := await prompt.next_line(1)):
                if command_in(typed.text) == "leave":
                    break
                try:
                    if typed.text.strip():
                        self.chosen = table_called(self.attendance.league, typed.text)
                except UserError as fault:
                    prompt.tell(str(fault), "refusal")
            nursery.cancel_scope.cancel()

    async def _keep_drawing(self, prompt: GamePrompt) -> None:
        attendance = self.attendance
        while table := prompt.table:
            league = attendance.league
            if attendance.failure and not league.is_over:
                raise attendance.failure
            tables = [*filter(_can_be_watched, league.latest_tables)]
            choices = [Choice(f"table {t.number}", (table_key(t),)) for t in tables]
            asked = Asked([*choices, Choice("leave")], [LEAVE])
            status = "Which table would you like to watch? Point at it, or type a player's name."
            panel = Panel(status=status if tables else "No game has begun yet.", question=1)
            if seconds := attendance.seconds(attendance.board.round_left):
                panel = replace(panel, deadline=time.monotonic() + seconds, timer="round")
            table.show_corner("watching" if attendance.is_current else "organiser not reached")
            table.show(Sight(room_scene(attendance), panel, asked))
            await attendance.next_change.wait()
