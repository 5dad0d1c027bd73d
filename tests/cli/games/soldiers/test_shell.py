"""Soldiers through a pseudo-terminal of 80 by 24. Ada's Knights meet Bo's Peasants."""

import pytest

pytestmark = pytest.mark.slow

# The real command, but its first long proof stands still part-way until a file appears.
HELD_UP = """
import dataclasses, os, time
from facedown.p2p.match.proof_thread import Progress

gate, tick = {gate!r}, Progress.tick

def held(progress):
    tick(progress)
    while progress.is_long and progress.done > progress.total / 4 and not os.path.exists(gate):
        time.sleep(0.01)
        tick(dataclasses.replace(progress))  # a copy, which heeds a stop but adds no progress

Progress.tick = held
"""


@pytest.fixture
def gate(tmp_path):
    return tmp_path / "gate"


@pytest.fixture
def held_up(gate):
    return HELD_UP.format(gate=str(gate))


@pytest.fixture
def mid_proof(terminal, facedown, small, knights, held_up):
    options = ("--port", 0, "--name", "Ada", "--format", "blitz", "--cards", small)
    ada = terminal("host", "soldiers", *options, before=held_up)
    invite = ada.sees(r"facedown join (\S+)\n\n")[1]
    bo = facedown("join", invite, "--json", "--name", "Bo", "--cards", small, home="bo")
    ada.sees(r"Choose your deck.*Opponent is ready(.|\n)*2 deck lance")
    ada.enter(f"file {knights}")
    ada.sees(r"^ Proving your deck: 25%")
    return ada, bo


def test_the_shell_stays_live_during_a_proof_and_then_plays_a_turn(mid_proof, gate):
    ada, bo = mid_proof
    ada.enter("chat one moment")
    ada.is_told("<Ada> one moment")
    bo.type("chat no hurry")
    ada.is_told("<Bo> no hurry")
    ada.enter("help")
    ada.is_told("be first to 8 victory points")
    ada.sees("Esc close")
    ada.enter("")
    gate.touch()

    ada.sees("Keep this hand")
    ada.sees(r"^ Bo +VP 0/8 .*hand 7  deck 33")
    ada.sees(r"Knight .(.|\n)*Anti-clash\.")
    ada.enter("keep")
    ada.sees(r"Waiting for Bo(.|\n)*You chose: keep\.")
    bo.type("keep", "1")
    knight = ada.sees(r"Turn 1 .*\[Draft\](.|\n)*?Knight (.)(.|\n)*Draft a soldier")[2].lower()
    ada.enter("card")
    ada.is_told(f"Knight {knight.upper()} (soldier, red): Rank 5. Anti-clash.")
    assert "Peasant" not in ada.story
    ada.enter("")
    ada.enter(f"knight {knight}")
    # Neither has a Bodyguard or a reaction, so both pass with nothing typed.
    ada.sees(r"You \+1")
    ada.sees(r"^ You .* 1/8 .*deck 32  survivors 1  fallen 0")
    ada.enter("board")
    ada.sees(rf" survivors Knight {knight.upper()} 5 (.|\n)* fallen +Peasant . 2 ")


def test_ctrl_c_during_a_proof_is_answered_at_once_and_keeps_the_match(terminal, small, held_up):
    ada = terminal("practice", "soldiers", "--cards", small, "--deck", "lance", before=held_up)
    ada.sees(r"^ Proving your deck: 25%")
    ada.press("\x03")
    assert ada.finish() == 3
    assert ", 1 step," in ada.story  # the proof, still held up, was never finished
    assert "To continue it: facedown resume" in ada.story
    assert ada.is_cooked
