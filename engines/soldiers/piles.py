"""How cards move between play, the hand, the deck and the two face-up piles."""

from collections.abc import Mapping, Sequence

from facedown.engines.deckgames.events import CardsMoved, Drew
from facedown.engines.soldiers import events
from facedown.engines.soldiers.state import Piece, Side, State
from facedown.engines.soldiers.stats import equipment_on


async def return_to_hand(soldier: Piece) -> None:
    side = soldier.side
    for piece in equipment_on(soldier):
        piece.bearer = None
    side.front[side.front.index(soldier)] = None
    await side.state.hidden.hide(side.faces([soldier.card]), side.hand)


def fall(side: Side, pieces: Sequence[Piece], how: str) -> None:
    """From the arsenal. `how` is the phrase for it, with {} for the cards."""
    side.arsenal = [piece for piece in side.arsenal if piece not in pieces]
    side.fallen.extend([piece.card for piece in pieces if not piece.card.is_token])
    side.report(CardsMoved(side.seat, how, tuple([piece.card.name for piece in pieces])))


async def draw(state: State, counts: Mapping[Side, int]) -> None:
    """Both sides draw on one coin. Whoever's deck runs out goes on into their survivors."""
    drawn, orders = {}, []
    for side in state.sides:
        if count := min(counts.get(side, 0), side.deck_size):
            orders.append((side.deck, side.hand, count))
        drawn[side] = count
    await state.hidden.deal(orders)
    short = {}
    for side, count in counts.items():
        if count > drawn[side]:
            short[side.seat] = count - drawn[side]
            await shuffle_in_survivors(side)
    more = await state.hidden.draw(short) if short else {}
    for side in counts:
        state.events.append(Drew(side.seat, drawn[side] + more.get(side.seat, 0)))


async def shuffle_in_survivors(side: Side) -> None:
    if survivors := side.survivors:
        side.survivors = []
        await side.state.hidden.hide(side.faces(survivors), side.deck)
        await side.state.hidden.shuffle(side.deck)
        side.report(events.Reshuffled(side.seat, len(survivors)))
