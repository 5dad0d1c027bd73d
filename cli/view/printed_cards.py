"""A game's cards and decks as the table shows them, for use away from any match."""

from functools import partial

from facedown.cli.scene.parts import Card
from facedown.cli.station.drawn_cards import Faces
from facedown.cli.view.board import board_for
from facedown.cli.view.scene_builder import SceneBuilder, builder_for
from facedown.cli.view.table_view import explainer
from facedown.engines.cardsets.card_set import CardSet
from facedown.engines.cardsets.fields import BadCardSet
from facedown.engines.catalog import GAMES
from facedown.engines.game import Game, Unsupported


def blank_builder(game: Game) -> SceneBuilder:
    return builder_for(board_for(game.name)(game, 0, ("You", "Opponent")))


def printed_card(builder: SceneBuilder, name: str) -> Card:
    """A deck can name a card that its set no longer has."""
    card = builder.printed(name) or Card(name, name)
    return card.in_full or card


def faces_of(card_set: CardSet) -> Faces | None:
    """None for a set that the game's usual format cannot play. Its decks can still be built."""
    kind = GAMES[card_set.game]
    try:
        game = kind(kind.format_options(None, card_set) or {}, card_set, kind.rules_versions[-1])
    except (BadCardSet, Unsupported):
        return None
    return Faces(partial(printed_card, blank_builder(game)), explainer(game))
