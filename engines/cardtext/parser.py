"""Parses a card's text with its game's grammar, or says where reading stopped."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import cache, lru_cache
from importlib.resources import files
from itertools import chain
from operator import attrgetter
from typing import Any, NamedTuple

from lark import Lark, Token, Tree, UnexpectedToken
from lark.lexer import Lexer

from facedown.engines.cardtext.lacking import what_the_rules_lack
from facedown.engines.cardtext.words import UnreadableText, phrases, words_in
from facedown.engines.wording import closest, did_you_mean, quoted

_END, _NEW_LINE, _OWN_NAME = "$END", "NEW_LINE", "OWN_NAME"
_NUMBERS = "zero one two three four five six seven eight nine ten eleven twelve".split()  # noqa: SIM905
_SHAPES = {
    "NUMBER": re.compile(rf"[0-9]{{1,4}}|x|{'|'.join(_NUMBERS)}"),
    "SIGNED": re.compile(r"[-+](?:[0-9]{1,4}|x)"),
    "CHANGES": re.compile(r"(?:[-+](?:[0-9]{1,4}|x)|0)/(?:[-+](?:[0-9]{1,4}|x)|0)"),
    "FIGURES": re.compile(r"[0-9]{1,4}/[0-9]{1,4}"),
    "SYMBOLS": re.compile(r"x?[0-9]{0,2}x?[wplfkg]{0,72}"),
}
_DESCRIBED = {
    _END: "the end of the text",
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
_FIRST_LISTED = ("joint", "trigger", "draws", "deals", "deed", "how", "noun", "gets")
_MOST_LISTED, _LONGEST_PHRASE = 14, 12

Phrase = tuple[str, ...]
ParserState = Any  # Lark leaves its methods untyped
_NO_WORDS: dict[Any, Any] = {}
_LENGTH = attrgetter("length")
_token = lru_cache(maxsize=2**12)(Token)


class _Reading(NamedTuple):
    """One way to take the next words."""

    terminal: str
    value: str
    length: int


class Lexicon:
    """Phrases, each with the terminals that it can be and its value as each."""

    def __init__(self, entries: Iterable[tuple[Phrase, str, str]]) -> None:
        self.of: dict[str, list[Phrase]] = {}
        self._tree: dict[Any, Any] = {}
        for phrase, terminal, value in dict.fromkeys(entries):
            self.of.setdefault(terminal, []).append(phrase)
            node = self._tree
            for word in phrase:
                node = node.setdefault(word, {})
            node.setdefault(None, []).append(_Reading(terminal, value, len(phrase)))

    @classmethod
    def of_names(cls, names: Mapping[str, Iterable[tuple[str, str]]]) -> "Lexicon":
        """For each terminal, its spellings with their values."""
        return cls(
            (tuple(word.text for word in words_in(spelling)), terminal, value)
            for terminal, pairs in names.items()
            for spelling, value in pairs
        )

    def readings(self, words: Sequence[str], at: int) -> list[_Reading]:
        node, found = self._tree, list[_Reading]()
        while at < len(words) and (node := node.get(words[at], _NO_WORDS)):
            found += node.get(None, ())
            at += 1
        return found


class _NoLexer(Lexer):
    """The search feeds the parser itself."""

    def __init__(self, settings: object) -> None: ...

    def lex(self, *_: object) -> Iterator[Token]:
        return iter(())


class _Grammar:
    def __init__(self, game: str) -> None:
        folder = files(__package__)
        text = "".join(folder.joinpath(f"{n}.lark").read_text("utf-8") for n in ("shared", game))
        # Strict, so that a conflict is an error and never silently loses a reading.
        self.lark = Lark(text, parser="lalr", lexer=_NoLexer, maybe_placeholders=False, strict=True)
        self.start: Any = self.lark.parse_interactive("")
        self.lexicon = Lexicon(
            (phrase, terminal.name, "")
            for terminal in self.lark.terminals
            for phrase in phrases(terminal.pattern.value)
        )
        # A verb is more likely to be what is missing than one of the many words for a card.
        rules = self.lark.rules
        first = [r.expansion[0] for name in _FIRST_LISTED for r in rules if r.origin.name == name]
        named = dict.fromkeys(
            str(each.name) for each in chain(first, *(r.expansion for r in rules))
        )
        self._order = [_END, *(name for name in named if name in (*_DESCRIBED, *self.lexicon.of))]
        self._accepted: dict[tuple[int, ...], list[str]] = {}

    def accepted(self, stack: tuple[int, ...], state: ParserState) -> list[str]:
        """Kept, since asking is slow and many rows fail in the same way."""
        if stack not in self._accepted:
            parser = self.start.copy()
            parser.parser_state = state
            self._accepted[stack] = [*filter(parser.accepts().__contains__, self._order)]
        return self._accepted[stack]


_grammar = cache(_Grammar)


def every_phrase(game: str) -> list[Phrase]:
    return [phrase for each in _grammar(game).lexicon.of.values() for phrase in each]


def parse(game: str, text: str, names: Lexicon, own_name: str) -> Tree[Token] | None:
    """`names` has the set's own words. None for a text with no rules. Raises UnreadableText."""
    search = _Search(_grammar(game), text, names, own_name)
    return search.tree() if search.words else None


@lru_cache(maxsize=2**12)
def _shapes_of(word: str) -> list[_Reading]:
    value = str(_NUMBERS.index(word)) if word in _NUMBERS else word
    return [_Reading(name, value, 1) for name, shape in _SHAPES.items() if shape.fullmatch(word)]


class _Search:
    """A word can be several terminals, so each is fed to a copy of the parser, the longest first.

    A place in the text is tried once in each state of the parser, which bounds the search.
    """

    def __init__(self, grammar: _Grammar, text: str, names: Lexicon, own_name: str) -> None:
        self._grammar, self._text, self._names = grammar, text, names
        self.words = words_in(text)
        self._texts = [word.text for word in self.words]
        whole = [word.text for word in words_in(own_name)]
        self._own_names = [whole[: whole.index(",")], whole] if "," in whole else [whole]
        self._tried: dict[tuple[int, tuple[int, ...]], ParserState] = {}

    def tree(self) -> Tree[Token]:
        untried = self._steps(self._grammar.start.parser_state, 0)
        while untried:
            state, at, (terminal, value, length) = untried.pop()
            state = state.copy(deepcopy_values=False)
            try:
                tree: Tree[Token] = state.feed_token(_token(terminal, value), terminal == _END)
            except UnexpectedToken:
                continue
            if terminal == _END:
                return tree
            untried += self._steps(state, at + length)
        raise UnreadableText(self._where_it_stopped())

    def _steps(self, state: ParserState, at: int) -> list[tuple[ParserState, int, _Reading]]:
        """The likeliest is last."""
        if (place := (at, tuple(state.state_stack))) in self._tried:
            return []
        self._tried[place] = state
        choices = state.parse_conf.states[state.position]
        return [(state, at, each) for each in self._readings(at) if each.terminal in choices]

    def _readings(self, at: int) -> list[_Reading]:
        texts = self._texts
        if at == len(texts):
            return [_Reading(_END, "", 0)]
        found = self._set_words(at) + self._grammar.lexicon.readings(texts, at)
        found += _shapes_of(texts[at])
        found.sort(key=_LENGTH)
        # Its own name is the least likely, since a card may be called "Draw" or "Enemy Soldier".
        for name in reversed(self._own_names):
            if name and texts[at : at + len(name)] == name:
                found.insert(0, _Reading(_OWN_NAME, "", len(name)))
        if self.words[at].begins_line:
            found.append(_Reading(_NEW_LINE, "", 0))
        return found

    def _set_words(self, at: int) -> list[_Reading]:
        """Where two differ only in accents or a plural, the one that was typed is the likelier."""

        def is_typed(reading: _Reading) -> bool:
            start, end = self.words[at].start, self.words[at + reading.length - 1].end
            return self._text[start:end].lower() == reading.value.lower()

        return sorted(self._names.readings(self._texts, at), key=is_typed)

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
        if near := closest(
            word.text,
            [each for each in expected if each[3:] and each.islower() and word.text[3:]],
            0.75,
        ):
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
        if is_a_name and "SUBTYPE" in expected:
            return f" No card has the subtype {quoted(typed)}, and it is not this card's name."
        return ""

    def _furthest(self) -> tuple[int, dict[str, str]]:
        """The first word that no reading took, and for each word that fits there, how to say it."""
        reach = max(at for at, _ in self._tried)
        found: dict[int, dict[str, str]] = {reach: {}}
        for (at, stack), state in reversed(self._tried.items()):
            if at < reach - _LONGEST_PHRASE:
                continue
            typed = self._texts[at : at + _LONGEST_PHRASE]
            for terminal in self._grammar.accepted(stack, state):
                if terminal in _DESCRIBED and at == reach:
                    found[at][terminal] = _DESCRIBED[terminal]
                said: dict[int, str] = {}  # one wording is enough for each terminal
                own = self._grammar.lexicon.of.get(terminal, [])
                for phrase in own or self._names.of.get(terminal, []):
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
