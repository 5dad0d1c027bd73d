"""`facedown demo GAME --cheat NAME`, as a player runs it."""

import json

import pytest

from facedown.cli import main
from facedown.cli.demo.cheats.gallery import GALLERY
from facedown.cli.demo.cheats.loopback import cheating
from facedown.engines.catalog import GAMES
from facedown.p2p.errors import UserError
from facedown.p2p.start.invite import Invite

from support.pair import verify_bytes
from support.thorough import THOROUGH


@pytest.fixture
def demo(capsys):
    def run(*arguments):
        return main.run(["demo", *map(str, arguments)]), *capsys.readouterr()

    return run


@pytest.mark.slow
def test_a_rollback_on_a_second_connection_is_announced_caught_and_verified(demo, tmp_path):
    log = tmp_path / "caught.fdlog"
    code, out, _ = demo("--cheat", "rollback", "--log", log)
    told = " ".join(out.split())
    assert 0 < told.index(f"South will try to {GALLERY['rollback'].tries}.") < told.index("Caught.")
    report = verify_bytes(log.read_bytes())
    assert (code, report.verdict, report.offender, report.winner) == (1, "foul", 1, 0)


@pytest.mark.slow
def test_rigged_cards_are_refused_before_anything_is_signed(demo, tmp_path):
    code, out, err = demo("cities", "--cheat", "rigged-cards", "--log", tmp_path / "none.fdlog")
    assert code == 6
    assert "South will try to host with a card" in out
    assert "North signs nothing, and says:\nThe host's card set is not yours:" in err
    assert "Changed: Queen Ysolde prints the same as yours" in err
    assert not [*tmp_path.rglob("*.fdlog")]


def live_cases():
    if not THOROUGH:
        return [("muster", "spliced-log"), ("battlecon", "take-back")]
    return [(game, cheat.name) for cheat in GALLERY.values() for game in cheat.games]


@pytest.mark.parametrize(("game", "name"), live_cases())
@pytest.mark.slow
def test_the_json_ends_with_the_verdict_and_the_exit_code_is_its_own(demo, game, name):
    code, out, err = demo(game, "--cheat", name, "--json")
    end, verdict = [*map(json.loads, out.splitlines())][-1], GALLERY[name].verdict
    assert (end["event"], end["verdict"]) == ("end", verdict)
    assert (code, end["offender"]) == {"foul": (1, 1), "unfinished": (3, None)}.get(
        verdict, (4, None)
    )
    assert GALLERY[name].tries in err


@pytest.mark.parametrize("game", GAMES)
def test_the_list_has_the_games_fouls_and_nothing_else(demo, game):
    code, out, _ = demo(game, "--cheat", "list")
    fouls = [c.name for c in GALLERY.values() if game in c.games and c.verdict == "foul"]
    fouls += ["two-faced"] * GAMES[game].has_play
    assert (code, out.splitlines()) == (0, fouls)
    _, out, _ = demo(game, "--cheat", "list", "--json")
    assert [json.loads(line)["name"] for line in out.splitlines()] == fouls


@pytest.mark.parametrize(
    ("arguments", "complaint"),
    [
        ("keeps --cheat free-kep", 'Did you mean "free-keep"?'),
        ("battlecon --cheat free-keep", "BattleCON has no cheat called"),
        ("keeps --cheat free-keep --opponent-deck x", "drop --opponent-deck"),
        ("cities --cheat second-event --deck x", "brings its own card set"),
        ("cities --cheat rigged-cards --deck x", "brings its own card set"),
        ("cities --cheat riged-cards", 'Did you mean "rigged-cards"?'),
        ("muster --cheat false-power --relay 127.0.0.1:1", "no relay"),
    ],
)
def test_what_cannot_be_shown_is_refused(demo, arguments, complaint):
    code, out, err = demo(*arguments.split())
    assert (code, out) == (2, "")
    assert complaint in err


@pytest.mark.parametrize("places", ["", "@192.0.2.1:1", "@127.0.0.1:1+192.0.2.1:1"])
def test_the_dishonest_peer_takes_no_invite_that_leads_off_this_machine(places, monkeypatch):
    monkeypatch.setattr("trio.run", lambda *_: pytest.fail("it began to connect"))
    invite = Invite.read(f"7-a-b-c-d{places}")
    with pytest.raises(UserError, match="only on this machine"), cheating(invite, *[None] * 4):
        pass


def test_only_the_demo_takes_a_cheat():
    commands = main.facedown.commands.values()
    assert [c.name for c in commands if any(p.name == "cheat" for p in c.params)] == ["demo"]
