"""The board of Soldiers: both arsenals, the front line between them, and your hand."""

from collections import Counter
from collections.abc import Iterable

from facedown.cli.boards.board import Board
from facedown.cli.styled import Line, clipped, wrapped
from facedown.engines.game import Secrets
from facedown.engines.soldiers.cards import ITEM, Card
from facedown.engines.soldiers.choices import label
from facedown.engines.soldiers.game import Soldiers
from facedown.engines.soldiers.ranks import rank
from facedown.engines.soldiers.state import FACE_DOWN, Piece, Side
from facedown.engines.soldiers.texts import KEYWORDS
from facedown.engines.zones import DECK, HAND

MARGIN = 11


def _listed(cards: Iterable[Card]) -> str:
    """Soldiers by rank and then the rest, with copies counted."""
    counts = Counter(sorted(cards, key=lambda card: (not card.is_soldier, -card.rank, card.name)))
    return ", ".join(
        f"{f'{count}x ' * (count > 1)}{card.name}{f' {card.rank}' * card.is_soldier}"
        for card, count in counts.items()
    )


def _static(piece: Piece) -> str:
    notes = [f"{piece.supply} supply"] * (ITEM in piece.card.types)
    notes += [f"on {piece.bearer.card.name}"] if piece.bearer else []
    notes += ["marked"] * piece.marked
    return f"{piece.card.name}{label(piece)}" + (f" [{', '.join(notes)}]" if notes else "")


def _soldier(piece: Piece) -> str:
    notes = [piece.card.colour, *(KEYWORDS[k] for k in KEYWORDS if k in piece.card.keywords)]
    notes += ["marked"] * piece.marked
    return f"{piece.card.name}{label(piece)} rank {rank(piece)} [{', '.join(notes)}]"


class SoldiersBoard(Board):
    game: Soldiers
    primer = (
        "Each turn, both players secretly add equipment, items and enhancements to their arsenal, "
        "then secretly draft a soldier or bluff. The lower rank reacts first, with counter "
        "attacks, abilities and equipment, until a player does nothing. The higher rank earns "
        "1 VP. A tie is a clash: draft again, and the winner scores every soldier. You draw 1 card "
        "a turn, or 3 on an empty hand. `board` also lists the piles and what is left in your deck."
    )

    def heading(self) -> str:
        battle = self.game.battle
        return f"Turn {battle.turn}, {battle.phase}. " if battle.turn else ""

    def draw(self, secrets: Secrets, width: int) -> list[Line]:
        me = self.game.battle.sides[self.seat]
        if not (me.hand_size or self.game.battle.turn):
            return []
        them = me.enemy
        paid = ", ".join(KEYWORDS[keyword] for keyword in me.battle.duel_keywords)
        rule = f"-- this duel has {paid} " if paid and me.front else ""
        return [
            self._title(them, width),
            *self._row("arsenal", ", ".join(map(_static, them.arsenal)), width),
            *self._row("front", self._front(them, ""), width, "theirs"),
            [("detail", rule.ljust(min(width - 1, 79), "-"))],
            *self._row("front", self._front(me, self._own(secrets, FACE_DOWN)), width, "mine"),
            *self._row("arsenal", ", ".join(map(_static, me.arsenal)), width),
            self._title(me, width),
            *self._row("hand", self._own(secrets, HAND), width),
        ]

    def whole(self, secrets: Secrets, width: int) -> list[Line]:
        me, lines = self.game.battle.sides[self.seat], self.draw(secrets, width)
        if lines:
            lines += self._row("deck", self._own(secrets, DECK), width)
            for side in (me, me.enemy):
                lines.append([("", "Your piles" if side is me else "Their piles")])
                lines += self._row("survivors", _listed(side.survivors) or "none", width)
                lines += self._row("fallen", _listed(side.fallen) or "none", width)
        return lines

    def brief(self, width: int) -> list[Line]:
        me = self.game.battle.sides[self.seat]
        return [
            [(style, clipped(f"{who} {side.vp} VP  {self._front(side, '')}", width - 1))]
            for side, who, style in ((me.enemy, "They", "theirs"), (me, "You", "mine"))
        ]

    def _own(self, secrets: Secrets, zone: str) -> str:
        return _listed(map(self.game.battle.card, secrets.cards.get(zone, ())))

    def _title(self, side: Side, width: int) -> Line:
        battle, mine = side.battle, side.seat == self.seat
        name = "You" if mine else clipped(self.names[side.seat], 12)
        title = f"{name}: {side.vp} of {battle.target} VP"
        facts = f"  hand {side.hand_size}, deck {battle.hidden.size(side.deck)}"
        facts += f", survivors {len(side.survivors)}, fallen {len(side.fallen)}"
        facts += ", priority" * (side.seat == battle.priority)
        style = "mine" if mine else "theirs"
        return [(style, title), ("", clipped(facts, width - 1 - len(title)))]

    def _front(self, side: Side, own_face_down: str) -> str:
        """Each duel of the turn, with the active one last."""
        duels = [_soldier(piece) if piece else "nobody" for piece in side.front]
        if side.front and not side.soldier:
            face_down = side.battle.hidden.size(side.face_down)
            hidden = f"{own_face_down} face down".strip()
            duels[-1:] = ["bluffed"] if side.bluffed else [hidden] if face_down else []
        playing = f"; playing {side.playing.name}" if side.playing else ""
        return " | ".join(duels) + playing

    def _row(self, name: str, text: str, width: int, style: str = "") -> list[Line]:
        rows = wrapped(text, width - MARGIN, style)
        return [
            [("detail", f" {name * (not at):{MARGIN - 1}}"), *row] for at, row in enumerate(rows)
        ]
