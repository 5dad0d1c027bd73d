"""The public servers and each kind of home, in a Lab, so that the real defaults can be tested.

    internet = Internet(lab)
    alice, bob = internet.home("port-keeping"), internet.home("symmetric")
    host = alice.machine.facedown("host", "keeps", "--relay", "public", "--json", home=folder)

The public names lead to lab servers, through each machine's own hosts file. The addresses are
from the ranges that are kept for documentation.
"""

from dataclasses import dataclass
from functools import cached_property
from itertools import count

from support.namespaces import Computer, Router, eventually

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


def _drop(hook, match):
    chain = f"type filter hook {hook} priority -1; {match} drop;"
    return f"table inet dropping {{ chain {hook} {{ {chain} }}; }}"


@dataclass
class Home:
    kind: str
    address: str  # as the internet sees it
    machine: Computer
    router: Router | None = None  # the outermost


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

    def new_address(self):
        return f"198.51.100.{next(self._numbers)}"

    def server(self, address):
        """A machine with a public address and no firewall."""
        machine = self._lab.machine(self.switch, address, BACKBONE)
        machine.know(NAMES)
        if self._delay:
            machine.delay(self._delay)
        return machine

    def home(self, kind):
        address = self.new_address()
        if kind == "open":
            return Home(kind, address, self.server(address))
        lab, number = self._lab, address.rpartition(".")[2]
        lan, gateway = lab.switch(), f"10.{number}.0.1"
        if kind == "carrier":
            street = lab.switch()
            router = lab.router(self.switch, address, street, "100.64.0.1", upstream=BACKBONE)
            lab.router(street, "100.64.0.2", lan, gateway, upstream="100.64.0.1")
        else:
            router = lab.router(self.switch, address, lan, gateway, _PORTS[kind], BACKBONE)
        machine = lab.machine(lan, f"10.{number}.0.2", gateway)
        machine.know(NAMES)
        if kind == "udp-blocked":
            router.nft(_drop("forward", "meta l4proto udp"))
        if kind == "ipv6":
            self._give_ipv6(router, machine, number)
        if self._delay:
            router.delay(self._delay)
        return Home(kind, address, machine, router)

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
