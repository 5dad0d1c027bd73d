"""Matches in memory under the terms for fingerprints, registered fighters and leagues."""

from dataclasses import replace

from facedown.protocol.header import Fingerprints, LeagueGame, Registered
from facedown.protocol.proofs.fingerprint import Fingerprinted
from facedown.protocol.steps.choices import Flip

from support.pair import Pair, quick_terms, terms_for

SECRETS = (5).to_bytes(32, "little"), (6).to_bytes(32, "little")
FIGHTERS = (("fighter", "hikaru"),), (("fighter", "luc"),)


def with_fingerprints(terms, named=None):
    return replace(terms, fingerprints=Fingerprints(named))


def with_fighters(choices=FIGHTERS):
    return replace(terms_for(), registered=Registered(choices))


def in_league(terms, seed=0):
    """For the keys that `Pair(seed)` has."""
    keys = tuple(key.public_key().public_bytes_raw() for key in Pair(seed).keys)
    return replace(terms, league=LeagueGame(b"L" * 32, 2, 3, 1, keys))


def first_deck(terms):
    return next(iter(terms.new_game().decks().values()))


def opening(terms, seat, deck=None):
    return Fingerprinted.of(terms.new_game().card_set, deck or first_deck(terms), SECRETS[seat])


def naming_both(terms):
    return with_fingerprints(terms, tuple(opening(terms, seat).point for seat in (0, 1)))


def at_first_coin(referee):
    return isinstance(referee.lockstep.current, Flip) or referee.result is not None


class Proving(Pair):
    """Both seats bring the first deck, and those in `seats` have its fingerprint."""

    def __init__(self, terms, seats=(0, 1), seed=0):
        super().__init__(seed, terms)
        self.deck = first_deck(terms)
        for seat in seats:
            self.signers[seat].vault.fingerprinted = opening(terms, seat)

    def act(self, seat):
        if (question := self.signers[seat].question) and question.picks_deck:
            return self.send(seat, self.signers[seat].answer(self.deck))
        return super().act(seat)


def stating(game, seats=(0, 1)):
    return Proving(with_fingerprints(quick_terms(game)), seats)
