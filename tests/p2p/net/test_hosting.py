"""The host's door: ports, strangers, and guests who come at once or think again."""

import socket
from contextlib import AsyncExitStack
from dataclasses import replace
from random import Random

import pytest
import trio

from facedown.p2p.addresses import Address
from facedown.p2p.errors import UserError
from facedown.p2p.net import handshake
from facedown.p2p.net import listener as listener_module
from facedown.p2p.net.network import Network
from facedown.p2p.start.invite import Invite, room_token

from support.handshakes import LOOPBACK, Person, dial, hung_up, until


@pytest.fixture
def _ipv6(needs):
    try:
        socket.create_server(("::1", 0), family=socket.AF_INET6).close()
    except OSError:
        needs("this machine has no IPv6 loopback")


@pytest.mark.usefixtures("_ipv6")
async def test_ipv4_and_ipv6_share_one_port():
    async with AsyncExitStack() as stack:
        listeners = [await stack.enter_async_context(e) for e in await Network().listen(0)]
        (port,) = {listener.socket.getsockname()[1] for listener in listeners}
        for host, listener in zip(("127.0.0.1", "::1"), listeners, strict=True):
            async with await LOOPBACK.dial(Address(host, port)), await listener.accept() as stream:
                assert stream.socket.getpeername()[0] == host


@pytest.mark.usefixtures("_ipv6")
async def test_a_guest_joins_over_ipv6(tmp_path, bob):
    alice = Person(tmp_path / "alice", "Alice", Network("::1", 0))
    async with alice.hosts() as invite:
        assert [address.host for address in invite.addresses] == ["::1"]
        assert await bob.joins(invite)


async def test_a_chosen_port_in_use_is_reported_but_the_usual_one_is_not_insisted_on():
    with socket.create_server(("127.0.0.1", 0)) as other:
        port = other.getsockname()[1]
        with pytest.raises(UserError, match=f"Port {port} is already in use: pick another"):
            await Network("127.0.0.1", port).listen(0)
        (listener,) = await Network("127.0.0.1").listen(port)
        async with listener:
            assert listener.socket.getsockname()[1] != port


async def test_junk_at_any_point_of_the_handshake_does_not_keep_the_guest_out(alice, bob, carol):
    random, certificate = Random(0), carol.identity.certificate
    async with alice.hosts() as invite:
        honest = b"facedown\x01" + room_token(invite.room) + len(certificate).to_bytes(2)
        honest += certificate
        for _ in range(150):
            at = random.randrange(len(honest))
            junk = honest[:at] + random.randbytes(1) + honest[at + 1 :]
            async with await dial(invite) as stream:
                await stream.send_all(junk + random.randbytes(random.randrange(33)))
                await stream.send_eof()
                await hung_up(stream)
        assert await bob.joins(invite)
    assert len(alice.notices) <= 1  # a changed version byte is worth one


@pytest.mark.parametrize("know_the_room", [False, True])
async def test_a_crowd_of_silent_strangers_does_not_keep_the_guest_out(
    alice, bob, monkeypatch, know_the_room
):
    monkeypatch.setattr(
        listener_module, "HANDSHAKE_SECONDS", 3600
    )  # so that no deadline comes to the rescue
    async with alice.hosts() as invite, AsyncExitStack() as crowd:
        strangers = []
        for _ in range(150):
            strangers.append(await crowd.enter_async_context(await dial(invite)))
            if know_the_room:
                await handshake.knock(strangers[-1], room_token(invite.room))
        assert await bob.joins(invite)
        assert await hung_up(strangers[0]) == b""  # the oldest made room
    assert alice.notices == []


async def test_strangers_make_room_before_a_guest_who_has_knocked(alice, bob, monkeypatch):
    monkeypatch.setattr(listener_module, "MAX_HANDSHAKES", 2)
    async with alice.hosts() as invite, await dial(invite) as stream:
        host = await handshake.knock(stream, room_token(invite.room))
        async with await dial(invite), await dial(invite), await dial(invite) as last:
            await handshake.knock(last, room_token(invite.room))  # so all three were admitted
            assert await handshake.pair_as_guest(stream, bob.identity, host, invite.password)


async def test_a_silent_stranger_is_dropped_at_the_deadline(alice, monkeypatch):
    monkeypatch.setattr(listener_module, "HANDSHAKE_SECONDS", 0.01)
    async with alice.hosts() as invite, await dial(invite) as stream:
        assert await hung_up(stream) == b""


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
