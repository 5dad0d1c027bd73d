"""`verify` at scale: a thousand logs, and one match of ten times the usual length."""

import json
import subprocess
import sys
import tracemalloc
from itertools import count
from unittest.mock import patch

from cpu_work import cpu_milliseconds
from figure import Figure

from facedown.cli.cores import cores
from facedown.engines.soldiers.game import TARGETS, Soldiers
from facedown.protocol.header import Terms

from support.pair import Pair, verify_bytes

# In a new interpreter, since a peak of memory is inherited. The second argument caps the cores.
MEASURED = """
import json, os, resource, sys, time
os.sched_setaffinity(0, sorted(os.sched_getaffinity(0))[: int(sys.argv[2])])
from facedown.cli.main import run
started = time.perf_counter()
assert run([*sys.argv[3:], sys.argv[1]]) == 0
workers = resource.getrusage(resource.RUSAGE_CHILDREN)
peak = int(open("/proc/self/status").read().split("VmHWM:")[1].split()[0])
print(json.dumps({
    "seconds": time.perf_counter() - started,
    "megabytes": max(peak, workers.ru_maxrss) * 1024 / 1e6,
    "in_workers": workers.ru_utime / (workers.ru_utime + time.process_time()),
}))
"""


def measured(folder, most_cores, words=("verify",)):
    command = [sys.executable, "-P", "-c", MEASURED, folder, str(most_cores), *words]
    return json.loads(subprocess.check_output(command, text=True).splitlines()[-1])


def many_logs(folder):
    if sys.platform != "linux":
        yield Figure("Verifying 1,000 logs", "needs Linux", "see docs/develop/speed.md", None)
        return
    (few := folder / "logs/few").mkdir(parents=True)
    for seed in range(1000):
        log = Pair(seed).play().log()
        ((few if seed < 100 else few.parent) / f"{seed}.fdlog").write_bytes(log)
    small, large = measured(few, cores()), measured(few.parent, cores())
    yield Figure(
        "The largest process, verifying 1,000 BattleCON matches",
        f"{large['megabytes']:.1f} MB",
        "within 1.2 times",
        large["megabytes"] <= 1.2 * small["megabytes"],
        f"{small['megabytes']:.1f} MB for 100",
    )
    alone = measured(few.parent, 1)
    gain = alone["seconds"] / large["seconds"]
    yield Figure(
        f"Verifying them on {cores()} cores",
        f"{large['seconds']:.1f} s, or {gain:.2f} times as fast, "
        f"with {large['in_workers']:.0%} of the CPU time in the workers",
        f"at least {0.7 * cores():.1f} times, on an idle machine",
        gain >= 0.7 * cores(),
        f"{alone['seconds']:.1f} s on one",
    )


def cost_of_match_to(target):
    """Steps, and the CPU milliseconds and peak megabytes of verifying, for Soldiers to that VP."""
    with patch.dict(TARGETS, standard=target):
        options = Soldiers.default_options()
        pairs = (Pair(seed, Terms.of(Soldiers(options), options, "off")).play() for seed in count())
        pair = next(p for p in pairs if any(s.vp >= target for s in p.referees[0].game.state.sides))
        log = pair.log()
        milliseconds = cpu_milliseconds(lambda: verify_bytes(log), times=3)
        tracemalloc.start()
        report = verify_bytes(log)
        peak = tracemalloc.get_traced_memory()[1]
        tracemalloc.stop()
    assert report.countersigned
    return report.steps, milliseconds, peak / 1e6


def long_match(folder):
    """No format is that long, so the goal is raised for both the players and the verifier."""
    usual = cost_of_match_to(TARGETS["standard"])
    long = cost_of_match_to(15 * TARGETS["standard"])  # late turns take fewer steps
    steps, time, memory = (ours / theirs for ours, theirs in zip(long, usual, strict=True))
    yield Figure(
        f"Verifying a match of {steps:.1f} times as many steps ({long[0]:,})",
        f"{time:.1f} times the time and {memory:.1f} times the memory",
        f"each at most {1.25 * steps:.1f} times",
        max(time, memory) <= 1.25 * steps,
        f"{usual[1] / 1000:.2f} s and {usual[2]:.1f} MB for {usual[0]} steps of Soldiers",
    )
