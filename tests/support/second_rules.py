"""A throwaway version 2 of Soldiers. Each change branches on the version that reaches its line."""

from pathlib import Path

from facedown.engines.soldiers.card_set import SoldiersSet
from facedown.engines.soldiers.game import Soldiers
from facedown.engines.soldiers.state import Battle

from support.small_set import small_set

# For a process to run before facedown.
INSTALL = f"""
import sys
sys.path.insert(0, {str(Path(__file__).parents[1])!r})
from support.second_rules import install
install(setattr)
"""
SEARCHING = small_set().replace(
    'rank = 5\nkeywords = ["anti-clash"]',
    'rank = 5\nkeywords = ["anti-clash"]\n'
    'ability = [{ when = "flip", effects = [{ do = "search", find = "soldier" }] }]',
)
ONLY_FOR_2 = SEARCHING.replace("rank = 5", "rank = 5\nveteran = true")


def install(patch):
    begin, read_card = Battle.__init__, SoldiersSet._card

    def begin_either(battle, *arguments):
        begin(battle, *arguments)
        if battle.rules_version >= 2:
            battle.target = 2  # a rule of the game's own
            battle.shows_searches = False  # a shared rule

    def read_either(card_set, kind, fields):
        if card_set.rules_version < 2:
            return read_card(card_set, kind, fields)
        veteran = fields.has("veteran") and fields.flag("veteran")
        card = read_card(card_set, kind, fields)
        card.rank += 20 if veteran else 10  # so even an old set reads differently
        return card

    patch(Soldiers, "rules_versions", (1, 2))
    patch(Battle, "__init__", begin_either)
    patch(SoldiersSet, "_card", read_either)
