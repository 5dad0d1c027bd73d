"""The cheats that need an arbiter, each against an honest live match and a real arbiter."""

import json
from pathlib import Path

import pytest

from facedown.cli import main
from facedown.cli.demo.cheats.arbitrated_peer import cheat_at
from facedown.cli.demo.cheats.cheat import PLAYED_GAMES
from facedown.cli.demo.cheats.forfeits import FORFEIT_CHEATS
from facedown.p2p.match import arbitration
from facedown.p2p.start.host import hosting

from support.arbitrated import LONG, SHORT, Court, allow_short_limits
from support.gallery import small_terms
from support.live import until
from support.pair import verify_bytes
from support.thorough import THOROUGH

MOVED = "answers the claim with the move"
# How the honest host wins, and what the cheat finds.
ENDINGS = {
    "junk-then-claim": ("by resignation", MOVED),
    "goodbye-then-claim": ("by resignation", MOVED),
    "two-faced": ("two different entries", ""),
    "move-after-forfeit": ("by forfeit", ""),
    "held-answer": ("by resignation", MOVED),
    "forged-forfeit": ("by resignation", ""),
}


def cases():
    for number, name in enumerate(FORFEIT_CHEATS):
        yield from ((name, g) for g in PLAYED_GAMES if THOROUGH or g == PLAYED_GAMES[number % 4])


@pytest.mark.slow
@pytest.mark.parametrize(("name", "game"), [*cases()])
async def test_the_honest_seat_wins(tmp_path, nursery, monkeypatch, name, game):
    allow_short_limits(monkeypatch)
    monkeypatch.setattr(arbitration, "GRACE_SECONDS", 0.2)
    cheat, is_late = FORFEIT_CHEATS[name], name == "move-after-forfeit"
    court = await Court(tmp_path, nursery, monkeypatch).open(SHORT if is_late else LONG)
    alice, invites = court.alice, []
    alice.automatic = alice.claims = True
    court.seat(alice, hosting(alice.profile, small_terms(game), lambda i, _: invites.append(i)))
    await until(lambda: invites)
    peer, found = await cheat_at(invites[0], alice.code, court.bob.profile, cheat.script)
    await alice.stopped()
    await court.close()
    how, answer = ENDINGS[name]
    for report in (alice.report, verify_bytes(court.log)):
        assert report.winner == 0
        assert how in report.reason
    assert answer in found
    assert verify_bytes(peer.doctored_log or alice.log.read_bytes()).verdict == cheat.verdict
    assert alice.was_told("does not fit") == (name in ("junk-then-claim", "forged-forfeit"))


@pytest.mark.slow
@pytest.mark.parametrize("name", FORFEIT_CHEATS if THOROUGH else ["two-faced"])
def test_the_demo_ends_with_the_verdict(capsys, name):
    code, verdict = (
        main.run(["demo", "battlecon", "--cheat", name, "--json"]),
        FORFEIT_CHEATS[name].verdict,
    )
    end = json.loads(capsys.readouterr().out.splitlines()[-1])
    assert (end["verdict"], code) == (verdict, {"valid": 0, "foul": 1, "damaged": 4}[verdict])


def test_the_page_has_each_of_them():
    page = (Path(__file__).parents[3] / "docs/reference/cheats.md").read_text(encoding="utf-8")
    for cheat in FORFEIT_CHEATS.values():
        assert f"- `{cheat.name}` ends `{cheat.verdict}`: {cheat.tries}." in page
