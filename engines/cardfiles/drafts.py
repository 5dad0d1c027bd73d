"""A card on its way from a file into a set, with whatever is wrong with it."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple, Self

from facedown.engines.cardfiles.layouts import Layout
from facedown.engines.cardsets.fields import BadCardSet
from facedown.engines.wording import counted, one_line, quoted

MAX_PRINTING = 400  # characters of flavour, or the like
_MOST_WARNINGS = 20
Table = dict[str, Any]
_MODIFIED = re.compile("(?:modified|attached|equipped) (unit|structure)", re.IGNORECASE)
_STATED_SUBTYPES = re.compile(r"\bsubtypes?:([^.\n]*)", re.IGNORECASE)


class Row(NamedTuple):
    """Where a card is in a sheet. It prints as the words after "row"."""

    tab_number: int
    number: int
    tab: str  # empty unless several have cards

    def __str__(self) -> str:
        return f"{self.number} of {quoted(self.tab)}" if self.tab else str(self.number)


class Fault(NamedTuple):
    row: Row | None
    message: str


def report(faults: Sequence[Fault]) -> None:
    """Raises BadCardSet, if there are any."""
    lines = [fault.message for fault in sorted(faults, key=lambda each: (not each.row, each.row))]
    if lines:
        heading = [f"{counted(len(lines), 'thing')} to put right:"] * (len(lines) > 1)
        raise BadCardSet("\n".join([*heading, *lines]))


def warnings_of(general: Sequence[str], drafts: Sequence["Draft"]) -> list[str]:
    lines = [*general, *(doubt for draft in drafts for doubt in draft.doubts)]
    if len(lines) > _MOST_WARNINGS + 1:
        lines[_MOST_WARNINGS:] = [f"There are {len(lines) - _MOST_WARNINGS:,} more such notes."]
    return lines


@dataclass
class Draft:
    fields: Table
    is_token: bool
    row: Row | None = None
    texts: dict[str, str] = field(default_factory=dict)  # by the column or field that holds each
    printing: dict[str, str] = field(default_factory=dict)
    faults: list[Fault] = field(default_factory=list)
    doubts: list[str] = field(default_factory=list)

    @classmethod
    def of(cls, layout: Layout, fields: Table, is_token: bool, row: Row | None = None) -> Self:
        """Takes out of the fields all that a set's reader does not know."""
        draft = cls(fields, is_token, row)
        for key in ("text", *layout.printing) if layout.has_text else layout.printing:
            value = fields.pop(key, None)
            if key == "text" and isinstance(value, str):
                draft.texts[key] = value
            elif key != "text" and type(value) in (str, int) and len(str(value)) <= MAX_PRINTING:
                draft.printing[key] = one_line(str(value))
            elif value is not None:
                limit = f" of up to {MAX_PRINTING} characters" * (key != "text")
                draft.blame(key, f"it must be text{limit}.")
        return draft

    @property
    def name(self) -> str:
        return " ".join(str(self.fields.get("name", "")).split())

    def blame(self, key: str, message: str) -> None:
        self.faults.append(Fault(self.row, f"{self._where(key)}: {message}"))

    def doubt(self, key: str, message: str) -> None:
        where = self._where(key)
        self.doubts.append(f"{where[0].upper()}{where[1:]}: {message}")

    def _where(self, key: str) -> str:
        if self.row:
            where = [f"row {self.row}", quoted(self.name) * bool(self.name), key]
        else:
            where = [
                f"{'token' if self.is_token else 'card'} {quoted(self.name)}",
                f'field "{key}"',
            ]
        return ", ".join(filter(None, where))


def listed(value: object) -> list[str]:
    """One word or a list of them, less anything that the set's reader will refuse."""
    return [each for each in (value if isinstance(value, list) else [value]) if type(each) is str]


def subtypes_of(drafts: Sequence[Draft]) -> dict[str, str]:
    """The first spelling of each, by its lower case."""
    found: dict[str, str] = {}
    for draft in drafts:
        stated = " ".join(_STATED_SUBTYPES.findall(draft.texts.get("text", ""))).split()
        for word in [*listed(draft.fields.get("subtypes")), *stated]:
            found.setdefault(word.lower(), word)
    return found


def read_texts(game: str, top: Table, drafts: Sequence[Draft], more: Sequence[Table] = ()) -> None:
    """Adds to each card's fields what its text says. `more` has tokens from elsewhere."""
    if not any(draft.texts for draft in drafts):
        return
    from facedown.engines.cardtext.descriptions import FIGHTER
    from facedown.engines.cardtext.reader import TextReader
    from facedown.engines.cardtext.words import UnreadableText

    words = {key: listed(top.get(key)) for key in ("colours", "armies", "classes", "subtypes")}
    tokens = [*more, *(draft.fields for draft in drafts if draft.is_token)]
    named = {" ".join(str(each.get("name")).split()): each for each in tokens}
    reader = TextReader(game, words, named)
    for draft in sorted(drafts, key=lambda each: not each.is_token):  # cards may describe tokens
        types = [" ".join(each.lower().split()) for each in listed(draft.fields.get("type"))]
        for key, text in draft.texts.items() if types or draft.is_token else ():
            try:
                said, doubts = reader.read(text, draft.name, types or [FIGHTER[game]])
            except UnreadableText as fault:
                draft.blame(key, str(fault))
            else:
                _add(draft, key, said)
                for doubt in dict.fromkeys(doubts):
                    draft.doubt(key, doubt)
            if types == ["modification"] and (noun := _MODIFIED.search(text)):
                draft.fields.setdefault("on", f"target {noun[1].lower()}")


def _add(draft: Draft, source: str, said: Table) -> None:
    fields = draft.fields
    for key, value in said.items():
        if key not in fields:
            fields[key] = value
        elif key == "ability" and isinstance(fields[key], list):
            fields[key] = [*fields[key], *value]
        elif key != "ability" and isinstance(value, list):
            own = fields[key] if isinstance(fields[key], list) else [fields[key]]
            known = [each.lower() for each in listed(own)]
            fields[key] = [*own, *(each for each in value if each.lower() not in known)]
        elif _plain(fields[key]) != value:
            draft.blame(source, f"it disagrees with the card's own {quoted(key)}.")


def _plain(value: object) -> object:
    if isinstance(value, dict):
        return {key: each for key, each in value.items() if each}
    return value.lower() if isinstance(value, str) else value
