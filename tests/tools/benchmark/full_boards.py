"""Random playouts of Cities from its fullest table."""

import time
from random import Random
from statistics import median

from cpu_work import chess_game, rate
from figure import Figure

from facedown.engines.bots import RandomBot
from facedown.engines.open_table import seeded_coins

from support.cities import fullest_table


def _our_rate(random, seconds=0.5):
    """Each playout is one turn for each player, since random play soon empties the board."""
    spent = decisions = 0
    while spent < seconds:
        table = fullest_table(seeded_coins(random), active=random.randrange(2))
        started = time.process_time()
        decisions += table.play_out([RandomBot(random)] * 2)
        spent += time.process_time() - started
    return decisions / spent


def playouts(folder):
    random = Random(1)
    rounds = [(_our_rate(random), rate(lambda: chess_game(random))) for _ in range(7)]
    ours, theirs = map(median, zip(*rounds, strict=True))
    yield Figure(
        "Cities playouts with all 48 slots taken",
        f"{ours:,.0f} decisions/s, {ours / theirs:.2f} times the reference",
        "at least 1",
        ours >= theirs,
        f"python-chess at {theirs:,.0f}/s",
    )
