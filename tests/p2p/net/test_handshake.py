"""The channel: the words, the certificates, TLS, and the hellos."""

import hmac
import ssl
from dataclasses import replace
from datetime import datetime
from functools import partial

import pytest
import trio
import trio.testing
from cryptography import x509
from cryptography.hazmat.primitives.serialization import Encoding
from spake2 import SPAKE2_A

from facedown.p2p.errors import NoRoute
from facedown.p2p.net import handshake
from facedown.p2p.net.handshake import Refused, Status, read_exactly
from facedown.p2p.net.message_kinds import (
    BestOf,
    Bye,
    Chosen,
    HelloMessage,
)
from facedown.p2p.net.wire_version import WIRE_TAGS
from facedown.p2p.start.invite import Invite, room_token
from facedown.p2p.storage.match_info import match_info_in
from facedown.protocol.header import guest_hello, host_hello

from support.handshakes import dial, hung_up, server, splice, until, via
from support.pair import terms_for


def pretend_host(person, invite, then):
    """A host that knows the words, and does `then(link)` once the link is encrypted."""

    async def answer(stream):
        await handshake.read_request(stream)
        me = person.identity
        guest = await handshake.welcome(stream, me)
        await handshake.pair_as_host(stream, me, guest, invite.password, lambda _: Status.WELCOME)
        await then(await handshake.encrypt(stream, me, guest, answerer=True))
        await hung_up(stream)

    return server(answer)


async def test_a_guest_written_from_the_docs_is_let_in(alice, bob):
    async with alice.hosts() as invite, await dial(invite) as stream:
        await stream.send_all(b"facedown\x01" + WIRE_TAGS.hash("room", invite.room.encode()))
        assert await read_exactly(stream, 10) == b"facedown\x01\x00"
        theirs = await read_exactly(stream, int.from_bytes(await read_exactly(stream, 2)))
        assert theirs == alice.identity.certificate
        ours = bob.identity.certificate
        spake = SPAKE2_A("-".join(invite.words).encode(), idA=ours, idB=theirs)
        await stream.send_all(len(ours).to_bytes(2) + ours + spake.start())
        key = spake.finish(await read_exactly(stream, 33))
        await stream.send_all(hmac.digest(key, b"facedown/1/confirm-guest", "sha256"))
        expected = b"\x00" + hmac.digest(key, b"facedown/1/confirm-host", "sha256")
        assert await read_exactly(stream, 33) == expected
        link = await handshake.encrypt(stream, bob.identity, theirs, answerer=False)
        hosts = (await link.receive()).record
        await link.send(HelloMessage(guest_hello(bob.identity.key, "Bob", hosts)))
        assert await link.receive() == Chosen()
    assert match_info_in(alice.journals[0]).secret == WIRE_TAGS.hash("match-secret", key)


async def test_a_wrong_code_gets_a_hint_and_leaves_the_invite_open(alice, bob):
    async with alice.hosts() as invite:
        await bob.joins(replace(invite, words=("walruss", *invite.words[1:])))
        assert "the invite code is wrong" in bob.error
        assert bob.error.endswith('Did you mean "walrus" for "walruss"?')
        await bob.joins(replace(invite, words=invite.words[1:]))
        assert bob.error.endswith("A code has 4 words, and this one has 3.")
        assert alice.notices == [
            "Someone tried to join with the wrong code. The invite is still open."
        ]
        assert await bob.joins(invite)
    assert alice.match == bob.match


async def guess(invite, me, message, mac):
    """Go as far as the MAC, and return all that the host then says."""
    async with await dial(invite) as stream:
        await handshake.request_game(stream, room_token(invite.room))
        await handshake.introduce(stream, me, message)
        await read_exactly(stream, 33)
        await stream.send_all(mac)
        await stream.send_eof()
        return await hung_up(stream)


@pytest.mark.slow
async def test_the_hundredth_wrong_mac_retires_the_code_and_nothing_else_counts(alice, bob):
    me, message = bob.identity, SPAKE2_A(b"a guess").start()
    async with alice.hosts() as invite:
        for _ in range(99):
            assert await guess(invite, me, message, bytes(32)) == bytes([Status.WRONG_WORDS])
        for junk in (b"", b"GET / HTTP/1.1\r\n\r\n", b"facedown\x01" + bytes(32)):
            async with await dial(invite) as stream:
                await stream.send_all(junk)
        assert await guess(invite, me, message, b"") == b""
        assert await guess(invite, me, message, bytes(31)) == b""
        assert await guess(invite, me, b"A" + b"\xff" * 32, b"") == b""  # not a point
        assert await guess(invite, me, b"B" + message[1:], b"") == b""  # the host's own role
        async with bob.paired_with(invite) as link:
            assert (await link.receive()).kind == "hello"
        assert alice.error is None
        await guess(invite, me, message, bytes(32))
        await until(lambda: alice.error)
    assert "retired after 100 wrong codes" in alice.error
    assert not await bob.joins(invite)


async def test_a_guesser_who_ignores_the_refusal_gets_no_further(alice, bob):
    async with alice.hosts() as invite, await dial(invite) as stream:
        host = await handshake.request_game(stream, room_token(invite.room))
        with pytest.raises(Refused):
            await handshake.pair_as_guest(stream, bob.identity, host, b"a guess")
        with pytest.raises(NoRoute, match="could not be set up"):
            await handshake.encrypt(stream, bob.identity, host, answerer=False)


async def test_a_handshake_begun_before_the_seat_was_taken_tests_no_words(alice, bob, carol):
    async with alice.hosts() as invite, await dial(invite) as stream:
        host = await handshake.request_game(stream, room_token(invite.room))
        assert await bob.joins(invite)
        with pytest.raises(Refused, match="already started"):
            await handshake.pair_as_guest(stream, carol.identity, host, invite.password)
        with pytest.raises(Refused, match="already started"):
            async with await dial(invite) as later:
                await handshake.request_game(later, room_token(invite.room))


async def test_a_man_in_the_middle_with_his_own_certificate_fails(alice, bob, carol):
    async def meddle(to_guest):
        to_host = await dial(invite)
        await handshake.request_game(to_host, await handshake.read_request(to_guest))
        await handshake.welcome(to_guest, carol.identity)
        await handshake.introduce(to_host, carol.identity)
        await splice(to_guest, to_host)

    async with alice.hosts() as invite, server(meddle) as middle:
        await bob.joins(via(invite, middle))
    assert "the invite code is wrong" in bob.error
    assert (alice.journals, bob.journals) == ([], [])


async def test_a_false_host_cannot_send_the_guests_own_mac_back(alice, bob, carol):
    async def mirror(stream):
        await handshake.read_request(stream)
        await handshake.welcome(stream, carol.identity)
        await stream.send_all(b"B" + SPAKE2_A(b"a guess").start()[1:])
        await read_exactly(stream, 33)
        await stream.send_all(b"\x00" + await read_exactly(stream, 32))
        assert await hung_up(stream) == b""

    async with alice.hosts() as invite, server(mirror) as address:
        await bob.joins(via(invite, address))
    assert "the invite code is wrong" in bob.error


async def test_an_eavesdropper_sees_no_word_and_no_name(alice, bob):
    seen = bytearray()

    async def listen_in(stream):
        await splice(stream, await dial(invite), seen)

    async with alice.hosts() as invite, server(listen_in) as middle:
        assert await bob.joins(via(invite, middle))
    assert bob.identity.certificate in seen
    for secret in (invite.password, b"Alice", b"battlecon"):
        assert secret not in seen


async def start_tls(invite, paired_as, certificate, version):
    """Know the words, then offer this certificate and TLS version. Returns the first bytes."""
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT)
    context.check_hostname, context.verify_mode = False, ssl.CERT_NONE
    context.maximum_version = version
    if certificate:
        context.load_cert_chain(certificate.path)
    async with await dial(invite) as stream:
        host = await handshake.request_game(stream, room_token(invite.room))
        await handshake.pair_as_guest(stream, paired_as, host, invite.password)
        try:
            return await trio.SSLStream(stream, context).receive_some()
        except trio.BrokenResourceError:
            return b""


async def test_only_tls_13_with_the_paired_certificate_is_accepted(alice, bob, carol):
    me, v12, v13 = bob.identity, ssl.TLSVersion.TLSv1_2, ssl.TLSVersion.TLSv1_3
    async with alice.hosts() as invite:
        assert b"hello" in await start_tls(invite, me, me, v13)
        assert await start_tls(invite, me, me, v12) == b""
        assert await start_tls(invite, me, None, v13) == b""
        assert await start_tls(invite, me, carol.identity, v13) == b""


@pytest.mark.parametrize("answerer", [False, True])
async def test_a_certificate_signed_by_the_trusted_one_is_not_the_trusted_one(
    alice, bob, carol, answerer
):
    def signed_by_carol(person, *, ca):
        issuer, subject = (
            x509.Name.from_rfc4514_string(f"CN={each.profile.name}") for each in (carol, person)
        )
        return (
            x509.CertificateBuilder(issuer, subject, person.identity.public, serial_number=1)
            .not_valid_before(datetime(2000, 1, 1))
            .not_valid_after(datetime(9999, 1, 1))
            .add_extension(x509.BasicConstraints(ca, None), critical=True)
            .sign(carol.identity.key, None)
        )

    trusted = signed_by_carol(carol, ca=True).public_bytes(Encoding.DER)
    deputy, me = bob.identity, alice.identity
    key = deputy.path.read_bytes().split(b"-----BEGIN CERTIFICATE")[0]
    deputy.path.write_bytes(key + signed_by_carol(bob, ca=False).public_bytes(Encoding.PEM))
    ours, theirs = trio.testing.memory_stream_pair()
    async with trio.open_nursery() as nursery:
        as_deputy = partial(handshake.encrypt, answerer=not answerer)
        nursery.start_soon(as_deputy, theirs, deputy, me.certificate)
        with pytest.raises(NoRoute, match="changed its certificate"):
            await handshake.encrypt(ours, me, trusted, answerer=answerer)


async def test_the_host_refuses_a_hello_whose_key_is_not_the_connections(alice, bob, carol):
    async with alice.hosts() as invite:
        async with bob.paired_with(invite) as link:
            hosts = (await link.receive()).record
            await link.send(HelloMessage(guest_hello(carol.identity.key, "Carol", hosts)))
            assert await link.receive() == Bye("unreadable")
        assert alice.journals == []
        assert await bob.joins(invite)


async def test_the_guest_refuses_a_hello_whose_key_is_not_the_connections(alice, bob, carol):
    async def pose_as_alice(link):
        await link.send(HelloMessage(host_hello(alice.identity.key, "Alice", terms_for())))

    async with alice.hosts() as invite, pretend_host(carol, invite, pose_as_alice) as address:
        await bob.joins(via(invite, address))
    assert "signed with a different key from the connection's" in bob.error
    assert bob.journals == []


async def test_the_guest_refuses_a_series_of_no_games(alice, bob):
    async def offer(link):
        await link.send(BestOf(0))

    invite = Invite.fresh(None)
    async with pretend_host(alice, invite, offer) as address:
        await bob.joins(via(invite, address))
    assert "a series is the best of 1 to" in bob.error


def assert_asks_for_an_upgrade(message):
    assert "upgrade" in message
    assert not any(word in message.lower() for word in ("cheat", "foul"))


@pytest.mark.parametrize("change", [{"rules": 99}, {"game": "snap"}])
async def test_other_rules_ask_both_sides_to_upgrade(alice, bob, change):
    async with alice.hosts(replace(terms_for(), **change)) as invite:
        await bob.joins(invite)
        await until(lambda: alice.notices)
    assert_asks_for_an_upgrade(bob.error)
    assert_asks_for_an_upgrade(*alice.notices)
    assert (alice.journals, bob.journals) == ([], [])


async def test_a_host_tells_a_caller_of_another_wire_version_its_own(alice):
    async with alice.hosts() as invite, await dial(invite) as stream:
        await stream.send_all(b"facedown\x02" + room_token(invite.room))
        assert await hung_up(stream) == b"facedown\x01\x01"
    assert_asks_for_an_upgrade(*alice.notices)


@pytest.mark.parametrize("answer", [b"facedown\x02\x00", b"facedown\x01\x63"])
async def test_a_guest_asks_for_an_upgrade_on_an_answer_from_a_later_release(alice, bob, answer):
    async def later(stream):
        await handshake.read_request(stream)
        await stream.send_all(answer)

    async with alice.hosts() as invite, server(later) as address:
        await bob.joins(via(invite, address))
    assert_asks_for_an_upgrade(bob.error)


async def test_a_request_for_another_room_learns_nothing_of_the_host(alice):
    async with alice.hosts() as invite, await dial(invite) as stream:
        with pytest.raises(Refused, match="different invite code"):
            await handshake.request_game(stream, room_token("another"))
        with pytest.raises(NoRoute, match="hung up"):
            await read_exactly(stream, 1)
