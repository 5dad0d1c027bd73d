import copy
from random import Random

import pytest

from facedown.engines.battlecon.bot import SmartBot, lookahead
from facedown.engines.battlecon.bot.lookahead import Branch, Lookahead
from facedown.engines.battlecon.choices import AttackChoice
from facedown.engines.battlecon.fighters import KITS
from facedown.engines.bots import RandomBot

from support.battlecon import arrange, new_match, with_finisher


def hint(table, seed=0):
    """What a bot that has seen nothing before would type."""
    decision = table.decision
    return decision.question.text(SmartBot(Random(seed)).pick(table.game, decision))


def position(state):
    """All that a fight can change."""
    fighters = [
        {name: getattr(me, name) for name in ("life", "force", "space", "marker", "tokens")}
        | {"attack": me.attack, "finisher": me.finisher}
        for me in state.fighters
    ]
    return copy.deepcopy((fighters, state.active, state.choices, len(state.events)))


@pytest.mark.parametrize(("fighter", "other"), [("rukyuk", "cadenza"), ("khadath", "hikaru")])
@pytest.mark.slow
def test_it_knocks_out_the_random_bot_with_life_to_spare(fighter, other):
    table, random = new_match().play(fighter, other), Random(1)
    table.open_table.play_out([SmartBot(random), RandomBot(random)])
    assert (table.bo.life, table.ada.life >= 5) == (0, True)


@pytest.mark.parametrize("fighter", KITS)
@pytest.mark.slow
def test_it_joins_a_duel_at_any_pick_and_changes_nothing(fighter):
    random, asked = Random(fighter), set()

    class Advised(RandomBot):
        def pick(self, game, decision):
            kind = type(decision.question), bool(decision.picks)
            if kind not in asked or (kind[0] is not AttackChoice and random.random() < 0.05):
                asked.add(kind)
                before = position(game.state), decision.picks
                assert SmartBot(random).pick(game, decision) in decision.moves
                assert (position(game.state), decision.picks) == before
            return super().pick(game, decision)

    new_match().play(fighter, fighter).open_table.play_out([Advised(random)] * 2)
    assert len(asked) >= 5


def test_a_replay_from_before_the_start_reaches_the_position_at_every_choice(monkeypatch):
    compared = []

    def replayed(start, choices):
        branch = Branch(start, choices)
        compared.append(branch.state)
        branch.question = None  # so that the search goes no further
        return branch

    monkeypatch.setattr(lookahead, "Branch", replayed)
    random = Random(2)
    for fighter in KITS:
        table = new_match().play(fighter, random.choice(list(KITS)))
        while table.open_table.waiting:
            decision, state = table.open_table.decision(), table.state
            while decision.moves:
                decision.pick(random.choice(decision.moves))
            start, beat = state.before_start, state.beat
            if start:
                Lookahead(0).of_move(state, None, decision.picks[0])
            table.open_table.answer(decision.question.seat, decision.picks)
            if start and state.beat == beat and state.before_start:
                assert position(compared[-1])[:3] == position(state)[:3]
    assert len(compared) > 100


def test_it_chooses_a_fighter_and_finishes_a_set_up_that_a_player_began():
    table = new_match()
    table.play(hint(table), "luc", "switch")
    while table.asked == "Ada":
        table.play(hint(table))
    assert table.open_table.sealed[0][0] == ("discard", "switch")


def test_its_choice_does_not_depend_on_what_the_opponent_sealed():
    hints = set()
    for adas in ("clockwork strike", "grapnel dodge"):
        table = arrange("Cadenza", "Karin", active="Bo").play(adas)
        attack = hint(table)
        hints.add((attack, hint(table.play(attack))))
    assert len(hints) == 1


@pytest.mark.slow
def test_it_mixes_its_attacks():
    table = new_match().play("karin", "cadenza", "switch grasp dual strike lunar cross")
    table.play("switch grasp battery strike rocket press")
    assert len({hint(table, seed) for seed in range(4)}) > 1


def test_it_plays_a_finisher_that_wins_and_not_one_that_cannot_hit():
    def choice(staff):
        arranged = {"life": (3, 9), "force": (3, 0), "finishers": ("Mage Hunter", None)}
        return hint(arrange("Kimbhe", spaces=(1, 7), markers=(staff, None), **arranged))

    assert choice(staff=7) == "finisher mage hunter" != choice(staff=4)


def test_a_finisher_that_can_be_foiled_is_mixed_with_an_answer_to_the_foil():
    arranged = {"life": (3, 6), "force": (3, 0), "finishers": ("Lunar Cross", None)}
    out = (("full moon", "grasp"), ("howling", "dodge"))
    table = arrange("Karin", spaces=(1, 6), markers=(7, None), discards=(out, None), **arranged)
    # Burst would retreat onto Jager and so block the swap, and Dual punishes that.
    assert {hint(table, seed).split()[1] for seed in range(3)} == {"lunar", "dual"}


@pytest.mark.parametrize(
    ("fighter", "attack"), [("Rukyuk", "trick shot"), ("Mikhail", "hallowed shot")]
)
def test_it_antes_the_token_that_a_players_attack_needs(fighter, attack):
    table = arrange(fighter, "Cadenza", force=(0, 0)).play(attack, "battery shot")
    assert hint(table).startswith("ante ")


def test_it_keeps_ammo_that_a_dodge_cannot_use():
    table = arrange("Rukyuk", "Cadenza", force=(0, 0), tokens=(1, 0))
    assert hint(table.play("trick dodge", "battery shot")) == "pass"


def test_it_moves_so_as_to_hit_and_so_as_not_to_be_hit():
    assert hint(arrange(spaces=(1, 4)).attack("plain drive")) == "advance 2"
    assert hint(arrange(spaces=(3, 4)).attack("plain burst", "plain drive")) == "retreat 2"


def test_it_orders_its_effects_for_the_most_damage():
    table = arrange("Karin", spaces=(2, 5), markers=(5, None))
    table.attack("feral claw", "slow shot", "advance 1", "advance 1", antes=("", "guard"))
    assert hint(table) == "first feral"  # stuns on Jager, who then leaves for 2 more power


def test_it_spends_all_that_a_knockout_takes():
    table = with_finisher("Mikhail", "Magnus Malleus")
    table.bo.life = 11
    assert hint(table.attack("magnus malleus")) == "spend 3"


@pytest.mark.parametrize(("life", "move"), [(9, "flip"), (20, "pass")])
def test_it_flips_to_the_finisher_that_can_hit_once_it_can_pay_for_it(life, move):
    arranged = {"life": (life, 20), "force": (7, 2), "finishers": ("Force Grenade", None)}
    table = arrange("Rukyuk", "Cadenza", spaces=(1, 7), **arranged)
    assert hint(table.attack("switch shot", "clockwork strike")) == move


def test_it_lines_up_red_moon_rage_and_plays_it():
    arranged = {"life": (6, 13), "force": (5, 0), "finishers": ("Red Moon Rage", None)}
    out = (("fast", "dodge"), ("slow", "burst"))
    table = arrange("Karin", spaces=(3, 4), markers=(4, None), discards=(None, out), **arranged)
    assert hint(table.attack("full moon strike")) == "jager to 5"
    table.play("jager to 5")
    table.bo.discard_1, table.bo.discard_2 = [tuple(map(table.bo.card, pile)) for pile in out]
    assert hint(table) == "finisher red moon rage"


def test_it_plays_dimensional_exile_on_an_opponent_who_is_held_on_the_gate():
    out = (("fast", "dodge"), ("slow", "drive"))
    table = with_finisher(
        "Khadath", "Dimensional Exile", spaces=(5, 7), markers=(7, None), discards=(None, out)
    )
    assert hint(table) == "finisher dimensional exile"
