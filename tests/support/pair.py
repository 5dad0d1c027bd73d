"""Two seats of the real protocol, joined in memory, with every random byte seeded."""

import io
from collections import deque
from random import Random

from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PrivateKey

from facedown.engines.catalog import GAMES
from facedown.engines.decision import Decision
from facedown.protocol.header import Header, Hello, Terms, guest_hello, host_hello
from facedown.protocol.logfile import FORMAT_1
from facedown.protocol.referee import Referee
from facedown.protocol.signer import Signer
from facedown.protocol.verify.verifier import verify

NAMES = ("Alice", "Bob")


def terms_for(game="battlecon", clock="off"):
    rules = GAMES[game]
    return Terms.of(rules(rules.default_options()), rules.default_options(), clock)


def quick_terms(game):
    """The shortest format, and only the first deck's cards, which makes the proofs cheap."""
    rules = GAMES[game]
    if not (rules.card_reader and rules.has_play):
        return terms_for(game)
    options = rules.default_options() | dict(zip(["format"], rules.formats, strict=False))
    data = rules.card_reader.built_in().data
    deck = data["deck"][0]
    cards = [card for card in data["card"] if card["name"] in deck["cards"]]
    small = rules.card_reader({**data, "card": cards, "deck": [deck]})
    return Terms.of(rules(options, small), options, "off")


def log_of(records):
    return FORMAT_1.file(records)


def verify_bytes(data):
    return verify(io.BytesIO(data).read)


class Pair:
    """Nothing crosses the wire until `deliver` is called, so a test can order every message."""

    def __init__(self, seed=0, terms=None, names=NAMES):
        self.random = Random(seed)
        entropy = Random(f"entropy {seed}").randbytes
        self.keys = [Ed25519PrivateKey.from_private_bytes(entropy(32)) for _ in names]
        first = host_hello(self.keys[0], names[0], terms or terms_for(), entropy)
        log_format = Hello.read(first, 0).format
        second = guest_hello(self.keys[1], names[1], first, entropy, log_format=log_format)
        self.header = Header.read(first, second)
        self.referees = [Referee(self.header) for _ in names]
        self.signers = [Signer(self.referees[s], s, self.keys[s], entropy) for s in (0, 1)]
        self.wires = [deque(), deque()]  # records on their way to each seat
        self.answers = []  # (seat, answer), in the order given
        self.typed = []  # the same, as a player would type them

    def send(self, seat, signed):
        self.wires[1 - seat].append(signed.record)
        return signed.record

    def act(self, seat):
        """Sign the seat's next record, choosing at random if asked. None if it owes nothing."""
        signer = self.signers[seat]
        if signer.question is None:
            signed = signer.due()
            return signed and self.send(seat, signed)
        decision = Decision(signer.question, signer.sealed)
        while decision.moves:
            decision.pick(self.random.choice(decision.moves))
        self.answers.append((seat, decision.picks))
        self.typed.append((seat, ", ".join(map(decision.question.text, decision.picks))))
        return self.send(seat, signer.answer(decision.picks))

    def resign(self, seat):
        signed = self.signers[seat].resign()
        return signed and self.send(seat, signed)

    def deliver(self, seat):
        """Hand the seat all that is on its way to it."""
        while self.wires[seat]:
            self.referees[seat].receive_live(self.wires[seat].popleft())

    def play(self, until=lambda referee: False):
        """Play whole steps, to the closing signatures or until both seats stand at `until`."""
        while True:
            self.deliver(0)
            self.deliver(1)
            if until(self.referees[0]) or not any([self.act(0), self.act(1)]):
                return self

    def log(self, seat=0):
        return log_of(self.referees[seat].records())
