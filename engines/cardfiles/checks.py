"""Finds every fault in a sheet's cards, where a set's reader stops at the first."""

import re
from collections.abc import Sequence

from facedown.engines.cardfiles.drafts import Draft, Table
from facedown.engines.cardfiles.layouts import Layout
from facedown.engines.cardsets.card_set import CardSet
from facedown.engines.cardsets.fields import BadCardSet, Fields
from facedown.engines.wording import quoted
from facedown.engines.words import typed_name

_ANY_FORMAT = {"name": "Any", "commander": 1, "hero": False, "vanguard": 0, "reinforcements": 0}
_FAULT = re.compile(r'(?P<within>.*?)field "(?P<key>[^"]*)": (?P<why>.*)', re.DOTALL)


def deck_fault(cards: CardSet, deck: Table) -> str:
    """Empty for a legal deck."""
    fields = Fields(deck, f"deck {quoted(deck.get('name', ''))}")
    try:
        fields.value("name")
        cards.read_deck(fields)
    except BadCardSet as fault:
        return (
            str(fault)
            .replace(', field "cards"', "")
            .replace(', field "company"', "")
            .replace(", cards, field", ",")
        )
    return ""


def blame_repeats(drafts: Sequence[Draft]) -> None:
    first: dict[str, Draft] = {}
    for draft in drafts:
        earlier = first.setdefault(typed_name(draft.name[:200]), draft)
        if earlier is not draft and draft.name:
            draft.blame("name", f"row {earlier.row} has the same. Rename one, or delete it.")


def blame_each(
    reader: type[CardSet], layout: Layout, data: Table, drafts: Sequence[Draft], rules_version: int
) -> None:
    """Reads each card in a set of its own. Raises BadCardSet for a fault above the cards."""
    top = {key: value for key, value in data.items() if key not in ("card", "token", "squad")}
    top |= {"format": [_ANY_FORMAT]} if "format" in top else {}
    reader(top, rules_version, has_decks=False)
    names = [token.get("name") for token in data.get("token", ())]
    stand_ins = {
        typed_name(name): {"name": name, **layout.plain_token}
        for name in names
        if isinstance(name, str) and _is_sound(reader, layout, top, name, rules_version)
    }
    for draft in (each for each in drafts if not each.faults):
        own = typed_name(draft.name[:200])
        tokens = [each for name, each in stand_ins.items() if name != own]
        tokens += [draft.fields] * draft.is_token
        alone = top | {"card": [draft.fields] * (not draft.is_token)}
        try:
            reader(alone | ({"token": tokens} if tokens else {}), rules_version, has_decks=False)
        except BadCardSet as fault:
            blame(draft, fault)


def _is_sound(reader: type[CardSet], layout: Layout, top: Table, name: str, version: int) -> bool:
    try:
        reader(top | {"token": [{"name": name, **layout.plain_token}]}, version, has_decks=False)
    except BadCardSet:
        return False
    return True


def blame(draft: Draft, fault: BadCardSet) -> None:
    """In a sheet's words, where the set's reader speaks of TOML."""
    message = str(fault).replace(quoted(draft.name), "", 1)
    if not (found := _FAULT.fullmatch(message)):
        is_cost = ", cost:" in message
        draft.blame("cost" * is_cost, "its columns disagree." if is_cost else message)
        return
    key, why = found["key"], found["why"].replace(", without quotes", "")
    why = re.sub(" Is .* a misspelling of it[?]", "", why)
    is_extra = why.startswith("there is no such field")
    if key == "ability":
        is_one = "exactly one" in why or "acts through" in why
        draft.blame("text", "say in one ability what playing it does." if is_one else why)
    elif ", ability " in found["within"]:
        why = "this type of card has no such thing." if is_extra else why
        draft.blame("text", f"the rules cannot play its {_PARTS.get(key, quoted(key))}: {why}")
    elif why.startswith("it is missing") and (key != "type" or draft.is_token):
        draft.blame("cost" if ", cost" in found["within"] else key, why + _IF_MISSING.get(key, ""))
    elif is_extra:
        draft.blame(key, "this type of card has none. Leave it out.")
    else:
        draft.blame("cost" if ", cost" in found["within"] else key, why)


_IF_MISSING = {
    "type": ' A token is a static, such as a "token item".',
    "cost": " Put 0 if it is free.",
    "on": ' Begin the text with what it goes on, as in "Attach to a unit you control."',
    "units": ' Begin the text with how many cast it, as in "Cast by 2 units."',
}
_PARTS = {"when": "timing on this type of card", "do": "verb", "of": "event", "if": "condition"}
_PARTS |= {"per": '"for each"', "target": "target", "amount": "number", "effects": "effects"}
