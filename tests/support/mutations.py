"""Random changes to plain data: mostly near misses, which get past the first checks."""

from facedown.protocol.encoding import pack

JUNK = [None, True, -1, 2**64 - 1, "x", b"", b"\xff" * 32, (), (None,), ((),), {}, {"a": 1}]


def parts_of(value):
    """Every part at every depth, with the path to it."""
    yield (), value
    if isinstance(value, dict | tuple | list):
        for key in value if isinstance(value, dict) else range(len(value)):
            yield from (((key, *path), part) for path, part in parts_of(value[key]))


def _with(value, path, change):
    if not path:
        return change(value)
    key, *rest = path
    if isinstance(value, dict):
        return value | {key: _with(value[key], rest, change)}
    return (*value[:key], _with(value[key], rest, change), *value[key + 1 :])


def mutated(value, random, seen):
    """The value with one part changed. `seen` holds parts of other values, to borrow from."""
    paths = [path for path, _ in parts_of(value)]
    while True:
        changed = _with(value, random.choice(paths), lambda part: _change(part, random, seen))
        if pack(changed) != pack(value):
            return changed


def _change(part, random, seen):
    alike = [each for each in random.choices(seen, k=20) if type(each) is type(part)]
    roll = random.random()
    if roll < 0.15 or part is None:
        return random.choice(JUNK)
    if roll < 0.5 and alike:
        return alike[0]
    if isinstance(part, int):
        return random.choice([min(part + 1, 99), part - 1, 0, random.randrange(12), 2**63])
    if isinstance(part, str):
        return random.choice([part.upper(), part[:-1], f"{part} ", f"\x1b[2J{part}\u202e", ""])
    if isinstance(part, bytes):
        at = random.randrange(len(part) or 1)
        cut = at - at % 32
        flipped = bytes(byte ^ 1 << random.randrange(8) for byte in part[at : at + 1])
        return random.choice(
            [
                part[:at] + flipped + part[at + 1 :],
                part[:cut] + random.choice([bytes(32), part[:32], b""]) + part[cut + 32 :],
                part + b"\0",
            ]
        )
    if isinstance(part, dict):
        key = random.choice([*part, "mix", "coin", "cards", "none"])
        return {k: v for k, v in part.items() if k != key} if key in part else part | {key: b""}
    at, extra = random.randrange(len(part) + 1), random.choice([*part, *alike, 0])
    return random.choice(
        [(*part[:at], *part[at + 1 :]), (*part[:at], extra, *part[at:]), (*part[::-1],), part[:at]]
    )
