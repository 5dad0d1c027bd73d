"""What an organiser is told as the file grows: in sentences, and as `--json` events."""

from collections.abc import Mapping
from pathlib import Path
from shlex import quote

from facedown.cli.league import wording
from facedown.cli.league.json_events import table_fields
from facedown.engines.wording import counted
from facedown.p2p.league.folder import log_path
from facedown.protocol.league.events import (
    Admission,
    Drop,
    Event,
    How,
    NoShow,
    Pairing,
    Registration,
    Result,
    Ruling,
    TimeUp,
    kind_of,
)
from facedown.protocol.league.file_format import Key
from facedown.protocol.league.standings import standings
from facedown.protocol.league.state import League
from facedown.protocol.league.tables import Table

Fields = Mapping[str, object]


def _decided(league: League, table: Table) -> str:
    is_latest = table.round == len(league.rounds)
    where = f"Table {table.number}" if is_latest else str(table).capitalize()
    return f"{where}: {wording.table_text(league, table)}"


class News:
    def __init__(self, league: League, folder: Path) -> None:
        self._league, self._folder = league, folder
        # A player who drops before being paired leaves no name in the league.
        self._names: dict[Key, str] = {key: each.name for key, each in league.players.items()}

    def of(self, event: Event) -> tuple[list[str], Fields]:
        """For an event that has just been recorded."""
        lines, fields = self._describe(event)
        return lines, {"event": kind_of(event), **fields}

    def _describe(self, event: Event) -> tuple[list[str], Fields]:
        league = self._league
        match event:
            case Registration(key, name):
                self._names[key], late = name, ", from the next round" * bool(league.rounds)
                return [f"{name} has entered{late}."], {"name": name, "key": key.hex()}
            case Drop(key):
                lost = [t for t in league.tables_of(key)[-1:] if t.outcome == (How.DROP, (key,))]
                lines = [f"{self._names[key]} has dropped.", *(_decided(league, t) for t in lost)]
                return lines, {"name": self._names[key], "key": key.hex()}
            case Pairing(number):
                tables = league.rounds[number - 1]
                lines = [f"{wording.round_name(league, number)}:"]
                lines += [wording.numbered_table_text(league, t) for t in tables]
                return lines, {"round": number, "tables": [table_fields(league, t) for t in tables]}
            case Admission(place, match):
                return [], {**place._asdict(), "match": match.hex()}
            case Result(place, winner, how):
                table, log = league.table(place.round, place.table), log_path(self._folder, place)
                game = {"winner": winner and self._names[winner], "how": how, "log": str(log)}
                fields = {**place._asdict(), **game, "decided": bool(table.outcome)}
                won = f"{self._names[winner]} won" if winner else "A draw in"
                more = f" {won} game {place.game}." * (not table.outcome)
                return [_decided(league, table) + more], fields
            case NoShow(place):
                table = league.table(place.round, place.table)
                return [_decided(league, table)], table_fields(league, table)
            case TimeUp(number, at) | Ruling(number, at):
                table = league.table(number, at)
                reason = {"reason": event.reason} if isinstance(event, Ruling) else {}
                return [_decided(league, table)], table_fields(league, table) | reason


def what_to_publish(league: League, folder: Path) -> list[str]:
    best = [row.name for row in standings(league) if row.rank == 1]
    first = f"{best[0]} wins." if len(best) == 1 else f"{counted(len(best), 'player')} share first."
    return [
        f"The league is over. {first}",
        f"Publish the whole of {folder}, which holds no secret.",
        f"To add a page with every replay: facedown league standings {quote(str(folder))} --html",
        f"Anyone can then check it with: facedown league verify {quote(str(folder))}",
    ]
