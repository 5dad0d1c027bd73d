"""The smart bot's lookahead: the real rules, run on a copy in which nobody answers anything."""

from collections.abc import Callable, Coroutine
from typing import Any

from facedown.engines import requests
from facedown.engines.deckgames.bots import twin
from facedown.engines.deckgames.choices import GiveUpChoice
from facedown.engines.deckgames.looking import LookChoice
from facedown.engines.deckgames.resolution import OptionChoice
from facedown.engines.game import GameOver
from facedown.engines.keeps.bot import values
from facedown.engines.keeps.bot.fights import plan_blocks, threat
from facedown.engines.keeps.bot.values import CARD, healths, stats_of
from facedown.engines.keeps.cards import LANES, is_hostile
from facedown.engines.keeps.choices.lane import LaneChoice
from facedown.engines.keeps.combat import deal_damage
from facedown.engines.keeps.effects import resolve_waiting
from facedown.engines.keeps.plays import resolve_last
from facedown.engines.keeps.rules import wear_off
from facedown.engines.keeps.state import KEEP_HEALTH, Army, Attack, Piece, Side, State
from facedown.engines.questions import Move, Question, Seat
from facedown.engines.zones import Face

Action = Callable[[Side], Coroutine[Any, Any, None]]
WIN = 1000.0
_ENDLESS = 80  # actions from one play, after which it is taken for a loop, and so for a draw


def copy_of(real: State) -> State:
    """Many times quicker than `deepcopy`."""
    state, twins = twin(real), dict[Piece, Any]()
    sides = [*map(twin, real.sides)]

    def piece(old: Piece) -> Any:
        if old not in twins:
            twins[old] = new = twin(old)
            new.side = sides[old.side.seat]
            if isinstance(new, Army):
                new.boosts, new.equipment = new.boosts[:], new.equipment[:]
        return twins[old]

    for side in sides:
        side.state = state
        side.keeps, side.armies = [*map(piece, side.keeps)], [*map(piece, side.armies)]
        side.resources, side.graveyard = side.resources[:], side.graveyard[:]
        side.spent = side.spent[:]
    state.set_sides(*sides)
    state.active, state.hidden, state.events = sides[real.active.seat], real.hidden.copy(), []
    state.pending = [*map(piece, real.pending)]
    for pending in state.pending:
        pending.targets = [*map(piece, pending.targets)]
    state.attacks = [
        Attack(piece(a.army), piece(a.target), a.blocker and piece(a.blocker)) for a in real.attacks
    ]
    state.waiting = [(piece(source), ability) for source, ability in real.waiting]
    state.departed = tuple(map(piece, real.departed))
    if real.aiming and real.aiming.source:
        state.aiming = real.aiming._replace(source=piece(real.aiming.source))
    return state


class Lookahead:
    """`score` is how well the seat stands once the action, and all that is under way, is done."""

    def __init__(self, real: State, seat: Seat, action: Action | None = None) -> None:
        self.state = copy_of(real)
        if real.card_set.tokens or real.card_set.watched:  # nothing else can loop unaided
            self.state.most_actions = min(real.actions + _ENDLESS, real.most_actions)
        self.side = self.state.sides[seat]
        self.score = 0.0
        rules, reply = self._play_on(action), None
        try:
            while True:
                reply = self._guess(rules.send(reply))
        except StopIteration:
            self.score += _points(self.side) - _points(self.side.enemy)
        except GameOver as over:
            self.score = {seat: WIN, None: 0.0}.get(over.outcome.winner, -WIN)

    async def _play_on(self, action: Action | None) -> None:
        state = self.state
        if action:
            await action(self.side)
        await resolve_waiting(state)
        while state.pending:
            await resolve_last(state)
        if state.attacks:
            if state.phase == "Attack":
                blocks = plan_blocks(state, {})
                for attack in state.attacks:
                    attack.blocker = blocks.get(attack.army)
            await deal_damage(state)
        await wear_off(state)

    def _credit(self, seat: Seat, points: float) -> None:
        self.score += points if seat == self.side.seat else -points

    def _guess(self, request: requests.Request) -> Any:
        """Any card will do for an unseen one, since only their number is scored."""
        match request:
            case requests.Choose(GiveUpChoice() as question):
                return (), [Face(question.seat, 0)] * question.count
            case requests.Choose(LookChoice() as question):
                self._credit(question.seat, 0.12 * CARD * (len(question.hand) - 1))
                return tuple([("take", at) for at in range(question.length)])
            case requests.Choose(OptionChoice(ways=ways)):
                return (max(ways, key=lambda move: values.way(ways[move])),)
            case requests.Choose(LaneChoice() as question):
                return (question.options[0],)
            case requests.Choose(question):
                return (max(question.moves(()), key=lambda move: self._appeal(question, move)),)
            case requests.Show(cards):
                size = self.state.hidden.size
                return {z: [Face(z.seat, 0)] * len(at or range(size(z))) for z, at in cards.items()}
            case requests.Hide([face], zone):
                card = self.state.card(face)
                self._credit(zone.seat, values.printed(card) - 0.9 * card.price - CARD)
            case requests.Search(question):
                self._credit(question.seat, 1.7 * CARD)
                return False
        return None

    def _appeal(self, question: Question, move: Move) -> float:
        if move[0] == "take":
            return values.printed(self.state.cards[int(move[1])])
        assert self.state.aiming
        piece = self.state.piece(move[1])
        size = stats_of(piece).worth() if isinstance(piece, Army) else 1 + piece.damage
        own = piece.side.seat == question.seat
        return -size if own == is_hostile(self.state.aiming.effect) else size


def _points(side: Side) -> float:
    enemy, deck = side.enemy, side.deck_size
    score = values.safety(healths(side)) + CARD * side.hand_size - 1.5 * max(14 - deck, 0)
    score += 0.6 * values.resources(len(side.resources))
    for keep in side.keeps:
        score += 1.5 * values.lasting(keep.card) * keep.left / KEEP_HEALTH * (deck > 14)
    lives = [*side.awaiting_rebirth(), *[army.card for army in side.armies if not army.reborn]]
    score += sum(map(values.second_life, lives))
    next_up = (side is side.state.active) == (side.state.phase in ("Draw", "Upkeep"))
    for lane in LANES:
        if armies := tuple(map(stats_of, side.in_lane(lane))):
            guards = [*map(stats_of, enemy.in_lane(lane))]
            if not next_up:  # they are readied before this side attacks
                guards = [guard._replace(exhausted=False) for guard in guards]
            score += sum([army.worth() for army in armies])
            score += (0.6 if next_up else 0.5) * threat(armies, (*guards,), healths(enemy), lane)
    return score
