"""The table's state, and what each key and click does to it.

Pointing only ever fills in the typed line, and whatever is entered leaves here as a typed line.
"""

import math
import time
from collections.abc import Callable
from dataclasses import replace

from facedown.cli.scene.changes import Changes, changes_between
from facedown.cli.scene.parts import Key, Scene
from facedown.cli.table import pointer
from facedown.cli.table.bars import More
from facedown.cli.table.page import MARGIN, Copyable, Page
from facedown.cli.table.playback import Playback, Step
from facedown.cli.table.pointer import Button
from facedown.cli.table.sight import Asked, Hotkey, Path, Sight, Trial
from facedown.cli.table.small_window import LEAST_HEIGHT, LEAST_WIDTH, draw_small_window
from facedown.cli.table.story import MOST_ENTRIES, NEWS, Entry, Story
from facedown.cli.table.window import Attention, Window
from facedown.cli.terminal.canvas import Canvas
from facedown.cli.terminal.console import Panel, Typed
from facedown.cli.terminal.frame import Frame, MouseAction

_ARROWS = ("left", "right", "up", "down")
_NOTHING = Typed("", None)
_WHEEL_ROWS = _LEAST_STORY_ROWS = 3
_NEWS_SECONDS, _DOUBLE_CLICK_SECONDS = 4, 0.3


class Table:
    def __init__(self, entered: Callable[[Typed], None], go_plain: Callable[[], None]) -> None:
        self.changed: Callable[[], None] = lambda: None
        self.story = Story()
        self.playback = Playback(self.story)
        self.sight = Sight()
        self.page: Page | None = None
        self.width, self.height = LEAST_WIDTH, LEAST_HEIGHT
        self._entered, self._go_plain = entered, go_plain
        self._before = Scene()  # at the player's last move
        self._typed = _NOTHING
        self._filled: Typed | None = None
        self._path: Path = ()
        self.focus: Key = None
        self._hover: Key = None
        self._clicked: Key = None  # by the last click, if nothing has been done since
        self._is_picking = False  # by pointing, so the next pick's first option is offered
        self._is_clicking = False
        self._window: Window | None = None  # as last laid out, unless anything has changed
        self._news: Entry | None = None  # the latest, until it has had time to be read
        self._news_at = self._enter_clicked_at = 0.0
        self._drawn: Window | None = None
        self._unbroken: tuple[int, str] | None = None
        self._hover_options: pointer.Options = {}  # as last laid out
        self._copyable: Copyable | None = None
        self._is_copying, self._clipboard = False, ""
        self._rings, self._corner = False, ""

    # What its owner does.

    def show(self, sight: Sight) -> None:
        if sight.note and not self.sight.note:
            self.focus = self._hover = None  # or the inspector would crowd it out
        before, self.sight = self.sight.panel.question, sight
        is_leisurely = sight.panel.timer and sight.panel.seconds > 60
        if sight.panel.deadline and sight.panel.question is not None and not is_leisurely:
            self.playback.skip()  # the player's clock is running
        self._touch()
        if sight.panel.question != before:
            self._path, self._clicked = (), None
            if before is not None:
                self.focus = None
            if self._typed.is_pointed:
                self.fill("")
            # After a click, a list that may end here waits for the next.
            may_end = any("f2" in hotkey.keys for hotkey in sight.asked.hotkeys)
            if self._is_picking and sight.asked.so_far and not (may_end and self._is_clicking):
                self._focus_first()
            self._is_picking = False

    def show_corner(self, text: str) -> None:
        self._corner = text
        self._touch()

    def play(self, step: Step) -> None:
        self.playback.add(step)
        self._touch()

    def tell(self, entry: Entry) -> None:
        self.story.add(entry)
        if entry.style in NEWS:
            self._news, self._news_at = entry, time.monotonic()
        self._touch()

    def open(self, page: Page) -> None:
        self.page = page
        self._touch()

    def offer_for_copying(self, copyable: Copyable | None, *, at_once: bool = False) -> None:
        self._copyable, self._is_copying = copyable, at_once
        self._touch()

    def mark_move(self, scene: Scene) -> None:
        """Whatever differs from this scene is marked from now on."""
        self._before, self.story.read, self.playback.played = scene, len(self.story.entries), None
        self.story.to_end()
        self._touch()

    def ring(self) -> None:
        self._rings = True
        self._touch()

    def fill(self, line: str, *, is_pointed: bool = True) -> None:
        question = self.sight.panel.question if line else None
        self._typed = self._filled = Typed(line, question, is_pointed and bool(line))
        self._touch()

    def suggest(self, line: str) -> None:
        """One that ends in a space is for the player to finish."""
        self._path, self.focus = (), None
        self.fill(line, is_pointed=not line.endswith(" "))

    @property
    def is_too_small(self) -> bool:
        return self.width < LEAST_WIDTH or self.height < LEAST_HEIGHT

    @property
    def is_typing(self) -> bool:
        return bool(self._typed.text) and not self._typed.is_pointed

    def _touch(self) -> None:
        self._window = None
        self.changed()

    # What the screen asks.

    def take_filled(self) -> Typed | None:
        filled, self._filled = self._filled, None
        return filled

    def complete(self, line: str) -> list[str]:
        return self.sight.asked.complete(line)

    def would_send(self, typed: Typed) -> bool:
        self._notice(typed)
        return not (self.is_too_small or self.page) and self.window.sends_on_enter

    def draw(self, width: int, height: int, typed: Typed) -> Frame:
        if (width, height) != (self.width, self.height) or self.playback.is_behind:
            self.width, self.height, self._window = width, height, None
        self._notice(typed)
        self.playback.advance()
        panel = self._seen.panel
        left = panel.deadline - time.monotonic()
        tick = time.monotonic() + left % 1 + 0.01 if left > 0 else math.inf
        rings = self._rings and not self.playback.is_behind
        self._rings, redraw_at = self._rings and not rings, min(tick, self.playback.due)
        if self.is_too_small:
            canvas, over = Canvas(width, height), self._copyable if self._is_copying else None
            line = draw_small_window(canvas, panel, self.story, self.page or over)
            return Frame(canvas, line, panel.question, redraw_at, rings=rings)
        if self._drawn is not (window := self.window):  # or else only the clock has moved
            self._drawn, self._unbroken = window, self._draw_body(window)
        line, unbroken = window.draw_edges(self._corner, self._keys()), self._unbroken
        if self._news in self.story.in_view:
            self._news = None
        elif self._news:
            window.draw_news(self._news)
        clipboard, self._clipboard = self._clipboard, ""
        hotkeys = {key for hotkey in self.sight.asked.hotkeys for key in hotkey.keys}
        mouse = not self._is_copying
        return Frame(
            window.canvas,
            line,
            panel.question,
            redraw_at,
            hotkeys,
            mouse,
            rings,
            clipboard,
            unbroken,
        )

    def _draw_body(self, window: Window) -> tuple[int, str] | None:
        """Returns the row and the text of a command that runs over the window's edge."""
        unbroken, self.story.in_view, self.story.rows_shown = None, [], 0
        if self._is_copying and self._copyable:
            row, rest = self._copyable.draw(window.canvas, window.body)
            if rest.height > 2:
                self.story.draw(window.canvas, rest, is_alone=True)
            if len(self._copyable.command) > self.width and rest.height >= 0 and not self.page:
                unbroken = row, self._copyable.command
        else:
            window.draw_board(self.story)
        if self.page:
            self.page.draw(window.canvas, window.body)
            self.story.in_view = []
        return unbroken

    def press(self, key: str, typed: Typed) -> None:
        self._notice(typed)
        self._clicked, self._is_clicking = None, False
        self._attend()
        self._press(key)
        self._touch()

    def point(self, action: MouseAction, x: int, y: int, typed: Typed) -> bool:
        self._notice(typed)
        if self.is_too_small:
            return False
        if action == "hover":
            before, self._hover = self._hover, None if self.page else self._key_at(x, y)
            if before == self._hover:
                return False
        elif action == "click":
            self._click(x, y)
        elif action == "right click":
            self._clicked = None
            self._press("escape")
        else:
            (self.page or self.story).scroll(_WHEEL_ROWS * (1 if action == "scroll down" else -1))
        self._touch()
        return True

    # What is in view.

    @property
    def _seen(self) -> Sight:
        if not self.playback.is_behind:
            return self.sight
        waiting = Panel(status="Playing out the turn.", legend="Any key skips to the end.")
        asked = Asked(hotkeys=self.sight.asked.hotkeys)
        return replace(self.sight, scene=self.playback.scene, panel=waiting, asked=asked, note=None)

    @property
    def window(self) -> Window:
        if self._window is None:
            sight, trial = self._seen, self._trial(self._typed.text)
            is_typing, focus = self.is_typing, self.focus
            if self._typed.text and (is_typing or focus is None):
                focus = trial.named[-1] if trial.named else Button(self._typed.text)
            if self._hover is not None and self._hover in (options := self._hover_options):
                hovered = self._trial(pointer.line_for(self._hover, options), self._hover)
                trial = hovered._replace(is_move=trial.is_move, picked=trial.picked)
            elif self._hover is not None:
                trial = trial._replace(preview=(), card=None)
            reading = sight.asked.reading(self._typed.text, self.width - 1) if is_typing else ()
            attention = Attention(
                self._path, focus, trial, reading, self.playback.played, self._hover
            )
            changes = (
                changes_between(self._before, sight.scene) if self._before.layouts else Changes()
            )
            self._window = Window(self.width, self.height, sight, attention, changes)
            self._hover_options = self._window.options
        return self._window

    def _trial(self, line: str, key: Key = None) -> Trial:
        key = self.focus if key is None else key
        pointed = self._path if key is None or isinstance(key, Button) else (*self._path, key)
        return self._seen.asked.trial(line, pointed)

    def _keys(self) -> list[tuple[str, str]]:
        asked, options = self._seen.asked, self.window.options
        if self.page and not self.page.is_refusal and not self.is_typing:
            keys = [("escape", "close")]
        else:
            enter = "send" if self.window.sends_on_enter else "pick" * (self.focus in options)
            keys = [("enter", enter or "go")] if enter or self._typed.text else []
            keys += [("arrows", "point")] * bool(self.window.spots and not keys)
            can_go_back = self._typed.text or self._path or asked.so_far or self._is_copying
            can_go_back = can_go_back or any("escape" in each.keys for each in asked.hotkeys)
            keys += [("escape", "back" * bool(can_go_back))] * bool(self.sight.scene.layouts)
        if any("left" in hotkey.keys for hotkey in asked.hotkeys):
            keys = []  # a replay's own keys fill the row
        keys += [(hotkey.keys[0], hotkey.label) for hotkey in asked.hotkeys if hotkey.label]
        keys += [("f5", "copy")] * bool(self._copyable)
        return keys + [("tab", "complete")] * bool(asked.choices)

    # Input.

    def _notice(self, typed: Typed) -> None:
        """Typing puts the pointer away."""
        if self._filled is None and typed.text != self._typed.text:
            self._typed, self._window = typed, None
            self._attend()
            self._path, self.focus, self._hover, self._clicked = (), None, None, None
            self.playback.skip()
            if self.page and self.page.is_refusal:
                self.page = None
        elif self._filled is None and typed != self._typed:
            self._typed, self._window = typed, None

    def _attend(self) -> None:
        """At each key or click, which also puts away news that has been up for a while."""
        if self._hover is not None:
            self._hover = self._window = None
        if time.monotonic() > self._news_at + _NEWS_SECONDS:
            self._news = None

    def _press(self, key: str) -> None:
        was_behind, page = self.playback.is_behind, self.page
        if was_behind:
            self.playback.skip()
            self._window = None
        if self.is_too_small:
            if key == "enter" and self.is_typing:
                self.page = None
                self._enter_line()
            elif key == "enter":
                self._go_plain()
        elif page and not page.is_refusal and key in ("up", "down", "pageup", "pagedown"):
            (page.scroll if key in _ARROWS else page.turn_page)(-1 if key.endswith("up") else 1)
        elif page and (key == "escape" or (key == "enter" and not self.is_typing)):
            self.page = None
        elif not (was_behind and key in ("enter", "escape") and not self._typed.text):
            self.page = None
            self._act_on(key)

    def _act_on(self, key: str) -> None:
        hotkey = next((each for each in self.sight.asked.hotkeys if key in each.keys), None)
        if hotkey and not (key in ("enter", "escape") and self._typed.text):
            self._use(hotkey)
        elif key == "enter":
            self._enter()
        elif key == "escape":
            self._back()
        elif key in _ARROWS:
            self.point_at(self.window.after_arrow(self.focus, key))
        elif key == "pageup" and self.story.rows_shown < _LEAST_STORY_ROWS:
            self.page = Page("Story", self.story.tail(self.width - MARGIN, MOST_ENTRIES) or [[]])
            self.page.scroll(MOST_ENTRIES)
        elif key in ("pageup", "pagedown"):
            self.story.turn_page(-1 if key == "pageup" else 1)
        elif key == "f5" and self._copyable:
            self._is_copying, self._clipboard = True, self._copyable.command

    def _use(self, hotkey: Hotkey) -> None:
        if hotkey.is_entered:
            self._entered(Typed(hotkey.line, self.sight.panel.question))
        else:
            self.suggest(hotkey.line)

    def _enter(self) -> None:
        options, typed = self.window.options, self._typed
        choice = pointer.sole_choice(self.focus, options)
        if self.focus in options and not choice:
            self._path, self.focus = (*self._path, self.focus), None
            self._window = None
            self._focus_first()
        elif choice and typed.text != choice.line:
            self.fill(choice.line)
        elif self.is_typing and (whole := self._trial(typed.text).completion):
            self.suggest(whole)
        elif typed.text:
            self._enter_line()
        elif len(options) == 1 or self.sight.advised:
            self._focus_first()

    def _enter_line(self) -> None:
        typed = self._typed
        self._is_picking = typed.is_pointed
        self._path, self.focus = (), None
        self.fill("")
        self._entered(typed)

    def _back(self) -> None:
        if self._is_copying and self.sight.scene.layouts:
            self._is_copying = False
        elif self._path:
            *path, key = self._path
            self._path, self._window = tuple(path), None
            self.point_at(key)
        elif self._typed.text and not (self._typed.is_pointed and self.sight.asked.so_far):
            self.focus = None
            self.fill("")
        elif self.sight.asked.so_far:
            self.fill("back")
            self._enter_line()
        else:
            self.focus = None

    def point_at(self, key: Key) -> None:
        self.focus = key
        self.fill(pointer.line_for(key, self.window.options))

    def _focus_first(self) -> None:
        self.point_at(next(iter(self.window.likeliest()), None))

    def _key_at(self, x: int, y: int) -> Key:
        """An option comes before a card that only lies in it."""
        window = self.window
        spots = [spot for spot in (*window.spots, *window.labels) if not spot.is_hidden]
        keys = [spot.key for spot in reversed(spots) if spot.rect.holds(x, y)]
        return next((key for key in keys if key in window.options), keys[0] if keys else None)

    def _is_double_click(self) -> bool:
        """The first click of two may have turned "Enter pick" into "Enter send"."""
        before, sends = self._enter_clicked_at, self.window.sends_on_enter
        self._enter_clicked_at = 0 if sends else time.monotonic()
        return sends and time.monotonic() < before + _DOUBLE_CLICK_SECONDS

    def _click(self, x: int, y: int) -> None:
        """A move is sent only by a second click on the same thing, or by a click on Enter."""
        again, self._clicked, self._is_clicking = self._clicked, None, True
        if self.page and self.page.is_refusal and y >= self.window.body.bottom:
            self.page = None  # it does not cover the buttons
        self._attend()
        if y == self.height - 1:
            self.window.draw_edges("", self._keys())
            for rect, name in self.window.keys:
                if rect.holds(x, y) and not (name == "enter" and self._is_double_click()):
                    self._press(name)
        elif self.page or self.playback.is_behind:
            self.page = None
            self.playback.skip()
        elif isinstance(key := self._key_at(x, y), More):
            self.point_at(key.following)
        elif key is not None:
            self.point_at(key)
            self._clicked = key
            if key in self.window.options and (key == again or not self.window.sends_on_enter):
                self._clicked = None
                self._enter()
