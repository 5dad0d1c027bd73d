"""How abilities are set off and resolve. Effects resolve at once, with no stack."""

from collections.abc import Mapping, Sequence

from facedown.engines.deckgames.cards import IT, Ability, Effect
from facedown.engines.deckgames.choices import Menu
from facedown.engines.deckgames.counting import holds
from facedown.engines.deckgames.events import Fizzled
from facedown.engines.deckgames.resolution import run
from facedown.engines.deckgames.state import Use
from facedown.engines.deckgames.watching import notice
from facedown.engines.questions import Move
from facedown.engines.requests import choose
from facedown.engines.soldiers.cards import Card, When
from facedown.engines.soldiers.state import Piece, Side, State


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
    if side.state.waiting:
        await resolve_waiting(side.state)


async def resolve_waiting(state: State) -> None:
    """The abilities that watch other cards, and those of new tokens, in the order set off."""
    while state.waiting:
        source, ability = state.next_waiting()
        await resolve(ability, source.side, source.card, source)
    state.departed = ()


async def watch(state: State, pieces: Sequence[Piece], event: str) -> None:
    notice(state, pieces, event)
    await resolve_waiting(state)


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
        return f"first {piece.typed}", " ".join(ability.text for ability in abilities)

    (move,) = await choose(Menu(side, "Which effect comes first?", list(pieces), words))
    return pieces[move]


async def resolve(
    ability: Ability, side: Side, card: Card, source: Piece | None, chosen: Sequence[Piece] = ()
) -> None:
    if not ability.condition or holds(ability.condition, side, source):
        await run(ability, Use(side, card, source), chosen, _carry_out)


async def _carry_out(effect: Effect, pieces: list[Piece], use: Use[Side, Piece]) -> None:
    if not effect.target:
        await effect.verb.apply(effect, use)
    elif pieces and (effect.target != IT or pieces[0] in pieces[0].side.in_play):
        for piece in pieces:
            await effect.verb.apply_to(piece, effect, use)
    else:
        use.side.report(Fizzled(use.card.name, "it has no target"))
