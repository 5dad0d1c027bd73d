"""Reads a Soldiers card set. docs/reference/card-sets.md is the player's side of this file."""

import re
from collections.abc import Iterable, Mapping, Sequence
from typing import Self

from facedown.engines.cardsets.card_set import CardFace
from facedown.engines.cardsets.differences import word_changes
from facedown.engines.cardsets.fields import Fields
from facedown.engines.deckgames.cards import IT, THIS, Ability, Target
from facedown.engines.deckgames.vocabulary import MAX_PARTS, Fixed, Vocabulary, check_labels
from facedown.engines.secret_choices import Quota
from facedown.engines.soldiers import cards as c
from facedown.engines.soldiers.card_text import card_text, condition_text, opening_text
from facedown.engines.soldiers.cards import Card, When
from facedown.engines.soldiers.verbs import VERBS
from facedown.engines.wording import quoted

LEAST_SOLDIERS = 15
MAX_COLOURS = 12

_TRIGGERED = {When.YOU_DRAFT, When.CLASH, When.YOU_WIN, When.YOU_LOSE}
_TRIGGERS = {
    c.SOLDIER: {When.FLIP, When.TRANSPOSE, When.ALWAYS, *_TRIGGERED} - {When.YOU_DRAFT},
    c.COUNTER_ATTACK: {When.PLAYED},
    **{kind: {When.FLIP, When.ACTIVATED, When.ALWAYS, *_TRIGGERED} for kind in c.STATICS},
}
_RESERVED = {*c.TYPES, c.TRIBELESS, "static", "your", "enemy", "target", "equipped", "counter"}
_RESERVED |= {"friendly", "other"}


def _places(cards: Iterable[Card]) -> dict[int, int]:
    return {card.kind: place for place, card in enumerate(cards)}


class _Vocabulary(Vocabulary):
    def describe(self, ability: Ability) -> str:
        passive = ability.when == When.ALWAYS
        text = ", then ".join(each.verb.describe(each, passive) for each in ability.effects)
        return f"{condition_text(ability)}, {text}" if ability.condition else text

    def target(
        self, fields: Fields, key: str, nouns: Sequence[str], fixed: Fixed, passive: bool = False
    ) -> str | Target:
        if not passive and fields.text(key, 80).lower().startswith("target "):
            return super().target(fields, key, nouns, {})
        fitting = [name for name, kinds in fixed.items() if {*kinds} & {*nouns} and name != IT]
        return fields.word(key, fitting + [f"target {nouns[-1]}"] * (not passive))


class SoldiersSet(c.Cards):
    game = "soldiers"
    deck_sizes = range(40, 41)

    def read_cards(self, top: Fields, cards: Sequence[Fields]) -> None:
        self.colours = top.words("colours", None, MAX_COLOURS)
        for colour in self.colours:
            if colour in _RESERVED or not re.fullmatch("[a-z]{1,12}", colour):
                raise top.fault("colours", f"{quoted(colour)} cannot be a colour's name.")
        top.finish()  # now, or a misspelt "colours" would be blamed on the first card
        self._vocabulary = _Vocabulary(VERBS, [*c.TYPES, "static"], self.colours)
        self._conditions = [c.IN_A_CLASH, c.TRAILING, c.EQUIPPED]
        for soldier in (c.YOUR_SOLDIER, c.ENEMY_SOLDIER):
            self._conditions += [f"{soldier} is {colour}" for colour in self.colours]
        self.cards = [self._card(kind, fields) for kind, fields in enumerate(cards)]
        check_labels(self.cards, cards)
        by_rank = sorted(self.cards, key=lambda card: -card.rank)
        self.places = _places(self.cards)
        self.soldiers = _places(card for card in by_rank if card.is_soldier)
        self.statics = _places(card for card in self.cards if card.is_static)
        self.bodyguards = _places(card for card in self.cards if c.BODYGUARD in card.keywords)
        self.playable = _places(card for card in self.cards if card.from_hand)

    def curve(self) -> tuple[str, Mapping[str, int]]:
        return "rank", {card.name: card.rank for card in self.cards if card.is_soldier}

    def quotas(self) -> Sequence[Quota]:
        return [Quota(frozenset(self.soldiers), LEAST_SOLDIERS, "soldiers")]

    def faces(self) -> list[CardFace]:
        return [
            CardFace(card.name, " ".join(card.types), card.text, {"colour": card.colour})
            for card in self.cards
        ]

    def own_changes(self, ours: Self) -> Iterable[str]:
        return word_changes("colour", self.colours, ours.colours)

    def _card(self, kind: int, fields: Fields) -> Card:
        fields.value("type")
        named = fields.words("type", c.TYPES, len(c.STATICS))
        types = tuple(each for each in c.TYPES if each in named)
        if not types:
            raise fields.fault("type", "a card needs at least one.")
        if len({each in c.STATICS for each in types}) > 1:
            raise fields.fault("type", "a soldier or a counter attack cannot also be a static.")
        allowed = [c.FORCED_CLASH, c.ANTI_CLASH] * bool({c.SOLDIER, c.EQUIPMENT} & {*types})
        abilities = tuple(
            self._ability(each, types) for each in fields.tables("ability", MAX_PARTS)
        )
        colour = fields.word("colour", [*self.colours, c.TRIBELESS])
        colours = self.colours if colour == c.TRIBELESS else [colour]
        card = Card(
            kind,
            self.names[kind],
            traits=frozenset([*types, *colours, *["static"] * (types[0] in c.STATICS)]),
            types=types,
            colour=colour,
            rank=fields.number("rank", 0, 99) if c.SOLDIER in types else 0,
            price=fields.number("cost", 0, 9) if c.EQUIPMENT in types else 0,
            supply=fields.number("supply", 0, 99) if c.ITEM in types else 0,
            keywords=frozenset(
                fields.words("keywords", allowed + [c.BODYGUARD] * (c.SOLDIER in types), 3)
            ),
            abilities=abilities,
        )
        fields.finish()
        from_hand = card.by_trigger.keys() & {When.PLAYED, When.TRANSPOSE}
        if c.COUNTER_ATTACK in types and from_hand != {When.PLAYED}:
            raise fields.fault("ability", 'a counter attack acts through when = "played".')
        card.text = card_text(card)
        return card

    def _ability(self, fields: Fields, types: tuple[str, ...]) -> Ability:
        triggers = [when for when in When if any(when in _TRIGGERS[each] for each in types)]
        when = When(fields.word("when", triggers))
        supply = pitch = 0
        if when is When.ACTIVATED:
            if c.ITEM in types and fields.has("supply"):
                supply = fields.number("supply", 0, 99)
            pitch = fields.number("pitch", 0, 9) if fields.has("pitch") else 0
        condition = fields.word("if", self._conditions) if fields.has("if") else None
        fixed: dict[str, Sequence[str]] = {}
        if when not in (When.PLAYED, When.TRANSPOSE):
            fixed[THIS] = types
        soldiers = [c.YOUR_SOLDIER, c.ENEMY_SOLDIER] + [c.ATTACHED] * (c.EQUIPMENT in types)
        fixed |= dict.fromkeys(soldiers, (c.SOLDIER,))
        begun = Ability(when, (), condition, {"supply": supply, "pitch": pitch})
        opening = opening_text(when, begun.costs)
        ability = self._vocabulary.ability(fields, begun, opening, types, fixed)
        if when is When.ACTIVATED and not supply and not pitch:
            raise fields.fault("when", "an activated ability must cost supply or a pitch.")
        return ability
