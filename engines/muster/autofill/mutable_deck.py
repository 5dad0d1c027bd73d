"""A deck that is changed in place, and that refers to its platoons by name."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator, Mapping
from dataclasses import asdict, dataclass, field
from typing import Any

from facedown.engines.muster.groups import Company, Deck, Irregulars, Override, Platoon, Purpose

USUAL = ""  # in place of a Format's name, for the choice that holds in all the others
_ByFormat = dict[str, list[str]]


@dataclass
class Group:
    """A Company, whose members are platoons, or the Irregulars, whose members are cards."""

    name: str = ""
    purpose: str = Purpose.GENERAL
    members: list[str] = field(default_factory=list)
    commander: str | None = None


class MutableDeck(ABC):
    """Its `edited` platoons stand in for the `stored` ones. A subclass names new groups."""

    def __init__(self, name: str, body: Mapping[str, Any], stored: Callable[[str], Platoon]):
        self.name, self.purpose = name, body.get("purpose", Purpose.GENERAL)
        self.format: str = body.get("format", "")
        self.companies = [Group(**each) for each in body.get("companies", ())]
        self.hero: str | None = body.get("hero")
        self.irregulars = Group(**body.get("irregulars", {}))
        self.reinforcements: _ByFormat = body.get("reinforcements", {USUAL: []})
        self.vanguard: _ByFormat = body.get("vanguard", {USUAL: []})
        self.edited: dict[str, Platoon] = {}
        self._stored = stored

    def body(self) -> dict[str, Any]:
        """The deck as plain data, from which it can be made again."""
        return {
            "purpose": self.purpose,
            "format": self.format,
            "companies": [asdict(company) for company in self.companies],
            "hero": self.hero,
            "irregulars": asdict(self.irregulars),
            "reinforcements": self.reinforcements,
            "vanguard": self.vanguard,
        }

    def platoon(self, name: str) -> Platoon:
        return self.edited.get(name) or self._stored(name)

    def put(self, platoon: Platoon) -> None:
        self.edited[platoon.name] = platoon

    @abstractmethod
    def new_platoon(self) -> str: ...

    @abstractmethod
    def new_company(self) -> Group: ...

    @abstractmethod
    def choice(self, part: str) -> list[str]:
        """The Reinforcements or Vanguard in force."""

    def platoon_lists(self) -> Iterator[list[str]]:
        yield from (company.members for company in self.companies)
        yield from self.reinforcements.values()

    def platoon_names(self) -> list[str]:
        return list(dict.fromkeys(name for names in self.platoon_lists() for name in names))

    def cards_of(self, company: Group) -> list[str]:
        below = [card for name in company.members for card in self.platoon(name).cards]
        return [company.commander, *below] if company.commander else below

    def deck(self) -> Deck:
        def platoons(names: list[str]) -> tuple[Platoon, ...]:
            return tuple(map(self.platoon, names))

        def override(name: str) -> Override:
            extra, vanguard = self.reinforcements.get(name), self.vanguard.get(name)
            return Override(
                name,
                None if extra is None else platoons(extra),
                None if vanguard is None else tuple(vanguard),
            )

        loose = self.irregulars
        return Deck(
            self.name,
            Purpose(self.purpose),
            tuple(
                Company(each.name, Purpose(each.purpose), each.commander, platoons(each.members))
                for each in self.companies
            ),
            self.hero,
            Irregulars(loose.name, Purpose(loose.purpose), tuple(loose.members)),
            platoons(self.reinforcements[USUAL]),
            tuple(self.vanguard[USUAL]),
            tuple(map(override, sorted({*self.reinforcements, *self.vanguard} - {USUAL}))),
        )
