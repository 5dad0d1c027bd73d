"""How the expert's search plays Keeps."""

from collections.abc import Iterator
from itertools import islice
from math import sqrt

from facedown.engines.decision import Decision
from facedown.engines.deckgames.expert.tactics import (
    WORK,
    Change,
    Options,
    Tactics,
    Tally,
    gaps,
    in_words,
    so_many,
    weighed,
)
from facedown.engines.keeps.bot import values
from facedown.engines.keeps.bot.fights import threat
from facedown.engines.keeps.bot.values import healths, stats_of
from facedown.engines.keeps.cards import ARMY, LANES
from facedown.engines.keeps.choices.combat import AttackChoice, Declaration
from facedown.engines.keeps.choices.play import PlayChoice
from facedown.engines.keeps.game import Keeps
from facedown.engines.keeps.state import KEEP_HEALTH, Keep, Side, State
from facedown.engines.questions import DONE, PASS, Answer, Move, Question, Seat
from facedown.engines.zones import Face, Piles

_MOST_OPTIONS = 12
_MOST_WAYS = 240  # that the smart bot tries for one decision
_WEIGHTS = {
    "safety": 0.04, "second Keep": 0.012, "lost a Keep": -0.5, "besiegers": 0.06, "guards": 0.015,
    "armies": -0.07, "resources": 0.065, "hand": 0.02, "armies in hand": 0.045,
    "spells in hand": 0.04, "Keeps' abilities": 0.12, "rebirths": 0.15, "deck's end": -0.7,
    "token": 0.11, "turns to win": -0.008, "root of the longer siege": -0.29,
    "to move": 0.37, "menace": 0.11, "can win": 2.7, "their menace": -0.085,
}  # fmt: skip


class ExpertTactics(Tactics[Keeps, State]):
    free_choices = (PlayChoice, AttackChoice)

    def usual(self, game: Keeps, decision: Decision) -> Answer:
        question = decision.question
        if question.window and not question.window.urgent:
            return (PASS,)
        self.work += _smart_work(game.state, decision)
        return self.smart(game, decision)

    def options(self, game: Keeps, decision: Decision) -> Options:
        question, usual = decision.question, self.smart(game, decision)
        if isinstance(question, Declaration):
            others = _changes(question, usual)
        elif not isinstance(question, PlayChoice):
            return Options([usual])
        elif question.window and not question.window.urgent:
            return Options([usual, (PASS,)], 2)
        else:
            others = self._plays(game, question, decision, usual)
        return Options([usual, *islice(others, _MOST_OPTIONS)], 2)

    def _plays(
        self, game: Keeps, question: PlayChoice, decision: Decision, usual: Answer
    ) -> Iterator[Answer]:
        """Which card becomes a resource is settled first, and only then what to play."""
        moves = decision.moves
        resources = [move for move in moves if move[0] == "resource"]
        plays = [move for move in moves[:-1] if move not in resources]
        yield (moves[-1],)
        for move in resources + plays if usual[0] in resources else plays + resources:
            if (then := question.advised((move,), None)) and then[0][0] == "lane":
                lanes = then[:1] if usual[0] in resources else then
                yield from ((move, lane) for lane in lanes)
            elif self.work < WORK:
                self.work += _ways(question, move) * _looking_ahead(game.state)
                yield self.smart(game, Decision(question, None, (move,)))

    def lead(self, state: State, piles: Piles[Face], seat: Seat) -> float:
        self.work += _looking_ahead(state)
        lead = weighed(_WEIGHTS, figures(state, piles))
        return lead if state.active.seat == seat else -lead

    def tally(self, state: State, seat: Seat) -> Tally:
        side = state.sides[seat]
        return {
            "their Keeps": len(side.enemy.standing),
            "their health": sum(healths(side.enemy)),
            "their armies": len(side.enemy.armies),
            "their wounds": sum([army.damage for army in side.enemy.armies]),
            "armies": len(side.armies),
            "resources": len(side.resources),
            "deck": side.deck_size,
        }

    def achieves(self, question: Question, answer: Answer, change: Change) -> str:
        if answer in ((DONE,), (PASS,)):  # what follows would have happened anyway
            return self.rule_of_thumb(question, answer) or "leaves you best placed"
        loss = so_many(", for the loss of", -change.at_once["armies"], "an army", "armies")
        return in_words(change, _gains, loss, _without_gain(question, answer))

    def rule_of_thumb(self, question: Question, picks: Answer) -> str:
        return _without_gain(question, picks) or super().rule_of_thumb(question, picks)


def _gains(change: Tally) -> list[str]:
    falls = round(change["their Keeps"]) < 0
    damage, wounds = round(-change["their health"]), round(change["their wounds"])
    return [
        "bring down a Keep" * falls,
        so_many("cost them", -change["their armies"], "an army", "armies"),
        f"deal {damage} damage to their Keeps" * (damage > 0 and not falls),
        f"deal {wounds} damage to their armies" * (wounds > 0),
        so_many("add", change["armies"], "an army", "armies"),
        so_many("add", change["resources"], "a resource", "resources"),
        so_many("bring you", -change["deck"], "a card", "cards"),
    ]


def _without_gain(question: Question, picks: Answer) -> str | None:
    if picks[0][0] == "block":
        return "shields your Keep"
    if picks in ((DONE,), (PASS,)) and isinstance(question, Declaration | PlayChoice):
        return f"keeps your {'cards' if isinstance(question, PlayChoice) else 'armies'} for later"
    return None


def _looking_ahead(state: State) -> float:
    """The work of scoring one play."""
    return 6 + sum([len(side.armies) for side in state.sides])


def _ways(question: PlayChoice, first: Move) -> int:
    """Roughly how many the smart bot would try, to finish that play."""
    ways, picks = 1, [first]
    while moves := question.advised((*picks,), None):
        ways *= len(moves)
        picks.append(moves[0])
    return min(ways, _MOST_WAYS)


def _smart_work(state: State, decision: Decision) -> float:
    question, moves = decision.question, decision.moves
    if isinstance(question, AttackChoice):
        lanes = [(question.side.in_lane(n), question.side.enemy.in_lane(n)) for n in LANES]
        return sum([min(2 + len(foes), 4) ** len(own) * (2 + len(foes)) for own, foes in lanes]) / 2
    if isinstance(question, PlayChoice):
        ways = sum([_ways(question, move) for move in moves[:80]])
        return min(ways, _MOST_WAYS) * _looking_ahead(state)
    return len(moves) * _looking_ahead(state)


def _changes(question: Declaration, usual: Answer) -> Iterator[Answer]:
    """None at all, every army at the Keeps, and the usual answer with one army's part changed."""
    kept, pairs = usual[:-1], question.pairs
    yield (DONE,)
    storm = [move for move, (_, other) in pairs.items() if isinstance(other, Keep)]
    changes = [storm, *[[move for move in storm if pairs[move][0].lane == n] for n in LANES]]
    changes += [[move] for move in pairs]
    seen = {frozenset(kept), frozenset()}
    answers = [[other for other in kept if other != move] for move in kept]
    for at, moves in enumerate(changes):
        others = [old for old in kept if not any(question.clash(old, new) for new in moves)]
        answers.insert(2 * at, [*others, *moves])
    for moves in answers:
        if frozenset(moves) not in seen:
            seen.add(frozenset(moves))
            yield (*moves, DONE)


def _holdings(side: Side, piles: Piles[Face]) -> dict[str, float]:
    hand = [
        (card, values.in_hand(card, side)) for card in map(side.state.card, piles.cards(side.hand))
    ]
    low, middle, _ = sorted(healths(side))
    lives = [*side.awaiting_rebirth(), *[army.card for army in side.armies if not army.reborn]]
    abilities = [values.lasting(keep.card) * keep.left / KEEP_HEALTH for keep in side.keeps]
    return _lanes(side) | {
        "safety": values.safety(healths(side)),
        "second Keep": middle,
        "lost a Keep": not low,
        "armies": len(side.armies),
        "resources": values.resources(len(side.resources)),
        "hand": len(hand),
        "armies in hand": sum([worth for card, worth in hand if card.type == ARMY]),
        "spells in hand": sum([worth for card, worth in hand if card.type != ARMY]),
        "Keeps' abilities": sum(abilities),
        "rebirths": sum(map(values.second_life, lives)),
        "deck's end": max(10 - side.deck_size, 0),
        "token": side.mana[-1],
    }


def _lanes(side: Side) -> dict[str, float]:
    """An army never leaves its lane, so it is worth little once the Keep there has fallen."""
    enemy, sieges = side.enemy, []
    found = dict.fromkeys(("besiegers", "guards", "menace"), 0.0)
    for mine, theirs in zip(side.keeps, enemy.keeps, strict=True):
        armies = tuple(map(stats_of, side.in_lane(mine.lane)))
        foes = tuple(map(stats_of, enemy.in_lane(mine.lane)))
        if side is not side.state.active:  # they are readied before this side attacks
            foes = tuple([foe._replace(exhausted=False) for foe in foes])
        if not (theirs.gone and mine.gone):
            found["guards" if theirs.gone else "besiegers"] += sum([a.worth() for a in armies])
        if not theirs.gone:
            attack = sum([army.attack for army in armies if not army.wall])
            force = max(attack - 0.6 * sum([foe.attack for foe in foes]), 0)
            sieges.append(min(theirs.left / (force + 1.5), 10))
        if armies:
            found["menace"] += threat(armies, foes, healths(enemy), mine.lane)
    needed = sorted(sieges)[:-1]
    return found | {"turns to win": sum(needed), "root of the longer siege": sqrt(needed[-1])}


def figures(state: State, piles: Piles[Face]) -> dict[str, float]:
    """For the player whose turn is next."""
    mine, theirs = _holdings(state.active, piles), _holdings(state.active.enemy, piles)
    return gaps(mine, theirs) | {
        "to move": 1,
        "menace": min(mine["menace"], 15),
        "can win": mine["menace"] > values.SECOND_KEEP / 2,
        "their menace": min(theirs["menace"], 15),
    }
