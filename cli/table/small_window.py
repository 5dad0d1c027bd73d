"""What is shown in place of the table, in a window that is too small for it."""

from facedown.cli.table.page import Copyable, Page
from facedown.cli.table.story import Story
from facedown.cli.terminal.canvas import Canvas, Rect, paragraph
from facedown.cli.terminal.console import Panel
from facedown.cli.terminal.styled import Line

LEAST_WIDTH, LEAST_HEIGHT = 80, 24


def draw_small_window(
    canvas: Canvas, panel: Panel, story: Story, over: Page | Copyable | None
) -> Rect:
    """Returns where the typed line goes. The question gets its rows first, and the story last."""
    width, height = canvas.width, canvas.height
    text = (
        f"This window is {width} by {height}, and the table needs {LEAST_WIDTH} by {LEAST_HEIGHT}. "
        "Make it larger, or press Enter to go on in plain lines."
    )
    clock = f" ({panel.clock})" * bool(panel.deadline)
    asked = paragraph(
        f"{panel.legend * panel.absence}\n{panel.status}{clock}".strip(), width, "move"
    )
    notice: list[Line] = [*paragraph(text, width, "notice"), []]
    room = max(height - 1 - len(notice) - len(asked), 0)
    shown = over.rows(width)[:room] if over else []
    rows = notice + story.tail(width, room - len(shown)) + shown + asked
    canvas.lines(Rect(0, 0, width, height - 1), rows[max(len(rows) - height + 1, 0) :])
    x = canvas.text(0, height - 1, "> " * (width > 4))
    return Rect(x, height - 1, width - x, 1)
