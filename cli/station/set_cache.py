"""Keeps a large card set's parsed TOML, since each plain command would otherwise parse it again."""

import json
from contextlib import suppress
from hashlib import sha256

from facedown.engines.cardsets.card_set import CardSet
from facedown.p2p.errors import UserError
from facedown.p2p.storage.home import Home, write_whole

LARGE = 100_000  # bytes
_FOLDER = "cache"


def read_set(home: Home, reader: type[CardSet], toml: bytes, rules_version: int) -> CardSet:
    """Raises BadCardSet. The set is checked each time, and a stale or damaged copy is replaced."""
    if len(toml) < LARGE:
        return reader.from_toml(toml, rules_version)
    name = f"{reader.game}-set"
    with suppress(OSError):
        digest, _, parsed = (home.root / _FOLDER / name).read_bytes().partition(b"\n")
        if digest == _digest(toml, parsed):
            return reader(json.loads(parsed), rules_version)
    card_set = reader.from_toml(toml, rules_version)
    parsed = json.dumps(card_set.data).encode()
    with suppress(UserError):
        write_whole(home.folder(_FOLDER) / name, _digest(toml, parsed) + b"\n" + parsed)
    return card_set


def _digest(toml: bytes, parsed: bytes) -> bytes:
    return f"1 {sha256(toml).hexdigest()} {sha256(parsed).hexdigest()}".encode()
