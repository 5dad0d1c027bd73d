"""A table of classes that imports each on first use, so a command loads only the game it needs."""

from collections.abc import Iterator, Mapping
from importlib import import_module
from typing import TypeVar

K = TypeVar("K")
T = TypeVar("T")


class Lazy(Mapping[K, T]):
    def __init__(self, paths: dict[K, str]) -> None:
        """Each path is a module's name, a dot and a name in that module."""
        self.paths = paths

    def __getitem__(self, key: K) -> T:
        module, _, name = self.paths[key].rpartition(".")
        found: T = getattr(import_module(module), name)
        return found

    def __iter__(self) -> Iterator[K]:
        return iter(self.paths)

    def __len__(self) -> int:
        return len(self.paths)
