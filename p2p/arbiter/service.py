"""The arbiter itself: it takes connections from anywhere, and admits and wakes matches."""

from collections.abc import AsyncIterator, Callable, Iterator
from contextlib import asynccontextmanager, contextmanager
from functools import partial
from pathlib import Path

import trio
from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PrivateKey

from facedown.engines.game import Unsupported
from facedown.engines.questions import SEATS
from facedown.p2p.arbiter.awake_match import AwakeMatch, Shared
from facedown.p2p.arbiter.match_store import Marks, MatchFiles, MatchStore, StoredMatch
from facedown.p2p.arbiter.overseer import MatchState, Overseer
from facedown.p2p.arbiter.seat_connection import SeatConnection
from facedown.p2p.arbiter.uptime import Uptime
from facedown.p2p.errors import UserError, why_unwritten
from facedown.p2p.net.arbiter_messages import Holds, Serves, Waiting
from facedown.p2p.net.link import Link
from facedown.p2p.net.message_kinds import HelloMessage
from facedown.p2p.storage.disk_thread import on_disk
from facedown.p2p.storage.home import Home
from facedown.p2p.storage.journal import SHORT_ID
from facedown.p2p.storage.locks import exclusively
from facedown.p2p.watch.feed import Feed
from facedown.protocol.encoding import typed
from facedown.protocol.header import Arbiter, Header

MAX_MATCHES = 5000  # on the disk, finished or not
MAX_STORED_BYTES = 2 * 2**30  # beyond which no match is admitted
MAX_SEATED = 512  # connections of admitted seats
MAX_UNADMITTED = 64  # connections, of those who came by the code and again of those with a token
PRESENT_SECONDS = 30
WAIT_SECONDS = 600  # for the other seat to present a new match


class ArbiterService:
    """Use it inside `async with service.running()`, and call `uptime.start` once seats can call.

    `limit` is for new matches, in milliseconds.
    """

    def __init__(
        self, key: Ed25519PrivateKey, folder: Path, limit: int, overseer: Overseer | None = None
    ) -> None:
        self.term = Arbiter(key.public_key().public_bytes_raw(), limit)
        self.overseer = overseer or Overseer()
        self.on_expected: Callable[[bytes, bool], None] = lambda match, is_there: None
        self._key, self._folder = key, folder
        self._awake: dict[bytes, AwakeMatch] = {}
        self._unadmitted: dict[bool, list[SeatConnection]] = {False: [], True: []}  # oldest first
        self._seated: dict[SeatConnection, AwakeMatch] = {}
        self._waiting: dict[SeatConnection, Header] = {}
        self._told: set[str] = set()

    @asynccontextmanager
    async def running(self) -> AsyncIterator[None]:
        """Raises UserError, as when another arbiter is using the folder."""
        taken = (
            f"Another arbiter is using {self._folder}: stop it first, "
            "or give this one its own FACEDOWN_HOME."
        )
        with exclusively(Home(self._folder).folder() / "lock", taken):
            self.store = await trio.to_thread.run_sync(MatchStore, self._folder)
            latest = max((each.at for each in self.store.matches.values()), default=0)
            self.uptime = Uptime(self._folder / "uptime", latest, self.term.limit / 1000)
            self.uptime.on_change = self._clock_changed
            limiters = trio.CapacityLimiter(8), trio.CapacityLimiter(2)
            self._shared = Shared(self._key, self.store, self.uptime, self.overseer, *limiters)
            async with trio.open_nursery() as self._nursery:
                self._nursery.start_soon(self.uptime.run, self._wake_all)
                self._nursery.start_soon(self._mend)
                yield
                self.uptime.on_change = lambda fault: None
                self._nursery.cancel_scope.cancel()

    def take(self, link: Link, only: bytes | None = None) -> None:
        """Serve a connection, and close it in the end. `only` is the match that its token named."""
        connection, pool = SeatConnection(link), self._unadmitted[only is not None]
        if len(pool) >= MAX_UNADMITTED:
            pool.pop(0).turn_away("too many others are waiting to begin a match")
        pool.append(connection)
        self._nursery.start_soon(self._serve, connection, only)

    def tokens(self, match: bytes) -> list[bytes]:
        return [self._shared.token(match, seat) for seat in SEATS]

    def summoned(self) -> set[bytes]:
        """The tokens of the absent seats whose grace is running."""
        late = {match: awake.summoned for match, awake in self._awake.items()}
        tokens = {self.tokens(match)[seat] for match, seat in late.items() if seat is not None}
        return tokens | self.overseer.summoned()

    def make_way(self, among: Callable[[Link], bool] = lambda link: True) -> None:
        """Drops the seat that has been idle longest. It loses nothing, and can come back."""
        seated = [
            each for each in self._seated if among(each.link) and not each.scope.cancel_called
        ]
        if seated:
            min(seated, key=lambda each: each.useful_at).turn_away("it has too many connections")

    def tell_once(self, text: str) -> None:
        """For what strangers can cause, who must not be able to fill the screen."""
        if text not in self._told:
            self._told.add(text)
            self.overseer.notice(text)

    async def state(self, match: bytes) -> MatchState:
        """Of a stored match. Raises UserError."""

        async def look() -> None:
            found.append(awake.state())

        found: list[MatchState] = []
        with self._visiting(match) as awake:
            await awake.in_turn(look)
        return found[0]

    @asynccontextmanager
    async def watching(self, match: bytes) -> AsyncIterator[Feed]:
        """For `Audience.show`. The match stays awake meanwhile. Raises UserError."""
        with self._visiting(match) as awake:
            yield await awake.follow()

    @contextmanager
    def _visiting(self, match: bytes) -> Iterator[AwakeMatch]:
        if match in self.store.matches:
            awake = self._woken(match)
            awake.visitors.append(scope := trio.CancelScope())
            try:
                with scope:
                    yield awake
            finally:
                awake.visitors.remove(scope)
                awake.wake()
            if not scope.cancelled_caught:
                return
        raise UserError(f"The arbiter has no match {match.hex()[:SHORT_ID]} that it can read.")

    async def _mend(self) -> None:
        for match in [match for match, each in self.store.matches.items() if each.needs_visit]:
            try:
                await self.state(match)
            except UserError:  # which the operator has been told
                continue

    def _wake_all(self) -> None:
        for awake in self._awake.values():
            awake.wake()

    def _clock_changed(self, fault: str | None) -> None:
        stopped = f"Every clock has stopped, because {fault}. Nothing is lost."
        self.overseer.notice(stopped if fault else "The clocks are running again.")
        self._wake_all()

    async def _serve(self, connection: SeatConnection, only: bytes | None) -> None:
        async def listen() -> None:
            try:
                connection.link.post(Serves(self.term.limit))
                connection.scope.deadline = trio.current_time() + PRESENT_SECONDS
                await self._hear_presentation(connection, only)
                while True:
                    message = await connection.next()
                    if connection.hear:
                        await connection.hear(message)
            finally:
                self._leave_pools(connection)
                if awake := self._seated.pop(connection, None):
                    awake.detach(connection)

        await connection.run(listen)

    def _leave_pools(self, connection: SeatConnection) -> None:
        self._waiting.pop(connection, None)
        for pool in self._unadmitted.values():
            if connection in pool:
                pool.remove(connection)

    async def _hear_presentation(self, connection: SeatConnection, only: bytes | None) -> None:
        hellos = [typed(await connection.next(), HelloMessage, "the hello").record for _ in SEATS]
        connection.holds = typed(await connection.next(), Holds, "the sync")
        try:
            read = partial(Header.read, hellos[0], hellos[1])
            header = await trio.to_thread.run_sync(read, limiter=self._shared.short_work)
        except Unsupported as fault:
            return connection.turn_away(f"it needs a newer facedown, as {fault}", is_final=True)
        keys = [hello.key for hello in header.hellos]
        if connection.link.peer not in keys or only not in (None, header.match):
            return connection.turn_away(
                "this connection is not from a seat of that match", is_final=True
            )
        connection.seat = keys.index(connection.link.peer)
        if header.match in self.store.matches or header.match in self._awake:
            return self._seat(connection, self._woken(header.match))
        if reason := self._objection(header):
            return connection.turn_away(reason, is_final=True)
        if self.overseer.takes_any_match and self._is_full():
            self.tell_once(
                f"A new match was refused, as {self._folder} holds all that it may. To make room, "
                "stop the arbiter and move old files out of its journals folder."
            )
            return connection.turn_away("it holds all the matches that it can, so try again later")
        self._waiting[connection] = header
        present = [each for each, theirs in self._waiting.items() if theirs.match == header.match]
        has_both = len({each.seat for each in present}) == len(SEATS)
        if self.overseer.presented(header, connection.seat) or has_both:
            awake = self._woken(header.match, header)
            for each in present:
                self._seat(each, awake)
        else:
            connection.scope.deadline = trio.current_time() + WAIT_SECONDS
            connection.link.post(Waiting())
        return None

    def _objection(self, header: Header) -> str | None:
        term = header.terms.arbiter
        if not term or term.key != self.term.key:
            return "the match does not name it as the arbiter"
        if term.limit != self.term.limit:
            theirs, ours = (f"{each.limit / 1000:.10g} s" for each in (term, self.term))
            return f"the match has a limit of {theirs}, and its own is {ours}"
        return self.overseer.objection(header)

    def _is_full(self) -> bool:
        """Nothing is removed to make room, or a holder of the code could destroy others' logs."""
        count = len(self.store.matches.keys() | self._awake.keys())
        return count >= MAX_MATCHES or self.store.size >= MAX_STORED_BYTES

    def _seat(self, connection: SeatConnection, awake: AwakeMatch) -> None:
        if len(self._seated) >= MAX_SEATED:
            self.make_way()
        self._leave_pools(connection)
        connection.scope.deadline = float("inf")
        self._seated[connection] = awake
        awake.attach(connection)

    def _woken(self, match: bytes, new: Header | None = None) -> AwakeMatch:
        if match not in self._awake:
            self._awake[match] = AwakeMatch(self._shared, match)
            self._nursery.start_soon(self._keep_awake, self._awake[match], new)
        return self._awake[match]

    async def _keep_awake(self, awake: AwakeMatch, new: Header | None) -> None:
        reason, is_final = "it cannot read its copy of the match", False
        try:
            if refusal := new and await self._admit(new):
                reason, is_final = refusal
            else:
                await awake.run()
        except Exception as error:  # one match's fault must not stop the others
            why = str(error) if isinstance(error, UserError) else f"{error!r} is facedown's fault."
            self.tell_once(f"{awake.match.hex()[:SHORT_ID]}: cannot be served. {why}")
        finally:
            del self._awake[awake.match]
        for connection in awake.connections:
            connection.turn_away(reason, is_final=is_final)
        for visitor in awake.visitors:
            visitor.cancel()

    async def _admit(self, header: Header) -> tuple[str, bool] | None:
        """Why not, and whether that is final."""
        if reason := await self.overseer.admit(header):
            return reason, True
        marks = Marks(self.uptime.now(), self.term.limit / 1000)
        try:
            await on_disk(partial(MatchFiles.create, self.store, header, marks))
        except UserError as error:
            why = why_unwritten(error)
            self.tell_once(f"A new match was refused: cannot write to {self._folder} ({why}).")
            return f"it cannot store a new match just now ({why})", False
        self.store.matches[header.match] = StoredMatch(0, marks.at)
        self.on_expected(header.match, True)
        return None
