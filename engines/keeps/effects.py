"""What each word of the cards' vocabulary does."""

from collections.abc import Sequence
from dataclasses import replace

from facedown.engines.deckgames import hands
from facedown.engines.deckgames.cards import Ability, Effect, UnhandledEffect, add_boost
from facedown.engines.deckgames.events import Affected, CardsMoved, Fizzled, Gained
from facedown.engines.deckgames.targets import aimed, resolve_next, targets_still_fit
from facedown.engines.deckgames.vocabulary import DRAW
from facedown.engines.keeps.cards import Card, Do, ability_text
from facedown.engines.keeps.damage import die, heal, remove, settle, wound
from facedown.engines.keeps.mana import COLOURS
from facedown.engines.keeps.state import Army, Pending, Piece, Side, State
from facedown.engines.zones import Zone

CULTIVATED = "cultivated"  # cards on their way from the deck to the resources


async def resolve_waiting(state: State) -> None:
    while state.waiting:
        await resolve_next(state, resolve, lambda ability, _: ability_text(ability))


async def resolve(
    ability: Ability, side: Side, card: Card, source: Piece | None, chosen: Sequence[Piece]
) -> None:
    if chosen and not targets_still_fit(ability, side, source, chosen):
        why = "is gone" if any(piece.gone for piece in chosen) else "no longer fits"
        side.report(Fizzled(card.name, f"its target {why}"))
        return
    for effect, pieces in aimed(ability, side, source, chosen):
        if not effect.target:
            await _apply(effect, side, card)
            continue
        if len(pieces) > 1:  # the active player's armies, if they die, set off abilities first
            pieces.sort(key=lambda piece: piece.side is not side.state.active)
        for piece in pieces:
            if not piece.gone:
                await _apply_to(piece, effect, card.name)
        if pieces and effect.do != Do.HEAL:
            await settle(side.state)


async def _apply_to(piece: Piece, effect: Effect, source: str) -> None:
    if effect.do == Do.DAMAGE:
        wound(piece, effect.amount, source)
    elif effect.do == Do.HEAL:
        heal(piece, effect.amount, source)
    elif isinstance(piece, Pending) and effect.do == Do.COUNTER:
        piece.gone = True
        piece.side.state.pending.remove(piece)
        piece.side.bury(piece.card, spent=piece.reborn)
        Affected.tell(piece, "is countered", source)
    elif isinstance(piece, Army) and effect.do == Do.DESTROY:
        die(piece, source)
    elif isinstance(piece, Army):
        Affected.tell(piece, await _change(piece, effect, source), source)
    else:
        raise UnhandledEffect(effect)


async def _change(army: Army, effect: Effect, source: str) -> str:
    """Returns the words for it."""
    stats, until = f"{effect.attack:+}/{effect.defense:+}", " this turn" * (not effect.lasting)
    match effect.do:
        case Do.BOOST | Do.GRANT:
            add_boost(army.boosts, effect)
            return f"gets {effect.word or stats}{until}"
        case Do.EQUIP:
            army.equipment.append((source, effect))
            add_boost(army.boosts, replace(effect, lasting=True))
            return f"is equipped with {stats}"
        case Do.BARKSKIN:
            army.counters += effect.amount
            return f"gains Barkskin {effect.amount}"
        case Do.EXHAUST | Do.READY:
            army.exhausted = effect.do == Do.EXHAUST
            return "is exhausted" if army.exhausted else "is readied"
        case Do.WITHDRAW:
            remove(army)
            await army.side.state.hidden.hide(army.side.faces([army.card]), army.side.hand)
            return "returns to the hand"
        case _:
            raise UnhandledEffect(effect)


async def _apply(effect: Effect, side: Side, card: Card) -> None:
    if effect.do == DRAW:
        await hands.draw_or_lose(side, effect.amount, card.name)
    elif effect.do == Do.MANA and effect.word:
        side.gain(COLOURS.index(effect.word), effect.amount, temporary=True)
        side.report(Gained(side.seat, effect.amount, f"{effect.word} mana", card.name))
    elif effect.do == Do.CULTIVATE:
        await _cultivate(side, min(effect.amount, side.deck_size))
    else:
        await hands.apply(effect, side, card)


async def _cultivate(side: Side, count: int) -> None:
    hidden, top = side.state.hidden, Zone(side.seat, CULTIVATED)
    if count:
        await hidden.deal([(side.deck, top, count)])
    cards = [side.state.card(face) for face in (await hidden.show({top: None}))[top]]
    side.resources += cards
    side.report(CardsMoved(side.seat, "cultivates {}", tuple([card.name for card in cards])))
