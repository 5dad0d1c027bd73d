"""Reads the phrases of a card set that name cards: targets, finds, counts and conditions."""

import re
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field, replace

from facedown.engines.cardsets.fields import Fields
from facedown.engines.deckgames.cards import (
    CARD,
    IT,
    THIS,
    Bound,
    CardFilter,
    Condition,
    Count,
    Target,
)
from facedown.engines.wording import quoted, suggestion
from facedown.engines.zones import DECK, HAND

Fixed = Mapping[str, Sequence[str]]  # the targets that need no choice, with the nouns for each
YOUR_TURN = "it is your turn"
TURNS = (YOUR_TURN, "it is the opponent's turn")

_TARGET = re.compile(
    r"(?P<how>target|each|the) (?P<other>other )?(?:(?P<whose>friendly|your|enemy) )?"
    r"(?P<sort>.*?)(?P<where> in (?P<near>this|that) (?P<place>\w+))?"
)
_IN_A_PILE = re.compile(r"(?P<sort>.*) in (?P<whose>your|the opponent's) (?P<pile>.*)")
_WHOSE = {None: "", True: "friendly ", False: "enemy "}
_WHO_HAS = {None: "there are", True: "you control", False: "the opponent controls"}


@dataclass(frozen=True, kw_only=True)
class Phrases:
    """One game's words for its cards, with those that a set adds."""

    card_nouns: Sequence[str]  # what can be looked for in a deck or a pile
    adjectives: Collection[str]  # those that describe a card wherever it is
    states: Collection[str] = ()  # those that can change while it is in play
    subtypes: Collection[str] = ()
    place: str = ""  # what "in this ..." ends with
    counted: Sequence[str] = ()  # the nouns of the cards in play that can be counted
    piles: Sequence[str] = ("graveyard",)  # those that lie face up
    counts: Mapping[str, Count] = field(default_factory=dict)  # the game's own
    conditions: Collection[str] = TURNS

    def target(
        self, fields: Fields, key: str, nouns: Sequence[str], fixed: Fixed, passive: bool = False
    ) -> str | Target:
        text = fields.text(key, 120).lower()
        if not _TARGET.fullmatch(text) or text in fixed:
            fitting = [name for name, kinds in fixed.items() if {*kinds} & {*nouns}]
            hows = ["each"] if passive else ["target", "each"]
            return fields.word(key, fitting + [f"{how} {noun}" for how in hows for noun in nouns])
        return self._described(fields, key, text, nouns, fixed, passive)

    def _described(
        self, fields: Fields, key: str, text: str, nouns: Sequence[str], fixed: Fixed, passive: bool
    ) -> Target:
        parts = _TARGET.fullmatch(text)
        assert parts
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
        if sort.subtype:
            text = f"{text[: parts.start('sort')]}{sort}{parts['where'] or ''}"
        if parts["how"] == "the" and not (sort.noun == "keep" and near and parts["whose"]):
            text = f"each{text.removeprefix('the')}"  # or it would seem to mean just one
        return Target(text, chosen, sort, friendly, bool(parts["other"]), near)

    def in_play(
        self, fields: Fields, key: str, nouns: Sequence[str], fixed: Fixed, passive: bool = False
    ) -> Target:
        """A target without its first word, for cards that are counted or watched."""
        text, this = fields.text(key, 120).lower(), {k: v for k, v in fixed.items() if k == THIS}
        cards = self._described(fields, key, f"each {text}", nouns, this, passive)
        words = f"{'other ' * cards.other}{_WHOSE[cards.friendly]}{cards.sort}{self._where(cards)}"
        return replace(cards, text=words)

    def _where(self, cards: Target) -> str:
        return f" in this {self.place}" * bool(cards.near)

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
        if rest.rpartition(" ")[2].capitalize() in self.subtypes:
            rest += f" {CARD if CARD in nouns else nouns[0]}"
        for noun in sorted(nouns, key=len, reverse=True):
            if f" {rest}".endswith(f" {noun}"):
                adjective, known = rest.removesuffix(noun).strip(), [*self.adjectives, *states]
                before, _, last = adjective.rpartition(" ")
                if (subtype := last.capitalize()) in self.subtypes:
                    adjective = before
                if adjective and adjective not in known:
                    hint = suggestion(adjective, [*known, *map(str.lower, self.subtypes)])
                    raise fields.fault(key, f"{quoted(adjective)} is not known here.{hint}")
                subtyped = subtype in self.subtypes
                return CardFilter(noun, adjective or None, most, subtype if subtyped else None)
        choices = f"{', '.join(nouns)}, after an adjective or not"
        raise fields.fault(key, f"{quoted(text)} must be one of {choices}.")

    def count(self, fields: Fields, key: str, fixed: Fixed, passive: bool) -> Count:
        text = fields.text(key, 120).lower()
        if text in self.counts:
            return self.counts[text]
        if not (parts := _IN_A_PILE.fullmatch(text)):
            cards = self.in_play(fields, key, self.counted, fixed, passive)
            many = f"{'other ' * cards.other}{cards.sort.plural}{self._where(cards)}"
            return Count(cards.text, f"{_WHO_HAS[cards.friendly]} {{}} {many}", cards)
        pile, piles = parts["pile"], [*self.piles, HAND, DECK]
        if pile not in piles:
            raise fields.fault(key, f"{quoted(pile)} is not known here.{suggestion(pile, piles)}")
        sort = self.sort(fields, key, parts["sort"], [*dict.fromkeys([*self.card_nouns, CARD])])
        if pile in (HAND, DECK) and sort != CardFilter(CARD):
            raise fields.fault(
                key, f'a {pile} is secret, so only each "card" in it can be counted.'
            )
        where, theirs = f"in {parts['whose']} {pile}", parts["whose"] != "your"
        plural = f"there are {{}} {sort.plural} {where}"
        return Count(f"{sort} {where}", plural, None, pile, sort, theirs)

    def condition(self, fields: Fields, fixed: Fixed, passive: bool) -> Condition:
        if not isinstance(fields.value("if"), Mapping):
            return fields.word("if", self.conditions)
        table = fields.table("if")
        count = self.count(table, "count", fixed, passive)
        least = table.number("least", 1, 99) if table.has("least") else 0
        most = table.number("most", 0, 99) if table.has("most") else None
        table.finish()
        if bool(least) == (most is not None):
            raise fields.fault("if", 'it needs either "least" or "most".')
        return Bound(count, least, most)
