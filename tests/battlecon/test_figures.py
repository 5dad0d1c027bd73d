"""Every card's figures, written out apart from the engine."""

from operator import attrgetter

import pytest

from facedown.engines.battlecon.fighters import KITS
from facedown.engines.battlecon.shared_cards import BASES, SWITCH

# Range, power, priority, guard, soak and stun immunity.
# A kit is five styles, a base and two finishers.
PRINTED = {
    "shared": {
        "Grasp": ((1, 1), 2, 5, 0, 0, False),
        "Drive": ((1, 1), 3, 4, 0, 0, False),
        "Strike": ((1, 1), 4, 3, 5, 0, False),
        "Shot": ((1, 4), 3, 2, 2, 0, False),
        "Burst": ((2, 3), 3, 1, 0, 0, False),
        "Dodge": (None, None, 3, 0, 0, False),
        "Switch": ((0, 0), 0, 0, 0, 0, False),
    },
    "cadenza": {
        "Battery": ((0, 0), 1, -1, 0, 0, False),
        "Clockwork": ((0, 0), 3, -3, 0, 3, False),
        "Hydraulic": ((0, 0), 1, -1, 0, 1, False),
        "Grapnel": ((2, 4), 0, 0, 0, 0, False),
        "Mechanical": ((0, 0), 2, -2, 0, 0, False),
        "Press": ((1, 2), 1, 0, 6, 0, False),
        "Rocket Press": ((1, 1), 8, 0, 0, 3, True),
        "Feedback Field": ((1, 2), 1, 0, 0, 5, False),
    },
    "kimbhe": {
        "Quake": ((1, 2), 2, -2, 4, 0, False),
        "Quickening": ((0, 1), 0, 2, 0, 0, False),
        "Penumbral": ((0, 1), 2, -2, 3, 0, False),
        "Expulsion": ((0, 1), 0, -1, 0, 0, False),
        "Fulminating": ((0, 0), -1, 1, 0, 0, False),
        "Caster": ("X", 5, 1, 0, 0, True),
        "Mage Hunter": ("X", 9, 9, 0, 0, False),
        "Archmage's Ambition": ((1, 4), 9, 1, 0, 0, True),
    },
    "karin": {
        "Howling": ((-1, 0), 0, 1, 0, 0, True),
        "Coordinated": ((0, 1), 0, 0, 0, 0, False),
        "Full Moon": ((0, 1), 0, 1, 0, 0, False),
        "Feral": ((0, 0), 0, 1, 0, 0, False),
        "Dual": ((0, 0), 1, 0, 2, 0, False),
        "Claw": ((1, 2), 2, 4, 0, 0, False),
        "Red Moon Rage": ("X", 10, 12, 0, 0, False),
        "Lunar Cross": ("X", 6, 5, 0, 0, False),
    },
}


@pytest.mark.parametrize("owner", ["shared", *KITS])
def test_every_cards_figures(owner):
    kit = KITS.get(owner)
    cards = (*kit.styles, kit.base, *kit.finishers) if kit else (*BASES, SWITCH)
    printed = attrgetter("range", "power", "priority", "guard", "soak", "stun_immunity")
    assert [(card.name, printed(card)) for card in cards] == list(PRINTED[owner].items())
