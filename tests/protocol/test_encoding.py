"""Each value has one encoding, and decoding is bounded."""

import tracemalloc
from random import Random

import pytest

from facedown.protocol.encoding import pack, unpack
from facedown.protocol.errors import Malformed


@pytest.mark.parametrize(
    ("value", "encoded"),
    [
        (None, "c0"),
        (True, "c3"),
        (1, "01"),
        (128, "cc80"),
        (-33, "d0df"),
        (2**64 - 1, "cfffffffffffffffff"),
        ("é", "a2c3a9"),
        (b"a", "c40161"),
        ((1, ("a",)), "920191a161"),
        ({"b": 1, "aa": 2}, "82a2616102a16201"),
    ],
)
def test_a_value_has_its_shortest_encoding_with_keys_in_order(value, encoded):
    assert pack(value).hex() == encoded
    decoded = unpack(bytes.fromhex(encoded))
    assert (decoded, type(decoded)) == (value, type(value))


REFUSED = {
    "nothing": "",
    "a padded integer": "cc01",
    "a signed form of a positive integer": "d17fff",
    "a padded string": "d90161",
    "padded bytes": "c5000161",
    "a padded array": "dc000101",
    "a padded map": "de0001a16101",
    "keys out of order": "82a16201a16102",
    "a repeated key": "82a16101a16101",
    "an integer key": "810101",
    "a bytes key": "81c4016101",
    "an array key": "819001",
    "a float": "cb3ff0000000000000",
    "a float in an array": "91ca3f800000",
    "a float in a map": "81a161cb3ff0000000000000",
    "an extension": "d40100",
    "a timestamp": "d6ff00000000",
    "the unused marker": "c1",
    "bad UTF-8": "a1ff",
    "a surrogate": "a3eda080",
    "a byte too many": "0101",
    "an item too few": "9201",
}


@pytest.mark.parametrize("what", REFUSED)
def test_any_other_encoding_is_refused(what):
    with pytest.raises(Malformed):
        unpack(bytes.fromhex(REFUSED[what]))


def test_containers_nest_sixteen_deep_and_no_deeper():
    assert unpack(b"\x91" * 15 + b"\x90")
    for depth in (16, 100_000):
        with pytest.raises(Malformed, match="nested too deeply"):
            unpack(b"\x91" * depth + b"\x90")


def test_the_bound_on_values_counts_every_container_together():
    assert len(unpack(pack([[0] * 49_999] * 2))) == 2
    with pytest.raises(Malformed, match="too many values"):
        unpack(pack([[0] * 49_999, [0] * 50_000]))


@pytest.mark.parametrize(
    "value", [{"a": b"x" * 600, "b": [0] * 6}, [b"x" * 600, [0] * 8]], ids=["map", "array"]
)
def test_the_bound_on_values_counts_keys_and_looks_past_plain_values(value):
    assert unpack(pack(value), most_values=10)
    with pytest.raises(Malformed, match="too many values"):
        unpack(pack(value), most_values=9)


@pytest.mark.parametrize("marker", [b"\xdd", b"\xdf", b"\xc6", b"\xdb"])
def test_a_claimed_size_allocates_nothing(marker):
    tracemalloc.start()
    try:
        with pytest.raises(Malformed):
            unpack(marker + b"\x7f\xff\xff\xff")
        assert tracemalloc.get_traced_memory()[1] < 1_000_000
    finally:
        tracemalloc.stop()


def test_mangled_bytes_are_refused_or_repack_to_themselves():
    random, accepted = Random(1), 0
    for _ in range(3000):
        data = bytearray(pack({"a": [1, -200, None, True], "b": {"c": b"xy", "d": "text"}}))
        data[random.randrange(len(data))] = random.randrange(256)
        try:
            value = unpack(bytes(data))
        except Malformed:
            continue
        accepted += 1
        assert pack(value) == data
    assert 0 < accepted < 3000
