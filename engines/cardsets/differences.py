"""How one card set differs from another, judged by what was read and never by what is printed."""

import json
import unicodedata
from collections.abc import Collection, Iterator, Mapping
from dataclasses import Field, fields, is_dataclass
from typing import Any

_PLACE_IN_THE_SET = "kind"  # the order is compared apart, or one new card would change the rest
_Cards = Mapping[str, tuple[object, object]]  # by name: as it is printed, and as the rules use it
_Decks = Mapping[str, Mapping[str, int]]  # by name: how many of each card


def card_changes(new: _Cards, old: _Cards) -> Iterator[str]:
    yield from (f"New: {new[name][0]}{_spelling(name)}" for name in new if name not in old)
    for name in filter(old.__contains__, new):
        (face, card), (our_face, our_card) = new[name], old[name]
        found = _unequal_fields(card, our_card)
        if face != our_face:
            # The fields are named too, or a change that prints could cover one that does not.
            yield f"Changed: {face} Yours: {our_face} Differs in: {', '.join(found) or 'text'}."
        elif found:
            values = [f"{key}: {_data(a)} (yours: {_data(b)})" for key, (a, b) in found.items()]
            yield f"Changed: {name} prints the same as yours, but differs in {'; '.join(values)}."
    yield from (f"Missing: {name}" for name in old if name not in new)


def deck_changes(new: _Decks, old: _Decks) -> Iterator[str]:
    for name in dict.fromkeys([*new, *old]):
        if name not in old:
            yield f"New deck: {name}{_spelling(name)}"
        elif name not in new:
            yield f"Missing deck: {name}"
        elif new[name] != old[name]:
            yield f"Changed deck: {name}"
    if (default := next(iter(new))) != next(iter(old)):
        yield f"Default deck: {default}"
    else:
        yield from order_changes("decks", new, old)


def word_changes(what: str, new: Collection[str], old: Collection[str]) -> Iterator[str]:
    """For one of the lists at the top of a set."""
    yield from (f"New {what}: {_data(word)}{_spelling(word)}" for word in new if word not in old)
    yield from (f"Missing {what}: {_data(word)}" for word in old if word not in new)


def order_changes(what: str, new: Collection[str], old: Collection[str]) -> Iterator[str]:
    """Among the names that both have."""
    pairs = zip(filter(old.__contains__, new), filter(new.__contains__, old), strict=True)
    if swapped := next(((a, b) for a, b in pairs if a != b), None):
        yield f"The {what} are in another order: {swapped[0]} comes before {swapped[1]}."


def _spelling(name: str) -> str:
    """A name that mixes Latin letters with other signs may be made to look like another."""
    signs = [c for c in name if c.isalpha() or not c.isascii()]
    latin = {unicodedata.name(c, "").startswith("LATIN") for c in signs}
    return f" (spelled {json.dumps(name)})" if len(latin) > 1 else ""


def _is_read(field: Field[object]) -> bool:
    """From the set, and not worked out from what was."""
    return field.init and field.compare


def _fields_of(value: Any) -> dict[str, object]:
    return {each.name: getattr(value, each.name) for each in fields(value) if _is_read(each)}


def _unequal_fields(theirs: object, ours: object) -> dict[str, tuple[object, object]]:
    new, old = _fields_of(theirs), _fields_of(ours)
    return {k: (new[k], old[k]) for k in new if k != _PLACE_IN_THE_SET and new[k] != old[k]}


def _data(value: object) -> str:
    """With every text in quotes, so that one word with spaces cannot pass for several."""

    def plain(part: Any) -> object:
        if is_dataclass(part):
            return {key: each for key, each in _fields_of(part).items() if each is not None}
        return sorted(part)

    return "none" if value is None else json.dumps(value, default=plain, ensure_ascii=False)
