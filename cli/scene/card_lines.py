"""The small pieces of a card's face, as styled text: its bar, its marks and its figures."""

from facedown.cli.scene.parts import Bar, Card, Listing
from facedown.cli.terminal.canvas import shortened, width_of
from facedown.cli.terminal.styled import Line, cells

BAR_WIDTH = 10


def title_of(card: Card, width: int = 1000) -> str:
    name = f"{card.count}x {card.name}" if card.count > 1 else card.name
    tag = card.tag if cells(name + card.tag) <= width else card.tag.replace("(", "").rstrip(")")
    return shortened(name, width - cells(tag)) + tag


def bar_line(bar: Bar, width: int, was: Card | None = None) -> Line:
    """What was lost since `was` is shaded."""

    def length(value: int) -> int:
        """It is empty only at nothing, and full only at the most."""
        return max(min(-(-value * width // max(bar.most, 1)), width - (value < bar.most)), 0)

    full = length(bar.value)
    lost = max(length(was.bar.value) - full, 0) if was and was.bar else 0
    colour = "green" if 2 * bar.value > bar.most else "gold" if 4 * bar.value > bar.most else "red"
    return [
        (bar.colour or colour, "■" * full),
        ("damage", "□" * lost),
        ("faint", "·" * (width - full - lost)),
    ]


def mark_line(card: Card, width: int = 1000) -> Line:
    """The leading marks in words, as far as that fits, and the rest in short."""
    for count in range(len(card.marks), -1, -1):
        short = [(mark.style, mark.short) for mark in card.marks[count:] if mark.short]
        line = [(mark.style, f" {mark.word}") for mark in card.marks[:count]]
        if width_of(spaced := line + [(style, f" {text}") for style, text in short]) <= width:
            return spaced
    return [("", " "), *short] * bool(short)


def chip(card: Card) -> Line:
    """A card in a strip. The first column is for a pointer, and the name's style is set later."""
    line: Line = [("", " "), ("", title_of(card))]
    if card.bar:
        line += [("", " "), *bar_line(card.bar, BAR_WIDTH)]
    if figures := card.figures or card.cost:
        line.append(("move", f" {figures}"))
    return line + mark_line(card)


def listing_columns(listing: Listing, width: int) -> tuple[int, int]:
    """The widths of the names and of the figures with the marks, each with its margins."""
    cards = listing.cards
    figures = max((width_of(listing_figures(card)) for card in cards), default=0)
    figures += 2 * bool(figures)
    names = max([listing.name_width, *(cells(title_of(card)) for card in cards)]) + 3
    has_text = any(card.text for card in cards)
    return min(names, max((width - figures) // (1 + has_text), min(width - figures, 16))), figures


def listing_figures(card: Card) -> Line:
    return [("move", card.figures or card.cost), *mark_line(card)]
