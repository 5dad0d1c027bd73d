"""A small internet of Linux network namespaces, with no link to this machine's own network.

    with Lab() as lab:
        lan = lab.switch()
        alice, bob = lab.machine(lan, "10.1.0.2"), lab.machine(lan, "10.1.0.3")
        host = alice.facedown("host", "battlecon", "--json", home=folder)

It needs root and the packages in .ci/packages, and does not need pytest. A namespace has no name:
a process holds it, and ends when we do, so that even a killed run leaves nothing behind.
"""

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

_PATH = f"{os.environ.get('PATH', '')}:/usr/sbin:/sbin"
_TOOLS = ("ip", "nft", "nsenter", "setpriv", "unshare")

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
    chain postrouting { type nat hook postrouting priority 100; oifname eth0 masquerade; }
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


def _tool(name):
    return shutil.which(name, path=_PATH)


@cache
def lacking(*more_tools):
    """Why namespaces cannot be made here, or None if they can."""
    if sys.platform != "linux" or os.geteuid() != 0:
        return "network namespaces need root on Linux"
    if missing := [name for name in (*_TOOLS, *more_tools) if not _tool(name)]:
        return f"{', '.join(missing)} not found: run .ci/packages"
    if subprocess.run([_tool("unshare"), "--net", "true"], capture_output=True).returncode:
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

    def switch(self):
        return Switch(self)

    def machine(self, switch, address, gateway=None):
        machine = Machine(self)
        machine.plug(switch, address, gateway)
        return machine

    def router(self, outside, address, inside, gateway):
        """A home router: NAT from `inside`, where it is `gateway`, and no way in from outside."""
        router = Router(self)
        router.plug(outside, address)
        router.plug(inside, gateway)
        router.run("sh", "-c", "echo 1 > /proc/sys/net/ipv4/ip_forward")
        router.nft(_NAT)
        return router


class Namespace:
    def __init__(self, lab):
        self._lab = lab
        holder = self._keep([_tool("unshare"), "--net", "sh", "-c", "echo; exec cat"])
        holder.stdout.readline()
        self.pid = holder.pid
        self.handle = f"/proc/{self.pid}/ns/net"
        if Path(self.handle).readlink() == Path("/proc/self/ns/net").readlink():
            raise RuntimeError("no namespace was made")
        enter = [_tool("nsenter"), f"--net={self.handle}"]
        self.prefix = [*enter, _tool("setpriv"), "--pdeathsig", "KILL"]
        self.ip("link set lo up")

    def _keep(self, command, output=subprocess.PIPE):
        process = subprocess.Popen(command, stdin=subprocess.PIPE, stdout=output, stderr=output)
        self._lab.enter_context(process)
        self._lab.callback(process.kill)
        return process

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


class Switch(Namespace):
    def __init__(self, lab):
        super().__init__(lab)
        self.ports = (f"port{number}" for number in count())
        self.ip("link add switch type bridge mcast_snooping 0", "link set switch up")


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
        eventually(lambda: "state forwarding" in switch.run("ip", "-d", "link", "show", port))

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

    def facedown(self, *arguments, home, env=None, before=""):
        env, before = {"FACEDOWN_BIND": None, **(env or {})}, f"{self._lab.before}{before}"
        process = Process(arguments, home, env=env, before=before, inside=self)
        self._lab.callback(process.kill)
        return process

    def relay(self, address, home):
        """Start the real relay on one of this machine's addresses. Returns HOST:PORT."""
        relay = self.facedown("relay", "--bind", address, "--port", 4001, "--json", home=home)
        return relay.next("listening")["address"]


class Router(Machine):
    def start_upnp(self, reports=REPORTED_ADDRESS, grants=True):
        """Run miniupnpd. With `reports` None it tells the truth: its outside address is private."""
        folder = Path(self._lab.enter_context(tempfile.TemporaryDirectory()))
        self._leases, log = folder / "leases", folder / "log"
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
        command = [_tool("miniupnpd"), "-d", "-f", folder / "conf", "-P", folder / "pid"]
        with log.open("w") as output:
            daemon = self._keep([*self.prefix, *command], output)
        eventually(lambda: daemon.poll() is not None or ":076C " in self._udp_sockets())  # SSDP
        if daemon.poll() is not None:
            raise RuntimeError(f"miniupnpd stopped: {log.read_text()}")

    def _udp_sockets(self):
        return Path(f"/proc/{self.pid}/net/udp").read_text()

    def leases(self):
        """By outside port: the inside HOST:PORT, and the Unix time at which the lease ends."""
        lines = self._leases.read_text().splitlines() if self._leases.exists() else []
        rows = [line.split(":") for line in lines]
        return {int(row[1]): (f"{row[2]}:{row[3]}", int(row[4])) for row in rows}
