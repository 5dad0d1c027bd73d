"""A league in words, the same in the terminal and on its page."""

from fractions import Fraction

from facedown.engines.wording import counted
from facedown.protocol.league.events import How
from facedown.protocol.league.file_format import Key
from facedown.protocol.league.rules import Rules, System
from facedown.protocol.league.standings import Standing
from facedown.protocol.league.state import League
from facedown.protocol.league.tables import Table, Tally

TIE_BREAKS = {
    "OMW": "opponents' match-win share",
    "GW": "game-win share",
    "OGW": "opponents' game-win share",
}
_SYSTEMS = {System.SWISS: "Swiss", System.ROUND_ROBIN: "round robin", System.KNOCKOUT: "knockout"}
_BY = {
    How.FORFEIT: "with a forfeit",
    How.FOUL: "by a foul",
    How.NO_SHOW: "by a no-show",
    How.DROP: "by a drop",
    How.TIME: "on time",
    How.RULING: "by a ruling",
}
_LAST_ROUNDS = ("Final", "Semi-finals", "Quarter-finals")


def percent(share: Fraction) -> str:
    return f"{float(100 * share):.2f}"


def shares(row: Standing) -> tuple[Fraction, Fraction, Fraction]:
    return row.opponents_match_win, row.game_win, row.opponents_game_win


def tally_text(tally: Tally) -> str:
    return "-".join(map(str, tally))


def format_text(rules: Rules) -> str:
    series = f", best of {rules.best_of}" * (rules.best_of > 1)
    return f"{rules.game.title}, {_SYSTEMS[rules.system]}{series}"


def decks_text(rules: Rules) -> str:
    if rules.has_fingerprints:
        return "Each player registers one deck by its fingerprint, and its list stays secret."
    if rules.registered_decks:
        return f"Each player registers one {rules.game.deck_word}."
    return f"Players may change {rules.game.deck_word} between games."


def deck_text(league: League, key: Key) -> str | None:
    """The registered fingerprint, or the fighter's name."""
    deck = league.players[key].deck
    names = (name for name, each in league.rules.game.decks().items() if each == deck)
    return deck.hex() if isinstance(deck, bytes) else next(names, None)


def progress_text(league: League) -> str:
    players = counted(len(league.players), "player")
    if not league.rounds:
        return f"Not begun: {players} entered"
    if league.is_over:
        return f"Finished: {players}, {counted(len(league.rounds), 'round')}"
    left = len(league.open_tables)
    state = f"{counted(left, 'table')} to finish" if left else "all tables finished"
    return f"Round {len(league.rounds)} of {league.total_rounds}: {players}, {state}"


def round_name(league: League, number: int) -> str:
    later = league.total_rounds - number
    is_named = league.rules.system is System.KNOCKOUT and later < len(_LAST_ROUNDS)
    return _LAST_ROUNDS[later] if is_named else f"Round {number}"


def how_text(table: Table) -> str:
    """Completes "won ...". Empty for a table that was played out, or is still open."""
    return _BY.get(table.outcome.how, "") if table.outcome else ""


def table_text(league: League, table: Table) -> str:
    names = [league.name_of(key) for key in table.players]
    if len(names) == 1:
        return f"{names[0]} has a bye."
    if not table.outcome:
        won, lost, _ = table.played(table.players[0])
        return f"{names[0]} against {names[1]}{f', {won}-{lost} so far' * bool(table.results)}."
    if winner := table.winner:
        won, lost, _ = table.played(winner)
        first, second = names if winner == table.players[0] else names[::-1]
        text = f"{first} beat {second} {how_text(table) or f'{won}-{lost}'}"
    else:
        verb = "both lost" if table.outcome.losers else "drew"
        text = f"{names[0]} and {names[1]} {verb} {how_text(table)}".rstrip()
    return f"{text}: {table.rulings[-1].reason}" if table.rulings else f"{text}."


def numbered_table_text(league: League, table: Table) -> str:
    return f"Table {table.number}: {table_text(league, table)}"


def _unplayed_text(table: Table, player: Key) -> str:
    if len(table.players) == 1:
        return f"bye in round {table.round}"
    verb = str(table.result_for(player)).replace("drawn", "drew")
    return f"{verb} round {table.round} {how_text(table)}"


def notes_text(league: League, row: Standing) -> str:
    """All in a player's record that did not come from play."""
    first = league.tables_of(row.key)[:1]
    notes = [f"entered in round {table.round}" for table in first if table.round > 1]
    notes += [_unplayed_text(table, row.key) for table in row.unplayed]
    notes += [f"dropped in round {row.dropped}"] if row.dropped else []
    return "; ".join(notes)
