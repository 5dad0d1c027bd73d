"""What a player's machine dials when a STUN server or the opponent names an address."""

import time

from facedown.p2p.net.punch import DIAL_SECONDS, MAX_DIALS

from support.internet import NAMES, RELAYS, STUN, STUN_PORT
from support.lab_matches import LabMatch
from support.namespaces import LOOK_UP, eventually

MDNS_PORT = 5353

NAMING = """
from facedown.p2p.addresses import Address
from facedown.p2p.net import punch
async def offer(self):
    return punch.Punch(bytes(32), *[tuple(map(Address.read, each)) for each in {!r}])
punch.PunchAttempt._offer = offer
"""


def watched(internet, kind="port-keeping"):
    home = internet.home(kind)
    home.machine.watch()
    return home


def dials(home):
    """By HOST:PORT, the packets sent to anything but the public servers and the LAN's search."""
    return {
        f"{each[1]}:{each[2]}": count
        for each, count in home.machine.dialled().items()
        if each != LOOK_UP and each[1] not in NAMES.values() and each[2] != MDNS_PORT
    }


def all_dials(home):
    """The same, once it has begun to dial and has stopped."""
    eventually(lambda: dials(home))

    def has_stopped():
        before = dials(home)
        time.sleep(2 * DIAL_SECONDS)
        return dials(home) == before

    eventually(has_stopped)
    return dials(home)


def bystander(internet):
    """The address of a lab machine that has no part in the match."""
    address = internet.new_address()
    internet.server(address)
    return address


def test_an_opponent_can_aim_only_a_few_dials_and_none_into_our_home(lab, internet):
    third, liar = bystander(internet), internet.home("port-keeping")
    homes = [watched(internet) for _ in range(4)]
    routers = [f"{home.subnet}.1" for home in homes]
    named = [
        ([f"{third}:5000"], [f"{third}:5001"]),
        ([f"{routers[1]}:5000"], ["127.0.0.1:5001"]),
        (["127.0.0.1:5000"], [f"{routers[2]}:5001"]),
        ([f"{third}:22"], [f"{third}:80"]),
    ]
    matches = [LabMatch(lab, home) for home in homes]
    for match, addresses in zip(matches, named, strict=True):
        match.join(liar, before=NAMING.format(addresses))
    for match in matches:
        assert match.play()
    assert all_dials(homes[0]) == {f"{third}:5000": MAX_DIALS, f"{third}:5001": MAX_DIALS}
    for match in matches:
        assert match.finish() == ["relay"]
    assert [dials(home) for home in homes[1:]] == [{}] * 3


def test_a_stun_server_that_names_a_bystander_costs_it_a_few_dials(lab, internet):
    third, homes = bystander(internet), (watched(internet), watched(internet))
    internet.make_stun_lie(third)
    match = LabMatch(lab, homes[0]).join(homes[1])
    for home in homes:
        sent = all_dials(home)
        assert {address.partition(":")[0] for address in sent} == {third}
        assert sum(sent.values()) <= 2 * MAX_DIALS
    assert match.finish() == ["relay"]


def test_a_stun_server_that_sends_junk_leaves_the_match_relayed(lab, internet):
    homes = watched(internet), watched(internet)
    internet.make_stun_babble()
    match = LabMatch(lab, homes[0]).join(homes[1])
    for home in homes:
        eventually(lambda home=home: ("udp", STUN, STUN_PORT) in home.machine.dialled())
    assert match.finish() == ["relay"]
    assert [dials(home) for home in homes] == [{}, {}]


def test_relay_only_never_punches_and_gives_the_opponent_nothing_to_dial(lab, internet):
    """In either seat, and from an open home, which could always be direct."""
    shy = [watched(internet, "open") for _ in range(2)]
    other = watched(internet)
    matches = [
        LabMatch(lab, shy[0], "--relay-only").join(other),
        LabMatch(lab, other).join(shy[1], "--relay-only"),
    ]
    # Begun later, so the others have had their chance by the time that it is direct.
    for match in matches:
        assert match.play()
    control = LabMatch(lab, internet.home("open")).join(internet.home("port-keeping"))
    control.await_route("direct")
    for match in matches:
        assert match.finish() == ["relay"]
    assert dials(other) == {}
    for home in shy:
        sent = home.machine.dialled().keys() - {LOOK_UP}
        assert {address for _, address, _ in sent} == {*RELAYS.values()}
