"""What the smart bot thinks a card is worth, in VP, judged from its data alone."""

from collections.abc import Sequence
from functools import lru_cache

from facedown.engines.deckgames.bots import usual_effects
from facedown.engines.deckgames.cards import WATCHES, Ability, Effect, Target
from facedown.engines.soldiers import cards as c
from facedown.engines.soldiers import verbs
from facedown.engines.soldiers.cards import Card, When
from facedown.engines.soldiers.state import Piece, Side

CARD, FALLS = verbs.CARD, verbs.FALLS
FULL_HAND = 7  # cards past this many are seldom needed
_NO_SOLDIER = 1.0  # having to bluff
_NOT_A_SOLDIER = 0.35  # the chance, for a card yet to be seen
# How often a static's ability is of use.
_TIMES: dict[str, int] = {When.ALWAYS: 4, When.YOU_DRAFT: 4, When.YOU_WIN: 2, When.YOU_LOSE: 2}
_TIMES |= {WATCHES: 3}


class Values:
    def __init__(self, card_set: c.Cards) -> None:
        self.soldiers = [card for card in card_set.cards if card.is_soldier]
        ranks = [card.rank for card in self.soldiers]
        self.par = sum(ranks) / len(ranks)
        # How far ranks usually differ, which says what one point of rank means in this set.
        self.spread = max(1.0, sum(abs(rank - self.par) for rank in ranks) / len(ranks))
        self.point = CARD / 3 / self.spread
        self.has_tricks = any(card.from_hand for card in card_set.cards)
        self.worth = {card: self._card(card) for card in card_set.cards}

    def effect(self, effect: Effect) -> float:
        verb, target = effect.verb, effect.target
        if not isinstance(verb, verbs.Aimed):
            return verb.worth(effect)
        mine = target.friendly if isinstance(target, Target) else target != c.ENEMY_SOLDIER
        gain = verb.gain(effect, self)
        return abs(gain) if mine is None else gain if mine else -gain

    def ability(self, ability: Ability) -> float:
        return sum(map(self.effect, usual_effects(ability))) * (0.6 if ability.condition else 1)

    def lasting(self, card: Card, supply: int) -> float:
        """A static in the arsenal."""
        total = 0.0
        for ability in card.abilities:
            if ability.when == When.ACTIVATED:
                cost = ability.costs["supply"]
                net = self.ability(ability) - ability.costs["pitch"] * CARD / 2
                total += max(net, 0) * min(supply // cost if cost else 3, 4)
            elif ability.when != When.FLIP:
                total += self.ability(ability) * _TIMES.get(ability.when, 1)
        return max(total, 0) / (1 + card.price / 2) if c.EQUIPMENT in card.types else total

    def _card(self, card: Card) -> float:
        if card.is_static:
            on_flip = sum(map(self.ability, card.by_trigger.get(When.FLIP, ())))
            return on_flip + self.lasting(card, card.supply)
        played = sum(map(self.ability, card.from_hand))
        if not card.is_soldier:
            return played
        own = sum(self.ability(each) for each in card.abilities if each not in card.from_hand)
        drafted = CARD * 0.7 + self.point * (card.rank - self.par) + own
        drafted += CARD / 5 * (c.BODYGUARD in card.keywords)
        return max(drafted, played + CARD / 5) if card.from_hand else drafted

    def hand(self, cards: Sequence[Card], unseen: int = 0) -> float:
        """A hand at the end of the turn, with the draw that it then gets."""
        unseen += 1 if cards or unseen else 3
        total = sum([self.worth[card] for card in cards])
        total += CARD * min(unseen, max(FULL_HAND - len(cards), 1))
        if not any(card.is_soldier for card in cards):
            total -= _NO_SOLDIER * _NOT_A_SOLDIER**unseen
        return total

    def spare(self, cards: Sequence[Card]) -> Card:
        """The card that a hand would miss least."""
        last = sum([card.is_soldier for card in cards]) == 1
        return min(cards, key=lambda card: self.worth[card] + CARD * (last and card.is_soldier))

    def aim(self, effect: Effect, piece: Piece, side: Side) -> float:
        """How much `side` would like the effect to fall on that piece."""
        assert isinstance(effect.verb, verbs.Aimed)
        return (1 if piece.side is side else -1) * effect.verb.gain_to(piece, effect, self)


@lru_cache(maxsize=2)
def values_of(card_set: c.Cards) -> Values:
    return Values(card_set)
