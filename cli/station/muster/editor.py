"""A working copy of a stored deck, with the labels that its tree gives to its groups."""

import re
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import replace
from itertools import count
from typing import Any, NamedTuple

from facedown.cli.station.parsing import Tokens, key
from facedown.cli.station.station import PLATOON
from facedown.engines.muster.autofill.mutable_deck import USUAL, Group, MutableDeck
from facedown.engines.muster.chain import Roster, verse_of
from facedown.engines.muster.formats import Format
from facedown.engines.muster.groups import COMPANIES, PLATOONS, Deck, Part, Platoon, format_key
from facedown.p2p.errors import UserError

_COMPANY_NAMES = ("Anchor", "Beacon", "Citadel")
_PLATOON_NAMES = "Alpha Bravo Delta Echo Foxtrot Juliet Kilo Lima Oscar Romeo Sierra Tango Victor"
LABEL = re.compile(r"(?:c|company ?)([1-3])|([1-3])([a-c])|r([12])", re.IGNORECASE)


class Place(NamedTuple):
    part: str  # a Part, or PLATOON
    name: str = ""  # of a platoon, or of the Format that Reinforcements or a Vanguard are for
    company: int = 0


Member = tuple[str, Place]  # a card and its group, or "" and a whole group


def address(company: int | None, platoon: int) -> str:
    """The label of a platoon's place: 1a to 3c, or r1 and r2."""
    if company is None:
        return f"r{platoon + 1}"
    return f"{company + 1}{chr(ord('a') + platoon)}" if platoon < 26 else ""


class DeckEditor(MutableDeck):
    """Nothing is stored until the station keeps it."""

    def __init__(
        self,
        name: str,
        body: Mapping[str, Any],
        roster: Roster,
        stored: Callable[[str], Platoon],
        taken: Iterable[str],
        format_called: Callable[[str], Format],
    ) -> None:
        """With no name it stands for no deck, and only its platoons are kept."""
        super().__init__(name, body, stored)
        self.touched: str | None = None  # the platoon to draw in full, if the edit says
        self._roster, self._taken, self._format_called = roster, taken, format_called

    @property
    def built_for(self) -> Format:
        return self._format_called(self.format)

    def require_deck(self) -> None:
        if not self.name:
            raise UserError("That needs an open deck. Start one with `new NAME`, or `open NAME`.")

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

    def verse_of(self, company: Group) -> str:
        return verse_of(self.cards_of(company), self._roster)

    def suits(self, company: Group, verse: str) -> bool:
        return self.verse_of(company) in ("", verse) or not verse

    def home_for(self, verse: str) -> list[str]:
        """Where a platoon goes when the player does not say."""
        self.require_deck()
        with_room = [each for each in self.companies if len(each.members) < PLATOONS]
        if suited := [each for each in with_room if self.suits(each, verse)]:
            return suited[0].members
        if len(self.companies) < COMPANIES:
            return self.new_company().members
        return with_room[0].members if with_room else self.choice(Part.REINFORCEMENTS)

    def copy_from(self, deck: Deck, store: Callable[[Platoon], str]) -> None:
        """`store` stores a platoon and gives the name that it got."""
        self.purpose, self.hero, loose = deck.purpose, deck.hero, deck.irregulars
        self.companies = [
            Group(each.name, each.purpose, list(map(store, each.platoons)), each.commander)
            for each in deck.companies
        ]
        self.irregulars = Group(loose.name, loose.purpose, list(loose.enlisted))
        for choice in deck.choices():
            if choice.reinforcements is not None:
                self.reinforcements[choice.format] = list(map(store, choice.reinforcements))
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

    def named_places(self) -> Iterator[tuple[str, Place]]:
        if not self.name:
            return
        for part in Part:
            if part is not Part.COMPANY:
                yield part.lower(), Place(part)
        yield self.name, Place(Part.DECK)
        if self.irregulars.name:
            yield self.irregulars.name, Place(Part.IRREGULARS)
        for number, company in enumerate(self.companies):
            yield company.name, Place(Part.COMPANY, company=number)
        for name in self.platoon_names():
            yield name, Place(PLATOON, name)

    def platoons_by_label(self) -> dict[str, str]:
        if not self.name:
            return {}
        lists: list[tuple[int | None, list[str]]] = [
            *enumerate(company.members for company in self.companies),
            (None, self.choice(Part.REINFORCEMENTS)),
        ]
        return {
            address(number, at): name for number, names in lists for at, name in enumerate(names)
        }

    def _label(self, text: Tokens) -> re.Match[str] | None:
        """In quotes, "company 1" is a name."""
        (bare,) = text.pieces(text.strip())
        return LABEL.fullmatch(bare) if self.name and not bare.quoted else None

    def slot(self, text: Tokens) -> tuple[list[str], int] | None:
        """The list and the position that a label such as 2b or r1 stands for."""
        if not (label := self._label(text)) or label[1]:
            return None
        if label[4]:
            return self.choice(Part.REINFORCEMENTS), int(label[4]) - 1
        while len(self.companies) < int(label[2]):
            self.new_company()
        return self.companies[int(label[2]) - 1].members, "abc".index(label[3].lower())

    def labelled(self, text: Tokens, *, make: bool) -> Place | None:
        """`make` starts the group if its place is still empty."""
        if not (label := self._label(text)):
            return None
        empty = UserError(f"{self.name} has no {text.strip().lower()} yet.")
        if int(label[1] or label[2] or 0) > len(self.companies) and not make:
            raise empty
        if found := self.slot(text):
            names, at = found
            if at >= len(names) and not make:
                raise empty
            while at >= len(names):
                names.append(self.new_platoon())
            return Place(PLATOON, names[at])
        while len(self.companies) < int(label[1]):
            self.new_company()
        return Place(Part.COMPANY, company=int(label[1]) - 1)

    def holdings(self, within: Place) -> Iterator[Member]:
        """Each card in that part of the deck, with its group."""
        whole = within.part == Part.DECK
        if within.part == Part.VANGUARD:
            yield from ((name, within) for name in self.choice(within.part, within.name))
        if self.hero and (whole or within.part == Part.HERO):
            yield self.hero, Place(Part.HERO)
        if whole or within.part == Part.IRREGULARS:
            yield from ((name, Place(Part.IRREGULARS)) for name in self.irregulars.members)
        for number, company in enumerate(self.companies):
            if company.commander and (whole or within == Place(Part.COMPANY, company=number)):
                yield company.commander, Place(Part.COMPANY, company=number)
        for platoon in self.platoons_in(within):
            yield from ((name, Place(PLATOON, platoon)) for name in self.platoon(platoon).cards)

    def platoons_in(self, within: Place) -> list[str]:
        if within.part == PLATOON:
            return [within.name]
        return [name for names in self.platoon_lists_in(within) for name in names]

    def platoon_lists_in(self, within: Place) -> list[list[str]]:
        if within.part == Part.COMPANY:
            return [self.companies[within.company].members]
        if within.part == Part.REINFORCEMENTS:
            return [self.choice(within.part, within.name)]
        return list(self.platoon_lists()) if within.part == Part.DECK else [[]]

    def exchange(self, member: Member, new: str | None) -> None:
        """Put another card, or none, in a card's place."""
        old, place = member
        if place.part == PLATOON:
            platoon = self.platoon(place.name)
            leader = new if platoon.leader == old else platoon.leader
            enlisted = tuple(replaced(platoon.enlisted, old, new))
            self.put(replace(platoon, leader=leader, enlisted=enlisted))
            self.touched = place.name
        elif place.part == Part.COMPANY:
            self.companies[place.company].commander = new
        elif place.part == Part.HERO:
            self.hero = new
        elif place.part == Part.IRREGULARS:
            self.irregulars.members = replaced(self.irregulars.members, old, new)
        else:
            names = self.choice(place.part, place.name)
            names[:] = replaced(names, old, new)

    def mend_vanguards(self, before: set[str], new: str | None = None) -> None:
        """A card that has left the deck leaves its Vanguards too."""
        for gone in before.difference(self.deck().cards):
            for names in self.vanguard.values():
                names[:] = replaced(names, gone, None if new in names else new)


def replaced(names: Iterable[str], old: str, new: str | None) -> list[str]:
    """With None for `new`, without `old`."""
    return list(filter(None, (new if name == old else name for name in names)))
