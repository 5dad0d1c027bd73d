"""Reads a Keeps card set, and says what makes a deck legal."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import lru_cache

from facedown.engines.cardsets.card_set import CardFace, CheckedList, too_many, totals
from facedown.engines.cardsets.fields import Fields
from facedown.engines.deckgames.cards import THIS, Ability
from facedown.engines.deckgames.vocabulary import MAX_PARTS, Vocabulary, check_labels
from facedown.engines.decklists import Listed, Problem
from facedown.engines.keeps import cards as c
from facedown.engines.keeps.cards import LANES, Card, When
from facedown.engines.keeps.mana import COLOURS, Cost, Mana, covers
from facedown.engines.keeps.verbs import VERBS
from facedown.engines.questions import SEATS
from facedown.engines.secret_choices import ListRules
from facedown.engines.wording import counted
from facedown.engines.words import typed_name, words_of
from facedown.engines.zones import Face

MAX_COST = 12  # of each kind of mana

_LASTING = [When.ALWAYS, When.UPKEEP, When.END]
_TRIGGERS = {
    c.ARMY: [When.ARRIVES, When.ATTACKS, When.DIES, *_LASTING],
    c.KEEP: [When.ACTIVATED, *_LASTING],
    c.TACTIC: [When.PLAYED],
    c.REACTION: [When.PLAYED],
}
_OPENINGS: dict[str, str] = {
    When.ARRIVES: "When this arrives",
    When.ATTACKS: "When this attacks",
    When.DIES: "When this dies",
    When.ACTIVATED: "When activated",
    When.UPKEEP: "In your Upkeep",
    When.END: "In your End phase",
}


class _Vocabulary(Vocabulary):
    def describe(self, ability: Ability) -> str:
        return re.sub(r"\bkeep\b", "Keep", super().describe(ability))


VOCABULARY = _Vocabulary(
    VERBS,
    card_nouns=(c.ARMY, c.TACTIC, c.REACTION, "card"),
    adjectives=(*c.COLOUR_WORDS, c.ARMY, c.TACTIC, c.REACTION),
    states=(*c.STATES, *c.KEYWORDS),
    words={
        "colour": c.COLOUR_WORDS,
        "keyword": {k: k.title() for k in (c.FLYING, c.REACH, c.WALL)},
    },
    place="lane",
    toughness="health",
)


class KeepsSet(c.Cards):
    game = "keeps"
    deck_sizes = range(40, 61)

    def read_cards(self, top: Fields, cards: Sequence[Fields]) -> None:
        self.cards = [_card(kind, self.names[kind], fields) for kind, fields in enumerate(cards)]
        check_labels(self.cards, cards)
        keeps = [card.kind for card in self.cards if card.type == c.KEEP]
        self.keep_rules = ListRules({"": keeps}, range(len(LANES), len(LANES) + 1), ordered=True)
        reactions = [card for card in self.cards if card.type == c.REACTION]
        self.reactions = frozenset(Face(seat, card.kind) for seat in SEATS for card in reactions)
        costs = sorted({card.cost for card in reactions})

        @lru_cache(maxsize=2**12)
        def could_react(pool: Mana) -> bool:
            return any(covers(pool, cost) for cost in costs)

        self.could_react = could_react

    def faces(self) -> list[CardFace]:
        return [
            CardFace(card.name, card.type, card.text, {"colour": COLOURS[card.colour]})
            for card in self.cards
        ]

    def curve(self) -> tuple[str, Mapping[str, int]]:
        return "cost", {card.name: card.price for card in self.cards if card.type != c.KEEP}

    def pools(self) -> Mapping[str, Sequence[int]]:
        return {"": [card.kind for card in self.cards if card.type != c.KEEP]}

    def declared(self, kinds: Sequence[int]) -> tuple[str, Sequence[int]]:
        return "", [kind for kind in kinds if self.cards[kind].type != c.KEEP]

    def _is_keep(self, name: str) -> bool:
        return self.cards[self.kinds[name]].type == c.KEEP

    def check_list(self, data: bytes) -> CheckedList:
        found = super().check_list(data)
        keeps = sum(count for name, count in found.counts.items() if self._is_keep(name))
        cards = sum(found.counts.values()) - keeps
        return replace(found, summary=f"{counted(cards, 'card')} and {counted(keeps, 'Keep')}")

    def deck_problems(self, entries: Sequence[Listed]) -> list[Problem]:
        keeps = [each for each in entries if self._is_keep(each.name)]
        problems = super().deck_problems([each for each in entries if not self._is_keep(each.name)])
        problems += too_many(keeps, 1, "a deck's Keeps must all differ")
        if (count := totals(keeps).total()) != len(LANES):
            has = counted(count, "Keep")
            message = f"the list has {has}, and needs exactly {len(LANES)} besides its deck."
            problems.append(Problem(None, message))
        return problems


def _card(kind: int, name: str, fields: Fields) -> Card:
    if "paying" in words_of(name.replace("-", " ")):
        raise fields.fault("name", 'in a move, "paying" starts the payment. Rename the card.')
    if re.fullmatch("((their )?keep |lane )?[123]", typed_name(name)):
        raise fields.fault("name", "in a move, it would read as a lane or a Keep. Rename the card.")
    noun, colour = fields.word("type", c.TYPES), fields.word("colour", c.COLOUR_WORDS)
    cost, army = _cost(fields.table("cost")), noun == c.ARMY
    keywords = frozenset(fields.words("keywords", c.KEYWORDS, len(c.KEYWORDS)) if army else ())
    abilities = tuple(_ability(each, noun) for each in fields.tables("ability", MAX_PARTS))
    card = Card(
        kind,
        name,
        traits=frozenset({noun, colour, "card", *keywords}),
        price=sum(cost),
        abilities=abilities,
        type=noun,
        colour=COLOURS.index(c.COLOUR_WORDS[colour]),
        cost=cost,
        attack=fields.number("attack", 0, 99) if army else 0,
        health=fields.number("health", 1, 99) if army else 0,
        keywords=keywords,
        barkskin=fields.number("barkskin", 1, 99) if army and fields.has("barkskin") else 0,
    )
    fields.finish()
    if noun in (c.TACTIC, c.REACTION) and len(abilities) != 1:
        raise fields.fault("ability", f'a {noun} has exactly one, with when = "played".')
    return card


def _cost(fields: Fields) -> Cost:
    keys = [*c.COLOUR_WORDS, "any"]
    cost = tuple(fields.number(key, 0, MAX_COST) if fields.has(key) else 0 for key in keys)
    fields.finish()
    return cost


def _ability(fields: Fields, noun: str) -> Ability:
    when = When(fields.word("when", _TRIGGERS[noun]))
    stays = {} if when is When.PLAYED else {THIS: [noun]}
    return VOCABULARY.ability(fields, Ability(when, ()), _OPENINGS.get(when, ""), [noun], stays)
