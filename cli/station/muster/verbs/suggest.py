"""The commands that suggest cards for a deck's empty places, and take the suggestions."""

from dataclasses import replace

from facedown.cli.station.muster.autofill.builder import Builder, best_build, joining_irregulars
from facedown.cli.station.muster.card_totals import verse_of
from facedown.cli.station.muster.group_labels import Place
from facedown.cli.station.muster.group_lookup import default_place, place_called
from facedown.cli.station.muster.station import MusterStation
from facedown.cli.station.muster.stored_deck import Force
from facedown.cli.station.muster.tree import SHORT_OF
from facedown.cli.station.parsing import GLUE, halves
from facedown.cli.station.station import CARD, PLATOON
from facedown.cli.station.verbs import verb
from facedown.cli.station.verbs.browse import matching_cards, offer
from facedown.cli.terminal import tables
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


def _pool(station: MusterStation, force: Force, place: Place, query: str) -> list[Card]:
    """The cards that the player has, the Format allows and the deck lacks, strongest first."""
    terms = query.split(" ")
    wide = any(term.lower() in ("any", "unowned") for term in terms)
    query = " ".join([*(term for term in terms if term.lower() != "any"), *["owned"] * (not wide)])
    decks = [force.deck()]
    if place.part == PLATOON:  # a card must not meet itself in any deck that shares the platoon
        decks += [station.force(name).deck() for name in station.decks_with(place.name)]
    held = {name for deck in decks for name in deck.cards}
    cards = [station.roster.cards[n] for n in matching_cards(station, query) if n not in held]
    if force.name:
        wanted = force.built_for
        cards = [card for card in cards if not wanted.objections(card)]
    if place.part == PLATOON and not force.platoon(place.name).cards:
        cards = _of_its_company(station, force, place.name, cards) or cards
    return sorted(cards, key=lambda card: -card.power)


def _of_its_company(
    station: MusterStation, force: Force, name: str, cards: list[Card]
) -> list[Card]:
    """An empty platoon starts in its Company's 'Verse, or the Company could not be Complete."""
    for company in force.companies:
        if name in company.members or (not name and len(company.members) < PLATOONS):
            verse = verse_of(force.cards_of(company), station.roster)
            return [card for card in cards if card.verse == verse]
    return []


def _halved(text: str) -> tuple[str, str]:
    group, query = next(halves(text, "with"), (text, ""))
    return ("", f"any {query}") if group.lower() == "any" else (group, query)


def _read(station: MusterStation, force: Force, text: str) -> tuple[Place, str]:
    group, query = _halved(text)
    place = place_called(station, force, group, make=True) if group else default_place(station)
    return place, query


def _unfinished(station: MusterStation, force: Force, place: Place) -> Place:
    """The platoon or the post in a deck or a Company that most needs a card."""
    whole = place.part == Part.DECK
    if place.part == Part.REINFORCEMENTS:
        names = force.choice(place.part, place.name)
    else:
        names = force.platoon_names() if whole else force.companies[place.company].members
    for name in sorted(names, key=lambda name: name != station.opened.part):
        faults = check_platoon(force.platoon(name), station.roster)
        if any(each.rule is Rule.MISSING for each in faults):
            return Place(PLATOON, name)
    for number, company in enumerate(force.companies):
        at = Place(Part.COMPANY, company=number)
        if (whole or place == at) and len(company.members) == PLATOONS and not company.commander:
            return at
    if not whole:
        if len(names) >= (PLATOONS if place.part == Part.COMPANY else REINFORCEMENTS):
            raise UserError("That group has no empty place.")
        names.append(force.new_platoon())  # never stored, but it says whose 'Verse to keep to
        return Place(PLATOON, names[-1])
    wants_hero = force.built_for.hero and not force.hero
    return Place(Part.HERO) if wants_hero and len(names) >= PLATOONS**2 else Place(PLATOON)


@verb("suggest [GROUP] [with QUERY]")
def suggest(station: MusterStation, text: str) -> None:
    """List cards that could legally complete a platoon.

    Take one with `add` and its number, or let `fill` choose. It offers cards that you own, unless
    the query has the word any: `suggest 1a with any role:medic`.
    """
    force, roster = station.force(), station.roster
    place, query = _read(station, force, text)
    if place.part in (Part.DECK, Part.COMPANY, Part.REINFORCEMENTS):
        place = _unfinished(station, force, place)
    pool, deck = _pool(station, force, place, query), force.deck()
    if place.part == PLATOON:
        platoon = force.platoon(place.name) if place.name else Platoon()
        faults = [each for each in check_platoon(platoon, roster) if each.rule is not Rule.MISSING]
        if faults or not check_platoon(platoon, roster):
            raise UserError(faults[0].message if faults else f"{place.name} is complete already.")
        cards = recruits(platoon, [card.name for card in pool], roster)
        where = place.name if station.exists(PLATOON, place.name) else "a new platoon"
    elif place.part == Part.IRREGULARS:
        cards, where = joining_irregulars(force.irregulars.members, pool, roster), "the Irregulars"
    elif place.part == Part.COMPANY:
        company, where = deck.companies[place.company], force.companies[place.company].name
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
    offer(station, CARD, [card.name for card in cards])
    if not cards:
        station.tell(f"No card can complete {where}. {_WIDER}")
        return
    if station.exists(PLATOON, place.name):
        station.suggested_for = f"platoon {place.name.replace(' ', GLUE)}"
    elif place.part == Part.COMPANY:
        station.suggested_for = f"c{place.company + 1}"
    else:
        station.suggested_for = _halved(text)[0]
    take = "`add NUMBER` takes one" if station.in_shell else "`add NAME to GROUP` takes one"
    station.tell(
        f"{counted(len(cards), 'card')} for {where}: {take}, and `fill` chooses.", tables.DIM
    )


@verb("fill [GROUP] [with QUERY]", "complete", "auto", edits=True)
def fill(station: MusterStation, text: str) -> None:
    """Complete a group or the whole deck from your cards.

    It builds what the deck's Format fields, from your strongest cards, and removes nothing.
    `fill irregulars` adds those. A query narrows the cards, as in `fill c2 with verse:brine`, and
    the word any lets in those that you do not own.
    """
    start = station.force()
    place, query = _read(station, start, text)
    before = len(start.platoon(place.name).cards if place.part == PLATOON else start.deck().cards)

    def fresh() -> Force:
        force = station.force()
        _read(station, force, text)
        return force

    def build(builder: Builder) -> None:
        force = builder.force
        if place.part == PLATOON:
            builder.platoon([], place.name)
        elif place.part == Part.COMPANY:
            builder.company(force.companies[place.company])
        elif place.part == Part.REINFORCEMENTS:
            builder.reinforcements(force.choice(place.part, place.name))
        elif place.part == Part.VANGUARD:
            builder.vanguard(force.choice(place.part, place.name))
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
    force = best_build(fresh, build, pool, owned, wanted, station.roster, attempts)
    added = (
        len(force.platoon(place.name).cards if place.part == PLATOON else force.deck().cards)
        - before
    )
    if not added and force.vanguard == start.vanguard:
        if _is_full(station, force, place):
            raise UserError(
                f"There is no empty place there, and `fill` replaces nothing. {_LARGER}"
            )
        raise UserError(f"There is no empty place there that your cards can legally fill. {_WIDER}")
    force.touched = place.name if place.part == PLATOON else ""
    station.keep(force)
    station.tell(f"Added {counted(added, 'card')}." if added else "Filled the Vanguard.")
    if place.part == Part.DECK and not _is_full(station, force, place):
        station.tell(f"That is as far as your cards go. {_WIDER}", tables.NOTE)


def _is_full(station: MusterStation, force: Force, place: Place) -> bool:
    if place.part == PLATOON:
        return len(force.platoon(place.name).cards) > ENLISTED
    if place.part == Part.IRREGULARS:
        return len(force.irregulars.members) >= ENLISTED
    if place.part == Part.HERO:
        return bool(force.hero)
    faults = check_format(force.deck(), force.built_for, station.roster).violations
    return not any(each.rule in SHORT_OF for each in faults)
