"""What watchers cost the players, and how long a watcher takes to catch up."""

import subprocess
import sys
import time
from io import BytesIO
from pathlib import Path
from random import Random
from statistics import median

import trio
from cpu_work import PLAYED
from figure import Figure
from latency import MATCHES, Piped, one_match
from processes import FACEDOWN
from verifying import RUNS, typical_log

from facedown.protocol.verify.verifier import examine

from support.watching import open_stage

WATCHERS = 50


def with_a_crowd(folder):
    def gather(stack, code):
        script = [sys.executable, Path(__file__).with_name("crowd.py"), code, str(WATCHERS)]
        assert Piped(stack, script, folder / "crowd").lines(60) == [b"ready"]

    random, alone, watched = Random(1), [], []
    for _ in range(MATCHES):
        alone += one_match(folder, random)
        watched += one_match(folder, random, gather=gather)
    ratio = median(watched) / median(alone)
    yield Figure(
        f"A move with {WATCHERS} watchers, one stalled (median of {len(watched)})",
        f"{median(watched):.2f} ms, {ratio:.2f} times the reference",
        "under 1.25",
        ratio < 1.25,
        f"{median(alone):.2f} ms with none",
    )


def seconds_until(command, *marks):
    """From starting it to the first line that begins with each mark."""
    began, found = time.perf_counter(), []
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.STDOUT) as process:
        try:
            for mark in marks:
                assert any(line.startswith(mark) for line in process.stdout)
                found.append(time.perf_counter() - began)
        finally:
            process.kill()
    return found


async def catch_up(folder, log):
    """Median seconds: `verify`'s, and a watcher's in all and once it is connected."""

    def once():
        (verify,) = seconds_until([FACEDOWN, "verify", log], b"  Checked")
        watch = [FACEDOWN, "watch", str(stage.code), "--json"]
        connected, done = seconds_until(watch, b"Watching.", b'{"event": "end"')
        return verify, done, done - connected

    async with open_stage(folder) as stage:
        stage.show(examine(BytesIO(log.read_bytes()).read)[1]).end()
        runs = [await trio.to_thread.run_sync(once) for _ in range(RUNS)]
    return map(median, zip(*runs, strict=True))


def catching_up(folder):
    log = folder / "typical.fdlog"
    for game in PLAYED:
        log.write_bytes(typical_log(game))
        verify, whole, connected = trio.run(catch_up, folder, log)
        for how, seconds in (("once connected", connected), ("with start-up", whole)):
            yield Figure(
                f"Catching up with a whole {game.title} match, {how}",
                f"{seconds:.2f} s, {seconds / verify:.2f} times the reference",
                "at most 1.5",
                seconds <= 1.5 * verify,
                f"{verify:.2f} s for `facedown verify`, with its start-up",
            )
