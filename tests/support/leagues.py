"""Whole leagues in the tests' own process, with real keys, records and logs."""

from random import Random

from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PrivateKey

from facedown.p2p.league.folder import LeagueFolder, create_league
from facedown.p2p.storage.home import Home
from facedown.protocol.header import Header, guest_hello, host_hello
from facedown.protocol.league.events import Admission, How, Registration, Result, kind_of
from facedown.protocol.league.file_format import LeagueRecord, key_of
from facedown.protocol.league.rules import Rules
from facedown.protocol.league.state import League
from facedown.protocol.proofs.fingerprint import Fingerprinted
from facedown.protocol.referee import Referee
from facedown.protocol.signer import Signer, sign_forfeit

from support.forgery import forge
from support.pair import Pair, quick_terms

NAMES = ("Ada", "Bo", "Cy", "Di", "Eve", "Flo", "Gus", "Hal")


def private_key(name):
    return Ed25519PrivateKey.from_private_bytes(Random(f"key of {name}").randbytes(32))


def key(name):
    return key_of(private_key(name))


def names(count):
    return [*NAMES, *(f"Player {number}" for number in range(len(NAMES) + 1, count + 1))][:count]


def rules_for(league_key, game="battlecon", **changes):
    usual = {"name": "Winter Cup", "terms": quick_terms(game), "limit": 120_000, "nonce": bytes(32)}
    return Rules(league_key, **usual | changes)


def deck_of(game, name):
    return Random(name).choice(list(game.decks().values()))


def fingerprinted(game, name):
    secret = Random(f"secret of {name}").randbytes(31) + b"\0"
    return Fingerprinted.of(game.card_set, deck_of(game, name), secret)


class PaperLeague:
    """In memory, with results that no log stands behind. Players are known by their names."""

    def __init__(self, count=4, **rules):
        self.key = private_key("the league")
        self.league = League.new(rules_for(key_of(self.key), **rules), self.key)
        self.enter(*names(count))

    def add(self, event):
        self.league.receive(self.league.sign(event, self.key))
        return self

    def forged(self, event):
        """The next record, signed whether or not it follows."""
        return LeagueRecord.sign(self.key, self.league.head, kind_of(event), vars(event)).encode()

    def deck_of(self, name):
        rules = self.league.rules
        if rules.has_fingerprints:
            return fingerprinted(rules.game, name).point
        return deck_of(rules.game, name) if rules.registered_decks else None

    def registration(self, name):
        return Registration.sign(self.league.id, private_key(name), name, self.deck_of(name))

    def enter(self, *entering):
        for name in entering:
            self.add(self.registration(name))
        return self

    def pair(self):
        return self.add(self.league.next_pairing())

    def table_of(self, name):
        return self.league.tables_of(key(name))[-1]

    def names_at(self, table):
        return [self.league.name_of(each) for each in table.players]

    def admit(self, table):
        match = Random(str(table.place)).randbytes(32)
        return self.add(Admission(table.place, match))

    def game(self, table, winner, how=How.PLAYED):
        """`winner` is a name, or None for a draw."""
        return self.admit(table).add(Result(table.place, winner and key(winner), how, bytes(32)))

    def finish_round(self, winner_of=min):
        """By default, the name that is first in the alphabet wins."""
        for table in self.league.open_tables:
            while not table.outcome:
                self.game(table, winner_of(self.names_at(table)))
        return self

    def finish(self, winner_of=min):
        while not self.finish_round(winner_of).league.is_over:
            self.pair()
        return self


class LeagueMatch(Pair):
    """A `Pair` of two of a league's players, each of whom brings the deck that they registered."""

    def __init__(self, terms, players, seed=0, called=None):
        super().__init__(seed)
        entropy, called = Random(f"{terms.league} {seed}").randbytes, called or players
        self.random = Random(entropy(8))
        self.keys = [private_key(name) for name in players]
        first = host_hello(self.keys[0], called[0], terms, entropy)
        self.header = Header.read(first, guest_hello(self.keys[1], called[1], first, entropy))
        self.referees = [Referee(self.header) for _ in players]
        game = terms.new_game()
        openings = [terms.fingerprints and fingerprinted(game, name) for name in players]
        self.signers = [
            Signer(self.referees[seat], seat, self.keys[seat], entropy, openings[seat])
            for seat in (0, 1)
        ]
        self.decks = [deck_of(game, name) for name in players]

    def act(self, seat):
        signer = self.signers[seat]
        if signer.question and signer.question.picks_deck:
            return self.send(seat, signer.answer(self.decks[seat]))
        return super().act(seat)


def is_set_up(referee):
    return len(referee.steps) >= (5 if referee.header.terms.fingerprints else 1)


class FolderLeague(PaperLeague):
    """On disk, with a log for each game, which its loser resigns. Close it when done."""

    def __init__(self, root, count=4, **rules):
        self.home, self.folder = Home(root / "organiser"), root / "cup"
        create_league(self.home, self.folder, lambda made: rules_for(made, **rules))
        self.stored = LeagueFolder(self.home, self.folder)
        self.league, self.key = self.stored.league, self.stored.identity.key
        self.enter(*names(count))

    def __enter__(self):
        return self

    def __exit__(self, *details):
        self.stored.close()

    def add(self, event):
        self.stored.append(event)
        return self

    def match(self, place, seed=0, terms=None, called=None):
        terms = terms or self.league.terms(place)
        players = [self.league.name_of(each) for each in terms.league.keys]
        return LeagueMatch(terms, players, seed=seed, called=called)

    def begin(self, table, seed=0):
        match = self.match(table.place, seed)
        self.add(self.league.admission(match.header))
        return match

    def game(self, table, winner, how=How.PLAYED):
        match = self.begin(table)
        seat = table.seats(table.place.game).index(key(winner))
        if how is How.FORFEIT:
            match.act(seat)
            sign_forfeit(match.referees[seat], self.key, [])
        elif how is How.FOUL:
            match.referees[seat].receive(forge(match, 1 - seat, b"junk"))
        else:
            match.play(until=is_set_up).resign(1 - seat)
            match.play()
        self.stored.record_result(match.referees[seat])
        self.latest = match
        return self
