"""Extreme plans against the smart bot with a starter deck. None should always win.

Run it as `python tests/tools/benchmark/soldiers_balance.py [GAMES]`.
"""

import sys
from collections import Counter
from random import Random

from facedown.engines.cardsets.card_set import list_answer
from facedown.engines.open_table import OpenTable, seeded_coins
from facedown.engines.soldiers.bot import SmartBot
from facedown.engines.soldiers.choices import DraftChoice, ReactionChoice
from facedown.engines.soldiers.game import Soldiers

STALL_DECK = (
    "Parley, Field Medic, Archivist, Envoy, Martyr, Grave Robber, Royal Guard, Revenant, "
    "Tower Shield, Signal Lantern, War Council, Feint, Rout, Harbour Guard"
)


class Rush(SmartBot):
    """Drafts its highest rank, and spends all that it can in every duel."""

    def pick(self, game, decision):
        question, moves = decision.question, decision.moves
        if isinstance(question, DraftChoice) and moves[1:]:
            return max(moves[:-1], key=lambda move: question.card(move).rank)
        if isinstance(question, ReactionChoice) and not decision.picks:
            return moves[0]
        return super().pick(game, decision)


class Hoard(SmartBot):
    """Bluffs through the first turns to fill its hand."""

    def pick(self, game, decision):
        if isinstance(decision.question, DraftChoice) and game.state.turn <= 4:
            return DraftChoice.BLUFF
        return super().pick(game, decision)


def main(games):
    random, blank = Random(1), Soldiers(Soldiers.default_options())
    starters = list(blank.decks().values())
    *threes, one = STALL_DECK.split(", ")
    stall = list_answer(blank.card_set, {**dict.fromkeys(threes, 3), one: 1})
    plans = {"rush": (Rush, None), "hoard": (Hoard, None), "stall deck": (SmartBot, stall)}
    for name, (bot, deck) in plans.items():
        wins, endings = 0, Counter()
        for _ in range(games):
            table = OpenTable(Soldiers(Soldiers.default_options()), seeded_coins(random))
            decks = [deck or random.choice(starters), random.choice(starters)]
            table.play_out([bot(random), SmartBot(random)], decks)
            wins += table.outcome.winner == 0
            endings[table.outcome.ending] += 1
        print(f"{name}: won {wins} of {games}. Endings: {dict(endings)}")


if __name__ == "__main__":
    main(int(sys.argv[1]) if sys.argv[1:] else 100)
