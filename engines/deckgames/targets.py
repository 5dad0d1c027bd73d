"""Which cards in play an effect can fall on, and picking among them."""

from collections.abc import Sequence
from typing import Any

from facedown.engines.deckgames.cards import IT, Ability, Target
from facedown.engines.deckgames.choices import pick_piece
from facedown.engines.deckgames.state import Aim, P, Piece, Side


def admits(target: Target, piece: Piece, side: Side[Any, Any], anchor: Piece | None) -> bool:
    """All but the noun. `anchor` is the card from which "other" and "near" are reckoned."""
    sort = target.sort
    return (
        target.friendly in (None, piece.side is side)
        and (sort.adjective is None or piece.has(sort.adjective))
        and (sort.subtype is None or piece.has(sort.subtype))
        and (sort.most is None or sort.affords(piece.card))
        and not (target.other and piece.overlaps(anchor))
        and (not target.near or (anchor is not None and anchor.is_near(piece)))
    )


def candidates(target: object, side: Side[Any, P], anchor: P | None) -> list[P]:
    assert isinstance(target, Target)
    sort = target.sort
    if target.friendly is None:
        pieces = [*side.pieces(sort.noun), *side.enemy.pieces(sort.noun)]
    else:
        pieces = [*(side if target.friendly else side.enemy).pieces(sort.noun)]
    if pieces and target.near:
        pieces = [*filter(anchor.is_near, pieces)] if anchor else []
    if sort.adjective or sort.most is not None or target.other or sort.subtype:
        return [piece for piece in pieces if admits(target, piece, side, anchor)]
    return pieces


def within_reach(
    target: str | Target | None, side: Side[Any, P], source: P | None, it: P | None = None
) -> list[P]:
    """What an effect of `source` falls on or, if its target is picked, what it could."""
    if isinstance(target, Target):
        return candidates(target, side, it if target.near == IT else source)
    piece = it if target == IT else target and side.meant_by(target, source)
    return [piece] if piece else []


def lacks_target(ability: Ability, side: Side[Any, P], source: P | None) -> str | None:
    if ability.modes:
        reasons = [lacks_target(mode, side, source) for mode in ability.modes]
        return reasons[0] if all(reasons) else None
    for effect in ability.aims:
        if not candidates(effect.target, side, source):
            return f"there is no {str(effect.target).removeprefix('target ')} to aim it at"
    return None


async def pick_target(aim: Aim[P], side: Side[Any, P], prompt: str, options: Sequence[P]) -> P:
    side.state.aiming = aim
    target = await pick_piece(side, prompt, "target", options)
    side.state.aiming = None
    return target


def targets_still_fit(
    ability: Ability, side: Side[Any, P], source: P | None, chosen: Sequence[P]
) -> bool:
    """Whether each chosen target is still in play, and still fits."""
    pairs = zip(ability.aims, chosen, strict=True)
    return all(piece in candidates(effect.target, side, source) for effect, piece in pairs)
