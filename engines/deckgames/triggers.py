"""Abilities that were set off. They resolve in that order, and cannot be answered."""

from collections.abc import Awaitable, Callable, Sequence
from typing import Any, cast

from facedown.engines.deckgames.cards import Ability
from facedown.engines.deckgames.state import Aim, Arena, C, P
from facedown.engines.deckgames.targets import candidates, lacks_target, pick_target


async def resolve_next(
    arena: Arena[C, P],
    resolve: Callable[[Ability, Any, C, P, Sequence[P]], Awaitable[None]],
    ability_text: Callable[[Ability, C], str],
) -> None:
    """The one that has waited longest. It does nothing unless it can have all its targets."""
    arena.count_action()
    source, ability = arena.waiting.pop(0)
    side, card = source.player_of(ability), cast(C, source.card)
    if lacks_target(ability, side, source):
        return
    chosen = []
    for effect in ability.aims:
        prompt = f"{card.name}. {ability_text(ability, card)}"
        options = candidates(effect.target, side, source)
        chosen.append(await pick_target(Aim(source, ability, effect), side, prompt, options))
    await resolve(ability, side, card, source, chosen)
