"""Reads a Soldiers card set. docs/reference/card-sets.md is the player's side of this file."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Self

from facedown.engines.cardsets.card_set import CardFace
from facedown.engines.cardsets.differences import word_changes
from facedown.engines.cardsets.fields import Fields
from facedown.engines.deckgames.cards import IT, THIS, TOKEN, Ability, Count, Target, Verb
from facedown.engines.deckgames.phrases import Fixed
from facedown.engines.deckgames.vocabulary import MAX_PARTS, Vocabulary
from facedown.engines.secret_choices import Quota
from facedown.engines.soldiers import cards as c
from facedown.engines.soldiers.card_text import card_text, opening_text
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


_STANDING = (c.SOLDIER, *c.STATICS, "static")
_EVENTS = {
    When.PLAYED: (c.COUNTER_ATTACK, c.SOLDIER, "card"),
    When.FLIP: _STANDING,
    c.FALLS: _STANDING,
}
_EARLIER = Count(c.PER_EARLIER, "there are {} earlier duels this turn", pile=c.PER_EARLIER)


def _places(cards: Iterable[Card]) -> dict[int, int]:
    return {card.kind: place for place, card in enumerate(cards)}


class _Vocabulary(Vocabulary):
    def may_count(self, fields: Fields, verb: Verb) -> bool:
        return fields.has("per") if verb.counts_itself else super().may_count(fields, verb)

    def count(self, fields: Fields, key: str, fixed: Fixed, passive: bool) -> Count:
        if self.version < 2:
            fields.word(key, [c.PER_ARSENAL, c.PER_FALLEN, c.PER_HAND, c.PER_EARLIER])
        return super().count(fields, key, fixed, passive)

    def target(
        self, fields: Fields, key: str, nouns: Sequence[str], fixed: Fixed, passive: bool = False
    ) -> str | Target:
        if not passive and fields.text(key, 80).lower().startswith("target "):
            own = {name: fixed[name] for name in fixed if name == THIS and self.version >= 2}
            return super().target(fields, key, nouns, own)
        if self.version >= 2 and fields.text(key, 80).lower().startswith("each "):
            return super().target(fields, key, nouns, fixed, passive)
        fitting = [name for name, kinds in fixed.items() if {*kinds} & {*nouns}]
        fitting = [name for name in fitting if name != IT or self.version >= 2]
        return fields.word(key, fitting + [f"target {nouns[-1]}"] * (not passive))


class SoldiersSet(c.Cards):
    game = "soldiers"
    deck_sizes = range(40, 41)

    def read_cards(self, top: Fields, cards: Sequence[Fields]) -> None:
        self.colours = top.words("colours", None, MAX_COLOURS)
        for colour in self.colours:
            if colour in _RESERVED or not re.fullmatch("[a-z]{1,12}", colour):
                raise top.fault("colours", f"{quoted(colour)} cannot be a colour's name.")
        soldiers = (c.YOUR_SOLDIER, c.ENEMY_SOLDIER)
        coloured = [f"{soldier} is {colour}" for soldier in soldiers for colour in self.colours]
        vocabulary = _Vocabulary(
            VERBS,
            card_nouns=[*c.TYPES, "static", *["card"] * (self.rules_version >= 2)],
            adjectives=self.colours,
            counted=_STANDING,
            piles=("fallen pile", "arsenal"),
            counts={c.PER_EARLIER: _EARLIER},
            conditions=[c.IN_A_CLASH, c.TRAILING, c.EQUIPPED, *coloured],
            events=_EVENTS,
            passive_joint=", then ",
        )
        self.read_with(vocabulary, top, cards)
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

    def face(self, card: Card) -> CardFace:
        nouns = " ".join([*[TOKEN] * card.is_token, *card.types])
        return CardFace(card.name, nouns, card.text, {"colour": card.colour})

    def own_changes(self, ours: Self) -> Iterator[str]:
        yield from super().own_changes(ours)
        yield from word_changes("colour", self.colours, ours.colours)

    def read_card(self, kind: int, name: str, fields: Fields) -> Card:
        fields.value("type")
        named = fields.words("type", c.TYPES, len(c.STATICS))
        types = tuple(each for each in c.TYPES if each in named)
        if not types:
            raise fields.fault("type", "a card needs at least one.")
        if len({each in c.STATICS for each in types}) > 1:
            raise fields.fault("type", "a soldier or a counter attack cannot also be a static.")
        if kind < 0 and types[0] not in c.STATICS:
            raise fields.fault("type", "a token is an item, an equipment or an enhancement.")
        allowed = [c.FORCED_CLASH, c.ANTI_CLASH] * bool({c.SOLDIER, c.EQUIPMENT} & {*types})
        abilities = tuple(
            self._ability(each, types) for each in fields.tables("ability", MAX_PARTS)
        )
        colour = fields.word("colour", [*self.colours, c.TRIBELESS])
        colours = self.colours if colour == c.TRIBELESS else [colour]
        card = Card(
            kind,
            name,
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
            subtypes=self.subtypes_of(fields),
        )
        fields.finish()
        from_hand = card.by_trigger.keys() & {When.PLAYED, When.TRANSPOSE}
        if c.COUNTER_ATTACK in types and from_hand != {When.PLAYED}:
            raise fields.fault("ability", 'a counter attack acts through when = "played".')
        card.text = card_text(card)
        return card

    def _ability(self, fields: Fields, types: tuple[str, ...]) -> Ability:
        vocabulary = self._vocabulary
        soldiers = [c.YOUR_SOLDIER, c.ENEMY_SOLDIER] + [c.ATTACHED] * (c.EQUIPMENT in types)
        fixed: Fixed = {THIS: types, **dict.fromkeys(soldiers, (c.SOLDIER,))}
        if types != (c.COUNTER_ATTACK,) and vocabulary.has(fields, "of"):
            return vocabulary.watcher(fields, types, fixed)
        triggers = [when for when in When if any(when in _TRIGGERS[each] for each in types)]
        triggers += [When.ACTIVATED] * (c.SOLDIER in types and self.rules_version >= 2)
        when = When(fields.word("when", triggers))
        if when in (When.PLAYED, When.TRANSPOSE):
            fixed = {name: nouns for name, nouns in fixed.items() if name != THIS}
        costs, x = {"supply": 0, "pitch": 0}, ""
        payable = {"supply": 99, "pitch": 9} if c.ITEM in types else {"pitch": 9}
        for key in filter(fields.has, payable if when is When.ACTIVATED else ()):
            x = key if not x and vocabulary.is_x(fields, key) else x
            costs[key] = 1 if key == x else fields.number(key, 0, payable[key])
        condition = None
        if self.rules_version < 2 and fields.has("if"):
            condition = fields.word("if", vocabulary.conditions)
        begun = Ability(when, (), condition, costs, x)
        ability = vocabulary.ability(fields, begun, opening_text(begun), types, fixed)
        if when is When.ACTIVATED and not any(costs.values()):
            raise fields.fault("when", "an activated ability must cost supply or a pitch.")
        return ability
