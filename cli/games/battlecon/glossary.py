"""The goal of BattleCON, and the words on its cards."""

from collections.abc import Mapping
from typing import ClassVar

from facedown.cli.view.glossary import Glossary
from facedown.engines.battlecon.card_text import card_text
from facedown.engines.battlecon.game import BattleCON
from facedown.engines.battlecon.shared_cards import OVERLOADS
from facedown.engines.battlecon.state import BEATS, OVERLOAD_COST, STARTING_LIFE
from facedown.engines.cardsets.card_set import CardFace
from facedown.engines.game import Game

_TRIGGERS = ("Reveal", "Start", "Before", "Hit", "Damage", "After", "End", "Recycle")


class BattleCONGlossary(Glossary):
    tables = ("Words on the cards",)
    words: ClassVar[Mapping[str, str]] = {
        "Damage": "It happens if your attack deals 1 damage or more.",
        "When hit": "It happens if the opponent's attack hits you, before the damage.",
        "Recycle": "The end of the beat, when discards move on and you gain Force.",
        "Soak": "Each point stops one point of damage in the beat.",
        "Stun immunity": "Nothing can stun you this beat.",
        "Stun": "A fighter who is stunned before attacking loses that attack.",
        "Dodge": "The opponent's attack misses, whatever its range.",
        "Ante": "To spend a token for a bonus, after attacks are sealed and before they are shown.",
        "Advance": "Move toward the opponent, and onward past them.",
        "Close": "Move toward the opponent, stopping next to them.",
        "Retreat": "Move away from the opponent.",
        "Pull": "Move the opponent toward you, and onward past you.",
        "Push": "Move the opponent away from you.",
        "Force": "It pays for overloads and your finisher. You gain some every beat.",
        "Finisher": "Played once, in place of a pair. It costs as much Force as you have life.",
        "Range": "The distances at which an attack hits. 1~3 is from 1 to 3 spaces away.",
        "Power": "The damage that a hit deals, before soak.",
        "Priority": "The higher priority attacks first.",
        "Guard": "How much damage you can take in a beat without being stunned.",
    }
    forms: ClassVar[Mapping[str, str]] = {
        **{trigger: f"(?<!When ){trigger}(?=:)" for trigger in _TRIGGERS},
        "Stun": "stun(?:s|ned)?(?! immunity)",
    }

    def goal(self, game: Game) -> str:
        return (
            f"Take all {STARTING_LIFE} of the other fighter's life, "
            f"or have more life after {BEATS} beats."
        )

    def pieces(self, game: Game) -> list[CardFace]:
        assert isinstance(game, BattleCON)
        cost = f"Ante it for {OVERLOAD_COST} Force, once a beat."
        faces = [
            CardFace(card.name, "overload", f"{card_text(card, is_style=True)} {cost}", {})
            for card in OVERLOADS
        ]
        for kit in dict.fromkeys(me.kit for me in game.state.fighters):
            # The fighter's own card holds the rules of their tokens and their marker.
            owner, rules = {"fighter": kit.name}, f"{kit.name}: {kit.ability.text}"
            for token in dict.fromkeys((*kit.tokens, *kit.antes, *kit.gives)):
                text = card_text(token, is_style=True) or rules
                faces.append(CardFace(token.name, "token", text, owner))
            if kit.marker:
                faces.append(CardFace(kit.marker, "marker", rules, owner))
        return faces


GLOSSARY = BattleCONGlossary
