"""The standings as a table, JSON, CSV and Markdown. A name is only ever text."""

import csv
import io
import re
from dataclasses import replace

from facedown.cli.league import wording
from facedown.cli.terminal.styled import Line
from facedown.cli.terminal.tables import BOLD, DIM, prose, table
from facedown.engines.csv_cells import as_text
from facedown.protocol.league.standings import Standing, standings
from facedown.protocol.league.state import League
from facedown.protocol.league.tables import Table

_SHARES = ("opponents_match_win", "game_win", "opponents_game_win")
_HEADINGS = ("Rank", "Name", "Points", "W-L-D", *(f"{each}%" for each in wording.TIE_BREAKS))


def _unplayed(row: Standing, each: Table) -> dict[str, object]:
    how = each.outcome and each.outcome.how
    return {"round": each.round, "how": how, "result": each.result_for(row.key)}


def _fields(row: Standing) -> dict[str, object]:
    shares = dict(zip(_SHARES, wording.shares(row), strict=True))
    return {
        "rank": row.rank,
        "name": row.name,
        "key": row.key.hex(),
        "points": row.points,
        "wins": row.matches.won,
        "losses": row.matches.lost,
        "draws": row.matches.drawn,
        "games": dict(zip(("wins", "losses", "draws"), row.games, strict=True)),
        **{name: float(share) for name, share in shares.items()},
        "exact": {name: str(share) for name, share in shares.items()},
        "unplayed": [_unplayed(row, each) for each in row.unplayed],
        "dropped": row.dropped,
    }


def standings_fields(league: League) -> list[dict[str, object]]:
    return [*map(_fields, standings(league))]


def _cells(row: Standing) -> list[str]:
    record = [str(row.rank), row.name, str(row.points), wording.tally_text(row.matches)]
    return [*record, *map(wording.percent, wording.shares(row))]


def _subtitle(league: League) -> str:
    return f"{wording.format_text(league.rules)}. {wording.progress_text(league)}."


def _key_to_headings() -> str:
    return "; ".join(f"{short}: {meaning}" for short, meaning in wording.TIE_BREAKS.items()) + "."


def _rulings(league: League) -> list[str]:
    ruled = [each for each in league.all_tables if each.rulings]
    return [f"{str(each).capitalize()}: {wording.table_text(league, each)}" for each in ruled]


def standings_lines(league: League) -> list[Line]:
    lines = [*prose(league.rules.name, BOLD), *prose(_subtitle(league))]
    if not (rows := standings(league)):
        return lines
    lines += [[], *table([_HEADINGS, *map(_cells, rows)]), *prose(_key_to_headings(), DIM)]
    notes = [f"{row.name}: {text}." for row in rows if (text := wording.notes_text(league, row))]
    playing = [wording.numbered_table_text(league, t) for t in league.open_tables]
    for part in filter(None, (notes, _rulings(league), playing)):
        lines += [[], *(line for text in part for line in prose(text))]
    return lines


def as_csv(league: League) -> bytes:
    text = io.StringIO()
    out = csv.writer(text, quoting=csv.QUOTE_NONNUMERIC)
    counts = ("points", "wins", "losses", "draws")
    out.writerow(["rank", "name", "key", *counts, *_SHARES, "notes"])
    for row in standings(league):
        shares = (round(float(share), 6) for share in wording.shares(row))
        notes = wording.notes_text(league, row)
        out.writerow(
            [row.rank, as_text(row.name), row.key.hex(), row.points, *row.matches, *shares, notes]
        )
    return text.getvalue().encode("utf-8-sig")  # the mark tells Excel that it is UTF-8


def _literal(text: str) -> str:
    """Any ASCII punctuation may be escaped, and most of it means something to some renderer."""
    return re.sub(r"[!-/:-@\[-`{-~]", r"\\\g<0>", text)


def as_markdown(league: League) -> bytes:
    rows = [[*_HEADINGS, "Notes"], ["--:", ":--", *["--:"] * (len(_HEADINGS) - 2), ":--"]]
    for row in standings(league):
        cells = _cells(replace(row, name=_literal(row.name)))
        rows.append([*cells, wording.notes_text(league, row)])
    grid = "\n".join(f"| {' | '.join(row)} |" for row in rows)
    parts = [f"# {_literal(league.rules.name)}", _subtitle(league), grid, _key_to_headings()]
    return ("\n\n".join([*parts, *map(_literal, _rulings(league))]) + "\n").encode()
