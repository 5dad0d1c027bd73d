"""Runs the real rules on a copy of the public state, to show what a move would do."""

from collections.abc import Callable, Coroutine, Sequence
from dataclasses import replace
from typing import Any, NamedTuple, TypeVar

from facedown.engines.cities import actions
from facedown.engines.cities.choices.action import ActionChoice, DefendChoice
from facedown.engines.cities.choices.order import ATTACK, attackers
from facedown.engines.cities.effects import resolve, resolve_waiting
from facedown.engines.cities.state import Attack, CardInPlay, Piece, Slot, State
from facedown.engines.cities.stats import current_stats
from facedown.engines.decision import Decision
from facedown.engines.deckgames.bots import twin
from facedown.engines.deckgames.rehearsal import rehearse
from facedown.engines.game import Outcome
from facedown.engines.questions import DONE, PASS, Answer, Question
from facedown.engines.zones import Face

P = TypeVar("P", bound=Piece)
Script = Callable[[State], Coroutine[Any, Any, object]]
Reply = tuple[Answer, list[Face]]
_FATES = {
    (False, False): "neither dies",
    (True, False): "it dies",
    (False, True): "yours dies",
    (True, True): "both die",
}


class Forecast(NamedTuple):
    """It supposes that nobody answers or defends, and ends where any other choice is needed."""

    state: State  # the copy, whose events are only those that the move sets off
    asks: Question | None = None  # the choice at which it ended
    ending: Outcome | None = None
    may_answer: bool = False  # whether the opponent would get a window
    defences: Sequence[str] = ()  # how each fight would go that the opponent could pick instead
    at_risk: Sequence[str] = ()  # the squares of the attackers that some defender would kill


def copy_of(state: State) -> State:
    """Pieces keep their ids. Only those that the rules can still reach are copied."""
    copy, made = twin(state), dict[object, Any]()
    sides = [*map(twin, state.sides)]

    def of(piece: P) -> P:
        if piece.id not in made:
            made[piece.id] = new = twin(piece)
            new.side, new.slot = sides[piece.side.seat], of(piece.slot)
            if isinstance(new, Slot):
                new.members = new.cards = all_of(new.cards)
                new.corpses = all_of(new.corpses)
            elif isinstance(new, CardInPlay):
                new.members, new.boosts, new.owner = (new,), [*new.boosts], sides[new.owner.seat]
                new.modifications = all_of(new.modifications)
                new.bearer = new.bearer and of(new.bearer)
        found: P = made[piece.id]
        return found

    def all_of(pieces: Sequence[P]) -> list[P]:
        return [*map(of, pieces)]

    for city in sides:
        city.state, city.treasury = copy, city.treasury.copy()
        city.graveyard, city.banished = [*city.graveyard], [*city.banished]
        city.slots = {square: of(slot) for square, slot in city.slots.items()}
        city.zones = {zone: all_of(slots) for zone, slots in city.zones.items()}
        city.grid, city.cards = all_of(city.grid), all_of(city.cards)
        city.corpses, city.modifications = all_of(city.corpses), all_of(city.modifications)
        for slot in city.grid:
            slot.neighbours = all_of(slot.neighbours)
    copy.set_sides(*sides)
    copy.active, copy.hidden, copy.events = sides[state.active.seat], state.hidden.copy(), []
    copy.auras, copy.unguided = all_of(state.auras), all_of(state.unguided)
    copy.waiting = [(of(piece), ability) for piece, ability in state.waiting]
    copy.departed = tuple(map(of, state.departed))
    copy.announced = [
        replace(each, side=sides[each.side.seat], targets=all_of(each.targets))
        for each in state.announced
    ]
    if attack := state.attack:
        defending = attack.defending and of(attack.defending)
        copy.attack = Attack(
            of(attack.slot), all_of(attack.attackers), defending, all_of(attack.defenders)
        )
    if aim := state.aiming:
        copy.aiming = aim._replace(source=aim.source and of(aim.source))
    copy.by_id = made
    return copy


def _run(state: State, script: Script, seat: int, replies: Sequence[Reply] = ()) -> Forecast:
    """`replies` answer the seat's own actions, one after another."""
    left, done = [*replies], Forecast(copy_of(state))

    def supposing(question: Question) -> object:
        nonlocal done
        if question.window:
            done = done._replace(may_answer=done.may_answer or question.seat != seat)
            return (PASS,), []
        if isinstance(question, DefendChoice):
            ways = _defences(question)
            told = [f"{' or '.join(at)} defends, {_FATES[fate]}" for fate, at in ways.items()]
            risked = [question.attackers.square] * any(ours_dies for _, ours_dies in ways)
            done = done._replace(defences=told, at_risk=[*done.at_risk, *risked])
            return (PASS,)
        return left.pop(0) if isinstance(question, ActionChoice) and left else None

    end = rehearse(script(done.state), supposing=supposing)
    return done._replace(asks=end.asks, ending=end.outcome)


def _defences(question: DefendChoice) -> dict[tuple[bool, bool], list[str]]:
    """The squares that could defend, by whether the defender and the attacker would die."""
    slots = [question.slot(move) for move in question.moves(()) if move != PASS]
    attack, defense = current_stats(question.attackers)
    ways: dict[tuple[bool, bool], list[str]] = {}
    for slot in slots:
        counter, guard = current_stats(slot)
        ways.setdefault((attack > guard, counter > defense), []).append(slot.square)
    return ways


async def _fight_on(state: State, defending: Slot | None) -> None:
    assert state.attack
    if defending:
        state.attack.defending, state.attack.defenders = defending, [*defending.cards]
    actions.land_attack(state.attack)
    await resolve_waiting(state)


async def _let_happen(state: State) -> None:
    """Whatever a pass in this window would leave unanswered."""
    if state.announced:
        last = state.announced[-1]
        await resolve(last.ability, last.side, last.card, None, last.targets)
        last.side.graveyard.append(last.card)  # which a later ability may count
        await resolve_waiting(state)
    elif state.attack and state.attack.defending:
        await _fight_on(state, None)


def forecast(state: State, decision: Decision) -> Forecast | None:
    """None for an answer that is not whole, or that needs no preview."""
    question, picks = decision.question, decision.picks
    if decision.moves or not picks or picks[0] == DONE:
        return None
    seat, first = question.seat, picks[0]
    if isinstance(question, DefendChoice):

        def defend(copy: State) -> Coroutine[Any, Any, None]:
            return _fight_on(copy, None if first == PASS else copy.sides[seat].slots[str(first[1])])

        is_open = first != PASS and actions.could_answer(state.sides[seat].enemy)
        return _run(state, defend, seat)._replace(may_answer=is_open)
    if isinstance(question, ActionChoice):
        if first == PASS:
            return _run(state, _let_happen, seat)
        faces = [question.face(first)] if first[0] == "play" else []
        return _run(
            state, lambda copy: actions.act(ActionChoice(copy.sides[seat])), seat, [(picks, faces)]
        )
    if state.aiming and len(state.aiming.ability.aims) == 1 and first[0] == "target":

        async def aim(copy: State) -> None:
            assert copy.aiming
            (source, ability, _), copy.aiming = copy.aiming, None
            assert source
            await resolve(ability, copy.sides[seat], source.card, source, [copy.piece(first[1])])

        return _run(state, aim, seat)
    return None


def forecast_attacks(state: State, slots: Sequence[Slot]) -> Forecast:
    seat = slots[0].side.seat

    async def attack(copy: State) -> None:
        for slot in slots:
            if copy.piece(slot.id) not in attackers(copy.sides[seat]):
                return
            await actions.act(ActionChoice(copy.sides[seat]))

    answers: list[Answer] = [(("order", slot.square), ATTACK) for slot in slots]
    return _run(state, attack, seat, [(answer, []) for answer in answers])
