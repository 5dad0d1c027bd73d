"""BattleCON's board: the seven spaces, both fighters, and a table of attacks."""

from collections.abc import Iterable

from facedown.cli.terminal.display import DISPLAY
from facedown.cli.terminal.styled import Line, clipped, plain, wrapped
from facedown.cli.view.board import Board
from facedown.engines.battlecon.choices import AttackChoice, SetUpChoice
from facedown.engines.battlecon.game import BattleCON
from facedown.engines.battlecon.state import BEATS, SPACES, Card, Fighter
from facedown.engines.battlecon.stats import attack_name, figures, range_text
from facedown.engines.battlecon.tokens import token_count
from facedown.engines.decision import Decision
from facedown.engines.game import Secrets
from facedown.engines.words import Words

CELL = 11  # columns for a space
HAND = 42  # for a hand's styles or bases
FULL_WIDTH = 79  # in fewer columns the discards get a row of their own, and figures are left out


def _names(cards: Iterable[Card], between: str = " ") -> str:
    return between.join(card.name for card in cards)


def _supply(fighter: Fighter) -> list[str]:
    """Tokens of one kind are counted. Those that differ are named."""
    kinds, kit = fighter.token_kinds, fighter.kit
    facts = []
    if len(set(kit.tokens)) > 1:
        facts.append(_names(fighter.own_tokens) or "no tokens")
        kinds = [kind for kind in kinds if kind not in kit.tokens]
    facts += [f"{fighter.tokens.count(kind)} {kind.name}" for kind in kinds]
    return facts + [f"{kit.marker} unplaced"] * bool(kit.marker and not fighter.marker)


class BattleCONBoard(Board):
    game: BattleCON
    primer = (
        "Each beat, both players secretly pair a style with a base, and their figures add up. "
        "Higher priority attacks first. An attack hits if the distance is within its range, and "
        "deals its power less the target's soak. Damage above the target's guard stuns them, and "
        "they lose their attack. Played cards are out for two beats. Win by taking all 20 life, "
        f"or by having more after beat {BEATS}. Your fighter and marker are the ones in [brackets]."
    )

    def draw(self, secrets: Secrets, width: int) -> list[Line]:
        state = self.game.state
        if not state.fighters:
            return []
        me = state.fighters[self.seat]
        if not state.beat:
            lines: list[Line] = [[("detail", "-" * min(width - 1, CELL * len(SPACES)))]]
            for fighter in (me.opponent, me):
                text = f"{self._title(fighter)}: {fighter.kit.ability.text}"
                lines += wrapped(text, width, self.style(fighter.seat), "  ")
            return lines
        return [
            *self._spaces(min(CELL, (width - 1) // len(SPACES))),
            *self._fighter(me.opponent, (), width),
            *self._fighter(me, self.game.sealed_attack(self.seat, secrets.sealed), width),
        ]

    def spoken(self, secrets: Secrets, width: int) -> list[Line]:
        drawing = len(self._spaces(CELL)) if self.game.state.beat else 1
        return self.brief(width) + self.draw(secrets, width)[drawing:]

    def look(self, words: Words, secrets: Secrets, width: int) -> list[Line]:
        return self.spoken(secrets, width)

    def brief(self, width: int) -> list[Line]:
        if not self.game.state.beat:
            return []
        me, lines = self.game.state.fighters[self.seat], []
        for fighter in (me.opponent, me):
            kit = fighter.kit
            text = f"{self._label(fighter, kit.name)} on {fighter.space}, life {fighter.life}"
            text += f", Force {fighter.force}"
            text += f", {kit.marker} on {fighter.marker}" if fighter.marker else ""
            lines.append([(self.style(fighter.seat), clipped(text, width - 1))])
        return lines

    def cards_in_view(self, secrets: Secrets) -> list[str]:
        """The attacks once they are revealed, and until then all that the two could play."""
        if not self.game.state.fighters:
            return []
        me = self.game.state.fighters[self.seat]
        cards: list[Card] = []
        for fighter in (me.opponent, me):
            held = [*fighter.in_hand(fighter.styles + fighter.bases), fighter.finisher]
            cards += [fighter.kit.ability, *(fighter.attack.cards or filter(None, held))]
        return [*dict.fromkeys(card.name for card in cards)]

    def _label(self, fighter: Fighter, name: str) -> str:
        return f"[{name}]" if fighter.seat == self.seat else name

    def _title(self, fighter: Fighter) -> str:
        who = self.who(fighter.seat, "you")
        return f"{self._label(fighter, fighter.kit.name)} ({who})"

    def _spaces(self, cell: int) -> list[Line]:
        state = self.game.state
        numbers = "".join(f" {space} ".center(cell, "-") for space in SPACES)
        rows: list[dict[int, tuple[str, str]]] = [dict.fromkeys(SPACES, ("detail", "."))]
        for fighter in state.fighters:
            style = self.style(fighter.seat)
            rows[0][fighter.space] = (style, self._label(fighter, fighter.kit.name))
            if fighter.kit.marker and fighter.marker:
                if len(rows) == 1 or fighter.marker in rows[-1]:
                    rows.append({})
                rows[-1][fighter.marker] = (style, self._label(fighter, fighter.kit.marker))
        cells = [[row.get(space, ("", "")) for space in SPACES] for row in rows]
        return [
            [("detail", numbers)],
            *([(style, text[:cell].center(cell)) for style, text in row] for row in cells),
        ]

    def _fighter(self, fighter: Fighter, sealed: tuple[Card, ...], width: int) -> list[Line]:
        facts = [f"life {fighter.life}", f"Force {fighter.force}", *_supply(fighter)]
        finisher = f"finisher {fighter.finisher.name if fighter.finisher else 'spent'}"
        title = self._title(fighter)
        text = f"{title} {', '.join(facts)}"
        first, *rest = wrapped(f"{text}, {finisher}", width, "", "   ")
        if rest and len(text) < width:  # the finisher's name is not split
            first, rest = [("", text)], wrapped(f" {finisher}", width, "", "   ")
        head = plain(first)
        lines = [[(self.style(fighter.seat), head[: len(title)]), ("", head[len(title) :])], *rest]
        hands = [_names(fighter.in_hand(cards), ", ") for cards in (fighter.styles, fighter.bases)]
        piles = [f"discard 1 {_names(fighter.discard_1)}", f"discard 2 {_names(fighter.discard_2)}"]
        if width >= FULL_WIDTH:
            room = width - 1 - len(" styles  ") - max(map(len, piles))
            if max(map(len, hands)) > room:
                piles = [pile.replace("discard", "out") for pile in piles]
            column = max(min(HAND, room), *map(len, hands))
            hands = [hand.ljust(column) for hand in hands]
            rows = [
                f" styles {hands[0]} {piles[0]}",
                f" bases  {hands[1]} {piles[1]}",
            ]
        else:
            rows = [f" styles {hands[0]}", f" bases  {hands[1]}", f" {', '.join(piles)}"]
        lines += [row for text in rows for row in wrapped(text, width, "", "   ")]
        if now := self._this_beat(fighter, sealed):
            lines += wrapped(f" {now}", width, self.style(fighter.seat), "   ")
        return lines

    def _this_beat(self, fighter: Fighter, sealed: tuple[Card, ...]) -> str:
        attack = fighter.attack
        parts = []
        if cards := sealed or attack.cards:
            status = "sealed " if sealed else ""
            parts.append(f"{status}{attack_name(cards)}: {figures(fighter, cards).text}")
        elif attack.priority:
            parts.append(f"{attack.priority:+} priority this beat")
        if antes := [token_count(token, attack.antes) for token in dict.fromkeys(attack.antes)]:
            parts.append(f"anted {', '.join(antes)}")
        if attack.antes or cards:
            parts += ["active"] * (fighter.seat == fighter.state.active)
        parts += ["stunned"] * attack.stunned + ["dodging"] * attack.dodging
        return "; ".join(parts)

    def heading(self) -> str:
        state = self.game.state
        return f"Beat {state.beat} of {BEATS}. " if state.beat else ""

    def menu(self, decision: Decision, width: int) -> list[Line]:
        """Attacks as a table of styles by bases, in place of twenty lines."""
        question = decision.question
        if not isinstance(question, AttackChoice):
            return super().menu(decision, width)
        columns: dict[Card, dict[Card, Line]] = {}
        finisher: list[Line] = []
        side = max(7, *(len(base.name) + 1 for base in question.me.bases))  # for the bases' names
        cell = min(max((width - 2 - side) // 4, 5), 17)
        for number, move in enumerate(decision.moves, 1):
            cards = question.attack(move)
            now = question.figures(move)
            if len(cards) == 1:
                label = f"{number:2}) {question.text(move)}"
                finisher = wrapped(f"{label}  {now.text}", width, "move", "    ")
                continue
            power = "-" if now.power is None else now.power
            span = range_text(now.range) if now.range else "-"
            short = f"{span}/{power}/{now.priority}/{now.guard}" * (width >= FULL_WIDTH)
            columns.setdefault(cards[0], {})[cards[1]] = [
                ("move", f"{number:2}) "),
                ("", short.ljust(cell - 4)),
            ]
        indent = " " * (side + (5 if width >= FULL_WIDTH else 2))
        names = "".join(style.name[: cell - 1].ljust(cell) for style in columns)
        top: Line = [("move", indent + names.rstrip())]
        rows: list[Line] = [
            [
                ("move", f" {base.name:{side}}"),
                *(part for cells in columns.values() for part in cells[base]),
            ]
            for base in next(iter(columns.values()))
        ]
        return [top, *rows, *finisher]

    def legend(self, decision: Decision, width: int) -> str:
        if decision.moves[0][0] in ("marker", "go"):
            return "Type a move. A number alone means that entry in the list, not that space."
        if isinstance(decision.question, SetUpChoice) and not decision.picks:
            return "Type a number. Any will do: discards soon come back."
        if not isinstance(decision.question, AttackChoice):
            return super().legend(decision, width)
        if width < FULL_WIDTH and not DISPLAY.plain:
            return "Type a number to see its figures."
        me, how = decision.question.me, "Type a number, or a style and a base."
        key = "Figures are " + ("as printed" if DISPLAY.plain else "range/power/priority/guard")
        if me.own_tokens and any(style.blank_if for style in me.styles):
            return f"{key}, with a {me.own_tokens[0].name} anted. Type a number."
        return how if DISPLAY.plain else f"{key}. {how}"


BOARD = BattleCONBoard
