"""Finds what a deck holds by name, and changes it in place."""

from collections.abc import Iterator
from dataclasses import replace

from facedown.cli.station.muster.force import Force, Place, named_places
from facedown.cli.station.muster.manager import MusterStation
from facedown.cli.station.muster.places import (
    choice_at,
    default_place,
    labelled,
    place_called,
    slot,
)
from facedown.cli.station.station import PLATOON
from facedown.cli.station.typed import Index, listed, pick
from facedown.engines.muster.groups import Part


def holdings(station: MusterStation, force: Force, within: Place) -> Iterator[tuple[str, Place]]:
    """Each card in that part of the deck, with its group."""
    whole = within.part == Part.DECK
    if within.part == Part.VANGUARD:
        yield from ((name, within) for name in choice_at(station, force, within))
    if force.hero and (whole or within.part == Part.HERO):
        yield force.hero, Place(Part.HERO)
    if whole or within.part == Part.IRREGULARS:
        yield from ((name, Place(Part.IRREGULARS)) for name in force.irregulars.members)
    for number, company in enumerate(force.companies):
        if company.commander and (whole or within == Place(Part.COMPANY, company=number)):
            yield company.commander, Place(Part.COMPANY, company=number)
    for platoon in platoons_in(station, force, within):
        yield from ((name, Place(PLATOON, platoon)) for name in force.platoon(platoon).cards)


def platoons_in(station: MusterStation, force: Force, within: Place) -> list[str]:
    if within.part == PLATOON:
        return [within.name]
    return [name for names in _lists(station, force, within) for name in names]


def _lists(station: MusterStation, force: Force, within: Place) -> list[list[str]]:
    """The lists of platoons in that part of the deck."""
    if within.part == Part.COMPANY:
        return [force.companies[within.company].members]
    if within.part == Part.REINFORCEMENTS:
        return [choice_at(station, force, within)]
    return list(force.platoon_lists()) if within.part == Part.DECK else [[]]


Member = tuple[str, Place]  # a card and its group, or "" and a whole group


def members_called(station: MusterStation, force: Force, text: str, source: str) -> list[Member]:
    within = place_called(station, force, source) if source else default_place(station)
    named = [(card, (card, place)) for card, place in holdings(station, force, within)]
    held = {name for names in _lists(station, force, within) for name in names}
    named += [(name, ("", Place(PLATOON, name))) for name in sorted(held)]
    if within.part == Part.DECK:
        groups = (Part.COMPANY, Part.HERO, Part.IRREGULARS)
        named += [(name, ("", at)) for name, at in named_places(force) if at.part in groups]
    index = Index(named)

    def member(item: str) -> Member:
        if place := labelled(station, force, item, make=False):
            return "", place
        if not index.exactly(item) and (row := station.by_number(item)):
            item = row[1]
        card, place = pick(item, "card or group there", index, label=in_its_group)
        return (force.hero or "", place) if place.part == Part.HERO else (card, place)

    items = listed(text, lambda part: bool(index.exactly(part)) or part.isdecimal())
    return list(dict.fromkeys(map(member, items or [""])))


def in_its_group(member: Member) -> str:
    card, place = member
    group = f"c{place.company + 1}" if place.part == Part.COMPANY else place.name or place.part
    return f"`{card} from {group}`" if card else group


def exchange(station: MusterStation, force: Force, member: Member, new: str | None) -> None:
    """Put another card, or none, in a card's place."""
    old, place = member
    if place.part == PLATOON:
        platoon = force.platoon(place.name)
        enlisted = filter(None, (new if name == old else name for name in platoon.enlisted))
        leader = new if platoon.leader == old else platoon.leader
        force.put(replace(platoon, leader=leader, enlisted=tuple(enlisted)))
        station.opened = station.opened._replace(part=place.name)
    elif place.part == Part.COMPANY:
        force.companies[place.company].commander = new
    elif place.part == Part.HERO:
        force.hero = new
    elif place.part == Part.IRREGULARS:
        _replace(force.irregulars.members, old, new)
    else:
        _replace(choice_at(station, force, place), old, new)


def _replace(names: list[str], old: str, new: str | None) -> None:
    names[:] = filter(None, (new if name == old else name for name in names))


def seat_of(station: MusterStation, force: Force, name: str, source: str) -> tuple[list[str], int]:
    """Where a platoon stands. If it stands twice, the later, unless a label says which."""
    if found := slot(station, force, source):
        return found
    within = place_called(station, force, source) if source else Place(Part.DECK)
    names = [names for names in _lists(station, force, within) if name in names][-1]
    return names, len(names) - 1 - names[::-1].index(name)


def mend_vanguards(force: Force, before: set[str], new: str | None = None) -> None:
    """A card that has left the deck leaves its Vanguards too."""
    for gone in before.difference(force.deck().cards):
        for names in force.vanguard.values():
            _replace(names, gone, None if new in names else new)
