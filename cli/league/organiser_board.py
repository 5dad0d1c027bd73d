"""How a running league stands, for its organiser: the tables, the time left, and what to do."""

from collections.abc import Iterator

from facedown.cli.league import wording
from facedown.cli.terminal.durations import time_in_words
from facedown.cli.terminal.styled import Line, cells, clipped
from facedown.cli.terminal.tables import BAD, BOLD, DIM, GOOD, NOTE, padded
from facedown.engines.wording import counted
from facedown.p2p.league.messages import Doing
from facedown.p2p.league.organiser import Organiser
from facedown.protocol.league.file_format import Key
from facedown.protocol.league.tables import Table

_STYLES = {Doing.PLAYING: GOOD, Doing.CALLED: NOTE, Doing.WAITING: DIM, Doing.ABSENT: BAD}
_WIDEST_NAME = 16


def heading(organiser: Organiser) -> str:
    league, parts = organiser.league, [f"{wording.progress_text(organiser.league)}."]
    if (left := organiser.round_left) is not None:
        parts.append(f"{time_in_words(left)} left.")
    if not organiser.service.uptime.is_running:
        parts.append("The clocks have stopped.")
    if organiser.notes.is_paused and not league.is_over:
        parts.append("Paused.")
    return " ".join(parts)


def _move_clock(organiser: Organiser, table: Table) -> tuple[Key, float] | None:
    """Who owes a move, and their seconds left."""
    game = organiser.games.get(table.live_match or b"")
    if not game or (timer := game.state.timer).seat is None:
        return None
    passed = organiser.service.uptime.now() - game.at
    return table.seats(table.place.game)[timer.seat], max(timer.left / 1000 - passed, 0)


def time_text(organiser: Organiser, table: Table) -> str:
    name_of, game = organiser.league.name_of, organiser.games.get(table.live_match or b"")
    if game and game.state.copy.result:
        return "ended, and the winner has yet to sign"
    if game and (clock := _move_clock(organiser, table)):
        name, left = name_of(clock[0]), time_in_words(clock[1])
        if game.state.timer.is_grace:
            return f"{name} forfeits in {left}"
        return f"{left} for {name} to move" if clock[1] else f"{name} is over the limit"
    if game:
        return "both to move"
    times = [organiser.news_of(table, key).left for key in table.players]
    soonest = min((left for left in times if left is not None), default=None)
    return "starting" if soonest is None else f"no-show in {time_in_words(soonest / 1000)}"


def _score(table: Table) -> str:
    won, lost, _ = table.played(table.players[0])
    return f"{won}-{lost}" if table.results else "v"


def table_row(organiser: Organiser, table: Table, width: int) -> Line:
    """`width` is of the names' columns."""
    league, line = organiser.league, [(DIM, f"{table.number:>3}  ")]
    if table.outcome:
        return [*line, (DIM, wording.table_text(league, table))]
    for key, after in zip(table.players, (f" {_score(table):^3} ", "  "), strict=True):
        doing = organiser.news_of(table, key).doing
        name = padded(league.name_of(key), width)
        line += [(BOLD, f"{name} "), (_STYLES[doing], f"{doing:<7}"), (DIM, after)]
    return [*line, ("", time_text(organiser, table))]


def table_sentence(organiser: Organiser, table: Table) -> str:
    league = organiser.league
    text = wording.numbered_table_text(league, table)
    if table.outcome:
        return text
    seats = (f"{league.name_of(k)} is {organiser.news_of(table, k).doing}" for k in table.players)
    return f"{text} {' and '.join(seats)}: {time_text(organiser, table)}."


def _absent(organiser: Organiser, table: Table) -> list[Key]:
    seats = (key for key in table.players if not table.outcome)
    return [key for key in seats if organiser.news_of(table, key).doing is Doing.ABSENT]


def advice(organiser: Organiser) -> Iterator[str]:
    """The most pressing first."""
    league, places = organiser.league, organiser.league.rules.players
    if organiser.is_pairing:
        yield "Pairing the next round."
    elif league.is_over:
        yield "Type quit when you are done. Until then, players can still fetch the results."
    elif not league.rounds:
        itself = f"It starts by itself at {places} players. " * bool(places)
        itself *= not organiser.notes.is_paused
        yield itself + ("Type start to begin now." if league.can_pair else "Post the code.")
    elif organiser.notes.is_paused:
        yield "The next round waits until you type start."
    if league.open_tables and organiser.is_just_back:
        yield "The players are connecting."
        return
    stuck, timed = [], []
    for table in league.open_tables:
        absent, clock = _absent(organiser, table), _move_clock(organiser, table)
        rule = f"rule {table.number} WINNER REASON"
        if table.live_match and clock and not clock[1]:
            other = league.name_of(table.opponent(clock[0]) or clock[0])
            stuck.append(f"Table {table.number} waits for {other} to claim, or for you: {rule}.")
        elif table.live_match and len(absent) == 2:
            stuck.append(f"Nobody is at table {table.number}. To end it: {rule}.")
        elif late := [k for k in absent if table.live_match or organiser.news_of(table, k).left]:
            name = league.name_of(late[0])
            timed.append(f"{name} is absent. Let the clock decide, or type: drop {name}")
    yield from (*stuck, *timed)


def _name_width(organiser: Organiser, tables: list[Table]) -> int:
    names = (organiser.league.name_of(key) for table in tables for key in table.players)
    return min(max(map(cells, names), default=0), _WIDEST_NAME)


def tables_lines(organiser: Organiser, most: int) -> list[Line]:
    """If they do not all fit, those with an absent player are kept, and then the open ones."""
    shown = tables = organiser.league.latest_tables
    if len(tables) > most:
        pressing = sorted(
            tables, key=lambda each: (not _absent(organiser, each), bool(each.outcome))
        )
        shown = sorted(pressing[: max(most - 1, 0)], key=lambda each: each.number)
    width = _name_width(organiser, shown)
    lines = [table_row(organiser, table, width) for table in shown]
    if hidden := len(tables) - len(shown):
        lines.append([(DIM, f"     and {counted(hidden, 'other table')}: type tables")])
    return lines


def player_state(organiser: Organiser, key: Key) -> str:
    if key in organiser.league.dropped:
        return "dropped"
    return "connected" if key in organiser.connected else "absent"


def entered_line(organiser: Organiser, width: int) -> list[Line]:
    """The newest first, as far as they fit."""
    league = organiser.league
    names = [
        league.name_of(key) + " (absent)" * (key not in organiser.connected)
        for key in reversed(league.players)
    ]
    return [[("", clipped(f"     {', '.join(names)}", width))]] if names else []
