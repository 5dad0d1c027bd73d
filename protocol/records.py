"""Signed records, and the envelope that ties one to its place in a match."""

from dataclasses import dataclass
from enum import StrEnum
from functools import cached_property
from typing import TYPE_CHECKING, Self

from nacl.bindings import crypto_core_ed25519_is_valid_point, crypto_sign_open
from nacl.exceptions import BadSignatureError

from facedown.engines.questions import SEATS, Seat
from facedown.protocol.encoding import array, blob, pack, pack_as_is, typed, unpack
from facedown.protocol.errors import Malformed
from facedown.protocol.hashing import SIZE, Tags

if TYPE_CHECKING:  # verifying needs only libsodium, and this is slow to import
    from cryptography.hazmat.primitives.asymmetric.ed25519 import (
        Ed25519PrivateKey,
        Ed25519PublicKey,
    )

MAX_RECORD = 4 * 2**20
MAX_CONTENTS = 2**20  # so that evidence, which holds two entries, is still a record


class Kind(StrEnum):
    HELLO = "hello"
    ENTRY = "entry"
    RESIGNATION = "resignation"
    FORFEIT = "forfeit"
    CLOSING = "closing"
    EVIDENCE = "evidence"


def raw_key(value: object) -> bytes:
    """cryptography accepts keys of small order, under which anyone can sign. We do not."""
    raw = blob(value, SIZE, "the key")
    if not crypto_core_ed25519_is_valid_point(raw):
        raise Malformed("the key is weak or is not an Ed25519 key")
    return raw


def public_key(value: object) -> "Ed25519PublicKey":
    from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PublicKey

    return Ed25519PublicKey.from_public_bytes(raw_key(value))


def is_signature_of(message: bytes, signature: bytes, key: bytes) -> bool:
    # libsodium's check is the quicker, and refuses an R of small order, which OpenSSL's allows.
    try:
        crypto_sign_open(signature + message, key)
    except BadSignatureError:
        return False
    return True


@dataclass(frozen=True)
class Record:
    kind: Kind
    body: bytes
    signature: bytes  # empty for evidence, whose two entries carry their own

    @classmethod
    def sign(cls, kind: Kind, body: bytes, key: "Ed25519PrivateKey", tags: Tags) -> Self:
        return cls(kind, body, key.sign(tags.to_sign(kind, body)))

    def is_signed_by(self, key: bytes, tags: Tags) -> bool:
        return is_signature_of(tags.to_sign(self.kind, self.body), self.signature, key)

    @cached_property
    def envelope(self) -> "Envelope":
        """Raises Malformed."""
        return Envelope.decode(self.body)

    @property
    def signer(self) -> Seat | None:
        """The seat that it claims to be from. A forfeit only names a seat. Raises Malformed."""
        return None if self.kind in (Kind.EVIDENCE, Kind.FORFEIT) else self.envelope.seat

    @cached_property
    def _encoded(self) -> bytes:
        return pack_as_is([self.kind.value, self.body, self.signature])

    def encode(self) -> bytes:
        return self._encoded

    @classmethod
    def decode(cls, data: bytes) -> Self:
        name, body, signature = array(unpack(data), 3, "the record")
        try:
            kind = Kind(typed(name, str, "the record's kind"))
        except ValueError:
            raise Malformed("the record is of no known kind") from None
        size = 0 if kind is Kind.EVIDENCE else 64
        record = cls(kind, typed(body, bytes, "the body"), blob(signature, size, "the signature"))
        vars(record)["_encoded"] = data  # `unpack` has just checked that it is the one encoding
        return record


@dataclass(frozen=True, slots=True)
class Envelope:
    """The body of an entry, a resignation, a forfeit or a closing."""

    match: bytes
    step: int
    seat: Seat
    digest: bytes  # of all earlier steps
    contents: bytes  # not decoded until the rest is known to fit

    def encode(self) -> bytes:
        return pack_as_is([self.match, self.step, self.seat, self.digest, self.contents])

    @classmethod
    def decode(cls, body: bytes) -> Self:
        match, step, seat, digest, contents = array(unpack(body), 5, "the envelope")
        envelope = cls(
            blob(match, SIZE, "the match id"),
            typed(step, int, "the step"),
            typed(seat, int, "the seat"),
            blob(digest, SIZE, "the digest"),
            typed(contents, bytes, "the contents"),
        )
        if envelope.seat not in SEATS or envelope.step < 1:
            raise Malformed("the envelope names no seat or no step")
        if len(envelope.contents) > MAX_CONTENTS:
            raise Malformed(f"the contents are over {MAX_CONTENTS} bytes")
        return envelope


def evidence(first: Record, second: Record) -> Record:
    """Two entries for one step. They are sorted so that the pair has one encoding."""
    return Record(Kind.EVIDENCE, pack(sorted([first.encode(), second.encode()])), b"")
