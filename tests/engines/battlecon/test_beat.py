"""The order of a beat's steps, and Recycle."""

import pytest

from facedown.engines.battlecon.state import Card, Effect, Trigger

from support.battlecon import IDLE, arrange, dummy_with, names


def traced(adas, bos, *lines, guard=9, soak=0, **arranged):
    """Play a beat in which both styles have an effect at every trigger, and list those fired."""
    fired = []

    def tracer(trigger):
        async def act(me):
            fired.append(f"{'Bo' if me.seat else 'Ada'} {trigger.value}")

        return Effect(trigger, "is noted", act, any_order=True)

    kit = dummy_with(Card("Traced", guard=guard, soak=soak, effects=tuple(map(tracer, Trigger))))
    arrange(kit, kit, **arranged).attack(f"traced {adas}", f"traced {bos}", *lines)
    return ", ".join(fired)


def test_every_step_in_order_with_the_active_player_first():
    # Ada was active in the last beat, which still counts until priorities are compared.
    assert traced("shot", "strike", spaces=(3, 4)) == (
        "Ada Reveal, Bo Reveal, Bo Start, Ada Start, "
        "Bo Before, Bo Hit, Ada When hit, Bo Damage, Bo After, "
        "Ada Before, Ada Hit, Bo When hit, Ada Damage, Ada After, "
        "Bo End, Ada End, Bo Recycle, Ada Recycle"
    )


def test_a_miss_skips_hit_and_damage_effects_but_not_after():
    assert "Ada Start, Bo Start, Ada Before, Ada After, Bo Before" in traced("strike", "idle")


def test_a_hit_that_is_all_soaked_skips_damage_effects():
    assert "Ada Hit, Bo When hit, Ada After" in traced("shot", "idle", soak=3)


def test_a_stun_skips_the_whole_activation_but_not_end_or_recycle():
    fired = traced("shot", "idle", guard=0)
    assert fired.endswith("Ada Damage, Ada After, Ada End, Bo End, Ada Recycle, Bo Recycle")


def test_nothing_resolves_after_a_knockout():
    assert traced("shot", "idle", life=(20, 3)).endswith("Ada Hit, Bo When hit")


def test_a_style_reveals_once_through_a_clash():
    fired = traced("shot", "shot", "strike", "idle")
    assert fired.startswith("Ada Reveal, Bo Reveal, Ada Start")


def test_a_base_that_enters_in_a_clash_fires_its_reveal_effect():
    async def hurry(me):
        me.attack.priority += 7

    base = Card("Lunge", range=None, effects=(Effect(Trigger.REVEAL, "+7 priority", hurry),))
    table = arrange(dummy_with(base=base)).attack("plain shot", "plain shot", "lunge", "strike")
    assert table.priorities == (7, 3)


def test_an_attack_under_way_survives_a_stun():
    async def trip(me):
        me.attack.stunned = True

    style = Card("Clumsy", effects=(Effect(Trigger.BEFORE, "you are stunned", trip),))
    assert arrange(dummy_with(style)).attack("clumsy shot").bo.life == 17


def test_a_change_of_priority_after_the_reveal_does_not_change_the_active_player():
    async def hurry(me):
        me.attack.priority += 9

    style = Card("Late", effects=(Effect(Trigger.START, "+9 priority", hurry),))
    table = arrange(dummy_with(style), spaces=(3, 4)).attack("late shot", "plain strike")
    assert table.hitters == ["Bo"]


@pytest.mark.parametrize(("first", "space"), [("hydraulic", 7), ("drive", 5)])
def test_a_player_orders_their_own_effects_of_one_trigger(first, space):
    table = arrange("Cadenza", spaces=(4, 6)).attack("hydraulic drive")
    assert table.offered == ["first hydraulic", "first drive"]
    table.play(f"first {first}")
    # After Hydraulic only Drive's 1 fits. After Drive's 2, Hydraulic turns back past Bo.
    if first == "drive":
        table.play("advance 2")
    assert table.ada.space == space


@pytest.mark.parametrize(
    ("fighter", "attack", "prompt"),
    [
        ("Cadenza", "hydraulic press", "Choose your attack"),
        ("Karin", "switch strike", "Switch. End"),
        ("Karin", "coordinated strike", "Coordinated. End"),
    ],
)
def test_nobody_is_asked_for_an_order_that_cannot_matter(fighter, attack, prompt):
    assert arrange(fighter).attack(attack).prompt.startswith(prompt)


def test_a_played_pair_sits_out_two_beats():
    table = arrange().attack("plain strike")
    assert names(table.ada.discard_1) == ["Plain", "Strike"]
    table.attack("fast shot", "slow strike")
    assert names(table.ada.discard_1 + table.ada.discard_2) == ["Fast", "Shot", "Plain", "Strike"]
    assert "attack plain strike" not in table.offered
    table.attack("slow idle", "fast shot")
    assert (table.beat, "attack plain strike" in table.offered) == (4, True)


@pytest.mark.parametrize(("life", "force"), [(20, 1), (8, 1), (7, 2), (1, 2)])
def test_recycle_gives_1_force_or_2_at_7_life_or_less(life, force):
    table = arrange(life=(life, 20), force=(0, 0)).attack("fast idle")
    assert table.force == (force, 1)


def test_recycle_counts_the_life_left_after_this_beats_damage():
    assert arrange(life=(20, 10), force=(0, 0)).attack("plain shot").force == (1, 2)


def test_force_stops_at_10():
    table = arrange(life=(20, 7), force=(10, 9)).attack("switch strike", IDLE, "pass")
    assert table.force == (10, 10)
