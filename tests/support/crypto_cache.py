"""Remembers the results of libsodium's arithmetic and signature checks, in the tests' process.

A test checks each record as its writer, as the opponent and as the verifier. These functions are
pure, so every check still runs, and on the true values. A thorough run remembers nothing.
"""

from functools import lru_cache

from nacl import bindings

from facedown.protocol import records

from support.thorough import THOROUGH

PURE = (
    "crypto_core_ed25519_add",
    "crypto_core_ed25519_is_valid_point",
    "crypto_scalarmult_ed25519_base_noclamp",
    "crypto_scalarmult_ed25519_noclamp",
)


def remember_arithmetic(monkeypatch):
    if THOROUGH:
        return
    for name in PURE:
        monkeypatch.setattr(bindings, name, lru_cache(2**16)(getattr(bindings, name)))
    monkeypatch.setattr(records, "crypto_sign_open", lru_cache(2**12)(records.crypto_sign_open))
