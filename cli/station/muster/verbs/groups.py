"""The commands that start command groups, and give them names and purposes."""

from dataclasses import replace

from facedown.cli.station.muster.editor import LABEL, Place
from facedown.cli.station.muster.session import MusterSession
from facedown.cli.station.parsing import (
    Tokens,
    Unknown,
    after,
    choose,
    first_reading,
    halves,
    new_name,
    some,
)
from facedown.cli.station.reply import Menu, Reply
from facedown.cli.station.session import verb
from facedown.cli.station.station import DECK, PLATOON
from facedown.cli.station.verbs import decks
from facedown.cli.terminal import tables
from facedown.engines.muster.groups import Part, Platoon, Purpose
from facedown.p2p.errors import UserError


@verb("Decks", "new [platoon|company] [NAME] [from STARTER|DECK]", "create", edits=True)
def new(session: MusterSession, text: Tokens) -> Reply:
    """Start a deck, or a platoon or a Company in the open one.

    `new NAME from STARTER` copies a deck. With no deck open, a new platoon stands alone until you
    `add` it to one.
    """
    if (rest := after(PLATOON, text)) is not None:
        for _, source in halves(rest, "from"):
            if session.station.index(PLATOON).exactly(source):
                raise UserError(f"To start from a platoon, type `copy {source} as NAME`.")
        with session.changing() as (editor, reply):
            name = session.station.free_name(PLATOON, rest) if rest else editor.new_platoon()
            editor.put(Platoon(name))
            if editor.name:
                editor.home_for("").append(name)
                editor.touched = name
            else:
                session.open(PLATOON, name)
        return reply.tell(f"Started the platoon {name}.")
    if (rest := after("company", text)) is not None:
        with session.changing() as (editor, reply):
            company = editor.new_company(rest and new_name(rest, "Company's name"))
        return reply.tell(f"Started the Company {company.name}.")
    return decks.new.action(session, text)


def _group(session: MusterSession, text: Tokens) -> Place:
    """A group that has a name and a purpose: one of the open deck's, or any deck or platoon."""
    station = session.station
    if station.index(DECK).exactly(text) and not station.index(PLATOON).exactly(text):
        return Place(Part.DECK, session.deck_name(text))
    try:
        place = session.place_called(session.editor(), text) if text else session.default_place()
    except Unknown as unknown:
        try:
            return Place(Part.DECK, session.find(text, DECK)[1])
        except Unknown:
            raise unknown from None
    if place.part in (Part.HERO, Part.REINFORCEMENTS, Part.VANGUARD):
        raise UserError(
            "Only a deck, a Company, a platoon or the Irregulars has a name and a purpose."
        )
    return place._replace(name=session.opened.name) if place.part == Part.DECK else place


@verb("Decks", "rename [GROUP] to NAME", "name", edits=True)
def rename(session: MusterSession, text: Tokens) -> Reply:
    """Name a deck, a Company, a platoon or the Irregulars."""
    first = text.between(0, 1)
    is_label = LABEL.fullmatch(first) and not first.quoted
    unjoined = (first, text.between(1)) if is_label else (Tokens(), text)
    place, name = first_reading(
        [*halves(text, "to", "as")] or [unjoined], lambda old, new: (_group(session, old), str(new))
    )
    if place.part in (Part.DECK, PLATOON):
        name, reply = decks.rename_group(session, place.part.lower(), place.name, name), Reply()
    else:
        with session.changing() as (editor, reply):
            loose = place.part == Part.IRREGULARS
            group = editor.irregulars if loose else editor.companies[place.company]
            name = group.name = new_name(name, "group's name")
    return reply.tell(f"Renamed the {place.part.lower()} to {name}.")


def _purpose(text: Tokens) -> Purpose:
    menu = {str(number): each for number, each in enumerate(Purpose, 1)}
    return menu.get(text) or Purpose(choose("-".join(text.tokens), "purpose", Purpose))


@verb("Decks", "purpose [GROUP] [PURPOSE]", edits=True)
def purpose(session: MusterSession, text: Tokens) -> Reply:
    """Give a group a purpose, from a menu."""
    cuts = [(Tokens(*text.tokens[:at]), Tokens(*text.tokens[at:])) for at in (-1, -2)]
    try:
        place, wanted = first_reading(
            [*halves(text, "to", "as"), *cuts],
            lambda group, word: (_group(session, group), _purpose(word)),
        )
    except UserError as error:
        try:
            _group(session, text)
        except UserError:
            raise error from None
        lines = tables.flow(("", f"{n}. {each} ") for n, each in enumerate(Purpose, 1))
        menu = Menu(Tokens("purpose", *text.tokens, "to"), "Which purpose? ")
        return Reply(lines, [{"purpose": each} for each in Purpose], menu=menu)
    editor = session.station.editor(place.name) if place.part == Part.DECK else session.editor()
    if place.part == PLATOON:
        editor.put(replace(editor.platoon(place.name), purpose=wanted))
    elif place.part == Part.DECK:
        editor.purpose = wanted
    elif place.part == Part.IRREGULARS:
        editor.irregulars.purpose = wanted
    else:
        editor.companies[place.company].purpose = wanted
    return session.keep(editor).tell(f"The purpose of the {place.part.lower()} is now {wanted}.")


@verb("Decks", "unshare [GROUP]", edits=True)
def unshare(session: MusterSession, text: Tokens) -> Reply:
    """Give the open deck its own copies of shared platoons."""
    station = session.station
    with session.changing() as (editor, reply):
        editor.require_deck()
        place = session.place_called(editor, text) if text else Place(Part.DECK)
        copies = {}
        for name in editor.platoons_in(place):
            if set(station.decks_with(name)) > {editor.name} and name not in copies:
                copies[name] = station.spare_name(PLATOON, name)
                station.set_store.put(PLATOON, copies[name], station.set_store.get(PLATOON, name))
        if not copies:
            raise UserError("No other deck shares a platoon there.")
        for names in editor.platoon_lists():
            names[:] = [copies.get(name, name) for name in names]
    return reply.tell(f"{editor.name} now has {some(list(copies.values()))} to itself.")
