"""From writing a move to one process until the other process prints its first event."""

import json
import os
import select
import subprocess
import sys
import time
from contextlib import ExitStack, suppress
from pathlib import Path
from random import Random
from statistics import median

from figure import Figure

from facedown.p2p.storage.home import Home
from facedown.p2p.storage.identity import load_identity

from support.processes import COMMAND

QUIET = 0.02  # both processes are at rest before each timed move
MATCHES = 4


class Piped:
    """A process read without a thread, which would add its own wake-up to the figure."""

    def __init__(self, stack, command, home=""):
        self.popen = stack.enter_context(
            subprocess.Popen(
                command,
                env={**os.environ, "FACEDOWN_HOME": str(home)},
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                bufsize=0,
            )
        )
        stack.callback(self.popen.kill)
        self._buffer = b""

    def fileno(self):
        return self.popen.stdout.fileno()

    def lines(self, seconds):
        """The whole lines that arrive before it falls quiet."""
        lines = []
        with suppress(EOFError):
            while select.select([self], [], [], seconds)[0]:
                lines += self.take()
                seconds = QUIET if lines else seconds
        return lines

    def take(self):
        """The whole lines that one read completes."""
        if not (data := os.read(self.fileno(), 2**16)):
            raise EOFError
        *lines, self._buffer = (self._buffer + data).split(b"\n")
        return lines

    def type(self, text):
        self.popen.stdin.write(f"{text}\n".encode())

    def time_move(self, text, other):
        """Milliseconds until `other` prints, or None if the move gives it nothing to say."""
        started = time.perf_counter()
        self.type(text)
        heard = select.select([other], [], [], 5 * QUIET)[0]
        return 1000 * (time.perf_counter() - started) if heard else None


def one_match(folder, random, between=lambda: None, gather=None):
    """`gather` is given a watch code, before the guest joins."""
    with ExitStack() as stack:
        command = [*COMMAND, "host", "battlecon", "--json", "--clock", "off", "--port", "0"]
        host = Piped(stack, command + ["--watchers"] * bool(gather), folder / "host")
        invited = json.loads(host.lines(30)[0])
        if gather:
            gather(stack, invited["watch"])
        invite = invited["invite"]
        guest = Piped(stack, [*COMMAND, "join", invite, "--json"], folder / "guest")
        asks, timed = {}, {}
        for _ in range(5000):
            for player in (host, guest):
                events = [json.loads(line) for line in player.lines(QUIET)]
                events = [event for event in events if event["event"] != "watchers"]
                if (delay := timed.pop(player, None)) and events and events[0]["event"] == "game":
                    yield delay
                    between()
                if any(event["event"] == "end" for event in events):
                    return
                if events and events[-1]["event"] == "ask":
                    asks[player] = events[-1]
            if asks:
                player, ask = asks.popitem()
                other, move = guest if player is host else host, random.choice(ask["moves"])
                delay = player.time_move(move, other)
                # Sealed choices are left out: their events come only after both openings.
                if not move.startswith(("attack", "finisher", "base", "discard")):
                    timed[other] = delay


def move_latency(folder):
    script = [sys.executable, str(Path(__file__).with_name("bare_peer.py"))]
    load_identity(Home(folder))
    bare = []
    with ExitStack() as stack:
        receiver = Piped(stack, [*script, "receive", str(folder)])
        sender = Piped(stack, [*script, "send", str(folder), receiver.lines(30)[0].decode()])

        def bare_move():
            if delay := sender.time_move("advance 1", receiver):
                bare.append(delay)
            receiver.lines(QUIET)

        random = Random(1)
        ours = [delay for _ in range(MATCHES) for delay in one_match(folder, random, bare_move)]
    ratio = median(ours) / median(bare)
    yield Figure(
        f"A move to the opponent's event (median of {len(ours)})",
        f"{median(ours):.2f} ms, {ratio:.2f} times the reference",
        "at most 2.5",
        ratio <= 2.5,
        f"{median(bare):.2f} ms for a bare blocking script",
    )
