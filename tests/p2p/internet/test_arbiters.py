"""An arbiter that its players reach only through the public relays, or only by its announcement."""

from pathlib import Path

import pytest

from support.json_players import set_up, wait_until_asked
from support.lab_matches import HOST, PUBLIC

QUICK_TICKS = "from facedown.p2p.arbiter import arbiter_access; arbiter_access.TICK_SECONDS = 0.05"
SHORT_GRACE = "from facedown.p2p.arbiter import awake_match; awake_match.LAST_GRACE_SECONDS = 0.1"


def begin(lab, machines, code, *options):
    host = machines[0].facedown(*HOST, "--port", 0, "--arbiter", code, *options, home=lab.folder())
    invite = host.next("invite")["invite"]
    guest = machines[1].facedown("join", invite, "--json", "--arbiter", code, home=lab.folder())
    wait_until_asked(host, guest)
    return host, guest


def test_a_walk_out_is_claimed_and_watched_with_everyone_behind_a_nat(lab, internet):
    arbiters, watchers, *players = (internet.home("symmetric").machine for _ in range(4))
    options = "--json", "--limit", "5s", *PUBLIC
    arbiter = arbiters.facedown("arbiter", *options, home=lab.folder(), before=SHORT_GRACE)
    host, guest = begin(lab, players, arbiter.next("listening")["arbiter"], "--watchers", *PUBLIC)
    guest.kill()
    set_up(host)
    watcher = watchers.facedown("watch", host.events[0]["watch"], "--json", home=lab.folder())
    watcher.next("start")
    while not host.next("arbiter")["may_claim"]:
        pass
    host.type("claim")
    ends = [host.next("end"), watcher.next("end"), arbiter.next("ended")]
    assert {(end["verdict"], end["winner"], end["forfeit"]) for end in ends} == {("valid", 0, 1)}
    assert Path(ends[0]["file"]).read_bytes() == Path(ends[2]["logs"][0]).read_bytes()
    assert watcher.finish() == 0


@pytest.mark.usefixtures("_no_upnp")
def test_an_arbiter_whose_address_changes_is_found_again_on_the_lan(lab):
    lan = lab.switch()
    arbiters, *players = (lab.machine(lan, f"10.1.0.{number}") for number in (2, 3, 4))
    arbiter = arbiters.facedown("arbiter", "--json", home=lab.folder())
    host, guest = begin(lab, players, arbiter.next("listening")["arbiter"])
    for player in (host, guest):
        player.kill()
    arbiters.move(lan, "10.1.0.9")
    visit = players[0].facedown("resume", "--json", "--bot", "random", home=host.home)
    while not (news := visit.next("arbiter"))["stored"]:
        pass
    assert news["status"] == "connected"


@pytest.mark.usefixtures("_no_upnp")
def test_the_clocks_stop_while_the_machine_has_no_network(lab):
    machine = lab.machine(lab.switch(), "10.1.0.2")
    arbiter = machine.facedown("arbiter", "--json", home=lab.folder(), before=QUICK_TICKS)
    arbiter.next("listening")
    machine.ip("address flush dev eth0")
    assert "stopped, because this machine has lost its network" in arbiter.next("notice")["text"]
    machine.add_address("10.1.0.9")
    assert arbiter.next("notice")["text"] == "The clocks are running again."


def test_the_clocks_stop_until_one_relay_is_back(lab, internet):
    machine, relays = internet.home("symmetric").machine, internet.relays
    arbiter = machine.facedown("arbiter", "--json", *PUBLIC, home=lab.folder(), before=QUICK_TICKS)
    arbiter.next("listening")
    for relay in relays:
        relay.kill()
    assert "Every clock has stopped, because its relay" in arbiter.next("notice")["text"]
    relays[-1].start()
    assert arbiter.next("notice")["text"] == "The clocks are running again."
