"""A league on the full-screen table: the standings, and the tables of its latest round."""

from facedown.cli.league import wording
from facedown.cli.league.situation import seats_text
from facedown.cli.scene.parts import Box, Card, Columns, Listing, Pane, Part, Rows, Scene, Text
from facedown.cli.terminal.durations import time_in_words
from facedown.engines.wording import counted
from facedown.p2p.league.attendance import Attendance
from facedown.protocol.league.file_format import Key
from facedown.protocol.league.rules import Rules
from facedown.protocol.league.standings import Standing, standings
from facedown.protocol.league.state import League
from facedown.protocol.league.tables import Table


def rules_text(rules: Rules) -> list[str]:
    rounds = f", {counted(rules.rounds, 'round')}" if rules.rounds else ""
    places = f", for {rules.players} players" if rules.players else ""
    limits = f"Each move has {time_in_words(rules.limit / 1000)}"
    if rules.round_time:
        limits += f", and each round {time_in_words(rules.round_time / 1000)}"
    return [
        f"{wording.format_text(rules)}{rounds}{places}. {rules.game.describe_options()}".strip(),
        wording.decks_text(rules),
        f"{limits}. On the organiser's word, a player who is late or absent loses.",
    ]


def table_key(table: Table) -> tuple[str, int]:
    return "table", table.number


def _player_card(league: League, row: Standing, own: Key | None) -> Card:
    shares = zip(wording.TIE_BREAKS, wording.shares(row), strict=True)
    facts = [f"{counted(row.points, 'point')}, from {wording.tally_text(row.matches)}."]
    facts += [", ".join(f"{name} {wording.percent(share)}%" for name, share in shares)]
    facts += [wording.table_text(league, table) for table in league.tables_of(row.key)[-5:]]
    colour = "blue" if row.key == own else "teal" if row.key in league.active else "grey"
    name = row.name + " (you)" * (row.key == own)
    whole = Card(row.key, name, colour, facts=tuple(facts))
    if not league.rounds:
        return Card(row.key, name, colour)
    figures = f"{row.points:>2}  {wording.tally_text(row.matches)}"
    text = "dropped" * bool(row.dropped)
    return Card(row.key, f"{row.rank} {name}", colour, figures=figures, text=text, in_full=whole)


def _table_card(attendance: Attendance, table: Table, own: Key | None) -> Card:
    text = f"{wording.table_text(attendance.league, table)} {seats_text(attendance, table)}"
    colour = "blue" if own in table.players else "grey" if table.outcome else "green"
    return Card(table_key(table), f"Table {table.number}", colour, text=text.strip())


def room_scene(attendance: Attendance, own: Key | None = None) -> Scene:
    league = attendance.league
    rows = [_player_card(league, row, own) for row in standings(league)]
    listed = Listing("players", rows, "Pts W-L-D" * bool(league.rounds), stretches=True)
    players = Box("Standings" if league.rounds else "Players", listed)
    turn = wording.progress_text(league)
    other: Part = Box("Rules", Rows([Text(line) for line in rules_text(league.rules)]))
    if league.rounds:
        cards = [_table_card(attendance, table, own) for table in league.rounds[-1]]
        title = wording.round_name(league, len(league.rounds))
        other = Box(title, Listing("tables", cards, stretches=True))
        turn = "Finished" if league.is_over else turn.partition(":")[0]
    layouts = [
        Rows([Columns([players, other, Pane()], [3, 4, 4])], least_width=130),
        Rows([Columns([players, Rows([other, Pane(6)])], [2, 3])]),
    ]
    return Scene(league.rules.name, layouts, turn)
