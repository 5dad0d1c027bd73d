"""A player's games in a league: one hello and one match for each, and putting it away after."""

import hmac
from collections.abc import AsyncIterator, Callable
from contextlib import AsyncExitStack, asynccontextmanager, closing
from dataclasses import dataclass, replace
from pathlib import Path

import trio

from facedown.engines.game import Unsupported
from facedown.engines.questions import Seat
from facedown.p2p.errors import UserError
from facedown.p2p.league.attendance import Attendance, Contradicted
from facedown.p2p.league.membership import Membership
from facedown.p2p.league.messages import Called, HelloFor, Listening, Matched
from facedown.p2p.match.live import Match
from facedown.p2p.match.prove_ahead import prove_ahead
from facedown.p2p.match.reconnector import Seated
from facedown.p2p.start.paired import paired
from facedown.p2p.start.profile import Profile
from facedown.p2p.start.resume import resuming
from facedown.p2p.storage.discarding import bring_back, is_discarded, move_journals
from facedown.p2p.storage.journal import DISCARDED, journals_of
from facedown.p2p.storage.match_info import match_info_in
from facedown.p2p.storage.saved_match import SavedMatch
from facedown.protocol.encoding import pack
from facedown.protocol.errors import Malformed
from facedown.protocol.header import Header, Hello, guest_hello, host_hello
from facedown.protocol.league.events import Place, Result
from facedown.protocol.league.state import League, Refused
from facedown.protocol.league.tables import Table
from facedown.protocol.records import Record

ENDING_SECONDS = 5  # for the last records of a game whose result is filed already


@dataclass(frozen=True)
class OwnGame:
    place: Place
    journal: Path | None  # None if it is yet to be made
    matched: Matched | None = None


def filed_result(league: League, place: Place) -> Result | None:
    results = league.table(place.round, place.table).results
    return results[place.game - 1] if place.game <= len(results) else None


def is_past(league: League, place: Place) -> bool:
    table = league.table(place.round, place.table)
    return bool(table.outcome) or table.place != place


def _label(place: Place) -> str:
    return "-".join(map(str, place))


class OwnGames:
    def __init__(self, attendance: Attendance, membership: Membership, profile: Profile) -> None:
        self.lost: Place | None = None  # a game that has begun, and that this home cannot continue
        self.closed: list[Place] = []  # cut short by their tables' ends, and not yet told
        self.disputes: list[str] = []  # likewise
        self._attendance, self._membership, self._profile = attendance, membership, profile
        self._league, self._key = attendance.league, membership.key
        self._played: set[Place] = set()  # since this began
        self._prove_ahead()

    def _prove_ahead(self) -> None:
        league = self._league
        if self._key in league.active and not league.is_over:
            prove_ahead(self._profile.home, league.rules.terms, self._profile.deck)

    @property
    def table(self) -> Table | None:
        return self._league.open_table_of(self._key)

    @property
    def call(self) -> Called | None:
        """One that is still to be answered."""
        called, table = self._attendance.called, self.table
        is_due = called and table and called.place == table.place and not table.live_match
        return called if is_due else None

    def answer_call(self) -> None:
        """Raises Contradicted."""
        if not (called := self.call):
            return
        self._attendance.called = None
        try:
            hello = self._hello(called.place, called.host)
            if _label(called.place) in self._membership.matches:
                raise Refused("it has had its match already")
        except (Refused, Malformed, Unsupported) as reason:
            raise _false_offer(called.place, reason) from None
        self._attendance.post(HelloFor(called.place, hello))

    def _hello(self, place: Place, host: Record | None) -> Record:
        """The nonce is fixed by the game, so however often it is asked for, there is one hello."""
        league, key = self._league, self._attendance.me.key
        about = pack(["facedown league hello", league.id, *place])
        nonce = hmac.digest(key.private_bytes_raw(), about, "sha256")
        name = league.name_of(self._key)
        if (self._seat(place) == 0) != (host is None):
            raise Refused("it gives you the wrong seat")
        if host is None:
            return host_hello(key, name, league.terms(place), lambda _: nonce)
        ours = guest_hello(key, name, host, lambda _: nonce, log_format=Hello.read(host, 0).format)
        if league.place_of(Header.read(host, ours)) != place:
            raise Refused("the match is for another game")
        return ours

    def _seat(self, place: Place) -> Seat:
        return self._league.table(place.round, place.table).seats(place.game).index(self._key)

    def _journal(self, place: Place, match: bytes) -> Path | None:
        ending = "guest" if self._seat(place) else "host"
        found = (p for p in journals_of(self._profile.home, match) if p.stem.endswith(ending))
        return next(found, None)

    async def next_game(self) -> OwnGame | None:
        """One to sit down at now. Those that are over are put away first. Raises UserError."""
        if self._attendance.token not in (None, self._membership.token):
            self._membership.token = self._attendance.token
            self._membership.save()
        for label, match in [*self._membership.matches.items()]:
            if is_past(self._league, place := Place(*map(int, label.split("-")))):
                journal = self._journal(place, match)
                if journal and self._has_ending_to_fetch(place, journal):
                    return OwnGame(place, journal)
                if journal and not is_discarded(journal):
                    await self._put_away(place, journal)
                del self._membership.matches[label]
                self._membership.save()
        return self._open_game()

    def _has_ending_to_fetch(self, place: Place, journal: Path) -> bool:
        if place in self._played or is_discarded(journal) or not self._attendance.is_current:
            return False
        info = match_info_in(journal)
        return bool(filed_result(self._league, place)) and not (info.settled or info.rolled_back)

    def _open_game(self) -> OwnGame | None:
        self.lost, table = None, self.table
        if not table or table.place in self._played:
            return None
        place, matched = table.place, self._matched(table.place)
        offered = matched and Header.read(matched.host, matched.guest).match
        matches = {self._membership.matches.get(_label(place)), table.live_match, offered} - {None}
        if len(matches) > 1:
            raise _false_offer(place, "it has had another match already")
        if not (match := next(iter(matches), None)):
            return None
        journal = self._journal(place, match)
        if (journal and match_info_in(journal).rolled_back) or (table.live_match and not journal):
            self.lost = place  # to begin it again could sign two moves for one step
            return None
        if self._membership.matches.get(_label(place)) != match:
            self._membership.matches[_label(place)] = match
            self._membership.save()
        if journal and match_info_in(journal).settled:
            return None
        return OwnGame(place, journal, matched) if journal or matched else None

    def _matched(self, place: Place) -> Matched | None:
        if not (matched := self._attendance.matched):
            return None
        try:
            found = self._league.place_of(Header.read(matched.host, matched.guest))
        except (Refused, Malformed, Unsupported) as reason:
            raise _false_offer(place, reason) from None
        return matched if found == place else None

    @asynccontextmanager
    async def seated(self, game: OwnGame) -> AsyncIterator[Seated]:
        self._played.add(game.place)
        home, network, code = self._profile.home, self._profile.network, self._attendance.code
        async with AsyncExitStack() as stack:
            if journal := game.journal:
                journal = bring_back(home, journal) if is_discarded(journal) else journal
                seating = resuming(home, journal, network, (), code.arbiter)
            else:
                assert game.matched
                header = Header.read(game.matched.host, game.matched.guest)
                profile = replace(self._profile, arbiter=code.arbiter)
                seating = paired(profile, header, self._seat(game.place), game.matched.secret)
            seated = await stack.enter_async_context(seating)
            if game.matched:
                seated.saved.note_arbiter(early_token=game.matched.token)
            yield seated
        self._prove_ahead()

    async def accompany(self, place: Place, match: Match, changed: Callable[[], None]) -> None:
        """Swaps addresses with the opponent, and stops the match once the file is past it."""
        attendance, told_on, heard = self._attendance, 0, None
        while not is_past(self._league, place):
            if attendance.is_current and told_on != attendance.connections:
                told_on = attendance.connections
                if not self._profile.network.relay_only:
                    attendance.post(Listening(place, match.addresses))
            if (theirs := attendance.opponent) and theirs is not heard and theirs.place == place:
                heard = theirs
                for address in reversed(theirs.addresses):
                    match.try_address(address)
            changed()
            await attendance.next_change.wait()
        if filed_result(self._league, place):
            await trio.sleep(ENDING_SECONDS)
        match.leave()
        match.leave()  # which does not wait for the arbiter

    async def _put_away(self, place: Place, journal: Path) -> None:
        """So that no list of matches waits for it."""
        home, filed = self._profile.home, filed_result(self._league, place)

        def settle() -> Result | None:
            with closing(SavedMatch(home, journal)) as saved:
                own = Result.of(saved.referee)
                if is_over := bool(own or saved.info.settled):
                    saved.note(settled=True)
            if not is_over:
                move_journals(home, [journal], home.folder(DISCARDED))
            return own

        try:
            own = await trio.to_thread.run_sync(settle)
        except UserError as fault:  # such as a damaged journal, which must not cost the next game
            self._profile.notice(str(fault))
            return
        if not filed:
            self.closed.append(place)
        elif own and filed.winner not in (own.winner, self._key):
            self.disputes.append(
                f"The organiser's result for {place} is not the one in your log. To show it: "
                f"facedown league verify FOLDER {match_info_in(journal).log_path}"
            )


def _false_offer(place: Place, reason: object) -> Contradicted:
    return Contradicted(
        f"What the organiser offers for {place} does not follow from the league's file: {reason}. "
        "You did not take the seat."
    )
