"""Reads bytes as edits to a tree, since few changes to raw bytes leave a value that decodes."""

import io
from collections import defaultdict
from contextlib import suppress
from random import Random

from facedown.protocol.encoding import unpack
from facedown.protocol.errors import Malformed

ODD = [None, True, 0, 1, -1, 2, 9, 99, 999, 2**63, 2**64 - 1, "", "\x1b", b"", (), {}, ((),)]


def scripts(count):
    """A few random edits each, and first none."""
    random = Random(0)
    return [random.randbytes(5 * (number % 4)) for number in range(count)]


def thawed(value):
    if isinstance(value, dict):
        return {key: thawed(item) for key, item in value.items()}
    return [*map(thawed, value)] if isinstance(value, list | tuple) else value


def places(tree, label=""):
    """(container, key, label) for each value. An item is labelled after its array."""
    if isinstance(tree, dict | list):
        for key in tree if isinstance(tree, dict) else range(len(tree)):
            inner = key if isinstance(tree, dict) else f"{label}[]"
            yield tree, key, inner
            yield from places(tree[key], inner)


class Editor:
    def __init__(self, examples):
        """Whatever the examples hold under a label may be grafted wherever that label is."""
        self._donors = defaultdict(list)
        for container, key, label in places(thawed(examples)):
            if container[key] not in self._donors[label]:
                self._donors[label].append(container[key])

    def edit(self, tree, script):
        """Each edit is two bytes for the place, one for what to do and two for with what."""
        tree, read = thawed(tree), io.BytesIO(script).read
        while len(edit := read(5)) == 5 and (found := list(places(tree))):
            container, key, label = found[int.from_bytes(edit[:2]) % len(found)]
            old, number = container[key], int.from_bytes(edit[3:])
            donors = self._donors[label] or ODD
            donor = thawed(donors[number % len(donors)])
            match edit[2] % 8, old, donor:
                case 0, _, _:
                    del container[key]
                case 1, _, _:
                    container[key] = thawed(ODD[number % len(ODD)])
                case 2, _, _:
                    container[key] = _literal(read(number % 48), old)
                case 3 | 4, bytes(), _ if old:
                    at = number % len(old)
                    container[key] = old[:at] + (patch := read(32)) + old[at + len(patch) :]
                case 3 | 4, dict(), dict():
                    container[key] = donor | old
                case 3 | 4, list(), list():
                    container[key] = old + donor
                case _:
                    container[key] = donor
        return tree


def _literal(data, old):
    with suppress(Malformed):
        return thawed(unpack(data))
    return data if isinstance(old, bytes) else data.decode(errors="replace")
