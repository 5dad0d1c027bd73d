"""Canonical msgpack: each value has one encoding, and decoding is bounded."""

from typing import TypeVar

import msgpack

from facedown.protocol.errors import Malformed

MAX_DEPTH = 16
MAX_VALUES = 100_000

_PLAIN = {bytes, int, str}
_ARRAYS = {*range(0x90, 0xA0), 0xDC, 0xDD}
_MAPS = {*range(0x80, 0x90), 0xDE, 0xDF}
_FLOATS_AND_EXTENSIONS = {*range(0xC7, 0xCC), *range(0xD4, 0xD9)}

T = TypeVar("T")


def pack(value: object) -> bytes:
    # The default buffer is so large that allocating it costs more than the packing.
    packer = msgpack.Packer(buf_size=1024)  # type: ignore[call-arg]
    return packer.pack(_with_sorted_keys(value))


def _with_sorted_keys(value: object) -> object:
    if isinstance(value, list | tuple):
        return [item if type(item) in _PLAIN else _with_sorted_keys(item) for item in value]
    if isinstance(value, dict):
        return {key: _with_sorted_keys(value[key]) for key in sorted(value)}
    return value


def unpack(data: bytes, most_values: int = MAX_VALUES) -> object:
    """Decode exactly what `pack` would have written. Arrays become tuples. Raises Malformed."""
    unpacker = msgpack.Unpacker(max_buffer_size=len(data) or 1)
    unpacker.feed(data)
    budget = most_values

    # msgpack would allocate whatever a header claims, so containers are walked here.
    def read(depth: int) -> object:
        nonlocal budget
        marker = data[unpacker.tell()]
        if marker in _FLOATS_AND_EXTENSIONS:
            raise Malformed("it holds a float or an extension type")
        is_array = marker in _ARRAYS
        if not is_array and marker not in _MAPS:
            return unpacker.unpack()
        count = unpacker.read_array_header() if is_array else 2 * unpacker.read_map_header()
        budget -= count
        if budget < 0 or depth == MAX_DEPTH:
            raise Malformed("it holds too many values or is nested too deeply")
        items = [read(depth + 1) for _ in range(count)]
        if is_array:
            return tuple(items)
        if any(type(key) is not str for key in items[::2]):
            raise Malformed("a map key is not a string")
        return dict(zip(items[::2], items[1::2], strict=True))

    try:
        value = read(0)
    except (IndexError, ValueError, msgpack.UnpackException):
        raise Malformed("it is not msgpack") from None
    if pack(value) != data:
        raise Malformed("its encoding is not canonical")
    return value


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
