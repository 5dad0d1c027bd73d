"""The goal of Keeps, and the words on its cards."""

import re
from collections.abc import Mapping
from typing import ClassVar

from facedown.cli.view.glossary import DeckGlossary, Term
from facedown.engines.game import Game
from facedown.engines.keeps.mana import COLOURS, LETTERS, cost_in_words


class KeepsGlossary(DeckGlossary):
    words: ClassVar[Mapping[str, str]] = {
        "Exhausted": "Until its owner's next Upkeep, it cannot block and can be attacked.",
        "Reaction": "A card that can be played in either player's turn.",
        "Tactic": "A card that does what it says in your Build phase, and is then used up.",
        "Resource": "A card laid face up, which gives 1 mana of its colour each round.",
        "Activate": "To pay a face-down Keep's cost, after which its ability works.",
        "Upkeep": "Early in your turn, when your resources and armies become ready.",
        "Sacrifice": "The army dies, as a cost of its own ability in your Build phase.",
    }
    forms: ClassVar[Mapping[str, str]] = {
        **DeckGlossary.forms,
        "Exhausted": "exhaust(?:s|ed)?",
        "Token": r"create [^.]*tokens?|token arm(?:y|ies)",  # not the one that pays for mana
    }

    def goal(self, game: Game) -> str:
        return "Destroy two of your opponent's three Keeps to win."

    def cost(self, text: str) -> list[Term]:
        if not (found := re.match(rf"Cost (X?([0-9]*)([{LETTERS}]*))\.", text)):
            return []
        cost = (*map(found[3].count, LETTERS[: len(COLOURS)]), int(found[2] or 0))
        words = re.sub(r"(?= of any colour)|(?<!colour)$", " mana", cost_in_words(cost))
        if found[1].startswith("X"):
            fixed = f"{words}, and " * any(cost)
            return [Term(f"Cost {found[1]}", f"Pay {fixed}X mana of any colour.")]
        return [Term(f"Cost {found[1]}", f"Pay {words}." if any(cost) else "Free.")]


GLOSSARY = KeepsGlossary
