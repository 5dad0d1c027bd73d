"""Whatever the cards and the moves, no card is lost and every move can be typed."""

import json
from collections import Counter
from random import Random

import pytest

from facedown.engines.deckgames.choices import HandChoice
from facedown.engines.move_text import read_picks
from facedown.engines.open_table import OpenTable, seeded_coins
from facedown.engines.soldiers.card_set import SoldiersSet
from facedown.engines.soldiers.game import Soldiers

from support.random_soldiers import random_set


def kinds_of(table, side):
    hidden = [table.piles.cards(zone) for zone in (side.hand, side.deck, side.face_down)]
    sizes = [side.state.hidden.size(zone) for zone in (side.hand, side.deck, side.face_down)]
    assert list(map(len, hidden)) == sizes
    public = [*side.survivors, *side.fallen, *(piece.card for piece in side.in_play)]
    cards = [*public, *filter(None, [side.playing]), *(face for zone in hidden for face in zone)]
    return sorted([card.kind for card in cards])


def play_and_watch(card_set, random, reading):
    """`reading` is the share of picks at which every move's text is read back."""
    game = Soldiers({"format": "blitz"}, card_set)
    table = OpenTable(game, seeded_coins(random))
    decks = None
    while table.waiting:
        decision = table.decision()
        if not decision.question.picks_deck:
            now = [kinds_of(table, side) for side in game.state.sides]
            decks = decks or now
            assert now == decks
        while decision.moves:
            assert len(set(decision.texts)) == len(decision.moves)
            if isinstance(question := decision.question, HandChoice):
                plain = HandChoice.advised(question, decision.picks, None)
                assert set(decision.moves) == set(plain)
            if random.random() < reading:
                assert decision.prompt
                assert json.dumps([game.summary(), game.view(0, table.secrets(0))])
                for move, text in zip(decision.moves, decision.texts, strict=True):
                    assert read_picks(decision, text)[len(decision.picks)] == move, text
                    assert isinstance(decision.question.detail(move), str)
            # Without a nudge, half the turns of a random game would be bluffs.
            eager = decision.moves[: -1 if random.random() < 0.5 else None] or decision.moves
            decision.pick(random.choice(eager))
        table.answer(decision.question.seat, decision.picks)
    assert [len(deck) for deck in decks] == [40, 40]
    assert all(event.text(("A", "B")).endswith((".", "!")) for event in game.events)
    return Counter(type(event).__name__ for event in game.events)


def test_the_starter_decks():
    seen = sum((play_and_watch(None, Random(seed), 0.1) for seed in range(12)), Counter())
    assert {"Clashed", "Stalemate", "Acted", "TookBack"} <= set(seen)


@pytest.mark.parametrize("batch", range(3))
@pytest.mark.slow
def test_random_sets_with_awkward_names(batch):
    random = Random(batch)
    sets = (SoldiersSet(random_set(random)) for _ in range(12))
    seen = sum((play_and_watch(each, random, 0.2) for each in sets), Counter())
    assert {"Clashed", "Affected", "Fizzled", "DuelChanged", "Reshuffled"} <= set(seen)
