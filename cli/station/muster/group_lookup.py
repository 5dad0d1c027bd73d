"""Works out which of the open deck's groups or cards a command names."""

from facedown.cli.station.muster.group_labels import Place, labelled, named_places, slot
from facedown.cli.station.muster.group_members import Member, holdings, platoon_lists
from facedown.cli.station.muster.station import MusterStation
from facedown.cli.station.muster.stored_deck import Force
from facedown.cli.station.parsing import Index, Unknown, after, choose, halves, listed, pick
from facedown.cli.station.station import CARD, PLATOON
from facedown.engines.muster.groups import Part


def place_called(station: MusterStation, force: Force, text: str, *, make: bool = False) -> Place:
    """One of the open deck's groups or, failing that, any saved platoon."""
    if found := labelled(force, text, make=make):
        return found
    own = Index(named_places(force))
    saved = Index((name, Place(PLATOON, name)) for name in station.set_store.all(PLATOON))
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


def members_called(station: MusterStation, force: Force, text: str, source: str) -> list[Member]:
    within = place_called(station, force, source) if source else default_place(station)
    named = [(card, (card, place)) for card, place in holdings(force, within)]
    held = {name for names in platoon_lists(force, within) for name in names}
    named += [(name, ("", Place(PLATOON, name))) for name in sorted(held)]
    if within.part == Part.DECK:
        groups = (Part.COMPANY, Part.HERO, Part.IRREGULARS)
        named += [(name, ("", at)) for name, at in named_places(force) if at.part in groups]
    index = Index(named)

    def member(item: str) -> Member:
        if place := labelled(force, item, make=False):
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


def seat_of(station: MusterStation, force: Force, name: str, source: str) -> tuple[list[str], int]:
    """Where a platoon stands. If it stands twice, the later, unless a label says which."""
    if found := slot(force, source):
        return found
    within = place_called(station, force, source) if source else Place(Part.DECK)
    names = [names for names in platoon_lists(force, within) if name in names][-1]
    return names, len(names) - 1 - names[::-1].index(name)
