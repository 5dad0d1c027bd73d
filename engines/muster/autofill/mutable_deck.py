"""A deck that is changed in place, and that refers to its platoons by name."""

from abc import ABC, abstractmethod
from collections.abc import Iterator
from dataclasses import dataclass, field

from facedown.engines.muster.groups import Company, Deck, Irregulars, Override, Platoon, Purpose

USUAL = ""  # in place of a Format's name, for the choice that holds in all the others


@dataclass
class Group:
    """A Company, whose members are platoons, or the Irregulars, whose members are cards."""

    name: str = ""
    purpose: str = Purpose.GENERAL
    members: list[str] = field(default_factory=list)
    commander: str | None = None


class MutableDeck(ABC):
    """A subclass says where the platoons are kept, and names new groups."""

    name: str
    purpose: str
    companies: list[Group]
    hero: str | None
    irregulars: Group
    reinforcements: dict[str, list[str]]  # by Format
    vanguard: dict[str, list[str]]  # likewise

    @abstractmethod
    def platoon(self, name: str) -> Platoon: ...

    @abstractmethod
    def put(self, platoon: Platoon) -> None: ...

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
