"""The whole actions that the smart bot considers, and what each would lead to."""

from collections.abc import Iterator, Sequence

from facedown.engines.cities import cards as c
from facedown.engines.cities.bot import effects, values
from facedown.engines.cities.bot.lookahead import Lookahead
from facedown.engines.cities.cards import Card
from facedown.engines.cities.choices.action import ActionChoice
from facedown.engines.cities.choices.order import ATTACK, FLEE, actor
from facedown.engines.cities.groups import cannot_group
from facedown.engines.cities.state import City, Piece, Slot
from facedown.engines.deckgames.bots import completions
from facedown.engines.deckgames.cards import Ability
from facedown.engines.deckgames.picks import as_picked, x_in
from facedown.engines.questions import Answer, Move

_MOST_FOR_A_PICK = 40  # actions that are tried with one card or slot


def good_slots(slots: Sequence[Slot], card: Card) -> list[Slot]:
    """Each group to join, and the best free slot of each zone."""

    def merit(slot: Slot) -> tuple[bool, bool, bool]:
        """Beside a group that it could join, and then a step away from the other zone."""
        mates = [[u.card for u in each.cards] for each in slot.neighbours if each.zone == slot.zone]
        joins = any(cards and not cannot_group(*cards, card) for cards in mates)
        return joins, slot.square[1] in "23", slot.square[0] in "bc"

    zones = [
        [s for s in slots if s.zone == zone and not s.cards] for zone in (c.OFFENSE, c.DEFENSE)
    ]
    return [*(max(free, key=merit) for free in zones if free), *(s for s in slots if s.cards)]


def _worth(piece: Piece) -> float:
    return sum(values.in_play(u.card, u.card.attack, u.card.defense) for u in piece.members)


def _worth_trying(question: ActionChoice, picks: Answer, moves: Sequence[Move]) -> list[Move]:
    city = question.city
    match moves[0][0]:
        case "to":
            slots = good_slots([*map(question.slot, moves)], question.card(picks[0]))
            return [("to", slot.square) for slot in slots]
        case "with":  # those who could not attack anyway, and then the least
            units = {move: question.piece(move) for move in moves}
            idle = [m for m, u in units.items() if u.slot.zone == c.OFFENSE and u.slot.cards[0].new]
            return [*idle, *sorted(moves, key=lambda m: _worth(units[m]))][: 1 if picks[1:] else 2]
        case "x":  # a few show whether it is worth doing, and all are tried when X is picked
            return [*moves[:: -1 - (len(moves) - 1) // 4]]
        case "choose":
            return [*moves]
        case "target":
            most = 2 if picks[-1][0] == "target" else 16
            return sorted(moves, key=lambda move: -_worth(question.piece(move)))[:most]
    slot = question.slot(picks[0])
    steps = [question.slot(move) for move in moves if move[0] == "move"]
    if not picks[1:]:  # only a member who leaves its group gains by a step within its zone
        steps = [each for each in steps if each.cards or each.zone != slot.zone]
    carries = [move for move in moves if move[0] == "carry"]
    return [
        *(move for move in moves if move[0] in ("use", "unit")),
        *(("move", each.square) for each in steps),
        *sorted(carries, key=lambda move: len(question.piece(move).slot.corpses))[:1],
        *[FLEE] * (FLEE in moves and not city.deck_size),
    ]


def plans(question: ActionChoice, picks: Answer) -> Iterator[Answer]:
    """Ways to finish the picks, other than by attacking."""
    return completions(question, picks, _worth_trying, _MOST_FOR_A_PICK)


def keys_of(piece: Piece) -> list[int]:
    return [member.id for member in piece.members]


def tried(ahead: Lookahead, question: ActionChoice, plan: Answer) -> Lookahead:
    after = ahead.copy()
    targets = [keys_of(question.piece(move)) for move in plan if move[0] == "target"]
    if plan[0][0] == "play":
        _play(after, question, plan, targets)
    elif plan[0][0] == "order" and ATTACK not in plan:
        _do_order(after, question, plan, targets)
    if (attack := ahead.state.attack) and attack.defending:
        effects.finish_attack(after, attack.slot.square, attack.defending.square)
    return after


def _paid_for(after: Lookahead, ability: Ability, plan: Answer) -> Ability:
    if ability.x:
        after.credit -= after.prices[ability.x] * (x_in(plan) - 1)
    return as_picked(ability, plan)


def _play(after: Lookahead, question: ActionChoice, plan: Answer, targets: list[list[int]]) -> None:
    card, seat = question.card(plan[0]), question.seat
    after.credit -= sum(
        after.prices[name] * amount for name, amount in question.city.cost_of(card).items()
    )
    after.credit -= values.CARD * (len(question.hand) < 7) + 0.3 * card.instant
    if card.type == c.MODIFICATION:
        square = question.piece(plan[1]).slot.square
        effects.enter(after, card, seat, square, targets[0][0])
    elif card.type in (c.UNIT, c.STRUCTURE, c.ENVIRONMENT):
        effects.enter(after, card, seat, str(plan[1][1]) if plan[1:] else "e8")
    else:
        effects.occupy(after, [int(move[1]) for move in plan if move[0] == "with"])
        effects.resolve(after, _paid_for(after, card.played, plan), card, seat, 0, targets)


def _do_order(
    after: Lookahead, question: ActionChoice, plan: Answer, targets: list[list[int]]
) -> None:
    slot = question.slot(plan[0])
    piece, (action, *_) = actor(slot, plan[1:])
    keys = keys_of(piece or slot)
    effects.occupy(after, keys)
    if action[0] == "move":
        left = [unit.card for unit in slot.cards if unit.id not in keys]
        after.credit -= 0.25 + 3 * (len(left) > 1 and not any(card.rank for card in left))
        for key in keys:
            after.pieces[key] = after.pieces[key]._replace(square=str(action[1]))
    elif action[0] == "carry":
        after.credit += _room_worth(question.city, slot.zone)
    elif action == FLEE:  # with an empty deck, it is the card that the next draw needs
        after.credit += 50 * (not question.city.deck_size and not slot.cards[0].card.is_token)
        effects.remove(after, keys[0])
    elif piece:
        ability = piece.card.actions[int(action[2])]
        after.credit -= sum(after.prices[name] * amount for name, amount in ability.costs.items())
        effects.resolve(
            after, _paid_for(after, ability, plan), piece.card, question.seat, piece.id, targets
        )


def _room_worth(city: City, zone: str) -> float:
    return (2.0, 1.0, 0.5, 0.25)[min(len(city.free_slots(zone)), 3)]
