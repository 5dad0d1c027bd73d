"""How the expert's search plays Cities."""

from itertools import islice
from math import sqrt

from facedown.engines.cities import cards as c
from facedown.engines.cities.bot import plans, values
from facedown.engines.cities.bot.attacks import Troop, plan_attacks
from facedown.engines.cities.bot.lookahead import WIN, Lookahead
from facedown.engines.cities.choices.action import ActionChoice, DefendChoice
from facedown.engines.cities.choices.order import ATTACK
from facedown.engines.cities.game import Cities
from facedown.engines.cities.state import City, State
from facedown.engines.cities.stats import full_stats, is_held, walls
from facedown.engines.decision import Decision
from facedown.engines.deckgames.expert.tactics import (
    Change,
    Options,
    Tactics,
    Tally,
    gaps,
    in_words,
    so_many,
    weighed,
)
from facedown.engines.questions import DONE, PASS, Answer, Question, Seat
from facedown.engines.zones import Face, Piles

_MOST_OPTIONS = 8
_WORTH_DOING, _WORTH_TRYING = 0.05, -2.5  # as the smart bot scores an action
_FIRST = WIN / 2  # for the attacks, and whatever helps them
_EACH_TURN = (c.When.TURN_BEGINS, c.When.TURN_ENDS)
_WEIGHTS = {
    "lives": 0.14, "root of lives": 1.1, "offense": 0.17, "defense": 0.16, "units": -0.04,
    "defenders": 0.08, "best attack": 0.06, "abilities": 0.19, "income": 0.15, "corpses": -0.05,
    "wall": 0.2, "treasury": 0.16, "next price": 0.15, "best cards": 0.09, "castable": 0.06,
    "hand": 0.01, "deck": 1.0,
    "to move": 0.38, "attacks": 0.22, "can win": 3.8, "their attacks": -0.095,
}  # fmt: skip


class ExpertTactics(Tactics[Cities, State]):
    free_choices = (ActionChoice,)

    def usual(self, game: Cities, decision: Decision) -> Answer:
        if isinstance(decision.question, ActionChoice):
            return self._ranked(decision.question, decision, quick=True)[0][1]
        if decision.moves[0][0] != "collect":
            self.work += min(len(decision.moves), 60) * _looking_ahead(game.state)
        self.work += 4
        return self.smart(game, decision)

    def options(self, game: Cities, decision: Decision) -> Options:
        question, usual = decision.question, self.smart(game, decision)
        if isinstance(question, ActionChoice):
            return self._actions(question, decision, usual)
        others = [(move,) for move in decision.moves[: _MOST_OPTIONS + 1]]
        if isinstance(question, DefendChoice):
            return Options([usual, *others], 2)
        if usual[0][0] == "collect":
            costs = {name for face in question.peeked for name in game.state.card(face).cost}
            return Options([usual, *others * (len(costs) > 1)], 3)
        return Options([usual, *others * (usual[0][0] in ("target", "to"))])

    def _actions(self, question: ActionChoice, decision: Decision, usual: Answer) -> Options:
        ranked, attacks = (
            self._ranked(question, decision, quick=False),
            _attacks(question, decision),
        )
        if ATTACK in usual:  # an attacker risks only itself, so this turn tells all
            helps = [plan for gain, plan in ranked if gain >= _FIRST or plan[-1][0] == "target"]
            rest = [plan for gain, plan in ranked if gain < _FIRST][:1]
            answers, turns = [*attacks[:2], *attacks[-2:], *rest, *helps], 1
        else:
            answers = [(decision.moves[-1],), *attacks[:1], *attacks[-1:]]
            answers += [plan for gain, plan in ranked if gain > _WORTH_TRYING]
            turns = 1 if question.window else 3
        return Options([*dict.fromkeys([usual, *answers])][:_MOST_OPTIONS], turns)

    def _ranked(
        self, question: ActionChoice, decision: Decision, *, quick: bool
    ) -> list[tuple[float, Answer]]:
        """Stopping, and each card's or slot's best action, as the smart bot scores them."""
        city, state = question.city, question.city.state
        ahead = Lookahead(city, [state.card(face) for face in question.hand if face])
        idle = plans.tried(ahead, question, (PASS,))
        base, tries, moves = idle.score(), 1, decision.moves[:-1]
        scored: dict[object, tuple[float, Answer]] = {DONE: (_WORTH_DOING, (decision.moves[-1],))}
        if idle.now.first and not question.window:
            scored[ATTACK] = _FIRST, (("order", idle.attackers[idle.now.first]), ATTACK)
            if quick and not all(slot.is_ready for slot in city.zones[c.OFFENSE]):
                moves = []  # the attacks have begun, so whatever helps them is done
        each, most = (5, 40) if quick else (40, 200)
        for move in moves:
            for plan in islice(plans.plans(question, (move,)), min(each, most - tries)):
                after, tries = plans.tried(ahead, question, plan), tries + 1
                gain = after.score() - base
                if gain > _WORTH_DOING and after.now.gain > idle.now.gain + _WORTH_DOING:
                    gain += _FIRST
                zone = question.slot(plan[1]).zone if plan[1:] and plan[1][0] == "to" else ""
                if (key := (move, zone)) not in scored or gain > scored[key][0]:
                    scored[key] = gain, plan
        self.work += (2 + tries + len(moves) / 2) * _looking_ahead(state)
        return sorted(scored.values(), key=lambda pair: -pair[0])

    def lead(self, state: State, piles: Piles[Face], seat: Seat) -> float:
        self.work += _looking_ahead(state)
        lead = weighed(_WEIGHTS, figures(state, piles))
        return lead if state.active.seat == seat else -lead

    def tally(self, state: State, seat: Seat) -> Tally:
        city = state.sides[seat]
        return {
            "lives": city.lives,
            "their lives": city.enemy.lives,
            "their units": len(city.enemy.pieces(c.UNIT)),
            "deck": city.deck_size,
            "wall": walls(city),
            **{z: sum(len(slot.cards) for slot in city.zones[z]) for z in (c.OFFENSE, c.DEFENSE)},
        }

    def achieves(self, question: Question, answer: Answer, change: Change) -> str:
        at_once = change.at_once
        if isinstance(question, DefendChoice) and round(at_once["lives"]) < 0:
            return "gives up a life, and keeps your forces for later"
        if answer in ((DONE,), (PASS,)):  # what follows would have happened anyway
            return self.rule_of_thumb(question, answer) or "leaves you best placed"
        loss = so_many(
            ", for the loss of", -at_once[c.OFFENSE] - at_once[c.DEFENSE], "a unit", "units"
        )
        return in_words(change, _gains, loss, _without_gain(question, answer))

    def rule_of_thumb(self, question: Question, picks: Answer) -> str:
        return _without_gain(question, picks) or super().rule_of_thumb(question, picks)


def _gains(change: Tally) -> list[str]:
    return [
        so_many("take", -change["their lives"], "a life", "lives"),
        so_many("cost them", -change["their units"], "a unit", "units"),
        "strengthen your Offense" * (round(change[c.OFFENSE]) > 0),
        "strengthen your Defense" * (round(change[c.DEFENSE]) > 0),
        "raise your city's defense" * (round(change["wall"]) > 0),
        so_many("bring you", -change["deck"], "a card", "cards"),
    ]


def _without_gain(question: Question, picks: Answer) -> str | None:
    if picks[0][0] == "collect":
        return "pays towards the cards that you want to play"
    if picks[0][0] == "defend":
        return "spares your city this attack"
    if picks in ((DONE,), (PASS,)) and isinstance(question, ActionChoice | DefendChoice):
        return "keeps what you have for later"
    return None


def _looking_ahead(state: State) -> float:
    """The work of scoring one action."""
    return 2 + sum([len(city.cards) + len(city.modifications) for city in state.sides]) / 4


def _attacks(question: ActionChoice, decision: Decision) -> list[Answer]:
    """The weakest attacker's first."""
    orders = [move for move in decision.moves if move[0] == "order"]
    able = [move for move in orders if ATTACK in question.advised((move,), None)]
    return [(move, ATTACK) for move in sorted(able, key=lambda m: full_stats(question.slot(m)))]


def _abilities(card: c.Card) -> tuple[float, bool]:
    """Their worth, and whether they pay each turn. A passive one already counts in the stats."""
    moments = card.by_trigger.keys() - {c.When.ALWAYS, c.When.ENTERS}
    each_turn = card.type != c.ENVIRONMENT and not moments.isdisjoint(_EACH_TURN)
    return values.abilities_worth(card) if moments else 0.2 * bool(card.rank), each_turn


class _Forces:
    def __init__(self, city: City) -> None:
        self.city, self.wall = city, walls(city)
        self.offense, self.defense, self.ready = list[Troop](), list[Troop](), list[Troop]()
        for slot in city.grid:
            if slot.cards and not any(unit.modifications and is_held(unit) for unit in slot.cards):
                stats = [*map(full_stats, slot.cards)]
                worth = sum([values.body(*each) for each in stats])
                troop = sum([a for a, _ in stats]), sum([d for _, d in stats]), worth
                (self.offense if slot.zone == c.OFFENSE else self.defense).append(troop)
                if slot.zone == c.DEFENSE and slot.is_ready:
                    self.ready.append(troop)

    def figures(self, piles: Piles[Face]) -> dict[str, float]:
        city = self.city
        hand = [*map(city.state.card, piles.cards(city.hand))]
        soon = [card.price for card in hand if values.shortfall(card, city) <= 1]
        abilities = [_abilities(piece.card) for piece in city.cards]
        castable = [k for k in hand if k.casters and any(p.card.can_lead(k) for p in city.cards)]
        return {
            "lives": city.lives,
            "root of lives": sqrt(city.lives),
            "offense": sum([troop[2] for troop in self.offense]),
            "defense": sum([troop[2] for troop in self.defense]),
            "defenders": min(len(self.defense), 3),
            "best attack": max([troop[0] for troop in self.offense + self.defense], default=0),
            "units": len(city.pieces(c.UNIT)),
            "abilities": sum([worth for worth, _ in abilities]),
            "income": sum([worth for worth, each_turn in abilities if each_turn]),
            "corpses": len(city.corpses),
            "castable": min(len(castable), 2),
            "wall": min(self.wall, 6),
            "treasury": min(sum(city.treasury.values()), 8),
            "next price": max(soon, default=0),
            "hand": min(len(hand), 7),
            "best cards": sum(sorted([values.appeal(card, city) for card in hand])[-3:]),
            "deck": min(city.deck_size, 3),
        }

    def attack(self, enemy: "_Forces", defenders: list[Troop]) -> tuple[float, bool]:
        """What its attacks would gain, and whether they would take the last life."""
        fronts = tuple(sorted(self.offense)), tuple(sorted(defenders))
        plan = plan_attacks(*fronts, enemy.wall, enemy.city.lives)
        return min(plan.gain, 12), plan.lives == enemy.city.lives


def figures(state: State, piles: Piles[Face]) -> dict[str, float]:
    """For the player whose turn is next."""
    me, they = _Forces(state.active), _Forces(state.active.enemy)
    gain, wins = me.attack(they, they.ready)
    found = {"to move": 1, "attacks": gain, "can win": wins}
    found["their attacks"] = they.attack(me, me.defense)[0]
    return found | gaps(me.figures(piles), they.figures(piles))
