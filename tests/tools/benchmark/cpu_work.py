"""What the parts share for timing work inside one process, by its CPU clock."""

import time
from statistics import median

import chess

from facedown.engines.catalog import GAMES

PLAYED = [game for game in GAMES.values() if game.has_play]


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


def cpu_milliseconds(work, times=15):
    def once():
        started = time.process_time()
        work()
        return 1000 * (time.process_time() - started)

    return median(once() for _ in range(times))
