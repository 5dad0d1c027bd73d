"""Playing cards, and the windows in which Reactions answer them."""

from collections.abc import Collection

from facedown.engines.deckgames.events import CardsMoved, Played, whose
from facedown.engines.game import GameOver
from facedown.engines.keeps import mana
from facedown.engines.keeps.cards import ARMY, Card, When
from facedown.engines.keeps.choices.play import PlayChoice, payment_in
from facedown.engines.keeps.damage import settle, turn_up
from facedown.engines.keeps.effects import resolve, resolve_waiting
from facedown.engines.keeps.events import SpentToken
from facedown.engines.keeps.state import Army, Keep, Pending, Side, State
from facedown.engines.questions import DONE, Answer, Move, Window
from facedown.engines.zones import Face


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
    state = first.state
    for side in (first, first.enemy):
        # Public facts alone: skipping a player who holds no Reaction would say so.
        if state.card_set.could_react(side.mana) and state.hidden.size(side.hand):
            question = PlayChoice(side, Window(state.turn, side in urgent), moment)
            answer, faces = await state.hidden.choose(question)
            if faces:
                state.count_action()
                announce(side, state.card(faces[0]), answer)
                return True
    return False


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
    else:
        announce(side, state.card(faces[0]) if faces else question.card(move), answer)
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


def announce(side: Side, card: Card, answer: Answer) -> None:
    state, (move, *rest) = side.state, answer
    _pay(side, payment_in(move))
    pending = Pending(side, card, int(rest[0][1]) if card.type == ARMY else 0, state.new_id())
    if move[0] == "rebirth":
        side.graveyard.remove(card)
        pending.reborn = True
    pending.targets = [state.piece(pick[1]) for pick in rest if pick[0] == "target"]
    state.pending.append(pending)
    how = "brings back" if pending.reborn else "summons" if pending.lane else "plays"
    where = f"in lane {pending.lane}" if pending.lane else ""
    side.report(Played(side.seat, how, card.name, where, whose(pending.targets)))


async def resolve_last(state: State) -> None:
    pending = state.pending.pop()
    side, card = pending.side, pending.card
    pending.gone = True
    if card.type == ARMY:
        army = Army(side, card, pending.lane, pending.id)
        army.reborn = pending.reborn
        side.armies.append(army)
        state.set_off([army], When.ARRIVES)
        await settle(state)
    else:
        state.resolving = pending
        try:
            await resolve(card.played, side, card, None, pending.targets)
        except GameOver:  # a card that ends the match has resolved too
            _put_away(pending)
            raise
        _put_away(pending)
    await resolve_waiting(state)


def _put_away(resolved: Pending) -> None:
    resolved.side.state.resolving = None
    resolved.side.bury(resolved.card)
