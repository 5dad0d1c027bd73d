"""Reads the file that `--cards` names, whichever form it has."""

import re
from collections.abc import Sequence

from facedown.engines.cardfiles.contents import PRINTING, CardFile, card_tables
from facedown.engines.cardsets.card_set import CardSet
from facedown.engines.cardsets.fields import BadCardSet
from facedown.engines.cardsets.toml_file import read_toml
from facedown.engines.file_text import decode
from facedown.engines.workbook import is_workbook

_TOML = re.compile(r"""^[ \t]*+(?:["']?(?:version|game)["']?[ \t]*+=|\[\[)""", re.MULTILINE)
_SHEETS = (".csv", ".tsv", ".xlsx")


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
    ours = {*PRINTING} - {"set"} if reader.game == "muster" else {"text", "subtypes", *PRINTING}
    if all(map(ours.isdisjoint, card_tables(data))):
        return CardFile(data, {}, [], [], [])
    from facedown.engines.cardfiles.toml_text import with_text_read

    try:
        return with_text_read(reader.game, data)
    except ValueError:  # Python will not print an integer of thousands of digits
        raise BadCardSet("a number in it is far too big.") from None
