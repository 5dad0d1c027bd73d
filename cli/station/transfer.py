"""A collection as text or CSV: a card list, with each card's tags and favourites."""

import csv
import io
import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from contextlib import suppress
from typing import NamedTuple

from facedown.cli.station.tags import FAVOURITE, hashtags, read_hashtags, tag_name, tagged
from facedown.engines.lists import (
    MAX_BYTES,
    CardList,
    Listed,
    Problem,
    decode,
    read_list,
    write_list,
)
from facedown.engines.lists.forms import MAX_COUNT
from facedown.engines.lists.lines import LineReader
from facedown.engines.lists.names import Names
from facedown.engines.lists.results import MAX_PROBLEMS, BadLine, GaveUp
from facedown.engines.lists.tables import Header, find_header, preamble, read_table
from facedown.engines.lists.text import MAX_LINES, is_binary, quoted
from facedown.p2p.errors import Trouble
from facedown.p2p.station.shelf import BLANK, Entry

_HINTS = 500  # bad lines that are given the nearest name, which takes a search
_YES, _NO = ("yes", "y", "true", "1", "x", "*"), ("no", "n", "false", "0", "")
# A spreadsheet that is set to split at semicolons starts a cell after each, in spite of quotes.
_RISKY = r"""(?=[\s"]*[-=+@'\d\uff1d\uff0b\uff0d\uff20])"""
_CELL_START = "(?:^|(?<=;))"
_FAVOURITE_COLUMNS = (*FAVOURITE, "favourites", "favorites", "fav")
_ZERO = re.compile(r"\s*0(?=x?\s)")

Tags = dict[int, list[str]]  # by line


class Imported(NamedTuple):
    cards: dict[str, Entry]
    problems: list[Problem]
    ignored: list[Problem]


def write_text(title: str, cards: Mapping[str, Entry], strays: Mapping[str, Entry]) -> bytes:
    """The `strays`, which the card set lacks, are comments, so that the file can be imported."""
    lines = [write_list(title, {})]
    for name, entry in {**cards, **strays}.items():
        lines.append("# Not in this card set: " * (name in strays))
        spelled = write_list("", {name: 1}).removeprefix("1\t").removesuffix("\n")
        lines.append(f"{entry.owned}\t{spelled}\t{hashtags(entry)}".rstrip("\t") + "\n")
    return "".join(lines).encode()


def write_csv(cards: Mapping[str, Entry]) -> bytes:
    text = io.StringIO()
    rows = csv.writer(text, quoting=csv.QUOTE_NONNUMERIC)
    rows.writerow(["Count", "Name", "Favourite", "Tags"])
    for name, entry in cards.items():
        tags = _as_text(", ".join(entry.tag_list))
        rows.writerow([entry.owned, _as_text(name), "yes" * entry.favourite, tags])
    return text.getvalue().encode("utf-8-sig")  # the mark tells Excel that it is UTF-8


def _as_text(cell: str) -> str:
    """An apostrophe stops a spreadsheet from running a cell, or making a number or date of it."""
    return re.sub(_CELL_START + _RISKY, "'", cell)


def _from_text(cell: str) -> str:
    return re.sub(f"{_CELL_START}'{_RISKY}", "", cell)


class _Names(Names):
    misses = 0

    def find(self, text: str) -> str | None:
        return super().find(text) or (super().find(_from_text(text)) if "'" in text else None)

    def unknown(self, text: str, *other_readings: str) -> BadLine:
        self.misses += 1
        if self.misses > _HINTS:
            return BadLine(f"no card is called {quoted(text)}.")
        return super().unknown(text, *other_readings)


def read_collection(data: bytes, card_names: Iterable[str]) -> Imported:
    """Unlike a deck list, it may give a count of 0, and is read to its end however bad it is."""
    text = decode(data).removesuffix("\n")
    if len(data) > MAX_BYTES or is_binary(text) or text.count("\n") >= MAX_LINES:
        return Imported({}, read_list(data, ()).problems, [])
    lines, names = text.split("\n"), _Names(card_names)
    found, cards = CardList([], [], []), dict[str, Entry]()
    header = find_header(lines, names)
    tags = _read_table(lines, header, names, found) if header else _read_text(lines, names, found)
    for line, name, count in found.entries:
        entry = cards.get(name, BLANK)
        try:
            if entry.owned + count > MAX_COUNT:
                raise Trouble(f"That makes more than {MAX_COUNT} of {quoted(name)}.")
            entry = Entry(entry.owned + count, *entry[1:])
            cards[name] = tagged(entry, map(tag_name, tags[line])) if tags.get(line) else entry
        except Trouble as bad:
            found.problems.append(Problem(line, str(bad)[0].lower() + str(bad)[1:]))
    return Imported(cards, sorted(found.problems), found.ignored)


def _to_the_end(read: Callable[[int, CardList], None], found: CardList, *, shifts: bool) -> None:
    """The list reader stops at its limit of problems, so it is started again from there."""
    skip = 0
    while True:
        part, stop = CardList([], [], []), None
        try:
            read(skip, part)
        except GaveUp as gave_up:
            stop = gave_up.problem
        if stop and len(part.problems) < MAX_PROBLEMS:  # it was some other limit
            part.problems.append(stop)
            stop = None
        shift = skip * shifts
        found.entries.extend(Listed(line + shift, name, n) for line, name, n in part.entries)
        found.problems.extend(Problem((line or 0) + shift, text) for line, text in part.problems)
        found.ignored.extend(() if skip else part.ignored)
        if not stop:
            return
        skip = max(line or 0 for line, _ in part.problems) + shift - shifts


def _read_text(lines: Sequence[str], names: Names, found: CardList) -> Tags:
    cards, tags, zeros = list(lines), Tags(), set()
    for at, line in enumerate(lines):
        for mark in [*re.finditer(r"\s#", line)][:8] if "#" in line else ():
            if wanted := read_hashtags(line[mark.end() - 1 :].strip()):
                tags[at + 1] = wanted
                if re.match(r"\d+\t[^\t]+\t#", line):  # as exported
                    cards[at] = line[: line.index("\t#", line.index("\t") + 1)]
                break
        if (zero := _ZERO.match(line)) and not _is_card(line, names):
            cards[at] = "1" + cards[at][zero.end() :]
            zeros.add(at + 1)

    def read(skip: int, part: CardList) -> None:
        # The heading keeps a bad line from passing as the title.
        rest = ["Deck", *cards[skip + 1 :]] if skip else cards
        LineReader(rest, names, part, preamble=False).read()

    _to_the_end(read, found, shifts=True)
    for at, (number, name, _) in enumerate(found.entries):
        if number in zeros:
            found.entries[at] = Listed(number, name, 0)
        if "#" in name and number in tags:
            tags[number] = read_hashtags(lines[number - 1].partition(name)[2].strip())
    return tags


def _is_card(text: str, names: Names) -> str | None:
    with suppress(BadLine):
        return names.find(text.strip())
    return None


def _read_table(lines: Sequence[str], header: Header, names: Names, found: CardList) -> Tags:
    def read(skip: int, part: CardList) -> None:
        if not skip:
            LineReader(preamble(lines, header), names, part, preamble=True).read()
        done = _row_at(lines, header, skip)[1] if skip else header.line
        read_table(lines, header._replace(line=done), names, part)

    def cell(row: Sequence[str], *labels: str) -> str:
        return next((row[at].strip() for at in header.columns(labels) if at < len(row)), "")

    _to_the_end(read, found, shifts=False)
    problems, found.problems[:] = found.problems[:], []
    for problem in problems:
        row = _row_at(lines, header, problem.line or 0)[0]
        name = _is_card(cell(row, "name", "card", "card name", "cardname"), names)
        zero = re.fullmatch("0(?:[.,]00?)?", cell(row, "count", "quantity", "qty"))
        if name and zero and "count" in problem.message:
            found.entries.append(Listed(problem.line or 0, name, 0))
        else:
            found.problems.append(problem)
    tags = Tags()
    for line, _, _ in found.entries if header.columns(("tags", "tag", *_FAVOURITE_COLUMNS)) else ():
        row = _row_at(lines, header, line)[0]
        favourite = cell(row, *_FAVOURITE_COLUMNS)
        if favourite.lower() not in _YES + _NO:
            found.problems.append(Problem(line, f"Favourite is yes or no, not {quoted(favourite)}"))
        tags[line] = [tag for tag in _from_text(cell(row, "tags", "tag")).split(",") if tag.strip()]
        tags[line] += FAVOURITE[: favourite.lower() in _YES]
    return tags


def _row_at(lines: Sequence[str], header: Header, line: int) -> tuple[list[str], int]:
    """The row that starts on this line, and the line that it ends on."""
    rest = (lines[at].rstrip(" ") + "\n" for at in range(line - 1, len(lines)))
    reader = csv.reader(rest, delimiter=header.delimiter, skipinitialspace=True, strict=True)
    with suppress(csv.Error):
        return next(reader), line - 1 + reader.line_num
    return [], line
