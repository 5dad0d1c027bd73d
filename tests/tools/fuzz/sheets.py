"""Cards as their owners type them: a text, and a sheet."""

import csv
import io

from tools.fuzz.cards import DECK_GAMES, accepts, pick, small_sets
from tools.fuzz.checks import is_safe

from facedown.engines.cardfiles.export import example_sheet, write_sheet
from facedown.engines.cardsets.fields import BadCardSet
from facedown.engines.cardtext.grammar import grammar_of
from facedown.engines.cardtext.words import UnreadableText

from support.sheets import TYPES, card_saying, set_of
from support.workbooks import workbook

KINDS = [(game, kind) for game in TYPES for kind in TYPES[game]]


class Texts:
    """The first byte picks a game and a type of card, and the rest is the card's text."""

    longest = 400

    @property
    def words(self):
        lists = [each for game in TYPES for each in grammar_of(game).lexicon.of.values()]
        return sorted({f" {' '.join(phrase)} " for phrases in lists for phrase in phrases})

    def seeds(self):
        for game in TYPES:
            for row in csv.reader(io.StringIO(example_sheet(game).decode())):
                if row[3:] and (game, row[1]) in KINDS:
                    yield bytes([KINDS.index((game, row[1]))]) + row[-4].encode()

    def run(self, data):
        game, kind = pick(KINDS, data)
        try:
            card = card_saying(game, kind, data[1:].decode(errors="replace"))
        except (UnreadableText, BadCardSet) as fault:
            assert is_safe(str(fault))  # noqa: PT017
            return False
        again = card_saying(game, kind, card.text)
        assert (again.text, again.abilities) == (card.text, card.abilities)
        return True


class Sheets:
    """The first byte picks a game, and the rest is a CSV file or a workbook."""

    longest = 2**14
    words = (
        "deck: ",
        "#deck,",
        "#squad,",
        "#subtypes,",
        "token",
        "sep=;\n",
        "=1",
        "'-",
        " - ",
        '""',
    )

    def seeds(self):
        for number, game in enumerate(DECK_GAMES):
            own = write_sheet(game.card_reader(next(small_sets(game))), {})
            yield bytes([number]) + own
            rows = list(csv.reader(io.StringIO((example_sheet(game.name) or own).decode())))
            yield bytes([number]) + workbook(rows)
            if example := example_sheet(game.name):
                yield bytes([number]) + example
                yield bytes([number]) + example.replace(b"deck", b"more")

    def run(self, data):
        game = pick(DECK_GAMES, data)

        def read():
            try:
                return set_of(game.name, data[1:])
            except BadCardSet as fault:  # a line for each fault
                raise BadCardSet(str(fault).replace("\n", " ")) from None

        return accepts(game, read, 3)
