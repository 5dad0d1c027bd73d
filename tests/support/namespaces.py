"""Machines, switches and routers made of namespaces, with no link to this machine's own network.

    with Lab() as lab:
        lan = lab.switch()
        alice, bob = lab.machine(lan, "10.1.0.2"), lab.machine(lan, "10.1.0.3")
        host = alice.facedown("host", "battlecon", "--json", home=folder)

It needs root and the packages in .ci/packages, and does not need pytest. A namespace has no name:
a process holds it, and ends when we do, so that even a killed run leaves nothing behind.
internet.py builds the public servers and each kind of home from these parts.
"""

import json
import os
import shutil
import subprocess
import sys
import tempfile
import time
from contextlib import ExitStack
from functools import cache
from itertools import count
from pathlib import Path

from support.processes import PATIENCE, Process

# facedown trusts only a public address from a router. No machine has this one: never dial it.
REPORTED_ADDRESS = "11.22.33.44"

LOOK_UP = ("udp", "127.0.0.1", 53)  # in `dialled`

_PATH = f"{os.environ.get('PATH', '')}:/usr/sbin:/sbin"
_TOOLS = ("ip", "mount", "nft", "nsenter", "setpriv", "unshare")

_NAT = """
table inet filter {
    chain forward {
        type filter hook forward priority 0; policy drop;
        iifname eth1 accept
        ct state established,related accept
        jump miniupnpd
    }
    chain input { type filter hook input priority 0; iifname eth0 ct state new drop; }
    chain prerouting { type nat hook prerouting priority -100; jump prerouting_miniupnpd; }
    chain postrouting {
        type nat hook postrouting priority 100
        oifname eth0 meta nfproto ipv4 meta l4proto { tcp, udp } masquerade PORTS
    }
    chain miniupnpd { }
    chain prerouting_miniupnpd { }
    chain postrouting_miniupnpd { }
}
"""

_NO_MULTICAST = """
table inet quiet {
    chain input { type filter hook input priority 0; ip daddr 224.0.0.0/4 drop; }
    chain output { type filter hook output priority 0; ip daddr 224.0.0.0/4 drop; }
}
"""

# Connections are counted by their first packet, and a datagram is always one.
_WATCH = """
table inet watch {
    set v4 { type inet_proto . ipv4_addr . inet_service; flags dynamic; counter; }
    set v6 { type inet_proto . ipv6_addr . inet_service; flags dynamic; counter; }
    chain note {
        add @v4 { meta l4proto . ip daddr . th dport }
        add @v6 { meta l4proto . ip6 daddr . th dport }
    }
    chain output {
        type filter hook output priority -10
        meta l4proto udp jump note
        tcp flags & (syn | ack) == syn jump note
    }
}
"""

# Some resolvers are reached through a file, which would carry a look-up out of the namespace.
_OWN_NAMES = """
set -e
for name in hosts resolv.conf nsswitch.conf; do
    [ ! -e /etc/$name ] || mount --no-mtab --bind "$0/$name" /etc/$name
done
[ ! -d /var/run/nscd ] || mount --no-mtab -t tmpfs none /var/run/nscd
"""
_LOCALHOST = "127.0.0.1 localhost\n::1 localhost\n"

# Without this, IPv6 is unusable for a second or two after a cable is plugged in.
_HOLD = "echo 0 > /proc/sys/net/ipv6/conf/default/accept_dad; echo; exec cat"


def _tool(name):
    return shutil.which(name, path=_PATH)


@cache
def lacking(*more_tools):
    """Why namespaces cannot be made here, or None if they can."""
    if sys.platform != "linux" or os.geteuid() != 0:
        return "network namespaces need root on Linux"
    if missing := [name for name in (*_TOOLS, *more_tools) if not _tool(name)]:
        return f"{', '.join(missing)} not found: run .ci/packages"
    trial = [_tool("unshare"), "--net", "--mount", "true"]
    if subprocess.run(trial, capture_output=True).returncode:
        return "this system does not let root make network namespaces"
    return None


def eventually(condition):
    """Wait until `condition()` is true, and return its value."""
    deadline = time.monotonic() + PATIENCE
    while not (value := condition()):
        assert time.monotonic() < deadline, "the condition never came true"
        time.sleep(0.02)
    return value


class Lab(ExitStack):
    """Leaving it ends every process that it started, and with them the namespaces."""

    before = ""  # lines of Python that each facedown process runs first

    def folder(self):
        return Path(self.enter_context(tempfile.TemporaryDirectory()))

    def switch(self):
        return Switch(self)

    def machine(self, switch, address, gateway=None):
        machine = Computer(self)
        machine.plug(switch, address, gateway)
        return machine

    def router(self, outside, address, inside, gateway, ports="", upstream=None):
        """A home router: NAT from `inside`, where it is `gateway`, and no way in from outside.

        It keeps a connection's port, unless `ports` has other options for nftables' masquerade.
        """
        router = Router(self)
        router.plug(outside, address, upstream)
        router.plug(inside, gateway)
        router.forward()
        router.nft(_NAT.replace("PORTS", ports))
        return router


class Namespace:
    def __init__(self, lab):
        self._lab = lab
        holder = self._keep([_tool("unshare"), "--net", "--mount", "sh", "-c", _HOLD])
        holder.stdout.readline()
        self.pid = holder.pid
        self.handles = [f"/proc/{self.pid}/ns/{kind}" for kind in ("net", "mnt")]
        for handle in map(Path, self.handles):
            if handle.readlink() == Path("/proc/self/ns", handle.name).readlink():
                raise RuntimeError("no namespace was made")
        enter = [_tool("nsenter"), f"--target={self.pid}", "--net", "--mount", "--wd"]
        self.prefix = [*enter, _tool("setpriv"), "--pdeathsig", "KILL"]
        self.ip("link set lo up")

    def _keep(self, command, output=subprocess.PIPE):
        process = subprocess.Popen(command, stdin=subprocess.PIPE, stdout=output, stderr=output)
        self._lab.enter_context(process)
        self._lab.callback(process.kill)
        return process

    def start(self, tool, *arguments):
        """Run a server until the lab ends. Returns the process, and the file of its output."""
        log = self._lab.folder() / "log"
        with log.open("w") as output:
            return self._keep([*self.prefix, _tool(tool), *map(str, arguments)], output), log

    def run(self, tool, *arguments, text=None):
        done = subprocess.run(
            [*self.prefix, _tool(tool), *arguments],
            input=text,
            capture_output=True,
            text=True,
            timeout=PATIENCE,
        )
        if done.returncode:
            raise RuntimeError(f"{tool} {arguments} {text or ''} failed: {done.stderr}")
        return done.stdout

    def ip(self, *commands):
        return self.run("ip", "-batch", "-", text="\n".join(commands))

    def nft(self, script):
        return self.run("nft", "-f", "-", text=script)

    def _states(self, protocol, port):
        rows = Path(f"/proc/{self.pid}/net/{protocol}").read_text().splitlines()[1:]
        return [row[3] for row in map(str.split, rows) if row[1].endswith(f":{port:04X}")]

    def listens(self, protocol, port):
        return bool(self._states(protocol, port))

    def connections(self, port):
        """How many TCP connections to this port are established."""
        return self._states("tcp", port).count("01")


class Switch(Namespace):
    def __init__(self, lab):
        super().__init__(lab)
        self.ports = (f"port{number}" for number in count())
        self.ip("link add switch type bridge mcast_snooping 0", "link set switch up")

    def delay(self, port, milliseconds):
        """Put a wire that delays each packet, either way, between a port and the switch."""
        near, far, bridge, hub = f"{port}a", f"{port}b", f"{port}s", self._lab.folder() / "hub"
        self.ip(*(f"tuntap add {tap} mode tap" for tap in (near, far)))
        self.start("vde_switch", "--hub", "--nostdin", "--tap", near, "--sock", hub)
        eventually((hub / "ctl").exists)
        self.start("wirefilter", "-v", f"{hub}:tap://{far}", "-d", milliseconds)
        self.ip(
            f"link add {bridge} up type bridge mcast_snooping 0",
            *(f"link set {device} master {bridge} up" for device in (port, near)),
            f"link set {far} master switch up",
        )
        for tap in (near, far):
            self.await_forwarding(tap)
        return far

    def await_forwarding(self, port):
        eventually(lambda: "state forwarding" in self.run("ip", "-d", "link", "show", port))


class Machine(Namespace):
    def __init__(self, lab):
        super().__init__(lab)
        self._cables = {}  # by our device: the switch and its port

    def plug(self, switch, address, gateway=None):
        """Add a device, eth0 first, in an IPv4 /24 or an IPv6 /64."""
        device, port = f"eth{len(self._cables)}", next(switch.ports)
        self._cables[device] = switch, port
        switch.ip(
            f"link add {port} type veth peer name {device} netns {self.pid}",
            f"link set {port} master switch up",
        )
        self.ip(f"link set {device} up")
        self.add_address(address, device)
        if gateway:
            self.ip(f"route add default via {gateway}")
        # The kernel can take a second to notice a new cable, unless it is asked.
        eventually(lambda: "state UP" in self.ip(f"link show {device}"))
        switch.await_forwarding(port)

    def delay(self, milliseconds):
        """Delay each packet on eth0, in each direction."""
        switch, port = self._cables["eth0"]
        self._cables["eth0"] = switch, switch.delay(port, milliseconds)

    def forward(self):
        switches = "/proc/sys/net/ipv4/ip_forward", "/proc/sys/net/ipv6/conf/all/forwarding"
        self.run("tee", *switches, text="1")

    def add_address(self, address, device="eth0"):
        size = f"64 dev {device} nodad" if ":" in address else f"24 dev {device}"
        self.ip(f"address add {address}/{size}")

    def move(self, switch, address, gateway=None):
        """Leave every network for another, as a laptop does."""
        self.ip(*(f"link delete {device}" for device in self._cables))
        self._cables.clear()
        self.plug(switch, address, gateway)

    def cut(self):
        """Lose every packet on eth0, with no sign of it at either end."""
        switch, port = self._cables["eth0"]
        switch.ip(f"link set {port} nomaster")

    def heal(self):
        switch, port = self._cables["eth0"]
        switch.ip(f"link set {port} master switch")

    def block_multicast(self):
        self.nft(_NO_MULTICAST)

    def allow_multicast(self):
        self.nft("delete table inet quiet")

    def watch(self):
        self.nft(_WATCH)

    def dialled(self):
        """Since `watch`, by (protocol, address, port): the SYNs or datagrams that were sent."""
        listing = json.loads(self.run("nft", "--json", "list", "table", "inet", "watch"))
        sets = [entry["set"] for entry in listing["nftables"] if "set" in entry]
        rows = [row["elem"] for each in sets for row in each.get("elem", ())]
        return {tuple(row["val"]["concat"]): row["counter"]["packets"] for row in rows}


class Computer(Machine):
    """A machine that runs programs. It knows only the names that it is given.

    It first asks a name server that refuses at once, so that `dialled` shows each look-up.
    """

    def __init__(self, lab):
        super().__init__(lab)
        self._etc = lab.folder()
        (self._etc / "nsswitch.conf").write_text("passwd: files\ngroup: files\nhosts: dns files\n")
        self.know({})
        self.run("sh", "-c", _OWN_NAMES, self._etc)

    def know(self, addresses, name_server="127.0.0.1"):
        lines = "".join(f"{address} {name}\n" for name, address in addresses.items())
        (self._etc / "hosts").write_text(_LOCALHOST + lines)
        (self._etc / "resolv.conf").write_text(f"nameserver {name_server}\n")

    def facedown(self, *arguments, home, env=None, before="", fresh=False):
        env, before = {"FACEDOWN_BIND": None, **(env or {})}, f"{self._lab.before}{before}"
        process = Process(arguments, home, env=env, before=before, fresh=fresh, inside=self)
        self._lab.callback(process.kill)
        return process

    def relay(self, address, home):
        """Start the real relay on one of this machine's addresses. Returns HOST:PORT."""
        relay = self.facedown("relay", "--bind", address, "--port", 4001, "--json", home=home)
        return relay.next("listening")["address"]


class Router(Machine):
    def renumber(self, old, new):
        """Take a new outside address and forget every connection, as after a restart."""
        routes = self.ip("route show default").splitlines()
        self.ip(f"address delete {old}/24 dev eth0")
        self.add_address(new)
        self.ip(*(f"route replace {route}" for route in routes))
        self.run("conntrack", "--flush")

    def forward_port(self, port, address):
        """As its owner would by hand."""
        match = f"iifname eth0 tcp dport {port}"
        self.nft(
            f"add rule inet filter prerouting {match} dnat ip to {address}\n"
            f"add rule inet filter forward {match} accept"
        )

    def start_upnp(self, reports=REPORTED_ADDRESS, grants=True):
        """Run miniupnpd. With `reports` None it tells the truth: its outside address is private."""
        folder = self._lab.folder()
        self._leases = folder / "leases"
        settings = [
            "ext_ifname=eth0",
            "listening_ip=eth1",
            *([f"ext_ip={reports}"] if reports else []),
            "secure_mode=yes",
            "enable_natpmp=no",
            "ipv6_disable=yes",
            f"lease_file={self._leases}",
            f"minissdpdsocket={folder / 'none'}",
            "uuid=00000000-0000-4000-8000-000000000000",
            "upnp_table_name=filter",
            "upnp_nat_table_name=filter",
            f"{'allow' if grants else 'deny'} 0-65535 0.0.0.0/0 0-65535",
        ]
        (folder / "conf").write_text("\n".join(settings) + "\n")
        daemon, log = self.start("miniupnpd", "-d", "-f", folder / "conf", "-P", folder / "pid")
        eventually(lambda: daemon.poll() is not None or self.listens("udp", 1900))  # SSDP
        if daemon.poll() is not None:
            raise RuntimeError(f"miniupnpd stopped: {log.read_text()}")

    def leases(self):
        """By outside port: the inside HOST:PORT, and the Unix time at which the lease ends."""
        lines = self._leases.read_text().splitlines() if self._leases.exists() else []
        rows = [line.split(":") for line in lines]
        return {int(row[1]): (f"{row[2]}:{row[3]}", int(row[4])) for row in rows}
