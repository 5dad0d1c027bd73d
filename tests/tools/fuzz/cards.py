"""Card sets and deck lists, for every game that has them."""

import json

from tools.fuzz.checks import is_safe
from tools.fuzz.edits import Editor, places, scripts
from tools.fuzz.playing import set_up, tables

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
    sent = game.card_reader(unpack(pack(card_set.data), MAX_SET_VALUES), card_set.rules_version)
    assert sent.differences(card_set) == []
    playing = set_up(game, sent)
    for table in tables(playing, most_decisions):
        texts = table.decision().texts
        assert len(set(texts)) == len(texts)
    assert all(is_safe(event.text(["Alice", "Bob"])) for event in playing.events)
    return True


def small_sets(game):
    """Each starter deck with only its own cards, so that an edit is likely to be played."""
    whole = game.card_reader.built_in().data
    for deck in whole["deck"]:
        named = [each for at, key, _ in places(deck) for each in (key, at[key])]
        cards = [card for card in whole["card"] if card["name"] in named]
        small = {**whole, "deck": [deck], "card": cards}
        if "squad" in small:  # which may ask for what only other cards have
            held = [value for card in cards for value in card.values()]
            small["squad"] = [
                squad
                for squad in whole["squad"]
                if all(value in held for place in squad["places"] for value in place.values())
            ]
            small["format"] = [each for each in whole["format"] if "banned" not in each]
        yield small


def as_toml(value):
    if isinstance(value, dict):
        return "{" + ", ".join(f'"{key}" = {as_toml(item)}' for key, item in value.items()) + "}"
    return f"[{', '.join(map(as_toml, value))}]" if isinstance(value, list) else json.dumps(value)


class SetFiles:
    """The first byte picks a game, and the rest is TOML."""

    longest = 2**14
    words = ("1.5", "nan", "1979-05-27", "07:32:00", "true", "'''", "\\u202e", "0x", "[[", "\u201c")

    def seeds(self):
        for number, game in enumerate(DECK_GAMES):
            lines = (f"{key} = {as_toml(item)}\n" for key, item in next(small_sets(game)).items())
            yield bytes([number]) + "".join(lines).encode()

    def run(self, data):
        game = pick(DECK_GAMES, data)
        return accepts(game, lambda: game.card_reader.from_toml(data[1:]), 3)


class Sets:
    """The first byte picks a starter deck and its cards. The rest edits those, as a host could."""

    longest = 32

    def __init__(self, depth=80):
        self._depth, self._sets = depth, []
        for game in DECK_GAMES:
            editor = Editor(game.card_reader.built_in().data)
            self._sets += [(game, editor, small) for small in small_sets(game)]

    def seeds(self):
        return [bytes([n]) + script for n in range(len(self._sets)) for script in scripts(2)]

    def run(self, data):
        game, editor, tree = pick(self._sets, data)
        return accepts(game, lambda: game.card_reader(editor.edit(tree, data[1:])), self._depth)


class DeckLists:
    """The first byte picks a game, and the rest is the file."""

    longest = 4096
    words = ("x2", "(3)", " #", "//", "SB:", "*F*", "Group", "Qty", '"', " for ", "Hero:", "Leader")

    def __init__(self):
        self._questions = {}
        for game in DECK_GAMES:
            opening = (table.waiting[0] for table in tables(set_up(game), 9))
            self._questions[game] = next(each for each in opening if each.picks_deck)

    def seeds(self):
        for number, game in enumerate(DECK_GAMES):
            card_set = game.card_reader.built_in()
            a, b, c = card_set.names[:3]
            for text, encoding in (
                *((card_set.list_text(name), "utf-8") for name in card_set.decks),
                (f"My deck\nUnits (3)\n2x {a} (ABC) 12\n{b} x1 # so\n\nSideboard:\n1 {c}", "utf-8"),
                (f'sep=;\r\nCount;Name;Board\r\n2;"{a}";main\r\n1;{b}s;side\r\n', "cp1252"),
                (f"Group,Qty,Card\nCompany 1,1,{a}\nPlatoon: B,1,{b}\n,1,{c}\n", "utf-8-sig"),
                (f"[Main]\n{a}\t2\n// {b}\n", "utf-16"),
                (f"[metadata]\nName=A\n## Main\n- 2 [AB:1] {a}\n1 {b}|AB|1 [C d,E]\n", "utf-8"),
                (f'<deck><zone name="side"><card qty="2">{a}</card></zone></deck>', "utf-8"),
            ):
                yield bytes([number]) + text.encode(encoding, "replace")

    def run(self, data):
        game = pick(DECK_GAMES, data)
        found = game.card_reader.built_in().check_list(data[1:])
        assert all(is_safe(problem.message) for problem in found.problems + found.ignored)
        if not found.problems:  # or a deck that passed the check would be a foul in the match
            assert self._questions[game].objection(found.answer) is None
        return not found.problems
