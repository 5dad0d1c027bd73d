"""Joining and reconnecting, between network namespaces that have no link to anything else."""

import sys
import time
from statistics import median

from figure import Figure

from support.json_players import set_up, wait_until_asked
from support.namespaces import Lab, lacking

OUTAGES = (1, 2, 4, 8)  # seconds: some that the connection outlives, and some that it does not
HOST = ("host", "battlecon", "--json", "--clock", "off")
START_UP = "import facedown.cli.main, facedown.cli.play.start, facedown.cli.play.json_frontend"


def seconds_to(act):
    started = time.perf_counter()
    act()
    return time.perf_counter() - started


def two_on_a_lan(lab):
    switch = lab.switch()
    return lab.machine(switch, "10.1.0.2"), lab.machine(switch, "10.1.0.3")


def join_by_code(folder):
    """Seconds from the command to its `start` event, and for start-up alone."""
    with Lab() as lab:
        alice, bob = two_on_a_lan(lab)
        code = alice.facedown(*HOST, home=folder / "alice").next("invite")["invite"].split("@")[0]
        bare = seconds_to(lambda: bob.run(sys.executable, "-P", "-c", START_UP))
        join = "join", code, "--json"
        whole = seconds_to(
            lambda: bob.facedown(*join, home=folder / "bob", fresh=True).next("start")
        )
        return whole - bare, bare


def reconnect(folder, outage, relayed):
    """Seconds from the network's return until the choices sealed without it have been opened."""
    with Lab() as lab:
        alice, bob = two_on_a_lan(lab)
        relay = ["--relay-only", "--relay", alice.relay("10.1.0.2", folder)] if relayed else []
        host = alice.facedown(*HOST, *relay, home=folder / "alice")
        guest = bob.facedown("join", host.next("invite")["invite"], "--json", home=folder / "bob")
        wait_until_asked(host, guest)
        bob.cut()
        set_up(host, guest)
        time.sleep(outage)
        bob.heal()
        return seconds_to(lambda: wait_until_asked(host, guest))


def lan(folder):
    if reason := lacking():
        yield Figure("Joining and reconnecting", reason, "see docs/develop/speed.md", None)
        return
    join, bare = map(median, zip(*(join_by_code(folder) for _ in range(5)), strict=True))
    reference = f"{bare:.2f} s of start-up"
    yield Figure("A LAN join by code alone", f"{join:.2f} s", "under 1 s", join < 1, reference)
    for route, relayed in (("directly", False), ("through the relay", True)):
        times = {outage: reconnect(folder, outage, relayed) for outage in OUTAGES}
        each = ", ".join(f"{took:.2f} s after {outage} s down" for outage, took in times.items())
        yield Figure(f"Reconnecting {route}", each, "under 2 s", max(times.values()) < 2)
