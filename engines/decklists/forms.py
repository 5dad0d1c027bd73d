"""The ways to write a count, a name and its notes on one line."""

import json
import re
from collections.abc import Iterator
from contextlib import suppress
from typing import NamedTuple

from facedown.engines.decklists.name_index import NameIndex
from facedown.engines.decklists.results import BadLine
from facedown.engines.wording import quoted
from facedown.engines.workbook import Date, Formula, complaint

MAX_COUNT = 9999
_MAX_NOTES = 8

# Wider than a good count, so that "-1" and "1.5" are refused as counts and not as names.
_NUMBER = r"(?P<count>[-+\u2212]?[.,]?\d{1,40}(?:[.,/]\d{1,20}){0,6}|[¼½¾])"
_TIMES = r"[xX\u00d7]"
_NAME = r"(?P<name>\S(?:.*\S)?)"
# Those that take the least from the name come first.
_COUNTED = [
    re.compile(form)
    for form in (
        rf"{_NUMBER}\s+{_NAME}",
        rf"{_NUMBER}\s*{_TIMES}\s+{_NAME}",
        rf"{_TIMES}\s?{_NUMBER}\s+{_NAME}",
        rf"{_NAME}\s+{_TIMES}\s?{_NUMBER}",
        rf"{_NAME}\s+{_NUMBER}{_TIMES}",
        rf"{_NAME}\s*\({_TIMES}?{_NUMBER}\)",
        rf"{_NAME}[^\S\t]*\t\s*{_NUMBER}",
    )
]
_WHOLE = re.compile(rf"{_TIMES}?\+?(\d{{1,9}})(?:[.,]00?)? ?{_TIMES}?")  # "1.000" is ambiguous
_CODE = r"(?!\d+[)\]]|x\d+[)\]]|sideboard|maybeboard)\w[\w:-]{0,11}"
_NOTE = re.compile(
    rf"\s(?:(?:\({_CODE}\)|\[{_CODE}\])(?: +(?!x\d|\d+x)[a-z]{{0,4}}-?\d[\w★-]{{0,7}})?|\*\w+\*)$",
    re.IGNORECASE,
)
# Forge's "|SET|1", and Archidekt's categories and labels.
_EXPORT_NOTE = re.compile(
    r"(?:\+?\|\w{1,12}(?:\|\[?[\w★-]{1,12}\]?){0,2}|\s\^[^^]{1,80}\^"
    r"|\s\[(?!\s*x?\d|[^]]*(?:side|maybe) ?board)[^][]{1,120}\])$",
    re.IGNORECASE,
)
_SET_FIRST = re.compile(rf"\[(?:{_CODE}\*?)?\]\s+(?=\S)", re.IGNORECASE)
_BULLET = re.compile(r"(?:>\s*)*(?:[-*+\u2022\u00b7\u2013]\s+(?:\[[ xX]\]\s+)?)?")
_EMPHASIS = re.compile(r"\*\*|__|`{1,3}|\[\[|\]\]")
_DATE = re.compile(r"\d{4}-\d\d-\d\d|\d\d?-[A-Za-z]{3}")
_COMMENT = re.compile(r"\s(?:#|//)")
_WRITTEN = re.compile(r"([0-9]+)\t(.+)")


class Reading(NamedTuple):
    name: str
    number: str | None  # the count as typed
    trimmed: bool  # whether a note was taken off


def read_count(text: str, least: int = 1) -> int:
    whole = _WHOLE.fullmatch(text.strip())
    if whole and least <= int(whole[1]) <= MAX_COUNT:
        return int(whole[1])
    refuse_formula_or_date("the count", text.strip())
    raise BadLine(f"the count {quoted(text)} must be a whole number from {least} to {MAX_COUNT}")


def refuse_formula_or_date(what: str, cell: str) -> None:
    """For a cell that cannot be read, since a spreadsheet shows neither as it is stored."""
    if cell.startswith("=") or _DATE.fullmatch(cell):
        why = complaint(Formula() if cell.startswith("=") else Date())
        raise BadLine(f"{what} {quoted(cell)} {why}")


def read_card(line: str, names: NameIndex, least: int = 1) -> tuple[str, int] | None:
    """The name and the count on a stripped line, or None if it names no card."""
    if (written := _WRITTEN.fullmatch(line)) and (exact := _unquoted(written[2])) in names.exact:
        return exact, read_count(written[1], least)
    if len(line) > names.longest + 200:
        # Only a long comment can make a good line this long.
        line = line[: names.longest + 200]
        if not _COMMENT.search(line):
            return None
    passed: list[str] = []
    for reading in readings(line):
        name = names.find(reading.name)
        if name is not None:
            if reading.trimmed and any(names.misspells_longer_name(t, name) for t in passed):
                return None
            return name, 1 if reading.number is None else read_count(reading.number, least)
        passed.append(reading.name)
    return None


def _unquoted(text: str) -> str:
    if text.startswith('"'):
        with suppress(ValueError):
            return str(json.loads(text))
    return text


def readings(line: str) -> Iterator[Reading]:
    """Every way to take the line, from the whole of it down to the barest name."""
    yield from _readings(line)
    if (bare := without_markdown(line)) != line:
        yield from _readings(bare)


def without_markdown(line: str) -> str:
    """Without the bullet, the quoting and the emphasis of a list that was posted in a chat."""
    return _EMPHASIS.sub("", _BULLET.sub("", line, count=1)).strip()


def _readings(line: str) -> Iterator[Reading]:
    cuts = [mark.start() for mark in _COMMENT.finditer(line)][:_MAX_NOTES]
    for end in (len(line), *reversed(cuts)):
        for stem in without_notes(line[:end].rstrip()):
            yield Reading(stem, None, stem != line)
            for form in _COUNTED:
                if counted := form.fullmatch(stem):
                    for name in without_notes(counted["name"]):
                        trimmed = stem != line or name != counted["name"]
                        yield Reading(name, counted["count"], trimmed)
                        if code := _SET_FIRST.match(name):
                            yield Reading(name[code.end() :], counted["count"], True)


def without_notes(text: str) -> Iterator[str]:
    """The text, then the text with each trailing note taken off in turn."""
    yield text
    for _ in range(_MAX_NOTES):
        note = _NOTE.search(text) or _EXPORT_NOTE.search(text)
        if note is None:
            return
        text = text[: note.start()].rstrip()
        yield text


def uncommented(line: str) -> str:
    return _COMMENT.split(line, maxsplit=1)[0].rstrip()


def barest(line: str) -> Reading:
    """What is left of a line that names no card, once its count and notes are gone."""
    ways = list(readings(uncommented(line)))
    return min(ways, key=lambda way: (way.number is None, len(way.name)))
