"""Random matches, with the built-in cards and with sets drawn from the whole vocabulary."""

import json
from collections import Counter
from contextlib import suppress
from random import Random

import pytest

from facedown.cli.games.cities.board import CitiesBoard
from facedown.engines.cardsets.deck_choice import kinds_in
from facedown.engines.cities.bot import SmartBot
from facedown.engines.cities.card_set import CitiesSet
from facedown.engines.cities.game import Cities
from facedown.engines.cities.groups import cannot_group
from facedown.engines.move_text import BadMove, read_picks
from facedown.engines.open_table import OpenTable, seeded_coins
from facedown.engines.words import words_of

from support.random_cities import random_set
from support.thorough import sampled


def owned(table):
    """Every card but the tokens, wherever it is, by owner."""
    state = table.game.state
    found = Counter(tuple(face) for zone in table.piles.bags for face in table.piles.cards(zone))
    for city in state.sides:
        found.update((city.seat, each.kind) for each in (*city.graveyard, *city.banished))
        found.update((p.owner.seat, p.card.kind) for p in city.in_play if p.card.kind >= 0)
        assert (city.hand_size, city.deck_size) == tuple(
            len(table.piles.cards(zone)) for zone in (city.hand, city.deck)
        )
    return found


def check_battlefield(state):
    for city in state.sides:
        slots = city.slots.values()
        assert {piece for slot in slots for piece in slot.cards} == set(city.cards)
        assert {piece for slot in slots for piece in slot.corpses} == set(city.corpses)
        assert all(piece in piece.slot.cards and piece.side is city for piece in city.cards)
        assert not any(cannot_group(*[u.card for u in s.cards]) for s in slots if s.cards[1:])
        uniques = [piece.card for piece in city.cards if piece.card.unique]
        assert len(uniques) == len(set(uniques))
        assert min(city.treasury.values()) >= 0
        assert all(
            each in each.bearer.modifications and not each.bearer.gone
            for each in city.modifications
        )


def lively(random, moves):
    """Plain random play flees and passes too much to fill a board."""
    keen = [move for move in moves if move[0] not in ("flee", "done", "pass")]
    return random.choice(keen if keen and random.random() < 0.85 else moves)


def jumbled(random, texts):
    said = "attack move flee carry use with and on to their city corpse group join gift a3 e1 1"
    pools = [said.split(), " ".join(texts).split()]
    return " ".join(random.choice(random.choice(pools)) for _ in range(random.randint(1, 5)))


def each_decision(game, random, most):
    """Checks the invariants at each moment when no card is on its way anywhere."""
    table, brought = OpenTable(game, seeded_coins(random)), Counter()
    for city in game.state.sides:
        city.treasury.update(gold=30, blood=30)
    while table.waiting and (most := most - 1):
        decision = table.decision()
        question = decision.question
        if hasattr(question, "city") and not game.state.announced:
            assert owned(table) == brought
            check_battlefield(game.state)
        while decision.moves:
            yield table, decision
            decision.pick(lively(random, decision.moves))
        if question.picks_deck:
            brought.update(
                (question.seat, kind) for kind in kinds_in(game.card_set, decision.picks)
            )
        table.answer(question.seat, decision.picks)


def test_cards_are_conserved_across_zones_and_owners():
    told = set()
    for seed in sampled(range(300), 14):
        game = Cities({})
        for _ in each_decision(game, Random(seed), 200):
            pass
        told |= {word for event in game.events for word in event.text("AB").split()}
    assert {"gifts", "over", "banished", "flees.", "group", "carries"} <= told


@pytest.mark.parametrize("seed", sampled(range(400), 10))
@pytest.mark.slow
def test_a_random_set_never_crashes_the_rules_the_texts_the_view_the_board_or_the_bot(seed):
    random = Random(seed)
    game, bot = Cities({}, CitiesSet(random_set(random))), SmartBot(random)
    for table, decision in each_decision(game, random, 150):
        question, texts = decision.question, decision.texts
        assert len({tuple(words_of(text)) for text in texts}) == len(texts)
        if random.random() < 0.15:
            at = random.randrange(len(texts))
            assert read_picks(decision, texts[at])[len(decision.picks)] == decision.moves[at]
            with suppress(BadMove):
                read_picks(decision, jumbled(random, texts))
            assert decision.prompt
            assert bot.pick(game, decision) in decision.moves
            assert all(
                rule and question.text(m) for m, rule in question.barred(decision.picks, None)
            )
            secrets, board = table.secrets(question.seat), CitiesBoard(game, question.seat, "AB")
            json.dumps([game.view(question.seat, secrets), game.summary()])
            board.look([random.choice(["a3", "b2", "e1"])], secrets, 80)
            assert board.menu(decision, 80) + board.whole(secrets, 80) + board.spoken(secrets, 80)
    assert all(event.text("AB") for event in game.events)


def test_odd_answers_are_refused_and_never_crash_the_judge():
    """The judge sees the answer of a stranger, and the faces of only the cards that it takes."""
    random, refused, seen = Random(0), 0, [("play", 0)]
    junk = [-1, 0, 1, 7, 50, 2**64 - 1, "a1", "e8", "z9", "", "use", "play"]
    for _, decision in each_decision(Cities({}), random, 150):
        question, moves = decision.question, decision.moves
        seen.append(legal := random.choice(moves))
        for odd in (
            random.choice(seen),
            legal[:-1],
            (*legal, 0),
            (*legal[:-1], random.choice(junk)),
        ):
            answer = (*decision.picks, odd, *random.choices(seen, k=random.randrange(2)))
            shown = question.positions(answer)
            judge = question.seeing(
                [f if at in shown else None for at, f in enumerate(question.hand)]
            )
            if odd not in question.moves(decision.picks) and not question.picks_deck:
                assert judge.objection(answer)
                refused += 1
    assert refused > 500
