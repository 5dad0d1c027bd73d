"""Every kind of home plays every other, by short code and with the real default servers."""

import pytest

from support.internet import KINDS, RELAY_PORT
from support.lab_matches import LabMatch
from support.namespaces import eventually
from support.thorough import THOROUGH

# A router lets in only what answers a connection from inside, so each player must know the outside
# address and port that the other will call from. These are the homes that can find theirs out.
# Over UDP, STUN gives the address alone: that is enough where UDP gets out and ports are kept.
KNOWN_OVER_UDP = {"open", "port-keeping", "carrier"}
# Over TCP it gives the port too, which holds for the opponent unless the NAT is symmetric.
KNOWN_OVER_TCP = KNOWN_OVER_UDP | {"port-changing", "udp-blocked"}


def can_be_direct(pair, known):
    no_router_in_the_way = "open" in pair
    no_translation = pair == {"ipv6"}
    return no_router_in_the_way or no_translation or pair <= known


def guests_of(host, kinds):
    """Half-way round the list, so that each pair meets once and each kind has both seats."""
    start, count = kinds.index(host), len(kinds) if THOROUGH else len(kinds) // 2 + 1
    return [kinds[(start + step) % len(kinds)] for step in range(count)]


def play_all(lab, internet, host, guests, known, *options):
    home = internet.home(host)
    matches = {guest: LabMatch(lab, home, *options) for guest in guests}
    homes = {guest: internet.home(guest) for guest in guests}
    for guest, match in matches.items():
        match.join(homes[guest], *options)
    direct = [guest for guest in guests if can_be_direct({host, guest}, known)]
    for guest in direct:
        matches[guest].await_route("direct")
    for guest in guests:
        if guest not in direct:
            assert matches[guest].finish() == ["relay"], guest

    for relay in internet.relays:
        eventually(lambda relay=relay: not relay.machine.connections(RELAY_PORT))
        relay.kill()
    for guest in direct:
        assert matches[guest].finish() == ["relay", "direct"], guest


@pytest.mark.parametrize("host", KINDS)
def test_with_the_default_stun_server(lab, internet, host):
    play_all(lab, internet, host, guests_of(host, KINDS), KNOWN_OVER_UDP)


@pytest.mark.parametrize(
    ("host", "guests"),
    [(host, KINDS) for host in KINDS]
    if THOROUGH
    else [  # every pair for which it makes a difference, and one for which it must not
        ("port-changing", ["port-keeping", "port-changing", "carrier", "udp-blocked"]),
        ("udp-blocked", ["port-keeping", "carrier", "udp-blocked", "symmetric"]),
    ],
)
def test_with_a_stun_server_that_speaks_tcp(lab, internet, host, guests):
    play_all(lab, internet, host, guests, KNOWN_OVER_TCP, "--stun", internet.tcp_stun)


def test_a_port_that_was_forwarded_by_hand_lets_two_symmetric_homes_go_direct(lab, internet):
    home = internet.home("symmetric")
    home.router.forward_port(4747, f"{home.subnet}.2")
    match = LabMatch(lab, home, "--port", 4747).join(internet.home("symmetric"))
    match.await_route("direct")
    for relay in internet.relays:
        relay.kill()
    assert match.finish() == ["relay", "direct"]
