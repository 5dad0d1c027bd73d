"""From a raw connection to mutual TLS. docs/reference/wire.md lists the bytes.

The side that dials is the caller, and the side that accepts is the answerer. Every read here is
of an exact length, so that no byte of the TLS handshake is swallowed.
"""

import errno
import hmac
import ssl
from collections.abc import Callable
from contextlib import suppress
from enum import IntEnum
from typing import NoReturn

import trio
from nacl.bindings import crypto_core_ed25519_is_valid_point
from spake2 import SPAKE2_A, SPAKE2_B

from facedown.p2p.errors import NoRoute, UserError
from facedown.p2p.net.link import BROKEN, Link
from facedown.p2p.net.link_route import kind_of
from facedown.p2p.net.wire_version import WIRE_TAGS, WIRE_VERSION
from facedown.p2p.storage.identity import Identity, key_in
from facedown.protocol.errors import Malformed
from facedown.protocol.hashing import SIZE

HANDSHAKE_SECONDS = 10
_MAGIC = b"facedown"
_MAX_CERTIFICATE = 2048
_SPAKE_SIZE = 33
_ANY_SPAKE = b"B\x58" + b"\x66" * 31  # side B, and the base point
_NO_CHECK_TIME = 0x200000  # OpenSSL's X509_V_FLAG_NO_CHECK_TIME, which `ssl` does not name

Stream = trio.abc.Stream


class Status(IntEnum):
    WELCOME = 0
    OTHER_VERSION = 1
    NO_SUCH_GAME = 2
    STARTED = 3
    RETIRED = 4
    WRONG_WORDS = 5
    # Only a watch code's room gives these.
    BUSY = 6
    FULL = 7
    FULL_RELAYS = 8
    CLOSED = 9


_MEANINGS = {
    Status.OTHER_VERSION: "it runs a different version of facedown, so both should upgrade",
    Status.NO_SUCH_GAME: "facedown answers there, but for a different invite code",
    Status.STARTED: "that match has already started",
    Status.RETIRED: "that invite was retired after too many wrong codes, so ask for a new one",
    Status.WRONG_WORDS: "the invite code is wrong, so check its words with the host",
    Status.BUSY: "that watch code has been tried too often just now, so try again in a minute",
    Status.FULL: "that match has all the watchers that it can take, so try again later",
    Status.FULL_RELAYS: (
        "the public relays carry no more watchers for that player, "
        "who would need a forwarded port or a relay of their own"
    ),
    Status.CLOSED: "that watch code has been withdrawn",
}


class Refused(NoRoute):
    """facedown answered, and said no."""

    def __init__(self, status: Status) -> None:
        super().__init__(_MEANINGS[status])
        self.status = status


async def read_exactly(stream: Stream, size: int) -> bytes:
    data = b""
    while len(data) < size:
        try:
            chunk = await stream.receive_some(size - len(data))
        except BROKEN:
            chunk = b""
        if not chunk:
            raise NoRoute("the other end hung up")
        data += chunk
    return data


async def write(stream: Stream, data: bytes) -> None:
    try:
        await stream.send_all(data)
    except BROKEN:
        raise NoRoute("the other end hung up") from None


async def _read_version(stream: Stream) -> int:
    if await read_exactly(stream, len(_MAGIC)) != _MAGIC:
        raise NoRoute("something other than facedown answers there")
    return (await read_exactly(stream, 1))[0]


async def _read_status(stream: Stream) -> None:
    status = (await read_exactly(stream, 1))[0]
    if status != Status.WELCOME:
        raise Refused(Status(status) if status in _MEANINGS else Status.OTHER_VERSION)


def _sized(certificate: bytes) -> bytes:
    return len(certificate).to_bytes(2) + certificate


async def read_certificate(stream: Stream) -> bytes:
    size = int.from_bytes(await read_exactly(stream, 2))
    certificate = await read_exactly(stream, size) if size <= _MAX_CERTIFICATE else b""
    try:
        key_in(certificate)
    except Malformed as fault:
        raise NoRoute(str(fault)) from None
    return certificate


async def request_game(stream: Stream, token: bytes) -> bytes:
    """Ask for the game that the token names. Returns the answerer's certificate."""
    await write(stream, _MAGIC + bytes([WIRE_VERSION]) + token)
    if await _read_version(stream) != WIRE_VERSION:
        raise Refused(Status.OTHER_VERSION)
    await _read_status(stream)
    return await read_certificate(stream)


async def read_request(stream: Stream) -> bytes:
    """The caller's token."""
    version, token = await _read_version(stream), await read_exactly(stream, SIZE)
    if version != WIRE_VERSION:
        raise Refused(Status.OTHER_VERSION)
    return token


async def refuse(stream: Stream, status: Status) -> None:
    await write(stream, _MAGIC + bytes([WIRE_VERSION, status]))


async def welcome(stream: Stream, me: Identity) -> bytes:
    """Swap certificates with a caller whose token we know."""
    await write(stream, _MAGIC + bytes([WIRE_VERSION, Status.WELCOME]) + _sized(me.certificate))
    return await read_certificate(stream)


async def introduce(stream: Stream, me: Identity, then: bytes = b"") -> None:
    await write(stream, _sized(me.certificate) + then)


def _agree(spake: SPAKE2_A | SPAKE2_B, theirs: bytes) -> bytes:
    # spake2 lets the identity through in another encoding, and its errors share no base class.
    if crypto_core_ed25519_is_valid_point(theirs[1:]):
        with suppress(Exception):
            return bytes(spake.finish(theirs))
    raise NoRoute("the other end sent a bad key exchange")


def _mac(key: bytes, role: str) -> bytes:
    return hmac.digest(key, WIRE_TAGS.tag(f"confirm-{role}"), "sha256")


async def pair_as_guest(stream: Stream, me: Identity, host: bytes, password: bytes) -> bytes:
    """Prove that both sides know the words. Returns a secret that only the two of them hold."""
    spake = SPAKE2_A(password, idA=me.certificate, idB=host)
    await introduce(stream, me, spake.start())
    key = _agree(spake, await read_exactly(stream, _SPAKE_SIZE))
    await write(stream, _mac(key, "guest"))
    await _read_status(stream)
    if not hmac.compare_digest(await read_exactly(stream, SIZE), _mac(key, "host")):
        raise Refused(Status.WRONG_WORDS)
    return WIRE_TAGS.hash("match-secret", key)


async def pair_as_host(
    stream: Stream, me: Identity, guest: bytes, password: bytes, judge: Callable[[bool], Status]
) -> bytes:
    """The guest confirms first, so a guess costs a wrong MAC. `judge` counts those."""
    theirs = await read_exactly(stream, _SPAKE_SIZE)
    spake = SPAKE2_B(password, idA=guest, idB=me.certificate)
    await write(stream, spake.start())
    key = _agree(spake, theirs)
    status = judge(hmac.compare_digest(await read_exactly(stream, SIZE), _mac(key, "guest")))
    if status is not Status.WELCOME:
        await write(stream, bytes([status]))
        raise Refused(status)
    await write(stream, bytes([status]) + _mac(key, "host"))
    return WIRE_TAGS.hash("match-secret", key)


async def turn_away(stream: Stream, status: Status) -> NoReturn:
    """In place of `pair_as_host`. It spends no key exchange, and says nothing of the words."""
    await read_exactly(stream, _SPAKE_SIZE)
    await write(stream, _ANY_SPAKE)
    await read_exactly(stream, SIZE)
    await write(stream, bytes([status]))
    raise Refused(status)


async def encrypt(stream: Stream, me: Identity, peer: bytes, *, answerer: bool) -> Link:
    """Mutual TLS 1.3, trusting the peer's certificate and nothing else."""
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER if answerer else ssl.PROTOCOL_TLS_CLIENT)
    context.minimum_version = ssl.TLSVersion.TLSv1_3
    context.check_hostname = False
    context.verify_mode = ssl.CERT_REQUIRED
    context.verify_flags |= _NO_CHECK_TIME  # the certificate is pinned, and a clock may be wrong
    if answerer:
        context.num_tickets = 0
    try:
        context.load_cert_chain(me.path)
    except OSError as error:
        if error.errno in (errno.EMFILE, errno.ENFILE):
            raise NoRoute("this machine has too many connections open") from None
        raise UserError(
            f"Your key in {me.path} can no longer be read: restore that file."
        ) from None
    try:
        context.load_verify_locations(cadata=peer)
        tls = trio.SSLStream(stream, context, server_side=answerer)
        if answerer and isinstance(stream, trio.SocketStream):
            await trio.lowlevel.wait_readable(stream.socket)
        began = trio.current_time()  # from here, either side's part takes one round trip
        await tls.do_handshake()
    except (OSError, *BROKEN):
        raise NoRoute("the encrypted connection could not be set up") from None
    # A certificate that the trusted one has signed would pass TLS's own check.
    if tls.getpeercert(binary_form=True) != peer:
        raise NoRoute("the other end changed its certificate")
    return Link(tls, key_in(peer), kind_of(stream), trio.current_time() - began)
