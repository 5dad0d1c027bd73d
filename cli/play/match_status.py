"""How a match stands for its player: what is asked or awaited, and how long is left."""

import math
import time

from facedown.cli.play.arbiter_news import with_arbiter
from facedown.cli.terminal.console import Panel
from facedown.p2p.match.live import Match


def match_panel(match: Match, question: int, sent: str) -> Panel:
    """`sent` is the player's last move, if nothing has come of it yet."""
    decision = match.decision if match.is_asking else None
    legend, seconds = "You can chat, or type help." + f" You chose: {sent}." * bool(sent), math.inf
    if decision:
        status = decision.prompt + " Opponent is ready." * match.is_opponent_ready
        seconds = match.clock.left if match.clock.running else math.inf
    elif match.progress and match.progress.is_long:
        status = match.progress.text
    elif match.passing and match.clock.left > 0:
        status = "You have nothing to play, so you pass."
    elif match.result:
        status = "The match is over. Signing the result."
    else:
        status, seconds = f"Waiting for {match.opponent}.", match.their_seconds
    absence = None if match.result else match.absence
    if absence:
        seconds = absence.countdown.left
        stay = "wait to stay, or " if seconds != math.inf else ""
        legend = f"{absence.reason} Type {stay}leave to resume later."
    deadline = 0 if seconds == math.inf else time.monotonic() + seconds
    number = question if decision else None
    panel = Panel([], status, [], legend, number, deadline, bool(absence))
    return with_arbiter(panel, match)
