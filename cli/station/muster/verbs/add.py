"""Puts cards and platoons into a deck, each where its rank belongs."""

from dataclasses import replace

from facedown.cli.station.muster.card_totals import verse_of
from facedown.cli.station.muster.group_labels import Place, address, slot
from facedown.cli.station.muster.group_lookup import cut, default_place, place_called
from facedown.cli.station.muster.station import MusterStation
from facedown.cli.station.muster.stored_deck import Force, Group
from facedown.cli.station.parsing import some
from facedown.cli.station.station import CARD, PLATOON
from facedown.cli.station.verbs import verb
from facedown.engines.muster.cards import Card, Rank
from facedown.engines.muster.groups import ENLISTED, Part, Platoon
from facedown.p2p.errors import UserError


def _has_room(platoon: Platoon, card: Card) -> bool:
    return not platoon.leader if card.rank is Rank.LEADER else len(platoon.enlisted) < ENLISTED


def _suits(station: MusterStation, force: Force, company: Group, verse: str) -> bool:
    return verse_of(force.cards_of(company), station.roster) in ("", verse) or not verse


def station_platoon(station: MusterStation, force: Force, name: str, verse: str) -> None:
    force.require_deck()
    force.home_for(lambda each: _suits(station, force, each, verse)).append(name)


def _platoon_for(station: MusterStation, force: Force, card: Card, place: Place) -> str:
    """The one last touched if it has room, then any of the card's 'Verse, then a new one."""
    names = force.platoon_names()
    if place.part == Part.COMPANY:
        names = force.companies[place.company].members
    elif place.part == Part.REINFORCEMENTS:
        names = force.choice(place.part, place.name)
    with_room = [name for name in names if _has_room(force.platoon(name), card)]
    if (touched := force.touched or station.opened.part) in with_room:
        return touched
    for name in with_room:
        if verse_of(force.platoon(name).cards, station.roster) in ("", card.verse):
            return name
    name = force.new_platoon()
    if place.part == Part.DECK:
        station_platoon(station, force, name, card.verse)
    else:
        names.append(name)
    return name


def _company_for(station: MusterStation, force: Force, card: Card) -> Group:
    free = [each for each in force.companies if not each.commander]
    suited = [each for each in free if _suits(station, force, each, card.verse)]
    return next(iter(suited or free), None) or force.new_company()


def _add_card(station: MusterStation, force: Force, card: Card, place: Place) -> str:
    """Says where it went."""
    old, names = None, list[str]()
    if place.part in (Part.VANGUARD, Part.IRREGULARS):
        vanguard = place.part == Part.VANGUARD
        names = force.choice(place.part, place.name) if vanguard else force.irregulars.members
        where = f"the {place.part}"
    elif card.rank is Rank.HERO and place.part in (Part.DECK, Part.HERO):
        old, force.hero, where = force.hero, card.name, f"{force.name} as its Hero"
    elif card.rank is Rank.COMMANDER and place.part in (Part.DECK, Part.COMPANY):
        chosen = place.part == Part.COMPANY
        company = force.companies[place.company] if chosen else _company_for(station, force, card)
        old, company.commander = company.commander, card.name
        where = f"{company.name} as its Commander"
    elif card.rank in (Rank.HERO, Rank.COMMANDER) or place.part == Part.HERO:
        raise UserError(
            f"{card.name} has the rank {card.rank}, and that group has no place for it."
        )
    else:
        where = place.name if place.part == PLATOON else _platoon_for(station, force, card, place)
        platoon, names = force.platoon(where), list(force.platoon(where).cards)
        if card.rank is Rank.LEADER:
            old = platoon.leader
            force.put(replace(platoon, leader=card.name))
        else:
            force.put(replace(platoon, enlisted=(*platoon.enlisted, card.name)))
        force.touched = where
    if card.name in (old, *names):
        raise UserError(f"{card.name} is in {where} already.")
    names.append(card.name)
    return f"{where}, in place of {old}" if old else where


def _add_platoon(station: MusterStation, force: Force, name: str, target: str) -> str:
    force.require_deck()
    if found := slot(force, target):
        names, at = found
        at = min(at, len(names))  # a Company has no gaps
        names.insert(at, name)
        return address(None if target.lower().startswith("r") else int(target[0]) - 1, at)
    place = place_called(station, force, target, make=True) if target else Place(Part.DECK)
    if place.part == Part.COMPANY:
        force.companies[place.company].members.append(name)
        return force.companies[place.company].name
    if place.part == Part.REINFORCEMENTS:
        force.choice(place.part, place.name).append(name)
        return "the Reinforcements"
    if place.part != Part.DECK:
        raise UserError(f"{name} is a platoon, so it goes in a Company or the Reinforcements.")
    station_platoon(station, force, name, verse_of(force.platoon(name).cards, station.roster))
    return force.name


def add_one(station: MusterStation, force: Force, kind: str, name: str, target: str) -> str:
    if kind == PLATOON:
        return _add_platoon(station, force, name, target)
    place = place_called(station, force, target, make=True) if target else default_place(station)
    return _add_card(station, force, station.roster.cards[name], place)


def tell_where(station: MusterStation, done: str, went: list[tuple[str, str]]) -> None:
    for where in dict.fromkeys(where for _, where in went):
        station.tell(f"{done} {some([name for name, to in went if to == where], 8)} to {where}.")


@verb("add CARD|PLATOON, ... [to GROUP]", "put", edits=True)
def add(station: MusterStation, text: str) -> None:
    """Add cards or saved platoons, by name or list number.

    A GROUP is a name or a label from the tree (1a, c2, r1), or irregulars, reinforcements or
    vanguard. Without one, each card goes where its rank belongs, and platoons and Companies are
    started as they are needed.
    """
    with station.changing() as force:
        text, target = cut(station, force, text, "to", "into")
        if target.lower() == "collection" or not (target or station.exists(*station.opened[:2])):
            raise UserError(
                "`own CARD` adds to your collection. For a deck, `new` or `open` one first."
            )
        if not target and text.replace(",", "").replace(" ", "").isdecimal():
            target = station.suggested_for
        things = station.find_all(text, CARD, PLATOON)
        held = {*force.deck().cards}
        if not target and (twice := [n for kind, n in things if kind == CARD and n in held]):
            raise UserError(f"{force.name} has {some(twice)} already. Try `move NAME to GROUP`.")
        tell_where(
            station, "Added", [(n, add_one(station, force, k, n, target)) for k, n in things]
        )
