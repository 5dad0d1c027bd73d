"""A deck as it is edited and stored: it names its platoons, which other decks may share."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import asdict, dataclass, field
from itertools import count
from typing import Any

from facedown.cli.station.parsing import key
from facedown.engines.muster.formats import Format
from facedown.engines.muster.groups import (
    COMPANIES,
    PLATOONS,
    Company,
    Deck,
    Irregulars,
    Override,
    Part,
    Platoon,
    Purpose,
    format_key,
)
from facedown.p2p.errors import UserError

USUAL = ""  # in place of a Format's name, for the choice that holds in all the others
_COMPANY_NAMES = ("Anchor", "Beacon", "Citadel")
_PLATOON_NAMES = "Alpha Bravo Delta Echo Foxtrot Juliet Kilo Lima Oscar Romeo Sierra Tango Victor"


@dataclass
class Group:
    """A Company, whose members are platoons, or the Irregulars, whose members are cards."""

    name: str = ""
    purpose: str = Purpose.GENERAL
    members: list[str] = field(default_factory=list)
    commander: str | None = None


class Force:
    """A working copy. Nothing is stored until the station keeps it."""

    def __init__(
        self,
        name: str,
        body: Mapping[str, Any],
        stored: Callable[[str], Platoon],
        taken: Iterable[str],
        format_called: Callable[[str], Format],
    ) -> None:
        """With no name it stands for no deck, and only its platoons are kept."""
        self.name = name
        self.purpose: str = body.get("purpose", Purpose.GENERAL)
        self.format: str = body.get("format", "")
        self.companies = [Group(**each) for each in body.get("companies", ())]
        self.hero: str | None = body.get("hero")
        self.irregulars = Group(**body.get("irregulars", {}))
        self.reinforcements: dict[str, list[str]] = body.get("reinforcements", {USUAL: []})
        self.vanguard: dict[str, list[str]] = body.get("vanguard", {USUAL: []})
        self.edited: dict[str, Platoon] = {}
        self.touched: str | None = None  # the platoon to draw in full, if the edit says
        self._stored, self._taken, self._format_called = stored, taken, format_called

    @property
    def built_for(self) -> Format:
        return self._format_called(self.format)

    def body(self) -> dict[str, Any]:
        return {
            "purpose": self.purpose,
            "format": self.format,
            "companies": [asdict(company) for company in self.companies],
            "hero": self.hero,
            "irregulars": asdict(self.irregulars),
            "reinforcements": self.reinforcements,
            "vanguard": self.vanguard,
        }

    def require_deck(self) -> None:
        if not self.name:
            raise UserError("That needs an open deck. Start one with `new NAME`, or `open NAME`.")

    def platoon(self, name: str) -> Platoon:
        return self.edited.get(name) or self._stored(name)

    def put(self, platoon: Platoon) -> None:
        self.edited[platoon.name] = platoon

    def new_platoon(self) -> str:
        taken = set(map(key, (*self._taken, *self.edited)))
        names = (
            f"{word} {n}".removesuffix(" 1") for n in count(1) for word in _PLATOON_NAMES.split()
        )
        name = next(name for name in names if key(name) not in taken)
        self.put(Platoon(name))
        return name

    def new_company(self, name: str = "") -> Group:
        self.require_deck()
        if len(self.companies) >= COMPANIES:
            raise UserError(f"{self.name} has its {COMPANIES} Companies already.")
        taken = {company.name for company in self.companies}
        self.companies.append(Group(name or next(n for n in _COMPANY_NAMES if n not in taken)))
        return self.companies[-1]

    def platoon_lists(self) -> Iterator[list[str]]:
        yield from (company.members for company in self.companies)
        yield from self.reinforcements.values()

    def platoon_names(self) -> list[str]:
        return list(dict.fromkeys(name for names in self.platoon_lists() for name in names))

    def cards_of(self, company: Group) -> list[str]:
        below = [card for name in company.members for card in self.platoon(name).cards]
        return [company.commander, *below] if company.commander else below

    def home_for(self, suits: Callable[[Group], bool]) -> list[str]:
        """Where a platoon goes when the player does not say."""
        with_room = [each for each in self.companies if len(each.members) < PLATOONS]
        if suited := list(filter(suits, with_room)):
            return suited[0].members
        if len(self.companies) < COMPANIES:
            return self.new_company().members
        return with_room[0].members if with_room else self.choice(Part.REINFORCEMENTS)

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

    def copy_from(self, deck: Deck, file: Callable[[Platoon], str]) -> None:
        """`file` stores a platoon and gives the name that it got."""
        self.purpose, self.hero, loose = deck.purpose, deck.hero, deck.irregulars
        self.companies = [
            Group(each.name, each.purpose, list(map(file, each.platoons)), each.commander)
            for each in deck.companies
        ]
        self.irregulars = Group(loose.name, loose.purpose, list(loose.enlisted))
        for choice in deck.choices():
            if choice.reinforcements is not None:
                self.reinforcements[choice.format] = list(map(file, choice.reinforcements))
            if choice.vanguard is not None:
                self.vanguard[choice.format] = list(choice.vanguard)

    def spelling(self, format_name: str) -> str:
        """As this deck spells the Format already, so that it never has two overrides for one."""
        known = (*self.reinforcements, *self.vanguard)
        return next((n for n in known if format_key(n) == format_key(format_name)), format_name)

    def choices(self, part: str) -> dict[str, list[str]]:
        return self.vanguard if part == Part.VANGUARD else self.reinforcements

    def choice(self, part: str, format_name: str = "") -> list[str]:
        """The Reinforcements or Vanguard in force, or a named Format's own, made if need be."""
        self.require_deck()
        choices = self.choices(part)
        if format_name:
            return choices.setdefault(self.spelling(format_name), list(choices[USUAL]))
        return choices.get(self.spelling(self.built_for.name), choices[USUAL])


def replaced(names: Iterable[str], old: str, new: str | None) -> list[str]:
    """With None for `new`, without `old`."""
    return list(filter(None, (new if name == old else name for name in names)))
