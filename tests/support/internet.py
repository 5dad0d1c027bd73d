"""The public servers and each kind of home, in a Lab, so that the real defaults can be tested.

    internet = Internet(lab)
    alice, bob = internet.home("port-keeping"), internet.home("symmetric")
    host = alice.machine.facedown("host", "keeps", "--relay", "public", "--json", home=folder)

The public names lead to lab servers, through each machine's own hosts file. The addresses are
from the ranges that are kept for documentation.
"""

import signal
import sys
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import count

from support.namespaces import Computer, Router, Switch, eventually

TOOLS = ("conntrack", "turnserver")
DELAY_TOOLS = ("vde_switch", "wirefilter")

RELAYS = {
    "transit.magic-wormhole.io": "198.51.100.1",
    "relay.mw.leastauthority.com": "198.51.100.2",
}
STUN = "198.51.100.3"
NAMES = {**RELAYS, "stun.cloudflare.com": STUN}
TCP_STUN = "198.51.100.4"
RELAY_PORT, STUN_PORT = 4001, 3478
# Every home's way out. It has no way out itself, and drops what it cannot deliver in silence.
BACKBONE, BACKBONE_V6 = "198.51.100.254", "2001:db8::ffff"

# By kind of home: how its router chooses an outside port, as options for nftables' masquerade.
_PORTS = {
    "port-keeping": "",
    "port-changing": "to :20000-29999",  # another port, but the same for every destination
    "symmetric": "fully-random",
    "carrier": "",  # and a second such router outside it
    "udp-blocked": "",
    "ipv6": "fully-random",  # so that only its IPv6, behind the same firewall, can be punched
}
KINDS = ("open", *_PORTS)

_BABBLE = f"""
import random, socket
server, junk = socket.socket(type=socket.SOCK_DGRAM), random.Random(1)
server.bind(("{STUN}", {STUN_PORT}))
for _ in range(100):
    server.sendto(junk.randbytes(junk.randrange(100)), server.recvfrom(999)[1])
"""


def _drop(hook, match):
    chain = f"type filter hook {hook} priority -1; {match} drop;"
    return f"table inet dropping {{ chain {hook} {{ {chain} }}; }}"


def _spare_arp(machine, address):
    """Asking for a neighbour would cost a round trip that the real internet does not."""
    network, _, own = address.rpartition(".")
    hardware = {number: f"02:00:00:00:00:{number:02x}" for number in range(1, 254)}
    machine.ip(
        f"link set eth0 address {hardware[int(own)]}",
        *(f"neighbour replace {network}.{n} lladdr {hardware[n]} dev eth0" for n in hardware),
    )


@dataclass
class Home:
    kind: str
    address: str  # as the internet sees it
    machine: Computer
    router: Router | None = None  # the outermost
    lan: Switch | None = None
    subnet: str = ""  # its router is SUBNET.1, and its machine SUBNET.2


class Relay:
    """The real `facedown relay`, on a machine of its own."""

    def __init__(self, machine, address, home):
        self.machine, self.address, self._home = machine, address, home
        self.start()

    def start(self):
        options = "--bind", self.address, "--port", RELAY_PORT, "--json"
        self.process = self.machine.facedown("relay", *options, home=self._home)

    def wait(self):
        self.process.next("listening")

    def kill(self):
        """Its connections close, and new ones are refused."""
        self.process.kill()

    def unplug(self):
        """Nothing that is sent to it gets an answer."""
        self.machine.nft(_drop("input", f"tcp dport {RELAY_PORT}"))

    def freeze(self):
        """Its machine still accepts connections, but it says nothing."""
        self.process.popen.send_signal(signal.SIGSTOP)


class Internet:
    def __init__(self, lab, delay=0):
        """`delay` is the milliseconds that each home's or server's own link takes, one way. So
        a round trip takes four times that between two homes, and eight through a relay.
        """
        self._lab, self._delay = lab, delay
        self._numbers = count(11)
        self.switch = lab.switch()
        self.relays = [Relay(self.server(at), at, lab.folder()) for at in RELAYS.values()]
        self._backbone = lab.machine(self.switch, BACKBONE)
        self._backbone.add_address(BACKBONE_V6)
        self._backbone.ip("route add blackhole default")
        self._backbone.forward()
        self.stun_machine = self.server(STUN)
        # The real one answers only over UDP, and says nothing to a connection.
        self.stun_machine.nft(_drop("input", f"tcp dport {STUN_PORT}"))
        self.stun = self._coturn(self.stun_machine, STUN, "--no-tcp")
        for relay in self.relays:
            relay.wait()

    @cached_property
    def tcp_stun(self):
        """HOST:PORT, for `--stun`, of a server that also answers over TCP."""
        machine = self.server(TCP_STUN)
        self._coturn(machine, TCP_STUN)
        eventually(lambda: machine.listens("tcp", STUN_PORT))
        return f"{TCP_STUN}:{STUN_PORT}"

    def _coturn(self, machine, address, *more):
        folder = self._lab.folder()
        server, log = machine.start(
            "turnserver",
            *("-n", "--stun-only", "--no-cli", "--no-tls", "--no-dtls", "-L", address, *more),
            *("--log-file", "stdout", "--pidfile", folder / "pid", "--db", folder / "db"),
        )
        eventually(lambda: server.poll() is not None or machine.listens("udp", STUN_PORT))
        if server.poll() is not None:
            raise RuntimeError(f"coturn stopped: {log.read_text()}")
        return server

    def make_stun_lie(self, address):
        """The default server takes every question to have come from this address."""
        chain = f"type nat hook input priority 100; udp dport {STUN_PORT} snat to {address};"
        self.stun_machine.nft(f"table ip lying {{ chain input {{ {chain} }}; }}")

    def make_stun_babble(self):
        """In place of the default server, one that answers with random bytes."""
        self.stun.kill()
        self.stun.wait()
        self.stun_machine.start(sys.executable, "-I", "-c", _BABBLE)
        eventually(lambda: self.stun_machine.listens("udp", STUN_PORT))

    def new_address(self):
        return f"198.51.100.{next(self._numbers)}"

    def server(self, address):
        """A machine with a public address and no firewall."""
        machine = self._lab.machine(self.switch, address, BACKBONE)
        machine.know(NAMES)
        self._lay_link(machine, address)
        return machine

    def home(self, kind):
        address = self.new_address()
        if kind == "open":
            machine = self.server(address)
            # The switch stands for the internet, which carries nobody else's multicast.
            machine.nft(_drop("input", f"ip saddr != {address} ip daddr 224.0.0.0/4"))
            return Home(kind, address, machine)
        lab, number = self._lab, address.rpartition(".")[2]
        lan, subnet = lab.switch(), f"10.{number}.0"
        gateway = f"{subnet}.1"
        if kind == "carrier":
            street = lab.switch()
            router = lab.router(self.switch, address, street, "100.64.0.1", upstream=BACKBONE)
            lab.router(street, "100.64.0.2", lan, gateway, upstream="100.64.0.1")
        else:
            router = lab.router(self.switch, address, lan, gateway, _PORTS[kind], BACKBONE)
        machine = lab.machine(lan, f"{subnet}.2", gateway)
        machine.know(NAMES)
        if kind == "udp-blocked":
            router.nft(_drop("forward", "meta l4proto udp"))
        if kind == "ipv6":
            self._give_ipv6(router, machine, number)
        self._lay_link(router, address)
        return Home(kind, address, machine, router, lan, subnet)

    def housemate(self, home):
        """The same home, from a second machine on its LAN."""
        machine = self._lab.machine(home.lan, f"{home.subnet}.3", f"{home.subnet}.1")
        machine.know(NAMES)
        return replace(home, machine=machine)

    def _lay_link(self, machine, address):
        if self._delay:
            machine.delay(self._delay)
            _spare_arp(machine, address)

    def _give_ipv6(self, router, machine, number):
        outside, prefix = f"2001:db8::{number}", f"2001:db8:{number}::"
        router.add_address(outside)
        router.add_address(f"{prefix}1", "eth1")
        router.ip(f"route add default via {BACKBONE_V6}")
        self._backbone.ip(f"route add {prefix}/64 via {outside}")
        machine.add_address(f"{prefix}2")
        machine.ip(f"route add default via {prefix}1")

    def renumber(self, home):
        """Give a home another public address, of which its machine is told nothing."""
        old, home.address = home.address, self.new_address()
        home.router.renumber(old, home.address)
        if self._delay:
            _spare_arp(home.router, home.address)
