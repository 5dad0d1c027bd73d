"""Pairing a large Swiss, and `league verify` beside `verify` on the same logs."""

import sys
import time
from random import Random
from statistics import median

from figure import Figure
from many_logs import measured

from facedown.cli.cores import cores
from facedown.protocol.league.rules import System

from support.leagues import FolderLeague, PaperLeague


def pairing(players=256, rounds=4):
    cup, random, seconds = PaperLeague(players), Random(0), []
    for _ in range(rounds):
        started = time.perf_counter()
        event = cup.league.next_pairing()
        seconds.append(time.perf_counter() - started)
        cup.add(event).finish_round(random.choice)
    slowest = max(seconds)
    return Figure(
        f"Pairing {players} players, in the slowest of {rounds} Swiss rounds",
        f"{slowest:.1f} s",
        "under 30 s",
        slowest < 30,
        f"{min(seconds):.1f} s for the quickest",
    )


def played_out(root, players):
    """A round robin, whose pairings cost nothing to check, and how many games it has."""
    with FolderLeague(root, players, system=System.ROUND_ROBIN) as cup:
        while not cup.league.is_over:
            for table in cup.pair().league.open_tables:
                cup.stored.record_result(cup.begin(table).play().referees[0])
    return cup.folder, len(cup.league.admitted)


def verifying(folder, fields=(15, 46)):
    (few, some), (many, games) = (played_out(folder / str(size), size) for size in fields)
    command = ["league", "verify"]
    runs = [(measured(many, cores(), command), measured(many, cores())) for _ in range(3)]
    ours, plain = (median(run["seconds"] for run in each) for each in zip(*runs, strict=True))
    large, small = runs[0][0], measured(few, cores(), command)
    yield Figure(
        f"`league verify` of {games:,} BattleCON games, on {cores()} cores",
        f"{ours:.1f} s, or {ours / plain:.2f} times the reference, "
        f"with {large['in_workers']:.0%} of the CPU time in the workers",
        "within 1.2 times",
        ours <= 1.2 * plain,
        f"{plain:.1f} s for `verify` of the same logs",
    )
    yield Figure(
        "Its largest process",
        f"{large['megabytes']:.1f} MB",
        "within 1.2 times",
        large["megabytes"] <= 1.2 * small["megabytes"],
        f"{small['megabytes']:.1f} MB for {some} games",
    )


def leagues(folder):
    yield pairing()
    if sys.platform == "linux":
        yield from verifying(folder)
    else:
        yield Figure("`league verify`", "needs Linux", "see docs/develop/speed.md", None)
