"""The standings that follow from a league's decided tables, with exact tie-breaks."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction

from facedown.protocol.league.events import How
from facedown.protocol.league.file_format import Key
from facedown.protocol.league.rules import System
from facedown.protocol.league.state import League
from facedown.protocol.league.tables import Table, Tally

FLOOR = Fraction(1, 3)  # so that meeting a player who lost every match costs little


@dataclass(frozen=True)
class Standing:
    rank: int  # shared by players whom nothing parts
    key: Key
    name: str
    matches: Tally
    games: Tally
    opponents_match_win: Fraction
    game_win: Fraction
    opponents_game_win: Fraction
    unplayed: Sequence[Table]  # those that anything but play decided
    dropped: int | None  # how many rounds had been paired by then

    @property
    def points(self) -> int:
        return self.matches.points


def _share(tally: Tally) -> Fraction:
    return max(Fraction(tally.points, 3 * sum(tally)), FLOOR) if any(tally) else Fraction(0)


def _mean(shares: Mapping[Key, Fraction], keys: Sequence[Key]) -> Fraction:
    return sum((shares[key] for key in keys), Fraction(0)) / max(len(keys), 1)


def _games(tables: Sequence[Table], key: Key) -> Tally:
    return Tally(*map(sum, zip(*(table.games(key) for table in tables), strict=True)))


def _progress(league: League) -> dict[Key, tuple[int, bool]]:
    """In a knockout, the round that each player has reached, and whether they are still in."""
    if league.rules.system is not System.KNOCKOUT:
        return {}
    active = set(league.active)
    return {
        key: (last.round + (last.winner == key), key in active)
        for key in league.players
        for last in league.tables_of(key)[-1:]
    }


def standings(league: League) -> list[Standing]:
    """The best first."""
    keys, progress = league.players, _progress(league)
    decided = {key: [table for table in league.tables_of(key) if table.outcome] for key in keys}
    matches = {key: league.matches_of(key) for key in keys}
    games = {key: _games(decided[key], key) for key in keys}
    match_win, game_win = ({k: _share(each[k]) for k in keys} for each in (matches, games))
    met = {key: [other for t in decided[key] if (other := t.opponent(key))] for key in keys}
    breaks = {k: (_mean(match_win, met[k]), game_win[k], _mean(game_win, met[k])) for k in keys}
    merit = {key: (progress.get(key, ()), matches[key].points, breaks[key]) for key in keys}
    by_name = sorted(keys, key=lambda key: (league.name_of(key).casefold(), key))
    rows: list[Standing] = []
    for number, key in enumerate(sorted(by_name, key=merit.__getitem__, reverse=True), 1):
        rank = rows[-1].rank if rows and merit[rows[-1].key] == merit[key] else number
        unplayed = [t for t in decided[key] if t.outcome and t.outcome.how is not How.PLAYED]
        record = matches[key], games[key], *breaks[key]
        dropped = league.dropped.get(key)
        rows.append(Standing(rank, key, league.name_of(key), *record, unplayed, dropped))
    return rows
