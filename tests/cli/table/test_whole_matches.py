"""Whole matches in a real pseudo-terminal, by a player with only the screen and one way to act."""

import re
from random import Random

import pytest

from facedown.cli.logs.verdicts import examine_file

from support.keys import DOWN, RIGHT
from support.tables import PLAYED

pytestmark = pytest.mark.slow
MOST_ACTS = 2000
SLOW_TO_AFFORD = ("keeps", "cities")  # a first card
# Its Enters come faster than a person's, and would be taken for a key that is held.
QUICK_HANDS = "from facedown.cli.terminal import held_enter; held_enter.PAUSE_SECONDS = 0"
OVER = "Play a rematch"
BUTTON = r"(?<=[\[>])(?:\d+ )?"
FINISH = BUTTON + r"(end|pass|done)\b"


def by_mouse(ada, random, is_keen):
    if "Enter send" in ada.rows[-1]:
        return ada.click(*ada.where("Enter send"))
    spots = ada.all_of(FINISH) * (not is_keen) or ada.all_of("►") or ada.all_of("»")
    spots = spots or ada.all_of(rf"{BUTTON}\w")
    assert spots, ada.text
    # The first deck, gold before blood, and the hand before the board: so cards get played.
    is_list = re.search("Choose your (deck|fighter)|Collect a", ada.text)
    return ada.click(
        *spots[0 if is_list else -1] if random.random() < 0.8 else random.choice(spots)
    )


def by_arrows(ada, random, is_keen):
    if not is_keen and ada.all_of(FINISH) and not ada.all_of(r">(\d+ )?(end|pass|done)\b"):
        return ada.press(RIGHT if re.search(">.*<", ada.rows[-3]) else DOWN)
    return ada.enter() if re.match(" Enter (send|pick)", ada.rows[-1]) else ada.press(RIGHT)


def by_typing(ada, random, is_keen):
    finish = re.search(r"F2 (end|pass|done)", ada.rows[-1])
    ada.enter(finish[1] if finish and not is_keen else "1")


@pytest.mark.parametrize("act", [by_mouse, by_arrows, by_typing])
@pytest.mark.parametrize("game", PLAYED)
def test_a_whole_match_is_played_one_way_alone(terminal, home, game, act):
    (home / "settings.toml").write_text("pace = false\n", encoding="utf-8")
    ada, random = terminal("practice", game, "--name", "Ada", before=QUICK_HANDS), Random(1)
    for _ in range(MOST_ACTS):
        ada.until(lambda: "F3 hint" in ada.rows[-1] or OVER in ada.text or "send" in ada.rows[-1])
        if OVER in ada.text:
            break
        turn = re.search(r"\d+", ada.rows[0])
        act(ada, random, is_keen=not turn or int(turn[0]) < (10 if game in SLOW_TO_AFFORD else 3))
        ada.redraws()
    assert OVER in ada.text
    ada.sees(r"(You win!|Smart bot wins|A draw)(.|\n)*\[rematch\] \[replay\] \[leave\]")
    if act is by_mouse:
        ada.click(*ada.where("leave"))
    elif act is by_arrows:
        for _ in range(200):
            if ">leave<" not in ada.text:
                before = ada.text
                ada.press(RIGHT if re.search(">.*<", ada.rows[-3]) else DOWN)
                ada.until(lambda before=before: ada.text != before)
        ada.enter()
    else:
        ada.enter("leave")
    assert (ada.finish(), ada.is_restored) == (0, True)
    (log,) = (home / "logs").iterdir()
    report, match = examine_file(log)
    assert (report.verdict, report.reason in ada.story) == ("valid", True)
    assert "resign" not in report.reason
    assert any(
        event.cards_played() and getattr(event, "seat", 0) == 0 for event in match.game.events
    )
