"""What the cards in play add up to: conditions, targets, ranks, keywords and VP."""

from facedown.engines.deckgames.cards import Effect
from facedown.engines.deckgames.counting import count, passive
from facedown.engines.deckgames.targets import candidates
from facedown.engines.soldiers.state import Piece, Side, State


def equipment_on(soldier: Piece | None) -> list[Piece]:
    return [piece for piece in soldier.side.arsenal if piece.bearer is soldier] if soldier else []


def amount_of(effect: Effect, side: Side, source: Piece | None) -> int:
    return effect.amount * count(effect.per, side, source) if effect.per else effect.amount


def _passives(soldier: Piece, do: str) -> int:
    total = 0
    for side in soldier.side.state.sides:
        for source in side.front + side.arsenal:
            if not source or do not in source.card.changes or source.idle:
                continue
            for ability, effect in source.card.changes[do]:
                if isinstance(target := effect.target, str):
                    if soldier is not side.meant_by(target, source):
                        continue
                elif soldier not in candidates(target, side, source):
                    continue
                if not (ability.condition or effect.condition or effect.per):
                    total += effect.amount
                elif now := passive(ability, effect, side, source):
                    total += amount_of(now, side, source)
    return total


def rank(soldier: Piece) -> int:
    total = soldier.card.rank + soldier.bonus + _passives(soldier, "rank")
    return total if total > 0 else 0


def vp_of(soldier: Piece) -> int:
    """The VP that it earns if it is victorious."""
    return max(1 + _passives(soldier, "vp"), 0)


def winnings(winner: Side) -> int:
    """A bluffed duel is worth exactly 1, whether or not a soldier is standing in it."""
    bluffed = winner.enemy.bluffed
    scoring = winner.front[:-1] if bluffed else winner.front
    return bluffed + sum(map(vp_of, filter(None, scoring)))


def duel_has(state: State, keyword: str) -> bool:
    for side in state.sides:
        if soldier := side.soldier:
            for piece in (soldier, *side.arsenal):
                if keyword in piece.card.keywords and soldier in (piece, piece.bearer):
                    return True
    return keyword in state.duel_keywords


def lower_first(state: State) -> list[Side]:
    """Both sides, the lower rank first and the priority player on a tie. No soldier is lowest."""
    first, second = state.in_order
    a, b = first.soldier, second.soldier
    if a and (not b or rank(b) < rank(a)):
        return [second, first]
    return [first, second]
