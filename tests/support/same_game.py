"""Makes every live match of the crash suite the same match, down to its bytes where it can.

The same moves let a crash point be named in advance. The same bytes make the proofs cheap, since
their arithmetic is remembered.
"""

import secrets
from functools import cache
from random import Random

from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PrivateKey

from facedown.engines.catalog import GAMES
from facedown.p2p.start import host, join
from facedown.p2p.storage import saved_match
from facedown.protocol import header
from facedown.protocol.hashing import Tags
from facedown.protocol.signer import Signer
from facedown.protocol.steps.vault import Vault

from support.pair import Pair, quick_terms

SHORT_ENOUGH = 50  # steps


class Luck:
    """One side's random bytes, through all its crashes."""

    def __init__(self, seat):
        self._seat, self._used = seat, set()

    def for_(self, purpose):
        """Seeded only the first time, so that anything signed twice would differ."""
        if purpose in self._used:
            return secrets.token_bytes
        self._used.add(purpose)
        return Random(f"{self._seat} {purpose}").randbytes


def chooser(seed, seat, step):
    return Random(f"{seed} {seat} {step}")


@cache
def short_match(game):
    """A seed for `chooser` that ends the game early, so that every point can be tried."""
    if GAMES[game].card_reader:
        return 0  # its proofs make the search cost more than it saves

    class Scripted(Pair):
        def act(self, seat):
            self.random = chooser(seed, seat, self.referees[seat].lockstep.step)
            return super().act(seat)

    lengths = {}
    for seed in range(25):
        pair = Scripted(terms=quick_terms(game))
        pair.play(lambda referee: len(referee.steps) > min(lengths.values(), default=10**6))
        lengths[seed] = len(pair.referees[0].steps)
        if lengths[seed] <= SHORT_ENOUGH:
            break
    return min(lengths, key=lengths.get)


def play_the_same_game(monkeypatch, luck):
    """`luck()` is the Luck of the side that is running."""

    def new_key():
        return Ed25519PrivateKey.from_private_bytes(luck().for_("key")(32))

    def greeting(hello):
        return lambda *arguments, **more: hello(*arguments, luck().for_("hello"), **more)

    def signer(referee, seat, key):
        for_step = cache(luck().for_)
        return Signer(referee, seat, key, lambda size: for_step(referee.lockstep.step)(size))

    monkeypatch.setattr(Ed25519PrivateKey, "generate", new_key)
    monkeypatch.setattr(host, "host_hello", greeting(header.host_hello))
    monkeypatch.setattr(join, "guest_hello", greeting(header.guest_hello))
    monkeypatch.setattr(saved_match, "Signer", signer)
    monkeypatch.setattr(Tags, "coin_seed", lambda tags, match, k, values: tags.hash("test", k))
    monkeypatch.setattr(Vault, "shuffled", lambda vault, items: list(items))
