"""What players wait for between real processes, through a proxy that delays every byte."""

import json
import select
import socket
import threading
import time
from contextlib import ExitStack, suppress
from itertools import islice
from queue import SimpleQueue
from random import Random
from statistics import median

from figure import Figure
from latency import Piped

from support.processes import COMMAND

ROUND_TRIP = 0.1
SAMPLES = 9
LOOPBACK = "127.0.0.1"


def _background(work, *arguments):
    threading.Thread(target=work, args=arguments, daemon=True).start()


def _carry(source, target):
    under_way = SimpleQueue()

    def deliver():
        with suppress(OSError):
            for due, data in iter(under_way.get, None):
                time.sleep(max(due - time.perf_counter(), 0))
                target.sendall(data)

    target.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    _background(deliver)
    with suppress(OSError):
        while data := source.recv(2**16):
            under_way.put((time.perf_counter() + ROUND_TRIP / 2, data))
    under_way.put(None)


def delaying_proxy(stack, port):
    """A port that leads to `port`, for one connection."""
    server = stack.enter_context(socket.create_server((LOOPBACK, 0)))

    def serve():
        near = stack.enter_context(server.accept()[0])
        far = stack.enter_context(socket.create_connection((LOOPBACK, port)))
        _background(_carry, near, far)
        _carry(far, near)

    _background(serve)
    return server.getsockname()[1]


def echo_milliseconds():
    with ExitStack() as stack:
        server = stack.enter_context(socket.create_server((LOOPBACK, 0)))
        port = delaying_proxy(stack, server.getsockname()[1])
        near = stack.enter_context(socket.create_connection((LOOPBACK, port)))
        far = stack.enter_context(server.accept()[0])

        def once():
            started = time.perf_counter()
            near.sendall(b".")
            far.sendall(far.recv(1))
            near.recv(1)
            return 1000 * (time.perf_counter() - started)

        return median(once() for _ in range(SAMPLES))


def moves(folder, game, random):
    """For each line typed with both at rest: each player's events, as (milliseconds, text)."""
    with ExitStack() as stack:
        command = [*COMMAND, "host", game, "--json", "--clock", "off", "--port", "0"]
        host = Piped(stack, command, folder / "host")
        code, _, port = json.loads(host.lines(30)[0])["invite"].rpartition(":")
        invite = f"{code}:{delaying_proxy(stack, int(port))}"
        guest = Piped(stack, [*COMMAND, "join", invite, "--json"], folder / "guest")
        asks, started = {}, time.perf_counter()
        while True:
            heard = {host: [], guest: []}
            while ready := select.select([*heard], [], [], 2 * ROUND_TRIP if asks else 30)[0]:
                waited = 1000 * (time.perf_counter() - started)
                for player in ready:
                    for event in map(json.loads, player.take()):
                        if event["event"] == "end":
                            return
                        if event["event"] == "ask":
                            asks[player] = event
                        if event["event"] == "game":
                            heard[player].append((waited, event["text"]))
            yield heard.values()
            mover, ask = asks.popitem()
            started = time.perf_counter()
            mover.type(random.choice(ask["moves"]))


def wait_for(events, start, end):
    """From the first event that holds `start`, or else from the typed line, to one with `end`."""
    began = next((ms for ms, text in events if start in text), None) if start else 0
    ended = next((ms for ms, text in events if end in text), None)
    return None if began is None or ended is None or ended < began else ended - began


def waits(folder, game, start, end):
    """The median milliseconds for whichever player sees it sooner, and for the other."""
    found, random = [], Random(1)
    for _ in range(SAMPLES):
        for sides in islice(moves(folder, game, random), 1, None):
            if None not in (each := [wait_for(events, start, end) for events in sides]):
                found.append(sorted(each))
            if len(found) == SAMPLES:
                return map(median, zip(*found, strict=True))
    raise AssertionError(f"too few events of {game} say {end!r}")


def round_trip(folder):
    echo = echo_milliseconds()
    for what, trips, *events in (
        ("A move", 0.5, "keeps", "", " as a resource."),
        ("A draw", 1, "keeps", "Turn ", " draws 1."),
        ("A reveal", 1, "battlecon", "", " reveals "),
    ):
        sooner, later = waits(folder, *events)
        yield Figure(
            f"{what} at {1000 * ROUND_TRIP:.0f} ms round trip",
            f"{sooner:.0f} ms for one player and {later:.0f} ms for the other",
            "one message each way" if trips == 1 else "one message",
            later < (trips + 0.5) * echo,  # one more message would add a half
            f"{echo:.0f} ms for an echo",
        )
