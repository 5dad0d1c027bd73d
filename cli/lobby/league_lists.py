"""The list of a player's leagues, with those that are waiting for them first."""

from collections.abc import Callable

from facedown.cli.league import wording
from facedown.cli.lobby.game_lists import COLOURS
from facedown.cli.lobby.rows import Row, RowList, saying
from facedown.cli.lobby.your_move import WHOSE_MOVE
from facedown.p2p.league.joined import Joined, readable
from facedown.p2p.storage.home import Home

_YOURS = "Your move."


def _row(joined: Joined) -> Row:
    league, key = joined.league, joined.membership.short_id
    answer, progress = WHOSE_MOVE.leagues.get(key), f"{wording.progress_text(league)}."
    facts = [f"{wording.format_text(league.rules)}.", answer.text if answer else progress]
    text = _YOURS if answer and answer.needs_player else facts[1]
    colour = COLOURS[league.rules.terms.game] if joined.is_open else "grey"
    return Row(league.rules.name, text, f"league play {key}", colour, preview=saying(*facts))


def leagues(join: Callable[[], RowList], watch: Callable[[], RowList]) -> RowList:
    joined = sorted(readable(Home.default()), key=lambda each: not each.is_open)
    rows = sorted(map(_row, joined), key=lambda row: row.text != _YOURS)
    running = saying("It shows how to make one. Then `league run` runs it.")
    rows += [
        Row("Join", "Enter a league.", "league join", "pink", opens=join),
        Row("Watch", "Follow its tables.", "league watch", "purple", opens=watch),
        Row("Organise", "Run your own.", "league new --help", "orange", preview=running),
    ]
    question = "Which league would you like to come back to?" if joined else "You are in no league."
    return RowList("Leagues", question, rows, has_banner=True)
