"""How the expert's search plays Soldiers."""

from math import sqrt

from facedown.engines.decision import Decision
from facedown.engines.deckgames.expert.tactics import Change, Options, Tactics, Tally, gaps, weighed
from facedown.engines.questions import PASS, Answer, Question, Seat
from facedown.engines.soldiers.bot.values import values_of
from facedown.engines.soldiers.cards import FORCED_CLASH
from facedown.engines.soldiers.choices import (
    ArsenalChoice,
    BodyguardChoice,
    DraftChoice,
    MulliganChoice,
    ReactionChoice,
)
from facedown.engines.soldiers.game import Soldiers
from facedown.engines.soldiers.state import Side, State
from facedown.engines.soldiers.stats import duel_has, rank
from facedown.engines.zones import Face, Piles

_MOST_OPTIONS = 8
_WEIGHTS = {
    "vp": 0.5, "hand": 0.11, "no soldier": -1.0, "one soldier": -0.3, "soldiers": 0.35,
    "counter attacks": 1.4, "transposers": 0.2, "statics": 2.0, "supplies": 1.7,
    "statics' time": 0.04,
}  # fmt: skip


class ExpertTactics(Tactics[Soldiers, State]):
    least_guesses = 6  # a duel turns on one hidden card

    def usual(self, game: Soldiers, decision: Decision) -> Answer:
        question, moves = decision.question, len(decision.moves)
        if _is_winning(question):
            return (PASS,)
        pieces = sum([len(side.arsenal) + len(side.front) for side in game.state.sides])
        tries: dict[type, int] = {
            DraftChoice: 3 * moves,
            ReactionChoice: min(moves**2, 80),
            BodyguardChoice: 30,
        }
        self.work += tries.get(type(question), 1) * (1.3 + pieces / 8 + len(question.hand) / 15)
        return self.smart(game, decision)

    def options(self, game: Soldiers, decision: Decision) -> Options:
        question, usual = decision.question, self.smart(game, decision)
        obvious = isinstance(question, ArsenalChoice) or (
            usual == (PASS,) and _is_winning(question)
        )
        if obvious or usual[0][0] in ("take", "first"):
            return Options([usual])
        moves = decision.moves[-_MOST_OPTIONS:]
        return Options([usual, *[self.smart(game, Decision(question, None, (m,))) for m in moves]])

    def lead(self, state: State, piles: Piles[Face], seat: Seat) -> float:
        return weighed(_WEIGHTS, figures(state.sides[seat], piles))

    def tally(self, state: State, seat: Seat) -> Tally:
        return {"vp": state.sides[seat].vp, "their vp": state.sides[1 - seat].vp}

    def achieves(self, question: Question, answer: Answer, change: Change) -> str:
        ours, theirs = change.this_turn["vp"], change.this_turn["their vp"]
        is_last_word = isinstance(question, DraftChoice | ReactionChoice)
        if is_last_word and answer in ((PASS,), (DraftChoice.BLUFF,)) and theirs > 2 * ours:
            return "gives up this duel, and saves your cards for a later one"
        if not round(ours, 1):
            return "should earn you no more VP this turn, but leaves you best placed for the next"
        return f"should earn you about {ours:.1f} VP this turn, to their {theirs:.1f}"

    def rule_of_thumb(self, question: Question, picks: Answer) -> str:
        match question, picks[0][0]:
            case MulliganChoice(), "mulligan":
                return "looks for a hand with more soldiers"
            case MulliganChoice(), "pass":
                return "keeps this hand, since a mulligan would cost you a card"
            case ArsenalChoice(), "add":
                return "gets your arsenal ready for the duels to come"
            case ReactionChoice(), "pass" if _is_winning(question):
                return "spends nothing, since you are winning this duel"
        return super().rule_of_thumb(question, picks)


def _is_winning(question: Question) -> bool:
    """Whether a pass would leave the seat to win the duel, as things stand."""
    if not isinstance(question, ReactionChoice):
        return False
    mine, theirs = question.side.soldier, question.side.enemy.soldier
    if not (mine and theirs):
        return bool(mine)
    return rank(mine) > rank(theirs) and not duel_has(question.side.state, FORCED_CLASH)


def _holdings(side: Side, piles: Piles[Face]) -> dict[str, float]:
    values = values_of(side.state.card_set)
    hand = [*map(side.state.card, piles.cards(side.hand))]
    soldiers = [values.worth[card] for card in hand if card.is_soldier]
    tricks = [card for card in hand if card.from_hand]
    statics = [(piece.card, piece.supply) for piece in side.arsenal]
    statics += [(card, card.supply) for card in hand if card.is_static]
    lasting = sum([values.lasting(card, 0) for card, _ in statics])
    return {
        "vp": side.vp,
        "hand": min(len(hand), 8),
        "no soldier": not soldiers,
        "one soldier": len(soldiers) == 1,
        "soldiers": sum(soldiers),
        "counter attacks": sum([values.worth[card] for card in tricks if not card.is_soldier]),
        "transposers": sum([card.is_soldier for card in tricks]),
        "statics": lasting,
        "supplies": sum([values.lasting(*each) for each in statics]) - lasting,
    }


def figures(side: Side, piles: Piles[Face]) -> dict[str, float]:
    """Any lead counts for more as the match nears its end."""
    left = max(side.state.target - (side.vp + side.enemy.vp) / 2, 1)
    found = gaps(_holdings(side, piles), _holdings(side.enemy, piles))
    found["statics' time"] = found["statics"] * left
    return {name: figure / sqrt(left) for name, figure in found.items()}
