"""One seat's side of a match: what it owes next, and the secrets behind its seals."""

import secrets
from dataclasses import dataclass

from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PrivateKey

from facedown.engines.questions import Answer, Question, Seat
from facedown.engines.requests import Coin, Seal, Unseal
from facedown.protocol.encoding import pack
from facedown.protocol.errors import BrokenRule, OwnMistake
from facedown.protocol.hashing import SIZE, Entropy, seal_of
from facedown.protocol.lockstep import read_answer
from facedown.protocol.records import Kind, Record
from facedown.protocol.referee import Referee

# For each seal that a record makes ("seal" or "coin"), the payload fields that will open it.
Openings = dict[str, dict[str, object]]


@dataclass(frozen=True)
class Signed:
    """A record of our own. It and its openings must reach the disk before it is sent."""

    record: Record
    openings: Openings


class Signer:
    def __init__(
        self,
        referee: Referee,
        seat: Seat,
        key: Ed25519PrivateKey,
        entropy: Entropy = secrets.token_bytes,
    ) -> None:
        self.referee = referee
        self.seat = seat
        self._key = key
        self._entropy = entropy
        self._openings: Openings = {}
        self._sealed_at = 0

    @property
    def question(self) -> Question | None:
        """What the player must decide now."""
        owed = self.seat in self.referee.waiting_for
        return self.referee.lockstep.question(self.seat) if owed else None

    @property
    def sealed(self) -> Answer | None:
        """The player's sealed choice, until both are opened."""
        if self._sealed_at == self.referee.lockstep.seals_opened + 1:
            return read_answer(self._openings["seal"]["choice"])
        return None

    def answer(self, answer: Answer) -> Signed:
        question = self.question
        objection = question.objection(answer) if question else "nothing was asked"
        if objection:
            raise OwnMistake(objection)
        if not isinstance(self.referee.lockstep.request, Seal):
            return self._entry({"choice": answer}, {})
        salt = self._entropy(SIZE)
        opening = {"salt": salt, "choice": answer}
        return self._entry({"seal": self._seal(salt, pack(answer))}, {"seal": {**opening}})

    def due(self) -> Signed | None:
        """The next record that needs no decision: an opening, a coin or the closing."""
        referee = self.referee
        if self.seat in referee.waiting_for and self.question is None:
            match referee.lockstep.request:
                case Unseal():
                    return self._entry(self._openings["seal"], {})
                case Coin():
                    return self._entry(self._openings["coin"], {})
            return self._entry({}, {})
        if not referee.result or referee.foul or self.seat in referee.closings:
            return None
        # Our own resignation may yet be crossed. It is settled once the peer has answered it.
        if referee.resignation and 1 - self.seat not in {*referee.resigners, *referee.closings}:
            return None
        return self._sign(Kind.CLOSING, referee.closing_contents(), {})

    def resign(self) -> Signed | None:
        """None if the match is already over."""
        return None if self.referee.result else self._sign(Kind.RESIGNATION, b"", {})

    def _seal(self, salt: bytes, secret: bytes) -> bytes:
        lockstep = self.referee.lockstep
        return seal_of(lockstep.match, self.seat, lockstep.step, salt, secret)

    def _entry(self, payload: dict[str, object], openings: Openings) -> Signed:
        lockstep = self.referee.lockstep
        if lockstep.step == 1 or isinstance(lockstep.request, Coin):
            salt, value = self._entropy(SIZE), self._entropy(SIZE)
            payload = {**payload, "coin": self._seal(salt, value)}
            openings = {**openings, "coin": {"salt": salt, "value": value}}
        contents = pack([lockstep.checkpoint, payload])
        try:
            lockstep.judge(self.seat, contents)
        except BrokenRule as rule:
            raise OwnMistake(str(rule)) from None
        return self._sign(Kind.ENTRY, contents, openings)

    def _sign(self, kind: Kind, contents: bytes, openings: Openings) -> Signed:
        body = self.referee.envelope(self.seat, contents).encode()
        signed = Signed(Record.sign(kind, body, self._key), openings)
        self.adopt(signed)
        return signed

    def adopt(self, signed: Signed) -> None:
        """Take a record of our own into the match, whether just signed or read back from disk."""
        if "seal" in signed.openings:
            self._sealed_at = self.referee.lockstep.seals_opened + 1
        self._openings |= signed.openings
        self.referee.receive(signed.record, own=True)
