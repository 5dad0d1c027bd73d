"""Real processes behind NATs made of namespaces, with miniupnpd and the real relay.

No guest here is seated by a host that holds a lease: it would learn the address that the router
reports, and might dial it.
"""

from dataclasses import replace
from types import SimpleNamespace

import pytest

from facedown.p2p.addresses import Address
from facedown.p2p.start.invite import Invite

from support.json_players import assert_same_valid_log, resign, set_up, wait_until_asked
from support.namespaces import REPORTED_ADDRESS, eventually, lacking

BOT = ("--bot", "random", "--json")


@pytest.fixture
def street(lab):
    return lab.switch()


def house(lab, street, number):
    """A machine at 10.N.0.2, behind a router whose outside address is 10.99.0.N."""
    lan, gateway = lab.switch(), f"10.{number}.0.1"
    router = lab.router(street, f"10.99.0.{number}", lan, gateway)
    machine = lab.machine(lan, f"10.{number}.0.2", gateway)
    return SimpleNamespace(lan=lan, router=router, machine=machine, gateway=gateway)


@pytest.fixture
def home(lab, street, needs):
    needs(lacking("miniupnpd"))
    try:
        import miniupnpc  # noqa: F401
    except ImportError:
        needs("miniupnpc is not installed")
    return house(lab, street, 1)


def test_the_router_forwards_a_port_until_the_host_leaves(lab, street, home, tmp_path):
    home.router.start_upnp()
    host = home.machine.facedown("host", "battlecon", "--json", home=tmp_path / "a")
    told = host.next("invite")
    invite = Invite.read(told["invite"])
    assert told["reach"] == "internet"
    assert invite.addresses == (Address("10.1.0.2", 4747), Address(REPORTED_ADDRESS, 4747))
    assert home.router.leases()[4747][0] == "10.1.0.2:4747"

    # Only the host can say that the words are wrong, so this shows that the port leads to it.
    wrong = replace(invite, words=("wrong",) * 4, addresses=(Address("10.99.0.1", 4747),))
    guest = lab.machine(street, "10.99.0.50").facedown("join", wrong, *BOT, home=tmp_path / "b")
    assert guest.finish() == 6
    assert "the invite code is wrong" in guest.stderr

    host.popen.terminate()
    host.finish()
    assert home.router.leases() == {}


def test_the_lease_is_renewed_and_a_neighbour_gets_another_port(lab, home, tmp_path):
    home.router.start_upnp()
    hasty = "from facedown.p2p.net import upnp; upnp.RENEW_SECONDS = 0.2"
    host = home.machine.facedown("host", "battlecon", *BOT, home=tmp_path / "a", before=hasty)
    host.next("invite")
    _, first_end = eventually(lambda: home.router.leases().get(4747))
    assert first_end > 0  # a lease, and not for ever

    neighbour = lab.machine(home.lan, "10.1.0.3", home.gateway)
    told = neighbour.facedown("host", "battlecon", *BOT, home=tmp_path / "b").next("invite")
    port = Invite.read(told["invite"]).addresses[-1].port
    assert port != 4747
    eventually(lambda: home.router.leases().get(port, [None])[0] == "10.1.0.3:4747")
    eventually(lambda: home.router.leases().get(4747, (None, 0))[1] > first_end)


def test_the_host_is_told_the_truth_about_its_reach(lab, street, home, tmp_path):
    doubled, refusing, with_ipv6 = (house(lab, street, number) for number in (2, 3, 4))
    doubled.router.start_upnp(reports=None)
    refusing.router.start_upnp(grants=False)
    with_ipv6.machine.add_address("3ffe::2")  # global, and assigned to nobody
    offline = lab.machine(street, "10.99.0.60")
    offline.ip("link delete eth0")
    truths = {
        home.machine: ("lan", "no router answered", "10.1.0.2:4747"),
        doubled.machine: ("lan", "has no public address", "10.2.0.2:4747"),
        refusing.machine: ("lan", "refused to forward", "10.3.0.2:4747"),
        with_ipv6.machine: ("lan", "IPv6 address may work", "10.4.0.2:4747+3ffe::2:4747"),
        offline: ("machine", "on no network", "127.0.0.1:4747"),
    }
    hosts = [m.facedown("host", "battlecon", *BOT, home=tmp_path / str(m.pid)) for m in truths]
    for host, (reach, reason, addresses) in zip(hosts, truths.values(), strict=True):
        told = host.next("invite")
        assert (told["reach"], told["invite"].partition("@")[2]) == (reach, addresses)
        assert reason in told["text"]


def test_the_doctor_borrows_a_port_and_gives_it_back(home, tmp_path):
    home.router.start_upnp()
    doctor = home.machine.facedown("doctor", home=tmp_path)
    assert doctor.finish() == 0
    assert "ok      discovery" in doctor.stdout
    assert f"ok      router: it forwards {REPORTED_ADDRESS}:4747" in doctor.stdout
    assert home.router.leases() == {}


def test_a_waiting_player_who_moves_asks_the_new_router(lab, street, home, facedown):
    # The match begins on this machine's loopback, and its guest never returns.
    host = facedown("host", "battlecon", "--json", "--port", 0, home="a")
    guest = facedown("join", host.next("invite")["invite"], "--json", home="b")
    wait_until_asked(host, guest)
    host.kill()
    guest.kill()
    other = house(lab, street, 2)
    home.router.start_upnp()
    other.router.start_upnp()
    waiting = home.machine.facedown("resume", "--json", "--port", 4747, home=host.home)
    eventually(lambda: f"--at {REPORTED_ADDRESS}:4747" in waiting.stderr)
    home.machine.move(other.lan, "10.2.0.9", other.gateway)
    assert eventually(other.router.leases)[4747][0] == "10.2.0.9:4747"


@pytest.fixture
def apart(lab, street, tmp_path, _no_upnp):
    """Two players who share nothing but a relay, at their first question."""
    relay = lab.machine(street, "10.99.0.99").relay("10.99.0.99", tmp_path / "relay")
    houses = house(lab, street, 1), house(lab, street, 2)
    options = ("--relay", relay, "--clock", "off", "--json")
    host = houses[0].machine.facedown("host", "battlecon", *options, home=tmp_path / "a")
    invite = host.next("invite")["invite"]
    players = host, houses[1].machine.facedown("join", invite, "--json", home=tmp_path / "b")
    wait_until_asked(*players)
    return SimpleNamespace(houses=houses, players=players)


def test_players_behind_separate_nats_play_through_the_relay_and_a_partition(apart):
    host, guest = apart.players
    apart.houses[0].router.cut()
    set_up(host, guest)
    eventually(lambda: "is down" in host.stderr and "is down" in guest.stderr)
    apart.houses[0].router.heal()
    wait_until_asked(host, guest)
    resign(host, guest)
    assert_same_valid_log(host, guest)


def test_a_match_resumes_through_the_relay_from_a_new_address(lab, street, apart):
    set_up(*apart.players)
    wait_until_asked(*apart.players)
    for player in apart.players:
        player.kill()
    machines = house(lab, street, 3).machine, apart.houses[1].machine
    resumed = [
        machine.facedown("resume", *BOT, home=player.home)
        for machine, player in zip(machines, apart.players, strict=True)
    ]
    assert_same_valid_log(*resumed)
