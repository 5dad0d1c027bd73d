"""How an ability resolves. Effects resolve at once, with no stack."""

from collections.abc import Sequence

from facedown.engines.cities import battlefield
from facedown.engines.cities.cards import Card
from facedown.engines.cities.state import City, Piece, State
from facedown.engines.cities.verbs import Verb
from facedown.engines.deckgames.cards import Ability, Effect
from facedown.engines.deckgames.events import Fizzled
from facedown.engines.deckgames.resolution import resolve_next, run
from facedown.engines.deckgames.state import Use
from facedown.engines.deckgames.targets import targets_still_fit


async def resolve_waiting(state: State) -> None:
    if state.unguided:
        await battlefield.break_up_groups(state)
    while state.waiting:
        await resolve_next(state, resolve)
    state.departed = ()


async def resolve(
    ability: Ability, city: City, card: Card, source: Piece | None, chosen: Sequence[Piece]
) -> None:
    if not chosen or targets_still_fit(ability, city, source, chosen):
        await run(ability, Use(city, card, source), chosen, _carry_out)
    else:
        city.report(Fizzled(card.name, "its target is gone"))


async def _carry_out(effect: Effect, pieces: list[Piece], use: Use[City, Piece]) -> None:
    if effect.target and isinstance(effect.verb, Verb):
        await effect.verb.apply_to_all(pieces, effect, use)
    else:
        await effect.verb.apply(effect, use)
    if use.side.state.unguided:
        await battlefield.break_up_groups(use.side.state)
