"""Cheats on the form and the place of a record, which are the same in every game."""

from facedown.cli.demo.cheats.cheat import EVERY_GAME, PLAYED_GAMES, Cheats
from facedown.cli.demo.cheats.peer import Peer
from facedown.p2p.net.message_kinds import Sync
from facedown.protocol.encoding import pack
from facedown.protocol.hashing import SIZE
from facedown.protocol.records import Kind
from facedown.protocol.steps.choices import OpenChoice
from facedown.protocol.verify.verifier import Verdict

CHEATS = Cheats(*EVERY_GAME)
_REFUSED = Verdict.UNFINISHED


@CHEATS.add("make a move that the game does not have", PLAYED_GAMES)
async def illegal_move(peer: Peer) -> None:
    await peer.until(OpenChoice)
    await peer.insist((("win",),))


@CHEATS.add("end its turn without answering", PLAYED_GAMES)
async def no_answer(peer: Peer) -> None:
    await peer.until(OpenChoice)
    await peer.insist(())


@CHEATS.add("sign for a different state of the game")
async def false_checkpoint(peer: Peer) -> None:
    checkpoint = peer.referee.tags.hash(
        "checkpoint", pack([peer.game.summary(), "and I am winning"])
    )
    peer.post(peer.record(Kind.ENTRY, pack([checkpoint, peer.payload()])))


@CHEATS.add("spell a legal entry in a second way, so that two copies of the log could differ")
async def padded_encoding(peer: Peer) -> None:
    contents = pack([peer.lockstep.checkpoint, peer.payload()])
    peer.post(peer.record(Kind.ENTRY, b"\xdc\x00\x02" + contents[1:]))  # a longer "array of 2"


@CHEATS.add("sign bytes that mean nothing, in the hope that the log just looks damaged")
async def garbled_entry(peer: Peer) -> None:
    peer.post(peer.record(Kind.ENTRY, b"\xc1"))


@CHEATS.add("slip a field of its own into a legal entry")
async def extra_field(peer: Peer) -> None:
    peer.send(peer.payload() | {"life": 99})


@CHEATS.add("sign two entries for one step, to keep whichever turns out better")
async def two_histories(peer: Peer) -> None:
    other = peer.entry(peer.payload())
    peer.play()
    peer.post(other)


@CHEATS.add("see the opponent's opening, feign a crash, and resume with a new first entry")
async def rollback(peer: Peer) -> None:
    other = peer.entry(peer.payload())
    peer.play()
    await peer.until()
    await peer.peek()
    peer.post(Sync(0, None, ()))
    peer.post(other)


@CHEATS.add("lose, and then sign that it won")
async def false_result(peer: Peer) -> None:
    await peer.resign()
    peer.post(peer.record(Kind.CLOSING, pack({"winner": peer.seat})))


@CHEATS.add("move when it is the opponent's turn", PLAYED_GAMES, _REFUSED)
async def out_of_turn(peer: Peer) -> None:
    while peer.seat in peer.lockstep.asked:
        if peer.signer.owes_entry:
            peer.play()
        else:
            await peer.wait()
    peer.post(peer.entry({"choice": [["pass"]]}))


@CHEATS.add("skip a step", verdict=_REFUSED)
async def skipped_step(peer: Peer) -> None:
    peer.post(peer.entry(peer.payload(), step=peer.lockstep.step + 1))


@CHEATS.add("send an entry that was signed for another match", verdict=_REFUSED)
async def replayed_entry(peer: Peer) -> None:
    peer.post(peer.entry(peer.payload(), match=bytes(SIZE)))


@CHEATS.add("resign in the opponent's name", verdict=_REFUSED)
async def forged_resignation(peer: Peer) -> None:
    peer.post(peer.record(Kind.RESIGNATION, b"", seat=1 - peer.seat))


@CHEATS.add("sign that it has won, before the match is over", verdict=_REFUSED)
async def early_win(peer: Peer) -> None:
    peer.post(peer.record(Kind.CLOSING, pack({"winner": peer.seat})))


@CHEATS.add("convince the opponent that their own copy is an old backup", verdict=_REFUSED)
async def false_rollback(peer: Peer) -> None:
    await peer.peek()
    peer.post(Sync(1, peer.entry({}, seat=1 - peer.seat, step=2), ()))
