"""The board of Soldiers: both arsenals, the front line between them, and your hand."""

from collections import Counter
from collections.abc import Iterable

from facedown.cli.boards.board import Board
from facedown.cli.styled import Line, clipped, flowed, wrapped
from facedown.engines.decision import Decision
from facedown.engines.game import Secrets
from facedown.engines.soldiers.cards import ITEM, Card
from facedown.engines.soldiers.game import Soldiers
from facedown.engines.soldiers.ranks import rank
from facedown.engines.soldiers.state import FACE_DOWN, Piece, Side
from facedown.engines.soldiers.texts import KEYWORDS
from facedown.engines.zones import DECK, HAND

MARGIN = 11


def _in_order(cards: Iterable[Card]) -> list[Card]:
    """Soldiers by rank, and then the rest."""
    return sorted(cards, key=lambda card: (not card.is_soldier, -card.rank, card.name))


def _listed(cards: Iterable[Card]) -> list[str]:
    return [
        f"{f'{count}x ' * (count > 1)}{card.name}{f' {card.rank}' * card.is_soldier}"
        for card, count in Counter(_in_order(cards)).items()
    ]


def _static(piece: Piece) -> str:
    notes = [f"{piece.supply} supply"] * (ITEM in piece.card.types)
    notes += [f"on {piece.bearer.card.name}{piece.bearer.label}"] if piece.bearer else []
    notes += ["marked"] * piece.marked
    return f"{piece.card.name}{piece.label}" + (f" [{', '.join(notes)}]" if notes else "")


def _soldier(piece: Piece) -> str:
    notes = [piece.card.colour, *(KEYWORDS[k] for k in KEYWORDS if k in piece.card.keywords)]
    notes += ["marked"] * piece.marked
    return f"{piece.card.name}{piece.label} rank {rank(piece)} [{', '.join(notes)}]"


def _note(card: Card) -> str:
    """Empty for a soldier with nothing but the rank that the board shows."""
    text = card.text.removeprefix(f"Rank {card.rank}.").strip()
    return text and f"{card.name} ({card.colour} {' '.join(card.types)}): {text}"


def _labelled(name: str, rows: list[Line]) -> list[Line]:
    return [[("detail", f" {name * (not at):{MARGIN - 1}}"), *row] for at, row in enumerate(rows)]


def _row(name: str, items: list[str], width: int) -> list[Line]:
    return _labelled(name, flowed(items, ",", width - MARGIN))


class SoldiersBoard(Board):
    game: Soldiers
    primer = (
        "Each turn, both players secretly add equipment, items and enhancements to their arsenal, "
        "then secretly draft a soldier or bluff. The lower rank reacts first, with counter "
        "attacks, abilities and equipment, until a player does nothing. The higher rank earns "
        "1 VP. A tie is a clash: draft again, and the winner scores every soldier. You draw 1 card "
        "a turn, or up to 3 on an empty hand. A soldier's number is its rank. A marked card falls "
        "at the end of the turn. Survivors, and cards pitched to pay a cost, refill an empty deck."
    )
    usual_legend = "Type a move or its number, card to read the cards in view, or help."

    def heading(self) -> str:
        battle = self.game.battle
        return f"Turn {battle.turn}, {battle.phase}. " if battle.turn else ""

    @property
    def _me(self) -> Side:
        return self.game.battle.sides[self.seat]

    def draw(self, secrets: Secrets, width: int) -> list[Line]:
        me, them = self._me, self._me.enemy
        if not (me.hand_size or self.game.battle.turn):
            return []
        paid = ", ".join(KEYWORDS[keyword] for keyword in dict.fromkeys(me.battle.duel_keywords))
        rule = f"-- this duel has {paid} " if paid and me.front else ""
        ours = self._front(me, "".join(_listed(self._own(secrets, FACE_DOWN))))
        return [
            self._title(them, width),
            *_row("arsenal", [*map(_static, them.arsenal)], width),
            *_labelled("front", flowed(self._front(them), " |", width - MARGIN, "theirs")),
            [("detail", clipped(rule.ljust(min(width - 1, 79), "-"), width - 1))],
            *_labelled("front", flowed(ours, " |", width - MARGIN, "mine")),
            *_row("arsenal", [*map(_static, me.arsenal)], width),
            self._title(me, width),
            *_row("hand", _listed(self._own(secrets, HAND)) or ["empty"], width),
        ]

    def whole(self, secrets: Secrets, width: int) -> list[Line]:
        me, lines = self._me, self.draw(secrets, width)
        if lines:
            lines += _row("deck", _listed(self._own(secrets, DECK)) or ["empty"], width)
            for side in (me, me.enemy):
                lines.append([("", "Your piles" if side is me else "Their piles")])
                lines += _row("survivors", _listed(side.survivors) or ["none"], width)
                lines += _row("fallen", _listed(side.fallen) or ["none"], width)
        return lines

    def brief(self, width: int) -> list[Line]:
        rows: list[Line] = []
        for side, who, style in ((self._me.enemy, "They", "theirs"), (self._me, "You", "mine")):
            active = "".join(self._front(side)[len(side.front) - 1 :])
            text = f"{who}: {side.vp} VP, hand {side.hand_size}  {active}"
            rows.append([(style, clipped(text, width - 1))])
        return rows

    def notes(
        self, secrets: Secrets, decision: Decision | None, width: int, room: int
    ) -> list[Line]:
        question, moves = (decision.question, decision.moves) if decision else (None, ())
        in_menu = {
            question.text(move).partition(" ")[2].removeprefix("their ")
            for move in moves
            if question and question.detail(move)
        }
        rows: list[Line] = []
        for card in self._in_view(secrets):
            note = wrapped(_note(card), width - MARGIN, "detail", "  ")
            if card.typed not in in_menu and len(rows) + len(note) <= room:
                rows += note
        return _labelled("cards", rows)

    def cards_in_view(self, secrets: Secrets) -> list[str]:
        return [card.name for card in self._in_view(secrets)]

    def _in_view(self, secrets: Secrets) -> list[Card]:
        """The least familiar first."""
        pieces = [*self._me.enemy.in_play, *self._me.in_play]
        own = [*self._own(secrets, FACE_DOWN), *self._own(secrets, HAND)]
        return [*dict.fromkeys([*(piece.card for piece in pieces), *_in_order(own)])]

    def _own(self, secrets: Secrets, zone: str) -> list[Card]:
        return [*map(self.game.battle.card, secrets.cards.get(zone, ()))]

    def _title(self, side: Side, width: int) -> Line:
        battle, mine = side.battle, side.seat == self.seat
        name = "You" if mine else clipped(self.names[side.seat], 12)
        title = f"{name}: {side.vp} of {battle.target} VP"
        facts = f"  hand {side.hand_size}, deck {battle.hidden.size(side.deck)}"
        facts += f", survivors {len(side.survivors)}, fallen {len(side.fallen)}"
        facts += ", priority" * (side.seat == battle.priority)
        style = "mine" if mine else "theirs"
        return [(style, title), ("", clipped(facts, width - 1 - len(title)))]

    def _front(self, side: Side, own_face_down: str = "") -> list[str]:
        """Each duel of the turn, with the active one last."""
        duels = [_soldier(piece) if piece else "nobody" for piece in side.front]
        if side.front and not side.soldier:
            if side.bluffed:
                duels[-1] = "bluffed"
            elif side.battle.hidden.size(side.face_down):
                duels[-1] = f"{own_face_down} face down".strip()
            elif side.battle.phase == "Draft":
                duels.pop()
        if side.playing:
            duels[-1] += f"; playing {side.playing.name}"
        return duels
