"""Plays many matches between real processes, with connections cut and players killed at random.

    python tests/tools/soak.py --matches 200 --seed 1

The seed fixes the games, the cuts and the kills. Coins and timing still vary. Needs fork.
"""

import argparse
import importlib
import json
import multiprocessing
import os
import select
import shutil
import signal
import socket
import sys
import tempfile
import time
from collections import Counter
from contextlib import suppress
from pathlib import Path
from random import Random

import trio

from facedown.cli.logs.verdicts import examine_file
from facedown.cli.main import run
from facedown.engines.catalog import GAMES

CUT_CHANCE = 0.02  # for each send
KILL_WITHIN = 80  # events since the last kill
MAX_KILLS = 3
MAX_LIVES = 12
TIMEOUT = 180  # seconds of silence before a match counts as lost
CUT = b'{"event": "cut"}\n'


def cut_lines_at_random(random):
    send_all = trio.SSLStream.send_all

    async def send_or_cut(stream, data):
        if random.random() >= CUT_CHANCE or b"hello" in data:  # no match exists before the hellos
            return await send_all(stream, data)
        os.write(1, CUT)
        await send_all(stream, data[: random.randint(1, len(data))])
        with suppress(OSError):
            stream.transport_stream.socket.shutdown(socket.SHUT_RDWR)
        return None

    trio.SSLStream.send_all = send_or_cut


class Seat:
    """The command line, in a forked process: starting Python anew would take most of the time."""

    def __init__(self, home, random):
        self.home, self.random = home, random
        self.pid = self.start_event = None
        self.lives = 0
        self.countersigned = False

    def start(self, *arguments):
        self.lives += 1
        assert self.lives <= MAX_LIVES, "it does not finish"
        self.output, writer = os.pipe()
        self.unread, seed = b"", self.random.random()
        self.pid = os.fork()
        if self.pid == 0:
            code = 70
            try:
                os.environ.update(FACEDOWN_HOME=str(self.home), FACEDOWN_BIND="127.0.0.1")
                os.dup2(writer, 1)
                os.dup2(os.open(f"{self.home}.txt", os.O_WRONLY | os.O_CREAT | os.O_APPEND), 2)
                cut_lines_at_random(Random(seed))
                code = run([*arguments, "--json", "--bot", "random"])
                sys.stdout.flush()
            finally:
                os._exit(code)
        os.close(writer)

    def resume(self, other):
        # Its old port may have gone to another match by now.
        self.start("resume", self.start_event["match"], "--at", other.start_event["addresses"][0])

    def fileno(self):
        return self.output

    def read(self):
        """The next events, or None once the process has ended."""
        data = os.read(self.output, 65536)
        *lines, self.unread = (self.unread + data).split(b"\n")
        return [json.loads(line) for line in lines] if data else None

    def end(self):
        if self.pid:
            os.kill(self.pid, signal.SIGKILL)
            os.waitpid(self.pid, 0)
            os.close(self.output)
            self.pid = None


def play(seats, random, tally):
    seats[0].start("host", random.choice(list(GAMES)), "--port", "0")
    fuses = [random.randint(1, KILL_WITHIN) for _ in range(random.randint(1, MAX_KILLS))]
    while running := [seat for seat in seats if seat.pid]:
        ready = select.select(running, [], [], TIMEOUT)[0]
        assert ready, "it hangs"
        seat = ready[0]
        if (events := seat.read()) is None:
            seat.end()
            assert seat.start_event, "it never began"
        for event in events or []:
            assert event["event"] != "error", event["message"]
            if event["event"] == "invite":
                seats[1].start("join", event["invite"])
            elif event["event"] == "start":
                seat.start_event = event
            elif event["event"] == "cut":
                tally["cuts"] += 1
            elif event["event"] == "end":
                assert event["verdict"] != "foul", event["reason"]
                seat.countersigned = event["countersigned"]
            elif fuses and all(each.start_event for each in seats):
                fuses[0] -= 1
        stopped = [] if seat.pid else [seat]
        if fuses and fuses[0] <= 0:
            del fuses[0]
            stopped = [each for each in random.choice([seats[:1], seats[1:], seats]) if each.pid]
            tally["kills"] += len(stopped)
        for each in stopped:
            each.end()
        if stopped and not all(each.countersigned for each in seats):
            wake(seats, stopped)


def wake(seats, stopped):
    """Resume whoever lacks the end, and then the other too if it may hold what they lack."""
    for seat, other in (seats, seats[::-1]):
        if not seat.pid and not seat.countersigned:
            seat.resume(other)
    if not any(seat.pid for seat in seats if seat not in stopped):
        for seat, other in (seats, seats[::-1]):
            if not seat.pid:
                seat.resume(other)


def one_match(seed):
    random, tally = Random(seed), Counter()
    folder = Path(tempfile.mkdtemp(prefix="facedown-soak-"))
    seats = [Seat(folder / name, Random(f"{seed} {name}")) for name in ("host", "guest")]
    problem = None
    try:
        play(seats, random, tally)
    except AssertionError as failure:
        problem = str(failure)
    finally:
        for seat in seats:
            seat.end()
    logs = list(folder.glob("*/logs/*"))
    reports = [examine_file(log)[0] for log in logs]
    if [(report.verdict, report.countersigned) for report in reports] != [("valid", True)] * 2:
        problem = problem or "a log is not valid and countersigned"
    elif logs[0].read_bytes() != logs[1].read_bytes():
        problem = problem or "the logs differ"
    tally["fouls"] += any(report.verdict == "foul" for report in reports)
    if problem:
        tally["lost"] += 1
        print(f"match {seed}: {problem}; see {folder}", flush=True)
    else:
        shutil.rmtree(folder)
    return tally


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--matches", type=int, default=200)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--jobs", type=int, default=4, help="matches played at once")
    options = parser.parse_args()
    for module in ("start", "json_frontend"):  # once here, and not in every fork
        importlib.import_module(f"facedown.cli.play.{module}")
    began = time.monotonic()
    seeds = [f"{options.seed}/{number}" for number in range(options.matches)]
    with multiprocessing.get_context("fork").Pool(options.jobs) as pool:
        tally = sum(pool.imap_unordered(one_match, seeds), Counter())
    print(
        f"{options.matches} matches, {tally['cuts']} cut connections, {tally['kills']} kills: "
        f"{tally['lost']} lost, {tally['fouls']} false fouls, in {time.monotonic() - began:.0f} s"
    )
    return 1 if tally["lost"] else 0


if __name__ == "__main__":
    sys.exit(main())
