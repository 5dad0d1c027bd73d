"""Keeps a card file that is slow to read, or each plain command would read it again."""

import json
from collections.abc import Sequence
from contextlib import suppress
from hashlib import sha256

from facedown.engines.cardfiles.card_file import read_card_file
from facedown.engines.cardfiles.contents import CardFile
from facedown.engines.cardsets.card_set import CardSet
from facedown.p2p.errors import UserError
from facedown.p2p.storage.home import Home, write_whole

LARGE = 100_000  # bytes
_FOLDER = "cache"


def read_set(
    home: Home, reader: type[CardSet], content: bytes, suffix: str, versions: Sequence[int]
) -> CardFile:
    """Raises BadCardSet. The set is checked each time, and a stale or damaged copy is replaced."""
    name = f"{reader.game}-set"
    with suppress(OSError):
        digest, _, stored = (home.root / _FOLDER / name).read_bytes().partition(b"\n")
        if digest == _digest(content, stored):
            release, *fields = json.loads(stored)
            if release == _release_for(found := CardFile(*fields)):
                return found
    found = read_card_file(reader, content, suffix, versions)
    if found.typed or len(content) >= LARGE:
        with suppress(UserError, TypeError, ValueError):  # bad TOML can hold what JSON cannot
            stored = json.dumps([_release_for(found), *found._replace(card_set=None)]).encode()
            write_whole(home.folder(_FOLDER) / name, _digest(content, stored) + b"\n" + stored)
    return found


def _release_for(found: CardFile) -> str:
    """Another release may read a text otherwise, or add it to other built-in cards."""
    if not found.typed:
        return ""
    from importlib.metadata import version

    return version("facedown")


def _digest(content: bytes, stored: bytes) -> bytes:
    return f"2 {sha256(content).hexdigest()} {sha256(stored).hexdigest()}".encode()
