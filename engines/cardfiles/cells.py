"""From the cells of one row to a card's fields."""

import re
from collections.abc import Mapping
from typing import Any
from unicodedata import normalize

from facedown.engines.cardfiles.drafts import Draft, Row, Table
from facedown.engines.cardfiles.layouts import NUMBERS, Layout
from facedown.engines.cardtext.costs import mana_cost, resource_cost
from facedown.engines.cardtext.words import UnreadableText
from facedown.engines.csv_cells import from_text
from facedown.engines.wording import quoted
from facedown.engines.workbook import Formula, complaint

_BLANKS = {"-", "--", "\u2013", "\u2014", "n/a"}
_ERRORS = {"#NAME?", "#VALUE!", "#REF!", "#DIV/0!", "#ERROR!", "#N/A", "#NUM!", "Err:510"}
_READ_AS_TEXT: tuple[str, ...] = ("keywords", "figures")
_KEEP_HEALTH = 15
_PRINTED_COLOURS = {"red": "weapons", "purple": "power", "green": "lands", "white": "faith"}
_PRINTED_COLOURS |= {"blue": "knowledge", "yellow": "gold"}
_MANA = {name: name[0] for name in _PRINTED_COLOURS.values()}
_MANA |= {printed: name[0] for printed, name in _PRINTED_COLOURS.items()}
_MANA |= dict.fromkeys(("any", "colourless", "colorless", "generic"), "")
_RANKS = ("officer", "general", "ruler")
_PAYMENT = r"([0-9]{1,4}|x) ?(gold|blood|g|b)\b"


class BadCell(Exception):
    pass


def text_of(cell: str) -> str:
    """Without what a spreadsheet put round it. Raises BadCell."""
    text = normalize("NFC", cell).strip()
    if literal := re.fullmatch('="([^"]*)"', text):
        return literal[1].strip()
    if why := complaint(Formula(text) if text.startswith("=") else cell):
        raise BadCell(f"it {why}.")
    if text in _ERRORS:
        raise BadCell(f"the spreadsheet made {text} of it. Type it again, after an apostrophe.")
    return from_text(text).strip()


def as_number(text: str) -> int | str:
    """Other text is left for the set's reader, which says what the number may be."""
    plain = text.replace("\u2212", "-")
    if whole := re.fullmatch(r"\+?(-?\d{1,9})(?:[.,]0{1,2})?", plain):
        return int(whole[1])
    if re.fullmatch(r"\d(\.\d{1,9})?[eE]\+?0{0,2}\d", plain) and float(plain).is_integer():
        return int(float(plain))
    return text


def draft_of(layout: Layout, cells: Mapping[str, str], row: Row, top: Table) -> Draft:
    """`cells` is by field, and `top` has what the sheet says of the whole set."""
    fields: Table = {}
    faults = []
    for key, cell in cells.items():
        try:
            text = text_of(cell)
            if text and (text.lower() not in _BLANKS or key == "name"):
                fields[key] = _value(layout.game, key, text)
        except (BadCell, UnreadableText) as fault:
            faults.append((key, str(fault)))
    types = _settle_types(layout.game, fields)
    for key, having in layout.only_for.items():
        nothing = [0, {}, *[_KEEP_HEALTH] * (key == "health" and types == ["keep"])]
        if fields.get(key) in nothing and not {*types} & {*having}:
            del fields[key]
    if layout.game == "cities":
        _settle_cities(fields, top)
    if layout.game == "soldiers":
        _settle_colour(fields, top)
    texts = {key: fields.pop(key) for key in _READ_AS_TEXT if key in fields}
    draft = Draft.of(layout, fields, "token" in types, row)
    draft.texts |= texts
    for key, message in faults:
        draft.blame(key, message)
    return draft


def _value(game: str, key: str, text: str) -> Any:
    if key in NUMBERS or (game == "soldiers" and key in ("rank", "cost")):
        return 0 if text.lower() == "free" else as_number(text)
    if key in ("gold", "blood"):
        return as_number(text.lower())
    if key == "cost":
        written = " ".join(text.split())
        if written.lower() in ("free", "nothing", "none") or as_number(written) == 0:
            return {}
        return _mana(written) if game == "keeps" else _resources(written)
    if key in ("type", "colour", "class", "rank"):
        text = normalize("NFKC", text).rstrip(".") or text
    if key == "number":
        return text.removesuffix(".0")
    if key == "subtypes":
        return re.findall(r"[^\s,;/&]+", text)
    if key == "colour" and game == "keeps":
        return _PRINTED_COLOURS.get(text.lower(), text)
    return text if key in ("text", "keywords") else " ".join(text.split())


def _mana(text: str) -> Mapping[str, object]:
    def symbols(found: re.Match[str]) -> str:
        return _MANA[found[2]] * int(found[1]) if _MANA[found[2]] else found[1]

    plain = re.sub(
        rf"\b([0-9]{{1,2}}) ?({'|'.join(_MANA)})\b", symbols, str(as_number(text)).lower()
    )
    plain = re.sub(r"[{}()\[\]+,]|\band\b|\bmana\b", " ", plain)
    if len(plain) > 200 or not re.fullmatch(" *[0-9xwplfkg][0-9xwplfkg ]*", plain):
        raise BadCell(
            f"{quoted(text)} is not a cost. Write it as 1WW: a number for any mana, and then "
            "W, P, L, F, K or G for each Weapons, Power, Lands, Faith, Knowledge or Gold."
        )
    return mana_cost([plain])


def _resources(text: str) -> Mapping[str, object]:
    plain = re.sub(r"(?<=[gb])(?=[0-9])", " ", text.lower())
    if re.sub(rf"{_PAYMENT}|\band\b|[ ,+/&]", "", plain):
        raise BadCell(
            f'{quoted(text)} is not a cost. Write it as "2 gold" or "1 gold and 2 blood".'
        )
    return resource_cost(
        (as_number(amount), "gold" if resource[0] == "g" else "blood")
        for amount, resource in re.findall(_PAYMENT, plain)
    )


def _settle_types(game: str, fields: Table) -> list[str]:
    """A type may be printed with more after a dash, as in "Army - Weapons" or "Unit - Goblin"."""
    if "type" not in fields:
        return []
    written, *rest = re.split(r" - |\u2013|\u2014", fields.pop("type"), maxsplit=1)
    for word in "".join(rest).split():
        if game == "keeps" and _MANA.get(word.lower()) and "colour" not in fields:
            fields["colour"] = _PRINTED_COLOURS.get(word.lower(), word)
        elif word.lower() != str(fields.get("colour")).lower():
            fields.setdefault("subtypes", []).append(word)
    words = re.findall(r"counter[ -]?attack|[^\s,;/&+]+", written.lower())
    types = [re.sub("counter.?attack", "counter attack", word) for word in words if word != "and"]
    own = [each for each in types if each != "token"]
    if "token" in types and own in ([], ["army"], ["unit"]):
        return ["token"]
    fields["type"] = own if game == "soldiers" and len(own) > 1 else " ".join(own) or written
    return types


def _settle_colour(fields: Table, top: Table) -> None:
    colour = str(fields.get("colour")).lower()
    declared = [each.lower() for each in top.get("colours", ())]
    subtypes = [each for each in fields.get("subtypes", ()) if each.lower() != "tribeless"]
    if subtypes != fields.pop("subtypes", []):  # the rulebook calls this colour a subtype
        fields.setdefault("colour", "tribeless")
    fields |= {"subtypes": subtypes} if subtypes else {}
    if colour in ("colourless", "colorless", "yellow") and colour not in declared:
        fields["colour"] = "tribeless"


def _settle_cities(fields: Table, top: Table) -> None:
    if fields.get("army", "").lower() in ("independent", "none", "neutral"):
        del fields["army"]
    paid = {key: amount for key in ("gold", "blood") if (amount := fields.pop(key, 0))}
    if paid and fields.setdefault("cost", paid) != paid:
        fields["cost"] = "disagrees"  # with the cost's own column, so the set's reader refuses it
    declared = [each.lower() for each in top.get("classes", ())]
    classes: list[str] = []
    for part in re.split(r"[,;/&]| and ", fields.pop("class", "").lower()):
        classes += [part.strip()] if part.strip() in declared else part.split()
    if ranks := "rank" not in fields and [each for each in classes if each in _RANKS]:
        fields["rank"] = classes.pop(classes.index(ranks[0]))
    if classes:
        fields["class"] = classes
