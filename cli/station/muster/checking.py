"""The command that runs the Format Checker."""

from facedown.cli.output import EXIT_ILLEGAL
from facedown.cli.station import paper
from facedown.cli.station.muster.formats import format_named
from facedown.cli.station.muster.manager import MusterStation
from facedown.cli.station.station import DECK, PLATOON
from facedown.cli.station.typed import (
    counted,
    first_reading,
    halves,
)
from facedown.cli.station.verbs import verb
from facedown.engines.muster.chain import check_platoon
from facedown.engines.muster.checker import check_format, power_text
from facedown.engines.muster.formats import Format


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
            station.tell(f"{name} passes {each.name}: {size}, Deck Power {power}.", paper.GOOD)
        else:
            station.code = EXIT_ILLEGAL
            new = [problem for problem in problems if problem not in told]
            again = f", with {len(problems) - len(new)} of the problems above" * (new != problems)
            station.lines += paper.violation(
                f"{name} fails {each.name}{again}{':' if new else '.'}"
            )
            station.lines += paper.violations(new, "  ")
            told.update(new)
    station.objects = list(objects)
    if lacking := station.missing(DECK, name):
        station.tell(
            f"You lack {len(lacking)} of its cards, so it cannot be played yet.", paper.NOTE
        )


def _check_platoon(station: MusterStation, name: str) -> None:
    problems = [each.message for each in check_platoon(station.platoon(name), station.roster)]
    station.tell_legality(name, problems, "a legal platoon")
