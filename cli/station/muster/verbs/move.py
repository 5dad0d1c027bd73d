"""The commands that remove, swap and move what a deck holds."""

from facedown.cli.station.muster.editor import DeckEditor, Member
from facedown.cli.station.muster.session import MusterSession, in_its_group
from facedown.cli.station.muster.verbs.add import add_one, tell_where
from facedown.cli.station.parsing import Unknown, Words, some
from facedown.cli.station.reply import Reply
from facedown.cli.station.session import verb
from facedown.cli.station.station import CARD, PLATOON
from facedown.engines.muster.autofill.mutable_deck import Group
from facedown.engines.muster.groups import Part
from facedown.p2p.errors import UserError


def _hint(editor: DeckEditor, text: Words, source: Words) -> Words:
    """What says where a platoon stands: the label that named it, or else the group after "from"."""
    return text if editor.slot(text) else source


@verb("Build", "remove MEMBER, ... [from GROUP]", "rm", "cut", "drop", edits=True)
def remove(session: MusterSession, text: Words) -> Reply:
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


def _one(session: MusterSession, editor: DeckEditor, text: Words) -> tuple[Member, Words]:
    """One member, and the label or group that says where it stands."""
    text, source = session.cut(editor, text, "from", "in")
    first, *others = session.members_called(editor, text, source)
    if others:
        raise UserError("Swap one thing at a time.")
    return first, _hint(editor, text, source)


@verb("Build", "swap MEMBER for CARD|PLATOON", "replace", edits=True)
def swap(session: MusterSession, text: Words) -> Reply:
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
                hint = _hint(editor, right, Words())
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
def move(session: MusterSession, text: Words) -> Reply:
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
                went.append((card, add_one(session, editor, CARD, card, target)))
            elif not to:
                names, at = session.position_of(editor, place.name, _hint(editor, text, source))
                went.append((names[at], add_one(session, editor, PLATOON, names.pop(at), target)))
            elif len(members) == 1 and not card and place.part == to.part == Part.COMPANY:
                editor.companies.insert(to.company, editor.companies.pop(place.company))
                went.append((editor.companies[to.company].name, f"c{to.company + 1}"))
            else:
                raise UserError(f"{card or in_its_group(('', place))} cannot go there.")
        tell_where(reply, "Moved", went)
    return reply
