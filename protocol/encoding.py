"""Canonical msgpack: each value has one encoding, and decoding is bounded."""

import re
from collections.abc import Iterable
from typing import TypeVar

import msgpack

from facedown.protocol.errors import Malformed

MAX_DEPTH = 16
MAX_VALUES = 100_000

_SMALL = 512  # bytes, in which no header can claim enough to matter
_PLAIN = {bytes, int, str, bool, type(None)}
_ARRAYS = {*range(0x90, 0xA0), 0xDC, 0xDD}
_MAPS = {*range(0x80, 0x90), 0xDE, 0xDF}
_MAP_MARKER = re.compile(b"[%s]" % bytes(sorted(_MAPS)))
_NOT_CANONICAL = "its encoding is not canonical"

T = TypeVar("T")


def pack(value: object) -> bytes:
    # Most of what is packed has no byte that could begin a map, and so no keys to sort.
    data = pack_as_is(value)
    return pack_as_is(_with_sorted_keys(value)) if _MAP_MARKER.search(data) else data


def pack_as_is(value: object) -> bytes:
    """`pack`, for a value that has no maps, or whose keys are in order already."""
    # The default buffer is so large that allocating it costs more than the packing.
    packer = msgpack.Packer(buf_size=1024)  # type: ignore[call-arg]
    return packer.pack(value)


def _with_sorted_keys(value: object) -> object:
    if isinstance(value, list | tuple):
        return [item if type(item) in _PLAIN else _with_sorted_keys(item) for item in value]
    if isinstance(value, dict):
        return {key: _with_sorted_keys(value[key]) for key in sorted(value)}
    return value


def unpack(data: bytes, most_values: int = MAX_VALUES) -> object:
    """Decode exactly what `pack` would have written. Arrays become tuples. Raises Malformed."""
    try:
        if len(data) > _SMALL:
            _measure(data, most_values)
        value = msgpack.unpackb(data, use_list=False)
    except msgpack.StackError:
        raise Malformed("it is nested too deeply") from None
    except (IndexError, ValueError, msgpack.UnpackException):
        raise Malformed("it is not msgpack") from None
    _check_types((value,), 0)
    if pack_as_is(value) != data:
        raise Malformed(_NOT_CANONICAL)
    return value


def _measure(data: bytes, budget: int) -> None:
    """msgpack allocates whatever a header claims, so the headers are added up first."""
    unpacker = msgpack.Unpacker(max_buffer_size=len(data))
    unpacker.feed(data)
    unread = 1
    while unread:
        marker, count = data[unpacker.tell()], 0
        if marker in _ARRAYS:
            count = unpacker.read_array_header()
        elif marker in _MAPS:
            count = 2 * unpacker.read_map_header()
        else:
            unpacker.skip()
        unread += count - 1
        if (budget := budget - count) < 0:
            raise Malformed("it holds too many values")


def _check_types(values: Iterable[object], depth: int) -> None:
    for value in values:
        if type(value) in _PLAIN:
            continue
        if type(value) is not tuple and type(value) is not dict:
            raise Malformed("it holds a float or an extension type")
        if depth == MAX_DEPTH:
            raise Malformed("it is nested too deeply")
        if type(value) is dict:
            if not {*map(type, value)} <= {str}:
                raise Malformed("a map key is not a string")
            if [*value] != sorted(value):
                raise Malformed(_NOT_CANONICAL)
        inner = value.values() if type(value) is dict else value
        if not _PLAIN.issuperset(map(type, inner)):
            _check_types(inner, depth + 1)


def typed(value: object, kind: type[T], what: str) -> T:
    """The value, if it has exactly that type: True is not 1."""
    if type(value) is not kind:
        raise Malformed(f"{what} has the wrong type")
    return value


def blob(value: object, size: int, what: str) -> bytes:
    data = typed(value, bytes, what)
    if len(data) != size:
        raise Malformed(f"{what} is not {size} bytes long")
    return data


def array(value: object, size: int, what: str) -> tuple[object, ...]:
    items: tuple[object, ...] = typed(value, tuple, what)
    if len(items) != size:
        raise Malformed(f"{what} does not have {size} items")
    return items


def fields(value: object, names: set[str], what: str) -> dict[str, object]:
    found: dict[str, object] = typed(value, dict, what)
    if found.keys() != names:
        raise Malformed(f"{what} must hold exactly: {', '.join(sorted(names))}")
    return found
