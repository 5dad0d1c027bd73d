"""Reads a Cities card set, and says what makes a deck legal."""

import re
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from typing import Self
from unicodedata import normalize

from facedown.engines.cardsets.card_set import MAX_CARD_NAME, CardFace, totals
from facedown.engines.cardsets.differences import order_changes, word_changes
from facedown.engines.cardsets.fields import Fields
from facedown.engines.cities import cards as c
from facedown.engines.cities.card_text import describe, opening_text
from facedown.engines.cities.cards import Card, When
from facedown.engines.cities.verbs import VERBS
from facedown.engines.deckgames.card_set import DeckSet
from facedown.engines.deckgames.cards import THIS, Ability, Effect, Target
from facedown.engines.deckgames.phrases import Fixed
from facedown.engines.deckgames.vocabulary import MAX_PARTS, Vocabulary
from facedown.engines.decklists import Listed, Problem
from facedown.engines.wording import quoted
from facedown.engines.words import typed_name

MAX_ARMIES, MAX_CLASSES = 12, 24

_STAYING = [When.ENTERS, When.ALWAYS, When.TURN_BEGINS, When.TURN_ENDS]
_ACTING = [*_STAYING, When.ACTION, When.INSTANT_ACTION]
_TRIGGERS = {
    c.UNIT: [*_ACTING, When.ATTACKS, When.KILLED, When.DIES],
    c.STRUCTURE: _ACTING,
    c.ENVIRONMENT: _STAYING,
    c.MODIFICATION: _STAYING,
    **{cast: [When.PLAYED] for cast in (c.SPELL, c.RITUAL, c.EVENT)},
}
_STANDING = (c.UNIT, c.STRUCTURE, c.ENVIRONMENT, c.MODIFICATION)
_EVENTS: dict[str, Sequence[str]] = {When.PLAYED: (*c.TYPES, "card"), When.ENTERS: _STANDING}
_EVENTS |= dict.fromkeys([When.ATTACKS, When.KILLED, When.DIES], (c.UNIT,))
_KEYWORDS = {c.UNIT: [c.UNIQUE, c.HARDY], c.SPELL: [c.UNIQUE, c.INSTANT], c.EVENT: []}
_ADJECTIVES = (*c.RANKS, c.UNIQUE, c.HARDY, c.TOKEN, c.INDEPENDENT)
_RESERVED = {*c.TYPES, *_ADJECTIVES, *c.STATES, c.GROUP, c.CORPSE, c.INSTANT, "card"}
_RESERVED |= {"other", "friendly", "your", "enemy"}


class CitiesSet(DeckSet[Card]):
    game = "cities"
    deck_sizes = range(40, 41)
    tokens_since = 1
    label_ends = ("gift",)

    def read_cards(self, top: Fields, cards: Sequence[Fields]) -> None:
        top.value("armies")
        self.armies = [normalize("NFC", a) for a in top.texts("armies", MAX_CARD_NAME, MAX_ARMIES)]
        self._armies = {word: army for army in self.armies for word in _spellings(army)}
        self._classes = [
            *dict.fromkeys([c.WIZARD, c.CLERIC, *top.words("classes", None, MAX_CLASSES)])
        ]
        self._check_words(top)
        vocabulary = Vocabulary(
            VERBS,
            card_nouns=(*c.TYPES, "card"),
            adjectives=(*self._armies, *self._classes, *_ADJECTIVES),
            states=c.STATES,
            words={"resource": {name: name for name in c.RESOURCES}},
            place="zone",
            counted=(*_STANDING, c.CORPSE),
            events=_EVENTS,
        )
        self.read_with(vocabulary, top, cards)

    def _check_words(self, top: Fields) -> None:
        if not self.armies:
            raise top.fault("armies", "a set needs at least one.")
        taken = set(_RESERVED)
        armies = [word for army in self.armies for word in _spellings(army)]
        for key, words in (("classes", self._classes), ("armies", armies)):
            for word in words:
                if word in taken or not re.fullmatch(r"\w[\w' -]{0,39}", normalize("NFC", word)):
                    raise top.fault(key, f"{quoted(word)} is used twice, or cannot be such a name.")
                taken.add(word)

    def face(self, card: Card) -> CardFace:
        noun = c.TOKEN if card.is_token else card.type
        return CardFace(card.name, noun, card.text, {"army": card.army or "Independent"})

    def own_changes(self, ours: Self) -> Iterator[str]:
        yield from super().own_changes(ours)
        yield from word_changes("class", self._classes, ours._classes)
        yield from word_changes("army", self.armies, ours.armies)
        yield from order_changes("armies", self.armies, ours.armies)  # it settles a declared army

    def pools(self) -> Mapping[str, Sequence[int]]:
        return {
            army: [card.kind for card in self.cards if card.army in (army, None)]
            for army in self.armies
        }

    def declared(self, kinds: Sequence[int]) -> tuple[str, Sequence[int]]:
        """The army with the most cards in the list, or else the set's first."""
        armies = Counter(filter(None, (self.cards[kind].army for kind in kinds)))
        return max(self.armies, key=armies.__getitem__), kinds

    def deck_problems(self, entries: Sequence[Listed]) -> list[Problem]:
        problems = super().deck_problems(entries)
        kinds = [self.kinds[name] for _, name, count in entries for _ in range(min(count, 40))]
        army, _ = self.declared(kinds)
        first_lines = {name: line for line, name, _ in reversed(entries)}
        for name in totals(entries):
            if (other := self.cards[self.kinds[name]].army) not in (army, None):
                message = f"{name} belongs to {other}, and this is a deck of {army}. "
                message += "Only independents may join it."
                problems.append(Problem(first_lines[name] or None, message))
        return problems

    def read_card(self, kind: int, name: str, fields: Fields) -> Card:
        token = kind < 0
        noun = c.UNIT if token else fields.word("type", c.TYPES)
        unit = noun == c.UNIT
        army = self._armies[fields.word("army", self._armies)] if fields.has("army") else None
        cost, x = ({}, "") if token else self._cost(fields, noun)
        if x and When.PLAYED not in _TRIGGERS[noun]:
            raise fields.fault("cost", "only a spell, a ritual, an event or an action can cost X.")
        classes = tuple(fields.words("class", self._classes, 3) if unit else ())
        if unit and not classes:
            fields.value("class")
            raise fields.fault("class", "a unit needs at least one.")
        rank = fields.word("rank", c.RANKS) if unit and fields.has("rank") else None
        keywords = fields.words("keywords", _KEYWORDS.get(noun, [c.UNIQUE]), 2)
        fixed: dict[str, Sequence[str]] = (
            {THIS: [noun]} if When.PLAYED not in _TRIGGERS[noun] else {}
        )
        aim = None
        if noun == c.MODIFICATION:
            aim = self._vocabulary.target(fields, "on", [c.UNIT, c.STRUCTURE], {})
            if not (isinstance(aim, Target) and aim.chosen):
                raise fields.fault("on", 'it goes on one card, as in "target friendly unit".')
            fixed[c.MODIFIED] = [aim.sort.noun]
        tables = fields.tables("ability", MAX_PARTS)
        abilities = tuple(self._ability(each, noun, fixed, x) for each in tables)
        allegiance = _spellings(army) if army else [c.INDEPENDENT]
        traits = [noun, "card", *allegiance, rank, *classes, *keywords]
        card = Card(
            kind,
            name,
            traits=frozenset(filter(None, traits)),
            price=sum(cost.values()),
            abilities=abilities,
            subtypes=self.subtypes_of(fields),
            type=noun,
            army=army,
            cost=cost,
            attack=fields.number("attack", 0, 99) if unit else 0,
            defense=fields.number("defense", 0, 99) if unit or noun == c.STRUCTURE else 0,
            classes=classes,
            rank=rank,
            casters=fields.number("units", 1, 9) if noun == c.RITUAL else int(noun == c.SPELL),
        )
        fields.finish()
        if aim:
            card.played = Ability(When.PLAYED, (Effect(c.MODIFICATION, target=aim),))
        elif not fixed and len(abilities) != 1:
            raise fields.fault("ability", f'a {noun} card has exactly one, with when = "played".')
        elif not fixed:
            card.played = abilities[0]
        describe(card)
        return card

    def _ability(self, fields: Fields, noun: str, fixed: Fixed, x: str) -> Ability:
        if fixed and self._vocabulary.has(fields, "of"):
            return self._vocabulary.watcher(fields, [noun], fixed)
        when, cost = When(fields.word("when", _TRIGGERS[noun])), dict[str, int]()
        if when in (When.ACTION, When.INSTANT_ACTION):
            cost, x = self._cost(fields, "")
        begun = Ability(when, (), costs=cost, x=x)
        return self._vocabulary.ability(fields, begun, opening_text(begun, noun), [noun], fixed)

    def _cost(self, fields: Fields, noun: str) -> tuple[dict[str, int], str]:
        """With the resource that is X, if one is."""
        cost, x = {}, ""
        if fields.has("cost"):
            table = fields.table("cost")
            for name in filter(table.has, c.RESOURCES):
                x = name if not x and self._vocabulary.is_x(table, name) else x
                cost[name] = 1 if name == x else table.number(name, 0, 99)
            table.finish()
        cost = {name: amount for name, amount in cost.items() if amount}
        if noun == c.UNIT and not cost:
            fields.value("cost")
            raise fields.fault("cost", "a unit must cost something.")
        if noun in (c.EVENT, c.MODIFICATION) and list(cost) != [c.GOLD]:
            fields.value("cost")
            raise fields.fault("cost", "events and modifications cost gold, and only gold.")
        return cost, x


def _spellings(army: str) -> list[str]:
    """Its accents may be left out, or stored apart from their letters."""
    return [*dict.fromkeys([army.lower(), typed_name(army), normalize("NFD", army.lower())])]
