"""Finds the host, shows its terms, and takes the guest's seat."""

import math
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager, closing
from dataclasses import replace

import trio

from facedown.engines.game import Unsupported
from facedown.p2p.addresses import MAX_ADDRESSES, Address
from facedown.p2p.errors import UserError
from facedown.p2p.match.prove_ahead import prove_ahead
from facedown.p2p.match.reconnector import Reconnector, Seated
from facedown.p2p.net.arbiter_code import ArbiterCode
from facedown.p2p.net.handshake import HANDSHAKE_SECONDS
from facedown.p2p.net.link import HEARTBEAT_SECONDS, Link, LinkDown
from facedown.p2p.net.listener import listening
from facedown.p2p.net.message_kinds import (
    BestOf,
    Bye,
    Chosen,
    HelloMessage,
    Message,
    Ping,
    Watchers,
)
from facedown.p2p.net.network import Network
from facedown.p2p.net.public_servers import PUBLIC, PUBLIC_RELAYS
from facedown.p2p.start.arbiter_offer import check_arbiter, hear_code, kept_private
from facedown.p2p.start.find_host import HostSearch
from facedown.p2p.start.invite import Invite
from facedown.p2p.start.profile import Brought, Profile
from facedown.p2p.storage.saved_match import SavedMatch
from facedown.protocol.errors import Malformed
from facedown.protocol.header import Header, Hello, Terms, UnusableCards, guest_hello

# Given the host's name and terms, returns the deck to play, if one is chosen. Raises to decline.
Review = Callable[[str, Terms], Awaitable[Brought]]
# Given the host's code for its arbiter, returns it with only the routes that the player allows.
AllowedCode = Callable[[ArbiterCode], Awaitable[ArbiterCode]]

_HUNG_UP = "The host hung up before the match began: try joining again."
_NOT_SEATED = {
    "started": "Someone else took the seat first",
    "closed": "The invite was withdrawn before you answered",
    "unsaved": "The match could not be saved on the host's machine",
}


async def _without_public_relays(code: ArbiterCode) -> ArbiterCode:
    return replace(code, relay=None) if code.relay == PUBLIC else code


@asynccontextmanager
async def joining(
    profile: Profile,
    invite: Invite,
    review: Review,
    series: Callable[[int], None] = lambda _: None,
    allowed: AllowedCode = _without_public_relays,
) -> AsyncIterator[Seated]:
    """Before the review, `series` is told how many games the host offers the best of."""
    profile.check()
    network = network_for(invite, profile.network, profile.notice)
    # The guest listens too, so that a host who comes back at a new address can dial in.
    async with listening(network, usual_port=0) as listener:
        pairing = await HostSearch(profile.home, network, invite).run(listener.nursery)
        link = pairing.link
        try:
            host, terms, best_of = await hear_offer(link)
            prove_ahead(profile.home, terms, None)
            series(best_of)
            offered = await hear_code(link, host, terms.arbiter) if terms.arbiter else None
            async with _deciding(link, "declined"):
                profile.warn_of_new_key(host)
                deck = await review(host.name, terms)
            if offered and terms.arbiter:
                async with _deciding(link, "arbiter"):
                    code = profile.arbiter or kept_private(await allowed(offered), network)
                    await check_arbiter(listener, code, pairing.me, terms.arbiter, profile.notice)
                profile = replace(profile, arbiter=code)
            ours = guest_hello(pairing.me.key, profile.name, host.record, log_format=host.format)
            known = [*dict.fromkeys(filter(None, [pairing.address, *invite.addresses]))]
            addresses = [] if network.relay_only else [str(each) for each in known[:MAX_ADDRESSES]]
            header = Header.read(host.record, ours)
            saved = replace(profile.bringing(deck), best_of=best_of).save_new(
                header, 1, pairing.secret, network, port=listener.port, addresses=addresses
            )
            with closing(saved):
                reconnector = Reconnector(listener, saved, await _begin(link, saved))
                profile.remember(host)
                yield Seated(saved, reconnector)
        finally:
            await link.close()


def network_for(invite: Invite, own: Network, notice: Callable[[str], None]) -> Network:
    # An invite with only a named relay comes from a host who keeps addresses private. So do we.
    is_private = isinstance(invite.relay, Address) and not invite.addresses
    network = (own.privately() if is_private else own).meeting_at(invite.relay)
    if invite.relay == network.relay == PUBLIC and not network.loopback_only:
        notice(_about_public_servers(network.stun))
    return network


def _about_public_servers(stun: Address | None) -> str:
    relays = " and ".join(each.host for each in PUBLIC_RELAYS)
    asked = f" {stun.host} may be asked for your outside address." if stun else ""
    return (
        f"This code uses the public relays ({relays}). "
        f"They see your IP address, but cannot read the match.{asked}"
    )


async def hear_offer(link: Link) -> tuple[Hello, Terms, int]:
    try:
        # Under TLS 1.3, a refused client finds out here, at its first read.
        first = (BestOf, HelloMessage, Watchers)
        message, best_of = await link.receive_due(HANDSHAKE_SECONDS, only=first), 1
        if isinstance(message, Watchers):
            raise UserError("That is a watch code, which takes no seat: use `facedown watch`.")
        if isinstance(message, BestOf):
            best_of = message.games
            message = await link.receive_due(HANDSHAKE_SECONDS, only=(HelloMessage,))
        host = link.read_hello(message, 0)
        return host, Terms.read(host.basis), best_of
    except LinkDown:
        raise UserError(_HUNG_UP) from None
    except Malformed as fault:
        raise UserError(
            f"The host's offer cannot be read ({fault}): ask for a new invite."
        ) from None
    except UnusableCards as reason:
        await link.say_last(Bye("cards"))
        advice = "ask the host to fix the set, or upgrade if it is for a newer facedown"
        raise UserError(f"Cannot join because {reason}: {advice}.") from None
    except Unsupported as reason:
        await link.say_last(Bye("unsupported"))
        raise UserError(f"Cannot join because {reason}: you should both upgrade.") from None


@asynccontextmanager
async def _deciding(link: Link, refusal: str) -> AsyncIterator[None]:
    """If the block raises, the host is told the `refusal`."""
    try:
        async with trio.open_nursery() as nursery:
            nursery.start_soon(_stay_in_touch, link)
            yield
            nursery.cancel_scope.cancel()
    except BaseException:
        await link.say_last(Bye(refusal))
        raise


async def _stay_in_touch(link: Link) -> None:
    """While the terms are read, tell the host that we are here. Raises UserError if it is not."""
    try:
        while True:
            with trio.move_on_after(HEARTBEAT_SECONDS):
                answer = await link.receive(math.inf, only=(Bye,))
                raise _not_seated(answer)
            with trio.move_on_after(HANDSHAKE_SECONDS) as sending:
                sending.shield = True  # half a send would spoil the connection
                await link.send(Ping())
    except (LinkDown, Malformed):
        raise UserError(_HUNG_UP) from None


def _not_seated(answer: Message) -> UserError:
    reason = _NOT_SEATED.get(str(answer.value()), "The host did not accept our answer")
    return UserError(f"{reason}: ask the host for a new invite.")


async def _begin(link: Link, saved: SavedMatch) -> Link | None:
    """Send our hello. None if the link drops, when the host may or may not have begun."""
    try:
        await link.send(HelloMessage(saved.referee.header.records[1]))
        answer = await link.receive_due(HANDSHAKE_SECONDS, only=(Chosen, Bye))
    except (LinkDown, Malformed):
        return None
    if isinstance(answer, Chosen):
        return link
    saved.delete()
    raise _not_seated(answer)
