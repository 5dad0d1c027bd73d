"""Reads a Soldiers card set. docs/card-sets.md is the player's side of this file."""

import re
from collections.abc import Sequence
from itertools import product

from facedown.engines.cardsets.card_set import CardFace, CardSet
from facedown.engines.cardsets.fields import Fields, quoted
from facedown.engines.secret_choices import Quota
from facedown.engines.soldiers import cards as c
from facedown.engines.soldiers.cards import Ability, Card, Chosen, Do, Effect, Per, Sort, When
from facedown.engines.soldiers.texts import card_text
from facedown.engines.words import typed_name

LEAST_SOLDIERS = 15
MAX_COLOURS = 12
MAX_PARTS = 8  # abilities on a card, and effects in an ability

_TRIGGERED = {When.YOU_DRAFT, When.CLASH, When.YOU_WIN, When.YOU_LOSE}
_TRIGGERS = {
    c.SOLDIER: {When.FLIP, When.TRANSPOSE, When.ALWAYS, *_TRIGGERED} - {When.YOU_DRAFT},
    c.COUNTER_ATTACK: {When.PLAYED},
    **{kind: {When.FLIP, When.ACTIVATED, When.ALWAYS, *_TRIGGERED} for kind in c.STATICS},
}
_PAID = {When.PLAYED, When.TRANSPOSE, When.ACTIVATED}
_AMOUNTS = {
    Do.RANK: (-99, 99),
    Do.VP: (-9, 9),
    Do.DRAW: (1, 9),
    Do.DISCARD: (1, 9),
    Do.SUPPLY: (1, 99),
}
# The type that each effect's target must have, or None for any.
_TARGETS = {
    Do.RANK: c.SOLDIER,
    Do.VP: c.SOLDIER,
    Do.WITHDRAW: c.SOLDIER,
    Do.SUPPLY: c.ITEM,
    Do.DESTROY: None,
}
_RESERVED = {*c.TYPES, c.TRIBELESS, "static", "your", "enemy", "target", "equipped", "counter"}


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
        conditions: list[str | c.HasColour] = [c.IN_A_CLASH, c.TRAILING, c.EQUIPPED]
        for soldier in (c.YOUR_SOLDIER, c.ENEMY_SOLDIER):
            conditions += [c.HasColour(soldier, colour) for colour in self.colours]
        self._conditions = {str(condition): condition for condition in conditions}
        self.cards = [self._card(kind, fields) for kind, fields in enumerate(cards)]
        _check_labels(self.cards, cards)

    def quotas(self) -> Sequence[Quota]:
        soldiers = frozenset(card.kind for card in self.cards if card.is_soldier)
        return [Quota(soldiers, LEAST_SOLDIERS, "soldiers")]

    def faces(self) -> list[CardFace]:
        return [
            CardFace(card.name, " ".join(card.types), card_text(card), {"colour": card.colour})
            for card in self.cards
        ]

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
        card = Card(
            kind,
            self.names[kind],
            typed_name(self.names[kind]),
            types,
            fields.word("colour", [*self.colours, c.TRIBELESS]),
            rank=fields.number("rank", 0, 99) if c.SOLDIER in types else 0,
            cost=fields.number("cost", 0, 9) if c.EQUIPMENT in types else 0,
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
        return card

    def _ability(self, fields: Fields, types: tuple[str, ...]) -> Ability:
        triggers = [when for when in When if any(when in _TRIGGERS[each] for each in types)]
        when = When(fields.word("when", triggers))
        supply = pitch = 0
        if when is When.ACTIVATED:
            if c.ITEM in types and fields.has("supply"):
                supply = fields.number("supply", 0, 99)
            pitch = fields.number("pitch", 0, 9) if fields.has("pitch") else 0
        condition = None
        if fields.has("if"):
            condition = self._conditions[fields.word("if", self._conditions)]
        effects = [self._effect(each, types, when) for each in fields.tables("effects", MAX_PARTS)]
        if not effects:
            fields.value("effects")
            raise fields.fault("effects", "an ability needs at least one.")
        fields.finish()
        if when is When.ACTIVATED and not supply and not pitch:
            raise fields.fault("when", "an activated ability must cost supply or a pitch.")
        return Ability(when, tuple(effects), condition, supply, pitch)

    def _effect(self, fields: Fields, types: tuple[str, ...], when: When) -> Effect:
        do = Do(fields.word("do", list(Do)))
        if when is When.ALWAYS and do not in (Do.RANK, Do.VP):
            raise fields.fault("do", 'only rank and vp can apply "always".')
        if when is not When.ALWAYS and do is Do.VP:
            raise fields.fault("do", 'vp needs when = "always".')
        if do in (Do.FORCED_CLASH, Do.ANTI_CLASH) and when not in _PAID:
            raise fields.fault("do", f"{do} must be paid for. For a lasting one, use keywords.")
        effect = Effect(
            do,
            amount=fields.number("amount", *_AMOUNTS[do]) if do in _AMOUNTS else 0,
            target=self._target(fields, types, when, _TARGETS[do]) if do in _TARGETS else None,
            per=Per(fields.word("per", list(Per))) if do is Do.RANK and fields.has("per") else None,
            find=self._sort(fields, "find", fields.text("find", 80), [*c.TYPES, "static"])
            if do in (Do.RECOVER, Do.SEARCH)
            else None,
        )
        fields.finish()
        return effect

    def _target(
        self, fields: Fields, types: tuple[str, ...], when: When, needs: str | None
    ) -> str | Chosen:
        text = fields.text("target", 80).lower()
        if when is not When.ALWAYS and (
            chosen := re.fullmatch("target (?:(your|enemy) )?(.*)", text)
        ):
            allowed = [needs] if needs else [c.SOLDIER, *c.STATICS, "static"]
            return Chosen(chosen[1], self._sort(fields, "target", chosen[2], allowed))
        fixed = [c.THIS] * (needs in (None, *types) and when not in (When.PLAYED, When.TRANSPOSE))
        if needs != c.ITEM:
            fixed += [c.YOUR_SOLDIER, c.ENEMY_SOLDIER] + [c.ATTACHED] * (c.EQUIPMENT in types)
        return fields.word(
            "target", fixed + [f"target {needs or 'static'}"] * (when is not When.ALWAYS)
        )

    def _sort(self, fields: Fields, key: str, text: str, types: Sequence[str]) -> Sort:
        first, _, rest = text.lower().partition(" ")
        sort = Sort(rest, first) if first in self.colours else Sort(text.lower())
        if sort.type not in types:
            raise fields.fault(
                key, f"{quoted(text)} must be one of {', '.join(types)}, after a colour or not."
            )
        return sort


def _check_labels(cards: Sequence[Card], tables: Sequence[Fields]) -> None:
    """Moves add words to a name, as in "their crossbow (b) #2", which must not make another's."""
    owners: dict[str, Card] = {}
    for card, fields in zip(cards, tables, strict=True):
        uses = len(card.activated)
        numbers = ["", *(f" {number + 1}" for number in range(uses) if uses > 1)]
        for whose, letter, number in product(("", "their "), ("", " a", " b", " c"), numbers):
            typed = f"{whose}{card.typed}{letter}{number}"
            if (other := owners.setdefault(typed, card)) is not card:
                both = f"{quoted(typed)} in a move could mean this card or {quoted(other.name)}"
                raise fields.fault("name", f"{both}. Rename one of them.")
