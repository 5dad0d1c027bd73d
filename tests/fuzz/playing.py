"""Seeded random play at the open table."""

from random import Random

from facedown.engines.table import OpenTable, seeded_coins


def set_up(game, card_set=None):
    return game(game.format_options(None, card_set), card_set)


def decisions(game, most):
    """Yields (number, decision) before each is made. The game is left standing at the last."""
    random = Random(1)
    table = OpenTable(game, seeded_coins(random))
    for number in range(most):
        if not (table.waiting and table.decision().moves):  # a Format may pass no starter
            return
        yield number, table.decision()
        if number + 1 < most:
            decision = table.decision()
            while decision.moves:
                decision.pick(random.choice(decision.moves))
            table.answer(decision.question.seat, decision.picks)
            game.view(decision.question.seat, table.secrets(decision.question.seat))
