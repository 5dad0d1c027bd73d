"""Games with the kinds of ability that the built-in cards lack."""

from functools import cache
from random import Random

from facedown.engines.cardfiles.card_file import read_card_file
from facedown.engines.cardfiles.export import example_sheet
from facedown.engines.cardsets.fields import BadCardSet
from facedown.engines.catalog import GAMES
from facedown.engines.open_table import OpenTable, seeded_coins

from support import random_cities, random_keeps, random_soldiers

MAKERS = {"soldiers": random_soldiers, "keeps": random_keeps, "cities": random_cities}


def set_in(name, content, suffix):
    """Under the oldest rules that accept it."""
    reader, (old, new) = GAMES[name].card_reader, GAMES[name].rules_versions
    data = read_card_file(reader, content, suffix, (old, new)).data
    try:
        return reader(data, old)
    except BadCardSet:
        return reader(data, new)


def game_with(name, card_set):
    return GAMES[name](GAMES[name].default_options(), card_set, card_set.rules_version)


@cache
def example_set(name):
    return set_in(name, example_sheet(name), ".csv")


def table_with_own_cards(name, seed):
    """With the example sheet for every fourth seed from 0, and else with a random set."""
    if seed % 4:
        card_set = GAMES[name].card_reader(MAKERS[name].random_set(Random(seed), 2), 2)
    else:
        card_set = example_set(name)
    return OpenTable(game_with(name, card_set), seeded_coins(Random(seed)))
