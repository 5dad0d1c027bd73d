"""The latest commit beside the first release, which take turns in the same run."""

import json
import subprocess
import sys
import time
from pathlib import Path
from statistics import median

import nacl
from compatibility.releases import RELEASES, ROOT, installed
from cpu_work import PLAYED
from figure import Figure
from processes import wall_milliseconds
from verifying import typical_log

RELEASE = "0.1.0"
NACL = str(Path(nacl.__file__).parents[1])
MULTIPLY = """
import sys
sys.path.append(sys.argv[2])
from nacl import bindings
point = bindings.crypto_core_ed25519_from_uniform(bytes(range(32)))
for _ in range(int(sys.argv[1])):
    bindings.crypto_scalarmult_ed25519_noclamp(point, point)
"""


def pythons():
    """Both are installed as a player would have them. An editable install starts more slowly."""
    today = subprocess.check_output(["git", "-C", ROOT, "rev-parse", "HEAD"], text=True).strip()
    return installed(RELEASES[RELEASE])[0], installed(today)[0]


def in_turn(measure, rounds):
    """The release's median, today's, and the median of their ratios."""
    both = pythons()
    pairs = [[measure(python) for python in both] for _ in range(rounds)]
    return *map(median, zip(*pairs, strict=True)), median(old / new for old, new in pairs)


def verifying(folder):
    log = folder / "typical.fdlog"
    for game in PLAYED:
        log.write_bytes(typical_log(game))
        old, new, gain = in_turn(
            lambda python: wall_milliseconds([python.with_name("facedown"), "verify", log], 1), 21
        )
        yield Figure(
            f"`facedown verify` on a typical {game.title} log",
            f"{new:.0f} ms, {gain:.2f} times as fast",
            "at least 1.4",
            gain >= 1.4,
            f"{old:.0f} ms in {RELEASE}",
        )


def large_sets(folder):
    def seconds(python, *arguments):
        script = Path(__file__).with_name("one_seat.py")
        return float(subprocess.check_output([python, "-P", script, *arguments]))

    for kinds in ("900", "2000"):
        old, new, gain = in_turn(lambda python, kinds=kinds: seconds(python, kinds), 5)
        ready = seconds(pythons()[1], kinds, "ahead")
        yield Figure(
            f"One seat's proof and check of a deck from {kinds} kinds",
            f"{new:.2f} s, {gain:.2f} times as fast, and {ready:.2f} s after time to read",
            "at least 1.6 on 2 cores",
            gain >= 1.6,
            f"{old:.2f} s in {RELEASE}. Two bare processes multiply {two_core_gain():.2f} times as "
            "fast as one",
        )


def two_core_gain():
    """The most that a second core can give. On a shared machine it is well under 2."""

    def seconds(processes):
        started = time.perf_counter()
        command = [sys.executable, "-I", "-S", "-c", MULTIPLY, str(8000 // processes), NACL]
        for process in [subprocess.Popen(command) for _ in range(processes)]:
            assert process.wait() == 0
        return time.perf_counter() - started

    return median(seconds(1) / seconds(2) for _ in range(5))


def playouts(folder):
    for game in PLAYED:

        def seconds(python, game=game):
            games = ["--games", "100", "--seed", "1", "--bots", "random,random", "--json"]
            command = [python.with_name("facedown"), "simulate", game.name, *games]
            return json.loads(subprocess.check_output(command))["seconds"]

        old, new, gain = in_turn(seconds, 5)
        yield Figure(
            f"The same 100 playouts of {game.title}",
            f"{new:.2f} s, {gain:.2f} times as fast",
            "at least 1",
            gain >= 1,
            f"{old:.2f} s in {RELEASE}",
        )
