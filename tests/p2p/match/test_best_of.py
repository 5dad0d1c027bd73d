import json
import os

import pytest
import trio

from facedown.cli import main
from facedown.cli.terminal.stdin import STDIN, LineReader
from facedown.p2p.net.message_kinds import RecordMessage
from facedown.p2p.start.invite import Invite
from facedown.p2p.start.join import joining
from facedown.p2p.storage.journal import journals
from facedown.p2p.storage.match_info import match_info_in
from facedown.protocol.logfile import FORMAT_1
from facedown.protocol.records import Kind, Record

from support.live import until

pytestmark = pytest.mark.usefixtures("_unhurried")


@pytest.fixture
def practise(tmp_path, capsys, monkeypatch):
    def run(*arguments, lines=()):
        (tmp_path / "input").write_text("".join(f"{line}\n" for line in lines))
        descriptor = os.open(tmp_path / "input", os.O_RDONLY)
        for name, value in vars(LineReader(descriptor)).items():
            monkeypatch.setattr(STDIN, name, value)
        code = main.run(["practice", "battlecon", "--name", "Ada", *map(str, arguments)])
        os.close(descriptor)
        return code, "".join(capsys.readouterr())

    return run


def milestones(lines):
    return [event for event in map(json.loads, lines) if event["event"] in ("start", "end")]


def test_a_program_gets_a_start_and_an_end_for_each_game(practise, tmp_path):
    decks = ["--fighter", "karin", "--opponent-deck", "kimbhe"]
    code, out = practise("--best-of", 3, "--json", *decks, lines=["resign"] * 3)
    events = milestones(out.splitlines())
    assert code == 0
    assert [(e["event"], e["series"]["wins"], e["series"]["over"]) for e in events] == [
        ("start", [0, 0], False),
        ("end", [0, 1], False),
        ("start", [0, 1], False),
        ("end", [0, 2], True),
    ]
    assert events[-1]["series"]["winner"] == 1
    first, second = map(match_info_in, (tmp_path / "home/matches").iterdir())
    assert first.deck == second.deck == (("fighter", "karin"),)
    assert list(tmp_path.glob("home/bot/matches/*")) == []


def test_piped_input_is_told_the_score_and_exits_as_the_worst_log(practise):
    code, out = practise("--best-of", 3, lines=["resign"])
    assert code == 3
    assert "Best of 3, so far: Ada 0, Smart bot 1." in out
    assert "Game 2, best of 3." in out


def test_without_best_of_piped_input_plays_one_match(practise):
    code, out = practise(lines=["resign", "yes", "resign"])
    assert (code, out.count(": valid"), "rematch" in out) == (0, 1, False)


@pytest.mark.parametrize("length", ["0", "100", "three", "9" * 5000])
def test_a_series_of_no_sensible_length_is_refused(practise, length):
    code, out = practise("--best-of", length)
    assert (code, "the best of 1 to 99 games" in out) == (2, True)


@pytest.mark.slow
async def test_a_foul_ends_the_series_and_gives_the_exit_code(club, facedown):
    host = facedown("host", "battlecon", "--best-of", 5, "--json", "--port", 0)
    host.type("resign")
    bob, offered = club.bob, []

    async def accept(name, terms):
        assert offered == [5]

    invite = Invite.read(host.next("invite")["invite"])
    club.seat(bob, joining(bob.profile, invite, accept, offered.append))
    await until(lambda: bob.rematch)
    connection = bob.match.kept
    bob.rematch.agree()
    await until(lambda: bob.asked and len(bob.games) == 2)
    envelope = bob.match.referee.envelope(1, b"nonsense").encode()
    entry = Record.sign(Kind.ENTRY, envelope, bob.match.saved.identity.key, FORMAT_1.tags)
    connection.post(RecordMessage(entry))
    await trio.to_thread.run_sync(lambda: [host.next("end") for _ in range(2)])
    await bob.leave()
    assert host.finish() == 1
    ends = milestones(host.lines)[1::2]
    assert [end["verdict"] for end in ends] == ["valid", "foul"]
    assert ends[1]["series"] == {
        "best_of": 5,
        "wins": [1, 1],
        "draws": 0,
        "over": True,
        "winner": 0,
    }
    assert len(journals(bob.home)) == 2


@pytest.mark.slow
def test_a_person_is_offered_a_rematch_and_asked_for_a_fighter_again(tmp_path):
    from support.terminal import Terminal

    ada = Terminal(["practice", "battlecon", "--name", "Ada"], tmp_path / "home")
    try:
        ada.sees("Choose your fighter")
        ada.enter("karin")
        ada.sees("Set-up 1 of 5")
        ada.press("resign\ryes\r")
        ada.sees(r"Smart bot wins(.|\n)*Play a rematch\?")
        ada.enter("1")
        ada.is_told("That game is over. Type yes or no.")
        ada.enter("yes")
        ada.sees("Choose your fighter")
        ada.press("resign\ryes\r")
        ada.is_told("Score: Ada 0, Smart bot 2.")
        ada.sees("Play a rematch")
        ada.press("\x03")
        assert ada.finish() == 0
        assert (ada.story.count(": valid"), ada.is_cooked) == (2, True)
    finally:
        ada.close()
