"""What a seat owes next, signed, and the forfeit that an arbiter may sign."""

import secrets
from collections.abc import Iterable
from dataclasses import dataclass
from typing import NamedTuple

from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PrivateKey

from facedown.engines.game import Secrets
from facedown.engines.questions import Answer, Question, Seat
from facedown.engines.secret_choices import SecretList
from facedown.engines.zones import Face, Zone
from facedown.protocol.encoding import pack
from facedown.protocol.errors import BrokenRule, OwnMistake
from facedown.protocol.hashing import SIZE, Entropy
from facedown.protocol.proofs.fingerprint import Fingerprinted
from facedown.protocol.records import Kind, Record
from facedown.protocol.referee import Referee
from facedown.protocol.steps.base import Payload, read_answer
from facedown.protocol.steps.vault import Openings, Vault


@dataclass(frozen=True)
class Signed:
    """A record of our own. It and its openings must reach the disk before it is sent."""

    record: Record
    openings: Openings


class _Asked(NamedTuple):
    step: int
    question: Question | None  # with this seat's cards in it
    foregone: Answer | None  # the answer, if the player has no say


class Signer:
    def __init__(
        self,
        referee: Referee,
        seat: Seat,
        key: Ed25519PrivateKey,
        entropy: Entropy = secrets.token_bytes,
        fingerprinted: Fingerprinted | None = None,
    ) -> None:
        self.referee = referee
        self.seat = seat
        self.vault = Vault(referee.lockstep.slots, entropy)
        self.vault.fingerprinted = fingerprinted
        self._key = key
        self._sealed_at = -1  # how many seals had been opened when we made our latest
        self._latest = _Asked(0, None, ())

    def _asked(self) -> _Asked:
        """Worked out once, so that the question is the same object all through a step."""
        lockstep = self.referee.lockstep
        if self._latest.step != lockstep.step:
            question = lockstep.question(self.seat)
            foregone = lockstep.registered(question) or question.only_answer() if question else ()
            if isinstance(question, SecretList):
                earlier = self.vault.openings.get("list", {}).get("choice", ())
                question = question.after(read_answer(earlier))
            question = question and question.with_cards(self._cards_in)
            self._latest = _Asked(lockstep.step, question, foregone)
        return self._latest

    def _cards_in(self, zone: Zone) -> list[Face]:
        return self.vault.faces(self.referee.lockstep.slots.piles.cards(zone))

    @property
    def owes_entry(self) -> bool:
        return self.seat in self.referee.waiting_for

    @property
    def question(self) -> Question | None:
        """What the player must decide now."""
        _, question, foregone = self._asked()
        return question if foregone is None and self.owes_entry else None

    @property
    def sealed(self) -> Answer | None:
        """The player's sealed choice, until both are opened."""
        if self._sealed_at == self.referee.lockstep.seals_opened:
            return read_answer(self.vault.openings["seal"]["choice"])
        return None

    @property
    def secrets(self) -> Secrets:
        zones = [zone for zone in self.referee.lockstep.slots.piles.bags if zone.seat == self.seat]
        return Secrets.of(self.sealed, {zone: self._cards_in(zone) for zone in zones})

    def answer(self, answer: Answer) -> Signed:
        return self.adopt(self.draft(answer))

    def due(self) -> Signed | None:
        """The next record that needs no decision: an opening, a proof, a coin or the closing."""
        referee = self.referee
        if self.owes_entry and self.question is None:
            return self.adopt(self.draft(None))
        if not referee.result or referee.foul or self.seat in referee.closings:
            return None
        if forfeit := referee.forfeit:
            # Until its winner has closed, that seat may be playing on, which would make it void.
            if forfeit.seat == self.seat and forfeit.winner not in referee.closings:
                return None
        # Our own resignation may yet be crossed. It is settled once the peer has answered it.
        elif referee.resignation and 1 - self.seat not in {*referee.resigners, *referee.closings}:
            return None
        return self.adopt(self._sign(Kind.CLOSING, referee.closing_contents(), {}))

    def resign(self) -> Signed | None:
        """None if the match is already over."""
        return None if self.referee.result else self.adopt(self._sign(Kind.RESIGNATION, b"", {}))

    def draft(self, answer: Answer | None) -> Signed:
        """The entry for this step, not yet adopted. It changes no game state, so it may be made
        in a thread. The answer is None for a step that asks the player nothing."""
        lockstep, question = self.referee.lockstep, self.question
        if not (lockstep.current and self.owes_entry) or (answer is None) != (not question):
            raise OwnMistake("nothing was asked" if answer is not None else "an answer is needed")
        if answer is not None and question and (objection := question.objection(answer)):
            raise OwnMistake(objection)
        if isinstance(question, SecretList) and answer and not self._could_prove(question, answer):
            raise OwnMistake("those cards are not the ones in your deck's fingerprint")
        contents = pack([lockstep.checkpoint, self.payload(answer)])
        try:
            lockstep.judge(self.seat, contents)
        except BrokenRule as rule:
            raise OwnMistake(str(rule)) from None
        return self._sign(Kind.ENTRY, contents, self.vault.fresh)

    def _could_prove(self, question: SecretList, answer: Answer) -> bool:
        """A list cannot be changed once it is sealed, and its fingerprint's proof comes later."""
        stated, own = self.referee.lockstep.fingerprints, self.vault.fingerprinted
        if not (stated and stated[self.seat]):
            return True
        if not own or own.point != stated[self.seat]:
            return False
        army, kinds = question.listed(answer)
        allowed = set(question.rules.pools[army])
        return sorted(kinds) == sorted(kind for kind in own.kinds if kind in allowed)

    def payload(self, answer: Answer | None) -> Payload:
        """What `draft` goes on to judge and sign. Its secrets are left in `vault.fresh`."""
        lockstep, vault = self.referee.lockstep, self.vault
        assert lockstep.current
        (_, question, foregone), place = self._asked(), lockstep.place(self.seat)
        vault.fresh = {}
        picks = (foregone or ()) if answer is None else answer
        payload = {**lockstep.current.write(place, vault, question, picks)}
        if lockstep.seals_a_coin:
            value = vault.entropy(SIZE)
            payload["coin"] = vault.seal(place, "coin", value, value=value)
        return payload

    def _sign(self, kind: Kind, contents: bytes, openings: Openings) -> Signed:
        body = self.referee.envelope(self.seat, contents).encode()
        return Signed(Record.sign(kind, body, self._key, self.referee.tags), openings)

    def adopt(self, signed: Signed) -> Signed:
        """Take a record of our own into the match, whether just signed or read back from disk."""
        if "seal" in signed.openings:
            self._sealed_at = self.referee.lockstep.seals_opened
        self.vault.adopt(signed.openings)
        self.referee.receive(signed.record, own=True)
        return signed


def late_seat(referee: Referee, resignations: Iterable[Record]) -> Seat | None:
    """The seat that an arbiter may time and rule against: the only one that owes an entry.

    `resignations` are all that the arbiter has authenticated, even if its referee refused them.
    One that is void here may have ended the match for the opponent, who then owes nothing.
    """
    if not referee.header.terms.arbiter or referee.rival_forfeits or len(referee.waiting_for) != 1:
        return None
    (seat,) = referee.waiting_for
    return None if any(each.envelope.seat != seat for each in resignations) else seat


def sign_forfeit(
    referee: Referee, key: Ed25519PrivateKey, resignations: Iterable[Record]
) -> Record:
    """A forfeit against the `late_seat`, taken into the match. Store it before it is sent."""
    arbiter = referee.header.terms.arbiter
    if not arbiter or arbiter.key != key.public_key().public_bytes_raw():
        raise OwnMistake("the match does not name this key as its arbiter")
    if (seat := late_seat(referee, resignations)) is None:
        raise OwnMistake("no seat can be ruled late")
    record = Record.sign(Kind.FORFEIT, referee.envelope(seat, b"").encode(), key, referee.tags)
    referee.receive(record, own=True)
    return record
