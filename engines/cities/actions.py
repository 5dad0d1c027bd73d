"""Carrying out a player's actions, and the windows in which the other may answer them."""

from collections.abc import Sequence

from facedown.engines.cities import battlefield, fights
from facedown.engines.cities import cards as c
from facedown.engines.cities.cards import When
from facedown.engines.cities.choices.action import ActionChoice, DefendChoice
from facedown.engines.cities.choices.order import actor
from facedown.engines.cities.effects import resolve, resolve_waiting
from facedown.engines.cities.state import Announced, Attack, CardInPlay, City, Piece, Slot, owed
from facedown.engines.cities.stats import current_stats
from facedown.engines.deckgames.cards import Effect
from facedown.engines.deckgames.counting import cost_changes
from facedown.engines.deckgames.events import Affected, Fizzled, Played, whose
from facedown.engines.deckgames.picks import as_paid, as_picked, picks_text, pieces_in, x_in
from facedown.engines.deckgames.watching import happen, notice_play
from facedown.engines.questions import DONE, PASS, Answer, Window
from facedown.engines.requests import choose
from facedown.engines.zones import Face


async def window(city: City, moment: str, *, urgent: bool = True) -> None:
    while could_answer(city):
        if not await act(ActionChoice(city, Window(city.state.turn, urgent), moment)):
            return


def could_answer(city: City) -> bool:
    """Public facts alone: skipping a player who holds no instant spell would say so."""
    for piece in city.cards:
        card = piece.card
        able = card.has_instant_action or (c.WIZARD in card.classes and city.hand_size)
        if able and not piece.occupied:
            return True
    return False


async def act(question: ActionChoice) -> bool:
    """False if the player is finished."""
    city = question.city
    # Now, since they may count the hand that the card is about to leave.
    changes = cost_changes(city) if city.repriced else ()
    answer, faces = await city.state.hidden.choose(question)
    first, rest = answer[0], answer[1:]
    if first in (PASS, DONE):
        return False
    city.state.count_action()
    if faces:
        await _play(city, faces[0], rest, changes)
    else:
        await _do_order(question.slot(first), rest)
    if city.state.waiting or city.state.unguided or city.state.departed:
        await resolve_waiting(city.state)
    return True


def _occupy(pieces: Sequence[Piece]) -> None:
    for piece in pieces:
        for member in piece.members:
            member.occupied = True


async def _play(city: City, face: Face, picks: Answer, changes: Sequence[Effect]) -> None:
    state = city.state
    card, owner = state.card(face), state.sides[face.owner]
    targets = pieces_in(picks, city) if card.played.asks else []
    cost = city.changed_cost(card, changes) if changes else card.cost
    city.pay(owed(cost, card.played, x_in(picks)) if changes or card.played.x else cost)
    notice_play(city, card)
    if card.type == c.MODIFICATION:
        city.report(Played(city.seat, "plays", card.name, "", whose(targets)))
        await battlefield.enter(city, owner, card, targets[0].members[0])
    elif card.type in (c.UNIT, c.STRUCTURE, c.ENVIRONMENT):
        slot = city.slots[str(picks[0][1])] if picks else city.free_slots(c.ENVIRONMENT)[0]
        how = {c.UNIT: "recruits", c.STRUCTURE: "builds"}.get(card.type, "plays")
        city.report(Played(city.seat, how, card.name, f"at {slot.square}"))
        await battlefield.enter(city, owner, card, slot)
    else:
        _occupy(pieces_in(picks, city, "with"))
        city.played_event |= card.type == c.EVENT
        how = "casts" if card.casters else "plays"
        ability, said = as_picked(card.played, picks), picks_text(card.played, picks)
        city.report(Played(city.seat, how, card.name, said, whose(targets)))
        state.announced.append(Announced(city, card, targets, ability, said))
        if state.waiting:
            await resolve_waiting(state)
        if not card.instant:
            await window(city.enemy, f"{card.name} is announced")
        await resolve(ability, city, card, None, targets)
        state.announced.pop()
        owner.graveyard.append(card)


async def _do_order(slot: Slot, picks: Answer) -> None:
    city = slot.side
    piece, (action, *_) = actor(slot, picks)
    acting = piece or slot
    _occupy([acting])
    match action[0]:
        case "attack":
            await _attack(slot)
        case "move":
            Affected.tell(acting, f"moves to {action[1]}")
            battlefield.shift(acting.members, city.slots[str(action[1])])
        case "flee":
            await battlefield.flee(acting.members[0])
        case "carry":
            (corpse,) = city.state.piece(action[1]).members
            Affected.tell(acting, f"carries away the {corpse.name}")
            battlefield.bury(corpse)
        case _:
            ability, targets = acting.card.actions[int(action[2])], pieces_in(picks, city)
            city.pay(owed(ability.costs, ability, x_in(picks)))
            said = picks_text(ability, picks)
            city.report(Played(city.seat, "uses", acting.name, said, whose(targets)))
            await resolve(as_paid(ability, picks), city, acting.card, acting, targets)


async def _attack(slot: Slot) -> None:
    city, state = slot.side, slot.side.state
    state.attack = attack = Attack(slot, [*slot.cards])
    Affected.tell(slot, "attacks")
    happen(state, slot.cards, When.ATTACKS)
    if state.waiting:
        await resolve_waiting(state)
    if _stands(slot, attack.attackers):
        await window(city.enemy, "Your city is under attack")
    if _stands(slot, attack.attackers):
        await _name_defender(attack)
    land_attack(attack)


def land_attack(attack: Attack) -> None:
    slot, city, defending = attack.slot, attack.slot.side, attack.defending
    defender_gone = defending and not _stands(defending, attack.defenders)
    if defender_gone or not _stands(slot, attack.attackers):
        city.report(Fizzled("The attack", "the attacker or its defender is gone"))
    elif not defending:
        fights.strike_city(city.enemy, current_stats(slot)[0])
    elif fights.fight(slot, defending):
        _occupy([defending])
    city.state.attack = None


def _stands(slot: Slot, units: Sequence[CardInPlay]) -> bool:
    return not set(units).isdisjoint(slot.cards)


async def _name_defender(attack: Attack) -> None:
    question = DefendChoice(attack.slot.side.enemy, attack.slot)
    if (move := (await choose(question))[0]) != PASS:
        attack.defending = question.slot(move)
        attack.defenders = [*attack.defending.cards]
        if could_answer(attack.slot.side):  # or else the fight, told next, says it all
            Affected.tell(attack.defending, "defends")
            await window(attack.slot.side, "The defender is named")
