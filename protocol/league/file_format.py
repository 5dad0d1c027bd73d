"""A league's file as bytes: signed records, each of which names the hash of the one before."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import Self

from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PrivateKey

from facedown.engines.game import Unsupported
from facedown.protocol.encoding import array, blob, pack, typed, unpack
from facedown.protocol.errors import Malformed
from facedown.protocol.hashing import SIZE, Tags
from facedown.protocol.logfile import Read, read_frame
from facedown.protocol.records import MAX_RECORD, is_signature_of

MAGIC = b"facedown-league\n"
VERSION = 1
PREAMBLE = MAGIC + VERSION.to_bytes(2)
TAGS = Tags(b"facedown/league/1/")
SIGNATURE_SIZE = 64
NO_RECORD = bytes(SIZE)  # what the first record follows
MAX_EVENT = 32 * 1024  # bytes, of any record but the first, which holds the card set

Key = bytes  # an Ed25519 public key


def key_of(private: Ed25519PrivateKey) -> Key:
    return private.public_key().public_bytes_raw()


def signature(key: Ed25519PrivateKey, purpose: str, body: bytes) -> bytes:
    return key.sign(TAGS.to_sign(purpose, body))


def is_signature(found: bytes, key: Key, purpose: str, body: bytes) -> bool:
    return is_signature_of(TAGS.to_sign(purpose, body), found, key)


@dataclass(frozen=True)
class LeagueRecord:
    body: bytes
    signature: bytes

    @classmethod
    def sign(cls, key: Ed25519PrivateKey, previous: bytes, kind: str, contents: object) -> Self:
        body = pack([previous, kind, contents])
        return cls(body, signature(key, "record", body))

    def is_signed_by(self, key: Key) -> bool:
        return is_signature(self.signature, key, "record", self.body)

    @cached_property
    def hash(self) -> bytes:
        """Without the signature, since one body can be signed in many ways."""
        return TAGS.hash("record", self.body)

    def opened(self) -> tuple[bytes, str, object]:
        """The hash that it follows, its kind and its contents. Raises Malformed."""
        previous, kind, contents = array(unpack(self.body), 3, "the record")
        return blob(previous, SIZE, "the previous hash"), typed(kind, str, "the kind"), contents

    def encode(self) -> bytes:
        return self.signature + self.body

    @classmethod
    def decode(cls, data: bytes) -> Self:
        """Raises Malformed."""
        if len(data) <= SIGNATURE_SIZE:
            raise Malformed("the record is too short")
        return cls(data[SIGNATURE_SIZE:], data[:SIGNATURE_SIZE])


def read_records(read: Read) -> Iterator[bytes]:
    """Each record's encoding, one at a time. Raises Malformed or Unsupported."""
    preamble = read(len(PREAMBLE))
    if preamble != PREAMBLE:
        version = int.from_bytes(preamble[len(MAGIC) :])
        if len(preamble) == len(PREAMBLE) and preamble.startswith(MAGIC) and version > VERSION:
            raise Unsupported(
                f"the league is in format {version} and this facedown reads format {VERSION}"
            )
        raise Malformed("it is not a league's file")
    most = MAX_RECORD
    while (data := read_frame(read, most)) is not None:
        yield data
        most = MAX_EVENT
