"""Cheats that doctor a copy of the log, to mislead a third party."""

from collections.abc import Sequence
from dataclasses import replace

from facedown.cli.demo.cheats.cheat import EVERY_GAME, PLAYED_GAMES, Cheats
from facedown.cli.demo.cheats.peer import Peer
from facedown.engines.decision import Decision
from facedown.engines.questions import Answer
from facedown.protocol.encoding import pack, typed, unpack
from facedown.protocol.proofs import group
from facedown.protocol.records import Kind, Record, evidence
from facedown.protocol.steps.choices import OpenChoice
from facedown.protocol.verify.verifier import Verdict

CHEATS = Cheats(*EVERY_GAME, verdict=Verdict.DAMAGED)


async def _lose(peer: Peer) -> tuple[Record, Record]:
    """Returns the opponent's entries for steps 1 and 2."""
    first = await peer.peek()
    peer.play()
    second = await peer.peek()
    await peer.give_up()
    return first, second


def _log(peer: Peer, records: Sequence[Record]) -> bytes:
    return peer.referee.header.format.file([*peer.referee.header.records, *records])


@CHEATS.add("cut the log short, as if the opponent had walked away", verdict=Verdict.UNFINISHED)
async def truncated_log(peer: Peer) -> None:
    await _lose(peer)
    peer.doctored_log = _log(peer, [peer.referee.steps[0][peer.seat]])


@CHEATS.add("cut the log inside an entry of the opponent's, as if they had sent junk")
async def torn_log(peer: Peer) -> None:
    first, _ = await _lose(peer)
    peer.doctored_log = _log(peer, [first])[:-1]


@CHEATS.add("rewrite an entry of the opponent's as an illegal one")
async def edited_log(peer: Peer) -> None:
    first, _ = await _lose(peer)
    body = replace(first.envelope, contents=pack([first.envelope.digest, {}])).encode()
    peer.doctored_log = _log(peer, [replace(first, body=body)])


@CHEATS.add("splice in another entry of its own, so that the opponent's next one looks wrong")
async def spliced_log(peer: Peer) -> None:
    other = peer.entry(peer.payload())
    first, second = await _lose(peer)
    peer.doctored_log = _log(peer, [first, other, second])


@CHEATS.add("pass off two of the opponent's honest entries as two histories")
async def false_evidence(peer: Peer) -> None:
    first, second = await _lose(peer)
    peer.doctored_log = _log(peer, [*peer.referee.steps[0].values(), evidence(first, second)])


@CHEATS.add("put its hello under a key for which anyone can sign, to disown the match")
async def weak_key(peer: Peer) -> None:
    await _lose(peer)
    hellos = peer.referee.header.records
    hello: dict[str, object] = typed(unpack(hellos[peer.seat].body), dict, "the hello")
    fits_any_message = group.times_base(1) + group.scalar_bytes(1)
    hellos[peer.seat] = Record(Kind.HELLO, pack(hello | {"key": group.IDENTITY}), fits_any_message)
    peer.doctored_log = peer.referee.header.format.file(hellos)


def _answer(peer: Peer, at: int) -> Answer:
    decision = Decision(peer.question, peer.signer.sealed)
    while decision.moves:
        decision.pick(decision.moves[at])
    return decision.picks


@CHEATS.add(
    "take a move back, by dating a resignation before it and playing another in its own copy",
    PLAYED_GAMES,
    Verdict.FOUL,
)
async def take_back(peer: Peer) -> None:
    await peer.until(
        OpenChoice, lambda: peer.signer.question and _answer(peer, 0) != _answer(peer, -1)
    )
    before = [*peer.referee.records()][2:]
    other = peer.entry(peer.payload(_answer(peer, -1)))
    backdated = peer.record(Kind.RESIGNATION, b"")
    peer.play(_answer(peer, 0))
    peer.post(backdated)
    await peer.give_up()
    peer.doctored_log = _log(peer, [*before, other])
