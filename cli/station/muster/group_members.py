"""What each part of a deck holds, and changing it in place."""

from collections.abc import Iterator
from dataclasses import replace

from facedown.cli.station.muster.group_labels import Place
from facedown.cli.station.muster.stored_deck import Force, replaced
from facedown.cli.station.station import PLATOON
from facedown.engines.muster.groups import Part

Member = tuple[str, Place]  # a card and its group, or "" and a whole group


def holdings(force: Force, within: Place) -> Iterator[Member]:
    """Each card in that part of the deck, with its group."""
    whole = within.part == Part.DECK
    if within.part == Part.VANGUARD:
        yield from ((name, within) for name in force.choice(within.part, within.name))
    if force.hero and (whole or within.part == Part.HERO):
        yield force.hero, Place(Part.HERO)
    if whole or within.part == Part.IRREGULARS:
        yield from ((name, Place(Part.IRREGULARS)) for name in force.irregulars.members)
    for number, company in enumerate(force.companies):
        if company.commander and (whole or within == Place(Part.COMPANY, company=number)):
            yield company.commander, Place(Part.COMPANY, company=number)
    for platoon in platoons_in(force, within):
        yield from ((name, Place(PLATOON, platoon)) for name in force.platoon(platoon).cards)


def platoons_in(force: Force, within: Place) -> list[str]:
    if within.part == PLATOON:
        return [within.name]
    return [name for names in platoon_lists(force, within) for name in names]


def platoon_lists(force: Force, within: Place) -> list[list[str]]:
    """The lists of platoons in that part of the deck."""
    if within.part == Part.COMPANY:
        return [force.companies[within.company].members]
    if within.part == Part.REINFORCEMENTS:
        return [force.choice(within.part, within.name)]
    return list(force.platoon_lists()) if within.part == Part.DECK else [[]]


def exchange(force: Force, member: Member, new: str | None) -> None:
    """Put another card, or none, in a card's place."""
    old, place = member
    if place.part == PLATOON:
        platoon = force.platoon(place.name)
        leader = new if platoon.leader == old else platoon.leader
        force.put(
            replace(platoon, leader=leader, enlisted=tuple(replaced(platoon.enlisted, old, new)))
        )
        force.touched = place.name
    elif place.part == Part.COMPANY:
        force.companies[place.company].commander = new
    elif place.part == Part.HERO:
        force.hero = new
    elif place.part == Part.IRREGULARS:
        force.irregulars.members = replaced(force.irregulars.members, old, new)
    else:
        names = force.choice(place.part, place.name)
        names[:] = replaced(names, old, new)


def mend_vanguards(force: Force, before: set[str], new: str | None = None) -> None:
    """A card that has left the deck leaves its Vanguards too."""
    for gone in before.difference(force.deck().cards):
        for names in force.vanguard.values():
            names[:] = replaced(names, gone, None if new in names else new)
