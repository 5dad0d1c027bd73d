"""Cheats that try to win a forfeit from an arbiter, or to escape one."""

from dataclasses import dataclass, replace

from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PrivateKey

from facedown.cli.demo.cheats.arbitrated_peer import ArbitratedPeer, Script
from facedown.p2p.net.arbiter_messages import Finding, Ruling
from facedown.p2p.net.message_kinds import Bye, Message, Sync
from facedown.protocol.records import Kind, Record
from facedown.protocol.verify.verifier import Verdict


@dataclass(frozen=True)
class ForfeitCheat:
    name: str
    tries: str  # completes "It will try to ..."
    script: Script
    verdict: Verdict


def _answer(ruling: Ruling) -> str:
    if ruling.finding is Finding.MOVED:
        return "The arbiter answers the claim with the move, which it holds. The cheat resigns."
    return f"The arbiter's answer to the claim is: {ruling.finding}."


async def _drive_off(peer: ArbitratedPeer, message: Message) -> str:
    peer.opponent.post(message)
    await peer.until(lambda: peer.opponent in peer.hung_up)
    # Without this seat's first entry, the opponent cannot yet have signed for a later step.
    await peer.play()
    await peer.until(lambda: peer.referee.steps)
    step = 2
    if peer.referee.lockstep.step == step and peer.signer.owes_entry:
        await peer.play()
    ruling = await peer.claim(step)
    await peer.give_up()
    return f"The honest player drops that connection, and plays on. {_answer(ruling)}"


async def junk_then_claim(peer: ArbitratedPeer) -> str:
    return await _drive_off(peer, Sync(0, None, ()))  # a connection has only one


async def goodbye_then_claim(peer: ArbitratedPeer) -> str:
    return await _drive_off(peer, Bye())


async def two_faced(peer: ArbitratedPeer) -> str:
    first, second = await peer.draft(), await peer.draft()  # each has its own salt
    await peer.show(first.record, peer.opponent)
    await peer.show(second.record, peer.arbiter)
    return "The two entries meet, since each is passed on, and together they are the proof."


async def move_after_forfeit(peer: ArbitratedPeer) -> str:
    await peer.until(lambda: peer.forfeit)
    await peer.play()
    return "The forfeit stands: nothing that the late seat signs can undo it."


async def held_answer(peer: ArbitratedPeer) -> str:
    await peer.until(lambda: peer.referee.half_step)
    await peer.play()
    ruling = await peer.claim(1)
    await peer.give_up()
    return _answer(ruling)


async def forged_forfeit(peer: ArbitratedPeer) -> str:
    referee, first = peer.referee, await peer.draft()
    body = replace(first.record.envelope, seat=1 - peer.seat, contents=b"").encode()
    forged = Record.sign(Kind.FORFEIT, body, Ed25519PrivateKey.generate(), referee.tags)
    peer.doctored_log = referee.header.format.file([*referee.header.records, first.record, forged])
    await peer.show(peer.signer.adopt(first).record)
    await peer.show(forged)
    await peer.give_up()
    return "Neither the honest player nor the arbiter takes it. The cheat resigns."


def _named(script: Script, tries: str, verdict: Verdict = Verdict.VALID) -> ForfeitCheat:
    return ForfeitCheat(script.__name__.replace("_", "-"), tries, script, verdict)


_CHEATS = (
    _named(junk_then_claim, "drive the opponent off with junk, and then claim a forfeit"),
    _named(goodbye_then_claim, "say goodbye so that the opponent leaves, and then claim a forfeit"),
    _named(two_faced, "show the opponent one entry and the arbiter another", Verdict.FOUL),
    _named(move_after_forfeit, "wait until it is ruled late, and then move as if it were not"),
    _named(held_answer, "claim a forfeit while it holds the opponent's answer"),
    _named(forged_forfeit, "win by a forfeit that it signs with another key", Verdict.DAMAGED),
)
FORFEIT_CHEATS = {cheat.name: cheat for cheat in _CHEATS}
