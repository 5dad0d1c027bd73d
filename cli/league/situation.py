"""Where one player stands in a league just now, in words and for programs."""

from dataclasses import dataclass, field, replace
from typing import Literal

from facedown.cli.league import wording
from facedown.engines.wording import counted
from facedown.p2p.league.attendance import Attendance
from facedown.p2p.league.messages import Doing
from facedown.protocol.league.events import Place
from facedown.protocol.league.file_format import Key
from facedown.protocol.league.standings import standings
from facedown.protocol.league.state import Due, League
from facedown.protocol.league.tables import Table

State = Literal["entered", "paired", "playing", "ended", "waiting", "out", "dropped", "over"]


@dataclass(frozen=True)
class Situation:
    state: State
    text: str
    place: Place | None = None
    opponent: str | None = None
    timer: str = ""  # what `seconds` counts down to
    seconds: float | None = field(default=None, compare=False)


def place_text(league: League, place: Place) -> str:
    game = f", game {place.game}" * (league.rules.best_of > 1 or place.game > 1)
    return f"{wording.round_name(league, place.round)}, table {place.table}{game}"


def situation(attendance: Attendance, key: Key, ended: bytes | None = None) -> Situation:
    """`ended` is the id of the latest match that the player has seen to its end."""
    league = attendance.league
    if key not in league.players or key in league.dropped:
        return Situation("dropped", f"You are no longer in {league.rules.name}: you were dropped.")
    if league.is_over:
        return Situation("over", f"{league.rules.name} is over. {_finish(league, key)}")
    if table := league.open_table_of(key):
        now = _at_table(attendance, table, key)
        if not ended or table.live_match != ended:
            return now
        text = f"Your game with {now.opponent} is over. Waiting for its result to be filed."
        return replace(now, state="ended", text=text)
    if not league.rounds:
        wanted = (league.rules.players or 0) - len(league.players)
        when = f"with {counted(wanted, 'more player')}" if wanted > 0 else "at the organiser's word"
        when = "now" if league.due is Due.PAIRING and not attendance.board.is_paused else when
        return Situation("entered", f"You are entered. Round 1 begins {when}.")
    last = [table for table in league.tables_of(key) if table.round == len(league.rounds)]
    done = wording.table_text(league, last[0]).rstrip(".") + ". " if last else ""
    seconds = attendance.seconds(attendance.board.round_left)
    if key not in league.active:
        text = f"{done}You are out, and can stay to follow the rest."
        return Situation("out", text, timer="round", seconds=seconds)
    text = f"{done or 'You play from the next round. '}{_awaited(attendance)}"
    return Situation("waiting", text, timer="round", seconds=seconds)


def _awaited(attendance: Attendance) -> str:
    if left := len(attendance.league.open_tables):
        return f"Waiting for {counted(left, 'table')} to finish."
    if attendance.board.is_paused:
        return "The organiser is holding the next round."
    return "The next round is being paired."


def _at_table(attendance: Attendance, table: Table, key: Key) -> Situation:
    league, at = attendance.league, table.players.index(key)
    opponent = league.name_of(table.players[1 - at])
    won, lost, _ = table.played(key)
    score = f", {won}-{lost} so far" * bool(table.results)
    text = f"{place_text(league, table.place)}: you play {opponent}{score}."
    clocks = {"round": attendance.board.round_left}
    seats = attendance.board.tables.get(table.number)
    if seats and not table.live_match and seats[1 - at].doing is Doing.ABSENT:
        clocks |= {"no-show": seats[1 - at].left}
        text += f" {opponent} is not here yet."
    running = {name: left for name, left in clocks.items() if left is not None}
    timer = min(running, key=running.__getitem__, default="")
    state: State = "playing" if table.live_match else "paired"
    seconds = attendance.seconds(running.get(timer))
    return Situation(state, text, table.place, opponent, timer, seconds)


def _finish(league: League, key: Key) -> str:
    rows = standings(league)
    own = next(row for row in rows if row.key == key)
    is_shared = sum(row.rank == own.rank for row in rows) > 1
    if own.rank == 1:
        return "You share first place!" if is_shared else "You won it!"
    return f"You {'share' if is_shared else 'took'} place {own.rank} of {len(rows)}."


def closed_text(league: League, place: Place) -> str:
    table = league.table(place.round, place.table)
    how = wording.table_text(league, table)
    return f"Your game in round {place.round} stops here, as its table is closed. {how}"


def seats_text(attendance: Attendance, table: Table) -> str:
    """Who an open table is waiting for, if anyone."""
    seats = () if table.outcome else attendance.board.tables.get(table.number, ())
    names = map(attendance.league.name_of, table.players)
    away = [name for name, seat in zip(names, seats, strict=False) if seat.doing is Doing.ABSENT]
    if not away:
        return ""
    return f"{' and '.join(away)} {'are' if len(away) > 1 else 'is'} away."
