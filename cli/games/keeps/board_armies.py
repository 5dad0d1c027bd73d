"""One army of Keeps, as a cell of its lane or in words."""

from facedown.cli.view.deck_board import fitted
from facedown.engines.keeps import cards as c
from facedown.engines.keeps.cards import Card
from facedown.engines.keeps.state import Army

_TAGS = {  # each with a shorter form
    c.FLYING: ("Fly", "Fl"),
    c.REACH: ("Reach", "Rc"),
    c.WALL: ("Wall", "Wa"),
    c.HASTE: ("Haste", ""),
    c.REBIRTH: ("Reb", "Rb"),
}


def _keywords(army: Army) -> list[str]:
    return [k for k in c.KEYWORDS if k in army.keywords and not (k == c.REBIRTH and army.reborn)]


def _sign(army: Army) -> str:
    siege = army.side.siege
    if any(attack.blocker is army for attack in siege.attacks):
        return "#"
    new = army.arrived == siege.turn - (army.side is not siege.active) > 0
    return ">" if army.has(c.ATTACKING) else "~" if army.exhausted else "+" if new else " "


def in_cell(army: Army, width: int) -> str:
    figures = f"{army.label.strip()} {army.attack}/{army.health}"
    figures += f"-{army.damage}" * bool(army.damage)
    tags = [_TAGS[keyword] for keyword in _keywords(army)]
    tags += [(f"Bark{army.counters}", f"Bk{army.counters}")] * bool(army.counters)
    tags += [("Eq", "Eq")] * bool(army.equipment)
    end = " ".join([figures, *[long for long, _ in tags]])
    if len(army.name[:9] + end) >= width:
        end = f"{figures} {''.join(short for _, short in tags)}".rstrip()
    return fitted(_sign(army), army.name, end, width)


def in_hand(card: Card) -> str:
    """The figures that it would arrive with."""
    tags = [_TAGS[keyword][0] for keyword in c.KEYWORDS if keyword in card.keywords]
    tags += [f"Bark{card.barkskin}"] * bool(card.barkskin)
    return " ".join([f"{card.attack + card.barkskin}/{card.health + card.barkskin}", *tags])


def in_words(army: Army) -> str:
    info = [f"{army.attack}/{army.health}", *[f"{army.damage} damage"] * bool(army.damage)]
    info += ["attacking"] * army.has(c.ATTACKING)
    info += ["exhausted"] * army.exhausted + [each.title() for each in _keywords(army)]
    info += [f"Barkskin {army.counters}"] * bool(army.counters)
    info += [f"with {name}" for name, _ in army.equipment]
    return f"{army.name}{army.label}: {', '.join(info)}"
