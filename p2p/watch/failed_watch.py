"""Says why a watch code led nowhere."""

from facedown.p2p.errors import UserError
from facedown.p2p.net.handshake import Status
from facedown.p2p.net.network import Network
from facedown.p2p.net.routes.relayed import NobodyWaiting
from facedown.p2p.start.failed_join import Faults, refusal_among, why_nothing_was_tried
from facedown.p2p.start.invite import Invite


class NotFound(UserError):
    status: Status | None = None  # if facedown answered, and said no
    may_be_queued = False  # a relay works, and the player may be there again in a moment


def not_found(code: Invite, network: Network, faults: Faults) -> NotFound:
    if refusal := refusal_among(faults):
        wrong = f"the watch code is wrong, so check its words with the player.{code.likely_typo()}"
        why = wrong if refusal.status is Status.WRONG_WORDS else f"{refusal}."
        failure = NotFound(f"Cannot watch: {why}")
        failure.status = refusal.status
    elif not faults:
        failure = NotFound(f"Cannot watch: {why_nothing_was_tried(code, network)}.")
    else:
        lines = [f"  {name}: {fault}" for name, fault in faults.items()]
        advice = "Check the watch code, and that the match is still being played."
        failure = NotFound("\n".join(["Cannot reach the match. Tried:", *lines, advice]))
        failure.may_be_queued = any(isinstance(each, NobodyWaiting) for each in faults.values())
    return failure
