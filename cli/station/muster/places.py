"""The groups of the open deck, by name or by the short labels in its tree."""

import re

from facedown.cli.station.muster.force import USUAL, Force, Place, in_force, named_places
from facedown.cli.station.muster.manager import MusterStation
from facedown.cli.station.station import CARD, PLATOON
from facedown.cli.station.typed import Index, Unknown, after, choose, halves, pick
from facedown.engines.muster.groups import Part
from facedown.p2p.errors import Trouble

LABEL = re.compile(r"(?:c|company ?)([1-3])|([1-3])([a-c])|r([12])", re.IGNORECASE)


def slot(station: MusterStation, force: Force, text: str) -> tuple[list[str], int] | None:
    """The list and the position that a label such as 2b or r1 stands for."""
    if not (force.name and (label := LABEL.fullmatch(text.strip())) and not label[1]):
        return None
    if label[4]:
        return in_force(force.reinforcements, station.format_of(force).name), int(label[4]) - 1
    while len(force.companies) < int(label[2]):
        force.new_company()
    return force.companies[int(label[2]) - 1].members, "abc".index(label[3].lower())


def labelled(station: MusterStation, force: Force, text: str, *, make: bool) -> Place | None:
    """`make` starts the group if its place is still empty."""
    if not (force.name and (label := LABEL.fullmatch(text.strip()))):
        return None
    empty = Trouble(f"{force.name} has no {text.strip().lower()} yet.")
    if int(label[1] or label[2] or 0) > len(force.companies) and not make:
        raise empty
    if found := slot(station, force, text):
        names, at = found
        if at >= len(names) and not make:
            raise empty
        while at >= len(names):
            names.append(force.new_platoon())
        return Place(PLATOON, names[at])
    while len(force.companies) < int(label[1]):
        force.new_company()
    return Place(Part.COMPANY, company=int(label[1]) - 1)


def place_called(station: MusterStation, force: Force, text: str, *, make: bool = False) -> Place:
    """One of the open deck's groups or, failing that, any saved platoon."""
    if found := labelled(station, force, text, make=make):
        return found
    own = Index(named_places(force))
    saved = Index((name, Place(PLATOON, name)) for name in station.shelf.all(PLATOON))
    if not (own.exactly(text) or saved.exactly(text)):
        if rest := after(PLATOON, text):
            return pick(rest, PLATOON, saved)
        for left, right in halves(text, "for"):
            place = pick(left, "group", own)
            if place.part in (Part.REINFORCEMENTS, Part.VANGUARD):
                return place._replace(name=choose(right, "Format", station.formats()))
    try:
        near = own.exactly(text) or (own.partly(text) and not saved.exactly(text))
        return pick(text, "group", *[own] if near else [own, saved], label=_told_apart)
    except Unknown as unknown:
        hint = " Use a name or a label from the tree, such as 1a, c2, r1 or irregulars."
        raise Unknown(f"{unknown}{hint * bool(force.name)}") from None


def _told_apart(place: Place) -> str:
    if place.part == Part.COMPANY:
        return f"c{place.company + 1}"
    return f"{place.part.lower()} {place.name}".strip()


def default_place(station: MusterStation) -> Place:
    kind, name = station.current()
    return Place(PLATOON, name) if kind == PLATOON else Place(Part.DECK)


def cut(station: MusterStation, force: Force, text: str, *joins: str) -> tuple[str, str]:
    """The list, and the group after "to" or "from" if that word is not part of a name."""
    cuts = [*halves(text, *joins)]
    last = text.rpartition(",")[2]
    if not cuts or any(station.index(kind).exactly(last) for kind in (CARD, PLATOON)):
        return text, ""
    names = Index(named_places(force)), station.index(PLATOON), station.index(CARD)
    # The longest name wins, so that "to Road to Ruin" is not cut at its second "to".
    whole = (each for each in cuts[::-1] if any(index.exactly(each[1]) for index in names))
    return next(whole, cuts[0])


def choice_at(station: MusterStation, force: Force, place: Place) -> list[str]:
    """The Reinforcements or Vanguard. For a Format that is named, its own, made if need be."""
    force.require_deck()
    choices = force.vanguard if place.part == Part.VANGUARD else force.reinforcements
    if not place.name:
        return in_force(choices, station.format_of(force).name)
    return choices.setdefault(force.spelling(place.name), list(choices[USUAL]))
