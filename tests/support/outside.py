"""A stand-in for everything that could leave the machine, so that a test may run unbound."""

import socket
import sys
from ipaddress import ip_address
from types import SimpleNamespace

import pytest
import trio

from facedown.p2p.addresses import as_ip
from facedown.p2p.errors import NoRoute
from facedown.p2p.net import lan, network
from facedown.p2p.net.shared_port import SharedPort


class Tries(list):
    """(kind, detail) for each try. `names` leads a host's name to an address on loopback."""

    def __init__(self):
        self.names = {}

    def of(self, wanted):
        return [detail for kind, detail in self if kind == wanted]


@pytest.fixture
def outside(monkeypatch):
    """Notes each try at leaving the machine, and stops it. Listeners stay on loopback."""
    tries, connect, listen = Tries(), trio.open_tcp_stream, trio.open_tcp_listeners

    async def open_stream(host, port):
        if host == "127.0.0.1":
            return await connect(host, port)
        tries.append(("dial", host))
        if host in tries.names:
            return await connect(*tries.names[host])
        raise OSError("stopped") if as_ip(host) else socket.gaierror(socket.EAI_NONAME, "stopped")

    async def open_listeners(port, *, host, backlog):
        if host == "127.0.0.1":
            return await listen(port, host=host, backlog=backlog)
        tries.append(("listen", host))
        if ":" in host:
            raise OSError("stopped")
        return await listen(0, host="127.0.0.1")

    def look_up(host, *arguments, look_up=socket.getaddrinfo, **more):
        if host in ("127.0.0.1", b"127.0.0.1"):
            return look_up(host, *arguments, **more)
        tries.append(("look up", host))
        raise socket.gaierror(socket.EAI_FAIL, "stopped")

    def stopped(kind):
        def stop(*arguments):
            tries.append((kind, None))
            raise OSError("stopped")

        return stop

    async def announce(network, port, properties):
        tries.append(("announce", properties))

    async def browse(network, found):
        tries.append(("browse", None))
        raise NoRoute("stopped")

    monkeypatch.setattr(trio, "open_tcp_stream", open_stream)
    monkeypatch.setattr(trio, "open_tcp_listeners", open_listeners)
    monkeypatch.setattr(socket, "getaddrinfo", look_up)
    monkeypatch.setattr(SharedPort, "socket", stopped("punch"))
    monkeypatch.setattr(lan, "announce", announce)
    monkeypatch.setattr(lan, "browse", browse)
    monkeypatch.setattr(network, "own_ips", lambda: [ip_address("192.0.2.7")])
    monkeypatch.setitem(sys.modules, "miniupnpc", SimpleNamespace(UPnP=stopped("router")))
    monkeypatch.setitem(sys.modules, "zeroconf", None)
    return tries
