"""Where a player stands in each of their leagues, in a sentence for the lobby."""

from facedown.cli.league.ask_organisers import ask_organisers
from facedown.cli.lobby.your_move import InLeague
from facedown.cli.logs.whose_move import in_words, own_network
from facedown.p2p.league.joined import readable
from facedown.p2p.start.ask_arbiter import AtArbiter
from facedown.p2p.storage.home import Home
from facedown.p2p.storage.journal import SHORT_ID


def in_leagues(at_arbiters: dict[str, AtArbiter]) -> dict[str, InLeague]:
    """By short id, for each league that may have more for the player. It asks the organisers."""
    found, leagues = {}, [each for each in readable(Home.default()) if each.is_open]
    for joined, now in ask_organisers(leagues, own_network()).items():
        table = joined.league.open_table_of(joined.membership.key)
        match = at_arbiters.get(((table and table.live_match) or b"").hex()[:SHORT_ID])
        if not now:
            answer = InLeague("The organiser cannot be reached.", needs_player=False)
        elif match:
            answer = InLeague(f"{now.text[:-1]}: {in_words(match)}.", match.needs_player)
        else:
            answer = InLeague(now.text, needs_player=now.state == "paired")
        found[joined.membership.short_id] = answer
    return found
