"""Puts one whole picture together, and notes where everything in it can be pointed at."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from facedown.cli.scene.card_faces import Look
from facedown.cli.scene.changes import Changes
from facedown.cli.scene.layout import Placed, layout_for, place
from facedown.cli.scene.needs import need
from facedown.cli.scene.painting import paint
from facedown.cli.scene.parts import Card, Key, Zone, parts_in
from facedown.cli.table import bars
from facedown.cli.table.pane import Inspected, draw_pane
from facedown.cli.table.pointer import (
    Button,
    Options,
    Spot,
    in_reading_order,
    is_ready,
    neighbour,
    options_after,
    sole_choice,
)
from facedown.cli.table.sight import Path, Sight, Trial
from facedown.cli.table.story import Entry, Story
from facedown.cli.terminal.canvas import Canvas, Rect, rows_of
from facedown.cli.terminal.styled import Line, cells

_FIXED_ROWS = 3  # the heading, the typed line and the keys
_MOST_BUTTON_ROWS = 4


@dataclass(frozen=True)
class Attention:
    """Where the player is looking, and what they are trying."""

    path: Path = ()
    focus: Key = None
    trial: Trial = field(default_factory=Trial)
    reading: Sequence[Line] = ()
    played: Card | None = None
    hover: Key = None


class Window:
    """It can be pointed at as soon as it is made. The rest of the drawing is only to show it."""

    def __init__(
        self, width: int, height: int, sight: Sight, attention: Attention, changes: Changes
    ) -> None:
        self.sight, self._attention, self._changes = sight, attention, changes
        self.canvas, self._scene = Canvas(width, height), attention.trial.scene or sight.scene
        self.sends_on_enter = attention.trial.is_move
        panel, bar_rows = sight.panel, 2
        status = f"{panel.legend}\n{panel.status}" if panel.absence else panel.status
        for _ in range(2):  # the buttons depend on what the board can show, and take its rows
            self.body = Rect(0, 1, width, height - _FIXED_ROWS - bar_rows)
            self.layout = layout = layout_for(self._scene, width, self.body.height)
            self.placed = place(layout, self.body, attention.focus, changes)
            self.options = self._options(self.placed)
            self._bar = bars.question_bar(status, self.options, width)
            spare = max(self.body.height - need(layout, width).least, 0)
            first = len(self._bar.status) + 1
            wanted = max(
                min(self._bar.rows, first - 1 + _MOST_BUTTON_ROWS, bar_rows + spare), first
            )
            if wanted == height - _FIXED_ROWS - self.body.height:
                break
            bar_rows = wanted
        self._barred = sight.asked.barred(attention.path)
        self.spots = self._spots()
        self._draw_question()

    def _options(self, placed: Placed) -> Options:
        on_table = {each.card.key for each in placed.cards if each.form != "lost"}
        on_table |= {box.key for _, box in placed.boxes}
        return options_after(self._attention.path, self.sight.asked.choices, on_table)

    def _spots(self) -> list[Spot]:
        spots = [Spot(box.key, rect) for rect, box in self.placed.boxes if box.key in self.options]
        for rect, card, form, _ in self.placed.cards:
            spots.append(
                Spot(bars.More(card.key) if form == "more" else card.key, rect, form == "hidden")
            )
        return spots

    def _look(self, key: Key) -> Look:
        attention, changed = self._attention, self._changes.cards
        is_open = is_ready(key, self.options)
        return Look(
            is_focused=key == attention.focus,
            is_offered=key in self.options,
            is_option=is_open,
            is_picked=key in attention.path or key in attention.trial.picked,
            is_advised=key in self.sight.advised and key in self.options,
            barred="" if is_open else self._barred.get(key, ""),
            is_changed=key in changed,
            was=changed.get(key),
        )

    def _draw_question(self) -> None:
        canvas, attention, panel = self.canvas, self._attention, self.sight.panel
        bar = Rect(0, self.body.bottom, canvas.width, canvas.height - 2 - self.body.bottom)
        buttons = bars.draw_question(canvas, bar, self._bar, attention.focus, self._look)
        self.spots += [s for s in buttons if isinstance(s.key, Button | bars.More)]
        self.labels = [spot for spot in buttons if not spot.is_hidden]
        last = bar.row(bar.height - 1).inset(1, 0)
        if attention.reading:
            canvas.fill(last)
            first, *rest = attention.reading
            canvas.line(last, [*first, *[("", " " * last.width)] * bool(rest)])
        elif not (panel.absence or buttons):
            canvas.line(last, [("faint", panel.legend)])

    def _inspected(self) -> Inspected | None:
        attention, trial = self._attention, self._attention.trial
        cards = self._scene.cards | {
            c.card.key: c.card for c in self.placed.cards if c.form == "lost"
        }
        for _, box in self.placed.boxes:
            if box.key is not None and box.about:
                cards.setdefault(box.key, Card(box.key, box.title.strip(), text=box.about))
        key = attention.focus if attention.hover is None else attention.hover
        # A button, or a bare place, is read with the card that led to it.
        led = [
            cards[each] for each in (*trial.picked, *attention.path, *trial.named) if each in cards
        ]
        card = cards.get(key) or trial.card or (led[-1] if led else None)
        if card is None and trial.preview:
            card = Card(None, "If you do")
        if card := card or attention.played or (None if self.sight.note else self._scene.about):
            reason = "" if key is None else self._look(key).barred
            card = card.in_full or card
            ahead = len(attention.path) + 1
            offers = [c.label or c.line for c in self.options.get(key, ()) if not c.path[ahead:]]
            is_fork = 0 < len(", ".join(offers)) < 45 and not sole_choice(key, self.options)
            is_fork &= len(offers) == len(self.options.get(key, ()))
            preview = trial.preview or [f"Pick it for: {', or '.join(offers)}."] * is_fork
            return Inspected(card, reason, preview, self.sight.explain(card), key is not None)
        return None

    def after_arrow(self, focus: Key, arrow: str) -> Key:
        """Once a move is begun, only what can come next is visited."""
        asked = self.sight.asked
        # A card that is drawn only for the move being tried would vanish as the focus reached it.
        fleeting = self._scene.cards.keys() - self.sight.scene.cards.keys() - self.options.keys()
        spots = [s for s in self.spots if not isinstance(s.key, bars.More)]
        spots = in_reading_order([spot for spot in spots if spot.key not in fleeting])
        options = [spot for spot in spots if spot.key in self.options]
        if options and (self._attention.path or asked.so_far):
            spots = options
        if any("left" in hotkey.keys for hotkey in asked.hotkeys):
            arrow = "left" if arrow == "up" else "right"  # so that two keys reach everything
        if any(spot.key == focus for spot in spots):
            beside, rows = neighbour(spots, focus, arrow), {s.key: s.rect.y for s in spots}
            # From an option, the way sideways passes over other rows that offer nothing.
            is_leaving = arrow in ("left", "right") and rows[beside] != rows[focus]
            if is_leaving and focus in self.options and len(options) > 1:
                return neighbour(options, focus, arrow)
            return beside
        keys = self.likeliest() or [spot.key for spot in options or spots]
        return keys[-1 if arrow in ("left", "up") else 0] if keys else None

    def likeliest(self) -> list[Key]:
        """The options that the focus starts at: what is advised, or else cards, or buttons."""
        keys = [spot.key for spot in in_reading_order(self.spots) if spot.key in self.options]
        ready = [key for key in keys if is_ready(key, self.options)]
        cards = [key for key in ready if not isinstance(key, Button)]
        is_browsing = not (self._attention.path or self.sight.asked.so_far)
        hands = [part for part in parts_in(self.layout) if isinstance(part, Zone) and part.is_hand]
        held = {card.key for hand in hands for card in hand.cards} if is_browsing else set()
        cards = [key for key in cards if key in held] or cards
        careful = [key for key in keys if not isinstance(key, Button)] * is_browsing
        return (
            [key for key in keys if key in self.sight.advised] or cards or careful or ready or keys
        )

    def draw_board(self, story: Story) -> None:
        if not (self._scene.layouts or self.sight.note):
            story.draw(self.canvas, self.body, is_alone=True)
            return
        paint(self.canvas, self.placed, self._look)
        pane, note = self.placed.pane, self.sight.note
        told = story if self.placed.has_story else None
        draw_pane(self.canvas, pane, self.body, told, self._inspected(), note)

    def draw_news(self, entry: Entry) -> None:
        """Over the top left corner, for when the story has no room to show it."""
        width = self.canvas.width * 3 // 4
        rows = rows_of(entry.text, width - 2)[:4]
        self.canvas.fill(Rect(0, 0, width, len(rows)), " ", "on-grey")
        self.canvas.lines(
            Rect(1, 0, width - 2, len(rows)), [[("on-grey move", row)] for row in rows]
        )

    def draw_edges(self, corner: str, keys: list[tuple[str, str]]) -> Rect:
        """Returns where the typed line goes."""
        canvas, sight, label = self.canvas, self.sight, self.sight.asked.so_far
        bars.draw_heading(canvas, self._scene, sight.panel, sight.corner or corner)
        self.keys = bars.draw_keys(canvas, keys)
        while cells(label) > canvas.width // 2:
            label = f"…{label[2:]}"
        prompt: Line = [("mine", " > "), ("option", label)]
        x = canvas.line(Rect(0, canvas.height - 2, canvas.width, 1), prompt)
        return Rect(x, canvas.height - 2, canvas.width - x, 1)
