"""Reads the file that `--cards` names, whichever form it has."""

import re
from collections.abc import Sequence
from typing import Any, NamedTuple

from facedown.engines.cardsets.card_set import CardSet
from facedown.engines.cardsets.fields import BadCardSet
from facedown.engines.cardsets.toml_file import read_toml
from facedown.engines.file_text import decode
from facedown.engines.workbook import is_workbook

PRINTING = ("rarity", "flavour", "set", "number", "artist")
_TOML = re.compile(r"""^[ \t]*+(?:["']?(?:version|game)["']?[ \t]*+=|\[\[)""", re.MULTILINE)
_SHEETS = (".csv", ".tsv", ".xlsx")


class CardFile(NamedTuple):
    data: dict[str, Any]  # what a `CardSet` reads, and a match's terms carry
    printings: dict[str, dict[str, str]]  # by card: its rarity and the like, for its owner alone
    typed: list[str]  # the cards that came from a row or a text
    notes: list[str]  # what was added to the file
    warnings: list[str]  # what was left out of it, or looks like a slip
    card_set: CardSet | None = None  # under the oldest rules that accept it, if it was made already


def read_card_file(
    reader: type[CardSet], content: bytes, suffix: str, versions: Sequence[int]
) -> CardFile:
    """Raises BadCardSet, with a line for each fault. `versions` are those of the rules."""
    if len(content) > reader.max_bytes:
        raise BadCardSet(f"it is over {reader.max_bytes} bytes, the limit for a card set.")
    if is_workbook(content) or not (suffix == ".toml" or _TOML.search(decode(content))):
        from facedown.engines.cardfiles.rows import NoHeader
        from facedown.engines.cardfiles.sheet import read_sheet

        try:
            return read_sheet(reader, content, versions)
        except NoHeader:
            if suffix in _SHEETS or is_workbook(content):
                raise
    data = read_toml(content)
    if reader.game == "muster" and not _uses(data, {*PRINTING} - {"set"}):
        return CardFile(data, {}, [], [], [])
    if not _uses(data, {"text", "subtypes", *PRINTING}):
        return CardFile(data, {}, [], [], [])
    from facedown.engines.cardfiles.toml_text import with_text_read

    return with_text_read(reader.game, data)


def card_tables(data: dict[str, Any]) -> list[dict[str, Any]]:
    """Those of its cards and tokens that are tables. The set's reader refuses the rest."""
    lists = [each for key in ("card", "token") if isinstance(each := data.get(key), list)]
    return [table for tables in lists for table in tables if isinstance(table, dict)]


def _uses(data: dict[str, Any], keys: set[str]) -> bool:
    return not all(map(keys.isdisjoint, card_tables(data)))
