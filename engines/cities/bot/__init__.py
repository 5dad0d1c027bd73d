"""The smart bot. It tries each action on a rough copy of the battlefield, and takes the best."""

from collections.abc import Sequence
from typing import cast

from facedown.engines.cities import cards as c
from facedown.engines.cities.battlefield import SlotChoice
from facedown.engines.cities.bot import effects, plans, values
from facedown.engines.cities.bot.lookahead import WIN, Lookahead
from facedown.engines.cities.cards import Card
from facedown.engines.cities.choices.action import ActionChoice, DefendChoice
from facedown.engines.cities.choices.order import ATTACK
from facedown.engines.cities.game import Cities
from facedown.engines.cities.state import City
from facedown.engines.decision import Decision, RandomSource
from facedown.engines.deckgames.bots import pick_card
from facedown.engines.deckgames.cards import Ability
from facedown.engines.deckgames.counting import as_it_stands
from facedown.engines.deckgames.picks import X
from facedown.engines.deckgames.resolution import OptionChoice
from facedown.engines.deckgames.targets import candidates
from facedown.engines.game import Game
from facedown.engines.questions import DONE, PASS, Move

_WORTH_DOING = 0.05
_MOST_PLANS = 400
_MOST_TARGETS = 60


class SmartBot:
    def __init__(self, random: RandomSource) -> None:
        self._random = random

    def pick(self, game: Game, decision: Decision) -> Move:
        assert isinstance(game, Cities)
        question, moves, state = decision.question, decision.moves, game.state
        city, verb = state.sides[question.seat], moves[0][0]
        if question.picks_deck:
            return self._random.choice(moves)
        if len(moves) == 1:
            return moves[0]
        if isinstance(question, ActionChoice):
            return _action(question, decision)
        if isinstance(question, DefendChoice):
            return _defender(question, moves)
        if isinstance(question, SlotChoice):
            return _slot(city, question.card, moves)
        if isinstance(question, OptionChoice):
            return _option(city, question)
        if verb == "collect":
            return _resource(city, [*map(state.card, question.peeked)], moves)
        if verb == "target":
            return _target(city, moves)
        if verb in ("keep", "unit"):
            copies = Lookahead(city, ()).pieces
            return max(moves, key=lambda m: copies[int(m[1])].worth if m[1] in copies else 0)
        return pick_card(state, decision, lambda card: values.appeal(card, city))


def _action(question: ActionChoice, decision: Decision) -> Move:
    """Whatever helps this turn's attacks comes before them, and the rest after."""
    picks, moves, state = decision.picks, decision.moves, question.city.state
    ahead = Lookahead(question.city, [state.card(face) for face in question.hand if face])
    idle = plans.tried(ahead, question, (PASS,))
    base, lead = idle.score(), None
    if idle.now.first and not question.window:
        lead = ("order", idle.attackers[idle.now.first])
    best = float("-inf") if picks else base + _WORTH_DOING
    starts = [(*picks, move) for move in moves if move not in (PASS, DONE)]
    starts = [picks] if picks and moves[0][0] != X else starts
    chosen, count = None, 0
    for start in starts:
        for plan in plans.plans(question, start) if count < _MOST_PLANS else ():
            after, count = plans.tried(ahead, question, plan), count + 1
            score = after.score()
            helps = score >= WIN or after.now.gain > idle.now.gain + _WORTH_DOING
            if score > best and (not lead or helps or (picks and picks != (lead,))):
                best, chosen = score, plan[len(picks)]
    if not picks:
        return chosen or lead or moves[-1]
    if ATTACK in moves and (not chosen or (picks == (lead,) and best <= base + _WORTH_DOING)):
        return ATTACK
    return chosen or moves[0]


def _defender(question: DefendChoice, moves: Sequence[Move]) -> Move:
    ahead = Lookahead(question.city, ())

    def score(move: Move) -> float:
        after, defender = ahead.copy(), None if move == PASS else str(move[1])
        effects.finish_attack(after, question.attackers.square, defender)
        return after.score()

    return max(moves, key=score)


def _option(city: City, question: OptionChoice) -> Move:
    ahead, (_, card, source) = Lookahead(city, ()), question.use
    chosen = [plans.keys_of(city.state.piece(piece.id)) for piece in question.chosen]

    def outcome(ability: Ability, targets: Sequence[effects.Keys]) -> float:
        after, key = ahead.copy(), source.id if source else 0
        effects.resolve(after, ability, cast(Card, card), city.seat, key, targets)
        return after.score()

    def score(move: Move) -> float:
        if not (ability := question.ways[move]):
            return ahead.copy().score()
        if chosen or not ability.aims:
            return outcome(ability, chosen)
        pieces = candidates(ability.aims[0].target, city, source)[:_MOST_TARGETS]
        return max(outcome(ability, [plans.keys_of(piece)]) for piece in pieces)

    return max(question.ways, key=score)


def _slot(city: City, card: Card | None, moves: Sequence[Move]) -> Move:
    """For a unit that arrives, or else among slots of corpses the one with most."""
    slots = [city.slots[str(move[1])] for move in moves]
    if not card:
        return moves[slots.index(max(slots, key=lambda slot: len(slot.corpses)))]
    ahead = Lookahead(city, ())

    def score(square: str) -> float:
        effects.enter(after := ahead.copy(), card, city.seat, square)
        return after.score()

    return "to", max([slot.square for slot in plans.good_slots(slots, card)], key=score)


def _resource(city: City, hand: Sequence[Card], moves: Sequence[Move]) -> Move:
    """What the best card in hand still lacks, or else what the army mostly pays in."""

    def need(move: Move) -> tuple[float, int]:
        name = str(move[1])
        short = [card for card in hand if card.cost.get(name, 0) > city.treasury[name]]
        spend = sum(card.cost.get(name, 0) for card in hand) - city.treasury[name]
        best = max([values.appeal(card, city) for card in short], default=0)
        army = sum(name in card.cost for card in city.state.cards if card.army == city.army)
        return best + 0.3 * max(spend, 0), army

    return max(moves, key=need)


def _target(city: City, moves: Sequence[Move]) -> Move:
    """For an ability that was set off."""
    state, ahead = city.state, Lookahead(city, ())
    assert state.aiming
    source, _, written = state.aiming
    assert source
    effect = as_it_stands(written, city, source) or written

    def score(move: Move) -> float:
        after, piece = ahead.copy(), state.piece(move[1])
        effects.apply_to(after, effect, source.card, city.seat, source.id, plans.keys_of(piece))
        return after.score() + 0.1 * (piece.side is city and piece.slot.zone != c.ENVIRONMENT)

    return max(moves[:_MOST_TARGETS], key=score)
