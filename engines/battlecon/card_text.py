"""Cards in words, generated from the figures and effects that the rules use."""

from collections.abc import Iterable, Iterator

from facedown.engines.battlecon.shared_cards import BASES, SWITCH
from facedown.engines.battlecon.state import Card, Kit
from facedown.engines.battlecon.stats import Figures, range_text
from facedown.engines.cardsets.card_set import CardFace


def added_figures(card: Card) -> str:
    """What a style or token adds: "range +1~2, power +2"."""
    parts = []
    if isinstance(card.range, tuple) and card.range != (0, 0):
        low, high = card.range
        span = f"{low}~{high:+}" if low < 0 < high else range_text(card.range)
        parts.append(f"range {'+' * (low >= 0)}{span}")
    added = {"power": card.power, "priority": card.priority, "guard": card.guard}
    return ", ".join(parts + [f"{name} {value:+}" for name, value in added.items() if value])


def card_text(card: Card, *, is_style: bool) -> str:
    own = Figures(card.range, card.power, card.priority, card.guard, 0, False)
    numbers = added_figures(card) if is_style else own.text
    return f"{numbers[0].upper()}{numbers[1:]}. {card.text}".strip() if numbers else card.text


def token_text(token: Card) -> str:
    return added_figures(token) or token.text


def printed_cards(kits: Iterable[Kit]) -> Iterator[CardFace]:
    yield from (_face(base, "base", None) for base in BASES)
    yield _face(SWITCH, "style", None)
    for kit in kits:
        yield CardFace(kit.name, "ability", kit.ability.text, {"fighter": kit.name})
        yield from (_face(style, "style", kit.name) for style in kit.styles)
        yield _face(kit.base, "base", kit.name)
        yield from (_face(finisher, "finisher", kit.name) for finisher in kit.finishers)


def _face(card: Card, kind: str, fighter: str | None) -> CardFace:
    text = card_text(card, is_style=kind == "style")
    return CardFace(card.name, kind, text, {"fighter": fighter})
