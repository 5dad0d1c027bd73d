"""A deck as the text file that `deck check` and `--deck` read."""

from collections.abc import Iterable, Iterator

from facedown.engines.muster.deck_file.headings import heading_line, spelled
from facedown.engines.muster.groups import Deck, Irregulars, Platoon

DECK_VERSION = 1


def write_deck(deck: Deck) -> str:
    return "".join(f"{line}\n" for line in _lines(deck))


def write_platoons(platoons: Iterable[Platoon]) -> str:
    lines = (line[2:] for platoon in platoons for line in ("", *_platoons([platoon])))
    return "".join(f"{line}\n" for line in (f"Muster platoons, version {DECK_VERSION}", *lines))


def _lines(deck: Deck) -> Iterator[str]:
    yield f"Muster deck, version {DECK_VERSION}"
    yield heading_line("Deck", deck.name, deck.purpose)
    for company in deck.companies:
        yield from ("", heading_line("Company", company.name, company.purpose))
        if company.commander:
            yield f"  Commander: {company.commander}"
        yield from _platoons(company.platoons)
    if deck.hero:
        yield from ("", f"Hero: {deck.hero}")
    if (irregulars := deck.irregulars) != Irregulars():
        yield from ("", heading_line("Irregulars", irregulars.name, irregulars.purpose))
        yield from (f"  {name}" for name in irregulars.enlisted)
    for choice in deck.choices():
        suffix = f" for {spelled(choice.format)}" if choice.format else ""
        # An override with nothing in it still replaces the usual choice.
        if choice.reinforcements or (suffix and choice.reinforcements is not None):
            yield from ("", f"Reinforcements{suffix}:", *_platoons(choice.reinforcements or ()))
        if choice.vanguard or (suffix and choice.vanguard is not None):
            yield from ("", f"Vanguard{suffix}:", *(f"  {name}" for name in choice.vanguard or ()))


def _platoons(platoons: Iterable[Platoon]) -> Iterator[str]:
    for platoon in platoons:
        yield "  " + heading_line("Platoon", platoon.name, platoon.purpose)
        if platoon.leader:
            yield f"    Leader: {platoon.leader}"
        yield from (f"    {name}" for name in platoon.enlisted)
