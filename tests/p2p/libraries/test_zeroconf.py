"""The real zeroconf with no sockets: nothing is sent, and announcements are handed to it."""

import pytest
import trio
import zeroconf

from facedown.p2p.addresses import Address
from facedown.p2p.net import lan
from facedown.p2p.net.network import Network

from support.handshakes import until

RESPONSE = 0x8400


@pytest.fixture
def responders(monkeypatch):
    """The responders that have been started."""
    started = []

    class Unplugged(zeroconf.Zeroconf):
        # These alone, since the oldest zeroconf that we allow takes no newer argument.
        def __init__(self, interfaces, ip_version):
            super().__init__([], unicast=True, ip_version=ip_version)  # which opens no socket
            started.append(self)

    monkeypatch.setattr(zeroconf, "Zeroconf", Unplugged)
    return started


def announce(responder, name, hosts=(), **properties):
    """With no hosts, the name is announced but nothing says what it is."""
    service = zeroconf.ServiceInfo(
        lan.SERVICE,
        f"{name}.{lan.SERVICE}",
        4747,
        properties=properties,
        server=f"{name}.local.",
        parsed_addresses=list(hosts),
    )
    details = [service.dns_service(), service.dns_text(), *service.dns_addresses()]
    packet = zeroconf.DNSOutgoing(RESPONSE)
    for record in [service.dns_pointer(), *(details if hosts else [])]:
        packet.add_answer_at_time(record, 0)
    heard = zeroconf.DNSIncoming(packet.packets()[0])
    responder.loop.call_soon_threadsafe(responder.record_manager.async_updates_from_response, heard)


async def first_sighting(responders, announcements):
    seen = []
    async with trio.open_nursery() as nursery:
        nursery.start_soon(lan.browse, Network("192.0.2.7"), seen.append)
        await until(lambda: responders and responders[0].listeners)
        announcements(responders[0])
        await until(lambda: seen)
        nursery.cancel_scope.cancel()
    return seen[0]


async def test_empty_announcements_cost_one_look_up_a_round_however_many(responders, monkeypatch):
    look_ups = []

    class Counted(zeroconf.ServiceInfo):
        def request(self, responder, timeout):
            look_ups.append(self.name)
            return False

    def announcements(responder):
        for number in range(50):
            announce(responder, f"empty{number}")
        announce(responder, "real", ["192.0.2.9"], room="7")

    monkeypatch.setattr(zeroconf, "ServiceInfo", Counted)
    monkeypatch.setattr(lan, "ASK_AGAIN_SECONDS", 600)
    assert (await first_sighting(responders, announcements)).properties == {"room": "7"}
    assert len(look_ups) == 1


async def test_an_announcement_can_neither_steer_the_terminal_nor_point_at_this_machine(responders):
    hosts = ["127.0.0.1", "0.0.0.0", "::", "::ffff:127.0.0.1", "192.0.2.9"]
    sighting = await first_sighting(
        responders,
        lambda responder: announce(responder, "odd", hosts, room=b"\x1b[2J\xff", flag=None),
    )
    assert sighting.properties == {"room": "?[2J\ufffd", "flag": ""}
    assert sighting.addresses == (Address("192.0.2.9", 4747),)
