"""The commands that list Formats and pick one for a deck."""

from facedown.cli.files import existing_path
from facedown.cli.station import paper
from facedown.cli.station.muster.manager import MusterStation
from facedown.cli.station.porting import read_file
from facedown.cli.station.station import FORMAT
from facedown.cli.station.typed import (
    choose,
    unglued,
)
from facedown.cli.station.verbs import verb
from facedown.engines.cardsets.fields import BadCardSet
from facedown.engines.muster.formats import Format
from facedown.engines.muster.groups import format_key
from facedown.p2p.errors import Trouble
from facedown.p2p.station.shelf import BLANK


def format_named(station: MusterStation, text: str) -> Format:
    """The Format of that name, or else the one in the file."""
    formats = station.formats()
    if same := [each for each in formats.values() if format_key(each.name) == format_key(text)]:
        return same[0]
    if same := [each for each in formats.values() if each.name == f"Commander {text}"]:
        return same[0]
    if (path := existing_path(unglued(text))) and not path.is_dir():
        try:
            return Format.from_toml(read_file(path), station.roster.spellings)
        except BadCardSet as fault:
            raise Trouble(f"{path}: {fault}") from None
    return formats[choose(text, "Format or file", formats)]


@verb("formats")
def formats(station: MusterStation, text: str) -> None:
    """List the Formats."""
    every = station.formats().values()
    station.objects = [{"name": each.name, "text": each.describe()} for each in every]
    for each in every:
        words = [("", word) for word in each.describe().split()]
        station.lines += paper.flow([(paper.BOLD, f"{each.name}:"), *words], "", "  ")


@verb("format FORMAT|FILE", edits=True)
def format_(station: MusterStation, text: str) -> None:
    """Pick the Format that the open deck is built for.

    It sets what the tree checks, its Deck Power, and what `fill` builds. A Format from a file of
    your own is remembered by its name.
    """
    if not text:
        formats.action(station, "")
        return
    found = format_named(station, text)
    if station.formats().get(found.name) != found:
        if station.roster.format_called(found.name):
            raise Trouble(f"The card set has a Format called {found.name}. Rename yours.")
        for old in list(station.shelf.all(FORMAT)):
            if format_key(old) == format_key(found.name):
                station.shelf.put(FORMAT, old, BLANK)
        station.store(FORMAT, found.name, **found.as_table())
    with station.changing() as force:
        if not station.shelf.changed:
            force.require_deck()
        force.format = found.name
    station.tell(f"{found.name}: {found.describe()}")
    station.redraws = True
