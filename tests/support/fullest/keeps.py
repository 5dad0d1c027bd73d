"""The fullest table of Keeps."""

from facedown.engines.keeps.card_set import KeepsSet

from support.keeps import SET, army, keeps_table

LONG_NAMES = ("Warden of the Nine Windswept Watchtowers", "漢字" * 20)
BIG_HAND = [card.name for card in KeepsSet.built_in().cards if card.type != "keep"][::4]


def fullest_keeps(names=LONG_NAMES):
    """Seat 0 is to attack. Every lane is full, of armies with those two names among others."""
    cards = [army(name, 10, 12, "flying", "reach", "rebirth", barkskin=2) for name in names]
    host = [
        f"{name} @{lane} -1" for lane in (1, 2, 3) for name in (*names, "Siege Ram", "Elder Oak")
    ]
    piles = {"hand": [*BIG_HAND, *["Brace"] * 3], "graveyard": ["Phoenix", "Bone Walker"]}
    piles |= {f"their_{name}": cards for name, cards in piles.items()}
    card_set = KeepsSet({**SET.data, "card": [*SET.data["card"], *cards]})
    return keeps_table(host, host, card_set=card_set, **piles).open
