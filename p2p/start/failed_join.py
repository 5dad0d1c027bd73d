"""Says why a guest found no host, and gives only the advice that the failures support."""

from collections.abc import Mapping

from facedown.p2p.errors import NoRoute
from facedown.p2p.net.handshake import Refused, Status
from facedown.p2p.net.network import Network, NeverSent, Unanswered
from facedown.p2p.net.public_servers import PUBLIC, PUBLIC_RELAYS
from facedown.p2p.net.routes.relayed import NobodyWaiting, attempt_at
from facedown.p2p.start.invite import Invite

Faults = Mapping[str, NoRoute | None]  # by attempt, in the order tried

_WAITING = "that the host is still waiting and has not begun a match with someone else"


def refusal_among(faults: Faults) -> Refused | None:
    """A refusal from the invite's own host, which no other route would change."""
    for fault in faults.values():
        if isinstance(fault, Refused) and fault.status is not Status.NO_SUCH_GAME:
            return fault
    return None


def explain(invite: Invite, network: Network, faults: Faults) -> str:
    if refusal := refusal_among(faults):
        return f"Cannot join: {refusal}.{_hint(invite, refusal)}"
    if not faults:
        return f"Cannot join: {why_nothing_was_tried(invite, network)}."
    if invite.relay == network.relay == PUBLIC and not invite.addresses:
        return f"Cannot join: {_about_short_code(invite, network, faults)}."
    lines = [f"  {name}: {fault}" for name, fault in faults.items()]
    return "\n".join(["Cannot reach the host. Tried:", *lines, _advice(invite, network, faults)])


def why_nothing_was_tried(invite: Invite, network: Network) -> str:
    if invite.relay and network.relay_off:
        return f"the invite needs a relay and relays are off, so add --relay {invite.relay}"
    if network.relay_only:
        return (
            "--relay-only is set and the invite names no relay, "
            "so drop that option or have the host add --relay public"
        )
    return (
        "facedown is bound to loopback and does not look on the LAN, "
        "so use the whole invite, with its part after the @"
    )


def _hint(invite: Invite, refusal: Refused) -> str:
    if refusal.status is not Status.WRONG_WORDS:
        return ""
    clash = " If they are right, another host has the same digits: ask for a new code."
    return invite.likely_typo() or (clash if invite.relay == PUBLIC else "")


def _about_short_code(invite: Invite, network: Network, faults: Faults) -> str:
    if network.loopback_only:
        return (
            f"this code needs the public relays, and facedown is bound to {network.bind}, "
            "so drop --bind or FACEDOWN_BIND"
        )
    public = [faults.get(attempt_at(relay)) for relay in PUBLIC_RELAYS]
    if any(isinstance(fault, NobodyWaiting) for fault in public):
        return f"nobody is waiting under {invite.room}, so check those digits, and {_WAITING}"
    remedy = "try again later, or have the host name another relay with --relay HOST:PORT"
    if all(isinstance(fault, NeverSent) for fault in public):
        remedy = "check this machine's connection to the internet"
    why = "; ".join(dict.fromkeys(map(str, public)))
    return f"no public relay led to the host ({why}), so {remedy}"


def _advice(invite: Invite, network: Network, faults: Faults) -> str:
    check = f"Check the invite, and {_WAITING}."
    if any(isinstance(fault, NobodyWaiting | Refused) for fault in faults.values()):
        return check  # the way there is open
    if invite.relay and network.relay_off:
        return f"{check} It names a relay, so try --relay {invite.relay} in place of off."
    blocked = [
        address
        for address in invite.addresses
        if isinstance(faults.get(str(address)), Unanswered | NeverSent)
    ]
    if blocked:
        return (
            f"{check} If so, have them host with --relay public, or forward "
            f"TCP port {blocked[0].port} on their router, or swap who hosts."
        )
    if not invite.addresses and not invite.relay:
        return f"{check} Away from their LAN, use the whole invite, with its part after the @."
    return f"{check} If so, have them host with another relay, such as --relay public."
