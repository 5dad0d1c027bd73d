"""Soldiers over the real protocol with a small card set, and a client that checks nothing."""

from functools import cache

from facedown.engines.cardsets.deck_choice import starter_answer
from facedown.engines.questions import DONE, PASS
from facedown.engines.soldiers.card_set import SoldiersSet
from facedown.engines.soldiers.game import Soldiers
from facedown.protocol.header import Terms
from facedown.protocol.signer import Signed

from support.forgery import ALICE, BOB, entry
from support.pair import Pair


def _cards(name, count, **fields):
    return [{"name": f"{name} {n}", "colour": "red", **fields} for n in "ABCDE"[:count]]


def _does(when, **effect):
    return [{"when": when, "effects": [effect]}]


_DECKED = [
    *_cards("Soldier", 5, type="soldier", rank=3),
    *_cards("Purge", 3, type="enhancement", ability=_does("flip", do="discard", amount=9)),
    *_cards("Map", 3, type="enhancement", ability=_does("flip", do="search", find="soldier")),
    *_cards("Trick", 3, type="counter attack", ability=_does("played", do="draw", amount=1)),
]
DECK = {card["name"]: 3 for card in _DECKED} | {"Trick C": 1}
SET_DATA = {
    "version": 1,
    "game": "soldiers",
    "name": "Small",
    "colours": ["red"],
    "card": _DECKED + _cards("Guard", 1, type="soldier", rank=5, keywords=["bodyguard"]),
    "deck": [{"name": "Only", "cards": DECK}],
}
SET = SoldiersSet(SET_DATA)
OPTIONS = {"format": "blitz"}
TERMS = Terms.of(Soldiers(OPTIONS, SET), OPTIONS, "off")
STARTER = starter_answer("Only")


def sort_of(face):
    return SET.names[face.kind].split()[0]


class Match(Pair):
    def __init__(self, seed=0):
        super().__init__(seed, TERMS)
        self.seed, self.history = seed, []

    def send(self, seat, signed):
        self.history.append((seat, signed))
        return super().send(seat, signed)

    def copy(self):
        """The same match again, without the cost of its proofs."""
        twin = type(self)(self.seed)
        with twin.referees[ALICE].trusting_proofs(), twin.referees[BOB].trusting_proofs():
            for seat, signed in self.history:
                twin.send(seat, twin.signers[seat].adopt(signed))
                twin.deliver(1 - seat)
        return twin

    def lockstep(self, seat=BOB):
        return self.referees[seat].lockstep

    def position(self, seat, sort):
        return [sort_of(face) for face in self.signers[seat].question.hand].index(sort)

    def answer(self, seat, *picks):
        self.send(seat, self.signers[seat].answer(picks))

    def settle(self):
        """Play whole steps until one asks a player something."""
        return self.play(until=lambda _: any(signer.question for signer in self.signers))

    def both(self, alice, bob):
        self.answer(ALICE, *alice)
        self.answer(BOB, *bob)
        return self

    def until(self, kind):
        return self.play(until=lambda referee: isinstance(referee.lockstep.current, kind))

    def adding(self, seat, sort):
        return [("add", self.position(seat, sort)), DONE]

    def drafting(self, seat, sort):
        return [("draft", self.position(seat, sort))]

    def payload(self, seat, *picks):
        """What the seat's client would write, were it to check nothing."""
        return self.signers[seat].payload(picks)

    def sign(self, seat, payload):
        signer = self.signers[seat]
        self.send(seat, signer.adopt(Signed(entry(self, seat, payload), signer.vault.fresh)))


@cache
def _dealt():
    for seed in range(50):
        match = Match(seed).both(STARTER, STARTER).settle()
        hands = [{*map(sort_of, signer.question.hand)} for signer in match.signers]
        if hands[ALICE] >= {"Soldier", "Purge"} and len(hands[BOB]) == 4:
            return match
    raise AssertionError("no such deal")


def at_mulligan():
    """Alice holds a Soldier and a Purge, and Bob holds every sort of card in the deck."""
    return _dealt().copy()


def at_arsenal():
    return at_mulligan().both([PASS], [PASS]).settle()


@cache
def _at_draft():
    return at_arsenal().both([PASS], [PASS]).settle()


def at_draft():
    return _at_draft().copy()
