"""Routers that miniupnpd cannot imitate. The errors are in miniupnpc's own words."""

import socket
import sys
from types import SimpleNamespace

import pytest
import trio

from facedown.p2p.addresses import Address
from facedown.p2p.errors import NoRoute
from facedown.p2p.net import upnp
from facedown.p2p.net.network import Network

from support.handshakes import Person, until

HERE, OUTSIDE = "127.0.0.1", "11.22.33.44"  # the second is only reported, and never dialled


class Router:
    lanaddr = HERE

    def __init__(self):
        self.ports, self.address = {}, OUTSIDE
        self.refusal = lambda seconds: None

    def discover(self):
        pass

    selectigd = discover

    def externalipaddress(self):
        return self.address

    def addportmapping(self, port, protocol, host, inner, label, remote, seconds):
        if refusal := self.refusal(seconds):
            raise Exception(refusal)
        self.ports[port] = (port, protocol, (host, inner), label, "1", remote, seconds)

    def deleteportmapping(self, port, protocol):
        del self.ports[port]

    def getgenericportmapping(self, index):
        return [*self.ports.values(), None][index]


@pytest.fixture
def router(monkeypatch, outside):
    router = Router()
    monkeypatch.setitem(sys.modules, "miniupnpc", SimpleNamespace(UPnP=lambda *_: router))
    monkeypatch.setattr(upnp, "RENEW_SECONDS", 0.01)
    monkeypatch.setattr(upnp, "RETRY_SECONDS", 0.01)
    return router


@pytest.mark.parametrize("error", ["OnlyPermanentLeasesSupported", "Invalid Args"])
async def test_a_permanent_port_is_taken_and_given_back_with_those_that_crashes_left(
    router, closed_port, error
):
    with socket.create_server((HERE, 0)) as running:
        router.addportmapping(1, "TCP", *closed_port, "facedown", "", 0)
        router.addportmapping(2, "TCP", *running.getsockname(), "facedown", "", 0)
        router.addportmapping(3, "TCP", *closed_port, "another program", "", 0)
        router.addportmapping(4, "TCP", "127.0.0.2", closed_port.port, "facedown", "", 0)
        router.refusal = lambda seconds: seconds and error
        forwarding = upnp.Forwarding(None, 4747)
        async with trio.open_nursery() as nursery:
            nursery.start_soon(forwarding.keep, lambda: None)
            await until(lambda: forwarding.outside)
            assert (forwarding.outside, router.ports[4747][-1]) == (Address(OUTSIDE, 4747), 0)
            nursery.cancel_scope.cancel()
    assert [*router.ports] == [2, 3, 4]


async def test_no_other_refusal_leads_to_a_permanent_port(router):
    router.refusal = lambda seconds: seconds and "Action not authorized"
    with pytest.raises(NoRoute, match="refused to forward"):
        await upnp.Forwarding(None, 4747).keep(lambda: None)
    assert router.ports == {}


async def test_the_host_hears_that_a_renewal_failed_and_gets_the_new_invite(
    clock, router, tmp_path
):
    async def news():
        while not alice.notices:
            await trio.sleep(0.01)
            clock.jump(0.5)
        return alice.notices.pop()

    alice = Person(tmp_path, "Alice", Network(None, 0))
    async with alice.hosts() as invite:
        own, forwarded = invite.addresses
        assert forwarded.host == OUTSIDE
        router.refusal = lambda seconds: "Action Failed"
        assert "has stopped forwarding" in await news()
        router.refusal, router.address = lambda seconds: None, "11.22.33.45"
        assert (await news()).endswith(f"{invite.code}@{own}+11.22.33.45:{forwarded.port}")
    assert router.ports == {}
