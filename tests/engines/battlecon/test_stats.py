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
    "hikaru": {
        "Trance": ((0, 1), 0, 0, 0, 0, False),
        "Focused": ((0, 0), 0, 1, 2, 0, False),
        "Advancing": ((0, 0), 1, 1, 0, 0, False),
        "Sweeping": ((0, 0), -1, 3, 0, 0, False),
        "Geomantic": ((0, 0), 1, 0, 0, 0, False),
        "Palm Strike": ((1, 1), 2, 5, 0, 0, False),
        "Wrath of Elements": ((1, 1), 7, 8, 0, 0, False),
        "Four Winds": ((1, 1), 2, 5, 0, 0, False),
    },
    "luc": {
        "Chrono": ((0, 0), 0, 1, 0, 0, False),
        "Eternal": ((0, 0), 0, -4, 0, 1, False),
        "Memento": ((0, 0), 0, 1, 0, 0, False),
        "Fusion": ((0, 0), 0, 1, 0, 0, False),
        "Feinting": ((1, 1), 1, -2, 0, 0, False),
        "Flash": ((1, 1), 1, 6, 0, 0, False),
        "Temporal Recursion": ((1, 1), 2, 5, 0, 0, False),
        "Stasis Charge": ((1, 1), 4, 3, 4, 0, False),
    },
    "mikhail": {
        "Immutable": ((0, 1), 2, -3, 0, 0, False),
        "Transcendent": ((0, 2), -1, -1, 5, 0, False),
        "Hallowed": ((0, 1), 3, 1, 0, 0, False),
        "Apocalyptic": ((2, 4), 3, -2, 0, 2, True),
        "Sacred": ((0, 1), 1, 0, 0, 0, False),
        "Scroll": ((1, 2), 2, 2, 3, 1, False),
        "Magnus Malleus": ((2, 4), 2, 5, 0, 0, False),
        "The Fourth Seal": ((1, 2), 7, 6, 0, 0, False),
    },
    "khadath": {
        "Hunter's": ((0, 0), 0, 0, 0, 0, False),
        "Blight": ((0, 2), 0, 0, 0, 0, False),
        "Evacuation": ((0, 1), 0, -1, 0, 0, False),
        "Portal": ((0, 0), 1, -1, 0, 0, False),
        "Lure": ((0, 5), 0, 0, 0, 0, False),
        "Snare": ("X", 3, 3, 0, 0, True),
        "Dimensional Exile": ("X", 25, 0, 0, 0, True),
        "Planar Crossing": ((1, 2), 4, 5, 0, 0, False),
    },
    "rukyuk": {
        "Sniper": ((3, 5), 1, 2, 0, 0, False),
        "Crossfire": ((2, 3), 1, -2, 1, 2, False),
        "Gunner": ((2, 4), 0, 0, 0, 0, False),
        "Point Blank": ((0, 1), 0, 0, 2, 0, False),
        "Trick": ((1, 2), 1, -3, 0, 0, True),
        "Reload": (None, None, 4, 0, 0, False),
        "Fully Automatic": ((3, 6), 1, 6, 0, 0, False),
        "Force Grenade": ((1, 2), 4, 4, 0, 0, False),
    },
    "alexian": {
        "Gestalt": ((0, 0), 2, -1, 3, 0, False),
        "Regal": ((0, 0), 1, 1, 3, 0, False),
        "Stalwart": ((0, 0), 1, -3, 5, 0, False),
        "Mighty": ((0, 1), 1, 1, 2, 1, False),
        "Steeled": ((0, 0), 2, -1, 2, 0, False),
        "Divider": ((1, 1), 4, 2, 0, 2, True),
        "Empire Divider": ((1, 2), 7, 4, 0, 4, True),
        "Hail the King": ((1, 1), 0, 0, 0, 6, False),
    },
}


@pytest.mark.parametrize("owner", ["shared", *KITS])
def test_every_cards_figures(owner):
    kit = KITS.get(owner)
    cards = (*kit.styles, kit.base, *kit.finishers) if kit else (*BASES, SWITCH)
    printed = attrgetter("range", "power", "priority", "guard", "soak", "stun_immunity")
    assert [(card.name, printed(card)) for card in cards] == list(PRINTED[owner].items())
