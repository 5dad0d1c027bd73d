"""The table of Keeps: three lanes, each with two Keeps and their armies, and your hand below."""

from collections.abc import Sequence
from dataclasses import replace

from facedown.cli.scene import parts
from facedown.cli.scene.parts import (
    Bar,
    Box,
    Columns,
    Key,
    Mark,
    Pane,
    Rows,
    Rule,
    Scene,
    Strip,
    Zone,
)
from facedown.cli.table.sight import Choice, Path
from facedown.cli.terminal.styled import Line
from facedown.cli.view.deck_scene import DeckSceneBuilder, piece_key
from facedown.cli.view.scene_builder import Trying
from facedown.engines.decision import Decision
from facedown.engines.game import Event, Secrets
from facedown.engines.keeps import cards as c
from facedown.engines.keeps.card_set import LANES
from facedown.engines.keeps.cards import Card, ability_text
from facedown.engines.keeps.choices.combat import AttackChoice, Declaration
from facedown.engines.keeps.events import KeepFell, Wounded
from facedown.engines.keeps.game import Keeps
from facedown.engines.keeps.mana import TOKEN, cost_text
from facedown.engines.keeps.state import KEEP_HEALTH, Army, Keep, Side
from facedown.engines.questions import Move

PHASES = ("Draw", "Upkeep", "Attack", "Block", "Build", "End")
_COLOURS = ("red", "purple", "green", "teal", "blue", "gold")  # in the order of COLOURS
_SHORT = {c.FLYING: "F", c.REACH: "R", c.WALL: "W"}


def _keyword_marks(keywords: frozenset[str]) -> tuple[Mark, ...]:
    return tuple(
        Mark(word, _SHORT.get(word, ""), "teal") for word in c.KEYWORDS if word in keywords
    )


class KeepsScenes(DeckSceneBuilder[Card, Side]):
    game: Keeps

    def face(self, card: Card, key: Key) -> parts.Card:
        return parts.Card(
            key,
            card.name,
            _COLOURS[card.colour],
            kind=card.type.title(),
            cost=cost_text(card.cost),
            figures=f"{card.attack}/{card.health}" * (card.type == c.ARMY),
            text=" ".join(map(ability_text, card.abilities)),
            marks=_keyword_marks(card.keywords),
        )

    def scene(self, secrets: Secrets, trying: Trying | None = None) -> Scene:
        me, state = self.me, self.game.state
        known = self.game.known_keeps(self.seat, secrets)
        lanes = Columns([self._lane(lane, known) for lane in LANES])
        board: list[parts.Part] = [self._strip(me.enemy, secrets), lanes, self._strip(me, secrets)]
        hand = [self.hand(secrets)] * self.board.knows_hand
        turn = f"Turn {state.turn}" * bool(state.turn)
        layouts = [
            Rows([*board, *hand], least_width=130),
            Rows([Columns([Rows(board), Pane()]), *hand]),
        ]
        return Scene(self.game.title, layouts, turn, PHASES, state.phase, self.goal_card())

    def _strip(self, side: Side, secrets: Secrets) -> Strip:
        mana: Line = [(_COLOURS[at], "●" * n) for at, n in enumerate(side.mana[:TOKEN])]
        mana += [("faint", "○" * (len(side.resources) - sum(side.mana[:TOKEN])))]
        mana += [("", f" {sum(side.mana)} mana")]
        return Strip([self.name_line(side), mana], self.piles(side, secrets))

    def _lane(self, lane: int, known: dict[Keep, Card]) -> Box:
        me = self.me
        slots = max(2, *(len(side.in_lane(each)) for side in (me, me.enemy) for each in LANES))

        def armies(side: Side) -> Zone:
            cards = [*map(self._army, side.in_lane(lane))]
            return Zone(
                (side.seat, lane),
                cards,
                slots,
                from_bottom=side is not me,
                stretches=True,
                shows_lost=True,
            )

        def keep(side: Side) -> Zone:
            keep = side.keeps[lane - 1]
            return Zone(("keep", keep.id), [self._keep(keep, known.get(keep))], tallest=3)

        rows = Rows([keep(me.enemy), armies(me.enemy), Rule(), armies(me), keep(me)])
        return Box(f"Lane {lane}", rows, ("lane", lane))

    def _army(self, army: Army) -> parts.Card:
        marks = _keyword_marks(army.keywords) + (Mark("exhausted", "~"),) * army.exhausted
        figures = f"{army.attack}/{army.health - army.damage}"
        face = self.face(army.card, piece_key(army))
        return replace(face, tag=army.label, cost="", figures=figures, marks=marks)

    def _keep(self, keep: Keep, known: Card | None) -> parts.Card:
        card = known or keep.card
        face = self.face(card, piece_key(keep))
        if card is c.FACE_DOWN:
            face = parts.Card(face.key, "Keep", self.colour(keep.side.seat))
        bar = Bar(keep.left, KEEP_HEALTH)
        cost = face.cost * keep.face_down
        return replace(
            face, cost=cost, figures=str(keep.left), bar=bar, is_face_down=keep.face_down
        )

    def path(self, decision: Decision, move: Move) -> Path:
        question = decision.question
        if isinstance(question, Declaration) and move[1:]:
            return tuple(map(piece_key, question.pair(move)))
        match move:
            case ("lane", _):
                return (move,)
            case ("activate", int(lane), *_):
                return (piece_key(self.me.keeps[lane - 1]),)
            case ("target", number):
                return (("piece", number),)
        return super().path(decision, move)

    def shortcuts(self, decision: Decision) -> Sequence[Choice]:
        is_attack = isinstance(decision.question, AttackChoice) and not decision.picks
        return [Choice("attack all")] * (is_attack and len(decision.moves) > 2)

    def tone(self, event: Event) -> str:
        tones = {Wounded: "damage", KeepFell: "death"}
        return tones.get(type(event)) or super().tone(event)


BUILDER = KeepsScenes
