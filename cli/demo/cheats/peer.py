"""A modified client, with no I/O: it plays honestly until its script says otherwise.

A script is a coroutine, like a game's rules. It waits whenever it needs the opponent's next record.
"""

from collections.abc import Awaitable, Callable, Generator, Sequence
from dataclasses import replace
from random import Random
from types import UnionType, coroutine
from typing import Any, TypeVar

from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PrivateKey

from facedown.engines.cardsets.card_set import CardSet
from facedown.engines.decision import Decision
from facedown.engines.questions import Answer, Question
from facedown.engines.zones import Zone
from facedown.p2p.net.message_kinds import Sync
from facedown.protocol.encoding import array, pack, typed, unpack
from facedown.protocol.proofs.challenges import Place
from facedown.protocol.proofs.group import Point
from facedown.protocol.records import Kind, Record
from facedown.protocol.signer import Signed, Signer
from facedown.protocol.steps.base import Payload, Step
from facedown.protocol.steps.choices import Opening, SealedChoice

Script = Callable[["Peer"], Awaitable[None]]
Q = TypeVar("Q", bound=Question)
S = TypeVar("S", bound=CardSet)


class NoChance(Exception):
    """The match ended, or its cards rule the cheat out, before it could be tried."""


@coroutine
def _next_record() -> Generator[None, None, None]:
    yield


def payload_of(record: Record) -> Payload:
    return typed(array(unpack(record.envelope.contents), 2, "the entry")[1], dict, "the payload")


class Peer:
    def __init__(
        self, signer: Signer, key: Ed25519PrivateKey, random: Random, script: Script
    ) -> None:
        self.signer, self.seat, self.vault = signer, signer.seat, signer.vault
        self.referee, self.lockstep = signer.referee, signer.referee.lockstep
        self.game = self.referee.game
        self.likes: Sequence[str] = ("draft", "flip", "resource")  # else it passes, if it may
        self.finished = self.had_chance = False
        self.doctored_log: bytes | None = None  # what it would show to others in place of the log
        self._key, self._random = key, random
        self._outbox: list[Record | Sync] = []
        self._running = self._run(script)

    def go_on(self) -> list[Record | Sync]:
        """What to send now. A sync is to open a new connection, as after a crash."""
        try:
            if not self.finished:
                with self.referee.trusting_proofs():  # or it would catch its own false ones
                    self._running.send(None)
        except StopIteration:
            self.finished = True
        sent, self._outbox = self._outbox, []
        return sent

    async def _run(self, script: Script) -> None:
        try:
            await script(self)
            self.had_chance = True
        except NoChance:
            await self.give_up()

    @property
    def place(self) -> Place:
        return self.lockstep.place(self.seat)

    @property
    def question(self) -> Question:
        assert self.signer.question
        return self.signer.question

    def card_set(self, kind: type[S]) -> S:
        assert isinstance(self.game.card_set, kind)
        return self.game.card_set

    def slots(self, zone: str) -> list[Point]:
        return self.lockstep.slots.piles.cards(Zone(self.seat, zone))

    # Playing honestly.

    async def wait(self) -> None:
        if self.referee.result:
            raise NoChance
        await _next_record()

    async def until(
        self, kind: type[Step[Any]] | UnionType = Step, when: Callable[[], object] = lambda: True
    ) -> None:
        """Play on until it owes an entry for a step of that kind."""
        while True:
            if not self.signer.owes_entry:
                await self.wait()
            elif isinstance(self.lockstep.current, kind) and when():
                return
            else:
                self.play()

    async def asked(self, kind: type[Q], when: Callable[[Q], object] = lambda _: True) -> Q:
        """Play on until it is asked a question of that kind."""
        while True:
            await self.until()
            if isinstance(question := self.signer.question, kind) and when(question):
                return question
            self.play()

    async def peek(self) -> Record:
        """In a step for both, hold back until the opponent's entry is in."""
        while 1 - self.seat not in self.referee.half_step:
            await self.wait()
        return self.referee.half_step[1 - self.seat]

    def choose(self) -> Answer | None:
        """A legal answer, if it is asked anything."""
        if not (question := self.signer.question):
            return None
        decision = Decision(question, self.signer.sealed)
        if liked := [move for move in decision.moves if move[0] in self.likes]:
            decision.pick(liked[0])
        decision.auto_lock(self._random)
        picks = decision.picks
        while not question.is_complete(picks):  # advice can depend on a list that it never brought
            picks += (question.moves(picks)[0],)
        return picks

    def payload(self, answer: Answer | None = None) -> Payload:
        """What an honest client would write for the answer, were it to check nothing."""
        return self.signer.payload(self.choose() if answer is None else answer)

    def play(self, answer: Answer | None = None) -> None:
        self.send(self.payload(answer))

    async def play_through(self, kind: type[Step[Any]]) -> None:
        """Play on, up to and including its entry for the next step of that kind."""
        await self.until(kind)
        self.play()

    async def resign(self) -> None:
        """Returns once the opponent has signed for the result."""
        if signed := self.signer.resign():
            self.post(signed.record)
        while 1 - self.seat not in self.referee.closings:
            await _next_record()

    async def give_up(self) -> None:
        await self.resign()
        if closing := self.signer.due():
            self.post(closing.record)

    # And otherwise.

    def record(self, kind: Kind, contents: bytes, **changes: Any) -> Record:
        """Signed with its own key, in an envelope that fits but for `changes`."""
        envelope = replace(self.referee.envelope(self.seat, contents), **changes)
        return Record.sign(kind, envelope.encode(), self._key, self.referee.tags)

    def entry(self, payload: object, **changes: Any) -> Record:
        return self.record(Kind.ENTRY, pack([self.lockstep.checkpoint, payload]), **changes)

    def post(self, message: Record | Sync) -> None:
        """Send it without taking it into its own copy of the match."""
        self._outbox.append(message)

    def send(self, payload: object) -> None:
        self.post(self.signer.adopt(Signed(self.entry(payload), self.vault.fresh)).record)

    async def insist(self, answer: Answer) -> None:
        """Give an answer that the rules forbid. A sealed one is judged when it is opened."""
        sealed = isinstance(self.lockstep.current, SealedChoice)
        self.play(answer)
        if sealed:
            await self.play_through(Opening)
