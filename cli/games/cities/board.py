"""The board of Cities: the two grids face to face, each with its Environment zone behind it."""

from collections.abc import Iterable, Mapping, Sequence

from facedown.cli.terminal.styled import Line, clipped, wrapped
from facedown.cli.view.deck_board import DeckBoard, changed, fitted, tallied
from facedown.engines.cities import cards as c
from facedown.engines.cities.cards import Card
from facedown.engines.cities.game import Cities
from facedown.engines.cities.squares import COLUMNS, ROWS, SQUARES
from facedown.engines.cities.state import CardInPlay, City, Piece, Slot
from facedown.engines.cities.stats import (
    city_defense,
    current_stats,
    full_stats,
    is_held,
    is_new,
    is_occupied,
    walls,
)
from facedown.engines.deckgames.counting import cost_changes
from facedown.engines.game import Secrets
from facedown.engines.wording import counted
from facedown.engines.words import Words
from facedown.engines.zones import DECK, HAND

_SIGNS = {">": "attacking", "#": "defending", "~": "occupied", "*": "cannot attack yet"}
_MOST_ROWS = 15  # of 24. Any more, and the menu and the story are squeezed out.


def cost_now(city: City, card: Card) -> Mapping[str, int]:
    """A part may be below 0, since the rest of a discount comes off X."""
    return city.changed_cost(card, cost_changes(city)) if city.repriced else card.cost


def short_cost(card: Card, cost: Mapping[str, int]) -> str:
    """As 2g1b. A cost holds 1 for its X, so X-1g is a cost of Xg that has been lowered."""
    amounts = {name: str(amount) for name, amount in cost.items() if amount > 0}
    if x := card.played.x:
        amounts[x] = f"X{cost.get(x, 0) - 1:+}".removesuffix("+0")
    return "".join(f"{amount}{name[0]}" for name, amount in amounts.items()) or "0"


def lives_text(count: int) -> str:
    return f"{count} {'life' if count == 1 else 'lives'}"


def _stats_text(piece: Piece) -> str:
    """As 3/4-1: attack, defense, and how far that is lowered."""
    (attack, defense), left = full_stats(piece), current_stats(piece)[1]
    if piece.slot.zone == c.ENVIRONMENT:
        return str(defense) * (piece.card.type == c.STRUCTURE)
    return f"{attack}/{defense}" + f"-{defense - left}" * (left < defense)


def _sign(slot: Slot) -> str:
    attack = slot.side.state.attack
    if attack and slot in (attack.slot, attack.defending):
        return ">" if slot is attack.slot else "#"
    if any(map(is_occupied, slot.cards)):
        return "~"
    return "*" if slot.zone == c.OFFENSE and any(map(is_new, slot.cards)) else " "


def _cell(slot: Slot, width: int) -> str:
    dead = len(slot.corpses)
    if not slot.cards:
        return " ." if not dead else " x corpse" if dead == 1 else f" x {dead} corpses"
    leader = max(slot.cards, key=lambda piece: bool(piece.card.rank))
    start = _sign(slot) + f"{slot.square} " * (slot.zone == c.ENVIRONMENT)
    more = f"+{len(slot.cards) - 1}" * (len(slot.cards) > 1)
    marks = "m" * any(piece.modifications for piece in slot.cards) + "x" * bool(dead)
    end = " ".join([more, *filter(None, [_stats_text(slot), marks])])
    return fitted(start, leader.card.name, end, width)


def _in_one_row(slots: Sequence[Slot], width: int) -> str:
    """An Environment zone without its stats, which the city's defense sums, and twins as one."""
    alike: dict[tuple[str, str, str], list[str]] = {}
    for slot in slots:
        (piece,) = slot.cards
        key = _sign(slot), piece.card.name, " m" * bool(piece.modifications)
        alike.setdefault(key, []).append(slot.square[1])
    cells = [(f"{sign}e{','.join(at)} ", name, mark) for (sign, name, mark), at in alike.items()]
    for room in range(width, 1, -1):
        text = " ".join(
            fitted(start, name, end, len(start + end) + room) for start, name, end in cells
        )
        if len(text) <= width:
            break
    return text[:width]


def _in_words(slot: Slot) -> str:
    facts = [" and ".join(piece.card.name for piece in slot.cards)]
    if slot.cards:
        attack, defense = current_stats(slot)
        facts += [f"attack {attack}"] * (slot.zone != c.ENVIRONMENT)
        facts += [f"defense {defense}"] * (slot.card.type != c.ENVIRONMENT)
        facts += [subtype for subtype in slot.card.subtypes if slot.has(subtype)]
        facts += [_SIGNS.get(_sign(slot), "")]
        facts += [f"with {m.card.name}" for piece in slot.cards for m in piece.modifications]
    facts += [counted(len(slot.corpses), "corpse")] * bool(slot.corpses)
    return f"{slot.square} {', '.join(filter(None, facts))}"


class CitiesBoard(DeckBoard[Card, City]):
    game: Cities
    margin = 7
    terse = frozenset({"order", "to", "move", "attack", "flee", "carry", "done", "collect"})
    primer = (
        "Take the enemy city's 5 lives. Each turn you draw, collect gold or blood, and act. Rows 3 "
        "and 4 attack, rows 1 and 2 defend, and structures add to the city's defense. An attack "
        'higher than a defense kills, or takes a life. Try "play NAME a4", "a4 attack", "a4 move '
        'b4", "b3 carry a3", "a4 use their b2" and "end". 3/4-1 is attack 3 and defense 4, lowered '
        "by 1. ~ is occupied, * cannot attack yet, > is attacking, # is defending, +2 is two more "
        "in a group, m is a modification, and x is a corpse. Costs are in g, gold, and b, blood."
    )
    usual_legend = "Type a move or its number. Also: hint, look SLOT, card NAME, help."

    def draw(self, secrets: Secrets, width: int) -> list[Line]:
        lines = self._table(secrets, width)
        return lines if len(lines) <= _MOST_ROWS else self._table(secrets, width, folded=True)

    def _table(self, secrets: Secrets, width: int, *, folded: bool = False) -> list[Line]:
        me, them = self.me, self.me.enemy
        if not (me.hand_size or me.state.turn):
            return []
        cell = min((width - 1 - self.margin) // len(COLUMNS), 26)

        def across(label: str, slots: Sequence[Slot]) -> list[Line]:
            text = "".join(_cell(slot, cell - 1).ljust(cell) for slot in slots)
            return self.labelled(label, [[("", text.rstrip())]])

        def grid(city: City, rows: Iterable[str]) -> list[Line]:
            """The opponent's empty rows are left out, which leaves room for the story."""
            lines = []
            for row in rows:
                slots = [city.slots[column + row] for column in COLUMNS]
                if city is me or not all(slot.free for slot in slots):
                    lines += across(f"{row} {slots[0].zone[:3]}", slots)
            return lines

        def environment(city: City) -> list[Line]:
            slots = [s for s in city.slots.values() if s.zone == c.ENVIRONMENT and s.cards]
            if folded and len(slots) > 4:
                return self.labelled("env", [[("", _in_one_row(slots, width - 1 - self.margin))]])
            return [
                row for at in range(0, len(slots), 4) for row in across("env", slots[at : at + 4])
            ]

        rule = "-" * self.margin + "".join(f"- {column} ".ljust(cell, "-") for column in COLUMNS)
        return [
            self._title(them, width),
            *environment(them),
            *grid(them, ROWS),
            [("detail", rule)],
            *grid(me, reversed(ROWS)),
            *environment(me),
            self._title(me, width),
            *self.pile("hand", self.own(secrets, HAND), width),
            *self._announced(width),
            *self.looking(secrets, width),
        ]

    def _standing(self, city: City) -> str:
        defense, left = walls(city), city_defense(city)
        lowered = f"{defense}-{defense - left}" if left < defense else defense
        money = ", ".join(f"{amount} {name}" for name, amount in city.treasury.items())
        return f"{lives_text(city.lives)}, defense {lowered}, {money}"

    def _title(self, city: City, width: int) -> Line:
        return self.title(city, self._standing(city), f", {city.army}" * bool(city.army), width)

    def _called(self, piece: Piece) -> str:
        return f"{self.whose(piece.side.seat)} {piece.name}"

    def _announced(self, width: int) -> list[Line]:
        texts = []
        for each in reversed(self.game.state.announced):
            aim = " and ".join(map(self._called, each.targets))
            whose = self.whose(each.side.seat)
            name = f"{each.card.name} {each.said}".strip()
            texts.append(f"{whose} {name}{f' -> {aim}' * bool(aim)}")
        return self.row("now", texts, width)

    def whole(self, secrets: Secrets, width: int) -> list[Line]:
        me, lines = self.me, self._table(secrets, width)
        if lines:
            lines += self.pile("deck", self.own(secrets, DECK), width)
            for city, whose in ((me, "Your"), (me.enemy, "Their")):
                for name, pile in (("graveyard", city.graveyard), ("banished", city.banished)):
                    text = ", ".join(tallied(sorted(card.name for card in pile))) or "none"
                    lines += wrapped(f"{whose} {name}: {text}", width, "", "  ")
        return lines

    def brief(self, width: int) -> list[Line]:
        rows: list[Line] = []
        for city in (self.me.enemy, self.me):
            text = f"{self.who(city.seat)}: {self._standing(city)}"
            rows.append([(self.style(city.seat), clipped(text, width - 1))])
        return rows + self._announced(width)

    def spoken(self, secrets: Secrets, width: int) -> list[Line]:
        lines = super().spoken(secrets, width)
        for city in (self.me.enemy, self.me):
            whose = self.whose(city.seat) if self.watching else self.whose(city.seat).title()
            for zone, slots in city.zones.items():
                if taken := [_in_words(slot) for slot in slots if not slot.free]:
                    lines += wrapped(f"{whose} {zone}: {'; '.join(taken)}.", width)
        return lines

    def look(self, words: Words, secrets: Secrets, width: int) -> list[Line]:
        *whose, square = words or [""]
        if square not in SQUARES or whose not in ([], ["my"], ["their"]):
            advice = 'Name a slot from a1 to d4 or from e1 to e8, as in "look their a4".'
            return wrapped(f'{advice} "card NAME" reads a card.', width, "refusal")
        cities = {"my": [self.me], "their": [self.me.enemy]}.get("".join(whose))
        texts = []
        for city in cities or (self.me, self.me.enemy):
            slot = city.slots[square]
            group = f" A group of {len(slot.cards)}, {_stats_text(slot)}." if slot.cards[1:] else ""
            where = f"{'Your' if city is self.me else 'Their'} {square} ({slot.zone})"
            texts.append(f"{where}:{' empty.' if slot.free else group}")
            for piece in (*slot.cards, *slot.corpses):
                texts.append(f"  {self._in_full(piece)}")
                texts += [f"    with {m.card.name}: {m.card.does}" for m in piece.modifications]
        return [row for text in texts for row in wrapped(text, width, "", "      ")]

    def _in_full(self, piece: CardInPlay) -> str:
        card = piece.card
        facts = ["a corpse"] if piece.dead else [*filter(None, [_stats_text(piece)])]
        if not piece.dead:
            facts += ["kept occupied" if is_held(piece) else "occupied"] * is_occupied(piece)
            facts += ["cannot attack yet"] * (is_new(piece) and card.type == c.UNIT)
        facts += [f"owned by {self.names[piece.owner.seat]}"] * (piece.owner is not piece.side)
        about = f"{card.army or 'Independent'} {card.type if card.kind >= 0 else c.TOKEN}"
        return f"{card.name}{piece.label}: {', '.join(facts) or 'in play'}. {about}. {card.text}"

    def listed(self, cards: Iterable[Card], *, is_held: bool = False) -> list[str]:
        def short(card: Card) -> str:
            cost = short_cost(card, card.cost)
            cost = changed(short_cost(card, cost_now(self.me, card)), cost) if is_held else cost
            stats = f" {card.attack}/{card.defense}" * (card.type == c.UNIT)
            return f"{card.name} [{cost}]{stats}"

        return tallied(map(short, sorted(cards, key=lambda card: (card.price, card.name))))

    def in_view(self, secrets: Secrets) -> Iterable[Card]:
        me = self.me
        pieces = [piece for piece in (*me.enemy.in_play, *me.in_play) if not piece.dead]
        cards = [each.card for each in me.state.announced] + [piece.card for piece in pieces]
        return [*cards, *self.own(secrets, HAND)]

    def note(self, card: Card) -> str:
        return f"{card.name}: {card.does}" if card.abilities or card.subtypes else ""


BOARD = CitiesBoard
