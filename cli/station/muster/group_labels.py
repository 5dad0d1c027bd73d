"""The groups of a deck, and the short labels that its tree gives them."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from facedown.cli.station.muster.stored_deck import Force
from facedown.cli.station.station import PLATOON
from facedown.engines.muster.groups import Part
from facedown.p2p.errors import UserError

LABEL = re.compile(r"(?:c|company ?)([1-3])|([1-3])([a-c])|r([12])", re.IGNORECASE)


class Place(NamedTuple):
    part: str  # a Part, or PLATOON
    name: str = ""  # of a platoon, or of the Format that Reinforcements or a Vanguard are for
    company: int = 0


def named_places(force: Force) -> Iterator[tuple[str, Place]]:
    if not force.name:
        return
    for part in Part:
        if part is not Part.COMPANY:
            yield part.lower(), Place(part)
    yield force.name, Place(Part.DECK)
    if force.irregulars.name:
        yield force.irregulars.name, Place(Part.IRREGULARS)
    for number, company in enumerate(force.companies):
        yield company.name, Place(Part.COMPANY, company=number)
    for name in force.platoon_names():
        yield name, Place(PLATOON, name)


def address(company: int | None, platoon: int) -> str:
    """The label of a platoon's place: 1a to 3c, or r1 and r2."""
    if company is None:
        return f"r{platoon + 1}"
    return f"{company + 1}{chr(ord('a') + platoon)}" if platoon < 26 else ""


def platoons_by_label(force: Force) -> dict[str, str]:
    if not force.name:
        return {}
    lists: list[tuple[int | None, list[str]]] = [
        *enumerate(company.members for company in force.companies),
        (None, force.choice(Part.REINFORCEMENTS)),
    ]
    return {address(number, at): name for number, names in lists for at, name in enumerate(names)}


def slot(force: Force, text: str) -> tuple[list[str], int] | None:
    """The list and the position that a label such as 2b or r1 stands for."""
    if not (force.name and (label := LABEL.fullmatch(text.strip())) and not label[1]):
        return None
    if label[4]:
        return force.choice(Part.REINFORCEMENTS), int(label[4]) - 1
    while len(force.companies) < int(label[2]):
        force.new_company()
    return force.companies[int(label[2]) - 1].members, "abc".index(label[3].lower())


def labelled(force: Force, text: str, *, make: bool) -> Place | None:
    """`make` starts the group if its place is still empty."""
    if not (force.name and (label := LABEL.fullmatch(text.strip()))):
        return None
    empty = UserError(f"{force.name} has no {text.strip().lower()} yet.")
    if int(label[1] or label[2] or 0) > len(force.companies) and not make:
        raise empty
    if found := slot(force, text):
        names, at = found
        if at >= len(names) and not make:
            raise empty
        while at >= len(names):
            names.append(force.new_platoon())
        return Place(PLATOON, names[at])
    while len(force.companies) < int(label[1]):
        force.new_company()
    return Place(Part.COMPANY, company=int(label[1]) - 1)
