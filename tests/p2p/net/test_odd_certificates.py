"""A stranger's certificate is read before any word is checked, so no bytes in it may raise."""

from contextlib import suppress

import pytest
import trio
import trio.testing
from cryptography import x509
from cryptography.exceptions import InternalError

from facedown.p2p.errors import NoRoute
from facedown.p2p.net import handshake
from facedown.p2p.start.invite import Invite, room_token
from facedown.p2p.storage.identity import key_in
from facedown.protocol.errors import Malformed

from support.handshakes import dial, hung_up, server

ED25519, X448 = (bytes.fromhex(f"302a300506032b65{end}") for end in ("70", "6f"))


@pytest.fixture
def odd(carol, monkeypatch):
    """A key too short for its kind. Every cryptography now fails on it as 42 to 44 do."""
    certificate = carol.identity.certificate.replace(ED25519, X448)
    load = x509.load_der_x509_certificate

    def load_as_42_does(data):
        if data == certificate:
            with suppress(ValueError):
                load(data).public_key()
            raise InternalError("Unknown OpenSSL error.", [])
        return load(data)

    monkeypatch.setattr(x509, "load_der_x509_certificate", load_as_42_does)
    return len(certificate).to_bytes(2) + certificate


async def test_a_waiting_host_hangs_up_and_goes_on_waiting(alice, bob, odd):
    async with alice.hosts() as invite:
        async with await dial(invite) as stream:
            await handshake.request_game(stream, room_token(invite.room))
            await stream.send_all(odd)
            assert await hung_up(stream) == b""
        assert await bob.joins(invite)


async def test_a_guest_is_told_why_that_route_failed(bob, odd):
    async def answer(stream):
        await handshake.read_request(stream)
        await stream.send_all(b"facedown\1\0" + odd)
        await hung_up(stream)

    async with server(answer) as address:
        await bob.joins(Invite("7", ("a", "b", "c", "d"), (address,)))
    assert f"{address}: the certificate cannot be read" in bob.error


def changed(certificate, masks):
    for at, byte in enumerate(certificate):
        for mask in masks:
            yield certificate[:at] + bytes([byte ^ mask]) + certificate[at + 1 :]


def is_read(certificate):
    with suppress(Malformed):
        return bool(key_in(certificate))
    return False


@pytest.mark.slow
def test_every_change_of_one_byte_is_read_or_refused(carol):
    assert {*map(is_read, changed(carol.identity.certificate, range(1, 256)))} == {True, False}


@pytest.mark.slow
@pytest.mark.parametrize("answerer", [True, False])
async def test_a_changed_certificate_that_is_read_gets_no_further_than_tls(alice, carol, answerer):
    me, stranger = alice.identity, carol.identity

    async def meet(stream):
        with suppress(NoRoute):
            await handshake.encrypt(stream, stranger, me.certificate, answerer=not answerer)

    for certificate in filter(is_read, changed(stranger.certificate, [1, 0x80])):
        ours, theirs = trio.testing.memory_stream_pair()
        async with trio.open_nursery() as nursery:
            nursery.start_soon(meet, theirs)
            with pytest.raises(NoRoute):
                await handshake.encrypt(ours, me, certificate, answerer=answerer)
            nursery.cancel_scope.cancel()
