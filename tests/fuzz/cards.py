"""Card sets and deck lists, for every game that has them."""

from fuzz.edits import Editor, scripts
from fuzz.playing import decisions

from facedown.engines.cardsets.fields import BadCardSet
from facedown.engines.catalog import GAMES
from facedown.engines.lists import read_list, write_list
from facedown.protocol.encoding import pack, unpack
from facedown.protocol.header import MAX_SET_VALUES

DECK_GAMES = [game for game in GAMES.values() if game.card_reader]


def pick(choices, data):
    return choices[sum(data[:1]) % len(choices)]


def accepts(game, read, most_decisions):
    """A set that can be read can also be shown, sent and played."""
    try:
        card_set = read()
    except BadCardSet as fault:
        assert str(fault).isprintable()  # noqa: PT017
        return False
    sent = game.card_reader(unpack(pack(card_set.data), MAX_SET_VALUES))
    assert sent.differences(card_set) == []
    playing = game(game.default_options(), sent)
    for _, decision in decisions(playing, most_decisions):
        assert len(set(decision.texts)) == len(decision.texts)
    assert all(event.text(["Alice", "Bob"]).isprintable() for event in playing.events)
    return True


class SetFiles:
    """The first byte picks a game, and the rest is TOML."""

    longest = 2**16

    def seeds(self):
        return [bytes([n]) + game.card_reader.built_in_toml() for n, game in enumerate(DECK_GAMES)]

    def run(self, data):
        game = pick(DECK_GAMES, data)
        return accepts(game, lambda: game.card_reader.from_toml(data[1:]), 3)


class Sets:
    """The first byte picks a starter deck and its cards. The rest edits those, as a host could."""

    longest = 128

    def __init__(self, depth=80):
        self._depth, self._sets = depth, []
        for game in DECK_GAMES:
            whole = game.card_reader.built_in().data
            editor = Editor(whole)
            for deck in whole["deck"]:
                cards = [card for card in whole["card"] if card["name"] in deck["cards"]]
                self._sets.append((game, editor, {**whole, "card": cards, "deck": [deck]}))

    def seeds(self):
        return [bytes([n]) + script for n in range(len(self._sets)) for script in scripts(2)]

    def run(self, data):
        game, editor, tree = pick(self._sets, data)
        return accepts(game, lambda: game.card_reader(editor.edit(tree, data[1:])), self._depth)


class DeckLists:
    """The first byte picks a game, and the rest is the file."""

    longest = 2048

    def seeds(self):
        for number, game in enumerate(DECK_GAMES):
            counts = next(iter(game.card_reader.built_in().decks.values())).counts
            a, b, c = list(counts)[:3]
            for text, encoding in (
                (write_list("Mine", counts), "utf-8"),
                (f"My deck\nUnits (3)\n2x {a} (ABC) 12\n{b} x1 # so\n\nSideboard:\n1 {c}", "utf-8"),
                (f'sep=;\r\nCount;Name;Board\r\n2;"{a}";main\r\n1;{b}s;side\r\n', "cp1252"),
                (f"[Main]\n{a}\t2\n// {b}\n", "utf-16"),
            ):
                yield bytes([number]) + text.encode(encoding, "replace")

    def run(self, data):
        card_set = pick(DECK_GAMES, data).card_reader.built_in()
        found = read_list(data[1:], card_set.names)
        problems = found.problems + card_set.deck_problems(found.entries)
        assert all(problem.message.isprintable() for problem in problems + found.ignored)
        counts = {entry.name: entry.count for entry in found.entries}
        again = read_list(write_list("", counts).encode(), card_set.names)
        assert {entry.name: entry.count for entry in again.entries} == counts
        return not problems
