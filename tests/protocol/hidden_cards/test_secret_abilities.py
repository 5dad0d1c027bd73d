"""What looking, choosing and X give away under the real protocol: nothing but what is picked."""

import pytest

from facedown.engines.cardsets.deck_choice import list_answer
from facedown.engines.cities.card_set import CitiesSet
from facedown.engines.cities.game import Cities
from facedown.engines.decision import Decision
from facedown.engines.deckgames.looking import LookChoice
from facedown.engines.zones import DECK, LOOKED, Zone
from facedown.protocol.header import Terms

from support.cities import card, played, unit
from support.deck_games import ability, effect
from support.forgery import ALICE, BOB
from support.pair import NAMES, Pair
from support.random_sets import forty_of, set_data
from support.toy import payload_of

GOLD = effect("gain", amount=1, resource="gold")
LOOK = ability("enters", effect("look", amount=3, take=1), GOLD)
OPTIONS = [{"effects": [GOLD]}, {"effects": [effect("discard own", amount=1, optional=True)]}]
SEERS = [unit(f"Seer {n}", 1, 1, LOOK, {"when": "enters", "choose": OPTIONS}) for n in range(9)]
# Bob's deck has one of these two kinds of card, and he never plays or shows them.
DULL = [unit(f"Statue {n}", 1, 1, cost={"gold": 99}) for n in range(5)]
TRICKY = [
    *(played(f"Flood {n}", "event", GOLD | {"amount": "x"}, cost={"gold": "x"}) for n in range(3)),
    *(card(f"Fork {n}", "event", {"when": "played", "choose": OPTIONS}) for n in range(2)),
]
TOP = {"armies": "Red", "classes": "warrior"}
SET = CitiesSet(set_data("cities", SEERS + DULL + TRICKY, "D", forty_of(SEERS + DULL), **TOP), 2)
TERMS = Terms.of(Cities({}, SET, 2), {}, "off")


def answer(question, others, takes):
    """Bob plays one Seer in each turn, if he has one, and `takes` a card of those that he sees."""
    if question.picks_deck:
        return list_answer(SET, forty_of(SEERS + (others if question.seat == BOB else DULL)))
    decision = Decision(question, None)
    while decision.moves:
        by_text = dict(zip(decision.texts, decision.moves, strict=True))
        wanted = ["choose 2", "no", "end", "pass"]
        if question.seat == BOB and question.zone and not getattr(question, "window", None):
            city = getattr(question, "city", None)
            is_due = city and not any(piece.new for piece in city.cards)
            wanted += [text for text in by_text if text.startswith("play seer") and is_due][:1]
            wanted.reverse()
        move = next((by_text[text] for text in wanted if text in by_text), decision.moves[0])
        decision.pick(takes(decision.moves) if isinstance(question, LookChoice) else move)
    return decision.picks


def played_until(turn, others=DULL, takes=lambda moves: moves[0], watch=lambda pair: None):
    pair, views = Pair(1, TERMS), []
    referee = pair.referees[ALICE]
    while pair.play(until=lambda _: any(s.question for s in pair.signers)):
        if referee.game.state.turn >= turn:
            break
        watch(pair)
        views.append(referee.game.view(ALICE, pair.signers[ALICE].secrets))
        for seat, signer in enumerate(pair.signers):
            if question := signer.question:
                pair.send(seat, signer.answer(answer(question, others, takes)))
    shapes = [
        [(s, len(r.encode()), [*payload_of(r)]) for s, r in step.items()] for step in referee.steps
    ]
    return pair, (shapes, views, [event.text(NAMES) for event in referee.game.events])


def held(pair):
    return {SET.names[face.kind].split()[0] for face in pair.signers[BOB].secrets.cards["hand"]}


@pytest.mark.slow
def test_which_card_is_taken_changes_no_step_length_or_view():
    first, seen = played_until(3)
    second, seen_instead = played_until(3, takes=lambda moves: moves[-1])
    assert first.signers[BOB].secrets.cards["hand"] != second.signers[BOB].secrets.cards["hand"]
    assert "looks at the top 3 cards" in " ".join(seen[2])
    assert seen == seen_instead


@pytest.mark.slow
def test_holding_cards_with_x_or_a_choice_changes_no_question_step_length_or_view():
    (dull, seen), (tricky, seen_instead) = played_until(3), played_until(3, TRICKY)
    assert "Statue" in held(dull)
    assert held(tricky) & {"Flood", "Fork"}
    assert "declines the effect" in " ".join(seen[2])
    assert seen == seen_instead


@pytest.mark.slow
def test_the_cards_seen_are_mixed_before_one_is_taken_and_no_later_coin_orders_the_rest():
    looked = []

    def watch(pair):
        piles = pair.referees[ALICE].lockstep.slots.piles
        looked.extend(piles.cards(Zone(BOB, LOOKED)))

    pair, _ = played_until(3, watch=watch)
    piles = pair.referees[ALICE].lockstep.slots.piles
    _, *under = piles.bags[Zone(BOB, DECK)]
    assert (len(looked), [*map(len, under)]) == (3, [1, 1])
    assert not {*looked} & {slot for zone in piles.bags for slot in piles.cards(zone)}
