import pytest

from support.battlecon import IDLE, arrange


@pytest.mark.parametrize("life", [3, 1])
def test_0_life_ends_the_duel_before_the_loser_can_hit_back(life):
    table = arrange(spaces=(3, 4), life=(1, life), beat=6).attack("fast shot", "plain strike")
    assert (table.result, table.life) == ("Ada wins by a knockout in beat 6.", (1, 0))
    assert table.open_table.waiting == []


def test_1_life_is_enough_to_hit_back_and_win():
    table = arrange(spaces=(3, 4), life=(4, 4)).attack("fast shot", "plain strike")
    assert (table.result, table.life) == ("Bo wins by a knockout in beat 1.", (0, 1))


def test_the_duel_goes_on_after_beat_14():
    table = arrange(beat=14).attack("plain shot")
    assert (table.result, table.beat) == (None, 15)


@pytest.mark.parametrize(
    ("life", "result"),
    [
        ((10, 12), "Ada wins on life, 10 to 9, after beat 15."),
        ((10, 14), "Bo wins on life, 11 to 10, after beat 15."),
    ],
)
def test_more_life_wins_after_beat_15(life, result):
    assert arrange(beat=15, life=life).attack("plain shot").result == result


@pytest.mark.parametrize("was_active", ["Ada", "Bo"])
@pytest.mark.parametrize(
    ("attacks", "winner"), [(("fast idle", IDLE), "Bo"), ((IDLE, "fast idle"), "Ada")]
)
def test_a_tie_goes_to_the_reactive_player_of_beat_15(attacks, winner, was_active):
    table = arrange(beat=15, active=was_active).attack(*attacks)
    assert table.result.startswith(f"{winner} wins as the reactive player, with life tied at 20")


def test_a_stunned_reactive_player_still_wins_the_tie():
    table = arrange(beat=15, life=(17, 20)).attack("plain shot")
    assert (table.stunned, table.result[:7]) == (["Bo"], "Bo wins")
