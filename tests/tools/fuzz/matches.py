"""Whole matches under the real protocol, between honest players, with valid but unusual cards.

    PYTHONPATH=tests python -m tools.fuzz.matches [--seed 0] [--matches 100]

A match is too slow for coverage to guide it, so it is drawn from a seed and needs no atheris.
"""

import argparse
import faulthandler
import json
from collections import Counter
from contextlib import suppress
from functools import partial

from tools.fuzz.checks import is_safe
from tools.fuzz.clear_group import use_clear_group
from tools.fuzz.edits import Editor
from tools.fuzz.playing import Keen

from facedown.engines.cardsets.fields import BadCardSet
from facedown.engines.catalog import GAMES
from facedown.protocol.header import Terms

from support import random_cities, random_keeps, random_soldiers
from support.pair import NAMES, Pair, verify_bytes

MAKERS = {"soldiers": random_soldiers, "keeps": random_keeps, "cities": random_cities}
HANG_SECONDS = 120
CHEAPEST = {"keeps": {}, "cities": {"gold": 1}}  # so that few cards stay in the hand

# Effects that pay a card back, or bring it back to be played again.
AGAIN = {
    "soldiers": [{"do": "recover", "find": "counter attack"}],
    "keeps": [{"do": "recover", "find": "card"}],
    "cities": [{"do": "gain", "amount": 2, "resource": "gold"}, {"do": "recover", "find": "card"}],
}


def _has_x(cost):
    return "x" in (*cost, *cost.values())


def unusual_set(game, random, version=1):
    """Drawn from the whole vocabulary, and then edited in any way that the reader allows."""
    reader = partial(game.card_reader, rules_version=version)
    data = MAKERS[game.name].random_set(random, version)
    for card in data["card"]:
        if game.name in CHEAPEST and random.random() < 0.7 and not _has_x(card["cost"]):
            card["cost"] = CHEAPEST[game.name]
    if random.random() < 0.3:
        for ability in (each for card in data["card"] for each in card["ability"]):
            for option in ability.get("choose", [ability]):
                option["effects"] += AGAIN[game.name] * (ability["when"] != "always")
    editor = Editor([data["card"], game.card_reader.built_in().data["card"]])
    for _ in range(random.choice([0, 20, 80])):
        with suppress(BadCardSet):
            data = reader(data | {"card": editor.edit(data["card"], random.randbytes(5))}).data
    # Cards are likeliest to loop when all of a type are alike.
    for model in random.sample(data["card"], random.choice([0, 0, 1, 4])):
        cards = [
            model | {"name": card["name"]} if card["type"] == model["type"] else card
            for card in data["card"]
        ]
        with suppress(BadCardSet):
            data = reader(data | {"card": cards}).data
    return reader(data)


def unusual_pair(seed):
    random = Keen(seed)
    game = GAMES[[*MAKERS][seed % len(MAKERS)]]
    version = game.rules_versions[seed // len(MAKERS) % len(game.rules_versions)]
    card_set = unusual_set(game, random, version)
    options = game.format_options(None, card_set)
    pair = Pair(seed, Terms.of(game(options, card_set, version), options, "off"))
    pair.random, random.keenness = random, random.random()
    return pair


def play(seed, most_steps=3000):
    """Raises for a finding. Returns the referee."""
    pair = unusual_pair(seed)
    referee = pair.play(lambda referee: len(referee.steps) >= most_steps).referees[0]
    for signer in pair.signers:
        assert signer.referee.foul is None, signer.referee.foul.rule
        json.dumps(signer.referee.game.view(signer.seat, signer.secrets))
    assert referee.result or len(referee.steps) >= most_steps, "both seats wait"
    assert all(is_safe(event.text(NAMES)) for event in referee.game.events)
    assert pair.log(0) == pair.log(1)
    assert verify_bytes(pair.log()).verdict == ("valid" if referee.result else "unfinished")
    return referee


def main():
    parser = argparse.ArgumentParser(description=__doc__.split("\n")[0])
    parser.add_argument("--seed", type=int, default=0, help="of the first match")
    parser.add_argument("--matches", type=int, default=100)
    options, endings = parser.parse_args(), Counter()
    use_clear_group()
    for seed in range(options.seed, options.seed + options.matches):
        print(f"Seed {seed}", flush=True)
        faulthandler.dump_traceback_later(HANG_SECONDS, exit=True)
        result = play(seed).result
        endings[result.ending if result else "cut short"] += 1
    print(f"No findings. Endings: {dict(endings)}")


if __name__ == "__main__":
    main()
