"""Muster's `import`, which also reads platoons from a file of their own or from a deck's."""

from facedown.cli.station.muster.session import MusterSession
from facedown.cli.station.parsing import Tokens, some
from facedown.cli.station.reply import Reply, ignored_lines
from facedown.cli.station.station import PLATOON
from facedown.cli.station.verbs import import_export
from facedown.cli.station.verbs.import_export import path_of, read_file, refuse_bad_lines
from facedown.cli.terminal import tables
from facedown.engines.decklists import Problem
from facedown.engines.file_text import decode
from facedown.engines.muster.deck_file.reader import read_deck
from facedown.engines.muster.groups import MAX_VANGUARD
from facedown.engines.wording import counted


def _import(session: MusterSession, text: Tokens) -> Reply:
    station = session.station
    kind, file = import_export.subject_of(station, text)
    if kind != PLATOON:
        return import_export.import_.action(session, text)
    data = read_file(path := path_of(file))
    found, written = read_deck(data, station.card_set.cards, loose=True), decode(data)
    platoons = [each for company in found.deck.companies for each in company.platoons]
    platoons += [each for choice in found.deck.choices() for each in choice.reinforcements or ()]
    empty = [Problem(None, "it lists no platoon.")] * (not platoons)
    refuse_bad_lines(path, found.problems or empty)
    if any(len(platoon.enlisted) > MAX_VANGUARD for platoon in platoons):
        refuse_bad_lines(path, [Problem(None, f"a platoon lists over {MAX_VANGUARD} cards.")])
    names = list(dict.fromkeys(station.adopt_with_tags(platoon, written) for platoon in platoons))
    reply = ignored_lines(found.ignored)
    reply.tell(f"Imported {counted(len(names), PLATOON)}: {some(names)}.")
    inside = {name for platoon in platoons for name in platoon.cards}
    if others := [name for name in found.deck.cards if name not in inside]:
        reply.tell(f"Left out, as they are in no platoon: {some(others)}.", tables.NOTE)
    return reply


import_ = import_export.import_._replace(action=_import)
