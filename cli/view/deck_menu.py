"""Decks or fighters as a list to point at, each with a preview."""

from collections.abc import Sequence
from dataclasses import replace

from facedown.cli.scene.parts import Box, Card, Listing, Scene
from facedown.cli.table.sight import Choice, Path, Trial
from facedown.cli.view.asked_move import HINT, Waiting
from facedown.cli.view.scene_builder import SceneBuilder
from facedown.engines.decision import Decision


class DeckMenu(Waiting):
    def __init__(
        self,
        builder: SceneBuilder,
        decision: Decision,
        saved: Sequence[str],
        commands: dict[str, str],
    ) -> None:
        game, starters = builder.game, builder.deck_cards()
        cards = [starters[move] for move in decision.moves]
        cards += [Card(("saved", name), name, text="One of your saved decks.") for name in saved]
        lines = [*decision.texts, *(f"deck {name}" for name in saved)]
        choices = [
            Choice(line, (card.key,), number=number * (number <= len(decision.moves)))
            for number, (line, card) in enumerate(zip(lines, cards, strict=True), 1)
        ]
        super().__init__(commands, choices)
        self.hotkeys = [*[HINT] * ("hint" in commands), *self.hotkeys]
        numbered = [
            replace(card, name=f"{c.number or ' '} {card.name}")
            for card, c in zip(cards, choices, strict=True)
        ]
        listing = Listing("decks", numbered, stretches=True, is_spaced=True)
        layout = Box(f"{game.deck_word.title()}s", listing)
        self.scene = Scene(game.title, [layout], "Set-up", about=builder.goal_card())

    def trial(self, line: str, pointed: Path) -> Trial:
        found = super().trial(line, pointed)
        typed = line.strip().lower()
        by_name = [
            c.path
            for c in self.choices
            if typed and c.line.partition(" ")[2].lower().startswith(typed)
        ]
        named = found.named or next(iter(by_name), ())
        return found._replace(
            named=named, is_move=any(typed == c.line.lower() for c in self.choices)
        )
