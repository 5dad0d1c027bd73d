"""Live matches of Keeps: resuming while the Keeps are placed, and the stored match."""

import json
import shutil
from pathlib import Path

import pytest

from facedown.engines.move_text import read_picks

from support.live import open_room, until
from support.pair import quick_terms

STORED = Path(__file__).parents[2] / "fixtures" / "homes" / "keeps"
PLACES = ["Treasury", "Armoury", "Siege Tower"]


async def say(person, line):
    await until(lambda: person.asked)
    decision = person.match.decision
    decision.set_picks(read_picks(decision, line))
    await person.match.submit(decision)


def face_down(person):
    match = person.match
    return [card.name for card in match.game.known_keeps(match.seat, match.secrets).values()]


async def test_a_match_resumes_while_the_keeps_are_being_placed(tmp_path):
    async with open_room(tmp_path) as room:
        alice, bob = await room.begin(terms=quick_terms("keeps"))
        for person in room.both:
            await say(person, "warhost")
        await room.at_rest()
        await say(alice, ", ".join(PLACES))
        await room.at_rest()
        await room.leave()

        room.resume(alice, bob)
        await room.at_rest()
        assert not alice.asked
        assert bob.match.decision.texts == ["place armoury", "place siege tower", "place treasury"]
        await say(bob, "armoury, treasury")
        await room.at_rest()
        assert face_down(alice) == PLACES
        assert face_down(bob) == ["Armoury", "Treasury", "Siege Tower"]
        await bob.match.resign()
        assert (await room.agreed_end()).winner == 0


@pytest.mark.slow
def test_the_stored_match_resumes_with_its_sealed_keeps(facedown, tmp_path):
    for home in ("alice", "bob"):
        shutil.copytree(STORED / home, tmp_path / home)
    alice = facedown("resume", "--json", "--port", 0, home="alice")
    start = alice.next("start")
    assert start["match"] == json.loads((STORED / "match.json").read_text())["match"]
    bob = facedown("resume", "--json", "--port", 0, "--at", start["addresses"][0], home="bob")
    assert bob.next("ask")["prompt"] == "Which Keep goes face down in lane 1?"
    bob.type("1", "1", "end")
    keeps = alice.next("ask")["view"]["sides"][0]["keeps"]
    assert [keep["name"] for keep in keeps] == PLACES
    alice.type("resign")
    assert [player.next("end")["verdict"] for player in (alice, bob)] == ["valid"] * 2
