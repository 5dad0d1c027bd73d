"""An attack's combined figures, from its cards, antes, effects and the board as it stands."""

from collections.abc import Sequence
from typing import NamedTuple

from facedown.engines.battlecon.state import Card, Effect, Fighter, Range, Totals, Trait, Trigger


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


def _in_play(me: Fighter, cards: tuple[Card, ...]) -> list[Card]:
    return [
        card
        for card in (*cards, *me.attack.antes, me.kit.ability)
        if not (card.blank_if and card.blank_if(me, cards))
    ]


def _add_up(cards: Sequence[Card]) -> Totals:
    low = high = power = priority = guard = soak = 0
    immune, passives = False, []
    for card in cards:
        if isinstance(card.range, tuple):
            low += card.range[0]
            high += card.range[1]
        power += card.power or 0
        priority += card.priority
        guard += card.guard
        soak += card.soak
        immune = immune or card.stun_immunity
        if card.passive:
            passives.append(card.passive)
    return Totals(low, high, power, priority, guard, soak, immune, passives)


def bring_into_play(me: Fighter) -> None:
    """Take stock of the revealed attack. Call it again whenever its cards or antes change."""
    attack = me.attack
    effects: dict[Trigger, list[tuple[Card, Effect]]] = {}
    traits: dict[Trait, Card] = {}
    attack.in_play = _in_play(me, attack.cards)
    for card in attack.in_play:
        for effect in card.effects:
            if (card, effect) not in attack.lost_effects:
                effects.setdefault(effect.trigger, []).append((card, effect))
        for trait in card.traits:
            traits[trait] = card
    attack.printed, attack.effects, attack.traits = _add_up(attack.in_play), effects, traits


def _range(base: Card, printed: Totals, reach: int) -> Range:
    if not isinstance(base.range, tuple):
        return base.range
    low, high = printed.low - reach, printed.high + reach
    return low if low > 0 else 0, high if high > 0 else 0


# Single figures of the revealed attack, which the rules need too often to work out the rest.


def range_of(me: Fighter) -> Range:
    return _range(me.attack.cards[-1], me.attack.printed, me.attack.reach)


def priority_of(me: Fighter) -> int:
    return me.attack.printed.priority + me.attack.priority


def figures(me: Fighter, cards: tuple[Card, ...] = (), *, as_printed: bool = False) -> Figures:
    """The figures of the revealed attack, or of `cards` if they were revealed now.

    `as_printed` counts cards that are blank until a token is anted.
    """
    attack, other = me.attack, me.opponent
    if cards:
        printed = _add_up(cards if as_printed else _in_play(me, cards))
    else:
        cards, printed = attack.cards, attack.printed
    _, _, power, priority, guard, soak, immune, passives = printed
    bonuses = [passive(me) for passive in passives] if passives else []
    if me.kit.aura:
        bonuses.append(me.kit.aura(me, me, cards))
    if other.kit.aura:
        bonuses.append(other.kit.aura(other, me, other.attack.cards))
    for bonus in bonuses:
        power += bonus.power
        soak += bonus.soak
    return Figures(
        _range(cards[-1], printed, attack.reach),
        None if cards[-1].power is None else max(power + attack.power, 0),
        priority + attack.priority,
        guard,
        soak + attack.soak,
        immune,
    )


def attack_name(cards: tuple[Card, ...]) -> str:
    return " ".join([card.name for card in cards])
