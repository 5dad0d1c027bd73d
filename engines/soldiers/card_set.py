"""Reads a Soldiers card set. docs/reference/card-sets.md is the player's side of this file."""

import re
from collections.abc import Iterable, Mapping, Sequence
from typing import Self

from facedown.engines.cardsets.card_set import CardFace, CardSet
from facedown.engines.cardsets.differences import word_changes
from facedown.engines.cardsets.fields import Fields
from facedown.engines.deckgames.cards import THIS, Ability, Effect, Target
from facedown.engines.deckgames.vocabulary import MAX_PARTS, Vocabulary, check_labels, effect_tables
from facedown.engines.secret_choices import Quota
from facedown.engines.soldiers import cards as c
from facedown.engines.soldiers.card_text import VERBS, card_text
from facedown.engines.soldiers.cards import Card, Do, Per, When
from facedown.engines.wording import quoted

LEAST_SOLDIERS = 15
MAX_COLOURS = 12

_TRIGGERED = {When.YOU_DRAFT, When.CLASH, When.YOU_WIN, When.YOU_LOSE}
_TRIGGERS = {
    c.SOLDIER: {When.FLIP, When.TRANSPOSE, When.ALWAYS, *_TRIGGERED} - {When.YOU_DRAFT},
    c.COUNTER_ATTACK: {When.PLAYED},
    **{kind: {When.FLIP, When.ACTIVATED, When.ALWAYS, *_TRIGGERED} for kind in c.STATICS},
}
_PAID = {When.PLAYED, When.TRANSPOSE, When.ACTIVATED}
_RESERVED = {*c.TYPES, c.TRIBELESS, "static", "your", "enemy", "target", "equipped", "counter"}
_RESERVED |= {"friendly", "other"}


def _places(cards: Iterable[Card]) -> dict[int, int]:
    return {card.kind: place for place, card in enumerate(cards)}


class SoldiersSet(CardSet):
    game = "soldiers"
    deck_sizes = range(40, 41)
    copies = 3

    def read_cards(self, top: Fields, cards: Sequence[Fields]) -> None:
        self.colours = top.words("colours", None, MAX_COLOURS)
        for colour in self.colours:
            if colour in _RESERVED or not re.fullmatch("[a-z]{1,12}", colour):
                raise top.fault("colours", f"{quoted(colour)} cannot be a colour's name.")
        top.finish()  # now, or a misspelt "colours" would be blamed on the first card
        self._vocabulary = Vocabulary(VERBS, [*c.TYPES, "static"], self.colours)
        self._conditions = [c.IN_A_CLASH, c.TRAILING, c.EQUIPPED]
        for soldier in (c.YOUR_SOLDIER, c.ENEMY_SOLDIER):
            self._conditions += [f"{soldier} is {colour}" for colour in self.colours]
        self.cards = [self._card(kind, fields) for kind, fields in enumerate(cards)]
        check_labels(self.cards, cards)
        # The kinds that each question offers, with their places in its menu.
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

    def parsed_cards(self) -> Sequence[Card]:
        return self.cards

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
        effects = [self._effect(each, types, when) for each in effect_tables(fields)]
        fields.finish()
        if when is When.ACTIVATED and not supply and not pitch:
            raise fields.fault("when", "an activated ability must cost supply or a pitch.")
        return Ability(when, tuple(effects), condition, {"supply": supply, "pitch": pitch})

    def _effect(self, fields: Fields, types: tuple[str, ...], when: When) -> Effect:
        do = Do(fields.word("do", list(Do)))
        if when is When.ALWAYS and do not in (Do.RANK, Do.VP):
            raise fields.fault("do", 'only rank and vp can apply "always".')
        if when is not When.ALWAYS and do is Do.VP:
            raise fields.fault("do", 'vp needs when = "always".')
        if do in (Do.FORCED_CLASH, Do.ANTI_CLASH) and when not in _PAID:
            raise fields.fault("do", f"{do} must be paid for. For a lasting one, use keywords.")
        verb, sort = VERBS[do], self._vocabulary.sort
        effect = Effect(
            do,
            amount=fields.number("amount", *verb.amount) if verb.amount else 0,
            target=self._target(fields, types, when, verb.targets) if verb.targets else None,
            word=fields.word("per", list(Per)) if do is Do.RANK and fields.has("per") else None,
            find=sort(fields, "find", fields.text("find", 80)) if verb.finds else None,
        )
        fields.finish()
        return effect

    def _target(
        self, fields: Fields, types: tuple[str, ...], when: When, nouns: Sequence[str]
    ) -> str | Target:
        if when is not When.ALWAYS and fields.text("target", 80).lower().startswith("target "):
            return self._vocabulary.target(fields, "target", nouns, {})
        stays = when not in (When.PLAYED, When.TRANSPOSE)
        fixed = [THIS] * (stays and bool({*types} & {*nouns}))
        if c.SOLDIER in nouns:
            fixed += [c.YOUR_SOLDIER, c.ENEMY_SOLDIER] + [c.ATTACHED] * (c.EQUIPMENT in types)
        return fields.word("target", fixed + [f"target {nouns[-1]}"] * (when is not When.ALWAYS))
