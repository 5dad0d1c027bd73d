"""A card's text as a row of words, and the phrases that a grammar's quoted strings stand for."""

import re
from collections.abc import Iterator
from functools import lru_cache
from itertools import product
from typing import NamedTuple

from facedown.engines.file_text import fold

_SIGN = "[-+\u2212\u2013]"
_ASIDE = r"\([^()]*\)|\[[^][]*\]"
_WORD = re.compile(
    rf"""(?P<aside>{_ASIDE})
    | {_SIGN}?(?:\d+|x)\ ?/\ ?{_SIGN}?(?:\d+|x)\b
    | (?<!\w){_SIGN}(?:\d+|x)\b
    | (?P<hyphen>(?<=\w)-(?=\w))
    | \w[\w\u0300-\u036f]*(?:['\u2019`]\w*)*
    | [^\s{{}}\u200b\ufeff]""",
    re.VERBOSE | re.IGNORECASE,
)
_AFTER_A_KEYWORD = re.compile(
    r"(flying|reach|wall|haste|rebirth|barkskin \w+|cultivate \w+|bodyguard|clash|transpose"
    r"|unique|hardy|instant|environments)\W*$",
    re.IGNORECASE,
)
_A_RULE = re.compile(
    r"\b(only|except|excluding|other than|not|max|maximum|at most|up to|unless|instead|if)\b"
    r"|\b(can.?t|cannot|too|also|as well)\b|^(or|with|without|you control|for each|in this)\b"
    r"|\b(costs?|pay|spend|pitch) \d|^\d|^(permanently|until|this turn|rounded|at random|optional)",
    re.IGNORECASE,
)
_SURELY_A_RULE = re.compile(
    r"\b(once|twice|per turn)\b"
    r"|^(and|but|then|plus|except|unless|while|during|until|only (on|in|if|while|during))\b",
    re.IGNORECASE,
)
_ABOUT_BLOCKING = re.compile(r"flying|reach|wall|exhaust", re.IGNORECASE)


class UnreadableText(Exception):
    """Why, in a sentence for the card's owner."""


class Word(NamedTuple):
    text: str  # without case, accents or apostrophes
    start: int
    end: int
    begins_line: bool


def words_in(text: str) -> list[Word]:
    """Without its reminder text."""
    words: list[Word] = []
    at = 0
    while found := _WORD.search(text, at):
        start, at = found.span()
        if found.lastgroup == "aside" and not _is_reminder(text, start, at):
            at = start + 1
        elif found.lastgroup:
            continue
        gap = text[words[-1].end : start] if words else " "
        # A reminder may hold the full stop of the keyword before it.
        begins_line = gap != " " and (
            "\n" in gap or (gap.rstrip()[-1:] in (")", "]") and words[-1].text != ".")
        )
        words.append(Word(_plain(text[start:at]), start, at, begins_line))
    return words


@lru_cache(maxsize=2**12)
def _plain(word: str) -> str:
    return fold(word).replace("'", "").replace(" ", "")


def _is_reminder(text: str, start: int, end: int) -> bool:
    """Brackets may instead hold a cost or a limit, and dropping that would change the card."""
    inside = text[start + 1 : end - 1].strip()
    if " " not in inside or _SURELY_A_RULE.search(inside) or re.match(r"\d|.*\d \w+$", inside):
        return False
    if _follows_a_keyword(text, start):
        return True
    if "block" in inside and _ABOUT_BLOCKING.search(text, max(start - 60, 0), start):
        return True
    return not (_A_RULE.search(inside) or text[end : end + 3].lstrip().startswith(":"))


def _follows_a_keyword(text: str, start: int) -> bool:
    return bool(_AFTER_A_KEYWORD.search(text[max(start - 30, 0) : start]))


def doubtful_reminders(text: str) -> list[str]:
    """The brackets in a text that was read, apart from those that explain a keyword."""
    return [
        found[0]
        for found in re.finditer(_ASIDE, text)
        if _is_reminder(text, *found.span()) and not _follows_a_keyword(text, found.start())
    ]


def phrases(pattern: str) -> Iterator[tuple[str, ...]]:
    """`|` parts whole phrases, `/` parts the choices of one word, and `?` makes a word optional."""
    for phrase in pattern.split("|"):
        choices = [
            [*word.removesuffix("?").split("/"), *[""] * word.endswith("?")]
            for word in phrase.split()
        ]
        yield from (tuple(filter(None, each)) for each in product(*choices))
