"""The ports that a host listens on, and strangers who connect to them."""

import socket
from contextlib import AsyncExitStack
from random import Random

import pytest

from facedown.p2p.addresses import Address
from facedown.p2p.errors import UserError
from facedown.p2p.net import handshake
from facedown.p2p.net import listener as listener_module
from facedown.p2p.net.network import Network
from facedown.p2p.start.invite import room_token

from support.handshakes import LOOPBACK, Person, dial, hung_up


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
    # So that no deadline comes to the rescue.
    monkeypatch.setattr(listener_module, "HANDSHAKE_SECONDS", 3600)
    async with alice.hosts() as invite, AsyncExitStack() as crowd:
        strangers = []
        for _ in range(150):
            strangers.append(await crowd.enter_async_context(await dial(invite)))
            if know_the_room:
                await handshake.request_game(strangers[-1], room_token(invite.room))
        assert await bob.joins(invite)
        assert await hung_up(strangers[0]) == b""  # the oldest made room
    assert alice.notices == []


async def test_strangers_make_room_before_a_guest_who_has_named_the_room(alice, bob, monkeypatch):
    monkeypatch.setattr(listener_module, "MAX_HANDSHAKES", 2)
    async with alice.hosts() as invite, await dial(invite) as stream:
        host = await handshake.request_game(stream, room_token(invite.room))
        async with await dial(invite), await dial(invite), await dial(invite) as last:
            await handshake.request_game(
                last, room_token(invite.room)
            )  # so all three were admitted
            assert await handshake.pair_as_guest(stream, bob.identity, host, invite.password)


async def test_a_silent_stranger_is_dropped_at_the_deadline(alice, monkeypatch):
    monkeypatch.setattr(listener_module, "HANDSHAKE_SECONDS", 0.01)
    async with alice.hosts() as invite, await dial(invite) as stream:
        assert await hung_up(stream) == b""
