"""One connection of a player or a follower: it is sent the file, the board and its own calls."""

from collections.abc import Callable, Iterator
from contextlib import suppress

import trio

from facedown.p2p.arbiter.seat_connection import BoundedConnection
from facedown.p2p.errors import UserError, why_unwritten
from facedown.p2p.league.messages import (
    FROM_CALLER,
    Called,
    Declined,
    Enter,
    Entered,
    Filed,
    HelloFor,
    Leave,
    Listening,
    Matched,
)
from facedown.p2p.league.organiser import Organiser
from facedown.p2p.net.link import Link, LinkDown
from facedown.p2p.net.message_kinds import Bye, Message
from facedown.protocol.league.file_format import Key
from facedown.protocol.league.state import Refused

MAX_REQUESTS = 200  # messages at once, and then one a second
MAX_REQUEST = 4096  # bytes in one message
_WRITE = 2**15  # bytes, so that catching up holds neither the loop nor much memory


class Caller(BoundedConnection):
    def __init__(self, link: Link, organiser: Organiser, *, may_play: bool) -> None:
        super().__init__(link, FROM_CALLER, MAX_REQUESTS)
        self.key: Key = link.peer.public_bytes_raw()
        self.may_play = may_play  # it did not come by the watch code
        self.is_attending = self.is_parting = False
        self.sent = 0  # records of the file
        self.why_no_entry: Callable[[], str | None] = lambda: None
        self._organiser, self._league = organiser, organiser.league
        self._woken = trio.Event()
        self._board: object = None  # what the last one said, apart from the times left
        self._told: list[Message] = []
        self._answers: list[Message] = []

    @property
    def is_player(self) -> bool:
        return self.may_play and self.is_attending and self.key in self._league.players

    @property
    def longest(self) -> int:
        """A player may be asked at any time for a host's hello, which holds the card set."""
        return MAX_REQUEST + len(self._league.records[0]) * self.is_player

    def wake(self) -> None:
        self._woken.set()

    async def attend(self, held: int) -> None:
        """Until either side ends the connection."""
        self.sent = max(min(held, len(self._league.records)) - 1, 0)

        async def listen() -> None:
            while True:
                await self._hear(await self.next())

        async with trio.open_nursery() as nursery:
            nursery.start_soon(self._keep_telling)
            await self.run(listen)
            nursery.cancel_scope.cancel()

    async def _hear(self, message: Message) -> None:
        try:
            await self._obey(message)
        except Refused as reason:
            self._answers.append(Declined(str(reason), is_final=True))
        except UserError as error:
            why = f"it cannot store anything just now ({why_unwritten(error)})"
            self._answers.append(Declined(why, is_final=False))
            self._told = [each for each in self._told if not isinstance(each, Called)]
            await trio.sleep(1)
        self.wake()

    async def _obey(self, message: Message) -> None:
        organiser = self._organiser
        if not self.may_play:
            raise Refused("that is the watch code, and players need the league's other code")
        match message:
            case Enter(entry):
                if entry.key != self.key:
                    raise Refused("the entry is for a different key from the connection's")
                if not self.is_player and (reason := self.why_no_entry()):
                    raise Refused(reason)
                await organiser.enter(entry)
                self._told = [each for each in self._told if not isinstance(each, Entered)]
            case Leave() if self.key not in self._league.dropped:
                await organiser.drop(self.key)
            case HelloFor(place, hello):
                if organiser.take_hello(self.key, place, hello):
                    self.was_useful()
            case Listening() if self.is_player:
                organiser.take_addresses(self.key, message)

    async def _keep_telling(self) -> None:
        records, post = self._league.records, self.link.post
        with suppress(LinkDown):
            while not self.scope.cancel_called:
                size, is_news = 0, self.sent < len(records)
                while self.sent < len(records):
                    post(Filed(record := records[self.sent]))
                    self.sent, size = self.sent + 1, size + len(record)
                    if size >= _WRITE:
                        await self.link.flush()
                        size = 0
                self._woken, (mark, latest) = trio.Event(), self._organiser.board()
                if is_news or mark != self._board:
                    self._board = mark
                    post(latest)
                told, self._told = self._told, [*self._own_news()]
                for message in (*(each for each in self._told if each not in told), *self._answers):
                    post(message)
                self._answers = []
                if self.is_parting:
                    post(Bye())
                    return
                await self.link.flush()  # so that nothing piles up for one who does not read
                await self._woken.wait()

    def _own_news(self) -> Iterator[Message]:
        organiser = self._organiser
        if not self.is_player:
            return
        yield Entered(organiser.token_of(self.key))
        if not (table := self._league.open_table_of(self.key)):
            return
        place, match = table.place, table.live_match or organiser.match_of(table.place)
        seat = table.seats(place.game).index(self.key)
        call, game = organiser.notes.calls.get(place), organiser.games.get(match or b"")
        hellos = game.state.header.records if game else call.hellos if call else []
        if match and hellos:
            secret, tokens = (
                organiser.secret("league-match", match),
                organiser.service.tokens(match),
            )
            yield Matched(hellos[0], hellos[1], secret, tokens[seat])
            theirs = organiser.addresses.get(table.opponent(self.key) or b"")
            if theirs and theirs.place == place:
                yield theirs
        elif call and len(hellos) == seat:
            yield Called(place, *hellos)
