"""Reads a Keeps card set, and says what makes a deck legal."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import lru_cache

from facedown.engines.cardsets.card_set import CardFace, CheckedList, too_many, totals
from facedown.engines.cardsets.fields import Fields
from facedown.engines.deckgames.cards import THIS, TOKEN, Ability
from facedown.engines.deckgames.vocabulary import MAX_PARTS, Vocabulary
from facedown.engines.decklists import Listed, Problem
from facedown.engines.keeps import cards as c
from facedown.engines.keeps.cards import LANES, Card, When
from facedown.engines.keeps.mana import (
    COLOURLESS,
    COLOURS,
    NO_MANA,
    Cost,
    Mana,
    cost_text,
    covers,
    plus,
)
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
_SINCE_2 = {c.ARMY: [When.PAID, When.BLOCKS], c.KEEP: [When.PAID]}
_OPENINGS: dict[str, str] = {
    When.ARRIVES: "When this arrives",
    When.ATTACKS: "When this attacks",
    When.BLOCKS: "When this blocks",
    When.DIES: "When this dies",
    When.ACTIVATED: "When activated",
    When.UPKEEP: "In your Upkeep",
    When.END: "In your End phase",
}


class _Vocabulary(Vocabulary):
    def word(self, fields: Fields, key: str) -> str:
        if key == "keyword" and self.version >= 2:
            return fields.word(key, [*self.words[key], c.HASTE]).title()
        return super().word(fields, key)

    def sentence(self, text: str) -> str:
        return re.sub(r"\bkeep(?=s?\b)", "Keep", super().sentence(text))


_VOCABULARY = _Vocabulary(
    VERBS,
    card_nouns=(c.ARMY, c.TACTIC, c.REACTION, "card"),
    adjectives=(*c.COLOUR_WORDS, c.ARMY, c.TACTIC, c.REACTION),
    states=(*c.STATES, *c.KEYWORDS),
    words={
        "colour": c.COLOUR_WORDS,
        "keyword": {k: k.title() for k in (c.FLYING, c.REACH, c.WALL)},
    },
    place="lane",
    counted=(c.ARMY, c.KEEP),
    piles=("graveyard", "resources"),
    events={
        When.PLAYED: (c.ARMY, c.TACTIC, c.REACTION, "card"),
        **dict.fromkeys([When.ARRIVES, When.ATTACKS, When.BLOCKS, When.DIES], (c.ARMY,)),
    },
    toughness="health",
)


class KeepsSet(c.Cards):
    game = "keeps"
    deck_sizes = range(40, 61)

    def read_cards(self, top: Fields, cards: Sequence[Fields]) -> None:
        self.read_with(_VOCABULARY, top, cards)
        self.has_paid = any(card.paid for card in self.parsed_cards())
        keeps = [card.kind for card in self.cards if card.type == c.KEEP]
        self.keep_rules = ListRules({"": keeps}, range(len(LANES), len(LANES) + 1), ordered=True)
        reactions = [card for card in self.cards if card.type == c.REACTION]
        self.reactions = frozenset(Face(seat, card.kind) for seat in SEATS for card in reactions)
        costs = sorted({card.cost for card in reactions})

        @lru_cache(maxsize=2**12)
        def could_react(pool: Mana) -> bool:
            return any(covers(pool, cost) for cost in costs)

        self.could_react = could_react

    def face(self, card: Card) -> CardFace:
        noun = TOKEN if card.is_token else card.type
        return CardFace(card.name, noun, card.text, {"colour": COLOURS[card.colour]})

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

    def read_card(self, kind: int, name: str, fields: Fields) -> Card:
        if "paying" in words_of(name.replace("-", " ")):
            raise fields.fault("name", 'in a move, "paying" starts the payment. Rename the card.')
        if re.fullmatch("((their )?keep |lane )?[123]", typed_name(name)):
            mistaken = "in a move, it would read as a lane or a Keep"
            raise fields.fault("name", f"{mistaken}. Rename the card.")
        noun = c.ARMY if kind < 0 else fields.word("type", c.TYPES)
        colour = fields.word("colour", c.COLOUR_WORDS)
        army, is_spell = noun == c.ARMY, noun in (c.TACTIC, c.REACTION)
        cost, x = (NO_MANA, "") if kind < 0 else self._cost(fields.table("cost"))
        if x and not is_spell:
            raise fields.fault("cost", "only a Tactic, a Reaction or a paid ability can cost X.")
        allowed = [word for word in c.KEYWORDS if kind >= 0 or word != c.REBIRTH]
        keywords = frozenset(fields.words("keywords", allowed, len(c.KEYWORDS)) if army else ())
        tables = fields.tables("ability", MAX_PARTS)
        abilities = tuple(self._ability(each, noun, x) for each in tables)
        card = Card(
            kind,
            name,
            traits=frozenset({noun, colour, "card", *keywords}),
            price=sum(cost),
            abilities=abilities,
            subtypes=self.subtypes_of(fields),
            type=noun,
            colour=COLOURS.index(c.COLOUR_WORDS[colour]),
            cost=cost,
            attack=fields.number("attack", 0, 99) if army else 0,
            health=fields.number("health", 1, 99) if army else 0,
            keywords=keywords,
            barkskin=fields.number("barkskin", 1, 99) if army and fields.has("barkskin") else 0,
        )
        fields.finish()
        if is_spell and len(abilities) != 1:
            raise fields.fault("ability", f'a {noun} has exactly one, with when = "played".')
        return card

    def _cost(self, fields: Fields) -> tuple[Cost, str]:
        """With the part that is X, if one is."""
        cost = tuple(fields.number(k, 0, MAX_COST) if fields.has(k) else 0 for k in c.COST_KEYS)
        has_x = self._vocabulary.has(fields, "x") and fields.flag("x")
        fields.finish()
        return plus(cost, COLOURLESS, has_x), "any" * has_x

    def _ability(self, fields: Fields, noun: str, x: str) -> Ability:
        vocabulary, triggers = self._vocabulary, _TRIGGERS[noun]
        stays = {} if When.PLAYED in triggers else {THIS: [noun]}
        if stays and vocabulary.has(fields, "of"):
            return vocabulary.watcher(fields, [noun], stays)
        later = _SINCE_2.get(noun, []) if self.rules_version >= 2 else []
        when = When(fields.word("when", triggers + later))
        begun, opening = Ability(when, (), x=x), _OPENINGS.get(when, "")
        if when is When.PAID:
            cost, x = self._cost(fields.table("cost")) if fields.has("cost") else (NO_MANA, "")
            keys = [c.EXHAUST, c.SACRIFICE] * (noun == c.ARMY)
            deeds = [key for key in keys if fields.has(key) and fields.flag(key)]
            if not (any(cost) or deeds):
                raise fields.fault("cost", "a paid ability must cost something.")
            costs = dict(zip(c.COST_KEYS, cost, strict=True)) | dict.fromkeys(deeds, 1)
            begun = Ability(when, (), costs={key: n for key, n in costs.items() if n}, x=x)
            mana = [cost_text(cost, bool(x))] * any(cost)
            opening = ", ".join([*mana, *(f"{deed} this" for deed in deeds)])
        return vocabulary.ability(fields, begun, opening, [noun], stays)
