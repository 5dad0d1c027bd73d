"""What a public relay gets in ten minutes from players who are idle, waiting or reconnecting."""

import json
import time

from figure import Figure

from support.internet import RELAY_PORT, TOOLS, Internet
from support.lab_matches import LabMatch
from support.namespaces import Lab, lacking

SECONDS = 600
MOST_BYTES, MOST_CONNECTIONS = 50, 0.1  # a second
HEADERS = 52  # of IPv4, and of TCP with its timestamps

_METER = """
table inet {name} {{
    counter opened {{ }}
    counter data {{ }}
    chain input {{
        type filter hook input priority -10
        ip saddr != {{ {sources} }} return
        tcp dport {port} tcp flags syn counter name opened
        tcp dport {port} tcp flags psh counter name data
    }}
}}
"""


class Meter:
    """Counts, at each relay, what comes from some homes."""

    def __init__(self, internet, *homes):
        self._relays, self._began = internet.relays, time.monotonic()
        self._name = f"from{homes[0].address.replace('.', '_')}"
        sources = ", ".join(home.address for home in homes)
        for relay in self._relays:
            relay.machine.nft(_METER.format(name=self._name, sources=sources, port=RELAY_PORT))

    def _read(self, relay):
        listing = relay.machine.run("nft", "--json", "list", "table", "inet", self._name)
        counters = [row["counter"] for row in json.loads(listing)["nftables"] if "counter" in row]
        opened, data = counters
        return data["bytes"] - HEADERS * data["packets"], opened["packets"]

    def rates(self):
        """After ten minutes: bytes and connections a second, each at the relay that had more."""
        time.sleep(max(self._began + SECONDS - time.monotonic(), 0))
        return [
            max(counts) / SECONDS for counts in zip(*map(self._read, self._relays), strict=True)
        ]


def _under_way(lab, internet):
    homes = internet.home("symmetric"), internet.home("symmetric")
    match = LabMatch(lab, homes[0], "--wait", 2 * SECONDS).join(homes[1], "--wait", 2 * SECONDS)
    match.play()
    return homes, match


def idle(lab, internet):
    homes, match = _under_way(lab, internet)
    return Meter(internet, *homes), match.players


def hosting(lab, internet):
    home = internet.home("symmetric")
    return Meter(internet, home), [LabMatch(lab, home).host]


def deserted(lab, internet, seat):
    homes, match = _under_way(lab, internet)
    meter = Meter(internet, homes[seat])
    match.players[1 - seat].kill()
    return meter, [match.players[seat]]


def relays_down(lab, internet):
    homes, match = _under_way(lab, internet)
    meter = Meter(internet, homes[1])
    internet.relays[0].kill()
    internet.relays[1].kill()
    return meter, [match.guest]


def relay_cost(folder):
    if reason := lacking(*TOOLS):
        yield Figure("The cost to a public relay", reason, "see docs/develop/speed.md", None)
        return
    with Lab() as lab:
        internet = Internet(lab)
        cases = {
            "An idle match, both players together": idle(lab, internet),
            "A host who waits for a guest": hosting(lab, internet),
            "A host whose opponent has gone": deserted(lab, internet, 0),
            "A guest whose opponent has gone": deserted(lab, internet, 1),
            "A player whom the relays refuse": relays_down(lab, Internet(lab)),
        }
        for what, (meter, players) in cases.items():
            size, connections = meter.rates()
            assert all(player.popen.poll() is None for player in players), what
            yield Figure(
                what,
                f"{size:.1f} bytes and {connections:.3f} connections a second",
                f"under {MOST_BYTES} and {MOST_CONNECTIONS}",
                size < MOST_BYTES and connections < MOST_CONNECTIONS,
            )
