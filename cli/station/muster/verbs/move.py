"""The commands that remove, swap and move what a deck holds."""

from facedown.cli.station.muster.group_labels import slot
from facedown.cli.station.muster.group_lookup import (
    cut,
    default_place,
    in_its_group,
    members_called,
    place_called,
    seat_of,
)
from facedown.cli.station.muster.group_members import Member, exchange, holdings, mend_vanguards
from facedown.cli.station.muster.station import MusterStation
from facedown.cli.station.muster.stored_deck import Force, Group
from facedown.cli.station.muster.verbs.add import add_one, tell_where
from facedown.cli.station.parsing import Unknown, some
from facedown.cli.station.station import CARD, PLATOON
from facedown.cli.station.verbs import verb
from facedown.engines.muster.groups import Part
from facedown.p2p.errors import UserError


def _hint(force: Force, text: str, source: str) -> str:
    """What says where a platoon stands: the label that named it, or else the group after "from"."""
    return text if slot(force, text) else source


@verb("remove MEMBER, ... [from GROUP]", "rm", "cut", "drop", edits=True)
def remove(station: MusterStation, text: str) -> None:
    """Take cards or groups out. A platoon stays saved."""
    with station.changing() as force:
        text, source = cut(station, force, text, "from")
        if source.lower() == "collection":
            raise UserError("`disown CARD` removes a card from your collection.")
        before, gone, companies = set(force.deck().cards), [], list(force.companies)
        members = members_called(station, force, text, source)
        for card, place in members:
            if card:
                exchange(force, (card, place), None)
            elif place.part == PLATOON:
                names, at = seat_of(station, force, place.name, _hint(force, text, source))
                del names[at]
            elif place.part == Part.IRREGULARS:
                force.irregulars = Group()
            elif place.part == Part.HERO:
                raise UserError(f"{force.name} has no Hero.")
            else:
                gone.append(place.company)
        force.companies = [each for number, each in enumerate(companies) if number not in gone]
        mend_vanguards(force, before)
        station.tell(
            f"Removed {some([card or in_its_group(('', at)) for card, at in members], 8)}."
        )


def _one(station: MusterStation, force: Force, text: str) -> tuple[Member, str]:
    """One member, and the label or group that says where it stands."""
    text, source = cut(station, force, text, "from", "in")
    first, *others = members_called(station, force, text, source)
    if others:
        raise UserError("Swap one thing at a time.")
    return first, _hint(force, text, source)


@verb("swap MEMBER for CARD|PLATOON", "replace", edits=True)
def swap(station: MusterStation, text: str) -> None:
    """Change one for another. Two in the deck trade places."""
    with station.changing() as force:
        left, right = cut(station, force, text, "for", "with")
        (card, place), source = _one(station, force, left)
        before, new = set(force.deck().cards), None
        if card:
            new = station.find(right, CARD)[1]
            within = place if place.part == Part.VANGUARD else default_place(station)
            held = [at for name, at in holdings(force, within) if name == new]
            if place in held:
                raise UserError(f"{new} is in that group already.")
            if held:
                exchange(force, (new, held[0]), card)
            exchange(force, (card, place), new)
        elif (other := place_called(station, force, right)).part != place.part:
            raise UserError("Swap a card for a card, a platoon for a platoon, or two Companies.")
        elif place.part == PLATOON:
            names, at = seat_of(station, force, place.name, source)
            if other.name in force.platoon_names():
                others, there = seat_of(station, force, other.name, _hint(force, right, ""))
                others[there] = place.name
            names[at] = other.name
        elif place.part == Part.COMPANY:
            a, b, order = place.company, other.company, force.companies
            order[a], order[b] = order[b], order[a]
        mend_vanguards(force, before, new)
        station.tell(f"Swapped {card or left} for {new or right}.")


@verb("move MEMBER, ... to GROUP", edits=True)
def move(station: MusterStation, text: str) -> None:
    """Move cards or groups. `move c3 to c1` reorders."""
    with station.changing() as force:
        text, target = cut(station, force, text, "to", "into")
        if not target:
            raise Unknown("Say where, as in `move NAME to 1b`.")
        text, source = cut(station, force, text, "from")
        went = []
        for card, place in (members := members_called(station, force, text, source)):
            to = (
                None
                if place.part == PLATOON and not card
                else place_called(station, force, target, make=True)
            )
            if card and to and station.exists(CARD, card):
                if to.part != Part.VANGUARD:  # which only points at cards
                    exchange(force, (card, place), None)
                went.append((card, add_one(station, force, CARD, card, target)))
            elif not to:
                names, at = seat_of(station, force, place.name, _hint(force, text, source))
                went.append((names[at], add_one(station, force, PLATOON, names.pop(at), target)))
            elif len(members) == 1 and not card and place.part == to.part == Part.COMPANY:
                force.companies.insert(to.company, force.companies.pop(place.company))
                went.append((force.companies[to.company].name, f"c{to.company + 1}"))
            else:
                raise UserError(f"{card or in_its_group(('', place))} cannot go there.")
        tell_where(station, "Moved", went)
