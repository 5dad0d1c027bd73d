"""Bob runs a modified client. Each cheat is his foul, live and in Alice's log."""

from functools import cache
from random import Random

import pytest

from facedown.engines.cardsets.deck_choice import starter_answer
from facedown.engines.decision import Decision
from facedown.engines.keeps.card_set import KeepsSet
from facedown.engines.keeps.choices.combat import BlockChoice
from facedown.engines.keeps.game import Keeps
from facedown.engines.move_text import read_picks
from facedown.engines.questions import DONE
from facedown.protocol.header import Terms
from facedown.protocol.steps.cards import ShowCards

from support.cheats import Match
from support.forgery import ALICE, BOB, blame, entry, judged
from support.keeps import army, each_decision, pool
from support.pair import Pair

KEEPS = [
    {"name": name, "type": "keep", "colour": "gold", "cost": {"any": price}}
    for name, price in (("Hut", 1), ("Fort", 9), ("Palace", 9))
]
ARMIES = [army(f"Grunt {letter}", 1, 9) for letter in "ABCDEFGHIJKLMN"]
COUNTS = {card["name"]: 3 for card in ARMIES} | {card["name"]: 1 for card in KEEPS}
SET = KeepsSet(
    {
        "version": 1,
        "game": "keeps",
        "name": "Small",
        "card": ARMIES + KEEPS,
        "deck": [{"name": "Only", "cards": COUNTS}],
    }
)


class State(Match):
    def __init__(self, seed=0):
        Pair.__init__(self, seed, Terms.of(Keeps({}, SET), {}, "off"))
        self.seed, self.history = seed, []

    def says(self, seat, *lines):
        for line in lines:
            decision = Decision(self.settle().signers[seat].question, None)
            self.answer(seat, *read_picks(decision, line))
        return self

    def asking(self, seat):
        """The other player ends their turn, if it is theirs."""
        if not self.settle().signers[seat].question:
            self.says(1 - seat, "end").settle()
        return self

    def offered(self, seat, verb):
        moves = Decision(self.settle().signers[seat].question, None).moves
        return next(move for move in moves if move[0] == verb)

    def builds(self, seat):
        self.asking(seat).answer(seat, self.offered(seat, "resource"))
        return self.settle()

    def summons(self, seat):
        self.builds(seat).answer(seat, self.offered(seat, "play"), ("lane", 1))
        return self.says(seat, "end")


@cache
def _placed():
    places = [("place", SET.kinds[card["name"]]) for card in KEEPS]
    return State().both(*[starter_answer("Only")] * 2).settle().both(places, places).settle()


def placed():
    """Both have the Hut in lane 1."""
    return _placed().copy()


def caught(match, payload, rule):
    assert match.referees[ALICE].foul is None
    report = judged(match, ALICE, entry(match, BOB, payload))
    assert blame(report) == ("foul", BOB, ALICE)
    assert rule in report.reason


@pytest.mark.parametrize(
    ("payment", "rule"),
    [
        (pool(""), "a payment of 0 does not pay for 1 of any colour"),
        (pool("W"), "the payment takes 1 Weapons and they have 0"),
        ((-1, 0, 0, 0, 0, 1, 0), "not an amount of each kind of mana"),
        ((), "not an amount of each kind of mana"),
    ],
)
def test_a_false_payment(payment, rule):
    match = placed().builds(BOB)
    caught(match, match.payload(BOB, ("play", 0, *payment), ("lane", 1)), rule)


def test_a_second_resource():
    match = placed().builds(BOB)
    caught(match, match.payload(BOB, ("resource", 0)), "only one resource may be played in a turn")


def activating(lane):
    match = placed().builds(BOB)
    match.sign(BOB, match.payload(BOB, ("activate", lane, *pool("G"))))
    return match.until(ShowCards)


def test_a_false_payment_for_a_keep_is_caught_when_the_keep_is_shown():
    match = activating(2)
    caught(match, match.payload(BOB), "1 Gold does not pay for 9 of any colour")


def test_a_keep_that_was_not_the_one_placed():
    honest = activating(1)
    hut = honest.payload(BOB)
    honest.sign(BOB, hut)
    assert honest.settle().referees[ALICE].game.state.sides[BOB].keeps[0].card.name == "Hut"
    match = activating(2)
    caught(
        match,
        match.payload(BOB) | {"cards": hut["cards"]},
        "a card was shown that is not the one that was hidden there",
    )


def test_a_block_by_an_exhausted_army():
    match = placed().summons(BOB).summons(ALICE)
    match.settle().answer(BOB, DONE)
    match.summons(BOB).says(ALICE, "done", "end")
    match.answer(BOB, match.offered(BOB, "attack"), DONE)
    match.says(ALICE, "done").says(BOB, "end").says(ALICE, "attack all, done").settle()
    state = match.referees[BOB].game.state
    assert isinstance(match.signers[BOB].question, BlockChoice)
    block = ("block", state.sides[BOB].armies[0].id, state.sides[ALICE].armies[0].id)
    caught(match, match.payload(BOB, block, DONE), "an exhausted army cannot block")


def test_odd_choices_crash_no_question():
    random, verdicts = Random(0), []
    verbs = [
        "pass",
        "done",
        "play",
        "resource",
        "rebirth",
        "activate",
        "lane",
        "target",
        "attack",
        "block",
        "take",
        "discard",
    ]
    parts = [*verbs[:3], "1", -1, 0, 0, 0, 1, 1, 2, 3, 4, 7, 9, 2**64 - 1]

    def mangled(move):
        move = [random.choice(parts) if random.random() < 0.2 else part for part in move]
        odd = [random.choice(verbs), *random.choices(parts, k=random.choice([0, 1, 2, 8]))]
        return tuple(random.choice([move, move, move[:-1], [*move, 0], odd]))

    for _, decision in each_decision(Keeps({}), random, decks=["Academy", "Nightfall"]):
        mover = decision.question
        for _ in range(12 * (len(decision.moves) > 1)):
            picks = [*decision.picks, *random.choices(decision.moves, k=random.randint(1, 2))]
            answer = (*decision.picks, *map(mangled, picks[len(decision.picks) :]))
            shown = mover.positions(answer)
            checker = mover.seeing([f if at in shown else None for at, f in enumerate(mover.hand)])
            checker.peeked = ()
            verdicts.append(checker.objection(answer) is None)
    assert verdicts.count(False) > 1000 > verdicts.count(True) > 0
