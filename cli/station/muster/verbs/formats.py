"""Commands about Formats: picking one, checking a deck, and its Vanguard and Reinforcements."""

from facedown.cli.files import existing_path
from facedown.cli.station.muster.session import MusterSession
from facedown.cli.station.muster.station import MusterStation
from facedown.cli.station.parsing import Index, Tokens, choose, first_reading, halves
from facedown.cli.station.reply import Reply, legality
from facedown.cli.station.session import verb
from facedown.cli.station.station import CARD, DECK, FORMAT, PLATOON
from facedown.cli.station.storage.set_store import BLANK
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
    if (path := existing_path(text)) and not path.is_dir():
        try:
            return Format.from_toml(read_file(path), station.card_set.spellings)
        except BadCardSet as fault:
            raise UserError(f"{path}: {fault}") from None
    return formats[choose(text, "Format or file", formats)]


@verb("Formats", "formats")
def formats(session: MusterSession, text: Tokens) -> Reply:
    """List the Formats."""
    every = session.station.formats().values()
    reply = Reply(objects=[{"name": each.name, "text": each.describe()} for each in every])
    for each in every:
        words = [("", word) for word in each.describe().split()]
        reply.add(tables.flow([(tables.BOLD, f"{each.name}:"), *words], "", "  "))
    return reply


@verb("Formats", "format FORMAT|FILE", edits=True)
def format_(session: MusterSession, text: Tokens) -> Reply:
    """Pick the Format that the open deck is built for.

    It sets what the tree checks, its Deck Power, and what `fill` builds. A Format from a file of
    your own is remembered by its name.
    """
    station = session.station
    if not text:
        return formats.action(session, text)
    found = format_named(station, text)
    if station.formats().get(found.name) != found:
        if station.card_set.format_called(found.name):
            raise UserError(f"The card set has a Format called {found.name}. Rename yours.")
        for old in list(station.set_store.all(FORMAT)):
            if format_key(old) == format_key(found.name):
                station.set_store.put(FORMAT, old, BLANK)
        station.store(FORMAT, found.name, **found.as_table())
    with session.changing() as (editor, reply):
        if not station.set_store.changed:
            editor.require_deck()
        editor.format = found.name
    reply.redraws = True
    return reply.tell(f"{found.name}: {found.describe()}")


@verb("Formats", "check [DECK] [in FORMAT|FILE|all]")
def check(session: MusterSession, text: Tokens) -> Reply:
    """Run the Format Checker.

    By default it checks the open deck in its own Format. `check all` tries every Format. An
    open platoon is checked against the Chain of Command.
    """
    station = session.station
    if not text and (opened := session.current())[0] == PLATOON:
        faults = check_platoon(station.platoon(opened[1]), station.card_set)
        return legality(opened[1], [each.message for each in faults], "a legal platoon")

    def read(deck: Tokens, wanted: Tokens) -> tuple[str, list[Format]]:
        name = session.deck_name(deck)
        if wanted.lower() == "all":
            return name, list(station.formats().values())
        return name, [format_named(station, wanted) if wanted else station.editor(name).built_for]

    readings = [*halves(text, "in", "for", "--format"), (Tokens(), text), (text, Tokens())]
    name, wanted = first_reading(
        [(text, Tokens())] if station.index(DECK).exactly(text) else readings, read
    )
    deck, reply, objects, seen = station.editor(name).deck(), Reply(), [], set[str]()
    for each in wanted:
        found = check_format(deck, each, station.card_set)
        problems = [violation.message for violation in found.violations]
        objects.append(
            {"name": name, "format": each.name, "legal": found.passed, "problems": problems}
            | vars(found.fielded)
            | {"power": float(found.fielded.power), "exact_power": str(found.fielded.power)}
        )
        if found.passed:
            size = counted(len(found.fielded.main) + len(found.fielded.reinforcements), "card")
            power = power_text(found.fielded.power)
            reply.tell(f"{name} passes {each.name}: {size}, Deck Power {power}.", tables.GOOD)
        else:
            reply.code = EXIT_ILLEGAL
            new = [problem for problem in problems if problem not in seen]
            again = f", with {len(problems) - len(new)} of the problems above" * (new != problems)
            reply.add(tables.violations([f"{name} fails {each.name}{again}{':' if new else '.'}"]))
            reply.add(tables.violations(new, "  "))
            seen.update(new)
    reply.objects = objects
    if lacking := station.missing(DECK, name):
        reply.tell(
            f"You lack {len(lacking)} of its cards, so it cannot be played yet.", tables.NOTE
        )
    return reply


def _choose(session: MusterSession, text: Tokens, part: Part, kind: str) -> Reply:
    with session.changing() as (editor, reply):
        editor.require_deck()
        # The deck's own come first, so that a few letters are enough.
        held = editor.deck().cards if kind == CARD else editor.platoon_names()
        own = Index((name, name) for name in held)

        def one(item: Tokens) -> str:
            if kind == PLATOON and (place := editor.labelled(item, make=False)):
                return session.find(Tokens(place.name), kind)[1]
            near = own.partly(item) if not session.station.index(kind).exactly(item) else []
            return near[0][1] if len(near) == 1 else session.find(item, kind)[1]

        def read(names: Tokens, typed: Tokens) -> tuple[list[str] | None, str]:
            wanted = format_named(session.station, typed).name if typed else ""
            if names.lower() in ("none", "usual"):
                return [] if names.lower() == "none" else None, wanted
            return list(map(one, session.items(names, kind))), wanted

        names, wanted = first_reading([*halves(text, "for", "in"), (text, Tokens())], read)
        if names is None:
            spelling = editor.spelling(wanted or editor.built_for.name)
            if editor.choices(part).pop(spelling, None) is None:
                raise UserError(f"{spelling} has the usual {part} already.")
        else:
            editor.choice(part, wanted)[:] = names
    return reply.tell(f"Set the {part}{f' for {wanted}' if wanted else ''}.")


@verb("Formats", "vanguard MEMBER, ... [for FORMAT]", edits=True)
def vanguard(session: MusterSession, text: Tokens) -> Reply:
    """Set the Vanguard in order, for every Format or one.

    `vanguard none` empties it, and `vanguard usual for FORMAT` drops that Format's own.
    """
    return _choose(session, text, Part.VANGUARD, CARD)


@verb("Formats", "reinforcements PLATOON, ... [for FORMAT]", "reinforce", edits=True)
def reinforcements(session: MusterSession, text: Tokens) -> Reply:
    """Set the Reinforcements, for every Format or one.

    `reinforcements none` empties them, and `reinforcements usual for FORMAT` drops that Format's
    own.
    """
    return _choose(session, text, Part.REINFORCEMENTS, PLATOON)
