"""What must hold at every decision of any match, with the built-in cards or a player's own."""

from collections import Counter
from random import Random

import pytest

from facedown.cli.games.keeps.board import KeepsBoard
from facedown.cli.terminal.styled import plain
from facedown.engines.bots import RandomBot
from facedown.engines.keeps.bot import SmartBot
from facedown.engines.keeps.card_set import KeepsSet
from facedown.engines.keeps.game import Keeps
from facedown.engines.move_text import read_picks

from support.keeps import each_decision
from support.random_keeps import random_set
from support.thorough import sampled


def cards_of(table, side):
    state = side.state
    hidden = [
        f for zone in table.piles.bags if zone.seat == side.seat for f in table.piles.cards(zone)
    ]
    pieces = [*side.standing, *side.armies, *state.pending, *filter(None, [state.resolving])]
    cards = [piece.card for piece in pieces if piece.side is side and piece.card.kind >= 0]
    cards += [*side.resources, *side.graveyard, *map(state.card, hidden)]
    return Counter(card.name for card in cards)


def check(table, decks):
    state = table.game.state
    for side, deck in zip(state.sides, decks, strict=True):
        assert cards_of(table, side) == state.card_set.decks[deck].counts
        assert side.hand_size == len(table.piles.cards(side.hand))
        assert side.deck_size == len(table.piles.cards(side.deck))
        assert Counter(side.spent) <= Counter(side.graveyard)
        assert all(
            0 <= brief <= held for brief, held in zip(side.temporary, side.mana, strict=True)
        )
        assert all(army.attack >= 0 and army.damage < army.health for army in side.armies)
        assert all(len(side.in_lane(lane)) <= 4 for lane in (1, 2, 3))


def is_news(table, decision):
    return table.game.state.turn and (len(decision.moves) > 1 or table.game.state.pending)


@pytest.mark.parametrize("seed", sampled(range(100), 3))
def test_cards_are_conserved(seed):
    game, random = Keeps({}), Random(seed)
    decks = random.sample([*game.decks()], 2)
    for table, decision in each_decision(game, random, decks=decks):
        if is_news(table, decision):
            check(table, decks)
    assert game.state.turn > 10


@pytest.mark.parametrize("seed", sampled(range(300), 6))
@pytest.mark.slow
def test_a_players_own_set_crashes_no_rule_text_board_or_bot(seed):
    random = Random(seed)
    game = Keeps({}, KeepsSet(random_set(random)))
    bots = [SmartBot(random), RandomBot(random)]
    for table, decision in each_decision(game, random, bots):
        if game.state.turn > 14 or game.state.actions > 60:
            break
        if not is_news(table, decision):
            continue
        check(table, ["Odd"] * 2)
        question, move = decision.question, random.choice(decision.moves)
        assert len({*decision.texts}) == len(decision.moves)
        picks = (*decision.picks, move)
        assert read_picks(decision, question.text(move))[: len(picks)] == picks
        if random.random() < 0.2:
            board, secrets = KeepsBoard(game, question.seat, "AB"), table.secrets(question.seat)
            rows = board.draw(secrets, 80) + board.menu(decision, 80)
            rows += board.whole(secrets, 80) + board.look(["1"], secrets, 80)
            assert max(len(plain(row)) for row in rows) < 80
            assert game.view(question.seat, secrets)["turn"] == game.state.turn
    assert all(event.text("AB") for event in game.events)
