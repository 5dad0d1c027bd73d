"""A league as far as its records go: what may follow, what is due, and each game's terms.

The organiser, each player and the verifier all pass every record through `League.receive`.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from enum import StrEnum
from typing import NamedTuple, Self

from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PrivateKey

from facedown.engines.wording import quoted
from facedown.protocol.encoding import typed
from facedown.protocol.errors import Malformed, OwnMistake
from facedown.protocol.header import Arbiter, Fingerprints, Header, LeagueGame, Registered, Terms
from facedown.protocol.league import pairing
from facedown.protocol.league.events import (
    Admission,
    Deck,
    Drop,
    Event,
    How,
    NoShow,
    Pairing,
    Place,
    Registration,
    Result,
    Ruling,
    TimeUp,
    kind_of,
    read_event,
)
from facedown.protocol.league.file_format import MAX_EVENT, NO_RECORD, Key, LeagueRecord, key_of
from facedown.protocol.league.names import look_of
from facedown.protocol.league.rules import MAX_PLAYERS, Rules, System
from facedown.protocol.league.seating import Seating, hash_of
from facedown.protocol.league.tables import Outcome, Table, Tally
from facedown.protocol.records import raw_key

MAX_RECORDS = 250_000
_FALSE_PAIRING = "the pairings of round {} do not follow from the results"


class Refused(Exception):
    """Something that the league's rules do not allow just now. The message is a clause."""


class TwoVersions(Refused):
    """The league's key has signed two different records for one place in its file."""


class Due(StrEnum):
    PLAYERS = "players"  # or the organiser's word to start, once `can_pair`
    PAIRING = "pairing"
    GAMES = "games"
    NOTHING = "nothing"  # it is over


def _require(condition: object, otherwise: str) -> None:
    if not condition:
        raise Refused(otherwise)


class UncheckedRound(NamedTuple):
    """A Swiss pairing that was taken on trust, with all that it takes to check it elsewhere."""

    records_before: int
    claimed: Pairing
    seed: bytes
    players: tuple[pairing.SwissPlayer, ...]

    def fault(self) -> Refused | None:
        is_true = self.claimed.tables == pairing.swiss(self.seed, self.players)
        return None if is_true else Refused(_FALSE_PAIRING.format(self.claimed.round))


class League:
    def __init__(self, first: bytes) -> None:
        """From its first record. Raises Malformed or Unsupported."""
        record = LeagueRecord.decode(first)
        previous, kind, contents = record.opened()
        if (previous, kind) != (NO_RECORD, "rules"):
            raise Malformed("it does not begin with the rules")
        if not record.is_signed_by(raw_key(typed(contents, dict, "the rules").get("key"))):
            raise Malformed("the organiser's signature is wrong")
        self.rules = Rules.read(contents)
        self.id = self.head = record.hash
        self.records = [first]
        self.players: dict[Key, Registration] = {}  # but for any who left before being paired
        self.entries = 0  # with those
        self.dropped: dict[Key, int] = {}  # and how many rounds had been paired by then
        self.rounds: list[list[Table]] = []
        self.field: list[Key] = []  # the first round's players, in their drawn order
        self.admitted: dict[bytes, Place] = {}  # by match id
        self._tables: dict[Key, list[Table]] = {}
        self.numbers = {NO_RECORD: 0, self.id: 1}  # of the records, by their hashes
        self.unchecked: list[UncheckedRound] = []
        self._trusts_pairings = False

    @classmethod
    def new(cls, rules: Rules, key: Ed25519PrivateKey) -> Self:
        """Raises Malformed or Unsupported, for rules that nobody would accept."""
        return cls(LeagueRecord.sign(key, NO_RECORD, "rules", rules.as_map()).encode())

    def name_of(self, player: Key) -> str:
        return self.players[player].name

    def player_called(self, name: str) -> Key | None:
        """Whatever the case and the spacing."""
        alike = [each for each in self.players.values() if look_of(each.name) == look_of(name)]
        return min(alike, key=lambda each: each.name != name).key if alike else None

    def tables_of(self, player: Key) -> list[Table]:
        return self._tables.get(player, [])

    def table(self, round_number: int, number: int) -> Table:
        """Raises Refused."""
        _require(0 < round_number <= len(self.rounds), f"round {round_number} has not been paired")
        tables = self.rounds[round_number - 1]
        _require(0 < number <= len(tables), f"round {round_number} has no table {number}")
        return tables[number - 1]

    @property
    def all_tables(self) -> list[Table]:
        return [table for tables in self.rounds for table in tables]

    @property
    def latest_tables(self) -> list[Table]:
        return self.rounds[-1] if self.rounds else []

    @property
    def open_tables(self) -> list[Table]:
        return [table for table in self.latest_tables if not table.outcome]

    def open_table_of(self, player: Key) -> Table | None:
        return next((table for table in self.tables_of(player)[-1:] if not table.outcome), None)

    @property
    def active(self) -> list[Key]:
        """Those who have not dropped or been knocked out."""
        keys = [key for key in self.players if key not in self.dropped]
        if self.rules.system is not System.KNOCKOUT or not self.rounds:
            return keys
        left = {p for t in self.rounds[-1] for p in t.players if t.result_for(p) != "lost"}
        return [key for key in keys if key in left]

    @property
    def total_rounds(self) -> int:
        """Until the first is paired, as many as the players so far would need."""
        players = len(self.field or self.players)
        if self.rules.system is System.ROUND_ROBIN:
            return max(pairing.round_robin_rounds(players), 1)
        return self.rules.rounds or pairing.rounds_to_one_winner(players)

    @property
    def is_full(self) -> bool:
        places = self.rules.players or MAX_PLAYERS
        return len(self.active) >= places or len(self.players) >= MAX_PLAYERS

    @property
    def can_pair(self) -> bool:
        is_round_left = len(self.rounds) < self.total_rounds
        return is_round_left and not self.open_tables and len(self.active) >= 2

    @property
    def due(self) -> Due:
        if not self.rounds:
            return Due.PAIRING if self.rules.players and self.is_full else Due.PLAYERS
        return Due.GAMES if self.open_tables else Due.PAIRING if self.can_pair else Due.NOTHING

    @property
    def is_over(self) -> bool:
        return self.due is Due.NOTHING

    @property
    def why_closed(self) -> str | None:
        """Why nobody may enter now, as a clause."""
        if self.is_over:
            return "the league is over"
        if self.rounds and self.rules.system is not System.SWISS:
            return "the league has begun, and only a Swiss takes late entries"
        if len(self.rounds) >= self.total_rounds:
            return "the league's last round has begun"
        return "the league is full" if self.is_full else None

    def matches_of(self, player: Key) -> Tally:
        results = [table.result_for(player) for table in self.tables_of(player)]
        return Tally(results.count("won"), results.count("lost"), results.count("drawn"))

    def next_pairing(self) -> Pairing:
        """It takes seconds in a large Swiss, and changes nothing. Raises Refused."""
        self._require_round_due()
        number, active = len(self.rounds) + 1, self.active
        if self.rules.system is System.SWISS:
            return Pairing(number, pairing.swiss(*self._for_swiss()))
        pair = pairing.knockout if self.rules.system is System.KNOCKOUT else pairing.round_robin
        return Pairing(number, pair(self.field or self._drawn_field(), number, set(active)))

    def _require_round_due(self) -> None:
        _require(not self.is_over, "the league is over")
        _require(not self.open_tables, f"round {len(self.rounds)} is still being played")
        _require(self.can_pair, "a league needs at least two players")

    def _for_swiss(self) -> tuple[bytes, tuple[pairing.SwissPlayer, ...]]:
        def player(key: Key) -> pairing.SwissPlayer:
            met = tuple(table.opponent(key) for table in self.tables_of(key))
            return pairing.SwissPlayer(key, self.matches_of(key).points, met)

        seed = pairing.draw_seed(self.id, len(self.rounds) + 1, self.active)
        return seed, tuple(map(player, self.active))

    def _drawn_field(self) -> list[Key]:
        return pairing.in_drawn_order(pairing.draw_seed(self.id, 1, self.players), self.players)

    def terms(self, place: Place) -> Terms:
        """The only terms that this game may have. Raises Refused."""
        table = self.table(place.round, place.table)
        _require(len(table.players) == 2, f"{table} is a bye")
        keys, rules = table.seats(place.game), self.rules
        game = LeagueGame(self.id, *place, keys)
        terms = replace(rules.terms, arbiter=Arbiter(rules.key, rules.limit), league=game)
        host, guest = (self.players[key].deck for key in keys)
        if isinstance(host, bytes) and isinstance(guest, bytes):
            return replace(terms, fingerprints=Fingerprints((host, guest)))
        if isinstance(host, tuple) and isinstance(guest, tuple):
            return replace(terms, registered=Registered((host, guest)))
        return terms

    def place_of(self, header: Header) -> Place:
        """The game whose players and terms the match has, admitted or not. Raises Refused."""
        return self.place_for(Seating.of(header))

    def place_for(self, found: Seating | None) -> Place:
        if not found:
            raise Refused("the match is not a league's game")
        _require(found.game.id == self.id, "the match is from another league")
        terms, place = self.terms(found.place), found.place
        _require(found.game == terms.league, f"the match is not between the players of {place}")
        for name, key in zip(found.names, found.game.keys, strict=True):
            _require(name == self.name_of(key), f"{self.name_of(key)} plays as {quoted(name)}")
        for key, deck in zip(found.game.keys, found.decks, strict=True):
            changed = f"{self.name_of(key)} has changed {self.rules.game.deck_word} since entering"
            _require(deck == self.players[key].deck, changed)
        _require(found.terms_hash == hash_of(terms), "the match does not have the league's terms")
        return place

    def admission(self, header: Header) -> Admission | None:
        """What admits the match. None if it has been admitted already. Raises Refused."""
        place = self.place_of(header)
        return None if self.admitted.get(header.match) == place else Admission(place, header.match)

    def sign(self, event: Event, key: Ed25519PrivateKey) -> bytes:
        """The next record, to be stored and then received. Raises Refused."""
        if key_of(key) != self.rules.key:
            raise OwnMistake("the league does not have this key")
        record = LeagueRecord.sign(key, self.head, kind_of(event), vars(event))
        try:
            self._check(self._read(record)[1])
        except Malformed as fault:
            raise Refused(str(fault)) from None
        if isinstance(event, Registration):
            _require(look_of(event.name), "a name needs a character that can be seen")
            if alike := self.player_called(event.name):
                raise Refused(f"the name {quoted(self.name_of(alike))} is taken")
        return record.encode()

    def receive(self, data: bytes) -> Event | None:
        """Take in a record. None if it is held already. Whatever is raised, nothing has changed.

        Raises Malformed for what anyone could have made, and Refused for what the organiser signed.
        """
        record = LeagueRecord.decode(data)
        if not record.is_signed_by(self.rules.key):
            raise Malformed("the organiser's signature is wrong")
        if record.hash in self.numbers:
            return None
        try:
            previous, event = self._read(record)
        except Malformed as fault:
            raise Refused(str(fault)) from None
        if previous not in self.numbers:
            raise Malformed("a record is missing before this one")
        if previous != self.head:
            number = self.numbers[previous] + 1
            raise TwoVersions(f"the organiser has signed two versions of record {number}")
        self._check(event)
        if isinstance(event, Pairing) and self._trusts_pairings:
            self.unchecked.append(UncheckedRound(len(self.records), event, *self._for_swiss()))
        self._apply(event)
        self.head = record.hash
        self.records.append(data)
        self.numbers[self.head] = len(self.records)
        return event

    @contextmanager
    def trusting_pairings(self) -> Iterator[None]:
        """Leaves the slow check of a Swiss in `unchecked`."""
        before, self._trusts_pairings = self._trusts_pairings, self.rules.system is System.SWISS
        try:
            yield
        finally:
            self._trusts_pairings = before

    @staticmethod
    def _read(record: LeagueRecord) -> tuple[bytes, Event]:
        if len(record.encode()) > MAX_EVENT:
            raise Malformed(f"the record is over {MAX_EVENT} bytes")
        previous, kind, contents = record.opened()
        return previous, read_event(kind, contents)

    def _check(self, event: Event) -> None:
        _require(len(self.records) < MAX_RECORDS, f"the file is full, at {MAX_RECORDS:,} records")
        match event:
            case Registration():
                self._check_registration(event)
            case Drop(key):
                _require(key in self.players, "no such player has entered")
                _require(key not in self.dropped, f"{self.name_of(key)} has dropped already")
                _require(not self.is_over, "the league is over")
            case Pairing():
                self._check_pairing(event)
            case Admission(place, match):
                _require(not self._awaiting(place).live_match, f"{place} has begun already")
                _require(match not in self.admitted, "that match has been admitted already")
            case Result(place, winner, how):
                table = self._awaiting(place)
                _require(table.live_match, f"no match was admitted for {place}")
                _require(winner in (None, *table.players), f"the winner is not at {table}")
                _require(winner or how is How.PLAYED, f"a {how} cannot be a draw")
            case NoShow(place, absent):
                table = self._awaiting(place)
                _require(not table.live_match, f"{place} has begun, so both players came")
                _require(absent, "nobody is named as absent")
                self._require_seated(absent, table)
            case TimeUp(round_number, number):
                _require(self.rules.round_time, "the league's rounds have no time limit")
                self._awaiting(self.table(round_number, number).place)
            case Ruling(round_number, number, losers):
                table = self.table(round_number, number)
                _require(len(table.players) == 2, f"{table} is a bye")
                _require(losers or not table.must_be_won, "a knockout has no draws")
                self._require_seated(losers, table)

    def _check_registration(self, entry: Registration) -> None:
        _require(
            entry.is_signed_for(self.id), f"the entry of {entry.name} is not signed by its key"
        )
        _require(entry.key != self.rules.key, "the league's own key cannot play")
        if entry.key in self.players:
            raise Refused(f"that key has entered already, as {quoted(self.name_of(entry.key))}")
        if closed := self.why_closed:
            raise Refused(closed)
        names = (each.name for each in self.players.values())
        _require(entry.name not in names, f"the name {quoted(entry.name)} is taken")
        self._check_deck(entry.deck)

    def _check_deck(self, deck: Deck) -> None:
        game = self.rules.game
        if not self.rules.registered_decks:
            _require(deck is None, f"this league registers no {game.deck_word}")
        elif self.rules.has_fingerprints:
            _require(isinstance(deck, bytes), "an entry needs a deck's fingerprint")
        else:
            _require(deck in game.decks().values(), f"an entry needs a legal {game.deck_word}")

    def _check_pairing(self, event: Pairing) -> None:
        self._require_round_due()
        seated = sorted(key for table in event.tables for key in table if key)
        _require(
            (event.round, seated) == (len(self.rounds) + 1, sorted(self.active))
            and (self._trusts_pairings or event == self.next_pairing()),
            _FALSE_PAIRING.format(len(self.rounds) + 1),
        )

    def _awaiting(self, place: Place) -> Table:
        table = self.table(place.round, place.table)
        _require(not table.outcome, f"{table} is over")
        _require(place == table.place, f"{table} is at game {table.place.game}")
        return table

    @staticmethod
    def _require_seated(keys: tuple[Key, ...], table: Table) -> None:
        is_seated = len({*keys} & {*table.players}) == len(keys)
        _require(is_seated, f"it must name players of {table}, once each")

    def _apply(self, event: Event) -> None:
        match event:
            case Registration(key):
                self.players[key] = event
                self.entries += 1
            case Drop(key) if not self.tables_of(key):
                del self.players[key]  # which frees the name and the key, to enter again
            case Drop(key):
                self.dropped[key] = len(self.rounds)
                if table := self.open_table_of(key):
                    table.stopped = Outcome(How.DROP, (key,))
            case Pairing():
                self._seat(event)
            case Admission(place, match):
                self.table(place.round, place.table).matches.append(match)
                self.admitted[match] = place
            case Result(place):
                self.table(place.round, place.table).results.append(event)
            case NoShow(place, absent):
                self.table(place.round, place.table).stopped = Outcome(How.NO_SHOW, absent)
            case TimeUp(round_number, number):
                table = self.table(round_number, number)
                level = () if table.matches and not table.must_be_won else table.players
                table.stopped = Outcome(How.TIME, table.behind or level)
            case Ruling(round_number, number):
                self.table(round_number, number).rulings.append(event)

    def _seat(self, event: Pairing) -> None:
        self.field = self.field or self._drawn_field()
        self.rounds.append([])
        is_knockout = self.rules.system is System.KNOCKOUT
        for number, (first, second) in enumerate(event.tables, 1):
            players = (first, second) if second else (first,)
            table = Table(event.round, number, players, self.rules.best_of, is_knockout)
            table.stopped = None if second else Outcome(How.BYE, ())
            self.rounds[-1].append(table)
            for key in players:
                self._tables.setdefault(key, []).append(table)
