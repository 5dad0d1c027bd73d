"""The board of Soldiers: both arsenals, the front line between them, and your hand."""

from collections.abc import Iterable

from facedown.cli.terminal.styled import Line, clipped, flowed, plain
from facedown.cli.view.deck_board import DeckBoard, tallied
from facedown.engines.game import Secrets
from facedown.engines.soldiers.card_text import KEYWORDS
from facedown.engines.soldiers.cards import EQUIPMENT, ITEM, Card
from facedown.engines.soldiers.game import Soldiers
from facedown.engines.soldiers.state import FACE_DOWN, Piece, Side
from facedown.engines.soldiers.stats import rank
from facedown.engines.words import Words
from facedown.engines.zones import DECK, HAND


def _in_order(cards: Iterable[Card]) -> list[Card]:
    """Soldiers by rank, and then the rest."""
    return sorted(cards, key=lambda card: (not card.is_soldier, -card.rank, card.name))


def equip_notes(side: Side, card: Card) -> list[str]:
    """What it now costs to equip, if other cards have changed that."""
    if EQUIPMENT not in card.types or (pitch := side.equip_cost(card)) == card.price:
        return []
    return [f"now pitch {pitch}" if pitch else "now free"]


def _static(piece: Piece) -> str:
    notes = [f"{piece.supply} supply"] * (ITEM in piece.card.types)
    notes += [f"on {piece.bearer.card.name}{piece.bearer.label}"] if piece.bearer else []
    notes += [] if piece.bearer else equip_notes(piece.side, piece.card)
    notes += [*["token"] * piece.card.is_token, *piece.card.subtypes, *["marked"] * piece.marked]
    return f"{piece.card.name}{piece.label}" + (f" [{', '.join(notes)}]" if notes else "")


def _soldier(piece: Piece) -> str:
    notes = [piece.card.colour, *(KEYWORDS[k] for k in KEYWORDS if k in piece.card.keywords)]
    notes += [*piece.card.subtypes, *["marked"] * piece.marked]
    return f"{piece.card.name}{piece.label} rank {rank(piece)} [{', '.join(notes)}]"


def _in_words(rows: list[Line]) -> list[Line]:
    """The rows are already words, but for the rule between the two sides."""
    rows = [[(style, text.strip("-")) for style, text in row] for row in rows]
    return [row for row in rows if plain(row)]


class SoldiersBoard(DeckBoard[Card, Side]):
    game: Soldiers
    primer = (
        "Each turn, both players secretly add equipment, items and enhancements to their arsenal, "
        "then secretly draft a soldier or bluff. The lower rank reacts first, with counter "
        "attacks, abilities and equipment, until a player does nothing. The higher rank earns "
        "1 VP. A tie is a clash: draft again, and the winner scores every soldier. You draw 1 card "
        "a turn, or up to 3 on an empty hand. A soldier's number is its rank. A marked card falls "
        "at the end of the turn. Survivors, and cards pitched to pay a cost, refill an empty deck."
    )

    def draw(self, secrets: Secrets, width: int) -> list[Line]:
        me, them = self.me, self.me.enemy
        if not (me.hand_size or self.game.state.turn):
            return []
        paid = ", ".join(KEYWORDS[keyword] for keyword in dict.fromkeys(me.state.duel_keywords))
        rule = f"-- this duel has {paid} " if paid and me.front else ""
        ours = self._front(me, "".join(self.listed(self.own(secrets, FACE_DOWN))))
        return [
            self._title(them, width),
            *self.row("arsenal", [*map(_static, them.arsenal)], width),
            *self.labelled("front", flowed(self._front(them), " |", width - self.margin, "theirs")),
            [("detail", clipped(rule.ljust(min(width - 1, 79), "-"), width - 1))],
            *self.labelled("front", flowed(ours, " |", width - self.margin, "mine")),
            *self.row("arsenal", [*map(_static, me.arsenal)], width),
            self._title(me, width),
            *self.pile("hand", self.own(secrets, HAND), width),
            *self.looking(secrets, width),
        ]

    def whole(self, secrets: Secrets, width: int) -> list[Line]:
        me, lines = self.me, self.draw(secrets, width)
        if lines:
            lines += self.pile("deck", self.own(secrets, DECK), width)
            for side in (me, me.enemy):
                lines.append([("", "Your piles" if side is me else "Their piles")])
                lines += self.row("survivors", self.listed(side.survivors) or ["none"], width)
                lines += self.row("fallen", self.listed(side.fallen) or ["none"], width)
        return lines

    def spoken(self, secrets: Secrets, width: int) -> list[Line]:
        return _in_words(self.draw(secrets, width))

    def look(self, words: Words, secrets: Secrets, width: int) -> list[Line]:
        return _in_words(self.whole(secrets, width))

    def brief(self, width: int) -> list[Line]:
        rows: list[Line] = []
        for side in (self.me.enemy, self.me):
            active = "".join(self._front(side)[len(side.front) - 1 :])
            text = f"{self.who(side.seat)}: {side.vp} VP, hand {side.hand_size}  {active}"
            rows.append([(self.style(side.seat), clipped(text, width - 1))])
        return rows

    def listed(self, cards: Iterable[Card], *, is_held: bool = False) -> list[str]:
        def short(card: Card) -> str:
            notes = "".join(f" [{note}]" for note in equip_notes(self.me, card) if is_held)
            return f"{card.name}{f' {card.rank}' * card.is_soldier}{notes}"

        return tallied(map(short, _in_order(cards)))

    def in_view(self, secrets: Secrets) -> Iterable[Card]:
        pieces = [*self.me.enemy.in_play, *self.me.in_play]
        own = [*self.own(secrets, FACE_DOWN), *self.own(secrets, HAND)]
        return [*(piece.card for piece in pieces), *_in_order(own)]

    def note(self, card: Card) -> str:
        text = card.text.removeprefix(f"Rank {card.rank}.").strip()
        return text and f"{card.name} ({card.colour} {' '.join(card.types)}): {text}"

    def _title(self, side: Side, width: int) -> Line:
        facts = f", survivors {len(side.survivors)}, fallen {len(side.fallen)}"
        facts += ", priority" * (side.seat == side.state.priority)
        return self.title(side, f"{side.vp} of {side.state.target} VP", facts, width)

    def _front(self, side: Side, own_face_down: str = "") -> list[str]:
        """Each duel of the turn, with the active one last."""
        duels = [_soldier(piece) if piece else "nobody" for piece in side.front]
        if side.front and not side.soldier:
            if side.bluffed:
                duels[-1] = "bluffed"
            elif side.state.hidden.size(side.face_down):
                duels[-1] = f"{own_face_down} face down".strip()
            elif side.state.phase == "Draft":
                duels.pop()
        if side.playing:
            duels[-1] += f"; playing {side.playing.name}"
        return duels


BOARD = SoldiersBoard
