"""An unfinished match of Cities, which every later release must resume."""

import json
import shutil
from pathlib import Path

import pytest

STORED = Path(__file__).parents[2] / "fixtures" / "homes" / "cities"


@pytest.mark.slow
def test_the_stored_match_resumes_with_its_sealed_resource(facedown, tmp_path):
    for home in ("alice", "bob"):
        shutil.copytree(STORED / home, tmp_path / home)
    alice = facedown("resume", "--json", "--port", 0, home="alice")
    start = alice.next("start")
    assert start["match"] == json.loads((STORED / "match.json").read_text())["match"]
    bob = facedown("resume", "--json", "--port", 0, "--at", start["addresses"][0], home="bob")
    assert bob.next("ask")["prompt"] == "Choose your starting resource, in secret."
    bob.type("blood")
    sides = alice.next("ask")["view"]["sides"]
    treasuries = [(side["army"], side["gold"], side["blood"]) for side in sides]
    assert treasuries == [("Ilráhe", 1, 0), ("Nord", 0, 1)]
    alice.type("resign")
    assert [player.next("end")["verdict"] for player in (alice, bob)] == ["valid"] * 2
