"""Clicking on and reading the cards of a Seated table, by their names or their keys."""


def rect_of(seated, card):
    """Of several with that name, the nearest to the player."""
    if not isinstance(card, str):
        return seated.rect_of(card)
    cards = seated.table.sight.scene.cards.values()
    return max((seated.rect_of(each.key) for each in cards if each.name == card), key=lambda r: r.y)


def click(seated, *cards):
    for card in cards:
        rect = rect_of(seated, card)
        seated.point("click", rect.x + 1, rect.y)
    return seated


def read(seated, card):
    """The screen as one line, with the inspector on that card."""
    rect = rect_of(seated, card)
    return " ".join(seated.point("hover", rect.x + 1, rect.y).words)
