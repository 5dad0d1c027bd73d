"""Offers an invite, and seats the first guest who knows its words and accepts the terms."""

import math
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager, closing
from dataclasses import dataclass, replace

import trio

from facedown.p2p.errors import UserError
from facedown.p2p.match.prove_ahead import prove_ahead
from facedown.p2p.match.reconnector import Reconnector, Seated
from facedown.p2p.net import handshake
from facedown.p2p.net.handshake import Status, Stream
from facedown.p2p.net.link import Link, LinkDown
from facedown.p2p.net.listener import Listener, listening
from facedown.p2p.net.message_kinds import BestOf, Bye, Chosen, HelloMessage, Message
from facedown.p2p.net.network import DEFAULT_PORT
from facedown.p2p.net.public_servers import PUBLIC
from facedown.p2p.net.routes import Reachability, accepting, check_reachability
from facedown.p2p.net.routes.relayed import RelayRoute
from facedown.p2p.start.arbiter_offer import ArbiterOffer, ask_for_term
from facedown.p2p.start.invite import Invite, room_token
from facedown.p2p.start.profile import Profile
from facedown.p2p.storage.identity import load_identity
from facedown.protocol.errors import Malformed
from facedown.protocol.header import Header, Terms, host_hello

MAX_GUESSES = 100
MAX_DECIDING = 8  # guests who know the words and are reading the terms
READING_SECONDS = 1  # a guest who answers sooner is a program, and is not announced
QUIET_SECONDS = 10
LOOK_SECONDS = 1  # between looks at the router and the relays
_STEADY_LOOKS = 3  # a relay that joins one caller hangs up on the others, which is no outage

_READING = "A guest has arrived, and is reading the terms."
_LEFT = "A guest saw the terms and left. The invite is still open."
_DROPPED = "A guest's connection ended before they answered. The invite is still open."
_QUIET = "A guest has gone quiet, so their line may be down. The invite is still open."
_OTHER_VERSION = (
    "A guest could not join because they run a different version of facedown: "
    "you should both upgrade."
)


@dataclass(frozen=True)
class _Guest:
    link: Link
    header: Header
    secret: bytes


class _Admission:
    def __init__(self, listener: Listener, profile: Profile, terms: Terms) -> None:
        self.invite = Invite.fresh(listener.network.relay)
        self.token = room_token(self.invite.room)
        self.over = trio.Event()
        self.guest: _Guest | None = None
        self._listener, self._profile, self._terms = listener, profile, terms
        self._me = load_identity(profile.home)
        self._guesses = 0
        self._deciding: set[trio.CancelScope] = set()
        self._told: set[str] = set()
        listener.expected[self.token] = self._pair
        listener.on_other_version = lambda: self._tell_once(_OTHER_VERSION)

    def _tell_once(self, text: str) -> None:
        """Strangers can cause these, so they must not be able to fill the screen."""
        if text not in self._told and not self.over.is_set():
            self._told.add(text)
            self._profile.notice(text)

    def _tell(self, text: str) -> None:
        if not self.over.is_set() and not self._profile.practice:
            self._profile.notice(text)

    def _end(self, status: Status) -> None:
        self._listener.expected[self.token] = status
        self.over.set()
        for scope in self._deciding:
            scope.cancel()

    def _judge(self, right: bool) -> Status:
        if self.over.is_set():
            return Status.STARTED if self.guest else Status.RETIRED
        if right:
            return Status.WELCOME
        self._guesses += 1
        self._tell_once("Someone tried to join with the wrong code. The invite is still open.")
        if self._guesses >= MAX_GUESSES:
            self._end(Status.RETIRED)
        return Status.WRONG_WORDS

    async def _pair(self, stream: Stream) -> None:
        certificate = await handshake.welcome(stream, self._me)
        password = self.invite.password
        secret = await handshake.pair_as_host(stream, self._me, certificate, password, self._judge)
        link = await handshake.encrypt(stream, self._me, certificate, answerer=True)
        self._listener.nursery.start_soon(self._receive_guest, link, secret)

    async def _receive_guest(self, link: Link, secret: bytes) -> None:
        with trio.CancelScope() as scope:
            self._deciding.add(scope)
            await self._offer_terms(link, secret)
        self._deciding.remove(scope)

    async def _offer_terms(self, link: Link, secret: bytes) -> None:
        try:
            if len(self._deciding) <= MAX_DECIDING:
                await self._hear_answer(link, secret)
        except LinkDown:
            self._tell(_DROPPED)
        # Left in silence, a guest who has sent its hello must assume that the match began.
        except Malformed:
            self._tell("A guest's answer could not be read. The invite is still open.")
            await link.say_last(Bye("unreadable"))
        except trio.Cancelled:
            await link.say_last(Bye("started" if self.guest else "closed"))
            raise
        finally:
            if not self.guest or self.guest.link is not link:
                await link.close()

    async def _reply(self, link: Link) -> Message:
        """A person may take any time over the terms, and may come back after a silence."""
        is_quiet, told = False, False
        while True:
            with trio.move_on_after(READING_SECONDS):
                return await link.receive(silence=math.inf)
            # An earlier release sends no heartbeat here, and so is never thought to be gone.
            was_quiet = is_quiet
            is_quiet = QUIET_SECONDS < trio.current_time() - link.heartbeat_at < math.inf
            if not told or is_quiet != was_quiet:
                self._tell(_QUIET if is_quiet else _READING)
                told = True

    async def _hear_answer(self, link: Link, secret: bytes) -> None:
        ours = host_hello(self._me.key, self._profile.name, self._terms)
        if self._profile.best_of > 1:
            link.post(BestOf(self._profile.best_of))
        link.post(HelloMessage(ours))
        if code := self._profile.arbiter:  # after the hello, which tells an older guest why not
            link.post(ArbiterOffer(code))
        await link.flush()
        reply = await self._reply(link)
        if reply == Bye("unsupported"):
            self._tell_once(_OTHER_VERSION)
        elif reply == Bye("cards"):
            self._tell_once("A guest could not use your card set. They may need to upgrade.")
        elif reply == Bye("arbiter"):
            self._tell_once("A guest could not use your arbiter. The invite is still open.")
        elif isinstance(reply, Bye):
            self._tell(_LEFT)
        elif self.over.is_set():
            await link.say_last(Bye("started" if self.guest else "closed"))
        else:
            self.guest = _Guest(link, Header.read(ours, link.read_hello(reply, 1).record), secret)
            self._end(Status.STARTED)


async def _offer_public_relays(
    listener: Listener, consents: Callable[[], Awaitable[bool]]
) -> Reachability | None:
    """How far the invite reaches, or None if the public relays are now to be used."""
    reachability = await check_reachability(listener)
    if reachability.extent != "lan" or not await consents():
        return reachability
    listener.network = listener.network.meeting_at(PUBLIC)
    return None


def with_addresses(code: Invite, listener: Listener, reachability: Reachability) -> Invite:
    """The code as it is given out. One that works at a public relay needs no address."""
    is_short = listener.network.relay == PUBLIC and reachability.has_public_relay
    return code if is_short else replace(code, addresses=listener.addresses())


async def _watch_router(listener: Listener, invite: Invite, notice: Callable[[str], None]) -> None:
    """Tells the host when the forwarded port that the invite names is lost, moved or back."""
    told = listener.forwarded
    while True:
        await trio.sleep(LOOK_SECONDS)
        if told == (told := listener.forwarded):
            continue
        if told:
            now = replace(invite, addresses=listener.addresses())
            notice(f"Your router now forwards {told}. The invite is: {now}")
        else:
            notice("Your router has stopped forwarding the invite's port. It is being asked again.")


async def _watch_relays(relays: list[RelayRoute], notice: Callable[[str], None]) -> None:
    """Tells the host when the last of its relays is lost, and when one is back."""
    is_down, looks = False, 0
    while True:
        await trio.sleep(LOOK_SECONDS)
        looks = looks + 1 if all(relay.fault for relay in relays) != is_down else 0
        if looks < _STEADY_LOOKS:
            continue
        is_down, looks = not is_down, 0
        if is_down:
            faults = "; ".join(f"{relay.name}: {relay.fault}" for relay in relays)
            notice(
                f"No relay can be reached ({faults}), so no guest can come that way: "
                "check your connection and wait, or host again with another --relay."
            )
        else:
            notice("A relay can be reached again. The invite is still open.")


@asynccontextmanager
async def hosting(
    profile: Profile,
    terms: Terms,
    invited: Callable[[Invite, Reachability], None],
    consents: Callable[[], Awaitable[bool]] | None = None,
    listens: Callable[[Listener, Reachability], None] = lambda listener, reachability: None,
) -> AsyncIterator[Seated]:
    """`consents` is asked about the public relays, if the invite would reach only the LAN.

    `listens` is called just before `invited`.
    """
    profile.check()
    prove_ahead(profile.home, terms, profile.deck)
    async with listening(profile.network, DEFAULT_PORT) as listener:
        if profile.arbiter:
            me = load_identity(profile.home)
            term = await ask_for_term(listener, profile.arbiter, me, profile.notice)
            terms = replace(terms, arbiter=term)
        known = await _offer_public_relays(listener, consents) if consents else None
        network, admission = listener.network, _Admission(listener, profile, terms)
        game = {"room": admission.invite.room, "game": terms.game, "name": profile.name}
        with accepting(listener, network, admission.token, game) as relays:
            reachability = known or await check_reachability(listener)
            if reachability.extent == "nowhere":
                remedy = "Try again later" if network.relay == PUBLIC else "Start it"
                raise UserError(f"{reachability.notes[0]} {remedy}, or name another with --relay.")
            invite = with_addresses(admission.invite, listener, reachability)
            listens(listener, reachability)
            invited(invite, reachability)
            async with trio.open_nursery() as nursery:
                if listener.forwarded in invite.addresses:
                    nursery.start_soon(_watch_router, listener, invite, profile.notice)
                if None in reachability.relays.values():  # or the host has been told already
                    nursery.start_soon(_watch_relays, relays, profile.notice)
                await admission.over.wait()
                nursery.cancel_scope.cancel()
        guest = admission.guest
        if guest is None:
            raise UserError(
                f"The invite was retired after {MAX_GUESSES} wrong codes, as someone may be "
                "guessing: host again for a new one."
            )
        try:
            try:
                saved = profile.save_new(guest.header, 0, guest.secret, network, port=listener.port)
            except UserError:
                await guest.link.say_last(Bye("unsaved"))
                raise
            with closing(saved):
                profile.warn_of_new_key(guest.header.hellos[1])
                profile.remember(guest.header.hellos[1])
                guest.link.post(Chosen())
                yield Seated(saved, Reconnector(listener, saved, guest.link))
        finally:
            await guest.link.close()
