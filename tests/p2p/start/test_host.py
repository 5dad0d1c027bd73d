"""Which guest a host seats, when they come at once, come late or think again."""

from dataclasses import replace

import pytest
import trio
import trio.testing

from facedown.p2p.errors import UserError
from facedown.p2p.net.link import Link
from facedown.p2p.net.message_kinds import Ping
from facedown.p2p.net.routes import relayed
from facedown.p2p.start import arbiter_offer
from facedown.p2p.start import host as host_module
from facedown.p2p.start.invite import Invite

from support.forgery import with_arbiter
from support.handshakes import LOOPBACK, Person, until, via


async def test_a_guest_who_declines_leaves_the_invite_open(alice, bob, carol):
    async def decline(host, terms):
        raise UserError(f"No {terms.game} with {host}.")

    async with alice.hosts() as invite:
        await bob.joins(invite, decline)
        assert bob.error == "No battlecon with Alice."
        await until(lambda: alice.notices)
        assert alice.notices == ["A guest saw the terms and left. The invite is still open."]
        assert await carol.joins(invite)
    assert (alice.match, bob.journals) == (carol.match, [])


async def test_a_guest_refuses_an_arbiter_whose_code_does_not_come(alice, bob, monkeypatch):
    monkeypatch.setattr(arbiter_offer, "HANDSHAKE_SECONDS", 0.05)
    async with alice.hosts(with_arbiter()) as invite:
        await bob.joins(invite)
        await until(lambda: alice.notices)
    assert "the arbiter's code did not come" in bob.error
    assert (alice.match, alice.journals, bob.journals) == (None, [], [])


async def test_of_two_guests_who_accept_at_once_one_is_seated(alice, bob, carol):
    reading = []

    async def wait_for_the_other(host, terms):
        reading.append(host)
        await until(lambda: len(reading) == 2)

    async with alice.hosts() as invite, trio.open_nursery() as nursery:
        nursery.start_soon(bob.joins, invite, wait_for_the_other)
        nursery.start_soon(carol.joins, invite, wait_for_the_other)
    seated, other = (bob, carol) if bob.match else (carol, bob)
    assert seated.match == alice.match is not None
    assert other.error.startswith("Someone else took the seat first")
    assert (len(alice.journals), other.journals) == (1, [])


async def test_a_late_guest_hears_that_the_match_has_started(alice, bob, carol):
    async with alice.hosts() as invite:
        await bob.joins(invite)
        await carol.joins(invite)
    assert carol.error == "Cannot join: that match has already started."


async def test_a_guest_who_accepts_after_the_host_has_gone_is_left_with_no_match(alice, bob):
    reading, gone = trio.Event(), trio.Event()

    async def dawdle(host, terms):
        reading.set()
        await gone.wait()

    async with trio.open_nursery() as nursery:
        async with alice.hosts() as invite:
            nursery.start_soon(bob.joins, invite, dawdle)
            await reading.wait()
        gone.set()
    assert bob.error.startswith("The invite was withdrawn")
    assert bob.journals == []


async def test_a_match_that_the_host_cannot_save_begins_for_nobody(alice, bob):
    async with alice.hosts() as invite:
        (alice.home.root / "matches").touch()
        await bob.joins(invite)
    assert bob.error.startswith("The match could not be saved on the host's machine")
    assert bob.journals == []


async def test_a_guest_whose_log_is_taken_finds_out_before_calling(tmp_path, bob):
    (log := tmp_path / "taken").write_text("my thesis")
    bob.profile = replace(bob.profile, log=log)
    await bob.joins(Invite.fresh(None))
    assert "already exists and is left as it is" in bob.error


async def test_two_terminals_that_share_a_home_play_without_a_warning(alice):
    twin = Person(alice.home.root, "Alice")
    twin.profile = replace(twin.profile, notice=alice.notices.append)
    for _ in range(2):
        async with alice.hosts() as invite:
            assert await twin.joins(invite)
    assert alice.notices == []


async def test_the_host_hears_a_guest_arrive_go_quiet_come_back_and_drop(clock, alice, bob):
    async def hears(news):
        await trio.testing.wait_all_tasks_blocked(0.01)
        clock.jump(host_module.QUIET_SECONDS + 1 if "quiet" in news else 1)
        await until(lambda: alice.notices)
        assert news in alice.notices.pop()

    async with alice.hosts() as invite:
        async with bob.paired_with(invite) as link:
            await link.receive()
            await link.send(Ping())
            await hears("has arrived, and is reading the terms")
            await hears("has gone quiet")
            await link.send(Ping())
            await hears("is reading the terms")
        await hears("connection ended before they answered. The invite is still open.")


@pytest.mark.parametrize("sends_heartbeats", [True, False], ids=["today", "released"])
async def test_a_slow_reader_is_announced_once_and_seated(
    clock, alice, bob, monkeypatch, sends_heartbeats
):
    heard = []

    async def send(link, message, send=Link.send):
        heard.append(message)
        if sends_heartbeats or not isinstance(message, Ping):
            await send(link, message)

    async def read_slowly(host, terms):
        for _ in range(host_module.QUIET_SECONDS // 2 + 2):
            await trio.testing.wait_all_tasks_blocked(0.005)
            clock.jump(2)

    monkeypatch.setattr(Link, "send", send)
    async with alice.hosts() as invite:
        assert await bob.joins(invite, read_slowly)
    assert alice.notices == ["A guest has arrived, and is reading the terms."]
    assert heard.count(Ping()) > 3


async def test_a_late_guest_at_the_relay_is_not_told_to_forward_ports(
    tmp_path, bob, carol, relay, closed_port, monkeypatch
):
    monkeypatch.setattr(relayed, "RELAY_SECONDS", 0.1)
    alice = Person(tmp_path / "alice", "Alice", replace(LOOPBACK, relay=relay))
    async with alice.hosts() as invite:
        assert await bob.joins(invite)
        await carol.joins(via(invite, closed_port))
    assert "begun a match with someone else" in carol.error
    assert "forward" not in carol.error


async def test_a_guest_who_is_still_reading_hears_at_once_that_the_seat_is_gone(alice, bob, carol):
    reading = trio.Event()

    async def read_for_ever(host, terms):
        reading.set()
        await trio.sleep_forever()

    async with alice.hosts() as invite, trio.open_nursery() as nursery:
        nursery.start_soon(carol.joins, invite, read_for_ever)
        await reading.wait()
        assert await bob.joins(invite)
    assert (carol.error.partition(":")[0], carol.journals) == (
        "Someone else took the seat first",
        [],
    )
