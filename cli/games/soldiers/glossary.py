"""The goal of Soldiers, and the words on its cards."""

from collections.abc import Mapping
from typing import ClassVar

from facedown.cli.view.glossary import DeckGlossary
from facedown.engines.game import Game
from facedown.engines.soldiers.game import Soldiers


class SoldiersGlossary(DeckGlossary):
    words: ClassVar[Mapping[str, str]] = {
        "Equip": "To pay the cost shown, and put this on your soldier until clean-up.",
        "Clash": "After a tie, a new duel is drafted, and its winner wins them all.",
        "Victorious": "On the winning side, which earns it 1 VP.",
        "Marked": "Destroyed by an effect: it works as before, and falls at clean-up.",
        "Arsenal": "Where your equipment, items and enhancements stay in play.",
        "Survivors": "An open pile, which is shuffled to make your next deck.",
        "Fallen": "An open pile, whose cards return only through an effect.",
        "Rank": "A soldier's strength. The higher rank wins the duel.",
    }
    forms: ClassVar[Mapping[str, str]] = {**DeckGlossary.forms, "Clash": "(?<!Forced )clash"}

    def goal(self, game: Game) -> str:
        assert isinstance(game, Soldiers)
        return (
            f"Win duels with the higher rank, and be first to {game.state.target} victory points."
        )


GLOSSARY = SoldiersGlossary
