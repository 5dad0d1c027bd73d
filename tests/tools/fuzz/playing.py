"""Seeded random play at the open table."""

from random import Random

from facedown.engines.open_table import OpenTable, seeded_coins
from facedown.engines.questions import DONE, PASS


class Keen(Random):
    """Plain random play passes too much to fill a board."""

    keenness = 0.7

    def choice(self, moves):
        keen = [move for move in moves if move not in (PASS, DONE)]
        return super().choice(keen if keen and self.random() < self.keenness else moves)


def set_up(game, card_set=None):
    version = card_set.rules_version if card_set else 1
    return game(game.format_options(None, card_set), card_set, version)


def finish(decision, random):
    while decision.moves:
        decision.pick(random.choice(decision.moves))
    return decision.picks


def tables(game, most):
    """Yields the table before each decision. It is left standing at the last."""
    random = Keen(1)
    table = OpenTable(game, seeded_coins(random))
    for number in range(most):
        if not (table.waiting and table.decision().moves):  # a Format may pass no starter
            return
        yield table
        if number + 1 < most:
            seat = table.waiting[0].seat
            table.answer(seat, finish(table.decision(), random))
            game.view(seat, table.secrets(seat))


def table_at(game, number):
    *_, table = tables(set_up(game), number + 1)
    return table


def wide_decisions(game, depth):
    """For each kind of question and set of verbs, the number of the decision with most moves."""
    widest = {}
    for number, table in enumerate(tables(set_up(game), depth)):
        moves = table.decision().moves
        kind = type(table.waiting[0]), frozenset(move[0] for move in moves)
        widest[kind] = max(widest.get(kind, (0, 0)), (len(moves), number))
    return [number for _, number in widest.values()]
