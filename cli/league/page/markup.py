"""A league's page as HTML. It has no script, and all of its text goes through `_tag`."""

from collections.abc import Iterable, Mapping
from html import escape
from string import Template

from facedown.cli.league import wording
from facedown.cli.replay.page import allowed_source, page_part
from facedown.p2p.league.stored_file import FILE_NAME
from facedown.protocol.league.events import How, Place
from facedown.protocol.league.file_format import Key
from facedown.protocol.league.pairing import bracket_lines
from facedown.protocol.league.rules import System
from facedown.protocol.league.standings import Standing, standings
from facedown.protocol.league.state import League
from facedown.protocol.league.tables import Table
from facedown.protocol.safe_text import fingerprint

OPENING = b"<!doctype html>\n<!-- facedown league, format "  # how page.html begins
_PACKAGE = "facedown.cli.league.page"
_LETTERS = {"won": "W", "lost": "L", "drawn": "D", None: "\N{MIDDLE DOT}"}


class _Html(str):
    """Markup, as against text."""


def _tag(name: str, *contents: str, **attributes: str) -> _Html:
    """`name` is as in CSS, with any classes after dots. Empty attributes are left out."""
    name, *classes = name.split(".")
    attributes["class"] = " ".join(filter(None, classes))
    shown = "".join(f' {k.replace("_", "-")}="{escape(v)}"' for k, v in attributes.items() if v)
    inner = "".join(each if isinstance(each, _Html) else escape(each) for each in contents)
    return _Html(f"<{name}{shown}>{inner}</{name}>")


def _anchor(table: Table) -> str:
    return f"round-{table.round}-table-{table.number}"


class _Page:
    def __init__(self, league: League, replays: Mapping[Place, str]) -> None:
        self.league, self.replays, self.rows = league, replays, standings(league)

    def _name(self, key: Key) -> _Html:
        return _tag("bdi.player", self.league.name_of(key), title=f"Key {fingerprint(key.hex())}")

    def winners(self) -> str:
        best = [row for row in self.rows if row.rank == 1 and row.points]
        if not (self.league.is_over and best):
            return ""
        names = [part for row in best for part in (", ", self._name(row.key))][1:]
        record = f"{best[0].points} points, {wording.tally_text(best[0].matches)}"
        label = _tag("h2", "Winner" if len(best) == 1 else "Joint winners")
        return _tag("section.winner", label, _tag("p", *names), _tag("span", record))

    def _form(self, table: Table, key: Key) -> _Html:
        result, is_bye = table.result_for(key), len(table.players) == 1
        given = "given" if is_bye or wording.how_text(table) else ""
        told = f"Round {table.round}: {wording.table_text(self.league, table)}"
        letter = "B" if is_bye else _LETTERS[result]
        kind = f"a.{result or 'open'}.{given}"
        return _tag(kind, letter, href=f"#{_anchor(table)}", title=told, aria_label=told)

    def _standing(self, row: Standing) -> _Html:
        league = self.league
        fighter = None if league.rules.has_fingerprints else wording.deck_text(league, row.key)
        shares = [*map(wording.percent, wording.shares(row))]
        notes = wording.notes_text(self.league, row)
        about = " \N{MIDDLE DOT} ".join(filter(None, [fighter, notes]))
        form = (self._form(table, row.key) for table in self.league.tables_of(row.key))
        is_placed = row.points and row.rank <= 3
        return _tag(
            f"tr.{'dropped' * bool(row.dropped)}",
            _tag("td.rank", _tag(f"span.{f'place{row.rank}' if is_placed else ''}", str(row.rank))),
            _tag("th", self._name(row.key), _tag("small", about), scope="row"),
            _tag("td.form", _tag("div", *form)),
            _tag("td.points", str(row.points)),
            _tag("td.record", wording.tally_text(row.matches)),
            *(
                _tag("td.share", share, data_name=name)
                for name, share in zip(wording.TIE_BREAKS, shares, strict=True)
            ),
        )

    def standings(self) -> str:
        if not self.rows:
            return _tag("p.aside", "Nobody has entered yet.")
        shares = (
            _tag("th.share", _tag("abbr", f"{name}%", title=meaning), scope="col")
            for name, meaning in wording.TIE_BREAKS.items()
        )
        names = {"rank": "#", "": "Player", "form": "Rounds", "points": "Points", "record": "W-L-D"}
        head = (_tag(f"th.{kind}", name, scope="col") for kind, name in names.items())
        body = _tag("tbody", *map(self._standing, self.rows))
        return _tag("table", _tag("thead", _tag("tr", *head, *shares)), body)

    def _side(self, table: Table, key: Key) -> _Html:
        result = table.result_for(key)
        how = table.outcome.how if table.outcome else How.PLAYED
        is_scored = table.results and how in (How.PLAYED, How.FORFEIT)
        mark = "bye" if len(table.players) == 1 else _LETTERS[result]
        score = str(table.played(key).won) if is_scored else mark
        return _tag(f"div.side.{result or 'open'}", self._name(key), _tag("b", score))

    def _games(self, table: Table) -> Iterable[_Html]:
        for result in table.results:
            is_series = table.best_of > 1 or len(table.results) > 1
            label = f"Game {result.place.game}" if is_series else "Replay"
            label += "" if result.how is How.PLAYED else f", {result.how}"
            link = self.replays.get(result.place)
            won = f"{self.league.name_of(result.winner)} won" if result.winner else "Drawn"
            yield _tag("a.replay" if link else "span.aside", label, href=link or "", title=won)

    def _table(self, table: Table) -> _Html:
        how = wording.how_text(table) if table.outcome else "in play"
        head = _tag("h4", f"Table {table.number}", _tag("span", how))
        sides = (self._side(table, key) for key in table.players)
        reasons = (_tag("p.reason", _tag("bdi", each.reason)) for each in table.rulings)
        games = _tag("div.games", *self._games(table))
        return _tag("li.match.panel", head, *sides, *reasons, games, id=_anchor(table))

    def rounds(self) -> str:
        parts = [
            _tag(
                "section.round",
                _tag("h3", wording.round_name(self.league, number)),
                _tag("ol", *map(self._table, tables)),
            )
            for number, tables in reversed([*enumerate(self.league.rounds, 1)])
        ]
        return _tag("section", _tag("h2", "Rounds"), *parts, id="rounds") if parts else ""

    def _tie(self, table: Table | None, waiting: list[Key]) -> _Html:
        if table:
            sides = (self._side(table, key) for key in table.players)
            return _tag("a.match.panel", *sides, href=f"#{_anchor(table)}")
        known = [_tag("div.side", self._name(key)) for key in waiting]
        unknown = [_tag("div.side.lost", "\N{EM DASH}")] * (2 - len(known))
        return _tag("div.match.panel.later", *known, *unknown)

    def bracket(self) -> str:
        league = self.league
        if league.rules.system is not System.KNOCKOUT or not league.rounds:
            return ""
        lines, columns = bracket_lines(league.field), []
        through = [key for key in lines if key in league.active and not league.open_table_of(key)]
        for number in range(1, league.total_rounds + 1):
            tables = league.rounds[number - 1] if number <= len(league.rounds) else []
            placed = {lines[table.players[0]] >> number: table for table in tables}
            coming = through if number == len(league.rounds) + 1 else []
            ties = (
                self._tie(placed.get(at), [key for key in coming if lines[key] >> number == at])
                for at in range(2 ** (league.total_rounds - number))
            )
            column = _tag("ol", *(_tag("li", tie) for tie in ties))
            columns.append(_tag("div", _tag("h3", wording.round_name(league, number)), column))
        tree = _tag("div.tree", *columns, tabindex="0", role="group", aria_label="Bracket")
        return _tag("section", _tag("h2", "Bracket"), tree, id="bracket")


def league_page(league: League, replays: Mapping[Place, str]) -> str:
    page, rules = _Page(league, replays), league.rules
    style = page_part("theme.css") + page_part("page.css", _PACKAGE)
    parts = {"bracket": page.bracket(), "rounds": page.rounds()}
    links = [name for name in ("bracket", "standings", "rounds", "proof") if parts.get(name, True)]
    state = "final" if league.is_over else "in play" if league.rounds else "open"
    texts = {
        "title": rules.name,
        "format": wording.format_text(rules),
        "progress": wording.progress_text(league),
        "options": rules.game.describe_options(),
        "decks": wording.decks_text(rules),
        "tie_breaks": ", then ".join(f"{v} ({k})" for k, v in wording.TIE_BREAKS.items()),
        "file": FILE_NAME,
        "id": league.id.hex()[:12],
        "key": fingerprint(rules.key.hex()),
    }
    return Template(page_part("page.html", _PACKAGE)).substitute(
        {name: escape(text) for name, text in texts.items()} | parts,
        policy=f"default-src 'none'; style-src {allowed_source(style)}; base-uri 'none'",
        style=style,
        stamp=_tag(f"span.stamp.{'final' * league.is_over}", state),
        links="".join(_tag("a", name.capitalize(), href=f"#{name}") for name in links),
        winners=page.winners(),
        standings=page.standings(),
    )
