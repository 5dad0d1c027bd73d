"""An attack's combined figures, from its cards, antes, effects and the board as it stands."""

from typing import NamedTuple

from facedown.engines.battlecon.cards import Card, Range
from facedown.engines.battlecon.state import Fighter


class Figures(NamedTuple):
    range: Range
    power: int | None
    priority: int
    guard: int
    soak: int
    stun_immunity: bool

    @property
    def text(self) -> str:
        power = "none" if self.power is None else self.power
        text = f"range {range_text(self.range)}, power {power}, priority {self.priority}"
        text += f", guard {self.guard}"
        text += f", soak {self.soak}" if self.soak else ""
        return text + (", stun immunity" if self.stun_immunity else "")


def range_text(span: Range) -> str:
    if not isinstance(span, tuple):
        return span or "none"
    low, high = span
    return str(low) if low == high else f"{low}~{high}"


def figures(me: Fighter, cards: tuple[Card, ...] = ()) -> Figures:
    """The figures of the revealed attack, or of `cards` if they were revealed now."""
    attack = me.attack
    cards = cards or attack.cards
    low = high = guard = soak = 0
    power, priority, immune = attack.power, attack.priority, False
    for card in (*cards, *attack.antes):
        if isinstance(card.range, tuple):
            low += card.range[0]
            high += card.range[1]
        power += card.power or 0
        priority += card.priority
        guard += card.guard
        soak += card.soak
        immune = immune or card.stun_immunity
        if card.passive:
            bonus = card.passive(me)
            power += bonus.power
            soak += bonus.soak
    for owner in me.duel.fighters:
        if owner.kit.aura:
            bonus = owner.kit.aura(owner, me, cards if owner is me else owner.attack.cards)
            power += bonus.power
            soak += bonus.soak
    base = cards[-1]
    return Figures(
        (max(low, 0), max(high, 0)) if isinstance(base.range, tuple) else base.range,
        None if base.power is None else max(power, 0),
        priority,
        guard,
        soak,
        immune,
    )


def attack_name(cards: tuple[Card, ...]) -> str:
    return " ".join([card.name for card in cards])
