"""A Soldiers set with no luck in it: every Knight beats every Peasant."""

LETTERS = "ABCDEFGHIJKLMN"


def counts(family):
    """A legal deck of one family."""
    return {f"{family} {letter}": 1 if letter == "N" else 3 for letter in LETTERS}


def deck_list(family):
    return "".join(f"{count} {name}\n" for name, count in counts(family).items())


def card(name, rank, more=""):
    return f'[[card]]\nname = "{name}"\ntype = "soldier"\ncolour = "red"\nrank = {rank}\n{more}\n'


def small_set(extra_cards=0):
    text = 'version = 1\ngame = "soldiers"\nname = "Small"\ncolours = ["red"]\n'
    text += "".join(card(name, 5, 'keywords = ["anti-clash"]') for name in counts("Knight"))
    text += "".join(card(name, 2) for name in counts("Peasant"))
    text += "".join(card(f"Extra {number}", 1) for number in range(extra_cards))
    for deck, family in (("Levy", "Peasant"), ("Lance", "Knight")):
        text += f'[[deck]]\nname = "{deck}"\n[deck.cards]\n'
        text += "".join(f'"{name}" = {count}\n' for name, count in counts(family).items())
    return text
