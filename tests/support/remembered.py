"""Remembers the results of libsodium's curve arithmetic, in the tests' own process.

A test checks each proof as its writer, as the opponent and as the verifier. These functions are
pure, so every check still runs, and on the true values.
"""

from functools import lru_cache

from nacl import bindings

PURE = (
    "crypto_core_ed25519_add",
    "crypto_core_ed25519_is_valid_point",
    "crypto_scalarmult_ed25519_base_noclamp",
    "crypto_scalarmult_ed25519_noclamp",
)


def remember_arithmetic(monkeypatch):
    for name in PURE:
        monkeypatch.setattr(bindings, name, lru_cache(2**16)(getattr(bindings, name)))
