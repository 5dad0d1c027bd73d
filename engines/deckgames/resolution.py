"""Carrying out an ability, effect by effect. Each game says how a verb falls on its pieces."""

from collections.abc import Awaitable, Callable, Sequence
from typing import Any, cast

from facedown.engines.deckgames.cards import IT, Ability, Effect, Target
from facedown.engines.deckgames.state import Aim, C, P, State, Use
from facedown.engines.deckgames.targets import candidates, lacks_target, pick_target

CarryOut = Callable[[Effect, list[P], Use[Any, P]], Awaitable[None]]


async def run(
    ability: Ability, use: Use[Any, P], chosen: Sequence[P], carry_out: CarryOut[P]
) -> None:
    """What each effect falls on is worked out, or picked if it is not `chosen`, in its moment."""
    side, card, source = use
    left, latest = [*chosen], None
    for effect in ability.effects:
        target, pieces = effect.target, []
        if isinstance(target, Target) and not target.chosen:
            pieces = candidates(target, side, latest if target.near == IT else source)
            side.state.count_action(len(pieces))  # or one turn could tell 200,000 events
        elif isinstance(target, Target):
            latest = left.pop(0) if left else None
            if not latest and (options := candidates(target, side, source)):
                prompt = f"{card.name}: {effect.verb.describe(effect)}."
                latest = await pick_target(Aim(source, ability, effect), side, prompt, options)
            pieces = [latest] if latest else []
        elif target and (piece := latest if target == IT else side.meant_by(target, source)):
            pieces = [piece]
        await carry_out(effect, pieces, use)


async def resolve_next(
    state: State[C, P], resolve: Callable[[Ability, Any, C, P, Sequence[P]], Awaitable[None]]
) -> None:
    """The ability that was set off first, which cannot be answered. It needs all its targets."""
    state.count_action()
    source, ability = state.waiting.pop(0)
    side, card = source.player_of(ability), cast(C, source.card)
    if lacks_target(ability, side, source):
        return
    chosen = []
    for effect in ability.aims:
        prompt, options = f"{card.name}. {ability.text}", candidates(effect.target, side, source)
        chosen.append(await pick_target(Aim(source, ability, effect), side, prompt, options))
    await resolve(ability, side, card, source, chosen)
