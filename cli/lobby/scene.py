"""Lays one of the lobby's lists on the table, with the preview of the row that is pointed at."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from facedown.cli.lobby import banner, preview_cards
from facedown.cli.lobby.rows import Preview, RowList
from facedown.cli.scene.parts import Box, Card, Columns, Drawing, Listing, Pane, Rows, Scene

_EMPTY = Drawing(lambda canvas, where: None, stretches=True)
_PANE_ROWS = 11


def scene_of(shown: RowList, trail: Sequence[str], at: int | None, preview: Preview) -> Scene:
    """A row's key is its place in the list."""
    cards = []
    for key, row in enumerate(shown.rows):
        card = Card(key, row.name, row.colour, figures=row.figures, text=row.text)
        facts = tuple(preview.facts) * (key == at)
        in_full = replace(card, facts=facts, text=row.text * (not facts))
        name = row.name if shown.reads else f"{key + 1} {row.name}"
        cards.append(replace(card, name=name, in_full=in_full))
    close, spaced = (
        Box(shown.title, Listing("rows", cards, is_spaced=each)) for each in (False, True)
    )
    if shown.has_banner:
        top = Drawing(banner.draw_banner, banner.GOOD_ROWS, banner.MOST_ROWS, stretches=True)
        pane, margin = Pane(8, has_story=False), replace(_EMPTY, stretches=False)
        large = Columns([margin, spaced, pane, margin], [5, 12, 1, 5])
        middling = Columns([margin, close, pane, margin], [1, 6, 1, 1])
        layouts = [
            Rows([top, large, _EMPTY], least_width=160, least_height=42),
            Rows([top, middling, _EMPTY], least_width=110, least_height=28),
            Rows([top, Columns([close, pane])]),
        ]
    else:
        drawing = partial(preview_cards.draw_preview, preview)
        below = Drawing(drawing, preview_cards.GOOD_ROWS, stretches=True)
        pane = Pane(_PANE_ROWS, has_story=False)
        layouts = [
            Rows([Columns([spaced, pane]), below], least_height=2 * len(cards) + 22),
            Rows([Columns([close, pane], most_rows=max(_PANE_ROWS, len(cards) + 2)), below]),
        ]
    about = Card(None, shown.title, text=shown.about or "Point at a row to read about it.")
    return Scene("", layouts, phases=trail, phase=trail[-1] * (len(trail) > 1), about=about)
