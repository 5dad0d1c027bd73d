"""Which guest a host seats, when they come at once, come late or think again."""

from dataclasses import replace

import trio

from facedown.p2p.errors import UserError
from facedown.p2p.start.invite import Invite

from support.handshakes import Person, until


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
