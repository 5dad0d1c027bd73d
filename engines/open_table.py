"""The open table: both seats in one process, with seeded coins and no cryptography."""

from collections.abc import Callable, Mapping, Sequence
from functools import cache, partial
from random import Random

from facedown.engines import requests
from facedown.engines.decision import Bot, Decision
from facedown.engines.game import Game, Outcome, Playthrough, Secrets
from facedown.engines.move_text import IllegalMove
from facedown.engines.questions import PASS, SEATS, Answer, Question, Seat
from facedown.engines.zones import DECK, Face, Piles, Zone

Flip = Callable[[Sequence[int]], Sequence[int]]
_PASSED = (PASS,)
_face = cache(Face)  # a set has only so many, and every match deals a hundred
_ASKING = frozenset({requests.Choose, requests.Search, requests.Seal, requests.FixLists})


def seeded_coins(random: Random) -> Flip:
    return lambda bounds: [*map(random.randrange, bounds)]


def _secrets_of(seat: Seat, piles: Piles[Face], sealed: Mapping[Seat, Answer]) -> Secrets:
    zones = [zone for zone in piles.bags if zone.seat == seat]
    return Secrets.of(sealed.get(seat), {zone: piles.cards(zone) for zone in zones})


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
        self._with_cards = Question.with_cards  # a copy, so that the rules cannot lean on a face
        self._lists: dict[Seat, Answer] = {}
        self._secrets = [partial(_secrets_of, seat, self.piles, self.sealed) for seat in SEATS]
        self._play = play or Playthrough(game)
        if piles and not play:
            self._play.forget_replies()  # none would replay it from its start
        self._run_to_question()

    @property
    def outcome(self) -> Outcome | None:
        return self._play.outcome

    def secrets(self, seat: Seat) -> Secrets:
        return self._secrets[seat]()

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
        request = self._play.request
        reply: object = answer
        # The commonest requests are told by `type`, as `match` and `isinstance` are slow.
        if type(request) is requests.Choose:
            if question.shows and question.zone:
                positions = () if answer == _PASSED else question.positions(answer)
                reply = answer, self.piles.take(question.zone, positions) if positions else []
        elif type(request) is requests.Seal:
            self.sealed[question.seat], reply = answer, None
        else:
            reply = self._record(question, answer)
        if not self.waiting:
            self._play.reply(reply)
            self._run_to_question()

    def play_out(self, bots: Sequence[Bot], decks: Sequence[Answer | None] = (None, None)) -> int:
        """Let the bots finish the match. Returns how many times one was asked."""
        asked, game = 0, self.game
        self._with_cards = Question.look_at  # no copies, since nothing else reads the questions now
        if all(getattr(bot, "forgetful", False) for bot in bots):
            self._play.forget_replies()
        while self.waiting:
            seat = (question := self.waiting[0]).seat
            if question.picks_deck and (deck := decks[seat]):
                self.answer(seat, deck)
                continue
            decision = Decision(question, self.sealed.get(seat), (), self._secrets[seat])
            moves = decision.set_picks(())
            while moves:
                move = bots[seat].pick(game, decision)
                if move not in moves:
                    raise IllegalMove("the bot's move was not offered")
                moves = decision.pick(move)
                asked += 1
            self.accept(question, decision.picks)
        return asked

    def _record(self, question: Question, answer: Answer) -> object:
        """Act on a list or a search. Returns the reply, if no other seat is waited for."""
        match self._play.request:
            case requests.FixLists(questions):
                self._lists[question.seat] = answer
                if not self.waiting:
                    lists = [each.listed(self._lists[each.seat]) for each in questions]
                    for each, (_, kinds) in zip(questions, lists, strict=True):
                        self.piles.fill(each.fills, map(partial(_face, each.seat), kinds))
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
        while (request := play.request) and type(request) not in _ASKING:
            play.reply(self._serve(request))
        if type(request) is requests.Choose or type(request) is requests.Search:
            self.waiting = [self._with_cards(request.question, cards)]
        elif type(request) is requests.Seal:
            for question in request.questions:
                if question.hand or (only := question.only_answer()) is None:
                    self.waiting.append(self._with_cards(question, cards))
                else:
                    self.sealed[question.seat] = only
        elif type(request) is requests.FixLists:
            for question in request.questions:
                earlier = self._lists.get(question.seat, ())
                self.waiting.append(question.after(earlier).with_cards(cards))

    def _below(self, bound: int) -> int:
        return self._flip([bound])[0]

    def _serve(self, request: requests.Request) -> object:
        """The reply to a request that asks no player anything."""
        piles = self.piles
        if type(request) is requests.Shift:
            request.carry_out(piles)
            return None
        if type(request) is requests.Deal:
            request.carry_out(piles, self._below)
            return None
        if type(request) is requests.Unseal:
            if request.spoiled:  # the rest was checked as each was sealed
                for seat in SEATS:
                    _uphold(request.spoiled(seat, self.sealed[seat]))
            return self.sealed.pop(0), self.sealed.pop(1)
        if type(request) is requests.Show:
            shown = {zone: piles.take(zone, at) for zone, at in request.cards.items()}
            for faces in shown.values():
                _uphold(request.objection(faces))
            return shown
        match request:
            case requests.Coin(bounds):
                return self._flip(bounds)
            case requests.Hide():
                piles.put(request.target, request.faces, request.end)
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
