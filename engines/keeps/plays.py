"""Playing cards, and the windows in which Reactions answer them."""

from collections.abc import Collection
from functools import lru_cache

from facedown.engines.deckgames.events import CardsMoved, Played, whose
from facedown.engines.deckgames.picks import as_paid, as_picked, picks_text, pieces_in
from facedown.engines.deckgames.watching import notice_play
from facedown.engines.game import GameOver
from facedown.engines.keeps import mana
from facedown.engines.keeps.cards import ARMY, EXHAUST, SACRIFICE, Card, When
from facedown.engines.keeps.choices.play import PlayChoice, paid_in, payment_in
from facedown.engines.keeps.damage import arrive, die, settle, turn_up
from facedown.engines.keeps.effects import resolve, resolve_waiting
from facedown.engines.keeps.events import SpentToken
from facedown.engines.keeps.state import Army, Keep, Pending, Side, State
from facedown.engines.questions import DONE, Answer, Move, Window
from facedown.engines.zones import Face

_window = lru_cache(maxsize=2**8)(Window)  # most of a match's questions need one


async def window(state: State, moment: str, urgent: Collection[Side] = ()) -> None:
    """Open until both pass with nothing pending. The `urgent` have an attack to answer."""
    while await _anyone_reacts(state.active, moment, urgent):
        await answer_and_resolve(state)


async def answer_and_resolve(state: State) -> None:
    while state.pending:
        top = state.pending[-1]
        other = top.side.enemy
        if not await _anyone_reacts(other, f"{top.card.name} is pending", [other]):
            await resolve_last(state)


async def _anyone_reacts(first: Side, moment: str, urgent: Collection[Side]) -> bool:
    state, cards = first.state, first.state.card_set
    for side in (first, first.enemy):
        can_pay = _affords_a_reaction(side) if cards.changes_costs else cards.could_react(side.mana)
        # Public facts alone: skipping a player who holds no Reaction would say so.
        if can_pay and state.hidden.sizes[side.hand]:
            question = PlayChoice(side, _window(state.turn, side in urgent), moment)
            answer, faces = await state.hidden.choose(question)
            if faces:
                state.count_action()
                announce(side, state.card(faces[0]), answer)
                if state.waiting or cards.passives_vary:
                    await resolve_waiting(state)
                return True
    return False


def _affords_a_reaction(side: Side) -> bool:
    cards = side.state.card_set
    reactions = [cards.cards[face.kind] for face in cards.reactions if face.owner == side.seat]
    return any(mana.covers(side.mana, side.cost_of(card)) for card in reactions)


async def play(side: Side) -> bool:
    """One play of the Build phase, or False if the player is finished. A card is left pending."""
    state, question = side.state, PlayChoice(side)
    answer, faces = await state.hidden.choose(question)
    move = answer[0]
    if move == DONE:
        return False
    state.count_action()
    if move[0] == "resource":
        card = state.card(faces[0])
        side.resources.append(card)
        side.gain(card.colour, 1, temporary=False)
        side.played_resource = True
        side.report(CardsMoved(side.seat, "plays {} as a resource", (card.name,)))
    elif move[0] == "activate":
        await _activate(side, move)
    elif move[0] == "use":
        await use(side, answer)
    else:
        announce(side, state.card(faces[0]) if faces else question.card(move), answer)
    if state.waiting or state.card_set.passives_vary:
        await resolve_waiting(state)
    return True


async def _activate(side: Side, move: Move) -> None:
    state, keep, payment = side.state, side.keeps[int(move[1]) - 1], payment_in(move)

    def false_payment(face: Face) -> str | None:
        card = state.card(face)
        rule = mana.why_inexact(payment, card.cost)
        return rule and f"{card.name} was activated in lane {keep.lane}, and {rule}"

    await turn_up(keep, false_payment)
    _pay(side, payment)
    await take_effect(keep)


def _pay(side: Side, payment: mana.Mana) -> None:
    side.pay(payment)
    if payment[mana.TOKEN]:
        side.report(SpentToken(side.seat))


async def take_effect(keep: Keep) -> None:
    side, state = keep.side, keep.side.state
    side.report(Played(side.seat, "activates", keep.card.name, f"in lane {keep.lane}"))
    state.set_off([keep], When.ACTIVATED)
    await settle(state)
    await resolve_waiting(state)


async def use(side: Side, answer: Answer) -> None:
    """A paid ability, which cannot be answered."""
    state, move = side.state, answer[0]
    source = state.piece(move[1])
    ability = source.card.paid[int(move[2])]
    targets = pieces_in(answer, side)
    _pay(side, paid_in(answer))
    side.report(
        Played(side.seat, "uses", source.card.name, picks_text(ability, answer), whose(targets))
    )
    if isinstance(source, Army):
        source.exhausted |= EXHAUST in ability.costs
        if SACRIFICE in ability.costs:
            die(source, "sacrificed")
            await settle(state)
    await resolve(as_paid(ability, answer), side, source.card, source, targets)
    await resolve_waiting(state)


def announce(side: Side, card: Card, answer: Answer) -> None:
    state, (move, *rest) = side.state, answer
    _pay(side, paid_in(answer) if card.played.x else payment_in(move))
    pending = Pending(side, card, int(rest[0][1]) if card.type == ARMY else 0, state.new_id())
    if move[0] == "rebirth":
        side.graveyard.remove(card)
        pending.reborn = True
    pending.targets = pieces_in(answer, side)
    state.pending.append(pending)
    how = "brings back" if pending.reborn else "summons" if pending.lane else "plays"
    where = f"in lane {pending.lane}" if pending.lane else ""
    if card.played.x or card.played.modes:
        pending.picked = as_picked(card.played, answer)
        pending.said = where = picks_text(card.played, answer)
    side.report(Played(side.seat, how, card.name, where, whose(pending.targets)))
    notice_play(side, card)


async def resolve_last(state: State) -> None:
    pending = state.pending.pop()
    side, card = pending.side, pending.card
    pending.gone = True
    if card.type == ARMY:
        army = Army(side, card, pending.lane, pending.id)
        army.reborn = pending.reborn
        await arrive(army)
    else:
        state.resolving = pending
        try:
            await resolve(pending.ability, side, card, None, pending.targets)
        except GameOver:  # a card that ends the match has resolved too
            _put_away(pending)
            raise
        _put_away(pending)
    await resolve_waiting(state)


def _put_away(resolved: Pending) -> None:
    resolved.side.state.resolving = None
    resolved.side.bury(resolved.card)
