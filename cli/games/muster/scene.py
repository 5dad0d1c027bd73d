"""The table of a muster: the Format, the sealed deck, and then both decks opened."""

from dataclasses import replace

from facedown.cli.scene import parts
from facedown.cli.scene.parts import Box, Columns, Key, Pane, Part, Rows, Scene, Strip, Text, Zone
from facedown.cli.terminal.styled import Line
from facedown.cli.view.scene_builder import SceneBuilder, Trying
from facedown.engines.game import Secrets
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
    colour, power = _COLOURS[card.rank], str(card.power)
    full = parts.Card(key, card.name, colour, card.rank.value, text=card.text)
    return replace(full, figures=power, is_counter=True, in_full=full)


class MusterScenes(SceneBuilder):
    game: Muster

    def scene(self, secrets: Secrets, trying: Trying | None = None) -> Scene:
        game = self.game
        decks: dict[Seat, Deck] = dict(enumerate(game.opened))
        if secrets.sealed and not decks:
            decks[self.seat] = from_move(secrets.sealed[0])[0]
        rules = Box("Format", Text(game.describe_options()))
        seats = (self.seat, 1 - self.seat)

        def sides(*, is_grouped: bool) -> Columns:
            return Columns([self._side(s, decks.get(s), is_grouped=is_grouped) for s in seats])

        flat = sides(is_grouped=False)
        layouts = [Rows([rules, sides(is_grouped=True)], 100), Rows([rules, flat], 100)]
        layouts.append(Rows([rules, flat, Pane()]))
        return Scene(game.title, layouts, "", PHASES, PHASES[bool(game.opened)], self.goal_card())

    def _side(self, seat: Seat, deck: Deck | None, *, is_grouped: bool) -> Box:
        who, colour = self.board.who(seat), self.colour(seat)
        if deck is None:
            hidden: Line = [("faint", "not opened yet")]
            return Box(who, Zone(seat, [], stretches=True, empty=hidden), style=colour)
        cards, opened = self.game.card_set.cards, self.game.card_set.as_opened(deck)
        rows: list[Part] = [Text(self._strength(deck), "move")]
        groups = {
            label: [self._member(cards[name], (seat, label, name), label) for name in names]
            for label, names in opened["groups"].items()
        }
        if is_grouped:
            for label, members in groups.items():
                rows += [
                    Strip([[("faint flavour", label)]]),
                    Zone((seat, label), members, tallest=1),
                ]
        else:
            members = [card for group in groups.values() for card in group]
            rows.append(Zone(seat, members, tallest=1, stretches=True))
        title = f"{who}: {opened['name'] or 'a deck'}" + ", sealed" * (not self.game.opened)
        return Box(title, Rows(rows), style=colour)

    def _member(self, card: Card, key: Key, label: str) -> parts.Card:
        face = _face(card, key)
        return replace(face, in_full=replace(face.in_full or face, facts=(f"{label}.",)))

    def _strength(self, deck: Deck) -> str:
        fielded = field(deck, self.game.format, self.game.card_set)
        sizes = counted(len(fielded.main), "main card")
        sizes += f" and {counted(len(fielded.reinforcements), 'reinforcement')}"
        return f"Deck Power {power_text(fielded.power)}.\n{sizes}."

    def printed(self, name: str) -> parts.Card | None:
        card = self.game.card_set.cards.get(name)
        return _face(card, ("printed", name)).in_full if card else None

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
