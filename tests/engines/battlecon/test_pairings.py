"""Every fighter against every other, at random, with the board on an 80 by 24 screen."""

from random import Random

import pytest

from facedown.cli.terminal.styled import plain
from facedown.cli.view.board import board_for
from facedown.engines.battlecon.fighters import KITS
from facedown.engines.battlecon.state import MAX_FORCE, SPACES
from facedown.engines.game import Secrets
from facedown.engines.move_text import read_picks

from support.battlecon import NAMES, arrange, new_match

MOST = {"Iron Body": 3, "Time": 5, "Seal": 3, "Chivalry": 3}  # and 1 of any other


def board_of(table, seat=0):
    return board_for("battlecon")(table.game, seat, ["A player with a long name"] * 2)


def check_state(state):
    for me in state.fighters:
        assert (me.space in SPACES, me.distance > 0, 0 <= me.force <= MAX_FORCE) == (True,) * 3
        assert all(me.tokens.count(token) <= MOST.get(token.name, 1) for token in me.tokens)


def check_screen(table, decision):
    board = board_of(table, decision.question.seat)
    rows = board.draw(Secrets(decision.sealed), 80)
    rows += board.menu(decision, 80)
    assert max(len(plain(row)) for row in rows) <= 80
    assert not {move for move, _ in decision.question.barred((), decision.sealed)} & {
        *decision.moves
    }
    assert read_picks(decision, decision.texts[0])[0] == decision.moves[0]


@pytest.mark.parametrize("fighter", KITS)
@pytest.mark.slow
def test_random_duels_against_every_fighter_end_and_keep_the_limits(fighter):
    random = Random(fighter)
    for other in KITS:
        table = new_match().play(fighter, other)
        open_table = table.open_table
        while open_table.waiting:
            decision = open_table.decision()
            if table.beat:
                check_state(table.state)
            if random.random() < 0.15:
                check_screen(table, decision)
            while decision.moves:
                decision.pick(random.choice(decision.moves))
            open_table.answer(decision.question.seat, decision.picks)
        assert table.story[-1].startswith(f"{NAMES[open_table.outcome.winner]} wins")


@pytest.mark.parametrize(
    ("fighter", "arranged", "shown"),
    [
        ("Hikaru", {"tokens": (["Fire", "Wind"], 0)}, "Force 2, Fire Wind, 0 Chivalry"),
        ("Hikaru", {"tokens": (0, 0)}, "Force 2, no tokens, 0 Chivalry"),
        ("Luc", {}, "Force 2, 2 Time, 1 Chivalry"),
        ("Mikhail", {}, "Force 2, 3 Seal, 1 Chivalry"),
        ("Rukyuk", {}, "Explosive Longshot Piercing Swift Flash Impact, 1 Chivalry"),
        ("Khadath", {}, "1 Chivalry, Gate unplaced"),
        ("Khadath", {"markers": (4, None)}, "Alexian . . [Gate] Alexian"),
    ],
)
def test_the_board_shows_tokens_and_the_gate(fighter, arranged, shown):
    rows = board_of(arrange(fighter, "Alexian", **arranged)).draw(Secrets(), 80)
    assert shown in " ".join(" ".join(map(plain, rows)).split())
