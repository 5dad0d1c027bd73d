"""Brings a build's Deck Power into its Format's range, by trading its own picks for spare cards."""

from collections.abc import Callable, Container, Sequence
from dataclasses import replace
from fractions import Fraction
from math import ceil, floor

from facedown.cli.station.muster.stored_deck import Force
from facedown.engines.muster.cards import Card, Rank, Squads
from facedown.engines.muster.chain import Roster
from facedown.engines.muster.checker import field
from facedown.engines.muster.formats import Format

_ROUNDS = 3


def out_of_range(power: Fraction, wanted: Format) -> Fraction:
    over = 0 if wanted.max_power is None else power - wanted.max_power
    return Fraction(max((wanted.min_power or 0) - power, over, 0))


def bring_into_range(
    force: Force, wanted: Format, roster: Roster, picked: Container[str], spare: Sequence[Card]
) -> None:
    fielded = field(force.deck(), wanted, roster)
    if not (fielded.main and out_of_range(fielded.power, wanted)):
        return
    present = [*fielded.main, *fielded.reinforcements]
    ours = {name for name in present if name in picked}
    platoons = [p for p in map(force.platoon, force.platoon_names()) if ours.intersection(p.cards)]
    officers = [n for n in (force.hero, *(c.commander for c in force.companies)) if n and n in ours]
    groups = [[roster.cards[name]] for name in officers]
    groups += [[roster.cards[name] for name in platoon.cards] for platoon in platoons]

    # The numbers of cards do not change, so the range is one of their total power.
    share = Fraction(len(fielded.main), len(present))
    total, least = int(fielded.power / share), ceil((wanted.min_power or 0) / share)
    most = None if wanted.max_power is None else floor(wanted.max_power / share)

    def miss(gain: int) -> int:
        return max(least - total - gain, 0 if most is None else total + gain - most, 0)

    _trade(groups, list(spare), picked, roster.squads, miss)
    relieved = {old: cards[0].name for old, cards in zip(officers, groups, strict=False)}
    force.hero = relieved.get(force.hero or "", force.hero)
    for company in force.companies:
        company.commander = relieved.get(company.commander or "", company.commander)
    for platoon, (leader, *rest) in zip(platoons, groups[len(officers) :], strict=True):
        force.put(replace(platoon, leader=leader.name, enlisted=tuple(c.name for c in rest)))


def _trade(
    groups: list[list[Card]],
    spare: list[Card],
    picked: Container[str],
    squads: Squads,
    miss: Callable[[int], int],
) -> None:
    """From the last group up. Of two trades that come as near, the stronger card is taken."""
    gain, seats = 0, [(cards, at) for cards in groups for at in range(len(cards))]
    for cards, at in seats[::-1] * _ROUNDS:
        old = cards[at]
        if not miss(gain) or old.name not in picked:
            continue
        alike: dict[object, Card] = {}
        for card in spare:
            if card.rank is old.rank and card.verse == old.verse:
                alike.setdefault((card.power, squads.open_to(card)), card)
        rest = [card for card in cards if card is not old and card.rank is Rank.ENLISTED]
        without = gain - old.power
        for new in sorted(alike.values(), key=lambda c: (miss(without + c.power), -c.power)):
            if miss(without + new.power) >= miss(gain):
                break
            if new.rank is not Rank.ENLISTED or not squads.among([*rest, new]):
                cards[at], spare[spare.index(new)], gain = new, old, without + new.power
                break
