"""The lines of a deck file that name a group, such as `Platoon: Anvil (Defenders)`."""

import json
import re
from contextlib import suppress
from typing import NamedTuple

from facedown.engines.decklists.forms import uncommented
from facedown.engines.decklists.results import BadLine
from facedown.engines.muster.groups import MAX_GROUP_NAME, Purpose, format_key
from facedown.engines.wording import one_line, quoted, suggestion

LONGEST = 1000  # a name in which every character is escaped still fits

_STRING = r'"(?:[^"\\]|\\.)*"'
_HEADING = re.compile(
    r"(?P<word>deck|battalion|company|platoon|irregulars|reinforcements|vanguard"
    r"|commander|leader|enlisted|hero)(?: ?\d{1,2})?"
    rf"(?: for (?P<format>{_STRING}|[^:]+))?"
    r'(?: ?: ?(?P<rest>.*)| (?P<bare>["(].*))?',
    re.IGNORECASE,
)
_TITLES = re.compile(rf"(?P<name>{_STRING}|.*?) ?(?:\((?P<note>[^()]*)\))?")
_PLAIN = re.compile(r"\w(?:[\w '-]*\w)?")
_TOTAL = re.compile(r"\(?\d+(?: cards?)?\)?")
_PURPOSES = {format_key(purpose): purpose for purpose in Purpose}


class Heading(NamedTuple):
    word: str  # in lower case
    format: str
    rest: str  # a group's name and purpose, or a card

    def titles(self) -> tuple[str, Purpose]:
        """Raises BadLine."""
        parts = _TITLES.fullmatch(self.rest)
        assert parts
        name, note = _unquoted(parts["name"]), (parts["note"] or "").strip()
        if len(name) > MAX_GROUP_NAME:
            raise BadLine(f"a group's name may have {MAX_GROUP_NAME} characters. Shorten it.")
        if not note or _TOTAL.fullmatch(note):
            return name, Purpose.GENERAL
        if format_key(note) not in _PURPOSES:
            hint = suggestion(note.title(), list(map(str, Purpose)))
            raise BadLine(f"no purpose is called {quoted(note)}.{hint}")
        return name, _PURPOSES[format_key(note)]


def read_heading(line: str) -> Heading | None:
    text = " ".join(line[:LONGEST].replace("\u201c", '"').replace("\u201d", '"').split())
    # A mark within quotes begins no comment.
    masked = re.sub(f"{_STRING}?", lambda string: "_" * len(string[0]), text)
    text = text[: len(uncommented(masked))].rstrip(",; ")
    if text.startswith("[") and text.endswith("]"):
        text = text[1:-1].strip()
    if not (parts := _HEADING.fullmatch(text)):
        return None
    rest = (parts["rest"] or parts["bare"] or "").removesuffix(":").strip()
    rest = "" if _TOTAL.fullmatch(rest) else rest
    return Heading(parts["word"].casefold(), _unquoted(parts["format"] or ""), rest)


def heading_line(word: str, name: str = "", purpose: Purpose = Purpose.GENERAL) -> str:
    note = "" if purpose is Purpose.GENERAL else f"({purpose})"
    return " ".join(filter(None, (f"{word}:", spelled(name), note)))


def spelled(name: str) -> str:
    """In quotes, if any of it could be read as something else."""
    if not name or (_PLAIN.fullmatch(name) and not _TOTAL.fullmatch(name)):
        return name
    text = json.dumps(one_line(name), ensure_ascii=False)
    return re.sub("[\u201c\u201d\ufffd]", lambda mark: f"\\u{ord(mark[0]):x}", text)


def _unquoted(text: str) -> str:
    if re.fullmatch(_STRING, text):
        with suppress(ValueError):
            text = json.loads(text)
    return one_line(text)
