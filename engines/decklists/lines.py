"""A list with one card to a line, among comments, headings and a title."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from facedown.engines.decklists.forms import (
    barest,
    read_card,
    readings,
    uncommented,
    without_markdown,
)
from facedown.engines.decklists.name_index import NameIndex
from facedown.engines.decklists.results import BadLine, Findings, Listed
from facedown.engines.file_text import fold
from facedown.engines.wording import did_you_mean, quoted

MAIN = {"deck", "main", "main deck", "maindeck", "mainboard", "main board", "decklist", "deck list"}
ASIDE = {"sideboard", "side board", "side deck", "side", "sb", "maybeboard", "maybe board", "maybe"}
# Any other word is a heading only by its punctuation, or by a total that adds up.
KINDS = {
    "actions",
    "armies",
    "artifacts",
    "cards",
    "creatures",
    "enchantments",
    "environments",
    "equipment",
    "events",
    "instants",
    "items",
    "keeps",
    "lands",
    "modifications",
    "reactions",
    "rituals",
    "sorceries",
    "spells",
    "structures",
    "tactics",
    "units",
}

_SHOWN = 200  # as much of a bad line as is looked at
_COMMENT = ("#", "//")
_RULE = re.compile(r"[-=*_]{3,}|```\w*|~~~")  # Markdown's rules and fences
_ABOUT = ("about", "metadata")
_FACT = re.compile(r"(?:name|author|format)\s*[:=]|layout (?:main|sideboard):")
_FACT_IN_ABOUT = re.compile(r"name\b|[a-z ]{1,30}=")
_ASIDE_NOTE = re.compile(r"\s\[[^][]*?\b((?:side|maybe) ?board)[^][]*\]", re.IGNORECASE)
_NUMBER_FIRST = re.compile(r"\W*x?\d+x?\b")
_AROUND_A_NAME = " \t,;:.\"'*-=0123456789"
_TOTAL = re.compile(r"(.+?)(?: ?\((\d{1,5})(?: cards?)?\)|: ?(\d{1,5}))")


class Heading(NamedTuple):
    word: str  # folded
    marked: bool  # as in "[Main]" or "Spells:"
    total: int | None  # as in "Armies (24)"


def as_heading(line: str) -> Heading:
    """The parts of a line, supposing that it is a heading."""
    word, marked = _unmarked(without_markdown(fold(line)))
    total = None
    if counted := _TOTAL.fullmatch(word):
        total = int(counted[2] or counted[3])
        word, inside = _unmarked(counted[1])
        marked |= inside
    if (marked or total) and word.startswith(("sideboard ", "maybeboard ")):
        word = word.split()[0]
    return Heading(word, marked, total)


def _unmarked(text: str) -> tuple[str, bool]:
    if text.startswith("[") and text.endswith("]"):
        return text[1:-1].strip(), True
    return text.removesuffix(":").strip(), text.endswith(":")


def set_aside(section: str) -> str:
    return f"cards under {section} are not part of the list. Move them into it or delete them"


class LineReader:
    def __init__(self, lines: Sequence[str], names: NameIndex, found: Findings, *, preamble: bool):
        """In the preamble of a table, any line may be a title."""
        self._lines = [line.strip().strip("\ufeff\u200b").strip() for line in lines]
        self._names = names
        self._found = found
        self._preamble = preamble
        self._at_top = True
        self._aside: tuple[int, str] | None = None  # the sideboard heading that we are under
        self._aside_reported = False
        self._in_about = False  # under a heading for facts about the deck, such as its name
        self._cards: dict[str, tuple[str, int] | None] = {}

    def read(self) -> None:
        for number, line in enumerate(self._lines, 1):
            if not line:
                continue
            try:
                self._read_line(number, line)
            except BadLine as bad:
                self._at_top = False
                self._found.report(number, str(bad))

    def _card(self, line: str) -> tuple[str, int] | None:
        if line.startswith("#\t"):  # a written title, whatever the cards are called
            return None
        if line.startswith(_COMMENT) and not self._names.any_like_a_comment:
            return None
        if line not in self._cards:
            self._cards[line] = read_card(line, self._names, self._found.least_count)
        return self._cards[line]

    def _read_line(self, number: int, line: str) -> None:
        if card := self._card(line):
            self._add(Listed(number, *card))
        elif line.startswith(_COMMENT):
            self._read_comment(number, line[:_SHOWN])
            return
        elif (
            not line.strip(",; \t")
            or _RULE.fullmatch(line)
            or self._read_fact(number, line[:_SHOWN])
        ):  # as a spreadsheet's empty row
            return
        elif len(uncommented(line)) > _SHOWN:
            raise self._names.unknown(line)
        else:
            self._read_other(number, line[:_SHOWN].rstrip())
        self._at_top = False

    def _read_fact(self, number: int, line: str) -> bool:
        """Whether it is what an export says about the deck."""
        key = fold(line)
        if as_heading(line).word in _ABOUT and self._names.near_miss(key) is None:
            self._in_about = True
        elif not (_FACT.match(key) or (self._in_about and _FACT_IN_ABOUT.match(key))):
            return False
        self._found.ignore(number, f"took {quoted(line)} as a note about the deck")
        return True

    def _add(self, entry: Listed) -> None:
        self._in_about = False
        if self._aside is None:
            self._found.entries.append(entry)
        elif not self._aside_reported:
            self._aside_reported = True
            number, heading = self._aside
            self._found.report(number, set_aside(quoted(heading)))

    def _read_comment(self, number: int, line: str) -> None:
        if line.startswith("#\t"):
            return
        words = line.lstrip("#/")
        # Some exports write their sections as comments.
        if self._enter_section(number, line, as_heading(words)):
            return
        if self._names.any_like_a_comment and words[:1].strip():
            near = self._names.near_miss(barest(line).name)
            if near is not None and near.startswith(_COMMENT):
                raise _unknown_card(line, self._names)
            self._found.ignore(number, f"took {quoted(line)} as a comment")

    def _enter_section(self, number: int, line: str, heading: Heading) -> bool:
        if heading.word in MAIN:
            self._aside = None
        elif heading.word in ASIDE:
            self._aside, self._aside_reported = (number, line), False
        else:
            return False
        return True

    def _read_other(self, number: int, line: str) -> None:
        heading = as_heading(uncommented(line))
        if self._enter_section(number, line, heading):
            role = "a heading"
        elif fold(line).startswith("sb:"):
            raise BadLine(set_aside('"SB:"'))
        elif note := _ASIDE_NOTE.search(line):
            raise BadLine(set_aside(quoted(note[1])))
        elif _NUMBER_FIRST.match(fold(line)) or _card_in_row(line, self._names):
            raise _unknown_card(line, self._names)
        elif self._is_heading(number, heading):
            role = "a heading"
            self._refuse_near_miss(line, heading.word)
        elif (self._at_top or self._preamble) and barest(line).number is None:
            role = "the title"
            self._refuse_near_miss(line, barest(line).name.strip(_AROUND_A_NAME))
        else:
            raise _unknown_card(line, self._names)
        self._found.ignore(number, f"took {quoted(line)} as {role}")

    def _refuse_near_miss(self, line: str, word: str) -> None:
        for text in dict.fromkeys((line, word)):
            if (near := self._names.near_miss(text)) is not None:
                typed = quoted(barest(line).name)
                raise BadLine(f"no card is called {typed}.{did_you_mean(near)}")

    def _is_heading(self, number: int, heading: Heading) -> bool:
        if heading.word in KINDS:
            return True
        if heading.marked:
            return barest(heading.word).number is None
        return bool(heading.total) and heading.total == self._total_below(number)

    def _total_below(self, number: int) -> int | None:
        """How many cards are in the run after this line, if they differ from it in form."""
        total = 0
        for line in self._lines[number : number + 500]:
            try:
                card = self._card(line) if line else None
            except BadLine:
                return None
            if card:
                if not total and as_heading(uncommented(line)).total == card[1]:
                    return None
                total += card[1]
            elif _NUMBER_FIRST.match(line) and (typed := barest(line[:_SHOWN]).number):
                # A misspelt card still counts, or its heading would be blamed as well.
                total += int(typed) if typed.isdecimal() else 0
            elif line and not line.startswith(_COMMENT):
                break
        return total


def _card_in_row(line: str, names: NameIndex) -> str | None:
    """For a line such as "Orc,3", from a table that has no header."""
    cells = [cell.strip(' "') for cell in re.split("[,;]", line)]
    cards = (cell for cell in cells if cell in names.exact)
    return next(cards, None) if any(map(str.isdecimal, cells)) else None


def _unknown_card(line: str, names: NameIndex) -> BadLine:
    if card := _card_in_row(line, names):
        advice = 'a row of a table needs a header above it, with "Count" and "Name"'
        return BadLine(f"{advice}.{did_you_mean(card)}")
    bare = barest(line).name
    fuller = dict.fromkeys(way.name for way in readings(line) if way.name != bare)
    if names.find(bare) is not None:  # so the slip is in what looked like a note
        return names.unknown(*reversed(list(fuller)[:4]))
    return names.unknown(bare, *list(fuller)[:3])
