"""A game's grammar: its phrases, and the steps of the LALR parser that Lark makes for it."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import cache, lru_cache
from importlib.resources import files
from itertools import chain
from typing import Any, NamedTuple

from lark import Lark, Token
from lark.lexer import Lexer
from lark.parsers.lalr_analysis import Shift

from facedown.engines.cardtext.parts import Node
from facedown.engines.cardtext.words import phrases, words_in

END = "$END"
_FIRST_LISTED = ("joint", "trigger", "draws", "deals", "deed", "how", "noun", "gets")
_NO_WORDS: dict[Any, Any] = {}

Phrase = tuple[str, ...]
Stack = tuple[int, ...]  # the parser's states, which are all that it knows of the words so far


class Reading(NamedTuple):
    """One way to take the next words."""

    terminal: str
    value: str
    length: int


class Step(NamedTuple):
    stack: Stack
    rules: list[tuple[str, int]]  # each that it completes, with its number of parts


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
            node.setdefault(None, []).append(Reading(terminal, value, len(phrase)))

    @classmethod
    def of_names(cls, names: Mapping[str, Iterable[tuple[str, str]]]) -> "Lexicon":
        """For each terminal, its spellings with their values."""
        return cls(
            (tuple(word.text for word in words_in(spelling)), terminal, value)
            for terminal, pairs in names.items()
            for spelling, value in pairs
        )

    def readings(self, words: Sequence[str], at: int) -> list[Reading]:
        found: list[Reading] = []
        node = self._tree
        while at < len(words) and (node := node.get(words[at], _NO_WORDS)):
            found += node.get(None, ())
            at += 1
        return found


class _NoLexer(Lexer):
    """The search in parser.py finds the terminals."""

    def __init__(self, settings: object) -> None: ...

    def lex(self, *_: object) -> Iterator[Token]:
        return iter(())


class Grammar:
    def __init__(self, game: str) -> None:
        folder = files(__package__)
        text = "".join(folder.joinpath(f"{n}.lark").read_text("utf-8") for n in ("shared", game))
        # Strict, so that a conflict is an error and never silently loses a reading.
        lark = Lark(text, parser="lalr", lexer=_NoLexer, maybe_placeholders=False, strict=True)
        self._table = lark.parse_interactive("").parser_state.parse_conf
        self.start: Stack = (self._table.start_state,)
        self.step = lru_cache(maxsize=2**16)(self._step)  # cards have many openings in common
        self.lexicon = Lexicon(
            (phrase, terminal.name, "")
            for terminal in lark.terminals
            for phrase in phrases(terminal.pattern.value)
        )
        self.words = {word for phrase in chain(*self.lexicon.of.values()) for word in phrase}
        # A verb is more likely to be what is missing than one of the many words for a card.
        rules = lark.rules
        first = [r.expansion[0] for name in _FIRST_LISTED for r in rules if r.origin.name == name]
        symbols = chain(first, *(rule.expansion for rule in rules))
        self._terminals = [END, *dict.fromkeys(str(each.name) for each in symbols if each.is_term)]
        self.accepted = lru_cache(maxsize=2**12)(self._accepted)

    def _step(self, stack: Stack, terminal: str) -> Step | None:
        """None if the terminal cannot come next."""
        states, completed = self._table.states, list[tuple[str, int]]()
        while terminal in states[stack[-1]]:
            action, rule = states[stack[-1]][terminal]
            if action is Shift:
                return Step((*stack, rule), completed)
            completed.append((str(rule.alias or rule.origin.name), len(rule.expansion)))
            stack = stack[: len(stack) - len(rule.expansion)]
            stack += (states[stack[-1]][rule.origin.name][1],)
            if terminal == END and stack[-1] == self._table.end_state:
                return Step(stack, completed)
        return None

    def _accepted(self, stack: Stack) -> list[str]:
        return [terminal for terminal in self._terminals if self._step(stack, terminal)]


grammar_of = cache(Grammar)


def tree_of(steps: Iterable[tuple[Reading, Step]]) -> Node:
    """The last step is that of END."""
    nodes: list[Node] = []
    for (terminal, value, _), (_, rules) in steps:
        for name, size in rules:
            start = len(nodes) - size
            nodes[start:] = [(name, nodes[start:])]
        nodes.append((terminal, value))
    return nodes[0]
