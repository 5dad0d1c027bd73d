"""A throwaway version 3 of Soldiers. Each change branches on the version that reaches its line."""

from pathlib import Path

from facedown.engines.soldiers.card_set import SoldiersSet
from facedown.engines.soldiers.game import Soldiers
from facedown.engines.soldiers.state import State

from support.small_set import small_set

# For a process to run before facedown.
INSTALL = f"""
import sys
sys.path.insert(0, {str(Path(__file__).parents[1])!r})
from support.later_rules import install
install(setattr)
"""
SEARCHING = small_set().replace(
    'rank = 5\nkeywords = ["anti-clash"]',
    'rank = 5\nkeywords = ["anti-clash"]\n'
    'ability = [{ when = "flip", effects = [{ do = "search", find = "soldier" }] }]',
)
ONLY_FOR_3 = SEARCHING.replace("rank = 5", "rank = 5\nveteran = true")


def install(patch):
    begin, read_cards = State.__init__, SoldiersSet.read_cards

    def begin_either(state, *arguments):
        begin(state, *arguments)
        if state.rules_version >= 3:
            state.target = 2  # a rule of the game's own
            state.shows_searches = False  # a shared rule

    def read_either(card_set, top, tables):
        if card_set.rules_version < 3:
            read_cards(card_set, top, tables)
            return
        veterans = [fields.has("veteran") and fields.flag("veteran") for fields in tables]
        read_cards(card_set, top, tables)
        for card, veteran in zip(card_set.cards, veterans, strict=True):
            card.rank += 20 if veteran else 10  # so even an old set reads differently

    patch(Soldiers, "rules_versions", (1, 2, 3))
    patch(State, "__init__", begin_either)
    patch(SoldiersSet, "read_cards", read_either)
