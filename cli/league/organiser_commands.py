"""What an organiser types: `start`, `pause`, `drop` and `rule`, and the names in them."""

from collections.abc import Iterator

from facedown.engines.wording import closest, quoted
from facedown.protocol.league.events import Ruling
from facedown.protocol.league.file_format import Key
from facedown.protocol.league.names import MAX_REASON, tidied
from facedown.protocol.league.state import League, Refused
from facedown.protocol.league.tables import Table

HELP = {
    "start": "Pair the first round, or go on after a pause.",
    "pause": "Hold the next round until you type start.",
    "drop NAME": "Take a player out. They lose the table that they are at.",
    "rule TABLE WINNER REASON": (
        "Decide a table, as in: rule 2 Ada Bo's power failed. WINNER may be draw or neither, "
        "and 1.2 is table 2 of round 1. The reason is published."
    ),
    "tables": "Show every table of this round.",
    "players": "Show who has entered, and who is connected.",
    "standings": "Show the standings.",
    "code": "Show the codes to post.",
    "help": "Show this.",
    "quit": "Stop. No clock runs until you run the league again.",
}
COMMANDS = [usage.split()[0] for usage in HELP]
_NO_WINNER = ["draw", "neither"]
_RULE_USAGE = "type rule TABLE WINNER REASON, where WINNER is a name, draw or neither"


def player_called(league: League, typed: str) -> Key:
    """Raises Refused."""
    if not typed:
        raise Refused("type drop and then a player's name")
    if key := league.player_called(typed) or league.player_called(typed.strip("\"'")):
        return key
    near = closest(typed, [each.name for each in league.players.values()])
    guess = f" (did you mean {quoted(near)}?)" if near else ""
    raise Refused(f"no player is called {quoted(typed)}{guess}")


def _table(league: League, typed: str) -> Table:
    numbers = typed.split(".")
    if len(numbers) > 2 or not all(each.isdecimal() and len(each) < 6 for each in numbers):
        raise Refused(_RULE_USAGE)
    if not league.rounds:
        raise Refused("no round has been paired")
    return league.table(*[len(league.rounds), *map(int, numbers)][-2:])


def _outcomes(league: League, table: Table, typed: str) -> Iterator[tuple[Key, ...]]:
    """The losers. In quotes, `draw` or `neither` is only a name."""
    if typed.lower() in _NO_WINNER:
        yield () if typed.lower() == "draw" else table.players
        return
    winner = league.player_called(typed) or league.player_called(typed.strip("\"'"))
    if winner in table.players:
        yield tuple(key for key in table.players if key != winner)


def read_ruling(league: League, text: str) -> Ruling:
    """From "TABLE WINNER REASON". A name may have spaces, so the longest that fits is taken.

    Raises Refused.
    """
    where, *words = text.split() or [""]
    table = _table(league, where)
    if len(table.players) == 1:
        raise Refused(f"{table} is a bye")
    for count in range(min(len(words), 40), 0, -1):
        for losers in _outcomes(league, table, " ".join(words[:count]).removesuffix(":")):
            if not 0 < len(reason := tidied(" ".join(words[count:]))) <= MAX_REASON:
                raise Refused(f"a ruling ends with its reason, of up to {MAX_REASON} characters")
            return Ruling(table.round, table.number, losers, reason)
    first, second = (quoted(league.name_of(key)) for key in table.players)
    raise Refused(f"after the table, name its winner: {first}, {second}, draw or neither")


def completions(league: League, text: str) -> list[str]:
    """Whole lines."""
    lines = [f"{name}{' ' * (name in ('drop', 'rule'))}" for name in COMMANDS]
    match text.lower().split(" "):
        case ["drop", _, *_]:
            lines = [f"drop {league.name_of(key)}" for key in league.active]
        case ["rule", _]:
            lines = [f"rule {table.number} " for table in league.open_tables]
        case ["rule", where, _, *_]:
            try:
                seated = map(league.name_of, _table(league, where).players)
                names = [f'"{n}"' if n.lower() in _NO_WINNER else n for n in seated] + _NO_WINNER
            except Refused:
                names = []
            lines = [f"rule {where} {name} " for name in names]
    return [line for line in lines if line.lower().startswith(text.lower())]
