"""Puts what a move would do into a few sentences."""

from collections.abc import Mapping, Sequence
from functools import lru_cache

from facedown.cli.games.cities.board import cost_now, lives_text
from facedown.cli.games.cities.forecast import Forecast, forecast_attacks
from facedown.engines.cities import cards as c
from facedown.engines.cities.battlefield import SlotChoice
from facedown.engines.cities.card_text import cost_text
from facedown.engines.cities.choices.action import ActionChoice
from facedown.engines.cities.choices.order import ATTACK, attackers
from facedown.engines.cities.rules import HAND_LIMIT
from facedown.engines.cities.state import City, owed
from facedown.engines.cities.stats import current_stats
from facedown.engines.decision import Decision
from facedown.engines.deckgames.cards import Ability
from facedown.engines.deckgames.events import Affected, Played
from facedown.engines.deckgames.looking import LookChoice
from facedown.engines.deckgames.picks import x_in
from facedown.engines.game import Names
from facedown.engines.questions import DONE, Answer, Question
from facedown.engines.wording import counted

_MOST_EVENTS = 6


def _next_choice(question: Question, after: Forecast) -> str:
    if isinstance(question, SlotChoice) and question.card:
        return f"place the {question.card.name}"
    if isinstance(question, LookChoice):
        return "pick among those cards"
    if question.takes:
        return f"pick what to {min(question.takes)}"
    return "pick a target" if after.state.aiming else "choose"


def _happenings(city: City, after: Forecast, names: Names) -> list[str]:
    """Without the first event, if that only repeats the move."""
    events = after.state.events
    first = events[0] if events else None
    is_echo = isinstance(first, Played) or (isinstance(first, Affected) and first.how == "attacks")
    told = [event.text(names) for event in events[is_echo:]]
    if len(told) > _MOST_EVENTS:
        told[_MOST_EVENTS - 1 :] = [f"And {len(told) - _MOST_EVENTS + 1} more."]
    if ending := after.ending:
        results = {city.seat: "You win.", None: "It is a draw."}
        told.append(results.get(ending.winner, "You lose."))
    if asks := after.asks:
        told.append(
            f"Then {'you' if asks.seat == city.seat else 'they'} {_next_choice(asks, after)}."
        )
    return told


def outcome(city: City, after: Forecast, names: Names) -> list[str]:
    told = _happenings(city, after, names)
    unless = ["defend"] * bool(after.defences) + ["answer"] * after.may_answer
    if told and unless:
        told[0] = f"Unless they {' or '.join(unless)}: {told[0]}"
    return [" ".join(told), " ".join(f"If {each}." for each in after.defences)]


def _left(city: City, cost: Mapping[str, int], ability: Ability, picks: Answer) -> str:
    if ability.x and not x_in(picks):
        return ""
    paid = owed(cost, ability, x_in(picks))
    left = {name: city.treasury[name] - amount for name, amount in paid.items()}
    return f"Paying leaves {cost_text(left)}." * bool(left)


def _ending_turn(city: City) -> list[str]:
    idle = ", ".join(slot.square for slot in attackers(city))
    over = max(city.hand_size - HAND_LIMIT, 0)
    return [
        "Ends your turn.",
        f"Yet to attack: {idle}." * bool(idle),
        f"You are {counted(over, 'card')} over the hand limit." * bool(over),
    ]


@lru_cache(maxsize=1)
def _all_attacks(question: ActionChoice, square: object) -> str:
    slots = attackers(city := question.city)
    if len(slots) < 2 or slots[0].square != square:
        return ""
    after = forecast_attacks(city.state, slots)
    taken = city.enemy.lives - after.state.sides[city.enemy.seat].lives
    lives = "at least " * bool(after.asks) + lives_text(taken)
    squares = ", ".join(slot.square for slot in slots)
    risk = f" A defender could kill {' or '.join(after.at_risk)}." * bool(after.at_risk)
    return f"attack all ({squares}) takes {lives} if unopposed.{risk}"


def action(decision: Decision, after: Forecast | None, names: Names) -> Sequence[str]:
    question, (first, *rest) = decision.question, decision.picks
    assert isinstance(question, ActionChoice)
    city = question.city
    if first == DONE:
        return _ending_turn(city)
    told = outcome(city, after, names) if after else []
    if first[0] == "play":
        card = question.card(first)
        if after and card.type == c.UNIT:
            slot = after.state.sides[city.seat].slots[str(rest[0][1])]
            what = f"A group of {len(slot.cards)}" if slot.cards[1:] else "It stands"
            figures = "{}/{}".format(*current_stats(slot))
            role = "attack next turn" if slot.zone == c.OFFENSE else "defend"
            told.insert(0, f"{what} at {slot.square} as {figures}, to {role}." * bool(slot.cards))
        told.append(_left(city, cost_now(city, card), card.played, decision.picks))
        return [" ".join(filter(None, told))]
    if uses := [pick for pick in rest if pick[0] == "use"]:
        ability = question.piece(uses[0]).card.actions[int(uses[0][2])]
        told.append(_left(city, ability.costs, ability, decision.picks))
    if ATTACK in rest and (together := _all_attacks(question, first[1])):
        told = [together, f"{first[1]} alone: {' '.join(told)}"]
    elif first[0] == "order" and not after and not uses:
        verbs = dict.fromkeys(str(move[0]) for move in decision.moves)
        orders = ["send one member" if verb == "unit" else verb for verb in verbs]
        told.append(f"Orders: {', '.join(orders)}.")
    return told
