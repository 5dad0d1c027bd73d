"""Every cheat, in the order of docs/reference/cheats.md."""

from facedown.cli.demo.cheats import (
    abilities,
    battlecon,
    cards,
    cities,
    entries,
    fingerprints,
    keeps,
    lists,
    logs,
    muster,
    seals,
    soldiers,
)
from facedown.cli.demo.cheats.cheat import Cheat

_MODULES = (
    entries,
    seals,
    lists,
    fingerprints,
    cards,
    battlecon,
    soldiers,
    keeps,
    cities,
    abilities,
    muster,
    logs,
)

GALLERY: dict[str, Cheat] = {cheat.name: cheat for each in _MODULES for cheat in each.CHEATS}


def cheats_in(game: str) -> dict[str, Cheat]:
    return {name: cheat for name, cheat in GALLERY.items() if game in cheat.games}
