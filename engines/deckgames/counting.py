"""What counts and conditions come to. Both rest on public facts alone."""

from typing import Any

from facedown.engines.deckgames.cards import Ability, Card, Condition, Count, Effect
from facedown.engines.deckgames.state import P, Side
from facedown.engines.deckgames.targets import candidates


def count(wanted: Count, side: Side[Any, P], source: P | None) -> int:
    if wanted.in_play:
        return len(candidates(wanted.in_play, side, source))
    return (side.enemy if wanted.theirs else side).count_in(wanted.pile, wanted.sort)


def holds(condition: Condition | None, side: Side[Any, P], source: P | None) -> bool:
    if condition is None:
        return True
    if isinstance(condition, str):
        return side.meets(condition)
    found = count(condition.count, side, source)
    return found >= condition.least and (condition.most is None or found <= condition.most)


def as_it_stands(effect: Effect, side: Side[Any, P], source: P | None) -> Effect | None:
    """With its `per` counted. None if that comes to nothing, or if its condition fails."""
    if effect.condition and not holds(effect.condition, side, source):
        return None
    if not effect.per or effect.verb.counts_itself:
        return effect
    times = count(effect.per, side, source)
    return effect.times(times) if times else None


def passive(
    ability: Ability, effect: Effect, side: Side[Any, P], source: P | None
) -> Effect | None:
    """One effect of an "always" ability, as it stands."""
    return as_it_stands(effect, side, source) if holds(ability.condition, side, source) else None


def cost_change(side: Side[Any, Any], card: Card, resource: str | None = None) -> int:
    """How much more the side pays for the card, because of the cards in play."""
    total = 0
    for each in side.state.sides:
        for source in each.working():
            for ability, effect in source.card.cost_changes:
                is_aimed = effect.theirs == (each is not side) and effect.word == resource
                fits = is_aimed and effect.find and effect.find.fits(card)
                if fits and (now := passive(ability, effect, each, source)):
                    total += now.amount
    return total
