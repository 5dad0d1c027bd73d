"""Counts the visits that a match takes when its two players are never there together.

    python tests/tools/visits.py --matches 5

Smart bots play the starter decks through the real protocol, in memory. In a visit, a player signs
all that they can. Then the other has a visit, and so on until both have signed the result.
"""

import argparse
import sys
from pathlib import Path
from random import Random

sys.path.insert(0, str(Path(__file__).parents[1]))

from facedown.engines.bots import BOTS
from facedown.engines.catalog import GAMES
from facedown.engines.decision import Decision

from support.pair import Pair, terms_for


def visits(game, seed):
    """Of the player who makes more."""
    pair, bot, count = Pair(seed, terms_for(game)), BOTS["smart"](Random(seed)), 0
    while not all(referee.both_closed for referee in pair.referees):
        seat, count = count % 2, count + 1
        signer, referee = pair.signers[seat], pair.referees[seat]
        with referee.trusting_proofs():
            pair.deliver(seat)
            while signed := next_record(signer, bot):
                pair.send(seat, signed)
    return (count + 1) // 2


def next_record(signer, bot):
    if not signer.question:
        return signer.due()
    decision = Decision(signer.question, signer.sealed)
    decision.pass_if_idle()
    while decision.moves:
        decision.pick(bot.pick(signer.referee.game, decision))
    return signer.answer(decision.picks)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--matches", type=int, default=5)
    matches = parser.parse_args().matches
    for name in (name for name, game in GAMES.items() if game.has_play):
        print(name, sorted(visits(name, seed) for seed in range(matches)), flush=True)
