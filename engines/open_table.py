"""The open table: both seats in one process, with seeded coins and no cryptography."""

from collections.abc import Callable, Sequence
from functools import partial
from random import Random

from facedown.engines import requests
from facedown.engines.decision import Bot, Decision
from facedown.engines.game import Game, Outcome, Playthrough, Secrets
from facedown.engines.move_text import IllegalMove
from facedown.engines.questions import PASS, SEATS, Answer, Question, Seat
from facedown.engines.zones import DECK, Face, Piles, Zone

Flip = Callable[[Sequence[int]], Sequence[int]]
_PASSED = (PASS,)
_ASK_ONE = (requests.Choose, requests.Search)
_ASK_BOTH = (requests.Seal, requests.FixLists)


def seeded_coins(random: Random) -> Flip:
    return lambda bounds: [random.randrange(bound) for bound in bounds]


def _uphold(objection: str | None) -> None:
    if objection:
        raise IllegalMove(objection)


class OpenTable:
    def __init__(
        self,
        game: Game,
        flip: Flip,
        piles: Piles[Face] | None = None,
        play: Playthrough | None = None,
    ) -> None:
        """`piles` holds the hidden cards of a game that is already under way.

        Its rules go on from `play`, or else begin the next turn.
        """
        self.game = game
        self.piles = piles or Piles[Face]()
        self.sealed: dict[Seat, Answer] = {}
        self.waiting: list[Question] = []  # in seat order; empty once the match is over
        self._flip = flip
        self._lists: dict[Seat, Answer] = {}
        self._secrets = [partial(self.secrets, seat) for seat in SEATS]
        self._play = play or Playthrough(game)
        if piles and not play:
            game.replies = []  # none would replay it from its start
        self._run_to_question()

    @property
    def outcome(self) -> Outcome | None:
        return self._play.outcome

    def secrets(self, seat: Seat) -> Secrets:
        zones = [zone for zone in self.piles.bags if zone.seat == seat]
        return Secrets.of(self.sealed.get(seat), {zone: self.piles.cards(zone) for zone in zones})

    def decision(self) -> Decision:
        """A fresh decision for the first seat that is waited for."""
        seat = (question := self.waiting[0]).seat
        return Decision(question, self.sealed.get(seat), (), self._secrets[seat])

    def answer(self, seat: Seat, answer: Answer) -> None:
        """Raises IllegalMove."""
        for question in self.waiting:
            if question.seat == seat:
                break
        else:
            raise IllegalMove(f"seat {seat} is not being asked")
        _uphold(question.objection(answer))
        self.accept(question, answer)

    def accept(self, question: Question, answer: Answer) -> None:
        """An answer that is known to be legal, to a question that is waiting."""
        self.waiting.remove(question)
        reply = self._record(question, answer)
        if not self.waiting:
            self._play.reply(reply)
            self._run_to_question()

    def play_out(self, bots: Sequence[Bot], decks: Sequence[Answer | None] = (None, None)) -> int:
        """Let the bots finish the match. Returns how many times one was asked."""
        asked, game = 0, self.game
        while self.waiting:
            question = (decision := self.decision()).question
            if question.picks_deck and (deck := decks[question.seat]):
                self.answer(question.seat, deck)
                continue
            moves = decision.moves
            while moves:
                move = bots[question.seat].pick(game, decision)
                if move not in moves:
                    raise IllegalMove("the bot's move was not offered")
                moves = decision.pick(move)
                asked += 1
            self.accept(question, decision.picks)
        return asked

    def _record(self, question: Question, answer: Answer) -> object:
        """Act on one seat's answer. Returns the reply, if it is the last that was waited for."""
        request = self._play.request
        if isinstance(request, requests.Choose):  # the commonest come first, as `match` is slow
            if question.shows and question.zone:
                if answer == _PASSED:
                    return answer, []
                return answer, self.piles.take(question.zone, question.positions(answer))
            return answer
        if isinstance(request, requests.Seal):
            self.sealed[question.seat] = answer
            return None
        match request:
            case requests.FixLists(questions):
                self._lists[question.seat] = answer
                if not self.waiting:
                    lists = [each.listed(self._lists[each.seat]) for each in questions]
                    for each, (_, kinds) in zip(questions, lists, strict=True):
                        self.piles.fill(each.fills, [Face(each.seat, kind) for kind in kinds])
                    return [(army, len(kinds)) for army, kinds in lists]
            case requests.Search(target=target):
                deck = Zone(question.seat, DECK)
                found = self.piles.take(deck, question.positions(answer))
                self.piles.shuffle(deck)
                if target:
                    self.piles.put(target, found)
                return found[0] if found and not target else bool(found)
        return None

    def _run_to_question(self) -> None:
        cards, play = self.piles.cards, self._play
        while request := play.request:
            if isinstance(request, _ASK_ONE):
                self.waiting = [request.question.with_cards(cards)]
                return
            if not isinstance(request, _ASK_BOTH):
                play.reply(self._serve(request))
            elif isinstance(request, requests.Seal):
                for question in request.questions:
                    if (only := question.only_answer()) is None:
                        self.waiting.append(question.with_cards(cards))
                    else:
                        self.sealed[question.seat] = only
                return
            else:
                lists = [q.after(self._lists.get(q.seat, ())) for q in request.questions]
                self.waiting = [question.with_cards(cards) for question in lists]
                return

    def _below(self, bound: int) -> int:
        return self._flip([bound])[0]

    def _serve(self, request: requests.Request) -> object:
        """The reply to a request that asks no player anything."""
        piles = self.piles
        if isinstance(request, requests.Deal):
            request.carry_out(piles, self._below)
            return None
        if isinstance(request, requests.Shift):
            request.carry_out(piles)
            return None
        match request:
            case requests.Unseal():
                if request.spoiled:  # the rest was checked as each was sealed
                    for seat in SEATS:
                        _uphold(request.spoiled(seat, self.sealed[seat]))
                return self.sealed.pop(0), self.sealed.pop(1)
            case requests.Show():
                shown = {zone: piles.take(zone, at) for zone, at in request.cards.items()}
                for faces in shown.values():
                    _uphold(request.objection(faces))
                return shown
            case requests.Coin(bounds):
                return self._flip(bounds)
            case requests.Hide(faces, target, end):
                piles.put(target, faces, end)
            case requests.Shuffle(zone):
                piles.shuffle(zone)
            case requests.Claim(zone, counts):
                total = sum(map(counts, piles.cards(zone)))
                _uphold(request.objection(total))
                return total
            case requests.RevealUntil(zone, wanted):
                order = piles.deal(zone, len(piles.cards(zone)), self._below)
                stop = next((at for at, face in enumerate(order) if wanted(face)), len(order))
                piles.fill(zone, order[:stop] + order[stop + 1 :])
                return order[: stop + 1]
        return None
