"""The goal of Cities, and the words on its cards."""

import re
from collections.abc import Mapping
from typing import ClassVar

from facedown.cli.view.glossary import DeckGlossary, Term
from facedown.engines.cities.state import LIVES
from facedown.engines.game import Game


class CitiesGlossary(DeckGlossary):
    words: ClassVar[Mapping[str, str]] = {
        "Instant": "It can also be used in answer to an attack, a spell, a ritual or an event.",
        "Action": "An order that this card can be given, which leaves it occupied.",
        "Occupied": "It can neither act nor defend until its controller's next turn.",
        "New": "It cannot attack until its controller's next turn.",
        "Lowered": "Its defense is down by so much, until the turn ends.",
        "Corpse": "What a killed unit leaves. It blocks its slot until it is carried away.",
        "Flee": "The unit goes to the bottom of its owner's deck.",
        "Guide": "An officer, general or ruler, with whom units of its class can form a group.",
        "Group": "Several units in one slot, whose attacks and defenses add up.",
        "Wizard": "A unit that can cast spells, which leaves it occupied.",
        "Cleric": "A unit of the class that every ritual needs.",
        "Structure": "It adds its defense to the city's.",
        "Modification": "It stays on another card until that card leaves.",
    }
    forms: ClassVar[Mapping[str, str]] = {
        **DeckGlossary.forms,
        "Hardy": "hardy|ignores environments",
        "Killed": "kill(?:s|ed)?",
        "Life": "life|lives",
        "Occupied": "(?:un)?occup(?:y|ied)",
        "Guide": "guide|officer|general|ruler",
    }

    def goal(self, game: Game) -> str:
        return f"Take all {LIVES} of the enemy city's lives, with attacks that beat its defense."

    def cost(self, text: str) -> list[Term]:
        meaning = "Paid from your treasury, which collects 1 gold or 1 blood a turn."
        if short := re.match(r"Cost ((?:[0-9X+-]+[gb])+)\.", text):
            return [Term(f"Cost {short[1]}", "g is gold, and b is blood.")]
        found = re.match(r"Costs ([0-9X][^.]*)\.", text)
        return [Term(f"Costs {found[1]}", meaning)] if found else []


GLOSSARY = CitiesGlossary
