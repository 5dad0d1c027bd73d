"""A caller's connection to a league's organiser, which keeps its copy of the file up to date."""

import math
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NoReturn

import trio

from facedown.engines.game import Unsupported
from facedown.p2p.errors import UserError
from facedown.p2p.league.league_code import LeagueCode
from facedown.p2p.league.messages import (
    FROM_ORGANISER,
    LEAGUE_SILENCE_SECONDS,
    Attend,
    Board,
    Called,
    Declined,
    Entered,
    Filed,
    Listening,
    Matched,
)
from facedown.p2p.league.player_copy import PlayerCopy
from facedown.p2p.net.arbiter_calls import NoArbiter, keep_dialling
from facedown.p2p.net.arbiter_messages import TurnedAway
from facedown.p2p.net.link import Link, LinkDown
from facedown.p2p.net.message_kinds import Bye, Message
from facedown.p2p.net.network import Network
from facedown.p2p.net.rate_limit import RateLimit
from facedown.p2p.start.invite import Invite
from facedown.p2p.start.join import network_for
from facedown.p2p.storage.disk_thread import on_disk
from facedown.p2p.storage.home import Home
from facedown.p2p.storage.identity import Identity, load_identity
from facedown.protocol.errors import Malformed
from facedown.protocol.league.file_format import LeagueRecord
from facedown.protocol.league.state import League, Refused
from facedown.protocol.records import public_key

_REDIAL_BURST = 5
_RETRY_SECONDS = 2  # after a refusal that is not final


class Contradicted(UserError):
    """The organiser has signed something false, or gone back on what it signed."""


def network_to(code: LeagueCode, own: Network, notice: Callable[[str], None]) -> Network:
    """A code that the player gave is their consent to its relay, as an invite is."""
    return network_for(Invite(code.room, code.words, code.addresses, code.relay), own, notice)


@contextmanager
def onlooker() -> Iterator[Identity]:
    """A key for one visit. A player's own would take the place of their running `league play`."""
    with TemporaryDirectory(prefix="facedown-") as folder:
        yield load_identity(Home(Path(folder)))


class Attendance:
    """`run` keeps it current. All that it holds is read, and changed, on trio's thread."""

    def __init__(
        self, network: Network, code: LeagueCode, me: Identity, known: League | None = None
    ) -> None:
        self.network, self.code, self.me = network, code, me
        self.token: bytes | None = None
        self.copy: PlayerCopy | None = None  # with none, the file is held in memory alone
        self.board = Board({})
        self.is_current = False  # connected, and caught up
        self.connections = 0
        self.fault: UserError | None = None  # why it is not, if that is known
        self.failure: UserError | None = None  # why `run` has given up
        # The latest of each, on this connection.
        self.called: Called | None = None
        self.matched: Matched | None = None
        self.opponent: Listening | None = None
        self.declined: Declined | None = None
        self.next_change = trio.Event()
        self._league = known
        self._link: Link | None = None
        self._board_at = 0.0
        self._last_filed = b""  # on this connection
        self._wants_all = False  # to find where the organiser's file parts from ours

    @property
    def is_known(self) -> bool:
        return self._league is not None

    @property
    def league(self) -> League:
        """Once it is known."""
        assert self._league
        return self._league

    def keep_in(self, copy: PlayerCopy) -> None:
        """From now on, that copy holds the file. Raises Contradicted."""
        known, self._league, self.copy = self._league, copy.league, copy
        with copy.league.trusting_pairings():
            for record in known.records if known else ():
                self._receive(record)
        copy.sync()

    def seconds(self, left: int | None) -> float | None:
        """What is now left of a time that the board gave."""
        is_running = self.board.is_running and self.is_current
        gone = (time.monotonic() - self._board_at) * is_running
        return None if left is None else max(left / 1000 - gone, 0)

    def wake(self) -> None:
        self.next_change.set()
        self.next_change = trio.Event()

    def post(self, message: Message) -> None:
        """With no connection, it is dropped."""
        if self._link:
            self._link.post(message)

    async def first_answer(self) -> None:
        """Until the first try has ended, in one way or another."""
        while not (self.is_current or self.fault or self.failure):
            await self.next_change.wait()

    async def caught_up(self) -> None:
        """Raises UserError if the first try fails."""
        await self.first_answer()
        if fault := self.failure or self.fault:
            raise fault

    async def request(self, message: Message, is_done: Callable[[], bool]) -> str | None:
        """Asks on each connection until the file shows it done. Returns the reason for a no."""
        asked_on, self.declined = 0, None
        while not is_done():
            if answer := self.take_declined():
                if answer.is_final:
                    return answer.reason
                await trio.sleep(_RETRY_SECONDS)
                asked_on = 0
                continue
            if self.failure:
                raise self.failure
            if self._league and self._league.is_over:
                return "the league is over"
            if self.is_current and asked_on != self.connections:
                asked_on = self.connections
                self.post(message)
            await self.next_change.wait()
        return None

    def take_declined(self) -> Declined | None:
        declined, self.declined = self.declined, None
        return declined

    async def run(self, patience: float = math.inf) -> None:
        """Until it fails. `patience` is for each time that the organiser cannot be reached."""
        redials = RateLimit(_REDIAL_BURST)
        async with trio.open_nursery() as background:
            give_up_at = trio.current_time() + patience
            while not self.failure:
                pause, was_asking_all = 0, self._wants_all
                try:
                    await self._use(await self._dial(background, give_up_at))
                except (LinkDown, Malformed):
                    down = UserError("The line to the organiser is down.")
                    self.fault = None if self._wants_all and not was_asking_all else down
                except NoArbiter as refusal:
                    self.fault, pause = refusal, _RETRY_SECONDS
                    self.failure = refusal if refusal.is_final else None
                except UserError as failure:
                    self.failure = failure
                if self.is_current:
                    give_up_at = trio.current_time() + patience
                if self._gives_up(give_up_at):
                    self.failure = self.failure or self.fault
                self.is_current, self.called, self.matched = False, None, None
                self.wake()
                await trio.sleep(pause if redials.allows() else _RETRY_SECONDS)
            background.cancel_scope.cancel()

    def _gives_up(self, at: float) -> bool:
        return trio.current_time() >= at or bool(self._league and self._league.is_over)

    async def _dial(self, background: trio.Nursery, give_up_at: float) -> Link:
        def failed(fault: NoArbiter) -> None:
            if self._gives_up(give_up_at):
                raise UserError(str(fault))
            self.fault = fault
            self.wake()

        found = await keep_dialling(
            self.network, self.code, self.me, background, self.token, failed
        )
        return found.link

    async def _use(self, link: Link) -> NoReturn:
        async def listen() -> NoReturn:
            while True:
                await self._hear(await link.receive(LEAGUE_SILENCE_SECONDS, only=FROM_ORGANISER))

        held = len(self._league.records) if self._league else 0
        link.post(Attend(min(held, 1) if self._wants_all else held))
        self._link, self._last_filed = link, b""
        self.connections += 1
        try:
            await link.use(listen)
        finally:
            self._link = None
            await self._store()

    async def _store(self) -> None:
        if copy := self.copy:
            await on_disk(copy.sync)

    async def _hear(self, message: Message) -> None:
        match message:
            case Filed(record):
                return await self._take(record)  # nobody acts on it until the board has come
            case Board():
                await self._store()
                if not self.is_current:
                    self._require_all()
                self.board, self._board_at = message, time.monotonic()
                self.is_current, self.fault, self._wants_all = True, None, False
            case Entered(token):
                self.token = token
            case Called():
                self.called = message
            case Matched():
                self.matched = message
            case Listening():
                self.opponent = message
            case Declined():
                self.declined = message
            case TurnedAway(reason, is_final):
                raise NoArbiter(f"The organiser says: {reason}.", is_final=is_final)
            case Bye():
                raise LinkDown
        return self.wake()

    async def _take(self, record: bytes) -> None:
        found = LeagueRecord.decode(record)
        if not (league := self._league):
            self._league = await trio.to_thread.run_sync(self._begun_by, record)
        else:
            if found.opened()[:2] == (league.head, "pairing") and league.can_pair:
                await trio.to_thread.run_sync(league.next_pairing)  # slow, and then remembered
            try:
                self._receive(record)
            except Malformed as fault:
                if self._wants_all:
                    raise UserError(f"The organiser's file cannot be read: {fault}.") from None
                self._wants_all = True
                raise
        self._last_filed = found.hash

    def _begun_by(self, record: bytes) -> League:
        try:
            league = League(record)
        except Unsupported as reason:
            raise UserError(f"That league needs a newer facedown: {reason}.") from None
        except Malformed as fault:
            raise UserError(f"The league's rules cannot be read: {fault}.") from None
        if not self.code.pins(public_key(league.rules.key)):
            raise UserError("The organiser sent another league than the one in that code.")
        return league

    def _receive(self, record: bytes) -> None:
        try:
            self.league.receive(record)
        except Refused as reason:
            proof = [self.copy.keep_evidence(record)] if self.copy else []
            raise self._contradiction(str(reason), proof) from None

    def _require_all(self) -> None:
        if not self._league:
            raise Malformed("the rules are missing")
        if self._last_filed == self._league.head:
            return
        if not self._wants_all:
            self._wants_all = True
            raise Malformed("the organiser's file may have been cut short")
        theirs, ours = self._league.numbers.get(self._last_filed, 0), len(self._league.records)
        raise self._contradiction(
            f"it now ends at record {theirs}, though it has signed {ours}", []
        )

    def _contradiction(self, reason: str, proof: Sequence[Path]) -> Contradicted:
        text = f"The organiser's file is at fault: {reason}."
        if self.copy:
            files = " ".join(map(str, [self.copy.path, *proof]))
            text += f" Your copy is the proof. To show it: facedown league verify FOLDER {files}"
        return Contradicted(text)
