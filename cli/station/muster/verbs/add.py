"""Puts cards and platoons into a deck, each where its rank belongs."""

from dataclasses import replace

from facedown.cli.station.muster.editor import DeckEditor, Place, address
from facedown.cli.station.muster.session import MusterSession
from facedown.cli.station.parsing import Words, numbers_in, some
from facedown.cli.station.reply import Reply
from facedown.cli.station.session import verb
from facedown.cli.station.station import CARD, PLATOON
from facedown.engines.muster.autofill.mutable_deck import Group
from facedown.engines.muster.cards import Card, Rank
from facedown.engines.muster.chain import verse_of
from facedown.engines.muster.groups import ENLISTED, Part, Platoon
from facedown.p2p.errors import UserError


def _has_room(platoon: Platoon, card: Card) -> bool:
    return not platoon.leader if card.rank is Rank.LEADER else len(platoon.enlisted) < ENLISTED


def _platoon_for(session: MusterSession, editor: DeckEditor, card: Card, place: Place) -> str:
    """The one last touched if it has room, then any of the card's 'Verse, then a new one."""
    names = editor.platoon_names()
    if place.part == Part.COMPANY:
        names = editor.companies[place.company].members
    elif place.part == Part.REINFORCEMENTS:
        names = editor.choice(place.part, place.name)
    with_room = [name for name in names if _has_room(editor.platoon(name), card)]
    if (touched := editor.touched or session.opened.part) in with_room:
        return touched
    for name in with_room:
        if verse_of(editor.platoon(name).cards, session.station.card_set) in ("", card.verse):
            return name
    name = editor.new_platoon()
    if place.part == Part.DECK:
        editor.home_for(card.verse).append(name)
    else:
        names.append(name)
    return name


def _company_for(editor: DeckEditor, card: Card) -> Group:
    free = [each for each in editor.companies if not each.commander]
    suited = [each for each in free if editor.suits(each, card.verse)]
    return next(iter(suited or free), None) or editor.new_company()


def _add_card(session: MusterSession, editor: DeckEditor, card: Card, place: Place) -> str:
    """Says where it went."""
    old, names = None, list[str]()
    if place.part in (Part.VANGUARD, Part.IRREGULARS):
        vanguard = place.part == Part.VANGUARD
        names = editor.choice(place.part, place.name) if vanguard else editor.irregulars.members
        where = f"the {place.part}"
    elif card.rank is Rank.HERO and place.part in (Part.DECK, Part.HERO):
        old, editor.hero, where = editor.hero, card.name, f"{editor.name} as its Hero"
    elif card.rank is Rank.COMMANDER and place.part in (Part.DECK, Part.COMPANY):
        chosen = place.part == Part.COMPANY
        company = editor.companies[place.company] if chosen else _company_for(editor, card)
        old, company.commander = company.commander, card.name
        where = f"{company.name} as its Commander"
    elif card.rank in (Rank.HERO, Rank.COMMANDER) or place.part == Part.HERO:
        raise UserError(
            f"{card.name} has the rank {card.rank}, and that group has no place for it."
        )
    else:
        where = place.name if place.part == PLATOON else _platoon_for(session, editor, card, place)
        platoon, names = editor.platoon(where), list(editor.platoon(where).cards)
        if card.rank is Rank.LEADER:
            old = platoon.leader
            editor.put(replace(platoon, leader=card.name))
        else:
            editor.put(replace(platoon, enlisted=(*platoon.enlisted, card.name)))
        editor.touched = where
    if card.name in (old, *names):
        raise UserError(f"{card.name} is in {where} already.")
    names.append(card.name)
    return f"{where}, in place of {old}" if old else where


def _add_platoon(session: MusterSession, editor: DeckEditor, name: str, target: Words) -> str:
    editor.require_deck()
    if found := editor.slot(target):
        names, at = found
        at = min(at, len(names))  # a Company has no gaps
        names.insert(at, name)
        return address(None if target.lower().startswith("r") else int(target[0]) - 1, at)
    place = session.place_called(editor, target, make=True) if target else Place(Part.DECK)
    if place.part == Part.COMPANY:
        editor.companies[place.company].members.append(name)
        return editor.companies[place.company].name
    if place.part == Part.REINFORCEMENTS:
        editor.choice(place.part, place.name).append(name)
        return "the Reinforcements"
    if place.part != Part.DECK:
        raise UserError(f"{name} is a platoon, so it goes in a Company or the Reinforcements.")
    editor.home_for(verse_of(editor.platoon(name).cards, session.station.card_set)).append(name)
    return editor.name


def add_one(session: MusterSession, editor: DeckEditor, kind: str, name: str, target: Words) -> str:
    if kind == PLATOON:
        return _add_platoon(session, editor, name, target)
    place = session.place_called(editor, target, make=True) if target else session.default_place()
    return _add_card(session, editor, session.station.card_set.cards[name], place)


def tell_where(reply: Reply, done: str, went: list[tuple[str, str]]) -> None:
    for where in dict.fromkeys(where for _, where in went):
        reply.tell(f"{done} {some([name for name, to in went if to == where], 8)} to {where}.")


@verb("Build", "add CARD|PLATOON, ... [to GROUP]", "put", edits=True)
def add(session: MusterSession, text: Words) -> Reply:
    """Add cards or saved platoons, by name or list number.

    A GROUP is a name or a label from the tree (1a, c2, r1), or irregulars, reinforcements or
    vanguard. Without one, each card goes where its rank belongs, and platoons and Companies are
    started as they are needed.
    """
    with session.changing() as (editor, reply):
        text, target = session.cut(editor, text, "to", "into")
        if target.lower() == "collection" or not (target or session.has_open):
            raise UserError(
                "`own CARD` adds to your collection. For a deck, `new` or `open` one first."
            )
        if not target and numbers_in(text):
            target = session.suggested_for
        things = session.find_all(text, CARD, PLATOON)
        held = {*editor.deck().cards}
        if not target and (twice := [n for kind, n in things if kind == CARD and n in held]):
            raise UserError(f"{editor.name} has {some(twice)} already. Try `move NAME to GROUP`.")
        tell_where(reply, "Added", [(n, add_one(session, editor, k, n, target)) for k, n in things])
    return reply
