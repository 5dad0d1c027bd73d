"""Reads a Cities card set, and says what makes a deck legal."""

import re
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from typing import Self
from unicodedata import normalize

from facedown.engines.cardsets.card_set import MAX_CARD_NAME, CardFace, table_names, totals
from facedown.engines.cardsets.differences import order_changes, word_changes
from facedown.engines.cardsets.fields import Fields
from facedown.engines.cities import cards as c
from facedown.engines.cities.card_text import describe, opening_text
from facedown.engines.cities.cards import Card, When
from facedown.engines.cities.verbs import VERBS
from facedown.engines.deckgames.card_set import DeckSet
from facedown.engines.deckgames.cards import THIS, Ability, Effect, Target
from facedown.engines.deckgames.vocabulary import MAX_PARTS, Fixed, Vocabulary, check_labels
from facedown.engines.decklists import Listed, Problem
from facedown.engines.wording import quoted
from facedown.engines.words import typed_name

MAX_ARMIES, MAX_CLASSES, MAX_TOKENS = 12, 24, 24

_STAYING = [When.ENTERS, When.ALWAYS, When.TURN_BEGINS, When.TURN_ENDS]
_ACTING = [*_STAYING, When.ACTION, When.INSTANT_ACTION]
_TRIGGERS = {
    c.UNIT: [*_ACTING, When.ATTACKS, When.KILLED, When.DIES],
    c.STRUCTURE: _ACTING,
    c.ENVIRONMENT: _STAYING,
    c.MODIFICATION: _STAYING,
    **{cast: [When.PLAYED] for cast in (c.SPELL, c.RITUAL, c.EVENT)},
}
_KEYWORDS = {c.UNIT: [c.UNIQUE, c.HARDY], c.SPELL: [c.UNIQUE, c.INSTANT], c.EVENT: []}
_ADJECTIVES = (*c.RANKS, c.UNIQUE, c.HARDY, c.TOKEN, c.INDEPENDENT)
_RESERVED = {*c.TYPES, *_ADJECTIVES, *c.STATES, c.GROUP, c.CORPSE, c.INSTANT, "card"}
_RESERVED |= {"other", "friendly", "your", "enemy"}


class CitiesSet(DeckSet[Card]):
    game = "cities"
    deck_sizes = range(40, 41)

    def read_cards(self, top: Fields, cards: Sequence[Fields]) -> None:
        top.value("armies")
        self.armies = [normalize("NFC", a) for a in top.texts("armies", MAX_CARD_NAME, MAX_ARMIES)]
        self._armies = {word: army for army in self.armies for word in _spellings(army)}
        self._classes = [
            *dict.fromkeys([c.WIZARD, c.CLERIC, *top.words("classes", None, MAX_CLASSES)])
        ]
        self._check_words(top)
        tables = top.tables("token", MAX_TOKENS)
        top.finish()  # now, or a misspelt field here would be blamed on the first card
        names = list(table_names(tables, "token").values())
        self._vocabulary = Vocabulary(
            VERBS,
            card_nouns=(*c.TYPES, "card"),
            adjectives=(*self._armies, *self._classes, *_ADJECTIVES),
            states=c.STATES,
            words={
                "resource": {name: name for name in c.RESOURCES},
                "token": {name.lower(): name for name in names},
            },
            place="zone",
        )
        self.cards = [self._card(at, self.names[at], fields) for at, fields in enumerate(cards)]
        tokens = [self._card(-1 - at, names[at], fields) for at, fields in enumerate(tables)]
        self.tokens = {token.name: token for token in tokens}
        check_labels([*self.cards, *tokens], [*cards, *tables], ["gift"])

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

    def faces(self) -> list[CardFace]:
        return [
            CardFace(
                card.name,
                c.TOKEN if card.is_token else card.type,
                card.text,
                {"army": card.army or "Independent"},
            )
            for card in self.parsed_cards()
        ]

    def own_changes(self, ours: Self) -> Iterator[str]:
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

    def _card(self, kind: int, name: str, fields: Fields) -> Card:
        token = kind < 0
        noun = c.UNIT if token else fields.word("type", c.TYPES)
        unit = noun == c.UNIT
        army = self._armies[fields.word("army", self._armies)] if fields.has("army") else None
        cost = {} if token else _cost(fields, noun)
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
        abilities = tuple(self._ability(each, noun, fixed) for each in tables)
        allegiance = _spellings(army) if army else [c.INDEPENDENT]
        traits = [noun, "card", *allegiance, rank, *classes, *keywords, c.TOKEN if token else None]
        card = Card(
            kind,
            name,
            traits=frozenset(filter(None, traits)),
            price=sum(cost.values()),
            abilities=abilities,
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

    def _ability(self, fields: Fields, noun: str, fixed: Fixed) -> Ability:
        when = When(fields.word("when", _TRIGGERS[noun]))
        cost = _cost(fields, "") if when in (When.ACTION, When.INSTANT_ACTION) else {}
        begun, opening = Ability(when, (), costs=cost), opening_text(when, cost, noun)
        return self._vocabulary.ability(fields, begun, opening, [noun], fixed)


def _spellings(army: str) -> list[str]:
    """Its accents may be left out, or stored apart from their letters."""
    return [*dict.fromkeys([army.lower(), typed_name(army), normalize("NFD", army.lower())])]


def _cost(fields: Fields, noun: str) -> dict[str, int]:
    cost = {}
    if fields.has("cost"):
        table = fields.table("cost")
        cost = {name: table.number(name, 0, 99) for name in c.RESOURCES if table.has(name)}
        table.finish()
    cost = {name: amount for name, amount in cost.items() if amount}
    if noun == c.UNIT and not cost:
        fields.value("cost")
        raise fields.fault("cost", "a unit must cost something.")
    if noun in (c.EVENT, c.MODIFICATION) and list(cost) != [c.GOLD]:
        fields.value("cost")
        raise fields.fault("cost", "events and modifications cost gold, and only gold.")
    return cost
