"""Turns the rules' requests into steps, and judges what a seat sends for one."""

from collections.abc import Mapping
from dataclasses import dataclass

from facedown.engines.game import Game, Playthrough
from facedown.engines.questions import SEATS, Answer, Question, Seat
from facedown.engines.requests import Choose, Coin, Request, Seal, Unseal
from facedown.protocol.encoding import array, blob, fields, pack, typed, unpack
from facedown.protocol.errors import BrokenRule, Malformed
from facedown.protocol.hashing import SIZE, coin_seed, sample, seal_of, tagged_hash

_FIELDS: dict[type, set[str]] = {
    Choose: {"choice"},
    Seal: {"seal"},
    Unseal: {"salt", "choice"},
    Coin: {"salt", "value", "coin"},
}


@dataclass(slots=True)
class Payload:
    """An entry's payload, checked. A step uses only some of the fields."""

    choice: Answer = ()
    seal: bytes = b""
    value: bytes = b""
    coin: bytes = b""  # the seal on the seat's value for the next coin


@dataclass(frozen=True, slots=True)
class _Seals:
    step: int
    by_seat: tuple[bytes, bytes]


class Lockstep:
    def __init__(self, match: bytes, game: Game) -> None:
        self.match = match
        self.play = Playthrough(game)
        self.step = 1
        self.seals_opened = 0
        self.coins_flipped = 0
        self._choice_seals = self._coin_seals = _Seals(0, (b"", b""))
        self._begin_step()

    def _begin_step(self) -> None:
        request = self.play.request
        # Step 1 carries the first coin seals, so it asks both seats even if the rules do not.
        waits = self.step == 1 and not isinstance(request, Seal)
        self.request: Request | None = None if waits else request
        self.asked: tuple[Seat, ...] = SEATS
        if isinstance(self.request, Choose):
            self.asked = (self.request.question.seat,)
        elif request is None:
            self.asked = ()
        self._checkpoint = b""

    @property
    def checkpoint(self) -> bytes:
        """Worked out on first use, so that it does not delay the move that led here."""
        if not self._checkpoint:
            self._checkpoint = tagged_hash("checkpoint", pack(self.play.game.summary()))
        return self._checkpoint

    def question(self, seat: Seat) -> Question | None:
        """What the step asks the seat's player. Openings and coins ask nothing."""
        if isinstance(self.request, Seal):
            return self.request.questions[seat]
        if isinstance(self.request, Choose) and seat in self.asked:
            return self.request.question
        return None

    def judge(self, seat: Seat, contents: bytes) -> Payload:
        """Check an entry's contents on the state before its step. Raises BrokenRule."""
        try:
            checkpoint, payload = array(unpack(contents), 2, "the entry")
            if checkpoint != self.checkpoint:
                raise BrokenRule("the checkpoint does not match the state of the game")
            names = _FIELDS.get(type(self.request), set()) | ({"coin"} if self.step == 1 else set())
            return self._judge_payload(seat, fields(payload, names, "the payload"))
        except Malformed as fault:
            raise BrokenRule(f"the entry is malformed: {fault}") from None

    def _judge_payload(self, seat: Seat, found: dict[str, object]) -> Payload:
        blobs = {name: blob(found[name], SIZE, f"the {name}") for name in found if name != "choice"}
        salt = blobs.pop("salt", b"")
        payload = Payload(read_answer(found.get("choice", ())), **blobs)
        objection = None
        match self.request:
            case Choose(question):
                objection = question.objection(payload.choice)
            case Unseal() as request:
                if not self._opens(self._choice_seals, seat, salt, pack(payload.choice)):
                    raise BrokenRule("the opened choice is not the one that was sealed")
                objection = request.objection(seat, payload.choice)
            case Coin():
                if not self._opens(self._coin_seals, seat, salt, payload.value):
                    raise BrokenRule("the opened coin value is not the one that was sealed")
        if objection:
            raise BrokenRule(objection)
        return payload

    def _opens(self, seals: _Seals, seat: Seat, salt: bytes, secret: bytes) -> bool:
        return seal_of(self.match, seat, seals.step, salt, secret) == seals.by_seat[seat]

    def advance(self, payloads: Mapping[Seat, Payload]) -> None:
        """Complete the step with a judged payload from each seat that it asked."""
        match self.request:
            case Choose(question):
                self.play.reply(payloads[question.seat].choice)
            case Seal():
                self._choice_seals = _Seals(self.step, (payloads[0].seal, payloads[1].seal))
                self.play.reply(None)
            case Unseal():
                self.seals_opened += 2
                self.play.reply((payloads[0].choice, payloads[1].choice))
            case Coin(bounds):
                values = [payloads[seat].value for seat in SEATS]
                seed = coin_seed(self.match, self.coins_flipped, values)
                self.coins_flipped += 1
                self.play.reply(sample(seed, bounds))
        if self.step == 1 or isinstance(self.request, Coin):
            self._coin_seals = _Seals(self.step, (payloads[0].coin, payloads[1].coin))
        self.step += 1
        self._begin_step()


def read_answer(value: object) -> Answer:
    answer: Answer = typed(value, tuple, "the choice")
    for move in answer:
        if any(type(part) not in (str, int) for part in typed(move, tuple, "a move")):
            raise Malformed("a move holds something other than words and numbers")
    return answer
