"""The table of Soldiers: the duel in the middle, an arsenal behind each soldier, and your hand."""

from dataclasses import replace

from facedown.cli.scene import parts
from facedown.cli.scene.parts import (
    Bar,
    Box,
    Columns,
    Key,
    Mark,
    Pane,
    Part,
    Rows,
    Rule,
    Scene,
    Strip,
    Zone,
)
from facedown.cli.table.sight import Path
from facedown.cli.terminal import theme
from facedown.cli.terminal.styled import Line
from facedown.cli.view.deck_scene import DeckSceneBuilder, piece_key
from facedown.cli.view.scene_builder import Trying
from facedown.engines.decision import Decision
from facedown.engines.game import Secrets
from facedown.engines.questions import Move
from facedown.engines.soldiers import cards as c
from facedown.engines.soldiers.cards import Card
from facedown.engines.soldiers.game import Soldiers
from facedown.engines.soldiers.state import Piece, Side
from facedown.engines.soldiers.stats import equipment_on, rank

PHASES = ("Arsenal", "Draft", "Reactions", "Ranks", "Clean-up")
_MARKED = Mark("marked", "†", "death")


class SoldiersScenes(DeckSceneBuilder[Card, Side]):
    game: Soldiers

    def _colour_of(self, card: Card) -> str:
        """A card set names its own colours, and those that the theme lacks take a spare one."""
        if card.colour == c.TRIBELESS:
            return "gold"
        if card.colour in theme.COLOURS:
            return card.colour
        named = self.game.card_set.colours
        spare = [each for each in reversed(theme.COLOURS) if each not in (*named, "gold")]
        return spare[named.index(card.colour) % len(spare)] if spare else "grey"

    def face(self, card: Card, key: Key) -> parts.Card:
        return parts.Card(
            key,
            card.name,
            self._colour_of(card),
            kind=f"{card.colour} {' '.join(card.types)}".capitalize(),
            figures=str(card.rank) * card.is_soldier,
            text=card.text.removeprefix(f"Rank {card.rank}.").strip(),
        )

    def scene(self, secrets: Secrets, trying: Trying | None = None) -> Scene:
        me, state = self.me, self.game.state
        board: list[Part] = [
            self._strip(me.enemy, secrets),
            self._arsenal(me.enemy),
            Columns([self._earlier(), self._duel(secrets), self._played()]),
            self._arsenal(me),
            self._strip(me, secrets),
        ]
        hand = [self.hand(secrets)] * self.board.knows_hand
        layouts = [
            Rows([*board, *hand], least_width=150),
            Rows([Columns([Rows(board), Pane()]), *hand]),
        ]
        turn = f"Turn {state.turn}" * bool(state.turn)
        return Scene(self.game.title, layouts, turn, PHASES, state.phase, self.goal_card())

    def _strip(self, side: Side, secrets: Secrets) -> Strip:
        state = side.state
        score = parts.Card(
            ("vp", side.seat),
            "VP",
            self.colour(side.seat),
            figures=f"{side.vp}/{state.target}",
            bar=Bar(side.vp, state.target),
        )
        *hidden, _ = self.piles(side, secrets)
        piles = [
            self.pile(side, "survivors", side.survivors),
            self.pile(side, "fallen", side.fallen),
        ]
        return Strip([self.name_line(side), score], [*hidden, *piles])

    def _piece(self, piece: Piece) -> parts.Card:
        face = self.face(piece.card, piece_key(piece))
        marks = (_MARKED,) * piece.marked
        if piece.card.is_soldier:
            marks += tuple(Mark(f"+{each.card.name}", "+", "teal") for each in equipment_on(piece))
            return replace(face, tag=piece.label, figures=str(rank(piece)), marks=marks)
        if bearer := piece.bearer:
            marks += (Mark(f"on {bearer.name}{bearer.label}", "on", "teal"),)
        supply = f"{piece.supply} supply" * (c.ITEM in piece.card.types)
        return replace(face, tag=piece.label, figures=supply, marks=marks)

    def _arsenal(self, side: Side) -> Zone:
        cards = [*map(self._piece, side.arsenal)]
        return Zone(("arsenal", side.seat), cards, slots=3, tallest=6, shows_lost=True)

    def _facing(self, title: str, theirs: Zone, middle: Line | None, mine: Zone) -> Box:
        return Box(title, Rows([replace(theirs, from_bottom=True), Rule(middle), mine]))

    def _duel(self, secrets: Secrets) -> Box:
        def zone(side: Side) -> Zone:
            cards = [self._piece(side.soldier)] if side.soldier else []
            return Zone(("duel", side.seat), cards, stretches=True)

        return self._facing("Duel", zone(self.me.enemy), None, zone(self.me))

    def _earlier(self) -> Box:
        def zone(side: Side) -> Zone:
            return Zone(
                ("earlier", side.seat),
                [self._piece(p) for p in side.front[:-1] if p],
                stretches=True,
            )

        return self._facing("Earlier", zone(self.me.enemy), None, zone(self.me))

    def _played(self) -> Box:
        def zone(side: Side) -> Zone:
            cards = [self.face(side.playing, ("playing", side.seat))] if side.playing else []
            return Zone(("played", side.seat), cards, stretches=True)

        return self._facing("Played", zone(self.me.enemy), None, zone(self.me))

    def path(self, decision: Decision, move: Move) -> Path:
        if move[0] in ("destroy", "equip", "use", "first"):
            return (("piece", move[1]),)
        return super().path(decision, move)


BUILDER = SoldiersScenes
