"""A command's words as players type them: quotes, lists, and names in part or in any case."""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cached_property
from itertools import accumulate, pairwise
from typing import Generic, Self, TypeVar

from facedown.engines.decklists.name_index import NameIndex
from facedown.engines.file_text import fold
from facedown.engines.wording import did_you_mean, quoted
from facedown.p2p.errors import UserError
from facedown.protocol.safe_text import printable

T = TypeVar("T")

MAX_NAME = 40
_MOST_PARTS = 8  # the words, or the commas, in one name
_QUOTED = re.compile(
    r"""(?<![^ :,=])(?:["\u201c]([^"\u201d]*)["\u201d]|'([^']* [^']*)')(?![^ ,])"""
)


class Unknown(UserError):
    """Nothing has that name."""


class Tokens(str):
    """A command or a part of one, without its quotes. A token is a word or a quoted phrase."""

    tokens: tuple[str, ...]

    def __new__(cls, *tokens: str) -> Self:
        words = super().__new__(cls, " ".join(tokens))
        words.tokens = tokens
        return words

    @property
    def quoted(self) -> bool:
        """Whether quotes hold any of its words together."""
        return any(" " in token for token in self.tokens)

    def between(self, start: int, stop: int | None = None) -> "Tokens":
        """Those tokens, without the empty ones that extra spaces leave at either end."""
        tokens = self.tokens[start:stop]
        filled = [at for at, token in enumerate(tokens) if token]
        return Tokens(*tokens[filled[0] : filled[-1] + 1]) if filled else Tokens()

    def pieces(self, *texts: str) -> Iterator["Tokens"]:
        """Each of these texts, which come in this order, as it was quoted here."""
        starts, end = [*accumulate(len(token) + 1 for token in self.tokens)], 0
        for text in texts:
            start = self.index(text, end)
            end = start + len(text)
            cuts = [start, *(at for at in starts if start < at <= end), end + 1]
            yield Tokens(*(self[left : right - 1] for left, right in pairwise(cuts)))


def tokenize(line: str) -> Tokens:
    tokens = [""]
    for at, text in enumerate(_QUOTED.split(line)):  # unquoted text, and then the two groups
        first, *rest = [text or ""] if at % 3 else text.split(" ")
        tokens[-1:] = [tokens[-1] + first, *rest]
    return Tokens(*tokens)


def key(text: str) -> str:
    return fold(text).replace('"', "").replace("'", "")


def halves(text: Tokens, *joins: str) -> Iterator[tuple[Tokens, Tokens]]:
    """Each way to cut the text at a joining word such as "to", from the last to the first."""
    cuts = [at for at, token in enumerate(text.tokens[:-1]) if token.lower() in joins]
    for at in cuts[::-1][:_MOST_PARTS]:
        yield text.between(0, at), text.between(at + 1)


def first_reading(cuts: Iterable[tuple[Tokens, Tokens]], read: Callable[[Tokens, Tokens], T]) -> T:
    """Names may hold joining words, so each cut is tried. The first one's complaint stands."""
    complaints = []
    for left, right in cuts:
        try:
            return read(left, right)
        except UserError as complaint:
            complaints.append(complaint)
    raise complaints[0]


def after(word: str, text: Tokens) -> Tokens | None:
    """The rest of the text, if it starts with this word."""
    return text.between(1) if text and text.tokens[0].lower() == word else None


def new_name(text: str, what: str) -> str:
    name = " ".join(text.split())
    if printable(name) != name:
        raise UserError(f"A {what} cannot hold control characters.")
    if "\ufffd" in name:  # a file with many of these is taken to be binary, even our own export
        raise UserError(f"That {what} has a character that could not be read. Type it again.")
    if not key(name).strip() or len(name) > MAX_NAME:
        raise UserError(f"A {what} has 1 to {MAX_NAME} characters.")
    return name


def listed(text: Tokens, is_name: Callable[[str], bool]) -> list[Tokens]:
    """The items between commas. Whole names may hold commas, or do without any between them."""
    items: list[Tokens] = []
    for item in text.pieces(*_runs(text.split(","), ",", is_name)):
        words = _runs(item.tokens, " ", is_name) if not is_name(item) else [item]
        items += item.pieces(*words) if all(map(is_name, words)) else [item]
    return items


def _runs(parts: Sequence[str], between: str, is_name: Callable[[str], bool]) -> list[str]:
    runs, at = [], 0
    while at < len(parts):
        ends = range(min(at + _MOST_PARTS, len(parts)), at + 1, -1)
        end = next((end for end in ends if is_name(between.join(parts[at:end]).strip())), at + 1)
        runs.append(between.join(parts[at:end]).strip())
        at = end
    return [run for run in runs if run]


def numbers_in(text: Tokens) -> list[Tokens]:
    """Empty unless the text is a list of numbers and nothing else."""
    numbers = text.replace(",", " ").split()
    return [*map(Tokens, numbers)] if "".join(numbers).isdecimal() and not text.quoted else []


def some(names: Sequence[str], most: int = 6) -> str:
    more = f" and {len(names) - most} more" if len(names) > most else ""
    return ", ".join(names[:most]) + more


def either(words: Sequence[str]) -> str:
    return " or ".join(filter(None, (", ".join(words[:-1]), words[-1])))


class Index(Generic[T]):
    """Things by name."""

    def __init__(self, named: Iterable[tuple[str, T]]) -> None:
        self.named: dict[str, list[tuple[str, T]]] = {}
        for name, thing in named:
            self.named.setdefault(key(name), []).append((name, thing))

    def exactly(self, text: str) -> list[tuple[str, T]]:
        return self.named.get(key(text), [])

    def partly(self, text: str) -> list[tuple[str, T]]:
        """Those with a word that starts with each word of the text."""
        names = list(self.named) if key(text) else []
        for word in key(text).split():
            names = [name for name in names if name.startswith(word) or f" {word}" in name]
        return [each for name in names for each in self.named[name]]

    @cached_property
    def spellings(self) -> NameIndex:
        return NameIndex(name for same in self.named.values() for name, _ in same)


def pick(text: str, what: str, *indexes: Index[T], label: Callable[[T], str] | None = None) -> T:
    """The one thing that the text names in whole or, failing that, in part."""
    if not text.strip():
        raise Unknown(f"Say which {what}.")
    found = [each for index in indexes for each in index.exactly(text)]
    found = found or [each for index in indexes for each in index.partly(text)]
    things = {thing: name for name, thing in found}
    if len(things) == 1:
        return found[0][1]
    if things:
        alike = len({key(name) for name in things.values()}) < len(things)
        names = [label(thing) if label and alike else name for thing, name in things.items()]
        raise UserError(f"{quoted(text)} could be {some(names)}. Say which.")
    near = next(filter(None, (index.spellings.near_miss(text) for index in indexes)), None)
    raise Unknown(f"No {what} is called {quoted(text)}.{did_you_mean(near)}")


def choose(text: str, what: str, names: Iterable[str]) -> str:
    """From a short list, which the complaint gives."""
    names = list(names)
    try:
        return pick(text, what, Index((name, name) for name in names))
    except Unknown as unknown:
        raise Unknown(f"{unknown} The choices are: {some(names, 24) or 'none'}.") from None
