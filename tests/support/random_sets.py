"""What the generators of random card sets share."""

# Names that look like moves, labels, numbers, several picks or each other.
NAMES = [
    "Pass", "Done", "Bluff", "Draft", "Keep", "1", "2", "Take Back", "Draw Three", "A", "Their Own",
    "(b) Team", "#2 Wagon", "Knight", "Knight Errant", "Knight, the; Bold", "Play Knight",
    "Ærø's Émissaire", "ＷＩＤＥ", "騎士", "{0} {}", "%s \\n", 'Say "Hi"', "Straße", "x" * 40,  # noqa: RUF001
]  # fmt: skip


def set_data(game, cards, deck, counts, **more):
    """With one starter deck."""
    decks = [{"name": deck, "cards": counts}]
    return {"version": 1, "game": game, "name": "Test", "card": cards, "deck": decks, **more}


def forty_of(cards):
    """The counts of a deck made of the first fourteen."""
    return {card["name"]: 3 if at < 13 else 1 for at, card in enumerate(cards[:14])}
