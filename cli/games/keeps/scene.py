"""The table of Keeps: three lanes, each with two Keeps and their armies, and your hand below."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import replace

from facedown.cli.games.keeps import faces
from facedown.cli.games.keeps.board import cost_now
from facedown.cli.games.keeps.forecast import Forecast, forecast
from facedown.cli.games.keeps.preview import mana_left, preview
from facedown.cli.scene import parts
from facedown.cli.scene.parts import (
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
from facedown.cli.table.sight import Choice, Path
from facedown.cli.view.deck_board import tallied
from facedown.cli.view.deck_scene import DeckSceneBuilder, piece_key, repriced
from facedown.cli.view.scene_builder import Trying
from facedown.engines.decision import Decision
from facedown.engines.deckgames.cards import Ability
from facedown.engines.deckgames.resolution import OptionChoice
from facedown.engines.game import Event, Secrets
from facedown.engines.keeps.cards import LANES, Card
from facedown.engines.keeps.choices.combat import AttackChoice, Declaration
from facedown.engines.keeps.choices.keeps import KeepChoice
from facedown.engines.keeps.choices.lane import LaneChoice
from facedown.engines.keeps.choices.play import PlayChoice
from facedown.engines.keeps.events import KeepFell, Wounded
from facedown.engines.keeps.game import Keeps
from facedown.engines.keeps.state import Attack, Keep, Side
from facedown.engines.questions import DONE, Move
from facedown.engines.zones import HAND

PHASES = ("Draw", "Upkeep", "Attack", "Block", "Damage", "Build", "End")
_LANE_ROWS = 5  # a frame, two Keeps and the line between the armies
Marks = defaultdict[int, list[Mark]]  # by the piece's id


class KeepsScenes(DeckSceneBuilder[Card, Side]):
    game: Keeps
    _last: tuple[object, Forecast] | None = None

    def face(self, card: Card, key: Key) -> parts.Card:
        return faces.printed_face(card, key)

    def held(self, card: Card, key: Key) -> parts.Card:
        return repriced(self.face(card, key), cost_now(self.me, card))

    def scene(self, secrets: Secrets, trying: Trying | None = None) -> Scene:
        me, state, decision = self.me, self.game.state, trying.decision if trying else None
        known, marks = self.game.known_keeps(self.seat, secrets), self._marks(decision)
        hand = self._hand(secrets)
        if decision and isinstance(decision.question, KeepChoice):
            placed = [state.cards[int(pick[1])] for pick in decision.picks]
            known, hand = dict(zip(me.keeps, placed, strict=False)), self._to_place(decision)
        keeps = {
            keep: faces.keep_face(keep, known.get(keep), marks[keep.id], self.colour(side.seat))
            for side in state.sides
            for keep in side.keeps
        }
        fronts = self._fronts(marks)
        theirs, mine = (self._strip(side, secrets, decision) for side in (me.enemy, me))
        wide, below = (self._below(row, marks) for row in self.with_looked(hand, secrets, decision))

        # Every army gets a line before the hand gets a second.
        least = _LANE_ROWS + sum(zone.slots for zone in fronts[0] if isinstance(zone, Zone))

        def lanes(keep_rows: int) -> Columns:
            walls = [Zone(keep.id, [face], tallest=keep_rows) for keep, face in keeps.items()]
            near, far = (walls[len(LANES) * side.seat :] for side in (me, me.enemy))
            return Columns(
                [
                    Box(f"Lane {lane}", Rows([top, *front, bottom]), ("lane", lane))
                    for lane, top, front, bottom in zip(LANES, far, fronts, near, strict=False)
                ],
                least_rows=least,
            )

        layouts = [
            Rows([theirs, lanes(4), mine, *wide], least_width=160, least_height=42),
            Rows(
                [Columns([Rows([theirs, lanes(3), mine]), Pane()]), *wide],
                least_width=100,
                least_height=26,
            ),
            Rows([theirs, Columns([lanes(1), Pane()]), mine, *below]),
        ]
        turn = f"Turn {state.turn}: {self.board.who(state.active.seat)}" * bool(state.turn)
        about = self._about(decision, marks)
        return Scene(self.game.title, layouts, turn, PHASES, state.phase, about)

    def _about(self, decision: Decision | None, marks: Marks) -> parts.Card:
        question, pending = decision.question if decision else None, self.game.state.pending
        if isinstance(question, LaneChoice):
            return self.face(question.token, None)
        if pending and not isinstance(question, OptionChoice):
            return faces.pending_face(pending[-1], marks[pending[-1].id])
        return self.about(decision)

    def _forecast(self, decision: Decision) -> Forecast:
        """Both the board and the inspector want it."""
        asked = decision.question, decision.picks
        if not self._last or self._last[0] != asked:
            self._last = asked, forecast(self.game.state, decision)
        return self._last[1]

    def _attacks(self, decision: Decision | None) -> list[Attack]:
        """With those that are being declared or blocked."""
        attacks = self.game.state.attacks
        if not decision or not isinstance(question := decision.question, Declaration):
            return attacks
        pairs = [question.pairs[pick] for pick in decision.picks if pick != DONE]
        if isinstance(question, AttackChoice):
            return [Attack(*pair) for pair in pairs]
        blockers = {attacker: blocker for blocker, attacker in pairs}
        return [replace(attack, blocker=blockers.get(attack.army)) for attack in attacks]

    def _marks(self, decision: Decision | None) -> Marks:
        marks: Marks = defaultdict(list)
        for piece, mark in faces.fight_marks(self._attacks(decision), self.me):
            marks[piece.id].append(mark)
        for pending in self.game.state.pending:
            for piece in pending.targets:
                marks[piece.id].append(Mark(f"◄ {faces.called(pending)}", "◄", "notice"))
        for fate in self._forecast(decision).fates.values() if decision else ():
            marks[fate.piece.id].append(faces.fate_mark(fate))
        return marks

    def _strip(self, side: Side, secrets: Secrets, decision: Decision | None) -> Strip:
        left = mana_left(side, decision) if decision and side is self.me else side.mana
        *piles, graveyard = self.piles(side, secrets)
        waiting = side.awaiting_rebirth()
        facts = tuple(
            f"{label}: {', '.join(tallied(sorted(card.name for card in cards)))}."
            for label, cards in (("Waiting for Rebirth", waiting), ("Spent", side.spent))
            if cards
        )
        marks = (Mark(f"({len(waiting)} Rebirth)", "", "teal"),) * bool(waiting)
        piles.append(replace(graveyard, facts=facts, marks=marks))
        return Strip([self.name_line(side), faces.mana_chip(side, left)], piles)

    def _fronts(self, marks: Marks) -> list[list[Part]]:
        """For each lane, what lies between its two Keeps."""
        me, state = self.me, self.game.state
        cards = defaultdict[tuple[Side, int], list[parts.Card]](list)
        for army in (*me.armies, *me.enemy.armies):
            cards[army.side, army.lane].append(faces.army_face(army, marks[army.id]))
        for pending in state.pending:
            if pending.lane:
                face = faces.pending_face(pending, marks[pending.id])
                cards[pending.side, pending.lane].append(face)

        def armies(side: Side, lane: int) -> Zone:
            return Zone(
                (side.seat, lane),
                cards[side, lane],
                slots=max(2, *(len(cards[side, each]) for each in LANES)),
                from_bottom=side is not me,
                is_centred=True,
                stretches=True,
                shows_lost=True,
            )

        return [[armies(me.enemy, lane), Rule(is_kept=True), armies(me, lane)] for lane in LANES]

    def _hand(self, secrets: Secrets) -> Zone | None:
        """An army that is waiting for Rebirth is played as if from the hand, so it lies there."""
        if not self.board.knows_hand:
            return None
        hand, cards = self.hand(secrets), []
        for card, count in Counter(self.me.awaiting_rebirth()).items():
            face = self.held(card, ("rebirth", card.kind))
            marks = (Mark("in graveyard", "†", "notice"), *face.marks)
            cards.append(replace(face, count=count, marks=marks))
        return replace(hand, cards=[*hand.cards, *cards], is_centred=True)

    def _to_place(self, decision: Decision) -> Zone:
        cards, picks = [], decision.picks
        for move in decision.question.advised((), None):
            face = self.face(self.game.state.cards[int(move[1])], move)
            lanes = [lane for lane, pick in zip(LANES, picks, strict=False) if pick == move]
            marks = tuple(Mark(f"lane {lane}", str(lane), "option") for lane in lanes)
            cards.append(replace(face, marks=marks))
        return Zone(HAND, cards, slots=len(LANES), tallest=9, is_centred=True)

    def _below(self, hand: Part | None, marks: Marks) -> list[Part]:
        """The hand, and beside it any Tactics and Reactions that have yet to resolve."""
        state, cards = self.game.state, []
        for pending in (*filter(None, [state.resolving]), *reversed(state.pending)):
            if not pending.lane:
                face = faces.pending_face(pending, marks[pending.id])
                cards.append(replace(face, kind=f"{self.whose(pending.side)} {face.kind}"))
        if not cards:
            return [hand] if hand else []
        stack = Box("Pending", Zone("pending", cards), style="notice")
        return [Columns([hand, stack], (3, 1)) if hand else stack]

    def path(self, decision: Decision, move: Move) -> Path:
        question = decision.question
        if isinstance(question, Declaration) and move != DONE:
            army, other = question.pair(move)
            # A pair that is barred dims its army, so those that give the wrong reason are left out.
            is_picked = any(pick[1:2] == move[1:2] for pick in decision.picks)
            is_aside = army.lane != other.lane and any(
                attack.army.lane == army.lane for attack in self.game.state.attacks
            )
            is_idle = move not in question.pairs and (is_picked or is_aside)
            return () if is_idle else (piece_key(army), piece_key(other))
        match move:
            case ("lane" | "place" | "rebirth", _, *_):
                return (move[:2],)
            case ("use", piece, *_):
                return (("piece", piece),)
            case ("activate", int(lane), _, *_):  # with a payment, so a Keep is never dimmed
                return (piece_key(self.me.keeps[lane - 1]),)
        return super().path(decision, move)

    def shortcuts(self, decision: Decision) -> Sequence[Choice]:
        question = decision.question
        if isinstance(question, Declaration):
            return self._declaring(question, decision)
        if not isinstance(question, PlayChoice) or decision.picks:
            return super().shortcuts(decision)
        # A card and its lane or its target make one line, so neither needs a key of its own.
        return [
            self._both(decision, move, after)
            for move in decision.moves
            for after in question.moves((move,))
        ]

    def _both(self, decision: Decision, move: Move, after: Move) -> Choice:
        question, further = decision.question, self.path(decision, after)
        line, label = f"{question.text(move)}, {question.text(after)}", ""
        if move[0] == "use" and self.game.state.piece(move[1]).card.paid[1:]:
            label = f"#{int(move[2]) + 1}: " if not further else self.label(decision, move)
        if not further:
            label += self.label(Decision(question, None, (move,)), after)
        return Choice(line, self.path(decision, move) + further, label)

    def options_of(self, decision: Decision) -> tuple[Card, Ability]:
        question, first = decision.question, decision.picks[0]
        assert isinstance(question, PlayChoice)
        return question.card(first), question.ability(first)

    def card_for(self, decision: Decision, move: Move) -> parts.Card | None:
        if isinstance(decision.question, LaneChoice):
            return self.face(decision.question.token, None)
        return super().card_for(decision, move)

    def _declaring(self, question: Declaration, decision: Decision) -> list[Choice]:
        picked = dict.fromkeys(question.pairs[pick][0] for pick in decision.picks)
        choices = [Choice(f"remove {a.typed}", (piece_key(a),), is_careful=True) for a in picked]
        aims = [question.pairs[move][1] for move in decision.moves if move != DONE]
        if sum(isinstance(aim, Keep) for aim in aims) > 1:
            choices.append(Choice("attack all, done", label="attack with all"))
        return choices

    def label(self, decision: Decision, move: Move) -> str:
        question = decision.question
        if move == DONE and isinstance(question, Declaration):
            return "done" if decision.picks else f"done: no {question.verb}"
        if move == DONE:
            return "end turn"
        if move[0] == "use" and isinstance(question, PlayChoice):
            return question.ability(move).text.removesuffix(".")
        return "play as a resource" if move[0] == "resource" else super().label(decision, move)

    def preview(self, secrets: Secrets, decision: Decision) -> Sequence[str]:
        return preview(self.me, decision, self._forecast(decision))

    def tone(self, event: Event) -> str:
        tones = {Wounded: "damage", KeepFell: "death"}
        return tones.get(type(event)) or super().tone(event)


BUILDER = KeepsScenes
