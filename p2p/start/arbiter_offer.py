"""Agreeing on an arbiter: the host learns its term, and the guest is given its code to try."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from typing import Self

from facedown.p2p.addresses import Address
from facedown.p2p.errors import UserError
from facedown.p2p.net.allowance import QUEUE_SECONDS
from facedown.p2p.net.arbiter_calls import NoArbiter, dial_arbiter
from facedown.p2p.net.arbiter_code import ArbiterCode
from facedown.p2p.net.handshake import HANDSHAKE_SECONDS
from facedown.p2p.net.link import Link, LinkDown
from facedown.p2p.net.listener import Listener
from facedown.p2p.net.message_kinds import Message
from facedown.p2p.net.network import Network
from facedown.p2p.storage.identity import Identity
from facedown.protocol.encoding import typed
from facedown.protocol.errors import Malformed
from facedown.protocol.header import Arbiter, Hello
from facedown.protocol.records import public_key

_STILL_OPEN = "You did not join. The invite is still open."


@dataclass(frozen=True)
class ArbiterOffer(Message):
    kind = "arbiter"  # from the host, after a hello whose terms name one
    code: ArbiterCode

    def value(self) -> str:
        return str(self.code)

    @classmethod
    def read(cls, value: object) -> Self:
        try:
            return cls(ArbiterCode.read(typed(value, str, "the arbiter's code")))
        except ValueError:
            raise Malformed("the arbiter's code is not one") from None


async def ask_for_term(
    listener: Listener, code: ArbiterCode, me: Identity, notice: Callable[[str], None]
) -> Arbiter:
    """The key and limit of the arbiter that answers there. Raises UserError."""
    dial = partial(dial_arbiter, listener.network, code, me, listener.nursery)
    try:
        found = await dial()
    except NoArbiter as failure:
        if not failure.may_be_queued:
            raise
        notice("The arbiter does not answer yet. Its players take turns at the public relays.")
        found = await dial(wait=QUEUE_SECONDS)
    await found.link.close()
    return found.term


async def hear_code(link: Link, host: Hello, term: Arbiter) -> ArbiterCode:
    """Raises UserError."""
    try:
        offer = await link.receive_due(HANDSHAKE_SECONDS, only=(ArbiterOffer,))
        code = typed(offer, ArbiterOffer, "the arbiter's code").code
        if not code.pins(public_key(term.key)):
            raise Malformed("the arbiter's code is for another key than the terms name")
        if public_key(term.key) == host.key:
            raise Malformed("the host is its own arbiter")
    except (LinkDown, Malformed) as fault:
        why = str(fault) or "the arbiter's code did not come"
        raise UserError(f"The host's offer cannot be used ({why}): ask for a new invite.") from None
    return code


def kept_private(code: ArbiterCode, network: Network) -> ArbiterCode:
    """Under --relay-only, a host must not learn our address by naming a relay of its own."""
    if network.relay_only and isinstance(code.relay, Address) and code.relay not in network.relays:
        raise UserError(
            f"The host's arbiter is at another relay, {code.relay}, which would see your address. "
            f"To allow that, pass its code with --arbiter.\n{_STILL_OPEN}"
        )
    return code


async def check_arbiter(
    listener: Listener,
    code: ArbiterCode,
    me: Identity,
    term: Arbiter,
    notice: Callable[[str], None],
) -> None:
    """Before a guest signs for an arbiter that it could not reach. Raises UserError."""
    try:
        if await ask_for_term(listener, code, me, notice) != term:
            raise UserError("The arbiter's time limit is not the one in the host's terms.")
    except UserError as fault:
        raise UserError(f"{fault}\n{_STILL_OPEN}") from None
