"""Card sets and deck lists, for every game that has them."""

from fuzz.checks import is_safe
from fuzz.edits import Editor, places, scripts
from fuzz.playing import decisions, set_up

from facedown.engines.cardsets.fields import BadCardSet
from facedown.engines.catalog import GAMES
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
        assert is_safe(str(fault))  # noqa: PT017
        return False
    sent = game.card_reader(unpack(pack(card_set.data), MAX_SET_VALUES))
    assert sent.differences(card_set) == []
    playing = set_up(game, sent)
    for _, decision in decisions(playing, most_decisions):
        assert len(set(decision.texts)) == len(decision.texts)
    assert all(is_safe(event.text(["Alice", "Bob"])) for event in playing.events)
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

    longest = 32

    def __init__(self, depth=80):
        self._depth, self._sets = depth, []
        for game in DECK_GAMES:
            whole = game.card_reader.built_in().data
            editor = Editor(whole)
            for deck in whole["deck"]:
                tree = {**whole, "deck": [deck]}
                named = [each for at, key, _ in places(deck) for each in (key, at[key])]
                small = {**tree, "card": [card for card in whole["card"] if card["name"] in named]}
                try:
                    game.card_reader(small)
                except BadCardSet:  # these cards name others
                    small = tree
                self._sets.append((game, editor, small))

    def seeds(self):
        return [bytes([n]) + script for n in range(len(self._sets)) for script in scripts(2)]

    def run(self, data):
        game, editor, tree = pick(self._sets, data)
        return accepts(game, lambda: game.card_reader(editor.edit(tree, data[1:])), self._depth)


class DeckLists:
    """The first byte picks a game, and the rest is the file."""

    longest = 4096

    def __init__(self):
        self._questions = {}
        for game in DECK_GAMES:
            opening = (decision.question for _, decision in decisions(set_up(game), 9))
            self._questions[game] = next(each for each in opening if each.picks_deck)

    def seeds(self):
        for number, game in enumerate(DECK_GAMES):
            card_set = game.card_reader.built_in()
            a, b, c = card_set.names[:3]
            for text, encoding in (
                *((card_set.list_text(name), "utf-8") for name in card_set.decks),
                (f"My deck\nUnits (3)\n2x {a} (ABC) 12\n{b} x1 # so\n\nSideboard:\n1 {c}", "utf-8"),
                (f'sep=;\r\nCount;Name;Board\r\n2;"{a}";main\r\n1;{b}s;side\r\n', "cp1252"),
                (f"[Main]\n{a}\t2\n// {b}\n", "utf-16"),
            ):
                yield bytes([number]) + text.encode(encoding, "replace")

    def run(self, data):
        game = pick(DECK_GAMES, data)
        found = game.card_reader.built_in().check_list(data[1:])
        assert all(is_safe(problem.message) for problem in found.problems + found.ignored)
        if not found.problems:  # or a deck that passed the check would be a foul in the match
            assert self._questions[game].objection(found.answer) is None
        return not found.problems
