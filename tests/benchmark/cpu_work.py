"""Playouts and verifying: work inside one process, timed by its CPU clock."""

import time
from itertools import count
from random import Random
from statistics import median

import chess
from figure import Figure

from facedown.engines.bots import RandomBot
from facedown.engines.catalog import GAMES
from facedown.engines.table import OpenTable, seeded_coins

from support.pair import Pair, verify_bytes


def rate(play_one, seconds=0.5):
    started, decisions = time.process_time(), 0
    while (spent := time.process_time() - started) < seconds:
        decisions += play_one()
    return decisions / spent


def chess_game(random):
    """List the legal moves, pick one, push it. Stops at 200, before the cheap endgame."""
    board = chess.Board()
    while len(board.move_stack) < 200 and (moves := list(board.legal_moves)):
        board.push(random.choice(moves))
    return len(board.move_stack)


def playouts(folder):
    random = Random(1)
    for game in [game for game in GAMES.values() if game.has_play]:

        def our_game(game=game):
            table = OpenTable(game(game.default_options()), seeded_coins(random))
            return table.play_out([RandomBot(random)] * 2)

        rounds = [(rate(our_game), rate(lambda: chess_game(random))) for _ in range(7)]
        ours, theirs = map(median, zip(*rounds, strict=True))
        yield Figure(
            f"{game.title} playouts",
            f"{ours:,.0f} decisions/s, {ours / theirs:.2f} times the reference",
            "at least 1",
            ours >= theirs,
            f"python-chess at {theirs:,.0f}/s",
        )


def cpu_milliseconds(work, times=15):
    def once():
        started = time.process_time()
        work()
        return 1000 * (time.process_time() - started)

    return median(once() for _ in range(times))


def verifying(folder):
    pairs = (Pair(seed).play() for seed in count())
    pair = next(pair for pair in pairs if "after beat 15" in pair.referees[0].result.how)
    log, records = pair.log(), list(pair.referees[0].records())
    assert verify_bytes(log).countersigned
    key = pair.header.hellos[0].key
    ours = cpu_milliseconds(lambda: verify_bytes(log))
    bare = cpu_milliseconds(lambda: [records[0].is_signed_by(key) for _ in records])
    yield Figure(
        f"Verifying a 15-beat log ({len(records)} records, {len(log) / 1000:.0f} kB)",
        f"{ours:.0f} ms",
        "under 100 ms",
        ours < 100,
        f"{bare:.0f} ms for as many signatures",
    )
