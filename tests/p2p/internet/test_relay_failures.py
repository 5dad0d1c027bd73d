"""Public relays that are down, silent or cannot be looked up."""

import pytest

from support.internet import RELAY_PORT
from support.lab_matches import HOST, PUBLIC, LabMatch
from support.namespaces import eventually

CODE = "48210937-amber-otter-piano-storm"
NO_CONNECTION = 6


@pytest.fixture
def homes(internet):
    """Two that can play only through a relay."""
    return internet.home("symmetric"), internet.home("symmetric")


@pytest.mark.parametrize(("which", "fault"), [(0, "kill"), (1, "unplug"), (0, "freeze")])
def test_one_relay_is_enough(lab, internet, homes, which, fault):
    getattr(internet.relays[which], fault)()
    assert LabMatch(lab, homes[0]).join(homes[1]).finish() == ["relay"]


def test_a_match_outlives_a_relay_that_closes_and_then_one_that_hangs(lab, internet, homes):
    match = LabMatch(lab, homes[0]).join(homes[1])
    assert match.play()
    used, spare = sorted(internet.relays, key=lambda each: -each.machine.connections(RELAY_PORT))
    used.kill()
    assert match.play()
    spare.freeze()
    used.start()
    assert set(match.finish()) == {"relay"}


def test_a_host_is_found_at_a_relay_that_has_restarted(lab, internet, homes):
    match = LabMatch(lab, homes[0])
    assert match.code
    for relay in internet.relays:
        relay.kill()
    internet.relays[1].start()
    eventually(lambda: internet.relays[1].machine.connections(RELAY_PORT))
    assert match.join(homes[1]).finish() == ["relay"]


def assert_both_are_told(homes, folder, cause, advice):
    host = homes[0].machine.facedown(*HOST, *PUBLIC, home=folder / "host")
    guest = homes[1].machine.facedown("join", CODE, "--json", home=folder / "guest")
    invite = host.next("invite")
    assert invite["reach"] == "lan"
    assert cause in invite["text"]
    assert guest.finish() == NO_CONNECTION
    said = guest.errors[-1]
    assert said.startswith("Cannot join: ")
    assert cause in said
    assert advice in said


@pytest.mark.parametrize(
    ("fault", "cause"),
    [("kill", "refused"), ("unplug", "no answer"), ("freeze", "does not act as a transit relay")],
)
def test_with_neither_relay_both_players_are_told_why(internet, homes, tmp_path, fault, cause):
    for relay in internet.relays:
        getattr(relay, fault)()
    assert_both_are_told(homes, tmp_path, cause, "--relay HOST:PORT")


@pytest.mark.parametrize("name_server", ["127.0.0.1", "198.51.100.53"], ids=["refused", "silent"])
def test_with_no_dns_both_players_are_told_why(homes, tmp_path, name_server):
    for home in homes:
        home.machine.know({}, name_server)
    assert_both_are_told(homes, tmp_path, "name", "connection to the internet")


def test_with_neither_relay_the_code_still_works_on_the_lan(lab, internet):
    home = internet.home("symmetric")
    match = LabMatch(lab, home)
    assert match.code
    for relay in internet.relays:
        relay.kill()
    assert match.join(internet.housemate(home)).finish() == ["lan"]
