"""The commands that add, remove, swap and move what a Muster deck holds."""

from facedown.cli.station.muster.editor import DeckEditor, Member, Place, address
from facedown.cli.station.muster.session import MusterSession, in_its_group
from facedown.cli.station.parsing import Tokens, Unknown, numbers_in, some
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
    names = editor.platoon_names() if place.part == Part.DECK else editor.platoon_lists_in(place)[0]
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


def _add_card(session: MusterSession, editor: DeckEditor, name: str, target: Tokens) -> str:
    """Says where it went."""
    place = session.place_called(editor, target, make=True) if target else session.default_place()
    card = session.station.card_set.cards[name]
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
        leads = card.rank is Rank.LEADER
        old = platoon.leader if leads else None
        editor.put(platoon.with_card(card.name, leads=leads))
        editor.touched = where
    if card.name in (old, *names):
        raise UserError(f"{card.name} is in {where} already.")
    names.append(card.name)
    return f"{where}, in place of {old}" if old else where


def _add_platoon(session: MusterSession, editor: DeckEditor, name: str, target: Tokens) -> str:
    editor.require_deck()
    if found := editor.slot(target):
        names, at = found
        at = min(at, len(names))  # a Company has no gaps
        names.insert(at, name)
        first = target.strip()[0]
        return address(int(first) - 1 if first.isdecimal() else None, at)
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


def _tell_where(reply: Reply, done: str, went: list[tuple[str, str]]) -> None:
    for where in dict.fromkeys(where for _, where in went):
        reply.tell(f"{done} {some([name for name, to in went if to == where], 8)} to {where}.")


@verb("Build", "add CARD|PLATOON, ... [to GROUP]", "put", edits=True)
def add(session: MusterSession, text: Tokens) -> Reply:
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
        put = {CARD: _add_card, PLATOON: _add_platoon}
        _tell_where(reply, "Added", [(n, put[k](session, editor, n, target)) for k, n in things])
    return reply


def _hint(editor: DeckEditor, text: Tokens, source: Tokens) -> Tokens:
    """What says where a platoon stands: the label that named it, or else the group after "from"."""
    return text if editor.slot(text) else source


@verb("Build", "remove MEMBER, ... [from GROUP]", "rm", "cut", "drop", edits=True)
def remove(session: MusterSession, text: Tokens) -> Reply:
    """Take cards or groups out. A platoon stays saved."""
    with session.changing() as (editor, reply):
        text, source = session.cut(editor, text, "from")
        if source.lower() == "collection":
            raise UserError("`disown CARD` removes a card from your collection.")
        before, gone, companies = set(editor.deck().cards), [], list(editor.companies)
        members = session.members_called(editor, text, source)
        for card, place in members:
            if card:
                editor.exchange((card, place), None)
            elif place.part == PLATOON:
                names, at = session.position_of(editor, place.name, _hint(editor, text, source))
                del names[at]
            elif place.part == Part.IRREGULARS:
                editor.irregulars = Group()
            elif place.part == Part.HERO:
                raise UserError(f"{editor.name} has no Hero.")
            else:
                gone.append(place.company)
        editor.companies = [each for number, each in enumerate(companies) if number not in gone]
        editor.mend_vanguards(before)
        reply.tell(f"Removed {some([card or in_its_group(('', at)) for card, at in members], 8)}.")
    return reply


def _one(session: MusterSession, editor: DeckEditor, text: Tokens) -> tuple[Member, Tokens]:
    """One member, and the label or group that says where it stands."""
    text, source = session.cut(editor, text, "from", "in")
    first, *others = session.members_called(editor, text, source)
    if others:
        raise UserError("Swap one thing at a time.")
    return first, _hint(editor, text, source)


@verb("Build", "swap MEMBER for CARD|PLATOON", "replace", edits=True)
def swap(session: MusterSession, text: Tokens) -> Reply:
    """Change one for another. Two in the deck trade places."""
    with session.changing() as (editor, reply):
        left, right = session.cut(editor, text, "for", "with")
        (card, place), source = _one(session, editor, left)
        before, new = set(editor.deck().cards), None
        if card:
            new = session.find(right, CARD)[1]
            within = place if place.part == Part.VANGUARD else session.default_place()
            held = [at for name, at in editor.holdings(within) if name == new]
            if place in held:
                raise UserError(f"{new} is in that group already.")
            if held:
                editor.exchange((new, held[0]), card)
            editor.exchange((card, place), new)
        elif (other := session.place_called(editor, right)).part != place.part:
            raise UserError("Swap a card for a card, a platoon for a platoon, or two Companies.")
        elif place.part == PLATOON:
            names, at = session.position_of(editor, place.name, source)
            if other.name in editor.platoon_names():
                hint = _hint(editor, right, Tokens())
                others, there = session.position_of(editor, other.name, hint)
                others[there] = place.name
            names[at] = other.name
        elif place.part == Part.COMPANY:
            a, b, order = place.company, other.company, editor.companies
            order[a], order[b] = order[b], order[a]
        editor.mend_vanguards(before, new)
        reply.tell(f"Swapped {card or left} for {new or right}.")
    return reply


@verb("Build", "move MEMBER, ... to GROUP", edits=True)
def move(session: MusterSession, text: Tokens) -> Reply:
    """Move cards or groups. `move c3 to c1` reorders."""
    with session.changing() as (editor, reply):
        text, target = session.cut(editor, text, "to", "into")
        if not target:
            raise Unknown("Say where, as in `move NAME to 1b`.")
        text, source = session.cut(editor, text, "from")
        went = []
        for card, place in (members := session.members_called(editor, text, source)):
            is_platoon = place.part == PLATOON and not card
            to = None if is_platoon else session.place_called(editor, target, make=True)
            if card and to and session.station.exists(CARD, card):
                if to.part != Part.VANGUARD:  # which only points at cards
                    editor.exchange((card, place), None)
                went.append((card, _add_card(session, editor, card, target)))
            elif not to:
                names, at = session.position_of(editor, place.name, _hint(editor, text, source))
                went.append((names[at], _add_platoon(session, editor, names.pop(at), target)))
            elif len(members) == 1 and not card and place.part == to.part == Part.COMPANY:
                editor.companies.insert(to.company, editor.companies.pop(place.company))
                went.append((editor.companies[to.company].name, f"c{to.company + 1}"))
            else:
                raise UserError(f"{card or in_its_group(('', place))} cannot go there.")
        _tell_where(reply, "Moved", went)
    return reply
