"""Platoons in a file of their own, written as they are in a deck's."""

from collections.abc import Sequence

from facedown.cli.station.muster.station import MusterStation
from facedown.cli.station.parsing import some
from facedown.cli.station.station import PLATOON
from facedown.cli.terminal import tables
from facedown.engines.decklists import Problem, decode
from facedown.engines.muster.deck_file.reader import MAX_CARDS, MAX_HEADINGS, read_deck
from facedown.engines.muster.deck_file.writer import write_platoons
from facedown.engines.muster.groups import MAX_VANGUARD
from facedown.engines.wording import counted
from facedown.p2p.errors import UserError


def platoons_text(station: MusterStation, names: Sequence[str]) -> str:
    platoons = list(map(station.platoon, names))
    headings = sum(1 + bool(platoon.leader) for platoon in platoons)
    if sum(len(platoon.cards) for platoon in platoons) > MAX_CARDS or headings > MAX_HEADINGS:
        raise UserError(f"One file cannot hold those {len(names):,} platoons. Name fewer.")
    return write_platoons(platoons) + station.platoon_comments(names)


def import_platoons(station: MusterStation, data: bytes) -> Sequence[Problem]:
    """Stores every platoon of the file, which may be a deck's, or else gives its bad lines."""
    found, text = read_deck(data, station.roster.cards, loose=True), decode(data)
    platoons = [each for company in found.deck.companies for each in company.platoons]
    platoons += [each for choice in found.deck.choices() for each in choice.reinforcements or ()]
    if found.problems or not platoons:
        return found.problems or [Problem(None, "it lists no platoon.")]
    if any(len(platoon.enlisted) > MAX_VANGUARD for platoon in platoons):
        return [Problem(None, f"a platoon lists over {MAX_VANGUARD} cards.")]
    names = list(dict.fromkeys(station.file_with_tags(platoon, text) for platoon in platoons))
    station.tell_ignored(found.ignored)
    station.tell(f"Imported {counted(len(names), PLATOON)}: {some(names)}.")
    inside = {name for platoon in platoons for name in platoon.cards}
    if others := [name for name in found.deck.cards if name not in inside]:
        station.tell(f"Left out, as they are in no platoon: {some(others)}.", tables.NOTE)
    return []
