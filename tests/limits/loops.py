"""Card sets whose effects loop, played by a bot that never passes. Each runs under the caps."""

from random import Random

from fuzz.playing import set_up

from facedown.engines.catalog import GAMES
from facedown.engines.questions import DONE, PASS
from facedown.engines.table import OpenTable, seeded_coins


class Eager:
    def pick(self, game, decision):
        plays = [move for move in decision.moves if move[0] == "play"]
        return next(
            iter(plays or [m for m in decision.moves if m in (PASS, DONE)]), decision.moves[0]
        )


def when(moment, **effect):
    return {"when": moment, "effects": [effect]}


def ending(name, noun, changes, **top):
    """How a match ends in which every card of that type is changed so."""
    game = GAMES[name]
    data = game.card_reader.built_in().data
    cards = [card | changes if card["type"] == noun else card for card in data["card"]]
    card_set = game.card_reader(data | {"card": cards} | top)
    table = OpenTable(set_up(game, card_set), seeded_coins(Random(1)))
    table.play_out([Eager(), Eager()])
    return table.outcome.text(["Alice", "Bob"])


def a_free_army_that_dies_and_comes_back():
    loop = [when("arrives", do="destroy", target="this"), when("dies", do="recover", find="army")]
    text = ending("keeps", "army", {"cost": {}, "ability": loop})
    assert text == "The match is drawn because one turn ran to 1000 actions."


def tokens_that_vanish_and_leave_nine_more():
    tokens = GAMES["cities"].card_reader.built_in().data["token"]
    breed = {"do": "token", "amount": 9, "token": tokens[0]["name"]}
    loop = [{"when": "enters", "effects": [{"do": "banish", "target": "this"}, breed]}]
    changes = {"cost": {"gold": 1}, "ability": [when("enters", **breed)]}
    text = ending("cities", "unit", changes, token=[each | {"ability": loop} for each in tokens])
    assert text == "The match is drawn because one turn ran to 1000 actions."
