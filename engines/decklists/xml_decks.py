"""A deck as Cockatrice, OCTGN or MTGO saves it."""

import re
from collections.abc import Sequence
from typing import Any

from facedown.engines.decklists.forms import read_count
from facedown.engines.decklists.lines import ASIDE, set_aside
from facedown.engines.decklists.name_index import NameIndex
from facedown.engines.decklists.results import BadLine, Findings, Listed
from facedown.engines.file_text import fold
from facedown.engines.wording import quoted

_START = re.compile(r"\s*<(?:\?xml|!|(?:cockatrice_)?deck[\s>/])", re.IGNORECASE)
_CARDS, _ZONES = ("card", "cards"), ("zone", "section", "superzone")
_COUNTS = ("number", "qty", "quantity", "count")


def is_xml(lines: Sequence[str]) -> bool:
    return bool(_START.match("\n".join(lines[:5])))


def read_xml(lines: Sequence[str], names: NameIndex, found: Findings) -> None:
    from xml.sax import SAXParseException

    from defusedxml import DefusedXmlException
    from defusedxml.expatreader import create_parser

    parser: Any = create_parser(forbid_dtd=True)
    text = "\n".join(lines)
    deck = _Deck(parser, names, found, text[: len(text) - len(text.lstrip())].count("\n"))
    parser.setContentHandler(deck)
    try:
        parser.feed(text.lstrip())
        parser.close()
    except DefusedXmlException:
        found.report(deck.line, "a deck in XML may declare no document type or entity. Delete it")
    except SAXParseException as fault:
        found.report(deck.skipped + (fault.getLineNumber() or 1), f"bad XML: {fault.getMessage()}")


class _Deck:
    """A SAX content handler."""

    def __init__(self, parser: Any, names: NameIndex, found: Findings, skipped: int) -> None:
        self._parser, self._names, self._found = parser, names, found
        self.skipped = skipped  # blank lines at the top, which XML does not allow
        self._zones: list[str] = []
        self._reported: set[str] = set()
        self._card: tuple[int, dict[str, str], list[str]] | None = None

    @property
    def line(self) -> int:
        return self.skipped + int(self._parser.getLineNumber())

    def __getattr__(self, event: str) -> Any:
        return lambda *_: None  # the events that say nothing of cards

    def startElement(self, tag: str, given: Any) -> None:
        fields = {key.lower(): value for key, value in given.items()}
        if tag.lower() in _ZONES:
            self._zones.append(fields.get("name", ""))
        elif tag.lower() == "card" or (tag.lower() == "cards" and fields):
            self._finish_card()
            self._card = self.line, fields, []

    def characters(self, text: str) -> None:
        if self._card:
            self._card[2].append(text)

    def endElement(self, tag: str) -> None:
        if tag.lower() in _ZONES:
            self._zones.pop()
        elif tag.lower() in _CARDS:
            self._finish_card()

    def _finish_card(self) -> None:
        if self._card is None:
            return
        (line, fields, text), self._card = self._card, None
        try:
            self._add(line, fields.get("name") or "".join(text).strip(), fields)
        except BadLine as bad:
            self._found.report(line, str(bad))

    def _add(self, line: int, typed: str, fields: dict[str, str]) -> None:
        marked = ["Sideboard"] * (fields.get("sideboard", "").lower() == "true")
        aside = next((zone for zone in (*self._zones, *marked) if fold(zone) in ASIDE), None)
        if aside and not self._found.collection:
            if aside not in self._reported:
                self._reported.add(aside)
                raise BadLine(set_aside(quoted(aside)))
            return
        if not typed:
            raise BadLine("this card has no name")
        if (name := self._names.find(typed)) is None:
            raise self._names.unknown(typed)
        count = next((fields[key] for key in _COUNTS if key in fields), "1")
        self._found.entries.append(Listed(line, name, read_count(count, self._found.least_count)))
