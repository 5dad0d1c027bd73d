"""A TOML set whose cards have a `text`, or facts of their printing."""

from typing import Any

from facedown.engines.cardfiles.contents import CardFile, card_tables
from facedown.engines.cardfiles.drafts import Draft, read_texts, report, subtypes_of, warnings_of
from facedown.engines.cardfiles.layouts import LAYOUTS


def with_text_read(game: str, data: dict[str, Any]) -> CardFile:
    """Raises BadCardSet."""
    tokens = {id(table) for table in card_tables({"token": data.get("token")})}
    drafts = [Draft.of(LAYOUTS[game], each, id(each) in tokens) for each in card_tables(data)]
    if subtypes := "subtypes" not in data and list(subtypes_of(drafts).values()):
        data["subtypes"] = subtypes
    read_texts(game, data, drafts)
    report([fault for draft in drafts for fault in draft.faults])
    printings = {draft.name: draft.printing for draft in drafts if draft.printing}
    typed = [draft.name for draft in drafts if draft.texts]
    return CardFile(data, printings, typed, [], warnings_of((), drafts))
