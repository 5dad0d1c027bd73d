"""Stands in for libsodium's curve with the integers modulo its order.

Every proof is still made and checked by the same code. It hides nothing, and is far quicker.
"""

from facedown.protocol.proofs import group
from facedown.protocol.proofs.group import ORDER


def _number(data):
    return int.from_bytes(data, "little")


def _point(logarithm):
    return (logarithm % ORDER + 1).to_bytes(32, "little")  # so 0 is spelt as the real identity


class _Integers:
    def crypto_core_ed25519_add(self, a, b):
        return _point(_number(a) + _number(b) - 2)

    def crypto_core_ed25519_sub(self, a, b):
        return _point(_number(a) - _number(b))

    def crypto_scalarmult_ed25519_noclamp(self, scalar, point):
        return _point(_number(scalar) * (_number(point) - 1))

    def crypto_scalarmult_ed25519_base_noclamp(self, scalar):
        return _point(_number(scalar))

    def crypto_core_ed25519_from_uniform(self, data):
        return _point(_number(data))

    def crypto_core_ed25519_is_valid_point(self, point):
        return 1 < _number(point) <= ORDER


def use_clear_group():
    """For the rest of the process, and before any point is made, since points are cached."""
    group.sodium = _Integers()
