"""Formats and decks for Muster's corpus. Most decks are one change away from a legal one."""

from dataclasses import fields, is_dataclass, replace
from math import ceil, floor

from facedown.engines.muster.checker import field
from facedown.engines.muster.formats import Format
from facedown.engines.muster.groups import MAX_GROUP_NAME
from facedown.engines.muster.submission import as_move

from support.muster import BARRACKS, FULL, LONE

OWN_SET = BARRACKS.data
_NOT_CARDS = ("name", "purpose", "overrides")


def _decks(card_set):
    return [LONE, FULL, FULL] if card_set.name == BARRACKS.name else [*card_set.starters.values()]


def format_for(card_set, random):
    """One of the set's, or one whose limits some deck only just meets or misses."""
    if len(card_set.formats) > 1 and random.random() < 0.5:
        return random.choice([*card_set.formats.values()])
    deck = random.choice(_decks(card_set))
    commander = random.randint(1, len(deck.companies))
    wanted = Format(
        "Trial",
        commander,
        hero=commander == 3 and random.random() < 0.7,
        vanguard=random.randint(0, len(deck.vanguard)),
        reinforcements=random.randint(0, len(deck.reinforcements)),
    )
    power, card = field(deck, wanted, card_set).power, card_set.cards[random.choice(deck.cards)]
    limits = [
        {"min_power": floor(power) + random.randint(0, 1)},
        {"max_power": ceil(power) - random.randint(0, 1)},
        {"banned": (card.name,)},
        {"sets": (card.set,)},
        {"verses": (card.verse,)},
    ]
    return replace(wanted, **random.choice(limits + [{}] * 5))


class Musterer:
    def __init__(self, random):
        self._random = random

    def answer(self, table):
        game, random = table.game, self._random
        self._cards = game.card_set.cards
        decks = [deck.for_format(game.format.name) for deck in _decks(game.card_set)]
        fitting = [deck for deck in decks if len(deck.companies) >= game.format.commander]
        deck, luck = random.choice(fitting if random.random() < 0.9 else decks), random.random()
        if luck > 0.2:
            self._held = [*deck.cards]
            deck = self._changed(deck)
        move = as_move(deck, field(deck, game.format, game.card_set).power)
        return self._garbled(move) if luck < 0.1 else (move,)

    def _garbled(self, move):
        verb, name, above, below, *rest = move
        return self._random.choice(
            [
                ((verb, name, above + 1, below, *rest),),
                ((verb, name, above * 2, below * 2, *rest),),
                ((verb, name, -1, below, *rest),),
                ((verb, "x" * MAX_GROUP_NAME, above, below, *rest),),
                ((verb, "x" * (MAX_GROUP_NAME + 1), above, below, *rest),),
                (("deck", *move[1:]),),
                (move[:-1],),
                ((*move, ""),),
                (move, ("done",)),
            ]
        )

    def _changed(self, part):
        """A group, a tuple or a card's name, with one thing in it replaced, added or removed."""
        random = self._random
        if is_dataclass(part):
            keys = [each.name for each in fields(part) if each.name not in _NOT_CARDS]
            key = random.choice(keys + ["companies"] * 2 * ("companies" in keys))
            return replace(part, **{key: self._changed(getattr(part, key))})
        if not isinstance(part, tuple):
            return self._other_card(part) if random.random() < 0.8 else None
        if not part:
            return part
        at, luck = random.randrange(len(part)), random.random()
        if luck < 0.15:
            return (*part[:at], *part[at + 1 :])
        if luck < 0.3:
            return (*part, self._fresh(part[at]))
        return (*part[:at], self._changed(part[at]) or "Nobody", *part[at + 1 :])

    def _other_card(self, name):
        random = self._random
        if name is None:
            return random.choice([n for n, card in self._cards.items() if card.rank == "Hero"])
        alike = random.choice([("rank", "verse")] * 3 + [("rank",), ("verse",), None])
        if alike:
            return self._unused(name, alike)
        return random.choice([each for each in self._held if self._match(each, name, ["rank"])])

    def _match(self, first, second, facts):
        first, second = self._cards[first], self._cards[second]
        return all(getattr(first, fact) == getattr(second, fact) for fact in facts)

    def _unused(self, name, facts):
        free = [n for n in self._cards if n not in self._held and self._match(n, name, facts)]
        self._held.append(found := self._random.choice(free) if free else name)
        return found

    def _fresh(self, part):
        """The like of a group or a card, from cards that the deck does not hold."""
        if is_dataclass(part):
            keys = [each.name for each in fields(part) if each.name not in _NOT_CARDS]
            return replace(part, **{key: self._fresh(getattr(part, key)) for key in keys})
        if isinstance(part, tuple):
            return tuple(map(self._fresh, part))
        return part and self._unused(part, ("rank", "verse"))
