"""Clean-up: where the soldiers go, and the draw or the dig that ends a turn."""

from facedown.engines.deckgames.choices import Menu
from facedown.engines.deckgames.events import CardsMoved
from facedown.engines.questions import PASS, Move
from facedown.engines.requests import choose
from facedown.engines.soldiers import choices
from facedown.engines.soldiers.effects import (
    draw,
    fall,
    shuffle_in_survivors,
)
from facedown.engines.soldiers.state import Battle, Side
from facedown.engines.zones import Face

EMPTY_HAND_DRAW = 3

# The better move is the pass, which is what a player who runs out of time makes.
_DRAW_ONE: Move = ("draw", 1)
_EMPTY_HAND = {PASS: ("draw three", ""), _DRAW_ONE: ("draw one", "")}


async def clean_up(battle: Battle, winner: Side | None) -> None:
    battle.phase = "Clean-up"
    battle.duel_keywords = []
    for side in battle.in_order:
        for soldier in filter(None, side.front):
            lives = winner is not side.enemy and not soldier.marked
            (side.survivors if lives else side.fallen).append(soldier.card)
        side.front = []
        marked = []
        for piece in side.arsenal:
            piece.bearer = None
            if piece.marked:
                marked.append(piece)
        if marked:
            fall(side, marked, "loses {} from the arsenal")
    counts = {}
    for side in battle.in_order:
        if not (side.bluffed and await dig(side)):
            counts[side] = 1 if side.hand_size else await empty_hand_draw(side)
    await draw(battle, counts)


async def empty_hand_draw(side: Side) -> int:
    if side.deck_size + len(side.survivors) < 2:
        return 1
    prompt = "Your hand is empty, so you may draw three cards."
    (move,) = await choose(Menu(side, prompt, [PASS, _DRAW_ONE], _EMPTY_HAND.__getitem__))
    return 1 if move == _DRAW_ONE else EMPTY_HAND_DRAW


async def dig(side: Side) -> bool:
    """A player who had to bluff may show their hand and dig for a soldier. True if they do."""
    battle, hidden = side.battle, side.battle.hidden

    def is_soldier(face: Face) -> bool:
        return battle.card(face).is_soldier

    def names(faces: list[Face]) -> tuple[str, ...]:
        return tuple([battle.card(face).name for face in faces])

    side.bluffed = False
    await hidden.remember(side.hand, side.alibi)
    digs = await choose(choices.DigChoice(side)) != (PASS,)
    if digs:
        rule = "a player who held a soldier may not dig"
        deed = "bluffed and chose to dig, and could not prove that they had held no soldier"
        await hidden.claim(side.alibi, is_soldier, 0, rule, deed)
    await hidden.forget(side.alibi)
    if not digs:
        return False
    hand = sorted((await hidden.show({side.hand: None}))[side.hand])
    await hidden.hide(hand, side.hand)
    how = "shows a hand of {}, and digs" if hand else "has an empty hand, and digs"
    side.report(CardsMoved(side.seat, how, names(hand)))
    passed, found = await hidden.reveal_until(side.seat, is_soldier, "soldier")
    if not found and side.survivors:
        side.report(CardsMoved(side.seat, "turns over {}", names(sorted(passed))))
        await shuffle_in_survivors(side)
        passed, found = await hidden.reveal_until(side.seat, is_soldier, "soldier")
    if passed:
        side.report(CardsMoved(side.seat, "turns over {}", names(sorted(passed))))
    await hidden.hide([found] if found else [], side.hand)
    how = "finds {}" if found else "finds no soldier"
    side.report(CardsMoved(side.seat, how, names([found] if found else [])))
    return True
