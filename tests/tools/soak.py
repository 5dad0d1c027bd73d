"""Plays many matches between real processes, with connections cut and programs killed at random.

    python tests/tools/soak.py --matches 200 --seed 1
    python tests/tools/soak.py --matches 50 --internet

The seed fixes the games, the homes, the cuts and the kills. Coins and timing still vary.
"""

import argparse
import json
import queue
import shutil
import sys
import tempfile
import threading
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, suppress
from pathlib import Path
from random import Random

sys.path.insert(0, str(Path(__file__).parents[1]))

from facedown.cli.logs.verdicts import examine_file
from facedown.engines.catalog import GAMES

from support.internet import TOOLS, Internet
from support.namespaces import Lab, lacking
from support.processes import Process

UPSET_WITHIN = 80  # events since the last upset
MAX_UPSETS = 3
MAX_LIVES = 12
TIMEOUT = 300  # seconds of silence before a match counts as lost
PLAYER = "--json", "--bot", "random"

# Each program runs this first. No match exists before the hellos, so those are spared.
CUT_AT_RANDOM = """
import contextlib, os, random, socket, sys, trio
sys.modules["miniupnpc"] = None

async def send_or_cut(stream, data, send_all=trio.SSLStream.send_all, dice=random.Random({seed})):
    if not os.path.exists({begun!r}) or dice.random() >= {chance}:
        return await send_all(stream, data)
    os.write(1, b'{{"event": "cut"}}\\n')
    await send_all(stream, data[: dice.randint(1, len(data))])
    with contextlib.suppress(OSError, AttributeError):
        stream.transport_stream.socket.shutdown(socket.SHUT_RDWR)

trio.SSLStream.send_all = send_or_cut
"""


class Loopback:
    cut_chance = 0.02  # for each send
    options = "--port", 0

    def start(self, name, arguments, **how):
        return Process(arguments, env={"FACEDOWN_BIND": "127.0.0.1"}, **how)

    def finding(self, seat):
        """Its old port may have gone to another match by now."""
        return "--at", seat.start_event["addresses"][0]

    def upsets(self):
        return {}


class ThreeHomes:
    """Each program has a home of its own in the lab. Symmetric ones stay relayed."""

    cut_chance = 0.003  # a public relay may be dialled only so often
    options = "--relay", "public"

    def __init__(self, lab, random):
        self._internet, self._random = Internet(lab), random
        kinds = "port-keeping", "port-keeping", "carrier", "symmetric"
        names = "host", "guest", "arbiter"
        self._homes = {name: self._internet.home(random.choice(kinds)) for name in names}

    def start(self, name, arguments, **how):
        return self._homes[name].machine.facedown(*arguments, **how)

    def finding(self, seat):
        return ()

    def upsets(self):
        return {"relays killed": self._kill_relay, "changes of address": self._renumber}

    def _kill_relay(self):
        relay = self._random.choice(self._internet.relays)
        relay.kill()
        relay.start()

    def _renumber(self):
        self._internet.renumber(self._random.choice([*self._homes.values()]))


class Program:
    """One home's facedown, through all its lives."""

    def __init__(self, match, name):
        self._match, self._name = match, name
        self.process = self.start_event = None
        self.lives = 0
        self.countersigned = False

    def start(self, *arguments):
        match = self._match
        self.lives += 1
        assert self.lives <= MAX_LIVES, "it does not finish"
        seed, chance = match.random.random(), match.place.cut_chance
        before = CUT_AT_RANDOM.format(seed=seed, chance=chance, begun=str(match.begun))
        home = match.folder / self._name
        self.process = match.place.start(self._name, arguments, home=home, before=before)
        threading.Thread(target=self._listen, args=[self.process], daemon=True).start()

    def _listen(self, process):
        line = ""
        while line is not None:
            with suppress(queue.Empty):
                line = process.line()
                self._match.heard.put((self, process, line))

    def end(self):
        if process := self.process:
            process.kill()
            self.process = None
            with (self._match.folder / f"{self._name}.txt").open("a") as file:
                print(process.stdout, process.stderr, sep="\n", file=file)
            self._match.tracebacks += "Traceback" in process.stderr


class SoakedMatch:
    def __init__(self, folder, place, random, tally):
        self.folder, self.place, self.random, self.tally = folder, place, random, tally
        self.begun, self.heard, self.tracebacks = folder / "begun", queue.Queue(), 0
        self.seats = [Program(self, name) for name in ("host", "guest")]
        self.arbiter = Program(self, "arbiter")
        self._game, self._terms = random.choice(list(GAMES)), ()
        self._fuses = [random.randint(1, UPSET_WITHIN) for _ in range(MAX_UPSETS)]
        self._routes = set()

    def play(self):
        if self.random.random() < 0.5:
            self.tally["matches with an arbiter"] += 1
            self._start_arbiter()
        else:
            self._host()
        while not self.seats[0].lives or any(seat.process for seat in self.seats):
            try:
                program, process, line = self.heard.get(timeout=TIMEOUT)
            except queue.Empty:
                raise AssertionError("it hangs") from None
            if process is not program.process:
                continue
            if line is None:
                assert program.start_event, "it never began, or the arbiter stopped"
                self._stop([program])
            else:
                with suppress(json.JSONDecodeError):  # the last line before a kill
                    self._hear(program, json.loads(line))
        self.tally["matches that used a relay"] += "relay" in self._routes
        self.tally["matches that left it"] += {"relay", "direct"} <= self._routes

    def _start_arbiter(self):
        self.arbiter.start("arbiter", "--json", "--limit", "1h", *self.place.options)

    def _host(self):
        self.seats[0].start("host", self._game, *PLAYER, *self.place.options, *self._terms)

    def _hear(self, program, event):
        match event["event"]:
            case "error":
                raise AssertionError(event["message"])
            case "listening" if not self._terms:
                self._terms = "--arbiter", event["arbiter"]
                self._host()
            case "invite":
                self.seats[1].start("join", event["invite"], *PLAYER, *self._terms)
            case "start":
                program.start_event = event
                if all(seat.start_event for seat in self.seats):
                    self.begun.touch()
            case "route":
                self._routes.add(event["route"])
            case "cut":
                self.tally["connections cut"] += 1
            case "end":
                assert event["verdict"] != "foul", event["reason"]
                program.countersigned = event["countersigned"]
            case _ if self._fuses and self.begun.exists():
                self._fuses[0] -= 1
                if self._fuses[0] <= 0:
                    del self._fuses[0]
                    self._upset()

    def _upset(self):
        upsets = {"kills of one or both players": self._kill_players, **self.place.upsets()}
        if self.arbiter.process:
            upsets["arbiters killed"] = self._kill_arbiter
        name = self.random.choice(list(upsets))
        self.tally[name] += 1
        upsets[name]()

    def _kill_players(self):
        self._stop(self.random.choice([self.seats[:1], self.seats[1:], self.seats]))

    def _kill_arbiter(self):
        self.arbiter.end()
        self._start_arbiter()

    def _stop(self, stopped):
        """Resume whoever lacks the end, and then the other too if it may hold what they lack."""
        for seat in stopped:
            seat.end()
        if all(seat.countersigned for seat in self.seats):
            return
        kept_running = any(seat.process for seat in self.seats)
        for seat, other in (self.seats, self.seats[::-1]):
            if not seat.process and not (seat.countersigned and kept_running):
                found = self.place.finding(other)
                seat.start("resume", seat.start_event["match"], *PLAYER, *found)

    def end(self):
        for program in (*self.seats, self.arbiter):
            program.end()

    def check(self):
        logs = [log for name in ("host", "guest") for log in self.folder.glob(f"{name}/logs/*")]
        reports = [examine_file(log)[0] for log in (*logs, *self.folder.glob("*/arbiter/logs/*"))]
        self.tally["false fouls"] += any(report.verdict == "foul" for report in reports)
        verdicts = [(report.verdict, report.countersigned) for report in reports]
        assert verdicts[:2] == [("valid", True)] * 2, "a log is not valid and countersigned"
        assert len(reports) == 2 + bool(self.arbiter.lives), "a log is missing, or one too many"
        assert all(report.verdict != "foul" for report in reports), "the arbiter's log has a foul"
        assert logs[0].read_bytes() == logs[1].read_bytes(), "the logs differ"
        assert not self.tracebacks, "a program printed a traceback"


def one_match(seed, in_the_lab):
    random, tally = Random(seed), Counter({"lost": 0, "false fouls": 0})
    folder, problems = Path(tempfile.mkdtemp(prefix="facedown-soak-")), []
    with ExitStack() as stack:
        place = ThreeHomes(stack.enter_context(Lab()), random) if in_the_lab else Loopback()
        match = SoakedMatch(folder, place, random, tally)
        stack.callback(match.end)
        for step in (match.play, match.end, match.check):
            try:
                step()
            except AssertionError as failure:
                problems.append(failure)
    if problems:
        tally["lost"] += 1
        print(f"match {seed}: {problems[0]}; see {folder}", flush=True)
    else:
        shutil.rmtree(folder)
    return tally


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--matches", type=int, default=200)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--jobs", type=int, default=4, help="matches played at once")
    parser.add_argument("--internet", action="store_true", help="between homes in the lab")
    options = parser.parse_args()
    if options.internet and (reason := lacking(*TOOLS)):
        parser.error(reason)
    began, total = time.monotonic(), Counter()
    seeds = [f"{options.seed}/{number}" for number in range(options.matches)]
    with ThreadPoolExecutor(options.jobs) as pool:
        for tally in pool.map(lambda seed: one_match(seed, options.internet), seeds):
            total.update(tally)
    print(f"{options.matches} matches in {time.monotonic() - began:.0f} s")
    for name, count in sorted(total.items()):
        print(f"{count:6} {name}")
    return 1 if total["lost"] else 0


if __name__ == "__main__":
    sys.exit(main())
