"""Players whose addresses change find each other at the relays, and go direct again."""

import pytest

from support.lab_matches import LabMatch


def test_both_players_resume_from_other_networks(lab, internet):
    match = LabMatch(lab, internet.home("symmetric")).join(internet.home("udp-blocked"))
    assert match.play()
    internet.relays[0].kill()
    match.resume(internet.home("carrier"), internet.home("port-keeping"))
    match.await_route("direct")
    internet.relays[1].kill()
    assert match.finish() == ["relay", "direct"]


@pytest.mark.parametrize("seat", [0, 1], ids=["host", "guest"])
def test_a_direct_match_survives_a_new_public_address(lab, internet, seat):
    homes = internet.home("port-keeping"), internet.home("port-keeping")
    match = LabMatch(lab, homes[0]).join(homes[1])
    match.await_route("direct")
    internet.renumber(homes[seat])
    assert match.play()
    match.await_route("direct", times=2)
    for relay in internet.relays:
        relay.kill()
    assert match.finish() == ["relay", "direct", "relay", "direct"]


def test_a_relayed_match_survives_new_public_addresses_for_both(lab, internet):
    homes = internet.home("symmetric"), internet.home("port-changing")
    match = LabMatch(lab, homes[0]).join(homes[1])
    assert match.play()
    for home in homes:
        internet.renumber(home)
    assert set(match.finish()) == {"relay"}
    assert "is down" in match.guest.stderr


def test_housemates_who_use_a_short_code_end_up_on_their_lan(lab, internet):
    """The relay answers before multicast does, and their router does not hairpin."""
    home = internet.home("port-keeping")
    home.machine.block_multicast()
    match = LabMatch(lab, home).join(internet.housemate(home))
    match.await_route("relay")
    home.machine.allow_multicast()
    match.await_route("lan")
    for relay in internet.relays:
        relay.kill()
    assert match.finish() == ["relay", "lan"]
