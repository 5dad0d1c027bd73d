"""Card sets whose effects loop, played by a bot that never passes."""

from random import Random

from limits.capped import case
from tools.fuzz.playing import set_up

from facedown.engines.catalog import GAMES
from facedown.engines.open_table import OpenTable, seeded_coins
from facedown.engines.questions import DONE, PASS


class Eager:
    def pick(self, game, decision):
        plays = [move for move in decision.moves if move[0] in ("play", "draft")]
        return next(
            iter(plays or [m for m in decision.moves if m in (PASS, DONE)]), decision.moves[0]
        )


def when(moment, **effect):
    return {"when": moment, "effects": [effect]}


def ending(name, noun, changes, **top):
    """How a match ends in which every card of that type is changed so."""
    game = GAMES[name]
    data = game.card_reader.built_in().data
    cards = [card | changes if noun in card["type"] else card for card in data["card"]]
    card_set = game.card_reader(data | {"card": cards} | top)
    table = OpenTable(set_up(game, card_set), seeded_coins(Random(1)))
    table.play_out([Eager(), Eager()])
    return table.outcome.text(["Alice", "Bob"])


def drawn_at(most):
    return f"The match is drawn because one turn ran to {most} actions."


@case("engines.soldiers.state.State.most_actions")
def soldiers_that_clash_and_come_back(most):
    back = [when("clash", do="withdraw", target="this")]
    changes = {"type": "soldier", "rank": 1, "keywords": [], "ability": back}
    assert ending("soldiers", "soldier", changes) == drawn_at(most)


@case("engines.deckgames.state.State.most_actions")
def a_free_army_that_dies_and_comes_back(most):
    loop = [when("arrives", do="destroy", target="this"), when("dies", do="recover", find="army")]
    text = ending("keeps", "army", {"cost": {}, "ability": loop})
    assert text == drawn_at(most)


@case("engines.deckgames.state.State.most_actions")
def tokens_that_vanish_and_leave_nine_more(most):
    tokens = GAMES["cities"].card_reader.built_in().data["token"]
    breed = {"do": "token", "amount": 9, "token": tokens[0]["name"]}
    loop = [{"when": "enters", "effects": [{"do": "banish", "target": "this"}, breed]}]
    changes = {"cost": {"gold": 1}, "ability": [when("enters", **breed)]}
    text = ending("cities", "unit", changes, token=[each | {"ability": loop} for each in tokens])
    assert text == drawn_at(most)


@case("engines.deckgames.state.State.most_actions")
def cards_whose_every_effect_falls_on_every_card(most):
    boost = {"do": "boost", "attack": 1}
    for game, noun, moment, cost in (
        ("keeps", "army", "upkeep", {}),
        ("cities", "unit", "turn begins", {"gold": 1}),
    ):
        ability = {"when": moment, "effects": [boost | {"target": f"each {noun}"}] * 8}
        assert ending(game, noun, {"cost": cost, "ability": [ability] * 8}) == drawn_at(most)
