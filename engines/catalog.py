"""Every game that this release plays or verifies."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import suppress
from importlib import import_module
from typing import TypeVar

from facedown.engines.cardsets.fields import BadCardSet
from facedown.engines.game import Game, Unsupported

T = TypeVar("T")


class _LazyGames(Mapping[str, type[Game]]):
    """Imports each game on first use, so a command loads only the one it needs."""

    def __init__(self, paths: dict[str, str]) -> None:
        """Each path is a module's name, a dot and a name in that module."""
        self.paths = paths

    def __getitem__(self, key: str) -> type[Game]:
        module, _, name = self.paths[key].rpartition(".")
        found: type[Game] = getattr(import_module(module), name)
        return found

    def __iter__(self) -> Iterator[str]:
        return iter(self.paths)

    def __len__(self) -> int:
        return len(self.paths)


GAMES = _LazyGames(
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


def under_oldest(versions: Sequence[int], attempt: Callable[[int], T]) -> T:
    """If every version refuses, the newest says why."""
    for version in versions[:-1]:
        with suppress(BadCardSet, Unsupported):
            return attempt(version)
    return attempt(versions[-1])
