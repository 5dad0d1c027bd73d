"""A command of the station, which is the same in its shell and after `facedown station`."""

from collections.abc import Callable
from typing import Any, NamedTuple

Action = Callable[[Any, str], None]  # given the station and the rest of the line


class Verb(NamedTuple):
    name: str
    usage: str  # its capitals also say what Tab offers
    action: Action
    edits: bool
    aliases: tuple[str, ...]

    @property
    def help(self) -> list[str]:
        """A line in brief, then any further paragraphs."""
        return [" ".join(part.split()) for part in (self.action.__doc__ or "").split("\n\n")]


def verb(usage: str, *aliases: str, edits: bool = False) -> Callable[[Action], Verb]:
    return lambda action: Verb(usage.split()[0], usage, action, edits, aliases)
