"""The commands that set a deck's Vanguard and Reinforcements."""

from facedown.cli.station.muster.formats import format_named
from facedown.cli.station.muster.manager import MusterStation
from facedown.cli.station.muster.places import labelled
from facedown.cli.station.station import CARD, PLATOON
from facedown.cli.station.typed import (
    Index,
    first_reading,
    halves,
)
from facedown.cli.station.verbs import verb
from facedown.engines.muster.groups import Part
from facedown.p2p.errors import Trouble


def _choose(station: MusterStation, text: str, part: Part, kind: str) -> None:
    with station.changing() as force:
        force.require_deck()
        # The deck's own come first, so that a few letters are enough.
        held = force.deck().cards if kind == CARD else force.platoon_names()
        own = Index((name, name) for name in held)

        def one(item: str) -> str:
            if kind == PLATOON and (place := labelled(force, item, make=False)):
                return station.find(place.name, kind)[1]
            near = own.partly(item) if not station.index(kind).exactly(item) else []
            return near[0][1] if len(near) == 1 else station.find(item, kind)[1]

        def read(names: str, wanted: str) -> tuple[list[str] | None, str]:
            wanted = wanted and format_named(station, wanted).name
            if names.lower() in ("none", "usual"):
                return [] if names.lower() == "none" else None, wanted
            return list(map(one, station.items(names, kind))), wanted

        names, wanted = first_reading([*halves(text, "for", "in"), (text, "")], read)
        if names is None:
            spelling = force.spelling(wanted or force.built_for.name)
            if force.choices(part).pop(spelling, None) is None:
                raise Trouble(f"{spelling} has the usual {part} already.")
        else:
            force.choice(part, wanted)[:] = names
    station.tell(f"Set the {part}{f' for {wanted}' if wanted else ''}.")


@verb("vanguard MEMBER, ... [for FORMAT]", edits=True)
def vanguard(station: MusterStation, text: str) -> None:
    """Set the Vanguard in order, for every Format or one.

    `vanguard none` empties it, and `vanguard usual for FORMAT` drops that Format's own.
    """
    _choose(station, text, Part.VANGUARD, CARD)


@verb("reinforcements PLATOON, ... [for FORMAT]", "reinforce", edits=True)
def reinforcements(station: MusterStation, text: str) -> None:
    """Set the Reinforcements, for every Format or one.

    `reinforcements none` empties them, and `reinforcements usual for FORMAT` drops that Format's
    own.
    """
    _choose(station, text, Part.REINFORCEMENTS, PLATOON)
