"""Costs as they are printed, in a card's text or a sheet's cell."""

import re
from collections.abc import Iterable

from facedown.engines.cardtext.words import UnreadableText

_LETTERS = {"w": "weapons", "p": "power", "l": "lands", "f": "faith", "k": "knowledge", "g": "gold"}


def mana_cost(symbols: Iterable[str]) -> dict[str, int | bool]:
    """Keeps' symbols in lower case, such as "1ww" or "x", "w"."""
    cost: dict[str, int | bool] = {}
    for symbol in re.findall("[0-9]+|[a-z]", " ".join(symbols)):
        key = _LETTERS.get(symbol, "x" if symbol == "x" else "any")
        if key in cost and key in ("x", "any"):
            raise UnreadableText("a cost has one number and one X at most, as in X1WW.")
        cost[key] = True if key == "x" else int(symbol) if key == "any" else cost.get(key, 0) + 1
    return {key: amount for key, amount in cost.items() if amount}


def resource_cost(payments: Iterable[tuple[int | str, str]]) -> dict[str, int | str]:
    """Cities' amounts, each with its resource."""
    cost: dict[str, int | str] = {}
    for amount, resource in payments:
        if resource in cost:
            raise UnreadableText(f"the cost names {resource} twice.")
        cost[resource] = amount
    return {resource: amount for resource, amount in cost.items() if amount}
