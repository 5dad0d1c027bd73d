"""The commands that suggest cards for a deck's empty places, and take the suggestions."""

from dataclasses import replace
from random import Random

from facedown.cli.station.muster.editor import DeckEditor, Place
from facedown.cli.station.muster.session import MusterSession
from facedown.cli.station.muster.station import MusterStation
from facedown.cli.station.muster.tree import SHORT_OF
from facedown.cli.station.parsing import Tokens, halves
from facedown.cli.station.reply import Reply
from facedown.cli.station.session import verb
from facedown.cli.station.station import CARD, PLATOON
from facedown.cli.station.verbs.browse import matching_cards, offer
from facedown.cli.terminal import tables
from facedown.engines.muster.autofill.builder import Builder, best_build, joining_irregulars
from facedown.engines.muster.cards import Card, Rank
from facedown.engines.muster.chain import check_platoon, complete_verse
from facedown.engines.muster.checker import check_format
from facedown.engines.muster.groups import ENLISTED, PLATOONS, REINFORCEMENTS, Part, Platoon
from facedown.engines.muster.recruits import recruits
from facedown.engines.muster.violations import Rule
from facedown.engines.wording import counted
from facedown.p2p.errors import UserError

_ATTEMPTS: dict[str, int] = {Part.DECK: 12, Part.COMPANY: 3, Part.REINFORCEMENTS: 3}
_WIDER = "Get more cards with `starter` or `own`, or add `with any` to plan with unowned ones."
_LARGER = "A larger `format` gives a deck more places."


def _pool(station: MusterStation, editor: DeckEditor, place: Place, query: Tokens) -> list[Card]:
    """The cards that the player has, the Format allows and the deck lacks, strongest first."""
    terms = query.tokens
    wide = any(term.lower() in ("any", "unowned") for term in terms)
    query = Tokens(*(term for term in terms if term.lower() != "any"), *["owned"] * (not wide))
    decks = [editor.deck()]
    if place.part == PLATOON:  # a card must not meet itself in any deck that shares the platoon
        decks += [station.editor(name).deck() for name in station.decks_with(place.name)]
    held = {name for deck in decks for name in deck.cards}
    cards = [station.card_set.cards[n] for n in matching_cards(station, query) if n not in held]
    if editor.name:
        wanted = editor.built_for
        cards = [card for card in cards if not wanted.objections(card)]
    if place.part == PLATOON and not editor.platoon(place.name).cards:
        cards = _of_its_company(editor, place.name, cards) or cards
    return sorted(cards, key=lambda card: -card.power)


def _of_its_company(editor: DeckEditor, name: str, cards: list[Card]) -> list[Card]:
    """An empty platoon starts in its Company's 'Verse, or the Company could not be Complete."""
    for company in editor.companies:
        if name in company.members or (not name and len(company.members) < PLATOONS):
            verse = editor.verse_of(company)
            return [card for card in cards if card.verse == verse]
    return []


def _group_and_query(text: Tokens) -> tuple[Tokens, Tokens]:
    group, query = next(halves(text, "with"), (text, Tokens()))
    return (Tokens(), Tokens("any", *query.tokens)) if group.lower() == "any" else (group, query)


def _read(session: MusterSession, editor: DeckEditor, text: Tokens) -> tuple[Place, Tokens]:
    group, query = _group_and_query(text)
    place = session.place_called(editor, group, make=True) if group else session.default_place()
    return place, query


def _unfinished(session: MusterSession, editor: DeckEditor, place: Place) -> Place:
    """The platoon or the post in a deck or a Company that most needs a card."""
    whole = place.part == Part.DECK
    names = editor.platoon_names() if whole else editor.platoon_lists_in(place)[0]
    for name in sorted(names, key=lambda name: name != session.opened.part):
        faults = check_platoon(editor.platoon(name), session.station.card_set)
        if any(each.rule is Rule.MISSING for each in faults):
            return Place(PLATOON, name)
    for number, company in enumerate(editor.companies):
        at = Place(Part.COMPANY, company=number)
        if (whole or place == at) and len(company.members) == PLATOONS and not company.commander:
            return at
    if not whole:
        if len(names) >= (PLATOONS if place.part == Part.COMPANY else REINFORCEMENTS):
            raise UserError("That group has no empty place.")
        names.append(editor.new_platoon())  # never stored, but it says whose 'Verse to keep to
        return Place(PLATOON, names[-1])
    wants_hero = editor.built_for.hero and not editor.hero
    return Place(Part.HERO) if wants_hero and len(names) >= PLATOONS**2 else Place(PLATOON)


@verb("Build", "suggest [GROUP] [with QUERY]")
def suggest(session: MusterSession, text: Tokens) -> Reply:
    """List cards that could legally complete a platoon.

    Take one with `add` and its number, or let `fill` choose. It offers cards that you own, unless
    the query has the word any: `suggest 1a with any role:medic`.
    """
    station, editor, roster = session.station, session.editor(), session.station.card_set
    place, query = _read(session, editor, text)
    if place.part in (Part.DECK, Part.COMPANY, Part.REINFORCEMENTS):
        place = _unfinished(session, editor, place)
    pool, deck = _pool(station, editor, place, query), editor.deck()
    if place.part == PLATOON:
        platoon = editor.platoon(place.name) if place.name else Platoon()
        faults = [each for each in check_platoon(platoon, roster) if each.rule is not Rule.MISSING]
        if faults or not check_platoon(platoon, roster):
            raise UserError(faults[0].message if faults else f"{place.name} is complete already.")
        cards = recruits(platoon, [card.name for card in pool], roster)
        where = place.name if station.exists(PLATOON, place.name) else "a new platoon"
    elif place.part == Part.IRREGULARS:
        cards, where = joining_irregulars(editor.irregulars.members, pool, roster), "the Irregulars"
    elif place.part == Part.COMPANY:
        company, where = deck.companies[place.company], editor.companies[place.company].name
        cards = [
            c
            for c in pool
            if c.rank is Rank.COMMANDER
            and complete_verse(replace(company, commander=c.name), roster)
        ]
    elif place.part == Part.HERO:
        verses = {complete_verse(company, roster) for company in deck.companies}
        cards, where = [c for c in pool if c.rank is Rank.HERO and c.verse in verses], "the Hero"
    else:
        raise UserError(
            "A Vanguard is any of the fielded cards. `fill vanguard` takes the strongest."
        )
    reply = offer(session, CARD, [card.name for card in cards])
    if not cards:
        return reply.tell(f"No card can complete {where}. {_WIDER}")
    if station.exists(PLATOON, place.name):
        session.suggested_for = Tokens(PLATOON, place.name)
    elif place.part == Part.COMPANY:
        session.suggested_for = Tokens(f"c{place.company + 1}")
    else:
        session.suggested_for = _group_and_query(text)[0]
    take = "`add NUMBER` takes one" if session.in_shell else "`add NAME to GROUP` takes one"
    summary = f"{counted(len(cards), 'card')} for {where}: {take}, and `fill` chooses."
    return reply.tell(summary, tables.DIM)


@verb("Build", "fill [GROUP] [with QUERY]", "complete", "auto", edits=True)
def fill(session: MusterSession, text: Tokens) -> Reply:
    """Complete a group or the whole deck from your cards.

    It builds what the deck's Format fields, from your strongest cards, and removes nothing.
    `fill irregulars` adds those. A query narrows the cards, as in `fill c2 with verse:brine`, and
    the word any lets in those that you do not own.
    """
    station, start = session.station, session.editor()
    place, query = _read(session, start, text)

    def size(editor: DeckEditor) -> int:
        return len((editor.platoon(place.name) if place.part == PLATOON else editor.deck()).cards)

    def fresh() -> DeckEditor:
        editor = session.editor()
        _read(session, editor, text)
        return editor

    def build(builder: Builder, editor: DeckEditor) -> None:
        if place.part == PLATOON:
            builder.platoon([], place.name)
        elif place.part == Part.COMPANY:
            builder.company(editor.companies[place.company])
        elif place.part == Part.REINFORCEMENTS:
            builder.reinforcements(editor.choice(place.part, place.name))
        elif place.part == Part.VANGUARD:
            builder.vanguard(editor.choice(place.part, place.name))
        elif place.part == Part.IRREGULARS:
            builder.irregulars()
        elif place.part == Part.HERO:
            builder.hero()
        else:
            builder.deck()

    def owned(card: Card) -> bool:
        return bool(station.set_store.get(CARD, card.name).owned)

    wanted = station.formats().get(place.name) if place.part != PLATOON else None
    wanted, pool = wanted or start.built_for, _pool(station, start, place, query)
    attempts = _ATTEMPTS.get(place.part, 1)
    editor = best_build(fresh, build, pool, owned, wanted, station.card_set, attempts, Random)
    added = size(editor) - size(start)
    if not added and editor.vanguard == start.vanguard:
        if _is_full(station, editor, place):
            raise UserError(
                f"There is no empty place there, and `fill` replaces nothing. {_LARGER}"
            )
        raise UserError(f"There is no empty place there that your cards can legally fill. {_WIDER}")
    editor.touched = place.name if place.part == PLATOON else ""
    reply = session.keep(editor)
    reply.tell(f"Added {counted(added, 'card')}." if added else "Filled the Vanguard.")
    if place.part == Part.DECK and not _is_full(station, editor, place):
        reply.tell(f"That is as far as your cards go. {_WIDER}", tables.NOTE)
    return reply


def _is_full(station: MusterStation, editor: DeckEditor, place: Place) -> bool:
    if place.part == PLATOON:
        return len(editor.platoon(place.name).cards) > ENLISTED
    if place.part == Part.IRREGULARS:
        return len(editor.irregulars.members) >= ENLISTED
    if place.part == Part.HERO:
        return bool(editor.hero)
    faults = check_format(editor.deck(), editor.built_for, station.card_set).violations
    return not any(each.rule in SHORT_OF for each in faults)
