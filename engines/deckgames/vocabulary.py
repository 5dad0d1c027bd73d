"""Reads abilities from a card set and prints them, both from one table of a game's verbs."""

import re
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field, replace
from itertools import product

from facedown.engines.cardsets.fields import Fields
from facedown.engines.deckgames.cards import (
    ALWAYS,
    IT,
    THIS,
    Ability,
    Card,
    CardFilter,
    Effect,
    Target,
    Verb,
)
from facedown.engines.wording import quoted, suggestion

MAX_PARTS = 8  # abilities on a card, and effects in an ability
Fixed = Mapping[str, Sequence[str]]  # the targets that need no choice, with the nouns for each

_TARGET = re.compile(
    r"(?P<how>target|each|the) (?P<other>other )?(?:(?P<whose>friendly|your|enemy) )?"
    r"(?P<sort>.*?)(?: in (?P<near>this|that) (?P<place>\w+))?"
)


def table_of(*verbs: Verb) -> dict[str, Verb]:
    return {verb.name: verb for verb in verbs}


@dataclass(frozen=True)
class Vocabulary:
    verbs: Mapping[str, Verb]
    card_nouns: Sequence[str]  # what can be looked for in a deck or a pile
    adjectives: Collection[str]  # those that describe a card wherever it is
    states: Collection[str] = ()  # those that can change while it is in play
    words: Mapping[str, Mapping[str, str]] = field(default_factory=dict)  # as typed, as printed
    place: str = ""  # what "in this ..." ends with
    toughness: str = "defense"

    def ability(
        self, fields: Fields, begun: Ability, opening: str, nouns: Sequence[str], fixed: Fixed
    ) -> Ability:
        """Adds its effects and its text to one that has been `begun`, on a card of those nouns."""
        effects: list[Effect] = []
        if not (tables := fields.tables("effects", MAX_PARTS)):
            fields.value("effects")
            raise fields.fault("effects", "an ability needs at least one.")
        for table in tables:
            effects.append(effect := self._effect(table, begun.when, fixed))
            if isinstance(effect.target, Target) and effect.target.chosen:
                fixed = {**fixed, IT: [effect.target.sort.noun]}
        fields.finish()
        for effect in effects:
            if fault := effect.verb.misuse(effect, begun.when, nouns):
                raise fields.fault("effects", fault)
        ability = replace(begun, effects=tuple(effects))
        text = f"{opening}: " * bool(opening) + self.describe(ability)
        return replace(ability, text=f"{text[0].upper()}{text[1:]}.")

    def describe(self, ability: Ability) -> str:
        passive = ability.when == ALWAYS
        parts = [effect.verb.describe(effect, passive) for effect in ability.effects]
        return (", and " if passive else ", then ").join(parts)

    def _effect(self, fields: Fields, when: str, fixed: Fixed) -> Effect:
        do = fields.word("do", self.verbs)
        verb = self.verbs[do]
        if when == ALWAYS and not verb.always:
            passive = [name for name, each in self.verbs.items() if each.always]
            raise fields.fault("do", f'only {" and ".join(passive)} can apply "always".')
        if when != ALWAYS and not verb.text:
            raise fields.fault("do", f'{do} needs when = "always".')
        attack, defense = self._stats(fields) if verb.stats else (0, 0)
        can_last = "{until}" in verb.text and when != ALWAYS
        effect = Effect(
            do,
            amount=fields.number("amount", *verb.amount) if verb.amount else 0,
            target=self.target(fields, "target", verb.targets, fixed, when == ALWAYS)
            if verb.targets
            else None,
            find=self.sort(fields, "find", fields.text("find", 80)) if verb.finds else None,
            word=self.word(fields, verb.word) if verb.word else None,
            attack=attack,
            defense=defense,
            lasting=can_last and fields.has("permanently") and fields.flag("permanently"),
            verb=verb,
        )
        effect = verb.read(effect, fields, when)
        fields.finish()
        return effect

    def _stats(self, fields: Fields) -> tuple[int, int]:
        keys = ("attack", self.toughness)
        attack, defense = (fields.number(key, -99, 99) if fields.has(key) else 0 for key in keys)
        if not (attack or defense):
            fields.finish()
            raise fields.fault("attack", f"it needs an attack or a {self.toughness} other than 0.")
        return attack, defense

    def word(self, fields: Fields, key: str) -> str:
        return self.words[key][fields.word(key, self.words[key])]

    def target(
        self,
        fields: Fields,
        key: str,
        nouns: Sequence[str],
        fixed: Fixed,
        passive: bool = False,
    ) -> str | Target:
        text = fields.text(key, 120).lower()
        if not (parts := _TARGET.fullmatch(text)) or text in fixed:
            fitting = [name for name, kinds in fixed.items() if {*kinds} & {*nouns}]
            hows = ["each"] if passive else ["target", "each"]
            return fields.word(key, fitting + [f"{how} {noun}" for how in hows for noun in nouns])
        chosen = parts["how"] == "target"
        near = {"this": THIS, "that": IT, None: None}[parts["near"]]
        if chosen and passive:
            raise fields.fault(key, 'nothing is picked for an "always" effect: use "each".')
        if near and parts["place"] != self.place:
            place = f'write "{self.place}"' if self.place else "this game has no places"
            raise fields.fault(key, f"{quoted(parts['place'])} is not known here: {place}.")
        if near == IT and (chosen or IT not in fixed):
            raise fields.fault(key, f'"that {self.place}" goes with "each", after a chosen target.')
        if (near == THIS or (parts["other"] and not near)) and THIS not in fixed:
            raise fields.fault(key, '"this" and "other" need a card that stays in play.')
        # A passive effect that depended on a state could switch itself off.
        sort = self.sort(fields, key, parts["sort"], nouns, () if passive else self.states)
        friendly = parts["whose"] != "enemy" if parts["whose"] else None
        return Target(text, chosen, sort, friendly, bool(parts["other"]), near)

    def sort(
        self,
        fields: Fields,
        key: str,
        text: str,
        nouns: Sequence[str] = (),
        states: Collection[str] = (),
    ) -> CardFilter:
        rest, most, nouns = text.lower(), None, nouns or self.card_nouns
        if costing := re.fullmatch("(.*) costing ([0-9]{1,2}) or less", rest):
            rest, most = costing[1], int(costing[2])
        for noun in sorted(nouns, key=len, reverse=True):
            if f" {rest}".endswith(f" {noun}"):
                adjective, known = rest.removesuffix(noun).strip(), [*self.adjectives, *states]
                if adjective and adjective not in known:
                    hint = suggestion(adjective, known)
                    raise fields.fault(key, f"{quoted(adjective)} is not known here.{hint}")
                return CardFilter(noun, adjective or None, most)
        choices = f"{', '.join(nouns)}, after an adjective or not"
        raise fields.fault(key, f"{quoted(text)} must be one of {choices}.")


def check_labels(cards: Sequence[Card], tables: Sequence[Fields], ends: Sequence[str] = ()) -> None:
    """Moves add words to a name, as in "their crossbow (b) #2", which must not make another's.

    `ends` has the game's own words that may follow a name.
    """
    owners: dict[str, Card] = {}
    for card, fields in zip(cards, tables, strict=True):
        uses = len(card.by_trigger.get("activated", ()))
        numbered = range(1, uses + 1) if uses > 1 else ()
        endings = ["", *(f" {end}" for end in (*ends, *numbered))]
        for whose, letter, ending in product(("", "their "), ("", " a", " b", " c"), endings):
            typed = f"{whose}{card.typed}{letter}{ending}"
            if (other := owners.setdefault(typed, card)) is not card:
                both = f"{quoted(typed)} in a move could mean this card or {quoted(other.name)}"
                raise fields.fault("name", f"{both}. Rename one of them.")
