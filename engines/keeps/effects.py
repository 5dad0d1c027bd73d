"""How an ability resolves. Armies die and Keeps fall after each effect."""

from collections.abc import Sequence

from facedown.engines.deckgames.cards import Ability, Effect
from facedown.engines.deckgames.events import Fizzled
from facedown.engines.deckgames.resolution import resolve_next, run
from facedown.engines.deckgames.state import Use
from facedown.engines.deckgames.targets import targets_still_fit
from facedown.engines.keeps.cards import Card
from facedown.engines.keeps.damage import remove_casualties, settle
from facedown.engines.keeps.state import Piece, Side, State

_LEAVE_STATS_ALONE = ("damage", "heal", "exhaust", "ready", "counter")


async def resolve_waiting(state: State) -> None:
    if state.card_set.passives_vary:  # they may count a hand or a pile, which has just changed
        await settle(state)
    while state.waiting:
        await resolve_next(state, resolve)
    state.departed = ()


async def resolve(
    ability: Ability, side: Side, card: Card, source: Piece | None, chosen: Sequence[Piece]
) -> None:
    if chosen and not targets_still_fit(ability, side, source, chosen):
        why = "is gone" if any(piece.gone for piece in chosen) else "no longer fits"
        side.report(Fizzled(card.name, f"its target {why}"))
    else:
        await run(ability, Use(side, card, source), chosen, _carry_out)


async def _carry_out(effect: Effect, pieces: list[Piece], use: Use[Side, Piece]) -> None:
    state = use.side.state
    if not effect.target:
        await effect.verb.apply(effect, use)
    if len(pieces) > 1:  # the active player's armies, if they die, set off abilities first
        pieces.sort(key=lambda piece: piece.side is not state.active)
    for piece in pieces:
        if not piece.gone:
            await effect.verb.apply_to(piece, effect, use)
    if state.card_set.passives_vary or (pieces and effect.do not in _LEAVE_STATS_ALONE):
        await settle(state)
    elif effect.do == "damage":
        await remove_casualties(state)
