"""What the smart bot thinks things are worth. A point is about one attack on an army."""

from functools import lru_cache
from math import sqrt
from typing import NamedTuple

from facedown.engines.deckgames.bots import usual_effects
from facedown.engines.deckgames.cards import THIS, WATCHES, Ability, Effect, Target
from facedown.engines.keeps import cards as c
from facedown.engines.keeps import verbs
from facedown.engines.keeps.cards import Card, When, is_hostile
from facedown.engines.keeps.state import Army, Side

CARD = verbs.CARD
SECOND_KEEP = 200.0
Healths = tuple[int, ...]  # what each of a side's Keeps has left

_TIMES: dict[str, float] = {When.UPKEEP: 2.5, When.END: 2.5, When.ATTACKS: 1.5, When.ALWAYS: 1.0}
_TIMES |= {WATCHES: 1.5, When.PAID: 1.0, When.BLOCKS: 1.0}


class ArmyStats(NamedTuple):
    """All that a fight needs to know of an army."""

    attack: int
    left: int
    counters: int
    flying: bool
    reach: bool  # true of a flyer too
    wall: bool
    exhausted: bool
    extra: float  # for its abilities

    def worth(self) -> float:
        edge = 0.4 if self.wall else 1.15 if self.flying else 0.8
        return 1 + edge * max(self.attack, 0) + 0.55 * self.left + self.extra

    def hurt(self, amount: int) -> "ArmyStats | None":
        if amount >= self.left:
            return None
        lost = min(amount, self.counters)
        return ArmyStats(self.attack - lost, self.left - amount, self.counters - lost, *self[3:])


def stats_of(army: Army) -> ArmyStats:
    words, card = army.keywords, army.card
    flying = c.FLYING in words
    return ArmyStats(
        army.attack,
        army.health - army.damage,
        army.counters,
        flying,
        flying or c.REACH in words,
        c.WALL in words,
        army.exhausted,
        lasting(card),
    )


@lru_cache(maxsize=2**12)
def loss(army: ArmyStats, damage: int) -> float:
    after = army.hurt(damage)
    return army.worth() - (after.worth() if after else 0)


def _rate(effect: Effect) -> float:
    """One use of an effect, with no table to try it on."""
    size = effect.verb.worth(effect) or 0.7 * abs(effect.attack + effect.defense) or 0.7
    target = effect.target
    own = target.friendly if isinstance(target, Target) else target == THIS or None
    size = -size if own == is_hostile(effect) else size
    return max(size, 0) if effect.optional else size


def way(ability: Ability | None) -> float:
    """One way for an ability to go on. None declines it."""
    return sum(map(_rate, usual_effects(ability))) if ability else 0


@lru_cache(maxsize=2**12)
def lasting(card: Card) -> float:
    """What its abilities will go on doing while it is in play."""
    return sum(_TIMES.get(a.when, 0) * _rate(e) for a in card.abilities for e in usual_effects(a))


@lru_cache(maxsize=2**12)
def printed(card: Card) -> float:
    """What playing it is usually worth. Without a table, a spell is trusted to earn its cost."""
    if card.type == c.KEEP:
        return 1 + 1.5 * lasting(card)
    if card.type != c.ARMY:
        return min(1.5 + 1.1 * card.price, 2.5 + sum(map(_rate, usual_effects(card.played))))
    bark, words = card.barkskin, card.keywords
    stats = (card.attack + bark, card.health + bark, bark)
    body = ArmyStats(*stats, c.FLYING in words, False, c.WALL in words, False, lasting(card))
    once = [a for a in card.abilities if a.when in (When.ARRIVES, When.DIES)]
    return body.worth() + sum(_rate(e) for a in once for e in usual_effects(a)) + (c.HASTE in words)


def second_life(card: Card) -> float:
    return 0.3 * printed(card) if c.REBIRTH in card.keywords else 0


def in_hand(card: Card, side: Side) -> float:
    """A card that will take turns to afford is worth less."""
    wait = max(card.price - len(side.resources) - 1, 0)
    return (printed(card) + second_life(card)) * 0.72**wait


def resources(count: int) -> float:
    return sum((9, 8, 6, 4, 2.4, 1.4, 0.8)[:count]) + 0.3 * count


def healths(side: Side) -> Healths:
    return tuple([keep.left for keep in side.keeps])


@lru_cache(maxsize=2**12)
def safety(keeps: Healths) -> float:
    """The two weakest Keeps are the ones that lose the match, and their last points count most."""
    low, middle, high = [0.2 * left + 2.4 * sqrt(left) + 3 * bool(left) for left in sorted(keeps)]
    return low + (1 if low else 1.3) * middle + 0.6 * high - SECOND_KEEP * (not middle)


@lru_cache(maxsize=2**14)
def keep_loss(keeps: Healths, lane: int, damage: int) -> float:
    after = (*keeps[: lane - 1], max(keeps[lane - 1] - damage, 0), *keeps[lane:])
    return safety(keeps) - safety(after)
