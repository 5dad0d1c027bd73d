"""Reads a deck file: Muster's own headings, with the cards left to the reader of every list."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from facedown.engines.decklists import CardList, Listed, Problem
from facedown.engines.decklists.name_index import NameIndex
from facedown.engines.decklists.reader import lines_of, read_list
from facedown.engines.decklists.results import BadLine
from facedown.engines.decklists.spreadsheets import MAX_COLUMNS, NAME_LABELS, Header, find_header
from facedown.engines.file_text import Unreadable, fold
from facedown.engines.muster.cards import Card
from facedown.engines.muster.deck_file.headings import LONGEST, Heading, read_heading
from facedown.engines.muster.deck_file.outline import TAKES_A_CARD, Outline
from facedown.engines.muster.deck_file.writer import DECK_VERSION
from facedown.engines.muster.groups import Deck, Post
from facedown.engines.muster.violations import Violation
from facedown.engines.wording import quoted

MAX_CARDS = 2000  # far past a Battalion with Reinforcements for a dozen Formats
MAX_HEADINGS = 1000
_VERSION = re.compile(r'[#/" ]*muster (?:deck|platoons),? version ?(\d{1,9})(?!\w).*')


@dataclass
class DeckText:
    deck: Deck = field(default_factory=Deck)
    entries: list[Listed] = field(default_factory=list)
    problems: list[Problem] = field(default_factory=list)
    ignored: list[Problem] = field(default_factory=list)  # lines taken as a title or a heading
    readable: bool = True  # false if the file was refused whole
    lines: dict[tuple[Post, str], int] = field(default_factory=dict)  # "" for a group's heading

    def line_of(self, violation: Violation) -> int | None:
        card = violation.cards[0] if violation.cards else ""
        return self.lines.get((violation.post, card)) or self.lines.get((violation.post, ""))


def read_deck(data: bytes, cards: Mapping[str, Card], *, loose: bool = False) -> DeckText:
    """The deck as far as it can be read. The Chain of Command is left to be checked.

    With `loose`, Platoons above the first Company are taken as Reinforcements, and not refused.
    """
    try:
        lines, unread = lines_of(data)
    except Unreadable as why:
        return _refused(Problem(None, str(why)))
    if lines == [""]:
        return _refused(Problem(None, "the file is empty."))

    table = find_header(lines, NameIndex(()))
    if table and len(table.labels) > MAX_COLUMNS:
        return _refused(*read_list(data, ()).problems)
    headings, names = dict[int, Heading](), {fold(name) for name in cards}
    for number, line in enumerate(lines, 1):
        key = fold(line[:LONGEST])
        if not key or key in names or (table and number == table.line):
            continue
        if version := _VERSION.fullmatch(key):
            if int(version[1]) != DECK_VERSION:
                words = f"the deck is in version {version[1]}, and this facedown reads only "
                return _refused(Problem(number, f"{words}version {DECK_VERSION}. Upgrade it."))
            lines[number - 1] = ""
        elif not (table and table.cell(line, *NAME_LABELS)) and (heading := read_heading(line)):
            headings[number] = heading
            lines[number - 1] = heading.rest if heading.word in TAKES_A_CARD else ""
            if len(headings) > MAX_HEADINGS:
                return _refused(Problem(number, f"a deck may have {MAX_HEADINGS} headings."))

    found = _cards_in(lines, cards, None if table else min(headings, default=None))
    if sum(entry.count for entry in found.entries) > MAX_CARDS:
        return _refused(Problem(None, f"a deck file may list {MAX_CARDS} cards."))
    result = DeckText(Deck(), found.entries, found.problems, unread + found.ignored)
    if table:
        headings |= _groups_in(lines, table, result)
    _arrange(result, headings, cards, Outline(loose=loose))
    return result


def _refused(problem: Problem) -> DeckText:
    return DeckText(problems=[problem], readable=False)


def _cards_in(lines: list[str], cards: Mapping[str, Card], top: int | None) -> CardList:
    """`top` is the line of the first heading, below which no line may pass for a title."""
    if top and not lines[top - 1]:
        lines = [*lines[: top - 1], "[Main]", *lines[top:]]
    found = read_list("\n".join(lines).encode(errors="replace"), cards)
    return found._replace(ignored=[each for each in found.ignored if each.line != top])


def _groups_in(lines: Sequence[str], table: Header, result: DeckText) -> dict[int, Heading]:
    """In a spreadsheet, a "Group" cell that differs from the last is a heading."""
    headings, last = {}, ""
    rows = {each.line for each in result.entries} | {line or 0 for line, _ in result.problems}
    for number in sorted(row for row in rows if row > table.line):
        cell = table.cell(lines[number - 1], "group")
        if cell and cell != last:
            last = cell
            if heading := read_heading(cell):
                headings[number] = heading
            else:
                words = f'{quoted(cell)} is not a group, such as "Company 1" or "Platoon: Anvil".'
                result.problems.append(Problem(number, words))
    return headings


def _arrange(
    result: DeckText, headings: Mapping[int, Heading], cards: Mapping[str, Card], outline: Outline
) -> None:
    entries = {entry.line: entry for entry in result.entries}
    for number in sorted({*headings, *entries}):
        heading, entry = headings.get(number), entries.get(number)
        label = heading.word if heading and heading.word in TAKES_A_CARD else ""
        try:
            if heading:
                outline.open(heading)
                result.lines.setdefault((outline.post, ""), number)
        except BadLine as bad:
            result.problems.append(Problem(number, str(bad)))
        try:
            for name in [entry.name] * entry.count if entry else ():
                post = outline.add(cards[name], label)
                result.lines[post, name] = number
        except BadLine as bad:
            result.problems.append(Problem(number, str(bad)))
    result.deck = outline.deck
    result.problems.sort(key=lambda problem: problem.line or 0)
