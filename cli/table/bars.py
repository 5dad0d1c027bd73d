"""The rows around the board: the heading, the question with its buttons, and the keys."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from facedown.cli.scene.card_faces import Look
from facedown.cli.scene.parts import Key, Scene
from facedown.cli.table.pointer import Button, Options, Spot
from facedown.cli.terminal.canvas import Canvas, Rect, rows_of, shortened, width_of
from facedown.cli.terminal.console import HURRY_SECONDS, Panel
from facedown.cli.terminal.styled import Line, cells

_KEY_NAMES = {"escape": "Esc", "left": "←", "right": "→", "arrows": "←↑↓→", "c-c": "Ctrl-C"}
_LONGEST_BUTTON = 44
_FIRST_KEY = 14  # columns


def draw_heading(canvas: Canvas, scene: Scene, panel: Panel, corner: str) -> None:
    canvas.fill(Rect(0, 0, canvas.width, 1))
    right: Line = [("faint", f"{corner} " * bool(corner))]
    if panel.deadline:
        hurry = panel.seconds <= HURRY_SECONDS and panel.question is not None
        right += [("", " "), ("on-red move" if hurry else "move", f" {panel.clock}{'!' * hurry} ")]
    left: Line = [("on-grey move", f" {scene.title or 'facedown'} "), ("move", f"  {scene.turn}  ")]
    now: Line = [("mine", f"[{scene.phase}]" * bool(scene.phase))]
    phases: Line = []
    for phase in scene.phases if scene.phase in scene.phases else ():
        phases += [
            ("faint", " · " * bool(phases)),
            *(now if phase == scene.phase else [("faint", phase)]),
        ]
    room = canvas.width - width_of(right)
    left += phases if 0 < width_of(phases) < room - width_of(left) else now
    canvas.line(Rect(0, 0, room - 1, 1), left)
    canvas.line(Rect(room, 0, width_of(right), 1), right)


class QuestionBar(NamedTuple):
    """The question and the buttons, laid out from row 0."""

    status: Sequence[str]
    buttons: list[tuple[Key, Rect, Line]]
    rows: int


def question_bar(status: str, options: Options, width: int) -> QuestionBar:
    """A few options that are on the table are listed too, since that teaches their numbers."""
    is_short = len(options) <= 6 and all(len(choices) == 1 for choices in options.values())
    faces: list[tuple[Key, Line]] = []
    for key, (choice, *_) in options.items():
        if isinstance(key, Button) or (is_short and choice.number and not choice.is_careful):
            label = shortened(choice.label or choice.line, _LONGEST_BUTTON)
            faces.append((key, [("faint", f"{choice.number} " * bool(choice.number)), ("", label)]))
    if sum(width_of(face) + 3 for _, face in faces) > width:
        faces = [(key, face) for key, face in faces if isinstance(key, Button)]
    numbers = sorted(int(number) for _, [(_, number), _] in faces if number)
    if numbers != [*range(1, len(numbers) + 1)]:  # a few out of many would look arbitrary
        faces = [(key, [("", ""), label]) for key, (_, label) in faces]
    rows = rows_of(status, width - 2)[:4] or ("",)
    buttons, x, y = [], 1, len(rows)
    for key, face in faces:
        size = width_of(face) + 2
        if x + size > width - 10 * (sum(width_of(each) + 3 for _, each in faces) > width):
            x, y = 1, y + (x > 1)
        buttons.append((key, Rect(x, y, size, 1), face))
        x += size + 1
    return QuestionBar(rows, buttons, y + 1)


def draw_question(
    canvas: Canvas, where: Rect, bar: QuestionBar, focus: Key, look_of: Callable[[Key], Look]
) -> list[Spot]:
    """Buttons beyond the rows that there are go on further pages, which follow the focus."""
    canvas.lines(where.inset(1, 0), [[("move", row)] for row in bar.status])
    first, each = len(bar.status), max(where.height - len(bar.status), 1)
    pages = [(rect.y - first) // each for _, rect, _ in bar.buttons]
    page = next((p for p, (key, _, _) in zip(pages, bar.buttons, strict=True) if key == focus), 0)
    spots = []
    for its, (key, rect, (number, (_, label))) in zip(pages, bar.buttons, strict=True):
        rect = rect._replace(y=where.y + rect.y - page * each)
        if its != page:
            edge = (
                Rect(0, where.y + first, 1, 1)
                if its < page
                else Rect(where.right, where.bottom - 1, 1, 1)
            )
            spots.append(Spot(key, edge, is_hidden=True))
            continue
        look = look_of(key)
        style = "focus" if look.is_focused else "changed" if look.is_advised else "option"
        left, right = "><" if look.is_focused else "[]"
        canvas.text(rect.x - 1, rect.y, "★" * look.is_advised, "changed")
        digits = (style if look.is_focused else number[0], number[1])
        canvas.line(rect, [(style, left), digits, (style, label), (style, right)])
        starred = int(look.is_advised)
        spots.append(Spot(key, rect._replace(x=rect.x - starred, width=rect.width + starred)))
    if hidden := [key for p, (key, _, _) in zip(pages, bar.buttons, strict=True) if p != page]:
        more = Rect(where.right - 10, where.bottom - 1, 10, 1)
        canvas.line(more, [("faint flavour", f"+{len(hidden)} more")])
        later = [key for p, (key, _, _) in zip(pages, bar.buttons, strict=True) if p > page]
        spots.append(Spot(More((later or hidden)[0]), more))
    return spots


class More(NamedTuple):
    """The key of a count of things that are out of view, which brings this one into view."""

    following: Key


def draw_keys(canvas: Canvas, keys: Sequence[tuple[str, str]]) -> list[tuple[Rect, str]]:
    """Each key that applies, with what it does. Returns where each can be clicked."""
    named = [
        (key, _KEY_NAMES.get(key, key.title() if key[1:] else key), text) for key, text in keys
    ]
    while (
        named
        and (used := sum(cells(name + (text or "back")) + 3 for _, name, text in named) + 1)
        >= canvas.width
    ):
        named.remove(next((each for each in named if each[0] in ("tab", "arrows")), named[-1]))
    x, y, spots = 1, canvas.height - 1, []
    for key, name, text in named:
        is_sending = text == "send"
        line = [
            ("on-green move" if is_sending else "mine", name),
            ("on-green move" if is_sending else "", f" {text}"),
        ]
        if not text:  # it keeps its place while it does nothing
            line = [("", " " * len(f"{name} back"))]
        spots.append((Rect(x, y, width_of(line), 1), key))
        end = canvas.line(spots[-1][0], line) + 2 + (used + len(named) < canvas.width)
        x = max(end, _FIRST_KEY * (key in ("enter", "arrows")))  # so that the others stay put
    return spots
