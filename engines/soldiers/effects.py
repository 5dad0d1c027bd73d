"""What each word of the cards' vocabulary does. Effects resolve at once, with no stack."""

from collections.abc import Mapping, Sequence

from facedown.engines.deckgames import hands
from facedown.engines.deckgames.cards import Ability, Effect, UnhandledEffect
from facedown.engines.deckgames.choices import Menu
from facedown.engines.deckgames.events import Affected, CardsMoved, Drew, Fizzled
from facedown.engines.deckgames.state import Aim
from facedown.engines.deckgames.targets import pick_target
from facedown.engines.questions import Move
from facedown.engines.requests import choose
from facedown.engines.soldiers import events
from facedown.engines.soldiers.card_text import KEYWORDS, ability_text, effect_text
from facedown.engines.soldiers.cards import Card, Do, When
from facedown.engines.soldiers.state import Piece, Side, State
from facedown.engines.soldiers.stats import amount_of, applies, equipment_on, rank, targets


def due(pieces: Sequence[Piece], when: When) -> dict[Piece, When]:
    waiting = {}
    for piece in pieces:
        if when in piece.card.by_trigger:
            waiting[piece] = when
    return waiting


async def trigger(side: Side, waiting: Mapping[Piece, When]) -> None:
    """Resolve what these cards do at those moments, in the order that their player picks."""
    while waiting:
        if ready := {piece: when for piece, when in waiting.items() if _works(piece, when)}:
            piece = await _first_of(ready, side) if len(ready) > 1 else next(iter(ready))
            for ability in piece.card.by_trigger[ready.pop(piece)]:
                await resolve(ability, side, piece.card, piece)
        waiting = ready


def _works(piece: Piece, when: When) -> bool:
    """An earlier effect may have sent a soldier back, and so idled its equipment."""
    in_play = piece in piece.side.front or piece in piece.side.arsenal
    return in_play and (not piece.idle or when is When.FLIP)


async def _first_of(ready: Mapping[Piece, When], side: Side) -> Piece:
    if len({piece.card for piece in ready}) == 1:  # copies of one card are not worth a question
        return next(iter(ready))
    pieces: dict[Move, Piece] = {("first", piece.id): piece for piece in ready}

    def words(move: Move) -> tuple[str, str]:
        piece = pieces[move]
        abilities = piece.card.by_trigger[ready[piece]]
        return f"first {piece.typed}", " ".join(map(ability_text, abilities))

    (move,) = await choose(Menu(side, "Which effect comes first?", list(pieces), words))
    return pieces[move]


async def resolve(ability: Ability, side: Side, card: Card, source: Piece | None) -> None:
    if not applies(ability, side):
        return
    for effect in ability.effects:
        if not effect.target:
            await _apply(effect, side, card)
        elif found := targets(effect.target, side, source):
            target = found[0]
            if len(found) > 1:
                prompt = f"{card.name}: {effect_text(effect, When.PLAYED)}."
                target = await pick_target(Aim(source, ability, effect), side, prompt, found)
            await apply_to(target, effect, side, card)
        else:
            side.report(Fizzled(card.name, "it has no target"))


async def apply_to(piece: Piece, effect: Effect, side: Side, card: Card) -> None:
    match effect.do:
        case Do.RANK:
            amount = amount_of(effect, side)
            piece.bonus += amount
            how = f"gets {amount:+} rank, making {rank(piece)}"
        case Do.DESTROY:
            piece.marked = True
            how = "is marked for destruction"
        case Do.SUPPLY:
            piece.supply += effect.amount
            how = f"gains {effect.amount} supply"
        case Do.WITHDRAW:
            await return_to_hand(piece)
            how = "returns to the hand"
        case _:
            raise UnhandledEffect(effect)
    Affected.tell(piece, how, card.name)


async def return_to_hand(soldier: Piece) -> None:
    side = soldier.side
    for piece in equipment_on(soldier):
        piece.bearer = None
    side.front[side.front.index(soldier)] = None
    await side.state.hidden.hide(side.faces([soldier.card]), side.hand)


def fall(side: Side, pieces: Sequence[Piece], how: str) -> None:
    """From the arsenal. `how` is the phrase for it, with {} for the cards."""
    side.arsenal = [piece for piece in side.arsenal if piece not in pieces]
    side.fallen.extend([piece.card for piece in pieces])
    side.report(CardsMoved(side.seat, how, tuple([piece.card.name for piece in pieces])))


async def _apply(effect: Effect, side: Side, card: Card) -> None:
    if effect.do is Do.DRAW:
        await draw(side.state, {side: effect.amount})
    elif effect.do in (Do.FORCED_CLASH, Do.ANTI_CLASH):
        side.state.duel_keywords.append(effect.do)
        side.report(events.DuelChanged(card.name, KEYWORDS[effect.do]))
    else:
        await hands.apply(effect, side, card)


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
