"""A league's rules, tables and standings as the fields of `--json`."""

from facedown.cli.league.standings_text import standings_fields
from facedown.protocol.league.rules import Rules
from facedown.protocol.league.state import League
from facedown.protocol.league.tables import Table


def standings_event(league: League) -> dict[str, object]:
    rows, done = standings_fields(league), rounds_done(league)
    return {"event": "standings", "rounds": done, "over": league.is_over, "standings": rows}


def league_event(league: League) -> dict[str, object]:
    rules = league.rules
    return {
        "event": "league",
        "league": league.id.hex(),
        "name": rules.name,
        "game": rules.terms.game,
        "system": rules.system,
        "best_of": rules.best_of,
        "limit": rules.limit / 1000,
        "round_time": rules.round_time and rules.round_time / 1000,
        "decks": decks_rule(rules),
    }


def table_fields(league: League, table: Table) -> dict[str, object]:
    return {
        "round": table.round,
        "table": table.number,
        "players": [*map(league.name_of, table.players)],
        "how": table.outcome and table.outcome.how,
        "winner": table.winner and league.name_of(table.winner),
    }


def rounds_done(league: League) -> int:
    return len(league.rounds) - bool(league.open_tables)


def decks_rule(rules: Rules) -> str:
    """As `league new --decks` takes it."""
    return "registered" if rules.registered_decks else "free"
