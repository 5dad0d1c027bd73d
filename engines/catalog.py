"""Every game that this release plays or verifies."""

from facedown.engines.battlecon.game import BattleCON
from facedown.engines.cities.game import Cities
from facedown.engines.game import Game, Unsupported
from facedown.engines.keeps.game import Keeps
from facedown.engines.muster.game import Muster
from facedown.engines.soldiers.game import Soldiers

# An old rules version stays listed, ahead of its successor, so that its logs still verify.
_VERSIONS: tuple[type[Game], ...] = (BattleCON, Soldiers, Keeps, Cities, Muster)

GAMES: dict[str, type[Game]] = {game.name: game for game in _VERSIONS}


def find_game(name: str, rules_version: int) -> type[Game]:
    """Raises Unsupported."""
    for game in _VERSIONS:
        if (game.name, game.rules_version) == (name, rules_version):
            return game
    if name not in GAMES:
        raise Unsupported(f"this facedown has no game called {name!a}")
    ours = GAMES[name]
    raise Unsupported(
        f"the match uses version {rules_version} of {ours.title}'s rules "
        f"and this facedown has version {ours.rules_version}"
    )
