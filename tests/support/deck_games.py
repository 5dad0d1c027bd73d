"""What the tests of Soldiers, Keeps and Cities share: writing cards, dealing and typing.

At an arranged table, decks are drawn from in the order listed, and shuffling leaves it alone.
"""

from contextlib import suppress

import pytest

from facedown.engines.move_text import BadMove, read_picks
from facedown.engines.zones import Face

ME, THEM = 0, 1


def ability(when, *effects, **fields):
    return {"when": when, "effects": list(effects), **fields}


def effect(do, target=None, **fields):
    return {"do": do, **({"target": target} if target else {}), **fields}


def built_in_and(reader, *cards):
    """The data of a game's built-in set, with more cards."""
    data = reader.built_in().data
    return {**data, "card": [*data["card"], *cards]}


def top_card(bounds):
    return [0]


def coin_for(first):
    """The coins of a match that this seat begins, and whose decks are drawn from in order."""
    coins = iter([[first]])
    return lambda bounds: next(coins, [0])


def fill(piles, side, zone, names):
    """Puts the named cards in one of the side's hidden zones."""
    faces = [Face(side.seat, side.state.card_set.kinds[name]) for name in names]
    piles.fill(zone, faces)
    hiding = side.state.hidden.hide(faces, zone)  # so that the rules know the zone's size
    with suppress(StopIteration):
        while True:
            hiding.send(None)


def names_in(table, zone):
    return [table.game.state.card(face).name for face in table.piles.cards(zone)]


def whole_answer(decision, line):
    decision.set_picks(read_picks(decision, line))
    assert not decision.moves, f'"{line}" needs more: {decision.prompt}'
    return decision.picks


def refusal(decision, line, kind=BadMove):
    with pytest.raises(kind) as refused:
        read_picks(decision, line)
    return str(refused.value)
