"""Every game that this release plays or verifies."""

from facedown.engines.game import Game, Unsupported
from facedown.engines.lazy import Lazy

# An old rules version stays listed, ahead of its successor, so that its logs still verify.
_VERSIONS = Lazy[tuple[str, int], type[Game]](
    {
        ("battlecon", 1): "facedown.engines.battlecon.game.BattleCON",
        ("soldiers", 1): "facedown.engines.soldiers.game.Soldiers",
        ("keeps", 1): "facedown.engines.keeps.game.Keeps",
        ("cities", 1): "facedown.engines.cities.game.Cities",
        ("muster", 1): "facedown.engines.muster.game.Muster",
    }
)

GAMES = Lazy[str, type[Game]]({name: path for (name, _), path in _VERSIONS.paths.items()})


def find_game(name: str, rules_version: int) -> type[Game]:
    """Raises Unsupported."""
    if game := _VERSIONS.get((name, rules_version)):
        return game
    if name not in GAMES:
        raise Unsupported(f"this facedown has no game called {name!a}")
    ours = GAMES[name]
    raise Unsupported(
        f"the match uses version {rules_version} of {ours.title}'s rules "
        f"and this facedown has version {ours.rules_version}"
    )
