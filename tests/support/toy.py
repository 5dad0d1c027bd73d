"""A game that is only a script of hidden-card actions, run at the open table and for real."""

from dataclasses import dataclass, replace
from random import Random
from types import SimpleNamespace

from facedown.engines.game import GameOver
from facedown.engines.hidden import Hidden
from facedown.engines.open_table import OpenTable
from facedown.engines.questions import PASS, Question
from facedown.engines.secret_choices import SearchChoice, SecretList
from facedown.engines.zones import DECK, HAND, Face, Piles, Zone
from facedown.protocol.encoding import unpack
from facedown.protocol.referee import Referee
from facedown.protocol.signer import Signer

from support.pair import Pair

KINDS = "abcdef"
HANDS, DECKS, TABLES = ([Zone(seat, name) for seat in (0, 1)] for name in (HAND, DECK, "table"))


def faces(letters, owner=0):
    return [Face(owner, KINDS.index(letter)) for letter in letters]


def letters(cards):
    return "".join(KINDS[face.kind] for face in cards)


def kinds(text):
    return [face.kind for face in faces(text)]


def one_of(text):
    return lambda face: KINDS[face.kind] in text


class Take(Question):
    """Any number of cards from a zone, then a pass. The player wants these."""

    takes = frozenset({"take"})

    def __init__(self, hidden, zone, wants, shows=True):
        self.seat, self.zone, self.wants, self.shows = zone.seat, zone, wants, shows
        self.hand = (None,) * hidden.size(zone)

    def moves(self, picks):
        cards = [("take", at) for at in range(len(self.hand)) if ("take", at) not in picks]
        return [] if PASS in picks else [*cards, PASS]

    def prompt(self, picks):
        return "Take cards."

    def wish(self):
        left, picks = list(letters(self.hand)), []
        for letter in self.wants:
            picks.append(("take", left.index(letter)))
            left[left.index(letter)] = None
        return (*picks, PASS)


class Listing(SecretList):
    def __init__(self, zone, rules, army, wants):
        self.seat, self.fills, self.rules = zone.seat, zone, rules
        self._wish = ((army, *kinds(wants)),)

    def moves(self, picks):
        return () if picks else self._wish

    def listed(self, answer):
        return answer[0][0], answer[0][1:]

    def prompt(self, picks):
        return "List cards."

    def wish(self):
        return self._wish


class Find(SearchChoice):
    def __init__(self, seat, wanted):
        super().__init__(seat, one_of(wanted), "Search.", lambda face: (letters([face]), ""))

    def wish(self):
        return (self.moves(())[0],)


class Toy:
    card_set = SimpleNamespace(names=KINDS)

    def __init__(self, script):
        self.script, self.hidden, self.events, self.result = script, Hidden(), [], None

    async def turn(self):
        self.result = await self.script(self.hidden)
        raise GameOver(None, "at the end of the script")

    def summary(self):
        return [self.hidden.size(zone) for zone in HANDS + DECKS + TABLES]


class ToyPair(Pair):
    """The hellos are any match's. Only the game behind them is swapped."""

    def __init__(self, script, seed=0, entropy_seeds=(0, 1)):
        super().__init__(seed)
        plain = vars(self.header.terms) | {"cards": b"toy"}
        terms = SimpleNamespace(**plain, new_game=lambda: Toy(script))
        self.referees = [Referee(replace(self.header, terms=terms)) for _ in (0, 1)]
        self.signers = [
            Signer(self.referees[s], s, self.keys[s], Random(entropy_seeds[s]).randbytes)
            for s in (0, 1)
        ]

    def act(self, seat):
        signer = self.signers[seat]
        signed = signer.answer(signer.question.wish()) if signer.question else signer.due()
        return signed and self.send(seat, signed)


def payload_of(record):
    return unpack(record.envelope.contents)[1]


def shape(step):
    """Who wrote which fields, as in "0: cards mix". A coin step is "coin"."""
    fields = {seat: " ".join(payload_of(record)) for seat, record in step.items()}
    if list(fields.values()) == ["coin salt value"] * 2:
        return "coin"
    return ", ".join(f"{seat}: {names}" for seat, names in fields.items())


class _SameLuck(Piles):
    """Deals the cards that the real match's coins picked, each of which must be within reach."""

    def __init__(self, luck):
        super().__init__()
        self.luck = iter(luck)

    def deal(self, zone, count, below):
        def pick(bound):
            return next(bag for bag in self.bags[zone] if bag).index(next(self.luck))

        return super().deal(zone, count, pick)


@dataclass
class Played:
    result: object
    steps: list  # the shapes, without a first step that only seals coins
    pair: ToyPair

    def holds(self, zone):
        return letters(self.pair.signers[zone.seat].secrets.cards.get(zone.name, ()))


def play_both_ways(script, seed=0):
    """Runs the script over the protocol, then at the open table, which must agree on everything."""
    pair, dealt = ToyPair(script, seed), []
    piles = pair.referees[0].lockstep.slots.piles

    def deal(zone, count, below):
        slots = Piles.deal(piles, zone, count, below)
        dealt.extend(pair.signers[zone.seat].vault.faces(slots))
        return slots

    piles.deal = deal
    pair.play()
    table = OpenTable(Toy(script), lambda bounds: [0] * len(bounds), _SameLuck(dealt))
    while table.waiting:
        table.answer(table.waiting[0].seat, table.waiting[0].wish())

    for seat, referee in enumerate(pair.referees):
        assert referee.countersigned
        assert referee.game.result == table.game.result
        assert pair.signers[seat].secrets.cards == table.secrets(seat).cards
        assert referee.game.summary() == [len(piles.cards(z)) for z in HANDS + DECKS + TABLES]
    steps = [shape(step) for step in pair.referees[0].steps]
    return Played(table.game.result, [s for s in steps if s != "0: coin, 1: coin"], pair)
