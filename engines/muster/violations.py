"""A broken rule, with the group and the cards that it concerns."""

from collections.abc import Iterable
from dataclasses import dataclass
from enum import StrEnum

from facedown.engines.muster.groups import Post

_MOST_NAMED = 8


class Rule(StrEnum):
    # The Chain of Command.
    UNKNOWN = "unknown card"
    RANK = "wrong rank"
    MISSING = "incomplete"
    TOO_MANY = "too many"
    VERSE = "mixed 'Verses"
    SQUAD = "forms a Squad"
    HERO = "Hero not earned"
    DUPLICATE = "duplicate"
    # A Format.
    REINFORCEMENTS = "too few Reinforcements"
    COMPANIES = "too few Complete Companies"
    VANGUARD = "Vanguard not fielded"
    BANNED = "not allowed"
    POWER = "Deck Power out of range"


@dataclass(frozen=True)
class Violation:
    rule: Rule
    post: Post
    group: str  # the post in words
    fault: str  # what is wrong and what to do, for a tree that already shows the group
    cards: tuple[str, ...] = ()
    also: tuple[Post, ...] = ()  # the other groups that hold a duplicate

    @property
    def message(self) -> str:
        return f"{self.group}: {self.fault}"


def listed(names: Iterable[str], joint: str = "and") -> str:
    words = list(names)
    if len(words) > _MOST_NAMED:
        words[_MOST_NAMED - 1 :] = [f"{len(words) - _MOST_NAMED + 1} more"]
    return f"{', '.join(words[:-1])} {joint} {words[-1]}" if len(words) > 1 else "".join(words)
