"""The commands that start command groups, and give them names and purposes."""

from dataclasses import replace

from facedown.cli.station.muster.group_labels import LABEL, Place
from facedown.cli.station.muster.group_lookup import default_place, place_called
from facedown.cli.station.muster.group_members import platoons_in
from facedown.cli.station.muster.station import MusterStation
from facedown.cli.station.muster.verbs.add import station_platoon
from facedown.cli.station.parsing import (
    Unknown,
    after,
    choose,
    first_reading,
    halves,
    new_name,
    some,
)
from facedown.cli.station.station import DECK, PLATOON, Menu
from facedown.cli.station.verbs import decks, verb
from facedown.cli.terminal import tables
from facedown.engines.muster.groups import Part, Platoon, Purpose
from facedown.p2p.errors import UserError


@verb("new [platoon|company] [NAME] [from STARTER|DECK]", "create", edits=True)
def new(station: MusterStation, text: str) -> None:
    """Start a deck, or a platoon or a Company in the open one.

    `new NAME from STARTER` copies a deck. With no deck open, a new platoon stands alone until you
    `add` it to one.
    """
    if (name := after(PLATOON, text)) is not None:
        for _, source in halves(name, "from"):
            if station.index(PLATOON).exactly(source):
                raise UserError(f"To start from a platoon, type `copy {source} as NAME`.")
        with station.changing() as force:
            name = station.free_name(PLATOON, name) if name else force.new_platoon()
            force.put(Platoon(name))
            if force.name:
                station_platoon(station, force, name, "")
                force.touched = name
            else:
                station.open(PLATOON, name)
        station.tell(f"Started the platoon {name}.")
    elif (name := after("company", text)) is not None:
        with station.changing() as force:
            company = force.new_company(name and new_name(name, "Company's name"))
        station.tell(f"Started the Company {company.name}.")
    else:
        decks.new_deck(station, text)


def _group(station: MusterStation, text: str) -> Place:
    """A group that has a name and a purpose: one of the open deck's, or any deck or platoon."""
    if station.index(DECK).exactly(text) and not station.index(PLATOON).exactly(text):
        return Place(Part.DECK, station.deck_name(text))
    try:
        place = place_called(station, station.force(), text) if text else default_place(station)
    except Unknown as unknown:
        try:
            return Place(Part.DECK, station.find(text, DECK)[1])
        except Unknown:
            raise unknown from None
    if place.part in (Part.HERO, Part.REINFORCEMENTS, Part.VANGUARD):
        raise UserError(
            "Only a deck, a Company, a platoon or the Irregulars has a name and a purpose."
        )
    return place._replace(name=station.opened.name) if place.part == Part.DECK else place


@verb("rename [GROUP] to NAME", "name", edits=True)
def rename(station: MusterStation, text: str) -> None:
    """Name a deck, a Company, a platoon or the Irregulars."""
    first, _, rest = text.partition(" ")
    readings = [*halves(text, "to", "as")] or [
        (first, rest) if LABEL.fullmatch(first) else ("", text)
    ]
    place, name = first_reading(readings, lambda old, name: (_group(station, old), name))
    if place.part in (Part.DECK, PLATOON):
        name = decks.rename_group(station, place.part.lower(), place.name, name)
    else:
        with station.changing() as force:
            loose = place.part == Part.IRREGULARS
            group = force.irregulars if loose else force.companies[place.company]
            name = group.name = new_name(name, "group's name")
    station.tell(f"Renamed the {place.part.lower()} to {name}.")


def _purpose(text: str) -> Purpose:
    menu = {str(number): each for number, each in enumerate(Purpose, 1)}
    return menu.get(text) or Purpose(choose(text.replace(" ", "-"), "purpose", Purpose))


@verb("purpose [GROUP] [PURPOSE]", edits=True)
def purpose(station: MusterStation, text: str) -> None:
    """Give a group a purpose, from a menu."""
    words = text.split(" ")
    cuts = [(" ".join(words[:at]), " ".join(words[at:])) for at in (-1, -2)]
    try:
        place, wanted = first_reading(
            [*halves(text, "to", "as"), *cuts],
            lambda group, word: (_group(station, group), _purpose(word)),
        )
    except UserError as error:
        try:
            _group(station, text)
        except UserError:
            raise error from None
        station.objects = [{"purpose": each} for each in Purpose]
        station.lines += tables.flow(("", f"{n}. {each} ") for n, each in enumerate(Purpose, 1))
        station.menu = Menu(f"purpose {text} to", "Which purpose? ")
        return
    force = station.force(place.name if place.part == Part.DECK else None)
    if place.part == PLATOON:
        force.put(replace(force.platoon(place.name), purpose=wanted))
    elif place.part == Part.DECK:
        force.purpose = wanted
    elif place.part == Part.IRREGULARS:
        force.irregulars.purpose = wanted
    else:
        force.companies[place.company].purpose = wanted
    station.keep(force)
    station.tell(f"The purpose of the {place.part.lower()} is now {wanted}.")


@verb("unshare [GROUP]", edits=True)
def unshare(station: MusterStation, text: str) -> None:
    """Give the open deck its own copies of shared platoons."""
    with station.changing() as force:
        force.require_deck()
        place = place_called(station, force, text) if text else Place(Part.DECK)
        copies = {}
        for name in platoons_in(force, place):
            if set(station.decks_with(name)) > {force.name} and name not in copies:
                copies[name] = station.spare_name(PLATOON, name)
                station.set_store.put(PLATOON, copies[name], station.set_store.get(PLATOON, name))
        if not copies:
            raise UserError("No other deck shares a platoon there.")
        for names in force.platoon_lists():
            names[:] = [copies.get(name, name) for name in names]
    station.tell(f"{force.name} now has {some(list(copies.values()))} to itself.")
