"""A league that was published in format 1 stays valid, with the same standings."""

import json
from pathlib import Path

import pytest

KEPT = Path(__file__).parents[2] / "fixtures/leagues"
EXPECTED = json.loads((KEPT / "expected.json").read_text(encoding="utf-8"))


@pytest.mark.parametrize("name", EXPECTED)
@pytest.mark.slow
def test_a_kept_league_verifies(run, name):
    result = run("league", "verify", KEPT / name, "--json")
    (report,) = result.objects
    assert (result.code, report["league"]) == (0, EXPECTED[name]["league"])
    for row, kept in zip(report["standings"], EXPECTED[name]["standings"], strict=True):
        assert {field: row[field] for field in kept} == kept
