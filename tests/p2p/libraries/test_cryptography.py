"""Where ssl, spake2 and libsodium leave a check, or a failure, to us."""

import errno
import ssl

import pytest
import trio
import trio.testing
from nacl.bindings import crypto_core_ed25519_add

from facedown.p2p.errors import NoRoute, UserError
from facedown.p2p.net import handshake
from facedown.p2p.storage.home import Home
from facedown.p2p.storage.identity import key_in, load_identity
from facedown.protocol.errors import Malformed
from facedown.protocol.proofs.group import IDENTITY, read_points, times_base
from facedown.protocol.records import public_key

FIELD = 2**255 - 19
ORDER_TWO = (FIELD - 1).to_bytes(32, "little")
BAD_POINTS = {
    "the identity": IDENTITY,
    "the identity, encoded past the field": (FIELD + 1).to_bytes(32, "little"),
    "of order two": ORDER_TWO,
    "of mixed order": crypto_core_ed25519_add(times_base(5), ORDER_TWO),
    "off the curve": (2).to_bytes(32, "little"),
}


@pytest.fixture
def me(tmp_path):
    return load_identity(Home(tmp_path))


@pytest.mark.parametrize("what", BAD_POINTS)
def test_a_point_outside_the_group_is_neither_a_key_nor_a_commitment(what):
    for read in (public_key, read_points):
        with pytest.raises(Malformed):
            read(BAD_POINTS[what])


@pytest.mark.parametrize(
    "message",
    [b"B" + times_base(5), *(b"A" + point for point in BAD_POINTS.values())],
    ids=["from our own side", *BAD_POINTS],
)
async def test_a_bad_key_exchange_ends_the_handshake_and_is_no_guess(me, message):
    ours, theirs = trio.testing.memory_stream_pair()
    await theirs.send_all(message + bytes(32))
    guesses = []
    with pytest.raises(NoRoute, match="bad key exchange"):
        await handshake.pair_as_host(ours, me, me.certificate, b"words", guesses.append)
    assert guesses == []


def test_a_certificate_that_cryptography_would_warn_of_is_refused_in_silence(me, recwarn):
    version = bytes.fromhex("a003020102")
    odd = me.certificate.replace(version + b"\2\1\1", version + b"\2\1\xff")  # serial -1
    with pytest.raises(Malformed):
        key_in(odd)
    assert not recwarn


async def test_ssl_reads_the_key_for_each_connection_so_its_loss_is_explained(me):
    me.path.unlink()
    with pytest.raises(UserError, match="can no longer be read"):
        await handshake.encrypt(None, me, me.certificate, answerer=True)


async def test_running_out_of_descriptors_costs_one_connection_and_not_the_match(me, monkeypatch):
    def no_descriptor(context, path):
        raise OSError(errno.EMFILE, "Too many open files")

    monkeypatch.setattr(ssl.SSLContext, "load_cert_chain", no_descriptor)
    with pytest.raises(NoRoute, match="too many connections"):
        await handshake.encrypt(None, me, me.certificate, answerer=True)
