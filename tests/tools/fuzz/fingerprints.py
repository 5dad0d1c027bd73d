"""A deck that a stranger has published, with its fingerprint's secret."""

import json
import shutil
import weakref
from pathlib import Path
from tempfile import mkdtemp

from facedown.p2p.errors import UserError
from facedown.p2p.storage.fingerprints import FalseList, FingerprintFile, counts_of

from support.fingerprints import SECRETS, first_deck, opening
from support.pair import quick_terms


class PublishedDecks:
    longest = 2048

    def __init__(self):
        terms = quick_terms("keeps")
        self._set, own = terms.new_game().card_set, opening(terms, 0)
        cards = counts_of(self._set, first_deck(terms))
        self._true = FingerprintFile("keeps", own.bases.card_set, own.point, cards, SECRETS[0])
        self._folder = Path(mkdtemp())
        weakref.finalize(self, shutil.rmtree, self._folder)

    def seeds(self):
        return [json.dumps(self._true.as_map()).encode()]

    def run(self, data):
        (path := self._folder / "deck.json").write_bytes(data)
        try:
            (found := FingerprintFile.read(path)).opened(self._set)
        except (UserError, FalseList):
            return False
        assert found.point != self._true.point or found.cards == self._true.cards
        return True
