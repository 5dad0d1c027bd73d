"""What the table foretells of a move, against what then happens in random matches."""

from random import Random

import pytest

from facedown.cli.games.keeps.forecast import figures_of, forecast
from facedown.engines.keeps.choices.combat import Declaration
from facedown.engines.keeps.choices.play import PlayChoice
from facedown.engines.questions import DONE, PASS

from support.own_cards import table_with_own_cards
from support.tables import open_table
from support.thorough import sampled


def let_it_happen(table):
    """Nobody blocks or answers."""
    state = table.game.state
    while table.waiting and (state.pending or state.attacks):
        asked = table.waiting[0]
        assert asked.window or isinstance(asked, Declaration), "a choice was not foretold"
        table.answer(asked.seat, (PASS if asked.window else DONE,))


@pytest.mark.slow
@pytest.mark.parametrize("new_table", [open_table, table_with_own_cards])
def test_a_forecast_is_what_then_happens(new_table):
    ends = 0
    for seed in sampled(range(200), 6):
        table, random = new_table("keeps", seed), Random(seed)
        state = table.game.state
        while table.waiting:
            decision = table.decision()
            while decision.moves:
                decision.pick(random.choice(decision.moves))
            question, moment = decision.question, (state.turn, state.phase == "End")
            pieces = [piece for side in state.sides for piece in (*side.standing, *side.armies)]
            expected = {piece: figures_of(piece) for piece in pieces}
            before = table.game.summary(), len(state.events)
            fates, (outcome, asks, turns_up) = forecast(state, decision)
            assert (table.game.summary(), len(state.events)) == before
            table.answer(question.seat, decision.picks)
            for piece in pieces:
                if fate := fates.get(piece.id):
                    expected[piece] = "gone" if fate.end else fate.figures
            if not isinstance(question, PlayChoice | Declaration):  # it cannot be answered
                assert all(piece.gone for piece in pieces if expected[piece] == "gone")
            elif (
                fates and not (asks or turns_up) and random.random() < 0.7
            ):  # the rest build up stacks
                let_it_happen(table)
                if (state.turn, state.phase == "End") == moment and not state.aiming:
                    assert {p: "gone" if p.gone else figures_of(p) for p in pieces} == expected
                    assert outcome == table.outcome
                    ends += [*expected.values()].count("gone")
    assert ends > 20
