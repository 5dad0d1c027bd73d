"""What a card file holds, once it is read."""

from typing import Any, NamedTuple

from facedown.engines.cardsets.card_set import CardSet

PRINTING = ("rarity", "flavour", "set", "number", "artist")


class CardFile(NamedTuple):
    data: dict[str, Any]  # what a `CardSet` reads, and a match's terms carry
    printings: dict[str, dict[str, str]]  # by card: its rarity and the like, for its owner alone
    typed: list[str]  # the cards that came from a row or a text
    notes: list[str]  # what was added to the file
    warnings: list[str]  # what was left out of it, or looks like a slip
    card_set: CardSet | None = None  # under the oldest rules that accept it, if it was made already


def card_tables(data: dict[str, Any]) -> list[dict[str, Any]]:
    """Those of its cards and tokens that are tables. The set's reader refuses the rest."""
    lists = [each for key in ("card", "token") if isinstance(each := data.get(key), list)]
    return [table for tables in lists for table in tables if isinstance(table, dict)]
