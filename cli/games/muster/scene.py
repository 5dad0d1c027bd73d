"""The table of a muster: the Format, the sealed deck, and then both decks opened."""

from dataclasses import replace

from facedown.cli.scene import parts
from facedown.cli.scene.parts import (
    Box,
    Columns,
    Key,
    Listing,
    Mark,
    Part,
    Rows,
    Scene,
    Strip,
    Text,
    Zone,
)
from facedown.cli.terminal.styled import Line
from facedown.cli.view.scene_builder import SceneBuilder, Trying
from facedown.engines.game import OpenedDeck, Secrets
from facedown.engines.muster.cards import Card, Rank
from facedown.engines.muster.checker import field, power_text
from facedown.engines.muster.game import Muster
from facedown.engines.muster.groups import Deck
from facedown.engines.muster.submission import from_move
from facedown.engines.questions import Move, Seat
from facedown.engines.wording import counted

PHASES = ("Seal", "Open")
_COLOURS = {
    Rank.ENLISTED: "green",
    Rank.LEADER: "teal",
    Rank.COMMANDER: "gold",
    Rank.HERO: "purple",
}


def _face(card: Card, key: Key) -> parts.Card:
    return parts.Card(key, card.name, _COLOURS[card.rank], card.rank.value, text=card.text)


class MusterScenes(SceneBuilder):
    game: Muster

    def scene(self, secrets: Secrets, trying: Trying | None = None) -> Scene:
        game = self.game
        decks: dict[Seat, Deck] = dict(enumerate(game.opened))
        if secrets.sealed and not decks:
            decks[self.seat] = from_move(secrets.sealed[0])[0]
        terms = parts.Card("format", "Format", text=game.describe_options().removeprefix("Format "))
        rules, seats = Listing("format", [terms]), (self.seat, 1 - self.seat)
        sides = [self._side(seat, decks.get(seat)) for seat in seats]
        layouts = [Rows([rules, Columns(boxes)]) for boxes in zip(*sides, strict=True)]
        return Scene(game.title, layouts, "", PHASES, PHASES[bool(game.opened)], self.goal_card())

    def _side(self, seat: Seat, deck: Deck | None) -> tuple[Box, Box]:
        """With the deck's groups, and as one list."""
        who, colour = self.board.who(seat), self.colour(seat)
        if deck is None:
            hidden: Line = [("faint", "not opened yet")]
            box = Box(who, Zone(seat, [], stretches=True, empty=hidden), style=colour)
            return box, box
        opened, strength = self.game.card_set.as_opened(deck), Text(self._strength(deck), "move")
        grouped: list[Part] = [strength]
        listed: dict[str, parts.Card] = {}  # the Vanguard repeats cards of other groups
        for label, names in opened["groups"].items():
            members = [self._member(seat, label, name, opened) for name in names]
            zone = Zone((seat, label), members, tallest=1, stretches=bool(members[2:]))
            grouped += [Strip([[("faint flavour", label)]]), zone]
            for card in members:
                listed.setdefault(card.name, card)
        whole = Zone(seat, [*listed.values()], tallest=1, stretches=True)
        title = f"{who}: {opened['name'] or 'a deck'}" + ", sealed" * (not self.game.opened)
        return Box(title, Rows(grouped), style=colour), Box(
            title, Rows([strength, whole]), style=colour
        )

    def _member(self, seat: Seat, label: str, name: str, opened: OpenedDeck) -> parts.Card:
        card = self.game.card_set.cards[name]
        is_fielded = name in opened["main"] or name in opened["reinforcements"]
        marks = (Mark("home", "~"),) * (not is_fielded)
        marks += (Mark("Vanguard", "V", "gold"),) * (name in opened["vanguard"])
        full = replace(_face(card, (seat, label, name)), marks=marks, facts=(f"{label}.",))
        return replace(full, figures=str(card.power), text="", is_counter=True, in_full=full)

    def _strength(self, deck: Deck) -> str:
        fielded = field(deck, self.game.format, self.game.card_set)
        sizes = counted(len(fielded.main), "main card")
        sizes += f" and {counted(len(fielded.reinforcements), 'reinforcement')}"
        return f"Deck Power {power_text(fielded.power)}.\n{sizes}."

    def printed(self, name: str) -> parts.Card | None:
        card = self.game.card_set.cards.get(name)
        return _face(card, ("printed", name)) if card else None

    def deck_cards(self) -> dict[Move, parts.Card]:
        cards = {}
        for move, card in super().deck_cards().items():
            deck = from_move(move)[0]
            power = power_text(field(deck, self.game.format, self.game.card_set).power)
            facts = (self._strength(deck), self.game.describe_options())
            full = replace(card, facts=facts)
            cards[move] = replace(full, figures=f"Power {power.split()[0]}", in_full=full)
        return cards


BUILDER = MusterScenes
