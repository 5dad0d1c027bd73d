"""What counts and conditions come to. Both rest on public facts alone."""

from collections.abc import Iterable
from typing import Any

from facedown.engines.deckgames.cards import Ability, Card, Condition, Count, Effect, condition_text
from facedown.engines.deckgames.state import P, Side
from facedown.engines.deckgames.targets import candidates, lacks_target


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


def unmet(ability: Ability, side: Side[Any, P], source: P | None) -> str | None:
    """Its condition as a rule, if that fails."""
    if ability.condition and not holds(ability.condition, side, source):
        return f"it works only {condition_text(ability.condition)}"
    return None


def unusable(ability: Ability, side: Side[Any, P], source: P | None) -> str | None:
    return unmet(ability, side, source) or lacks_target(ability, side, source)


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


def cost_changes(side: Side[Any, Any]) -> list[Effect]:
    """Those that the cards in play now make to the side's costs."""
    return [
        now
        for each in side.state.sides
        for source in each.working()
        for ability, effect in source.card.cost_changes
        if effect.theirs == (each is not side) and (now := passive(ability, effect, each, source))
    ]


def cost_change(changes: Iterable[Effect], card: Card, resource: str | None = None) -> int:
    """How much more the card costs."""
    return sum([e.amount for e in changes if e.word == resource and e.find and e.find.fits(card)])
