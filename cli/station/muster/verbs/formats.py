"""Commands about Formats: picking one, checking a deck, and its Vanguard and Reinforcements."""

from facedown.cli.files import existing_path
from facedown.cli.station.muster.group_labels import labelled
from facedown.cli.station.muster.station import MusterStation
from facedown.cli.station.parsing import Index, choose, first_reading, halves, unglued
from facedown.cli.station.station import CARD, DECK, FORMAT, PLATOON
from facedown.cli.station.storage.set_store import BLANK
from facedown.cli.station.verbs import verb
from facedown.cli.station.verbs.import_export import read_file
from facedown.cli.terminal import tables
from facedown.cli.terminal.output import EXIT_ILLEGAL
from facedown.engines.cardsets.fields import BadCardSet
from facedown.engines.muster.chain import check_platoon
from facedown.engines.muster.checker import check_format, power_text
from facedown.engines.muster.formats import Format
from facedown.engines.muster.groups import Part, format_key
from facedown.engines.wording import counted
from facedown.p2p.errors import UserError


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
            raise UserError(f"{path}: {fault}") from None
    return formats[choose(text, "Format or file", formats)]


@verb("formats")
def formats(station: MusterStation, text: str) -> None:
    """List the Formats."""
    every = station.formats().values()
    station.objects = [{"name": each.name, "text": each.describe()} for each in every]
    for each in every:
        words = [("", word) for word in each.describe().split()]
        station.lines += tables.flow([(tables.BOLD, f"{each.name}:"), *words], "", "  ")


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
            raise UserError(f"The card set has a Format called {found.name}. Rename yours.")
        for old in list(station.set_store.all(FORMAT)):
            if format_key(old) == format_key(found.name):
                station.set_store.put(FORMAT, old, BLANK)
        station.store(FORMAT, found.name, **found.as_table())
    with station.changing() as force:
        if not station.set_store.changed:
            force.require_deck()
        force.format = found.name
    station.tell(f"{found.name}: {found.describe()}")
    station.redraws = True


@verb("check [DECK] [in FORMAT|FILE|all]")
def check(station: MusterStation, text: str) -> None:
    """Run the Format Checker.

    By default it checks the open deck in its own Format. `check all` tries every Format. An
    open platoon is checked against the Chain of Command.
    """
    if not text and (opened := station.current())[0] == PLATOON:
        _check_platoon(station, opened[1])
        return

    def read(deck: str, wanted: str) -> tuple[str, list[Format]]:
        name = station.deck_name(deck)
        if wanted.lower() == "all":
            return name, list(station.formats().values())
        return name, [format_named(station, wanted) if wanted else station.force(name).built_for]

    readings = [*halves(text, "in", "for", "--format"), ("", text), (text, "")]
    name, wanted = first_reading(
        [(text, "")] if station.index(DECK).exactly(text) else readings, read
    )
    deck, objects, told = station.force(name).deck(), [], set[str]()
    for each in wanted:
        found = check_format(deck, each, station.roster)
        problems = [violation.message for violation in found.violations]
        objects.append(
            {"name": name, "format": each.name, "legal": found.passed, "problems": problems}
            | vars(found.fielded)
            | {"power": float(found.fielded.power), "exact_power": str(found.fielded.power)}
        )
        if found.passed:
            size = counted(len(found.fielded.main) + len(found.fielded.reinforcements), "card")
            power = power_text(found.fielded.power)
            station.tell(f"{name} passes {each.name}: {size}, Deck Power {power}.", tables.GOOD)
        else:
            station.code = EXIT_ILLEGAL
            new = [problem for problem in problems if problem not in told]
            again = f", with {len(problems) - len(new)} of the problems above" * (new != problems)
            station.lines += tables.violation(
                f"{name} fails {each.name}{again}{':' if new else '.'}"
            )
            station.lines += tables.violations(new, "  ")
            told.update(new)
    station.objects = list(objects)
    if lacking := station.missing(DECK, name):
        station.tell(
            f"You lack {len(lacking)} of its cards, so it cannot be played yet.", tables.NOTE
        )


def _check_platoon(station: MusterStation, name: str) -> None:
    problems = [each.message for each in check_platoon(station.platoon(name), station.roster)]
    station.tell_legality(name, problems, "a legal platoon")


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
                raise UserError(f"{spelling} has the usual {part} already.")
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
