"""The `weak-key` cheat doctors a log. Tried on a live host, it never gets as far as a hello."""

import pytest

from facedown.p2p.net import handshake
from facedown.p2p.start.invite import room_token
from facedown.protocol.proofs import group

from support.handshakes import Person, dial, hung_up


@pytest.mark.parametrize("weak", [group.IDENTITY, bytes(32)], ids=["order 1", "order 4"])
async def test_a_guest_with_a_key_for_which_anyone_can_sign_is_dropped(weak, tmp_path):
    alice, bob = (Person(tmp_path / name, name) for name in ("Alice", "Bob"))
    certificate = bob.identity.certificate.replace(bob.identity.public.public_bytes_raw(), weak)
    async with alice.hosts() as invite:
        async with await dial(invite) as stream:
            await handshake.request_game(stream, room_token(invite.room))
            exchange = b"A" + group.times_base(7) + bytes(32)
            await stream.send_all(len(certificate).to_bytes(2) + certificate + exchange)
            assert await hung_up(stream) == b""
        assert await bob.joins(invite)
