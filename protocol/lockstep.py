"""Turns the rules' requests into steps, and judges what a seat sends for one."""

from collections.abc import Generator, Mapping, Sequence
from typing import Any, NamedTuple, TypeVar

from facedown.engines import requests
from facedown.engines.game import Game, Playthrough
from facedown.engines.questions import SEATS, Answer, Question, Seat
from facedown.engines.secret_choices import SecretList
from facedown.engines.zones import DECK, HAND, Face, Zone
from facedown.protocol.encoding import array, pack, typed, unpack
from facedown.protocol.errors import Breach, BrokenRule, Malformed
from facedown.protocol.hashing import Chance
from facedown.protocol.header import Header
from facedown.protocol.proofs.challenges import Place
from facedown.protocol.proofs.fingerprint import bases_for
from facedown.protocol.proofs.group import Point
from facedown.protocol.steps import cards as card_steps
from facedown.protocol.steps import choices
from facedown.protocol.steps import lists as list_steps
from facedown.protocol.steps.base import Payload, Seals, Step, checked_in
from facedown.protocol.steps.fingerprints import ProveFingerprint, StateFingerprint, same_deck
from facedown.protocol.steps.slots import Slots

R = TypeVar("R")
Script = Generator[Step[Any], Mapping[Seat, Any], R]


class Judged(NamedTuple):
    result: object
    coin: bytes  # the seal on the seat's value for the next coin, if the step carries one
    checked: list[str]


def _take(step: Step[R]) -> Script[Mapping[Seat, R]]:
    return (yield step)


class Lockstep:
    def __init__(self, header: Header, digest: bytes, game: Game, slots: Slots) -> None:
        self.play = Playthrough(game)
        self.slots = slots
        self.step = 1
        self.seals_opened = 0
        self.checked: list[list[str]] = []  # for each complete step, as words of COUNTED
        self.told: list[int] = []  # how many events the game had after 0, 1, 2... steps
        self.fingerprints: list[Point | None] = []  # by seat, under that term
        self.fingerprint_step = 0  # the number of the step that proves them, once it has begun
        self._terms, self._tags = header.terms, header.format.tags
        self._match, self._digest = header.match, digest
        self._coins = 0
        self._choice_seals = self._coin_seals = Seals(0, {})
        self._frozen: list[Zone] = []  # hands whose positions a pending seal names
        self._script = self._steps()
        self._begin(next(self._script, None))

    def _begin(self, step: Step[Any] | None) -> None:
        self.told.append(len(self.play.game.events))
        self.current = step
        self.asked = step.asked if step else ()
        self.seals_a_coin = self.step == 1 or type(step) is choices.Flip
        self._checkpoint = b""
        self._judged: dict[tuple[Seat, bytes], Judged | BrokenRule] = {}

    @property
    def checkpoint(self) -> bytes:
        """Worked out on first use, so that it does not delay the move that led here."""
        if not self._checkpoint:
            self._checkpoint = self._tags.hash("checkpoint", pack(self.play.game.summary()))
        return self._checkpoint

    @property
    def request(self) -> requests.Request | None:
        return self.play.request

    def question(self, seat: Seat) -> Question | None:
        """What the step asks the seat, with backs for its cards. Most steps ask nothing."""
        return self.current.question(seat) if self.current else None

    def work(self, seat: Seat) -> int:
        return self.current.work(seat) if self.current and seat in self.asked else 0

    def place(self, seat: Seat) -> Place:
        return Place(self._match, self.step, seat, self._digest, self._tags)

    def judge(self, seat: Seat, contents: bytes) -> Judged:
        """Check an entry's contents on the state before its step. Raises BrokenRule.

        It changes nothing and remembers its answer, so a slow check can be made early in a thread.
        """
        judged = self._judged  # a thread's late verdict must not be filed under the next step
        if (verdict := judged.get((seat, contents))) is None:
            try:
                verdict = self._judge(seat, contents)
            except Malformed as fault:
                verdict = BrokenRule(Breach.MALFORMED, f"the entry is malformed: {fault}")
            except BrokenRule as rule:
                verdict = rule
            judged[seat, contents] = verdict
        if isinstance(verdict, BrokenRule):
            raise verdict
        return verdict

    def breach(self, seat: Seat, contents: bytes) -> Breach | None:
        """The kind of rule that `judge` found these contents to break at this step, if any."""
        verdict = self._judged.get((seat, contents))
        return verdict.code if isinstance(verdict, BrokenRule) else None

    def _judge(self, seat: Seat, contents: bytes) -> Judged:
        assert self.current
        checkpoint, sent = array(unpack(contents), 2, "the entry")
        if checkpoint != self.checkpoint:
            rule = "the checkpoint does not match the state of the game"
            raise BrokenRule(Breach.CHECKPOINT, rule)
        payload: Payload = typed(sent, dict, "the payload")
        if self.seals_a_coin and "coin" not in payload:
            raise BrokenRule(Breach.NO_COIN_SEAL, "the entry lacks its seal on the next coin")
        coin = b""
        if self.seals_a_coin:
            coin = choices.read_seal(payload.pop("coin"), "half of a coin", Breach.NO_COIN_SEAL)
        return Judged(self.current.judge(self.place(seat), payload), coin, checked_in(payload))

    def advance(self, entries: Mapping[Seat, Judged], digest: bytes) -> None:
        """Complete the step with a judged entry from each seat that it asked."""
        if self.seals_a_coin:
            self._coin_seals = Seals(self.step, {seat: entries[seat].coin for seat in SEATS})
        self.step, self._digest = self.step + 1, digest
        self.checked.append([word for entry in entries.values() for word in entry.checked])
        try:
            self._begin(self._script.send({seat: each.result for seat, each in entries.items()}))
        except StopIteration:
            self._begin(None)

    def _steps(self) -> Script[None]:
        if term := self._terms.fingerprints:
            yield from self._fingerprinted_lists(term.named)
        # Step 1 carries the first coin seals, so it must ask both seats.
        elif self.request and not isinstance(self.request, requests.Seal | requests.FixLists):
            yield choices.Nothing()
        while self.request:
            self.play.reply((yield from self._serve(self.request)))

    def _fingerprinted_lists(self, named: Sequence[Point] | None) -> Script[None]:
        """All the lists that a game begins with make one deck, which is proved before any coin."""
        self.fingerprints = [*named] if named else [None, None]
        if not named:
            stated = yield from _take(StateFingerprint())
            self.fingerprints = [stated[seat] for seat in SEATS]
        lists: list[list[tuple[SecretList, str]]] = [[] for _ in SEATS]
        while isinstance(request := self.request, requests.FixLists):
            declared = yield from self._fix_lists(request)
            for question, (army, _) in zip(request.questions, declared, strict=True):
                lists[question.seat].append((question, army))
            self.play.reply(declared)
        assert self.play.game.card_set
        bases = bases_for(self._terms.cards or b"", len(self.play.game.card_set.names))
        claims = {
            seat: same_deck(self.slots, lists[seat], bases, fingerprint)
            for seat, fingerprint in enumerate(self.fingerprints)
            if fingerprint
        }
        if claims:
            self.fingerprint_step = self.step
            yield ProveFingerprint(self.slots, claims)

    def registered(self, question: Question) -> Answer | None:
        """The answer, if the terms hold it."""
        term = self._terms.registered
        return term.choices[question.seat] if term and question.picks_deck else None

    def _serve(self, request: requests.Request) -> Script[object]:
        """The steps that a request takes, if any, and then its reply."""
        match request:
            case requests.Choose(question):
                return (yield from self._choose(question))
            case requests.Seal(questions):
                yield from self._seal(questions)
            case requests.Unseal():
                required = [*filter(None, map(self.registered, request.seal.questions))]
                answers = yield from _take(choices.Opening(request, self._choice_seals, required))
                self.seals_opened += 1
                self._frozen = []
                return answers[0], answers[1]
            case requests.Coin(bounds):
                return list(map((yield from self._coin()).below, bounds))
            case requests.Deal(orders):
                chance = yield from self._coin([source for source, _, _ in orders])
                request.carry_out(self.slots.piles, chance.below)
                self.checked[-1] += ["draws"] * sum(n for z, _, n in orders if z.name == DECK)
            case requests.Shift():
                request.carry_out(self.slots.piles)
            case requests.Hide(faces, target, end):
                self.slots.hide(faces, target, end)
            case requests.Shuffle(zone):
                self.slots.piles.shuffle(zone)
            case requests.FixLists():
                return (yield from self._fix_lists(request))
            case requests.Show(cards):
                shown = yield from _take(card_steps.ShowCards(self.slots, request))
                for zone, positions in cards.items():
                    self.slots.piles.take(zone, positions)
                return {zone: shown[zone.seat] for zone in cards}
            case requests.Claim(zone):
                totals = yield from _take(card_steps.CountCards(self.slots, request))
                if zone.name == HAND:
                    self.slots.piles.stale.add(zone)
                return totals[zone.seat]
            case requests.RevealUntil():
                return (yield from self._reveal_until(request))
            case requests.Search():
                return (yield from self._search(request))
        return None

    def _choose(self, question: Question) -> Script[Answer | tuple[Answer, list[Face]]]:
        step = choices.OpenChoice(self.slots, [question], self._frozen)
        chosen = (yield from _take(step))[question.seat]
        for zone in step.mixes.values():
            self.slots.mixed(zone, chosen.hand)
        if not (question.shows and question.zone):
            return chosen.answer
        self.slots.piles.take(question.zone, question.positions(chosen.answer))
        return chosen.answer, chosen.faces

    def _seal(self, questions: Sequence[Question]) -> Script[None]:
        number, step = self.step, choices.SealedChoice(self.slots, questions, ())
        sealed = yield from _take(step)
        self._choice_seals = Seals(number, {seat: sealed[seat][0] for seat in SEATS})
        for seat, zone in step.mixes.items():
            self.slots.mixed(zone, sealed[seat][1])
        self._frozen = [q.zone for q in questions if q.zone and q.takes]

    def _coin(self, sources: Sequence[Zone] = ()) -> Script[Chance]:
        """Every pending mix comes first. Otherwise a seat could see the coin and then arrange."""
        assert not {*sources} & {*self._frozen}, "a pending seal names positions in that hand"
        zones = sorted({*(Zone(seat, DECK) for seat in SEATS), *sources})
        if pending := [zone for zone in zones if self.slots.needs_mix(zone)]:
            step = card_steps.MixZones(self.slots, pending)
            for seat, bags in (yield from _take(step)).items():
                for zone, bag in zip(step.zones[seat], bags, strict=True):
                    self.slots.mixed(zone, bag)
        values = yield from _take(choices.Flip(self._coin_seals))
        self._coins += 1
        self.checked[-1].append("coins")
        seed = self._tags.coin_seed(self._match, self._coins - 1, [values[seat] for seat in SEATS])
        return Chance(self._tags, seed)

    def _fix_lists(self, request: requests.FixLists) -> Script[list[tuple[str, int]]]:
        number, questions = self.step, request.questions
        seals = Seals(number, (yield from _take(list_steps.SealList(self.slots, questions))))
        lists = yield from _take(list_steps.ProveList(self.slots, questions, seals))
        for question in questions:
            self.slots.piles.fill(question.fills, lists[question.seat][1])
        return [(lists[seat][0], len(lists[seat][1])) for seat in SEATS]

    def _reveal_until(self, request: requests.RevealUntil) -> Script[list[Face]]:
        zone, piles = request.zone, self.slots.piles
        chance = yield from self._coin()
        order = piles.deal(zone, len(piles.cards(zone)), chance.below)
        faces = (yield from _take(card_steps.TurnOver(self.slots, request, order)))[zone.seat]
        if request.wanted(faces[-1]):
            del order[len(faces) - 1]
        piles.fill(zone, order)
        piles.shuffle(zone)
        return faces

    def _search(self, request: requests.Search) -> Script[Face | bool]:
        seat, piles = request.question.seat, self.slots.piles
        found, deck = (yield from _take(card_steps.SearchDeck(self.slots, request)))[seat]
        if found is False:
            piles.shuffle(Zone(seat, DECK))
            return False
        piles.fill(Zone(seat, DECK), deck[1:])
        if request.target:
            piles.put(request.target, deck[:1])
        return found
