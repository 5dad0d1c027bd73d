"""A card's printed text, generated from its data so that the two cannot drift."""

from facedown.engines.soldiers import cards as c
from facedown.engines.soldiers.cards import Ability, Card, Do, Effect, When

_OPENINGS = {
    When.FLIP: "On Flip",
    When.TRANSPOSE: "Transpose",
    When.YOU_DRAFT: "When your soldier flips",
    When.CLASH: "When a clash starts",
    When.YOU_WIN: "When you win a duel",
    When.YOU_LOSE: "When you lose a duel",
}
KEYWORDS = {c.BODYGUARD: "Bodyguard", c.FORCED_CLASH: "Forced Clash", c.ANTI_CLASH: "Anti-clash"}


def counted(number: int, noun: str) -> str:
    return f"{number} {noun}{'' if number == 1 else 's'}"


def card_text(card: Card) -> str:
    parts = [f"Rank {card.rank}."] * card.is_soldier
    parts += [f"Supply {card.supply}."] * (c.ITEM in card.types)
    if c.EQUIPMENT in card.types:
        parts.append(f"Equip: pitch {card.cost}." if card.cost else "Equip: free.")
    for keyword, name in KEYWORDS.items():
        if keyword in card.keywords:
            parts.append(f"{name}." if card.is_soldier else f"Attached soldier has {name}.")
    return " ".join(parts + [ability_text(ability) for ability in card.abilities])


def ability_text(ability: Ability) -> str:
    text = ", then ".join(effect_text(effect, ability.when) for effect in ability.effects)
    if ability.condition:
        text = f"{condition_text(ability)}, {text}"
    costs = [f"spend {ability.supply} supply"] * bool(ability.supply)
    costs += [f"pitch {ability.pitch}"] * bool(ability.pitch)
    if opening := _OPENINGS.get(ability.when) or " and ".join(costs):
        text = f"{opening}: {text}"
    return f"{text[0].upper()}{text[1:]}."


def condition_text(ability: Ability) -> str:
    return "if you trail in VP" if ability.condition == c.TRAILING else f"if {ability.condition}"


def effect_text(effect: Effect, when: When) -> str:
    target, amount = effect.target, effect.amount
    match effect.do:
        case Do.RANK:
            per = f" for each {effect.per}" if effect.per else ""
            return f"{target} {'has' if when is When.ALWAYS else 'gets'} {amount:+} rank{per}"
        case Do.VP:
            return f"{target} earns {amount:+} VP if victorious"
        case Do.DRAW:
            return f"draw {counted(amount, 'card')}"
        case Do.DISCARD:
            return f"the opponent discards {counted(amount, 'card')}"
        case Do.DESTROY:
            return f"destroy {target}"
        case Do.SUPPLY:
            return f"{target} gains {amount} supply"
        case Do.WITHDRAW:
            return f"return {target} to its owner's hand"
        case Do.RECOVER:
            return f"return one {effect.find} from your fallen pile to your hand"
        case Do.SEARCH:
            return f"search your deck for one {effect.find}, show it and take it"
        case Do.FORCED_CLASH | Do.ANTI_CLASH:
            return f"this duel has {KEYWORDS[effect.do]}"
