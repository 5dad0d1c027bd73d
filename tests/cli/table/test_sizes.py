"""The fullest boards, at any size from 80 by 24."""

from itertools import combinations
from random import Random

import pytest
from prompt_toolkit.utils import get_cwidth

from facedown.cli.scene.parts import cards_in, parts_in
from facedown.cli.table.bars import More
from facedown.cli.table.page import Page
from facedown.cli.table.story import Entry

from support.pointing import arrows_to
from support.tables import PLAYED, Seated, fullest
from support.thorough import sampled

NAMES = ("漢字" * 16, "W" * 32)
_RANDOM = Random(1)
SIZES = [(80, 24), (200, 55), (80, 60), (250, 24)]
SIZES += sampled([(_RANDOM.randint(80, 220), _RANDOM.randint(24, 60)) for _ in range(200)], 12)


def overlap(a, b):
    return a.x < b.right and b.x < a.right and a.y < b.bottom and b.y < a.bottom


@pytest.mark.slow
@pytest.mark.parametrize("game", PLAYED)
def test_every_card_has_a_place_of_its_own_and_every_frame_is_whole(game):
    seated = fullest(game, names=NAMES)
    for seated.size in SIZES:
        canvas, body = seated.draw(), seated.table.window.body
        assert {get_cwidth("".join(row)) for row in canvas.characters} == {seated.size[0]}
        layout, placed = seated.table.window.layout, seated.table.window.placed
        keys = {each.card.key for each in placed.cards}
        for part in parts_in(layout):
            assert {card.key for card in cards_in(part)} <= keys, (seated.size, part)
        rects = [each.rect for each in placed.cards if each.form != "hidden"] + [placed.pane]
        assert all(body.holds(r.x, r.y) and body.holds(r.right - 1, r.bottom - 1) for r in rects)
        assert not any(overlap(*pair) for pair in combinations(rects, 2)), seated.size
        for rect, _ in placed.boxes:
            sides = {
                canvas.characters[y][rect.right - 1] for y in range(rect.y + 1, rect.bottom - 1)
            }
            assert sides <= {*"│┃║"}, (seated.size, seated.text)


@pytest.mark.slow
@pytest.mark.parametrize("size", [(80, 24), (120, 36)])
@pytest.mark.parametrize("game", PLAYED)
def test_the_arrows_reach_every_card_and_the_pane_reads_all_of_its_text(game, size):
    seated = fullest(game, size=size, names=NAMES)
    seated.draw()
    window, cards = seated.table.window, seated.table.sight.scene.cards
    keys = {spot.key for spot in window.spots if not isinstance(spot.key, More)}
    assert keys <= arrows_to(seated, object()).keys()
    for key in keys & cards.keys():
        seated.table.point_at(key)
        assert set((cards[key].in_full or cards[key]).text.split()) <= set(seated.words), (
            cards[key],
            seated.text,
        )


def test_a_smaller_window_says_so_and_loses_nothing():
    seated = Seated("keeps").type("deck war")
    whole, seated.size = seated.text, (79, 24)
    assert "This window is 79 by 24, and the table needs 80 by 24." in seated.text
    seated.table.tell(Entry("<Bo> hello", "chat"))
    seated.table.open(Page("", [[("", "That is no move.")]], "refusal"))
    assert "plain lines.\n\n<Bo> hello\nThat is no move.\nChoose your deck." in seated.text
    seated.table.story.entries, seated.table.page = [], None
    for seated.size in [(1, 1), (2, 30), (200, 2)]:
        assert seated.draw().width == seated.size[0]
    seated.size = (80, 24)
    assert seated.text.splitlines()[1:] == whole.splitlines()[1:]
