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
from facedown.engines.keeps.state import Army, Keep, Pending, Side, Siege
from facedown.engines.questions import DONE, Answer, Move, Window
from facedown.engines.zones import Face


async def window(siege: Siege, moment: str, urgent: Collection[Side] = ()) -> None:
    """Open until both pass with nothing pending. The `urgent` have an attack to answer."""
    while await _anyone_reacts(siege.active, moment, urgent):
        await answer_and_resolve(siege)


async def answer_and_resolve(siege: Siege) -> None:
    while siege.pending:
        top = siege.pending[-1]
        other = top.side.enemy
        if not await _anyone_reacts(other, f"{top.card.name} is pending", [other]):
            await resolve_last(siege)


async def _anyone_reacts(first: Side, moment: str, urgent: Collection[Side]) -> bool:
    siege = first.siege
    for side in (first, first.enemy):
        # Public facts alone: skipping a player who holds no Reaction would say so.
        if siege.card_set.could_react(side.mana) and siege.hidden.size(side.hand):
            question = PlayChoice(side, Window(siege.turn, side in urgent), moment)
            answer, faces = await siege.hidden.choose(question)
            if faces:
                siege.count_action()
                announce(side, siege.card(faces[0]), answer)
                return True
    return False


async def play(side: Side) -> bool:
    """One play of the Build phase, or False if the player is finished. A card is left pending."""
    siege, question = side.siege, PlayChoice(side)
    answer, faces = await siege.hidden.choose(question)
    move = answer[0]
    if move == DONE:
        return False
    siege.count_action()
    if move[0] == "resource":
        card = siege.card(faces[0])
        side.resources.append(card)
        side.gain(card.colour, 1, passing=False)
        side.played_resource = True
        side.report(CardsMoved(side.seat, "plays {} as a resource", (card.name,)))
    elif move[0] == "activate":
        await _activate(side, move)
    else:
        announce(side, siege.card(faces[0]) if faces else question.card(move), answer)
    return True


async def _activate(side: Side, move: Move) -> None:
    siege, keep, payment = side.siege, side.keeps[int(move[1]) - 1], payment_in(move)

    def false_payment(face: Face) -> str | None:
        card = siege.card(face)
        rule = mana.misses(payment, card.cost)
        return rule and f"{card.name} was activated in lane {keep.lane}, and {rule}"

    await turn_up(keep, false_payment)
    _pay(side, payment)
    await take_effect(keep)


def _pay(side: Side, payment: mana.Mana) -> None:
    side.pay(payment)
    if payment[mana.TOKEN]:
        side.report(SpentToken(side.seat))


async def take_effect(keep: Keep) -> None:
    side, siege = keep.side, keep.side.siege
    side.report(Played(side.seat, "activates", keep.card.name, f"in lane {keep.lane}"))
    siege.set_off([keep], When.ACTIVATED)
    await settle(siege)
    await resolve_waiting(siege)


def announce(side: Side, card: Card, answer: Answer) -> None:
    siege, (move, *rest) = side.siege, answer
    _pay(side, payment_in(move))
    pending = Pending(side, card, int(rest[0][1]) if card.type == ARMY else 0, siege.new_id())
    if move[0] == "rebirth":
        side.graveyard.remove(card)
        pending.reborn = True
    pending.targets = [siege.piece(pick[1]) for pick in rest if pick[0] == "target"]
    siege.pending.append(pending)
    how = "brings back" if pending.reborn else "summons" if pending.lane else "plays"
    where = f"in lane {pending.lane}" if pending.lane else ""
    side.report(Played(side.seat, how, card.name, where, whose(pending.targets)))


async def resolve_last(siege: Siege) -> None:
    pending = siege.pending.pop()
    side, card = pending.side, pending.card
    pending.gone = True
    if card.type == ARMY:
        army = Army(side, card, pending.lane, pending.id)
        army.reborn = pending.reborn
        side.armies.append(army)
        siege.set_off([army], When.ARRIVES)
        await settle(siege)
    else:
        siege.resolving = pending
        try:
            await resolve(card.played, side, card, None, pending.targets)
        except GameOver:  # a card that ends the match has resolved too
            _put_away(pending)
            raise
        _put_away(pending)
    await resolve_waiting(siege)


def _put_away(resolved: Pending) -> None:
    resolved.side.siege.resolving = None
    resolved.side.bury(resolved.card)
