"""`facedown league run`: the organiser's shell, over a running league."""

import math
from collections.abc import Callable
from functools import partial
from itertools import islice
from pathlib import Path

import trio

from facedown.cli.league import organiser_board as board
from facedown.cli.league import wording
from facedown.cli.league.json_events import table_fields
from facedown.cli.league.organiser_commands import (
    COMMANDS,
    HELP,
    completions,
    player_called,
    read_ruling,
)
from facedown.cli.league.organiser_news import Fields, News, what_to_publish
from facedown.cli.league.standings_text import standings_fields, standings_lines
from facedown.cli.match_setup.play_options import PlayOptions
from facedown.cli.network.server_setup import allow_more_files, network_and_consent, reach_text
from facedown.cli.terminal.display import DISPLAY
from facedown.cli.terminal.durations import time_in_words
from facedown.cli.terminal.output import emit
from facedown.cli.terminal.print_thread import PrintThread
from facedown.cli.terminal.signals import run_interruptibly
from facedown.cli.terminal.stdin import STDIN
from facedown.cli.terminal.styled import Line
from facedown.cli.terminal.tables import BAD, BOLD, DIM, NOTE, prose, write
from facedown.engines.wording import closest, quoted
from facedown.p2p.errors import UserError
from facedown.p2p.league.folder import LeagueFolder
from facedown.p2p.league.messages import Doing
from facedown.p2p.league.organiser import Report
from facedown.p2p.league.running import RunningLeague, running_league
from facedown.p2p.net.relay_visitors import MAX_PUBLIC_WATCHERS, uses_public_relays
from facedown.protocol.league.events import Event, Place
from facedown.protocol.league.file_format import Key
from facedown.protocol.league.state import Refused

_LABEL = "league> "
_ABSENCE_SECONDS = 3  # before one is told, so that a player between two games is not


def _sentences(texts: list[str], style: str = "") -> list[Line]:
    """Only the terminal may wrap them, so that a code or a command is copied whole."""
    return [[(style, text)] for text in texts]


class _OrganiserShell(Report):
    def __init__(self, stored: LeagueFolder, folder: Path, as_json: bool) -> None:
        self._league, self._folder, self._as_json = stored.league, folder, as_json
        self._news, self.printer = News(stored.league, folder), PrintThread()
        self.scope = trio.CancelScope()
        self._has_person = DISPLAY.has_person and not as_json
        self._print: Callable[[list[Line]], None] = self._print_in_turn
        self._running: RunningLeague

    def _print_in_turn(self, lines: list[Line]) -> None:
        self.printer.soon(partial(write, lines))

    def _tell(self, lines: list[Line], event: Fields) -> None:
        if self._as_json:
            self.printer.soon(partial(emit, event))
        elif lines:
            self._print(lines)

    def notice(self, text: str) -> None:
        self._tell(_sentences([text], NOTE), {"event": "notice", "text": text})

    def recorded(self, event: Event) -> None:
        texts, fields = self._news.of(event)
        lines = _sentences(texts)
        self._tell(
            [[], *_sentences(texts[:1], BOLD), *lines[1:]] if "tables" in fields else lines, fields
        )
        if self._league.is_over:
            self._tell_ending()

    def _tell_ending(self) -> None:
        league, rows = self._league, standings_fields(self._league)
        publish = _sentences(what_to_publish(league, self._folder))
        event = {"event": "over", "folder": str(self._folder), "standings": rows}
        self._tell([[], *standings_lines(league), [], *publish], event)

    def _tell_codes(self) -> None:
        running, rules = self._running, self._league.rules
        limit = time_in_words(rules.limit / 1000)
        lines = [
            *prose(f"{rules.name}: {wording.format_text(rules)}, with {limit} for a move.", BOLD),
            *prose("Post this for the players:"),
            *_sentences([f"facedown league join {running.code}"], NOTE),
            *prose("And this for anyone who only wants to watch:"),
            *_sentences([f"facedown league watch {running.watch_code}"], NOTE),
            *prose(reach_text(running.arbiter)),
        ]
        codes = {"league": str(running.code), "watch": str(running.watch_code)}
        about = {"id": self._league.id.hex(), "name": rules.name, "key": rules.key.hex()}
        state = {"players": len(self._league.players), "round": len(self._league.rounds)}
        self._tell(lines, {"event": "listening", **codes, **about, **state})

    async def run(self, running: RunningLeague) -> None:
        self._running, league = running, self._league
        self._tell_codes()
        places = league.rules.players or 0
        if places > MAX_PUBLIC_WATCHERS and uses_public_relays(running.arbiter.listener):
            self.notice(
                f"The public relays carry at most {MAX_PUBLIC_WATCHERS} of your {places} players: "
                "forward a port, or use a relay of your own with --relay HOST:PORT."
            )
        if league.is_over:
            self._tell_ending()
        await (self._run_drawn() if self._has_person and DISPLAY.draws else self._run_printed())

    async def _run_printed(self) -> None:
        if not (self._as_json or self._league.is_over):
            self._show_tables()
            self._print(prose("Type help for the commands.") * self._has_person)
        async with trio.open_nursery() as nursery:
            nursery.start_soon(self._read_lines)
            nursery.start_soon(self._tell_absences)
            if not self._has_person:
                await self._running.finished()
                nursery.cancel_scope.cancel()

    async def _read_lines(self) -> None:
        """The end of a pipe stops nothing, since a league may be left to run by itself."""
        while (line := await STDIN.peek()) is not None:
            STDIN.take()
            await self._obey(line)
        if self._has_person:
            self.scope.cancel()

    async def _run_drawn(self) -> None:
        from facedown.cli.league.live_prompt import LivePrompt

        enter, typed = trio.open_memory_channel[str](math.inf)
        complete = partial(completions, self._league)
        prompt = LivePrompt(_LABEL, enter.send_nowait, complete, self.scope.cancel)
        await trio.to_thread.run_sync(self.printer.wait)
        before, self._print = self._print, prompt.print
        try:
            async with prompt.open(self._draw):
                async for line in typed:
                    prompt.print([[("mine", _LABEL), ("", line)]])
                    await self._obey(line)
        finally:
            self._print = before

    def _draw(self, columns: int, rows: int) -> list[Line]:
        organiser, watchers = self._running.organiser, self._running.access.watchers
        watching = f" {len({each.key for each in watchers})} watching." * bool(watchers)
        lines: list[Line] = [[], [(BOLD, board.heading(organiser)), (DIM, watching)]]
        if not self._league.rounds:
            lines += board.entered_line(organiser, columns - 1)
        elif not self._league.is_over:
            lines += board.tables_lines(organiser, max(rows // 2 - 2, 1))
        tips = [*islice(board.advice(organiser), 2)] or ["Nothing needs you. Type help for more."]
        return [*lines, *(line for tip in tips for line in prose(tip, DIM))]

    async def _tell_absences(self) -> None:
        """In place of the board, where nothing can be drawn. Each is told once."""
        organiser = self._running.organiser
        seen, told = set[tuple[Place, Key]](), set[tuple[Place, Key]]()
        while True:
            await trio.sleep(_ABSENCE_SECONDS)
            tables = {(t.place, key): t for t in self._league.open_tables for key in t.players}
            absent = {
                a for a, t in tables.items() if organiser.news_of(t, a[1]).doing is Doing.ABSENT
            }
            for place, key in sorted(absent & seen - told):
                name, table = self._league.name_of(key), tables[place, key]
                event = {"event": "absent", "name": name, **place._asdict()}
                time = board.time_text(organiser, table)
                text = f"{name} is absent from table {table.number}: {time}."
                self._tell(_sentences([text]), event)
            seen, told = absent, told | absent & seen

    async def _obey(self, line: str) -> None:
        word, _, rest = " ".join(line.split()).partition(" ")
        try:
            await self._do(word.lower(), rest)
        except (Refused, UserError) as fault:
            text = f"Nothing was done: {fault}." if isinstance(fault, Refused) else str(fault)
            self._tell(prose(text, BAD), {"event": "error", "message": text})

    async def _do(self, command: str, rest: str) -> None:
        league, organiser = self._league, self._running.organiser
        match command, rest:
            case "", _:
                pass
            case "drop", _:
                await organiser.drop(player_called(league, rest))
            case "rule", _:
                await organiser.rule(read_ruling(league, rest))
            case "help" | "?", _:
                rows = (
                    prose(text, first=f"{usage:<26}", rest=" " * 26) for usage, text in HELP.items()
                )
                self._tell(
                    [line for row in rows for line in row], {"event": "help", "commands": HELP}
                )
            case "start", "":
                was_held = organiser.notes.is_paused and league.open_tables
                await organiser.start()
                if was_held:
                    self.notice("The next round will be paired as soon as this one ends.")
            case "pause", "":
                organiser.pause()
                self.notice("The next round waits until you type start. Open tables play on.")
            case "tables", "":
                self._show_tables()
            case "players", "":
                self._show_players()
            case "standings", "":
                event = {"event": "standings", "standings": standings_fields(league)}
                self._tell(standings_lines(league), event)
            case "code" | "codes", "":
                self._tell_codes()
            case "quit" | "exit", "":
                await self._running.part()
                self.scope.cancel()
            case _ if command in COMMANDS:
                raise Refused(f"{command} goes on a line by itself")
            case _:
                hint = (
                    f"did you mean {near}?" if (near := closest(command, COMMANDS)) else "see help"
                )
                raise Refused(f"{quoted(command)} is no command ({hint})")

    def _show_tables(self) -> None:
        organiser, league = self._running.organiser, self._league
        tables = league.latest_tables
        texts = [board.heading(organiser), *(board.table_sentence(organiser, t) for t in tables)]
        rows = [table_fields(league, table) for table in tables]
        for row, table in zip(rows, tables, strict=True):
            seats = [] if table.outcome else [organiser.news_of(table, k) for k in table.players]
            row["doing"] = [seat.doing for seat in seats]
            row["left"] = [seat.left and seat.left / 1000 for seat in seats]
        event = {"event": "tables", "tables": rows, "left": organiser.round_left}
        self._tell(_sentences([*texts, *board.advice(organiser)]), event)

    def _show_players(self) -> None:
        league, state = self._league, partial(board.player_state, self._running.organiser)
        rows = [
            {"name": league.name_of(k), "key": k.hex(), "state": state(k)} for k in league.players
        ]
        texts = [f"{row['name']}: {row['state']}, key {row['key'][:12]}" for row in rows]
        lines = _sentences(texts or ["Nobody has entered."])
        self._tell(lines, {"event": "players", "players": rows})


def run_league(folder: Path, new_code: bool, options: PlayOptions) -> None:
    network, consents = network_and_consent(options)

    async def run() -> None:
        with shell.scope:
            async with running_league(
                stored, network, shell, consents=consents, new_words=new_code
            ) as running:
                await shell.run(running)

    allow_more_files()
    with LeagueFolder(options.home, folder) as stored:
        shell = _OrganiserShell(stored, folder, options.as_json)
        try:
            run_interruptibly(run, shell.scope.cancel)
            if not stored.league.is_over:
                shell.notice("Stopped. Nothing is lost, and no clock runs until you run it again.")
        finally:
            shell.printer.wait()
