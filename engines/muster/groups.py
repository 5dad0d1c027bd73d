"""Command groups and decks. They name their cards, and may be incomplete or illegal."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from enum import StrEnum
from typing import NamedTuple

from facedown.engines.words import typed_name

ENLISTED = 7  # in a Platoon, and at most among the Irregulars
PLATOONS = 3  # in a Company
COMPANIES = 3  # in a Battalion
REINFORCEMENTS = 2  # Platoons, at most
MAX_VANGUARD = 99  # a whole deck
MAX_OVERRIDES = 50
MAX_GROUP_NAME = 40


class Purpose(StrEnum):
    GENERAL = "General"
    ATTACKERS = "Attackers"
    DEFENDERS = "Defenders"
    ANTI_VEHICLE = "Anti-Vehicle"
    ANTI_PERSONNEL = "Anti-Personnel"
    ARTILLERY = "Artillery"
    SCOUTS = "Scouts"
    SUPPORT = "Support"
    RESERVE = "Reserve"


@dataclass(frozen=True)
class Platoon:
    name: str = ""
    purpose: Purpose = Purpose.GENERAL
    leader: str | None = None
    enlisted: tuple[str, ...] = ()

    @property
    def cards(self) -> tuple[str, ...]:
        return (self.leader, *self.enlisted) if self.leader else self.enlisted

    def with_card(self, name: str, *, leads: bool) -> "Platoon":
        if leads:
            return replace(self, leader=name)
        return replace(self, enlisted=(*self.enlisted, name))


@dataclass(frozen=True)
class Company:
    name: str = ""
    purpose: Purpose = Purpose.GENERAL
    commander: str | None = None
    platoons: tuple[Platoon, ...] = ()

    @property
    def cards(self) -> tuple[str, ...]:
        below = tuple(name for platoon in self.platoons for name in platoon.cards)
        return (self.commander, *below) if self.commander else below


@dataclass(frozen=True)
class Irregulars:
    name: str = ""
    purpose: Purpose = Purpose.GENERAL
    enlisted: tuple[str, ...] = ()


@dataclass(frozen=True)
class Override:
    """What a deck brings to one Format in place of its usual choice. None keeps the usual."""

    format: str
    reinforcements: tuple[Platoon, ...] | None = None
    vanguard: tuple[str, ...] | None = None


class Part(StrEnum):
    DECK = "Deck"
    COMPANY = "Company"
    HERO = "Hero"
    IRREGULARS = "Irregulars"
    REINFORCEMENTS = "Reinforcements"
    VANGUARD = "Vanguard"


class Post(NamedTuple):
    """Where a group stands in a deck. Positions count from 0."""

    part: Part = Part.DECK
    company: int | None = None
    platoon: int | None = None  # within the Company or the Reinforcements
    format: str = ""  # as an Override spells it, or empty for the usual choice


@dataclass(frozen=True)
class Deck:
    name: str = ""
    purpose: Purpose = Purpose.GENERAL
    companies: tuple[Company, ...] = ()
    hero: str | None = None
    irregulars: Irregulars = Irregulars()
    reinforcements: tuple[Platoon, ...] = ()
    vanguard: tuple[str, ...] = ()
    overrides: tuple[Override, ...] = ()

    def override(self, format_name: str) -> Override:
        """An empty one if the deck has none for that Format."""
        wanted = format_key(format_name)
        found = (each for each in self.overrides if format_key(each.format) == wanted)
        return next(found, Override(format_name))

    def for_format(self, format_name: str) -> "Deck":
        """The deck with that Format's Reinforcements and Vanguard, and no overrides."""
        own = self.override(format_name)
        platoons = self.reinforcements if own.reinforcements is None else own.reinforcements
        vanguard = self.vanguard if own.vanguard is None else own.vanguard
        return replace(self, reinforcements=platoons, vanguard=vanguard, overrides=())

    def members(self) -> Iterator[tuple[Post, str]]:
        """Every card and its group, overrides included. A Vanguard only points at these."""
        for number, company in enumerate(self.companies):
            if company.commander:
                yield Post(Part.COMPANY, number), company.commander
            for at, platoon in enumerate(company.platoons):
                yield from ((Post(Part.COMPANY, number, at), name) for name in platoon.cards)
        if self.hero:
            yield Post(Part.HERO), self.hero
        yield from ((Post(Part.IRREGULARS), name) for name in self.irregulars.enlisted)
        for choice in self.choices():
            for at, platoon in enumerate(choice.reinforcements or ()):
                post = Post(Part.REINFORCEMENTS, None, at, choice.format)
                yield from ((post, name) for name in platoon.cards)

    @property
    def cards(self) -> tuple[str, ...]:
        """The names that a player must own, each once."""
        return tuple(dict.fromkeys(name for _, name in self.members()))

    def choices(self) -> tuple[Override, ...]:
        """The usual Reinforcements and Vanguard, under no Format's name, then the overrides."""
        return (Override("", self.reinforcements, self.vanguard), *self.overrides)

    def label(self, post: Post) -> str:
        """The group as a message names it: Platoon 2 "Anvil" of Company 1 "Forge"."""
        if post.company is not None:
            company = self.companies[post.company]
            whole = titled(f"Company {post.company + 1}", company.name)
            if post.platoon is None:
                return whole
            name = company.platoons[post.platoon].name
            return f"{titled(f'Platoon {post.platoon + 1}', name)} of {whole}"
        suffix = f" for {post.format}" if post.format else ""
        if post.platoon is not None:
            choice = next(each for each in self.choices() if each.format == post.format)
            name = (choice.reinforcements or ())[post.platoon].name
            return titled(f"Reinforcement Platoon {post.platoon + 1}", name) + suffix
        name = self.irregulars.name if post.part is Part.IRREGULARS else ""
        return titled(post.part, name) + suffix


def format_key(name: str) -> str:
    """Spaces and hyphens do not count, so that `commander-1` needs no quotes."""
    return "".join(typed_name(name).replace("-", " ").replace("_", " ").split())


def titled(kind: str, name: str) -> str:
    return f'{kind} "{name}"' if name else str(kind)
