"""Every game that this release plays or verifies."""

from facedown.engines.game import Game, Unsupported
from facedown.engines.lazy import Lazy

GAMES = Lazy[str, type[Game]](
    {
        "battlecon": "facedown.engines.battlecon.game.BattleCON",
        "soldiers": "facedown.engines.soldiers.game.Soldiers",
        "keeps": "facedown.engines.keeps.game.Keeps",
        "cities": "facedown.engines.cities.game.Cities",
        "muster": "facedown.engines.muster.game.Muster",
    }
)


def find_game(name: str, rules_version: int) -> type[Game]:
    """Raises Unsupported."""
    if not (game := GAMES.get(name)):
        raise Unsupported(f"this facedown has no game called {name!a}")
    if rules_version not in game.rules_versions:
        raise Unsupported(
            f"the match uses version {rules_version} of {game.title}'s rules "
            f"and this facedown has version {game.rules_versions[-1]}"
        )
    return game
