"""A muster at the full-screen table."""

import pytest

from facedown.cli.view.board import board_for
from facedown.cli.view.scene_builder import builder_for
from facedown.engines.muster.checker import power_text
from facedown.engines.muster.game import Opened

from support.tables import NAMES, Seated, open_table


def test_each_deck_is_previewed_with_its_power_and_the_format():
    seated = Seated("muster", (120, 36)).press("down")
    assert "Deck Power" in seated.text
    assert f'Format "{seated.game.format.name}"' in seated.text


def test_a_sealed_deck_is_shown_only_to_its_owner():
    table = open_table("muster", 1)
    name, answer = next(iter(table.game.decks().items()))
    table.answer(0, answer)

    def names(seat):
        builder = builder_for(board_for("muster")(table.game, seat, NAMES))
        cards = builder.scene(table.secrets(seat)).cards.values()
        return {card.name for card in cards} - {"Format"}

    assert names(0) == set(table.game.card_set.decks[name].counts)
    assert names(1) == set()


@pytest.mark.parametrize("size", [(80, 24), (200, 55)])
def test_both_decks_are_opened_with_their_power_and_their_cards_can_be_read(size):
    seated = Seated("muster", size).press("down", "enter")
    first, second = (event for event in seated.game.events if isinstance(event, Opened))
    for who, event in (("You", first), ("Bo", second)):
        assert f"{who}: {event.deck}" in seated.text
        assert f"│Deck Power {power_text(event.power)}" in seated.text
    assert "Offense" not in seated.text
    assert "Offense" in seated.press("down", "down").text
