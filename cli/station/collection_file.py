"""A collection as text or CSV: a card list, with each card's tags and favourites."""

import csv
import io
import re
from collections.abc import Iterable, Mapping
from typing import NamedTuple

from facedown.cli.station import tag_text
from facedown.cli.station.storage.set_store import BLANK, Entry
from facedown.engines.csv_cells import as_text, from_text
from facedown.engines.decklists import CardList, Problem
from facedown.engines.decklists.forms import MAX_COUNT
from facedown.engines.decklists.name_index import NameIndex
from facedown.engines.decklists.reader import lines_of, read_lines
from facedown.engines.decklists.results import BadLine, Findings
from facedown.engines.decklists.spreadsheets import Header, find_header
from facedown.engines.decklists.writer import spelled, write_list
from facedown.engines.file_text import Unreadable
from facedown.engines.wording import quoted
from facedown.p2p.errors import UserError

_HINTS = 500  # bad lines that are given the nearest name, which takes a search
_YES, _NO = ("yes", "y", "true", "1", "x", "*", "★", "✓"), ("no", "n", "false", "0", "")
_FAVOURITE_COLUMNS = (*tag_text.FAVOURITE, "favourites", "favorites", "fav")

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
        lines.append(
            f"{entry.owned}\t{spelled(name)}\t{tag_text.hashtags(entry)}".rstrip("\t") + "\n"
        )
    return "".join(lines).encode()


def write_csv(cards: Mapping[str, Entry]) -> bytes:
    text = io.StringIO()
    rows = csv.writer(text, quoting=csv.QUOTE_NONNUMERIC)
    rows.writerow(["Count", "Name", "Favourite", "Tags"])
    for name, entry in cards.items():
        tags = as_text(", ".join(entry.tag_list))
        rows.writerow([entry.owned, as_text(name), "yes" * entry.favourite, tags])
    return text.getvalue().encode("utf-8-sig")  # the mark tells Excel that it is UTF-8


class _Names(NameIndex):
    misses = 0

    def find(self, text: str) -> str | None:
        return super().find(text) or (super().find(from_text(text)) if "'" in text else None)

    def unknown(self, text: str, *other_readings: str) -> BadLine:
        self.misses += 1
        if self.misses > _HINTS:
            return BadLine(f"no card is called {quoted(text)}.")
        return super().unknown(text, *other_readings)


def read_collection(data: bytes, card_names: Iterable[str]) -> Imported:
    try:
        lines, unread = lines_of(data)
    except Unreadable as why:
        return Imported({}, [Problem(None, str(why))], [])
    names, cards = _Names(card_names), dict[str, Entry]()
    header = find_header(lines, names)
    found, tags = _read_table(lines, header, names) if header else _read_text(lines, names)
    for line, name, count in found.entries:
        entry = cards.get(name, BLANK)
        try:
            if entry.owned + count > MAX_COUNT:
                raise UserError(f"That makes more than {MAX_COUNT} of {quoted(name)}.")
            entry = Entry(entry.owned + count, *entry[1:])
            cards[name] = (
                tag_text.tagged(entry, map(tag_text.tag_name, tags[line]))
                if tags.get(line)
                else entry
            )
        except UserError as bad:
            found.problems.append(Problem(line, str(bad)[0].lower() + str(bad)[1:]))
    return Imported(cards, sorted(found.problems), unread + found.ignored)


def _read_text(lines: list[str], names: NameIndex) -> tuple[CardList, Tags]:
    cards, tags = list(lines), Tags()
    for at, line in enumerate(lines):
        for mark in [*re.finditer(r"\s#", line)][:8] if "#" in line else ():
            if wanted := tag_text.read_hashtags(line[mark.end() - 1 :].strip()):
                tags[at + 1] = wanted
                if re.match(r"\d+\t[^\t]+\t#", line):  # as exported
                    cards[at] = line[: line.index("\t#", line.index("\t") + 1)]
                break
    found = read_lines(cards, None, names, Findings(collection=True))
    for number, name, _ in found.entries:
        if "#" in name and number in tags:
            tags[number] = tag_text.read_hashtags(lines[number - 1].partition(name)[2].strip())
    return found, tags


def _read_table(lines: list[str], header: Header, names: NameIndex) -> tuple[CardList, Tags]:
    findings, tags = Findings(collection=True), Tags()
    found = read_lines(lines, header, names, findings)
    tag_columns, marks = header.columns(("tags", "tag")), header.columns(_FAVOURITE_COLUMNS)
    for line, row in findings.rows.items():
        cell = from_text(row[tag_columns[0]].strip()) if tag_columns else ""
        tags[line] = tag_text.tags_in(cell)
        favourite = row[marks[0]].strip() if marks else ""
        if favourite.lower() in _YES:
            tags[line].append(tag_text.FAVOURITE[0])
        elif favourite.lower() not in _NO:
            found.problems.append(Problem(line, f"Favourite is yes or no, not {quoted(favourite)}"))
    return found, tags
