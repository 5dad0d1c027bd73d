"""Parses a card's text with its game's grammar, or says where reading stopped."""

import re
from collections.abc import Mapping
from functools import lru_cache
from operator import attrgetter

from facedown.engines.cardtext.grammar import (
    END,
    Grammar,
    Lexicon,
    Phrase,
    Reading,
    Stack,
    Step,
    grammar_of,
    tree_of,
)
from facedown.engines.cardtext.lacking import what_the_rules_lack
from facedown.engines.cardtext.parts import Node
from facedown.engines.cardtext.words import UnreadableText, words_in
from facedown.engines.wording import closest, did_you_mean, quoted

_NEW_LINE, _OWN_NAME = "NEW_LINE", "OWN_NAME"
_NUMBERS = "zero one two three four five six seven eight nine ten eleven twelve".split()  # noqa: SIM905
_SHAPES = {
    "NUMBER": re.compile(rf"[0-9]{{1,4}}|x|{'|'.join(_NUMBERS)}"),
    "SIGNED": re.compile(r"[-+](?:[0-9]{1,4}|x)"),
    "CHANGES": re.compile(r"(?:[-+](?:[0-9]{1,4}|x)|0)/(?:[-+](?:[0-9]{1,4}|x)|0)"),
    "FIGURES": re.compile(r"[0-9]{1,4}/[0-9]{1,4}"),
    "SYMBOLS": re.compile(r"x?[0-9]{0,2}x?[wplfkg]{0,72}"),
}
_DESCRIBED = {
    END: "the end of the text",
    "NUMBER": "a number",
    "SIGNED": "a change such as +2",
    "CHANGES": "a change such as +1/+1",
    "FIGURES": "figures such as 2/3",
    "SYMBOLS": "a cost such as 1W",
    "TOKEN": "a token's name",
    "COLOUR": "a colour",
    "SUBTYPE": "a subtype",
    "CLASS": "a class",
    "ARMY": "an army's name",
}
_MOST_LISTED, _LONGEST_PHRASE = 14, 12
_LENGTH = attrgetter("length")

_Place = tuple[int, Stack]  # a word, and the parser as it comes to that word


def parse(game: str, text: str, names: Lexicon, own_name: str) -> Node | None:
    """`names` has the set's own words. None for a text with no rules. Raises UnreadableText."""
    search = _Search(grammar_of(game), text, names, own_name)
    return search.tree() if search.words else None


@lru_cache(maxsize=2**12)
def _shapes_of(word: str) -> list[Reading]:
    value = str(_NUMBERS.index(word)) if word in _NUMBERS else word
    return [Reading(name, value, 1) for name, shape in _SHAPES.items() if shape.fullmatch(word)]


class _Search:
    """A word can be several terminals, so the parser tries each, the longest first.

    A place in the text is tried once in each state of the parser, which bounds the search.
    """

    def __init__(self, grammar: Grammar, text: str, names: Lexicon, own_name: str) -> None:
        self._grammar, self._text, self._names = grammar, text, names
        self.words = words_in(text)
        self._texts = [word.text for word in self.words]
        whole = [word.text for word in words_in(own_name)]
        self._own_names = [whole, whole[: whole.index(",")]] if "," in whole else [whole]
        self._tried: dict[_Place, None] = {}

    def tree(self) -> Node:
        readings: dict[int, list[Reading]] = {}
        path: list[tuple[Reading, Step]] = []
        untried: list[tuple[int, int, Reading, Step]] = []  # after so many steps and words
        at, stack, take = 0, self._grammar.start, self._grammar.step
        while True:
            if (at, stack) not in self._tried:
                self._tried[at, stack] = None
                for reading in readings.get(at) or readings.setdefault(at, self._readings(at)):
                    if step := take(stack, reading.terminal):
                        untried.append((len(path), at, reading, step))
            if not untried:
                raise UnreadableText(self._where_it_stopped())
            depth, at, reading, step = untried.pop()
            path[depth:] = [(reading, step)]
            if reading.terminal == END:
                return tree_of(path)
            at, stack = at + reading.length, step.stack

    def _readings(self, at: int) -> list[Reading]:
        """The likeliest is last."""
        texts = self._texts
        if at == len(texts):
            return [Reading(END, "", 0)]
        found = self._names.readings(texts, at)
        if found:  # where two differ only in accents or a plural, the one typed is the likelier
            found.sort(key=lambda reading: self._typed(at, reading) == reading.value.lower())
        found += self._grammar.lexicon.readings(texts, at) + _shapes_of(texts[at])
        found.sort(key=_LENGTH)
        # Its own name is the least likely, since a card may be called "Draw" or "Enemy Soldier".
        for name in self._own_names:
            if name and texts[at] == name[0] and texts[at : at + len(name)] == name:
                found.insert(0, Reading(_OWN_NAME, "", len(name)))
        if self.words[at].begins_line:
            found.append(Reading(_NEW_LINE, "", 0))
        return found

    def _typed(self, at: int, reading: Reading) -> str:
        return self._text[self.words[at].start : self.words[at + reading.length - 1].end].lower()

    def _where_it_stopped(self) -> str:
        stop, expected = self._furthest()
        listed = list(dict.fromkeys(expected.values()))
        more = ", and more" * (len(listed) > _MOST_LISTED)
        could = f"Next could come: {', '.join(listed[:_MOST_LISTED])}{more}."
        if self._texts[stop:] in ([], ["."]):
            return f"the text ends too soon. {could}"
        rest = self._text[self.words[stop].start :]
        rest = quoted(rest.strip(". ") or rest)
        rest = f"the full stop before {rest}" if self._texts[stop] == "." else rest
        return f"reading stopped at {rest}.{self._hint(stop, expected)} {could}"

    def _hint(self, stop: int, expected: Mapping[str, str]) -> str:
        word = self.words[stop]
        typed = self._text[word.start : word.end]
        could_be_a_slip = word.text[3:] and word.text not in self._grammar.words
        fitting = [each for each in expected if each[3:] and each.islower()]
        if near := could_be_a_slip and closest(word.text, fitting, 0.75):
            return did_you_mean(near)
        before = " ".join(self._texts[max(stop - 9, 0) : stop]).rpartition(".")[2]
        after = " ".join(self._texts[stop:]).partition(".")[0]
        if typed not in ("(", "[") and (lacking := what_the_rules_lack(f"{before} {after}")):
            return f" The rules have no words for {lacking}."
        if typed in ("(", "["):
            return " These brackets seem to hold a rule. If they hold only a reminder, delete it."
        if stop == 0:
            return ' If this is flavour text, move it to "flavour".'
        if "TOKEN" in expected and typed.istitle():
            return f' The set has no token called {quoted(typed)}: add a card of type "token".'
        is_a_name = typed.istitle() and not word.begins_line and self.words[stop - 1].text.isalpha()
        if is_a_name and "SUBTYPE" in expected and word.text not in self._grammar.words:
            return f" No card has the subtype {quoted(typed)}, and it is not this card's name."
        return ""

    def _furthest(self) -> tuple[int, dict[str, str]]:
        """The first word that no reading took, and for each word that fits there, how to say it."""
        reach = max(at for at, _ in self._tried)
        found: dict[int, dict[str, str]] = {reach: {}}
        for at, stack in reversed(self._tried):
            if at < reach - _LONGEST_PHRASE:
                continue
            typed = self._texts[at : at + _LONGEST_PHRASE]
            for terminal in self._grammar.accepted(stack):
                if terminal in _DESCRIBED and at == reach:
                    found[at][terminal] = _DESCRIBED[terminal]
                said: dict[int, str] = {}  # one wording is enough for each terminal
                own = self._grammar.lexicon.of.get(terminal, [])
                for phrase in own or self._names.of.get(terminal, []) * (terminal in _DESCRIBED):
                    same = 0
                    while same < min(len(phrase), len(typed)) and phrase[same] == typed[same]:
                        same += 1
                    if same < len(phrase) and at + same >= reach:
                        wording = _written(phrase[same:]) if own else _DESCRIBED[terminal]
                        wording = said.setdefault(same, wording)
                        found.setdefault(at + same, {}).setdefault(phrase[same], wording)
        stop = max(found)
        return stop, found[stop]


def _written(phrase: Phrase) -> str:
    words = re.sub(r" (?=[,:.])", "", " ".join(phrase))
    return quoted(re.sub(r"\b(owner|opponent|city|card|player|army)s (?=[a-z])", r"\1's ", words))
