"""A league's file: as anyone can alter it, and as its organiser can sign it."""

from io import BytesIO

from tools.fuzz.checks import is_safe
from tools.fuzz.edits import Editor, scripts

from facedown.cli.league.page.markup import league_page
from facedown.cli.league.standings_text import as_csv, as_markdown, standings_lines
from facedown.engines.game import Unsupported
from facedown.p2p.league.stored_file import file_of
from facedown.protocol.errors import Malformed
from facedown.protocol.league.events import Drop, How, NoShow, Ruling, TimeUp
from facedown.protocol.league.file_format import NO_RECORD, LeagueRecord, read_records
from facedown.protocol.league.rules import System
from facedown.protocol.league.state import League, Refused

from support.leagues import PaperLeague


def eventful(system):
    cup = PaperLeague(7, system=system, round_time=60_000).pair()
    first, second, third = cup.league.open_tables
    cup.game(first, cup.names_at(first)[0], How.FORFEIT).add(NoShow(second.place, second.players))
    cup.admit(third).add(TimeUp(1, third.number))
    cup.add(Ruling(1, third.number, third.players[:1], "Why")).pair()
    return cup.add(Drop(cup.league.active[0])).finish_round()


def show(league):
    assert all(is_safe(text) for line in standings_lines(league) for _, text in line)
    assert as_csv(league)
    assert as_markdown(league)
    assert "<script" not in league_page(league, {})


class Files:
    """Raw bytes. Whatever is taken must be what the organiser signed."""

    longest = 8192

    def __init__(self):
        self._records = eventful(System.KNOCKOUT).league.records

    def seeds(self):
        return [file_of(self._records)]

    def run(self, data):
        try:
            records = read_records(BytesIO(data).read)
            league = League(next(records, b""))
            for record in records:
                league.receive(record)  # a Refused would blame the organiser
        except (Malformed, Unsupported):
            return False
        assert league.records == self._records[: len(league.records)]
        return True


class Records:
    """One byte for the system, and then edits to the records, which are signed afresh."""

    longest = 256

    def __init__(self):
        cups = [eventful(system) for system in System]
        self._key = cups[0].key
        self._trees = [
            [LeagueRecord.decode(record).opened()[1:] for record in cup.league.records]
            for cup in cups
        ]
        self._editor = Editor(self._trees)

    def seeds(self):
        return [bytes([number]) + script for number, script in enumerate(scripts(24))]

    def run(self, data):
        tree = self._editor.edit(self._trees[sum(data[:1]) % len(self._trees)], data[1:])
        league, is_whole = None, True
        for item in tree:
            kind, contents = item if isinstance(item, list) and len(item) == 2 else ("", item)
            previous = league.head if league else NO_RECORD
            record = LeagueRecord.sign(self._key, previous, kind, contents).encode()
            try:
                if league:
                    league.receive(record)
                else:
                    league = League(record)
            except (Malformed, Refused, Unsupported):
                is_whole = False
                assert not league or league.head == previous
        if league:
            show(league)
        return is_whole and league is not None
