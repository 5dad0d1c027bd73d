"""Every field of a release's --json is still there, with the same type.

The other files compare the values too, for `verify`, `matches`, `settings` and a resumed `ask`.
"""

import pytest
from compatibility.comparing import assert_same_answers, lost_fields, lost_values
from compatibility.matches import BOT, GAMES, meet
from compatibility.station import EDITS, STARTERS, USES, commands

pytestmark = pytest.mark.slow


@pytest.fixture
def same_fields(release, today, tmp_path):
    homes = tmp_path / "release", tmp_path / "today"
    return lambda commands: assert_same_answers(release, today, homes, commands, lost_fields)


def test_every_command_that_takes_json_is_tried(release, tmp_path):
    """`games` prints nothing on loopback, so only its exit code is compared."""
    tried = {"cards", "deck", "demo", "doctor", "games", "host", "join", "matches", "practice"}
    tried |= {"relay", "replay", "resume", "settings", "simulate", "station", "verify"}
    assert tried == {
        command.split()[1]
        for command, parameters in release.describe(tmp_path, "options").items()
        if any("--json" in each["flags"] for each in parameters)
    }


def test_cards_decks_and_simulations(release, same_fields, tmp_path):
    asked = [command for game in GAMES for command in (["cards", game], ["deck", "list", game])]
    asked += [["simulate", game, "--games", 2, "--seed", 1] for game in GAMES if game != "muster"]
    for game, starter in {**STARTERS, "muster": "Brine Raiders"}.items():
        files = [tmp_path / f"{game}-{name}" for name in ("set.toml", "deck.txt", "illegal.txt")]
        printing = [["cards", game, "--export"], ["deck", "show", game, starter]]
        card_set, deck = (each.text for each in release.run_all(tmp_path, printing))
        illegal = f"A title\n{deck}\n2 No Such Card\n"
        for file, text in zip(files, (card_set, deck, illegal), strict=True):
            file.write_text(text, encoding="utf-8")
        asked += [["cards", game, "--check", files[0]], ["cards", game, "--cards", files[0]]]
        asked += [["deck", "check", game, file] for file in files[1:]]
        asked += [["deck", "show", game, starter], ["cards", game, "--check", files[1]]]
    results = same_fields(asked)
    assert all(result.objects for result in results)
    assert {result.code for result in results} == {0, 1, 6}


def test_the_network_commands_and_errors(release, today, same_fields, tmp_path):
    relays = [each.start(tmp_path, "relay", "--port", 0, "--json") for each in (release, today)]
    old, new = (relay.next("listening") for relay in relays)
    assert lost_fields([old], [new]) == []
    doctors = [["doctor", "--port", 0], ["doctor", "--port", 0, "--relay", old["address"]]]
    failures = [["resume"], ["host", "chess"], ["verify", "missing.fdlog"]]
    results = same_fields([*doctors, ["games"], *failures])
    assert [result.code for result in results] == [0, 0, 0, 6, 2, 2]


def test_every_station_command(release, same_fields, tmp_path):
    asked = [each for game in EDITS for each in commands(game, EDITS[game] + USES[game])]
    results = zip(asked, same_fields(asked), strict=True)
    used = {command[2].split()[0] for command, result in results if result.code == 0}
    used.add("more")  # only a terminal has a second page, so it is refused here
    helps = [["station", "help", word] for word in release.describe(tmp_path, "station_words")]
    assert used == {result.text.split()[0] for result in release.run_all(tmp_path, helps)}


@pytest.mark.parametrize("log", ["fifteen-beats", "soldiers", "keeps", "cities", "muster", "foul"])
def test_a_replay_with_every_view(release, today, log, tmp_path):
    replay = ["replay", release.fixtures / f"logs/{log}.fdlog"]
    (result,) = assert_same_answers(release, today, (tmp_path, tmp_path), [replay], lost_fields)
    assert {each["event"] for each in result.objects} == {"start", "step", "end"}


def test_the_events_of_a_series(release, today, tmp_path):
    def events(program, folder):
        hosts = [
            *BOT,
            "--best-of",
            3,
            "--clock",
            600,
            "--deck",
            "karin",
        ]  # a view differs by fighter
        host, guest = meet((program, program), folder, "battlecon", hosts)
        for _ in range(2):
            guest.next("ask")
            guest.type("no such move")
            guest.next("error")
            guest.next("ask")
            guest.type("resign")
            guest.next("end")
        guest.finish()
        host.finish()
        return host.events, guest.events

    before, after = events(release, tmp_path / "release"), events(today, tmp_path / "today")
    kinds = {event["event"] for side in before for event in side}
    assert kinds == {"invite", "start", "game", "ask", "error", "end"}
    for old, new in zip(before, after, strict=True):
        assert lost_fields(old, new) == []


def test_the_events_of_a_demo(same_fields):
    demo, cheats = same_fields([["demo", "muster"], ["demo", "muster", "--cheat", "list"]])
    assert demo.objects[-1]["decks"]
    assert cheats.objects


def test_a_loss_is_noticed_and_a_gain_is_not():
    old = {"winner": 1, "reason": "won", "view": {"sides": [{"life": 3}]}}
    gain = {**old, "reason": "has won", "view": {"sides": [{"life": 3, "new": 0}]}}
    assert lost_values(old, gain) == lost_fields([old], [gain]) == []
    for change in ({"winner": True}, {"reason": None}, {"view": {"sides": [{"lives": 3}]}}):
        assert lost_values(old, old | change)
        assert lost_fields([old], [old | change])
    assert lost_values(old, old | {"winner": 0})
