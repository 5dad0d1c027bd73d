import re
from random import Random

import pytest

from facedown.engines.battlecon.bot import lookahead
from facedown.engines.battlecon.bot.expert import ExpertBot
from facedown.engines.battlecon.fighters import KITS
from facedown.engines.battlecon.state import Card
from facedown.engines.bots import RandomBot

from support.battlecon import FIVE_BASES, arrange, dummy_with, new_match, with_finisher

HASTY = 0.01
NO_ESCAPE = (("fast", "dodge"), ("slow", "burst"))  # as discards


def advice(table, seed=0, effort=1):
    decision = table.decision
    picks, why = ExpertBot(Random(seed), effort).plan(table.game, decision)
    return ", ".join(map(decision.question.text, picks)), why


def small_duel(**arranged):
    return arrange(discards=(FIVE_BASES, FIVE_BASES), **arranged)


@pytest.mark.slow
def test_the_opponents_sealed_pair_changes_neither_attack_nor_ante():
    def moves(sealed):
        table = small_duel(spaces=(3, 4), force=(10, 0), active="Bo").play(sealed)
        assert table.asked == "Bo"
        return [advice(table, seed) for seed in range(2)]

    def antes(sealed):
        table = small_duel(spaces=(3, 4), force=(10, 0)).play("plain drive", sealed)
        assert (table.asked, table.offered[0]) == ("Ada", "ante power")
        return advice(table)

    assert moves("plain strike") == moves("plain burst")
    assert antes("plain strike") == antes("plain burst") == antes("plain grasp")


@pytest.mark.slow
def test_it_mixes_its_attacks_and_a_seed_repeats():
    table = small_duel(spaces=(3, 4))
    picked = [advice(table, seed) for seed in range(6)]
    assert len(set(picked)) > 1
    assert picked[:2] == [advice(table, seed) for seed in range(2)]


def test_it_takes_a_sure_knockout_and_says_so():
    table = arrange(spaces=(1, 5), life=(20, 3), discards=(None, NO_ESCAPE))
    assert advice(table) == ("attack fast shot", "knocks them out nearly every time")


def test_an_attack_that_needs_an_ante_is_told_with_it():
    table = arrange(spaces=(1, 5), life=(20, 4), discards=(None, NO_ESCAPE))
    why = "knocks them out nearly every time, if you ante Power"
    assert advice(table) == ("attack fast shot", why)


def test_it_antes_the_power_that_makes_a_knockout():
    table = small_duel(
        spaces=(1, 5),
        life=(20, 4),
        force=(2, 0),
        ada=dummy_with(Card("Long", range=(0, 2), priority=5)),
    )
    assert advice(table.play("long shot", "plain strike")) == (
        "ante power, done",
        "means that your attack knocks them out nearly every time",
    )


@pytest.mark.slow
def test_it_keeps_the_force_that_its_sealed_finisher_needs():
    table = with_finisher("Cadenza", "Rocket Press").play("finisher rocket press", "plain idle")
    assert not {"power", "priority", "guard"} & set(re.findall(r"\w+", advice(table, 0, HASTY)[0]))


def test_in_a_clash_it_finds_the_base_that_wins():
    table = arrange(spaces=(3, 4), life=(20, 2), discards=(None, NO_ESCAPE))
    table.attack("plain strike", "plain strike")
    assert table.clashes
    table.bo.attack.priority -= 1
    assert advice(table)[0] == "base grasp"


def test_a_choice_in_a_beat_is_told_with_what_it_leads_to():
    table = arrange(spaces=(1, 4)).attack("plain drive", "plain shot")
    why = "deals 3 damage, stuns them, takes no damage and ends the beat at distance 1"
    assert advice(table) == ("advance 2", why)


def test_the_set_up_is_told_by_the_bases_that_it_keeps():
    table = new_match().play("cadenza", "luc")
    line, why = advice(table)
    kept = set(re.findall(r"[A-Z]\w+", why))
    assert len(kept) == 5
    assert not {name.lower() for name in kept} & set(re.findall(r"\w+", line))


@pytest.mark.slow
def test_less_effort_is_less_work(monkeypatch):
    table, made, real = small_duel(), [], lookahead.Lookahead.of_attacks
    monkeypatch.setattr(lookahead.Lookahead, "of_attacks", lambda *a: made.append(1) or real(*a))
    advice(table, effort=0.1)
    hasty = len(made)
    advice(table, effort=1)
    assert len(made) - hasty > 2 * hasty


@pytest.mark.parametrize("fighter", KITS)
@pytest.mark.slow
def test_it_joins_any_fighters_duel_at_any_pick_and_changes_nothing(fighter):
    random, asked = Random(fighter), set()

    class Advised(RandomBot):
        def pick(self, game, decision):
            kind = type(decision.question), bool(decision.picks), game.state.resolving
            if kind not in asked:
                asked.add(kind)
                before = game.view(0, table.open_table.secrets(0)), len(game.events), decision.picks
                picks, why = ExpertBot(random, HASTY).plan(game, decision)
                assert not decision.question.objection(decision.picks + picks)
                assert why or not game.state.beat
                after = game.view(0, table.open_table.secrets(0)), len(game.events), decision.picks
                assert after == before
            return super().pick(game, decision)

    table = new_match().play(fighter, fighter)
    table.open_table.play_out([Advised(random)] * 2)
    assert len(asked) >= 6
