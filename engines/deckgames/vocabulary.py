"""Reads abilities from a card set and prints them, both from one table of a game's verbs."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import product

from facedown.engines.cardsets.fields import Fields
from facedown.engines.deckgames.cards import (
    ALWAYS,
    IT,
    PLAYED,
    WATCHES,
    Ability,
    Card,
    Effect,
    Target,
    Verb,
    condition_text,
)
from facedown.engines.deckgames.phrases import Fixed, Phrases
from facedown.engines.wording import quoted

MAX_PARTS = 8  # abilities on a card, effects in an ability, and options in a choice
LEAVING = ("dies", "killed", "falls")  # the events that take a card out of play
_EVENTS = {"killed": "is killed", "flip": "flips"}  # where they are not printed as typed
_PLAYERS = {None: "a player plays", True: "you play", False: "the opponent plays"}


def table_of(*verbs: Verb) -> dict[str, Verb]:
    return {verb.name: verb for verb in verbs}


def _one(cards: object) -> str:
    text = str(cards)
    if text.startswith("other "):
        return f"an{text}"
    return f"an {text}" if re.match("(?i)(?!uni)[aeiou]", text) else f"a {text}"


@dataclass(frozen=True)
class Vocabulary(Phrases):
    all_verbs: Mapping[str, Verb]
    version: int = 1  # of the rules. All three games gained the same words in version 2
    words: Mapping[str, Mapping[str, str]] = field(default_factory=dict)  # as typed, as printed
    events: Mapping[str, Sequence[str]] = field(default_factory=dict)  # to watch, with their nouns
    toughness: str = "defense"
    passive_joint: str = ", and "

    @cached_property
    def verbs(self) -> Mapping[str, Verb]:
        return {name: verb for name, verb in self.all_verbs.items() if verb.since <= self.version}

    def has(self, fields: Fields, key: str) -> bool:
        """For a field that version 1 lacks."""
        return self.version >= 2 and fields.has(key)

    def is_x(self, fields: Fields, key: str) -> bool:
        return self.has(fields, key) and fields.value(key) in ("x", "X")

    def watcher(self, fields: Fields, nouns: Sequence[str], fixed: Fixed) -> Ability:
        """An ability with an `of`."""
        event = fields.word("when", self.events)
        of = self.in_play(fields, "of", self.events[event], fixed, passive=event == PLAYED)
        opening = f"When {_one(of)} {_EVENTS.get(event, event)}"
        if event == PLAYED:
            if of.other or of.near:
                raise fields.fault("of", 'a card that is played is not "other", and has no place.')
            opening = f"When {_PLAYERS[of.friendly]} {_one(of.sort)}"
        elif event not in LEAVING:
            fixed = {**fixed, IT: [of.sort.noun]}
        return self.ability(fields, Ability(WATCHES, (), event=event, of=of), opening, nouns, fixed)

    def ability(
        self, fields: Fields, begun: Ability, opening: str, nouns: Sequence[str], fixed: Fixed
    ) -> Ability:
        """Adds the rest to one that has been `begun`, on a card of those nouns."""
        passive = begun.when == ALWAYS
        if not begun.condition and self.has(fields, "if"):
            begun = replace(begun, condition=self.condition(fields, fixed, passive))
        if not passive and self.has(fields, "choose"):
            if len(tables := fields.tables("choose", MAX_PARTS)) < 2:
                raise fields.fault("choose", "a choice needs at least two options.")
            modes = [
                self._with_effects(each, begun, nouns, fixed, is_option=True) for each in tables
            ]
            texts = [mode.text for mode in modes]
            modes = [replace(mode, text=self.sentence(mode.text)) for mode in modes]
            ability = replace(begun, modes=tuple(modes), text=f"choose one: {'; or '.join(texts)}")
            fields.finish()
        else:
            ability = self._with_effects(fields, begun, nouns, fixed)
        if begun.x and not any(effect.x for effect in ability.every_effect):
            raise fields.fault("effects", "the cost has an X, so an effect must use X.")
        condition = f"{condition_text(begun.condition)}, " if begun.condition else ""
        text = f"{opening}: " * bool(opening) + condition + ability.text
        return replace(ability, text=self.sentence(text))

    def sentence(self, text: str) -> str:
        return f"{text[0].upper()}{text[1:]}."

    def _with_effects(
        self,
        fields: Fields,
        begun: Ability,
        nouns: Sequence[str],
        fixed: Fixed,
        is_option: bool = False,
    ) -> Ability:
        """Its text is only that of the effects. An option's is part of one sentence."""
        effects: list[Effect] = []
        if not (tables := fields.tables("effects", MAX_PARTS)):
            fields.value("effects")
            raise fields.fault("effects", "an ability needs at least one.")
        for table in tables:
            effects.append(effect := self._effect(table, begun, fixed))
            if isinstance(effect.target, Target) and effect.target.chosen:
                fixed = {**fixed, IT: [effect.target.sort.noun]}
        fields.finish()
        for effect in effects:
            if fault := effect.verb.misuse(effect, begun.when, nouns):
                raise fields.fault("effects", fault)
        passive = begun.when == ALWAYS
        parts = [effect.verb.describe(effect, passive) for effect in effects]
        text, joint = parts[0], self.passive_joint if passive else ", then "
        for before, part in zip(effects, parts[1:], strict=False):
            text += (". If you do, " if before.optional and not is_option else joint) + part
        return replace(begun, effects=tuple(effects), text=text)

    def _effect(self, fields: Fields, ability: Ability, fixed: Fixed) -> Effect:
        do, passive = fields.word("do", self.verbs), ability.when == ALWAYS
        verb = self.verbs[do]
        if passive and not verb.always:
            *most, last = [name for name, each in self.verbs.items() if each.always]
            raise fields.fault("do", f'only {", ".join(most)} and {last} can apply "always".')
        if not passive and not verb.text:
            raise fields.fault("do", f'{do} needs when = "always".')
        effect = self._figures(fields, Effect(do, verb=verb), bool(ability.x))
        can_last = "{until}" in verb.text and not passive
        can_count = bool(verb.amount or verb.stats)
        effect = replace(
            effect,
            target=self.target(fields, "target", verb.targets, fixed, passive)
            if verb.targets
            else None,
            find=self.sort(fields, "find", fields.text("find", 80)) if verb.finds else None,
            word=self.word(fields, verb.word) if verb.word else None,
            lasting=can_last and fields.has("permanently") and fields.flag("permanently"),
            per=self.count(fields, "per", fixed, passive)
            if can_count and self.may_count(fields, verb)
            else None,
            condition=self.condition(fields, fixed, passive) if self.has(fields, "if") else None,
            optional=not passive and self.has(fields, "optional") and fields.flag("optional"),
        )
        effect = verb.read(effect, fields, ability.when)
        fields.finish()
        return effect

    def may_count(self, fields: Fields, verb: Verb) -> bool:
        return self.has(fields, "per")

    def _figures(self, fields: Fields, effect: Effect, has_x: bool) -> Effect:
        """The effect with its amount, or its attack and defense."""
        verb, x = effect.verb, []

        def number(name: str, key: str, least: int, most: int) -> int:
            value = fields.value(key)
            if self.version < 2 or value not in ["x", "X", *["-x", "-X"] * (least < 0)]:
                return fields.number(key, least, most)
            if not has_x:
                raise fields.fault(key, "it can be X only where the cost has an X.")
            x.append(name)
            return 1 if value in ("x", "X") else -1

        amount = number("amount", "amount", *verb.amount) if verb.amount else 0
        attack, defense = (
            number(name, key, -99, 99) if verb.stats and fields.has(key) else 0
            for name, key in (("attack", "attack"), ("defense", self.toughness))
        )
        if verb.stats and not (attack or defense):
            fields.finish()
            raise fields.fault("attack", f"it needs an attack or a {self.toughness} other than 0.")
        return replace(effect, amount=amount, attack=attack, defense=defense, x=tuple(x))

    def word(self, fields: Fields, key: str) -> str:
        return self.words[key][fields.word(key, self.words[key])]


def check_labels(cards: Sequence[Card], tables: Sequence[Fields], ends: Sequence[str] = ()) -> None:
    """Moves add words to a name, as in "their crossbow (b) #2", which must not make another's.

    `ends` has the game's own words that may follow a name.
    """
    owners: dict[str, Card] = {}
    for card, fields in zip(cards, tables, strict=True):
        uses = max(len(card.by_trigger.get(when, ())) for when in ("activated", "paid"))
        numbered = range(1, uses + 1) if uses > 1 else ()
        endings = ["", *(f" {end}" for end in (*ends, *numbered))]
        for whose, letter, ending in product(("", "their "), ("", " a", " b", " c"), endings):
            typed = f"{whose}{card.typed}{letter}{ending}"
            if (other := owners.setdefault(typed, card)) is not card:
                both = f"{quoted(typed)} in a move could mean this card or {quoted(other.name)}"
                raise fields.fault("name", f"{both}. Rename one of them.")
