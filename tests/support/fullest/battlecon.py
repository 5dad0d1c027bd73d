"""The fullest table of BattleCON."""

from support.battlecon import arrange


def fullest_battlecon(names=None):
    """Karin, whose cards say most, holds all her own. Rukyuk has all his Ammo and a finisher."""
    shared = (("switch", "grasp"), ("dual", "strike"))
    return arrange(
        "rukyuk",
        "karin",
        life=(10, 12),
        force=(10, 10),
        discards=((("switch", "grasp"), ("trick", "strike")), shared),
        beat=12,
    ).open_table
