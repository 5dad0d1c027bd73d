"""How the smart bot expects one turn's attacks to go."""

from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

Troop = tuple[int, int, float]  # a unit's or a group's attack, defense and worth
_LIFE = (0, 60, 4.5, 3.2, 2.6, 2.2)  # what it costs to lose one, by how many there were
_MOST_FORESEEN = 12  # attackers and defenders


class AttackPlan(NamedTuple):
    gain: float  # to the attacker
    lives: int  # how many it takes
    first: Troop | None  # who should lead, if anyone should attack


def lives_worth(lives: int) -> float:
    return sum(_LIFE[: max(lives, 0) + 1])


@lru_cache(20_000)
def plan_attacks(
    attackers: tuple[Troop, ...], defenders: tuple[Troop, ...], wall: int, lives: int
) -> AttackPlan:
    """The best of a few orders of attack, each broken off at its best moment."""
    best = AttackPlan(0, 0, None)
    deadliest = max([troop[0] for troop in defenders], default=0)
    rising = sorted(attackers)
    safe = [troop for troop in rising if troop[1] >= deadliest]
    exposed = [troop for troop in rising if troop[1] < deadliest]
    orders = [rising, rising[::-1]]
    if safe and exposed:
        orders += [safe + exposed, safe[::-1] + exposed[::-1]]
    for order in orders:
        if (tried := _in_order(order, [*defenders], wall, lives)).gain > best.gain:
            best = tried
    return best


def _in_order(order: Sequence[Troop], defenders: list[Troop], wall: int, lives: int) -> AttackPlan:
    best, gain, left = AttackPlan(0, 0, None), 0.0, lives
    start = tuple(defenders), wall, lives
    for count, (attack, defense, worth) in enumerate(order, 1):
        # A city that could lose every life to the rest of the attacks defends each one dearly.
        dread = _LIFE[left] if left > len(order) - count + 1 else max(_LIFE[left], 6)
        least, chosen = dread if attack > wall else 0.01 * attack, -1
        for at, (counter, guard, dear) in enumerate(defenders):
            loss = (dear if attack > guard else 0) - (worth if counter > defense else 0)
            if loss < least:
                least, chosen = loss, at
        if chosen >= 0:
            gain += least
            counter, guard, dear = defenders.pop(chosen)
            if attack <= guard and counter <= defense:
                defenders.append((counter, guard - attack, dear))
        elif attack > wall:
            gain += _LIFE[left]
            left -= 1
        else:
            wall -= attack
        if not left and _can_hold(tuple(order), *start):
            break  # a defender who looks ahead does better than this
        if gain > best.gain:
            best = AttackPlan(gain, lives - left, order[0])
        if not left:
            break
    return best


@lru_cache(20_000)
def _can_hold(
    order: tuple[Troop, ...], defenders: tuple[Troop, ...], wall: int, lives: int
) -> bool:
    """Whether any choice of defenders leaves the city a life."""
    if not lives or len(order) - len(defenders) < lives:
        return lives > 0
    if len(order) + len(defenders) > _MOST_FORESEEN:
        return False
    (attack, defense, _), rest = order[0], order[1:]
    for at, (counter, guard, dear) in enumerate(defenders):
        stays = ((counter, guard - attack, dear),) * (attack <= guard and counter <= defense)
        if _can_hold(rest, defenders[:at] + stays + defenders[at + 1 :], wall, lives):
            return True
    if attack > wall:
        return _can_hold(rest, defenders, wall, lives - 1)
    return _can_hold(rest, defenders, wall - attack, lives)
