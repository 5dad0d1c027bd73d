"""Meeting, going direct and finding each other again, between two homes of the lab."""

import sys
import time
from itertools import chain
from statistics import median

from figure import Figure
from networks import START_UP

from support.internet import DELAY_TOOLS, TOOLS, Internet
from support.json_players import assert_same_valid_log, set_up, wait_until_asked
from support.lab_matches import BOT, HOST, PUBLIC, LabMatch, await_route
from support.namespaces import Lab, eventually, lacking

DELAY = 10  # milliseconds a link, for round trips of 40 direct and 80 relayed
SAMPLES = 7
TERMS = " offers BattleCON"

# Through a relay, or from one home to a machine with no router.
ECHO = """
import socket, statistics, sys, time
def connect(host, port):
    return socket.create_connection((host, int(port)))
near = connect(*sys.argv[1:3])
far = connect(*sys.argv[1:3])
for side, end in enumerate((near, far)):
    end.sendall(f"please relay {'0' * 64} for side {side:016}\\n".encode())
near.recv(3), far.recv(3)
def once():
    started = time.perf_counter()
    near.sendall(b".")
    far.sendall(far.recv(1))
    near.recv(1)
    return time.perf_counter() - started
print(statistics.median(once() for _ in range(9)))
"""

# Notes when each record is signed or arrives, and when the link changes. All share one clock.
STAMP_RECORDS = """
import hashlib, sys, time
from facedown.p2p.storage.saved_match import SavedMatch
def save(self, received, signed, save=SavedMatch.save):
    now = time.monotonic()
    for record in (*received, *(each.record for each in signed)):
        sys.stderr.write(f"record {hashlib.sha256(record.encode()).hexdigest()} {now}\\n")
    save(self, received, signed)
SavedMatch.save = save

from facedown.p2p.net.link import Link
async def move_to(self, new, move_to=Link.move_to):
    began = time.monotonic()
    await move_to(self, new)
    sys.stderr.write(f"change {began} {time.monotonic()}\\n")
Link.move_to = move_to
"""


def relayed_round_trip(internet):
    machine, relay = internet.home("port-keeping").machine, internet.relays[0]
    return float(machine.run(sys.executable, "-c", ECHO, relay.address, "4001"))


def two_homes(internet, kind="port-keeping"):
    return internet.home(kind), internet.home(kind)


def join_to_terms(lab, homes):
    """Seconds for a new process to start up, and from then until it shows the terms."""
    match = LabMatch(lab, homes[0])
    join, before = ("join", match.code, "--plain"), f"{START_UP}\nprint('up', flush=True)"
    began = time.monotonic()
    guest = homes[1].machine.facedown(*join, home=lab.folder(), before=before, fresh=True)
    assert guest.line() == "up"
    up = time.monotonic()
    while TERMS not in guest.line():
        pass
    shown = time.monotonic()
    guest.kill()
    match.host.kill()
    return up - began, shown - up


def join_to_direct(lab, homes):
    """Seconds from `join` until the match starts, and until both players are direct."""
    match = LabMatch(lab, homes[0])
    assert match.code
    began = time.monotonic()
    match.join(homes[1]).guest.next("start")
    started = time.monotonic()
    match.await_route("direct")
    direct = time.monotonic()
    for player in match.players:
        player.kill()
    return started - began, direct - began


def _noted(player, kind):
    return [line.split()[1:] for line in player.errors if line.startswith(f"{kind} ")]


def flights(lab, homes, *options):
    """Two bots play flat out. Seconds from the signing of each record to its arrival: for them
    all, and for those that were on their way while the link changed.
    """
    match = LabMatch(lab, homes[0], *options, before=STAMP_RECORDS)
    match.join(homes[1], *BOT, *options, before=STAMP_RECORDS)
    assert_same_valid_log(*match.players)
    ours, theirs = (dict(_noted(player, "record")) for player in match.players)
    spans = [sorted(map(float, (ours[record], theirs[record]))) for record in ours]
    change = [float(at) for each in match.players for row in _noted(each, "change") for at in row]
    caught = [span for span in spans if change and span[0] < max(change) and span[1] > min(change)]
    return [[arrived - signed for signed, arrived in each] for each in (spans, caught)]


def renumbered(lab, internet, homes, route, seat):
    """Seconds from a change of one home's address until choices sealed after it are opened."""
    host = homes[0].machine.facedown(*HOST, *PUBLIC, home=lab.folder())
    guest = homes[1].machine.facedown(
        "join", host.next("invite")["invite"], "--json", home=lab.folder()
    )
    wait_until_asked(host, guest)
    for player in (host, guest):
        await_route(player, route)
    time.sleep(3.5 if route == "relay" else 0.5)  # until the punching is over
    began = time.monotonic()
    internet.renumber(homes[seat])
    set_up(host, guest)
    eventually(lambda: "is down" in host.stderr and "is down" in guest.stderr)
    noticed = time.monotonic()
    wait_until_asked(host, guest)
    resumed = time.monotonic()
    host.kill()
    guest.kill()
    return noticed - began, resumed - began


def sampled(measure):
    """A list for each figure that `measure` returns."""
    return zip(*(measure(number) for number in range(SAMPLES)), strict=True)


def spread(seconds):
    return f"{median(seconds):.2f} s, and {max(seconds):.2f} s at worst"


def internet(folder):
    if reason := lacking(*TOOLS, *DELAY_TOOLS):
        yield Figure("Playing over the internet", reason, "see docs/develop/speed.md", None)
        return
    with Lab() as lab:
        yield from _figures(lab, Internet(lab, DELAY))


def _figures(lab, internet):
    trip, homes = relayed_round_trip(internet), two_homes(internet)
    echo = f"{1000 * trip:.0f} ms for an echo through the relay"

    start_up, terms = sampled(lambda _: join_to_terms(lab, homes))
    reference = f"{median(start_up):.2f} s of start-up, and {echo}"
    yield Figure("From `join` to the terms", spread(terms), "under 1 s", max(terms) < 1, reference)

    for name, pair in (("IPv4", homes), ("IPv6", two_homes(internet, "ipv6"))):
        start, direct = sampled(lambda _, pair=pair: join_to_direct(lab, pair))
        reference = f"{median(start):.2f} s to the match's start"
        what = f"From `join` to direct over {name}"
        yield Figure(what, spread(direct), "under 3 s", max(direct) < 3, reference)

    changing, caught = sampled(lambda _: flights(lab, homes))
    staying, _ = sampled(lambda _: flights(lab, homes, "--relay-only"))
    assert all(caught), "a match did not change its link while a move was on its way"
    for what, times, kind, pick in (
        ("on its way during a change of link", caught, "median", median),
        ("of those whole matches", changing, "slowest", max),
    ):
        slowest, usual = max(chain(*times)), pick(chain(*staying))
        yield Figure(
            f"The slowest move {what}",
            f"{1000 * slowest:.0f} ms",
            "at most one round trip more",
            slowest <= usual + trip,
            f"{1000 * usual:.0f} ms for the {kind} in matches that stay relayed, and {echo}",
        )

    for route, pair in (("direct", homes), ("relay", two_homes(internet, "symmetric"))):
        noticed, resumed = sampled(lambda n, a=(pair, route): renumbered(lab, internet, *a, n % 2))
        reference = f"{median(noticed):.2f} s until both have given up the old link"
        what = f"Play resumed after a change of public address, from the {route} route"
        yield Figure(what, spread(resumed), "under 6 s", max(resumed) < 6, reference)
