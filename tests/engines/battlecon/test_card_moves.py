"""Which way and how far a card moves a fighter, on a board that has room for more."""

import pytest

from support.battlecon import IDLE, arrange, with_finisher


def up_to(most, *verbs):
    return [f"{verb} {steps}" for verb in verbs for steps in range(1, most + 1)]


@pytest.mark.parametrize(
    ("fighter", "attack", "ante", "spaces", "offered"),
    [
        ("Cadenza", "mechanical strike", "", (2, 3), [*up_to(3, "advance"), "pass"]),
        ("Kimbhe", "quake strike", "", (4, 5), up_to(2, "retreat")),
        ("Karin", "switch claw", "", (2, 3), up_to(2, "advance")),
        ("Luc", "fusion strike", "", (2, 3), up_to(2, "push")),
        ("Mikhail", "hallowed shot", "seal", (2, 5), [*up_to(3, "push"), "pass"]),
        ("Rukyuk", "point blank strike", "swift", (2, 3), [*up_to(2, "push"), "pass"]),
        ("Alexian", "gestalt strike", "", (3, 4), ["advance 1", "pass"]),
        ("Alexian", "mighty strike", "", (3, 4), ["retreat 1", "pass"]),
        ("Alexian", "stalwart strike", "", (2, 3), [*up_to(3, "advance"), "pass"]),
    ],
)
def test_a_pairs_move(fighter, attack, ante, spaces, offered):
    assert arrange(fighter, spaces=spaces).attack(attack, antes=(ante, "")).offered == offered


@pytest.mark.parametrize(
    ("fighter", "finisher", "spaces", "lines", "offered"),
    [
        ("Hikaru", "Four Winds", (3, 4), [], ["advance 1"]),
        ("Khadath", "Planar Crossing", (3, 2), ["go to 1"], up_to(5, "push")),
        ("Rukyuk", "Force Grenade", (1, 2), [], up_to(5, "push")),
        ("Rukyuk", "Force Grenade", (3, 4), [], up_to(3, "push")),
        ("Rukyuk", "Force Grenade", (6, 7), [], up_to(5, "retreat")),
        ("Rukyuk", "Force Grenade", (3, 4), ["pass"], up_to(2, "retreat")),
        ("Alexian", "Hail the King", (1, 2), [], up_to(5, "advance")),
        ("Alexian", "Hail the King", (3, 4), [], up_to(3, "advance")),
    ],
)
def test_a_finishers_move_may_be_passed(fighter, finisher, spaces, lines, offered):
    table = with_finisher(fighter, finisher, spaces=spaces).attack(finisher, IDLE, *lines)
    assert table.offered == [*offered, "pass"]


@pytest.mark.parametrize(
    ("fighter", "tokens", "attack", "ante", "prompt"),
    [
        ("Luc", 0, "chrono dodge", "", "Dodge."),
        ("Rukyuk", None, "crossfire shot", "impact", "Crossfire."),
        ("Rukyuk", None, "gunner drive", "swift", "Gunner."),
        ("Alexian", None, "steeled grasp", "", "Grasp."),
    ],
)
def test_a_move_is_not_ordered_against_an_effect_that_it_cannot_change(
    fighter, tokens, attack, ante, prompt
):
    table = arrange(fighter, spaces=(2, 5), tokens=(tokens, None))
    assert table.attack(attack, antes=(ante, "")).prompt.startswith(prompt)
