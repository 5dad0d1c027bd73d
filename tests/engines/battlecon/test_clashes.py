from facedown.engines.battlecon.state import Card

from support.battlecon import FIVE_BASES, arrange, dummy_with, names

REST = ("grasp", "grasp", "drive", "drive", "strike", "strike")  # Burst is left, and is forced


def test_the_higher_priority_is_active():
    table = arrange().attack("plain shot", "plain strike")
    assert (table.clashes, table.active) == ([], "Bo")


def test_a_tie_clashes_and_offers_the_other_bases_in_hand():
    table = arrange(discards=(FIVE_BASES, None)).attack("plain shot", "plain shot")
    assert table.clashes == [2]
    assert table.offered == ["base grasp", "base drive", "base strike", "base burst"]


def test_priorities_below_zero_are_compared_as_they_are():
    table = arrange().attack("slow shot", "slow strike")
    assert (table.clashes, table.priorities) == ([], (-8, -7))


def test_the_new_base_is_sealed():
    table = arrange().attack("plain shot", "plain shot")
    before = table.view(1), table.story
    table.play("base strike")
    assert (table.view(1), table.story) == before


def test_the_style_stays_and_the_old_base_does_nothing():
    table = arrange(dummy_with(Card("Heavy", power=2)))
    table.attack("heavy burst", "plain burst", "shot", "idle")
    assert (table.spaces, table.bo.life) == ((3, 5), 15)


def test_a_second_tie_clashes_again_without_either_used_base():
    table = arrange(discards=(FIVE_BASES, None))
    table.attack("plain shot", "plain shot", "drive", "drive")
    assert table.clashes == [2, 4]
    assert table.offered == ["base grasp", "base strike", "base burst"]


def test_a_clashed_base_is_back_in_hand_as_soon_as_the_clash_is_settled():
    table = arrange().attack("plain shot", "plain shot")
    table.play("strike", "strike")
    assert "Shot" not in table.hand("Ada")
    table.play("drive", "idle")
    assert table.offered == ["advance 1", "advance 2"]
    assert {"Shot", "Strike", "Drive"} & set(table.hand("Ada")) == {"Shot", "Strike"}


def test_only_the_last_base_is_discarded():
    table = arrange().attack("plain shot", "plain shot", "strike", "idle")
    assert names(table.ada.discard_1) == ["Plain", "Strike"]
    assert "Shot" in table.hand("Ada")


def test_antes_last_through_a_clash_and_no_more_are_offered():
    table = arrange(force=(4, 4)).play("plain strike", "plain strike", "power, done", "pass")
    table.play("pass", "shot", "idle")
    assert (table.beat, table.bo.life) == (2, 16)


def test_an_ante_can_cause_a_clash():
    table = arrange(force=(2, 0)).play("plain shot", "plain drive", "ante priority")
    assert table.clashes == [4]


def clash_out(style="plain", **arranged):
    table = arrange(discards=(FIVE_BASES, FIVE_BASES), **arranged)
    return table.attack(f"{style} shot", "plain shot", *REST)


def test_a_clash_out_skips_to_recycle_and_counts_as_a_beat():
    table = clash_out()
    assert table.clashes == [2, 5, 4, 3, 1]
    assert (table.beat, table.spaces, table.life) == (2, (3, 5), (20, 20))


def test_a_clash_out_discards_the_style_and_the_last_base():
    table = clash_out()
    assert names(table.ada.discard_1 + table.ada.discard_2) == ["Plain", "Burst", "Fast", "Idle"]
    assert {"Shot", "Grasp", "Drive", "Strike", "Dodge"} <= set(table.hand("Ada"))


def test_a_clash_out_leaves_the_active_player_unchanged():
    assert [clash_out(active=name).active for name in ("Ada", "Bo")] == ["Ada", "Bo"]


def test_a_clash_out_gives_force_and_switchs_force_but_no_flip():
    table = clash_out("switch")
    assert (table.beat, table.force) == (2, (4, 3))


def test_a_clash_out_in_beat_15_ends_the_duel_with_the_same_reactive_player():
    table = clash_out(beat=15, active="Bo")
    assert table.result.startswith("Ada wins as the reactive player")


def test_the_choice_of_a_new_base_shows_its_figures_with_the_style():
    question = arrange().attack("fast shot", "fast shot").decision.question
    assert question.figures(("base", "strike"))[:3] == ((1, 1), 4, 13)
