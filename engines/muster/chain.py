"""The Chain of Command, which every saved deck follows, whatever the Format."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Protocol

from facedown.engines.muster.cards import Card, Rank, Squads
from facedown.engines.muster.groups import (
    COMPANIES,
    ENLISTED,
    MAX_VANGUARD,
    PLATOONS,
    REINFORCEMENTS,
    Company,
    Deck,
    Part,
    Platoon,
    Post,
    titled,
)
from facedown.engines.muster.violations import Rule, Violation, listed
from facedown.engines.wording import counted


class Roster(Protocol):
    """As much of a card set as the rules need."""

    @property
    def cards(self) -> Mapping[str, Card]: ...

    @property
    def squads(self) -> Squads: ...


def known(names: Iterable[str], roster: Roster) -> list[Card]:
    """Leaves out any that the set has lost."""
    return [roster.cards[name] for name in names if name in roster.cards]


def verse_of(names: Iterable[str], roster: Roster) -> str:
    verses = {card.verse for card in known(names, roster)}
    return "mixed" if len(verses) > 1 else "".join(verses)


def power_of(names: Iterable[str], roster: Roster) -> int:
    return sum(card.power for card in known(names, roster))


Fault = tuple[Rule, str, tuple[str, ...]]  # the rule, the words and the cards


def check_chain(deck: Deck, roster: Roster) -> list[Violation]:
    """Every violation, in the order of the deck's tree. With none, the deck can be saved."""
    chain = _Chain(roster)
    found = [
        Violation(rule, post, deck.label(post), words, cards)
        for post, faults in chain.groups(deck)
        for rule, words, cards in faults
    ]
    return found + list(_duplicates(deck))


def check_platoon(platoon: Platoon, roster: Roster) -> list[Violation]:
    """For a Platoon that stands in no deck."""
    faults = [*_Chain(roster).platoon(platoon), *_repeats(platoon.cards)]
    group = titled("Platoon", platoon.name)
    return [Violation(rule, Post(), group, words, cards) for rule, words, cards in faults]


def complete_verse(company: Company, roster: Roster) -> str | None:
    """The 'Verse of a Complete Company: three Platoons and a Commander, all of that 'Verse."""
    commander = roster.cards.get(company.commander or "")
    if not commander or commander.rank is not Rank.COMMANDER or len(company.platoons) != PLATOONS:
        return None
    verses = [_Chain(roster).verse(platoon.cards) for platoon in company.platoons]
    return commander.verse if set(verses) == {commander.verse} else None


@dataclass(frozen=True)
class _Chain:
    roster: Roster

    def known(self, names: Iterable[str]) -> list[Card]:
        return known(dict.fromkeys(names), self.roster)

    def verse(self, names: Iterable[str]) -> str | None:
        """That of most of the cards, or on a tie the first, so that the odd ones are blamed."""
        verses = Counter(card.verse for card in self.known(names))
        return max(verses, key=verses.__getitem__, default=None)

    def groups(self, deck: Deck) -> Iterator[tuple[Post, Iterable[Fault]]]:
        least = [] if deck.companies else [(Rule.MISSING, "it has no Company. Add one.", ())]
        yield Post(), [*least, *_at_most(len(deck.companies), COMPANIES, "Company")]
        for number, company in enumerate(deck.companies):
            yield Post(Part.COMPANY, number), self.company(company)
            for at, platoon in enumerate(company.platoons):
                yield Post(Part.COMPANY, number, at), self.platoon(platoon)
        yield Post(Part.HERO), self.hero(deck)
        yield Post(Part.IRREGULARS), self.irregulars(deck.irregulars.enlisted)
        for choice in deck.choices():
            platoons, vanguard = choice.reinforcements or (), choice.vanguard or ()
            post = Post(Part.REINFORCEMENTS, format=choice.format)
            yield post, _at_most(len(platoons), REINFORCEMENTS, "Platoon")
            for at, platoon in enumerate(platoons):
                yield post._replace(platoon=at), self.platoon(platoon)
            post = Post(Part.VANGUARD, format=choice.format)
            yield post, _at_most(len(vanguard), MAX_VANGUARD, "card")
            yield post, [*self.ranked(vanguard, None), *_repeats(vanguard)]

    def platoon(self, platoon: Platoon) -> Iterator[Fault]:
        if platoon.leader:
            yield from self.ranked([platoon.leader], Rank.LEADER)
        else:
            yield Rule.MISSING, "it has no Leader. Add one.", ()
        yield from self.ranked(platoon.enlisted, Rank.ENLISTED)
        yield from _exactly(len(platoon.enlisted), ENLISTED, "Enlisted")
        yield from self.one_verse(platoon.cards)
        yield from self.no_squad(platoon.enlisted)

    def irregulars(self, enlisted: Sequence[str]) -> Iterator[Fault]:
        yield from self.ranked(enlisted, Rank.ENLISTED)
        yield from _at_most(len(enlisted), ENLISTED, "Enlisted")
        yield from self.one_verse(enlisted)
        yield from self.no_squad(enlisted)

    def company(self, company: Company) -> Iterator[Fault]:
        yield from _exactly(len(company.platoons), PLATOONS, "Platoon")
        if not company.commander:
            return
        yield from self.ranked([company.commander], Rank.COMMANDER)
        for commander in self.known([company.commander]):
            strangers = [
                f"{titled(f'Platoon {at}', platoon.name)} is {verse}"
                for at, platoon in enumerate(company.platoons, 1)
                if (verse := self.verse(platoon.cards)) not in (None, commander.verse)
            ]
            if strangers:
                words = (
                    f"{commander.name} commands only {commander.verse} Platoons, and "
                    f"{listed(strangers)}. Make all of one 'Verse, or remove the Commander."
                )
                yield Rule.VERSE, words, (commander.name,)

    def hero(self, deck: Deck) -> Iterator[Fault]:
        if not deck.hero:
            return
        yield from self.ranked([deck.hero], Rank.HERO)
        if (have := len(deck.companies)) < COMPANIES:
            words = (
                f"{deck.hero} needs a Battalion of {COMPANIES} Companies, and the deck has "
                f"{have}. Add {COMPANIES - have}, or remove the Hero."
            )
            yield Rule.HERO, words, (deck.hero,)
        verses = [complete_verse(company, self.roster) for company in deck.companies]
        for hero in self.known([deck.hero]):
            if hero.verse not in verses:
                words = (
                    f"{hero.name} needs a Complete Company of the {hero.verse} 'Verse, with its "
                    "Commander. Complete one, or change the Hero."
                )
                yield Rule.HERO, words, (hero.name,)

    def ranked(self, names: Sequence[str], rank: Rank | None) -> Iterator[Fault]:
        for name in dict.fromkeys(names):
            card = self.roster.cards.get(name)
            if card is None:
                yield Rule.UNKNOWN, f'the card set has no "{name}". Replace it.', (name,)
            elif rank and card.rank is not rank:
                words = f"{name} has the rank {card.rank}, and this place is for the rank {rank}."
                yield Rule.RANK, f"{words} Replace it.", (name,)

    def one_verse(self, names: Sequence[str]) -> Iterator[Fault]:
        verse = self.verse(names)
        if odd := [card for card in self.known(names) if card.verse != verse]:
            who = listed(f"{card.name} ({card.verse})" for card in odd)
            words = f"all must share one 'Verse. Replace {who} from the {verse} 'Verse."
            yield Rule.VERSE, words, tuple(card.name for card in odd)

    def no_squad(self, names: Sequence[str]) -> Iterator[Fault]:
        enlisted = [card for card in self.known(names) if card.rank is Rank.ENLISTED]
        for squad, cards in self.roster.squads.among(enlisted):
            who = listed(
                card.name if place.asks == "card" else f"{card.name} ({place.value})"
                for card, place in zip(cards, squad.places, strict=True)
            )
            words = f'{who} can form the Squad "{squad.name}". Replace one of them.'
            yield Rule.SQUAD, words, tuple(card.name for card in cards)


def _exactly(have: int, wanted: int, noun: str) -> Iterator[Fault]:
    words = f"it has {counted(have, noun)}, and needs exactly {wanted}."
    if have < wanted:
        yield Rule.MISSING, f"{words} Add {wanted - have}.", ()
    elif have > wanted:
        yield Rule.TOO_MANY, f"{words} Remove {have - wanted}.", ()


def _at_most(have: int, most: int, noun: str) -> Iterator[Fault]:
    if have > most:
        words = f"it has {counted(have, noun)}, and may have {most}. Remove {have - most}."
        yield Rule.TOO_MANY, words, ()


def _repeats(names: Sequence[str]) -> Iterator[Fault]:
    for name, count in Counter(names).items():
        if count > 1:
            yield Rule.DUPLICATE, f"{name} is in it {count} times. Keep one.", (name,)


def _duplicates(deck: Deck) -> Iterator[Violation]:
    """Reinforcements for different Formats never meet, so they may share cards."""
    main: dict[str, Post] = {}
    reinforcing: dict[tuple[str, str], Post] = {}
    repeated: dict[tuple[Post, Post], dict[str, None]] = {}  # by each pair of groups
    for post, name in deck.members():
        first = main.get(name) or reinforcing.get((post.format, name))
        if first is None and post.part is Part.REINFORCEMENTS:
            reinforcing[post.format, name] = post
        elif first is None:
            main[name] = post
        else:
            repeated.setdefault((post, first), {})[name] = None
    for (post, first), names in repeated.items():
        where = "in it twice" if first == post else f"also in {deck.label(first)}"
        verb, remedy = ("is", "one") if len(names) == 1 else ("are", "one of each")
        words = f"{listed(names)} {verb} {where}, and a deck may hold a card only once."
        also = () if first == post else (first,)
        yield Violation(
            Rule.DUPLICATE, post, deck.label(post), f"{words} Replace {remedy}.", (*names,), also
        )
