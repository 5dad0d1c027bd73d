"""One entry under a second signature, which only its signer can make."""

from dataclasses import replace
from hashlib import sha512

from facedown.protocol.proofs.group import ORDER, times_base


def signed_again(key, record, nonce=12345):
    """Ed25519 by hand, since a signer is free to choose its nonce."""
    secret = int.from_bytes(sha512(key.private_bytes_raw()).digest()[:32], "little")
    secret = secret & (2**254 - 8) | 2**254
    r = times_base(nonce)
    signed = r + key.public_key().public_bytes_raw() + b"facedown/1/entry\0" + record.body
    s = (nonce + int.from_bytes(sha512(signed).digest(), "little") * secret) % ORDER
    return replace(record, signature=r + s.to_bytes(32, "little"))
