"""Every game that this release plays or verifies."""

from collections.abc import Mapping

from facedown.engines.battlecon.game import BattleCON
from facedown.engines.game import Game, Unsupported

# An old rules version stays listed, ahead of its successor, so that its logs still verify.
_VERSIONS: tuple[type[Game], ...] = (BattleCON,)

GAMES: dict[str, type[Game]] = {game.name: game for game in _VERSIONS}


def new_game(name: str, rules_version: int, options: Mapping[str, object]) -> Game:
    """Raises Unsupported."""
    for game in _VERSIONS:
        if (game.name, game.rules_version) == (name, rules_version):
            return game(options)
    if name not in GAMES:
        raise Unsupported(f"this facedown has no game called {name!a}")
    ours = GAMES[name]
    raise Unsupported(
        f"the match uses version {rules_version} of {ours.title}'s rules "
        f"and this facedown has version {ours.rules_version}"
    )
