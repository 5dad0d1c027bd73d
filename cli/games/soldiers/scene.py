"""The table of Soldiers: the duel in the middle, an arsenal behind each soldier, and your hand."""

from collections.abc import Callable, Sequence
from dataclasses import replace

from facedown.cli.games.soldiers.board import equip_notes
from facedown.cli.games.soldiers.forecast import forecast, standing
from facedown.cli.games.soldiers.preview import preview
from facedown.cli.games.soldiers.recap import BLUFF, GONE, UNSEEN, Fighter, Recap, recaps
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
from facedown.cli.table.sight import Path
from facedown.cli.terminal import theme
from facedown.cli.terminal.canvas import shortened
from facedown.cli.terminal.styled import Line, cells
from facedown.cli.view.deck_scene import (
    DeckSceneBuilder,
    piece_key,
    subtype_marks,
    without_subtypes,
)
from facedown.cli.view.scene_builder import Trying
from facedown.engines.decision import Decision
from facedown.engines.deckgames.events import Affected, CardsMoved
from facedown.engines.game import Event, Secrets
from facedown.engines.questions import Move, Seat
from facedown.engines.soldiers import cards as c
from facedown.engines.soldiers import events
from facedown.engines.soldiers.card_text import KEYWORDS
from facedown.engines.soldiers.cards import Card
from facedown.engines.soldiers.choices import ArsenalChoice, DraftChoice
from facedown.engines.soldiers.game import Soldiers
from facedown.engines.soldiers.state import FACE_DOWN, Piece, Side
from facedown.engines.soldiers.stats import duel_has, equipment_on, rank

PHASES = ("Arsenal", "Draft", "Reactions", "Ranks", "Clean-up")
_MARKED = Mark("marked", "†", "death")
_NAME_IN_MARK = 18  # columns
_NAME_IN_RULE = 6
_RANK_BAR = 10  # a full bar, unless a soldier's rank is higher
_ABSENT = {
    BLUFF: "No soldier was drafted.",
    UNSEEN: "The soldier went back to the hand, unseen.",
    GONE: "The soldier has left this duel.",
}


def _equip_marks(side: Side, card: Card) -> list[Mark]:
    return [Mark(note, "$", "changed") for note in equip_notes(side, card)]


class SoldiersScenes(DeckSceneBuilder[Card, Side]):
    game: Soldiers

    def _hue(self, card: Card) -> str:
        """A card set names its own colours, and those that the theme lacks take a spare one."""
        if card.colour == c.TRIBELESS:
            return "gold"
        if card.colour in theme.COLOURS:
            return card.colour
        named = self.game.card_set.colours
        spare = [each for each in theme.COLOURS if each not in (*named, "gold", "grey")]
        return spare[named.index(card.colour) % len(spare)] if spare else "grey"

    def face(self, card: Card, key: Key) -> parts.Card:
        return parts.Card(
            key,
            card.name,
            self._hue(card),
            kind=" ".join([card.colour, *["token"] * card.is_token, *card.types]).capitalize(),
            figures=f"rank {card.rank}" * card.is_soldier,
            text=without_subtypes(card.text.removeprefix(f"Rank {card.rank}."), card),
            marks=subtype_marks(card),
        )

    def held(self, card: Card, key: Key) -> parts.Card:
        face = self.face(card, key)
        return replace(face, marks=(*_equip_marks(self.me, card), *face.marks))

    def order(self, card: Card) -> tuple[int, str]:
        """Soldiers by rank, and then the rest."""
        return -card.rank if card.is_soldier else 1, card.name

    def scene(self, secrets: Secrets, trying: Trying | None = None) -> Scene:
        me, state, decision = self.me, self.game.state, trying.decision if trying else None
        before, now = recaps(self.game.events)
        if state.phase == "Clean-up":
            before = now
        sides = self._earlier(before, now), self._duel(secrets, decision), self._played(before, now)
        theirs, mine = (self._strip(side, secrets) for side in (me.enemy, me))
        far, near = self._arsenal(me.enemy, secrets, None), self._arsenal(me, secrets, decision)
        above, below = (self._strip(side, secrets, has_bar=False) for side in (me.enemy, me))
        front = Columns(sides, (3, 4, 3))
        held = replace(self.hand(secrets), is_centred=True) if self.board.knows_hand else None
        hand, narrow = ([row] if row else [] for row in self.with_looked(held, secrets, decision))
        framed = [
            Box(f"{self.whose(side)} arsenal", replace(zone, empty=None))
            for side, zone in ((me.enemy, far), (me, near))
        ]
        lines = [replace(zone, tallest=1, slots=1) for zone in (far, near)]
        layouts = [
            Rows(
                [theirs, framed[0], front, framed[1], mine, *hand], least_width=160, least_height=42
            ),
            Rows(
                [Columns([Rows([theirs, far, front, near, mine]), Pane()]), *hand],
                least_width=115,
                least_height=26,
            ),
            Rows([above, Columns([Rows([lines[0], front, lines[1]]), Pane()]), below, *narrow]),
        ]
        if held and not state.turn:  # the hand is all that there is to judge
            layouts = [Rows([above, Columns([replace(held, stretches=True), Pane()]), below])]
        turn = f"Turn {state.turn}" * bool(state.turn)
        return Scene(self.game.title, layouts, turn, PHASES, state.phase, self.about(decision))

    def _strip(self, side: Side, secrets: Secrets, *, has_bar: bool = True) -> Strip:
        state, colour = side.state, self.colour(side.seat)
        has_priority = side.seat == state.priority and bool(self.game.events)
        score = parts.Card(
            ("vp", side.seat),
            "VP",
            colour,
            figures=f"{side.vp}/{state.target}",
            text=f"The first to {state.target} victory points wins.",
            marks=(Mark("priority", ""),) * has_priority,
            bar=Bar(side.vp, state.target, colour) if has_bar else None,
            facts=("Priority: this player acts first on a tie.",) * has_priority,
        )
        *hidden, _ = self.piles(side, secrets)
        piles = {"survivors": side.survivors, "fallen": side.fallen}
        shown = [self.pile(side, name, cards) for name, cards in piles.items()]
        return Strip([self.name_line(side), score], [*hidden, *shown])

    def _soldier(self, piece: Piece) -> parts.Card:
        gear = [f"+{shortened(each.name, _NAME_IN_MARK)}" for each in equipment_on(piece)]
        marks = [_MARKED] * piece.marked + [Mark(name, "+", "teal") for name in gear]
        return replace(
            self.face(piece.card, piece_key(piece)),
            tag=piece.label,
            figures=str(rank(piece)),
            marks=(*marks, *subtype_marks(piece.card)),
            facts=(f"Its rank is {rank(piece)}, and {piece.card.rank} as printed.",),
        )

    def _static(self, piece: Piece) -> parts.Card:
        marks, supply = [_MARKED] * piece.marked, piece.supply
        if c.ITEM in piece.card.types:
            marks.append(
                Mark(f"{supply} supply", f"{supply} left", "changed" if supply else "faint")
            )
        if bearer := piece.bearer:
            name = shortened(bearer.name, _NAME_IN_MARK) + bearer.label
            marks.append(Mark(f"on {name}", "worn", "teal"))
        else:
            marks += _equip_marks(piece.side, piece.card)
        marks += [Mark("token", "")] * piece.card.is_token
        face = self.face(piece.card, piece_key(piece))
        text = face.text.removeprefix(f"Supply {piece.card.supply}.").strip()
        return replace(face, tag=piece.label, text=text, marks=(*marks, *face.marks))

    def _arsenal(self, side: Side, secrets: Secrets, decision: Decision | None) -> Zone:
        """With what is being added and destroyed, and any new cards that have yet to flip."""
        state, cards = side.state, [*map(self._static, side.arsenal)]
        if decision and isinstance(question := decision.question, ArsenalChoice):
            for pick in decision.picks:
                if pick in question.pieces:
                    at = side.arsenal.index(question.pieces[pick])
                    cards[at] = replace(cards[at], marks=(Mark("to destroy", "†", "death"),))
                elif pick[0] in question.takes:
                    face = self.face(question.card(pick), pick)
                    cards.append(replace(face, marks=(Mark("to add", "?", "option"),)))
        elif state.phase == "Arsenal":
            cards += self._face_down(side, secrets)
        empty = [("faint", f"{self.board.whose(side.seat)} arsenal is empty")]
        key = "arsenal", side.seat
        return Zone(key, cards, slots=3, tallest=6, is_centred=True, shows_lost=True, empty=empty)

    def _back(self, side: Side, name: str, fact: str, at: int = 0) -> parts.Card:
        key, colour = (FACE_DOWN, side.seat, at), self.colour(side.seat)
        return parts.Card(key, name, colour, facts=(fact,), is_face_down=True, is_counter=True)

    def _own_back(self, card: Card, at: int = 0) -> parts.Card:
        face, marks = self.face(card, (FACE_DOWN, self.seat, at)), (Mark(FACE_DOWN, ""),)
        return replace(face, marks=(*marks, *face.marks), is_face_down=True, is_counter=True)

    def _face_down(self, side: Side, secrets: Secrets) -> list[parts.Card]:
        if side is self.me and (known := secrets.cards.get(FACE_DOWN)):
            return [self._own_back(side.state.card(face), at) for at, face in enumerate(known)]
        count = side.state.hidden.size(side.face_down)
        return [self._back(side, "Face down", "It has yet to flip.", at) for at in range(count)]

    def _absent(self, name: str, key: Key) -> parts.Card:
        return parts.Card(key, name, facts=(_ABSENT[name],), is_counter=True)

    def _facing(
        self,
        title: str,
        cards: Callable[[Side], list[parts.Card]],
        label: Line | None = None,
        *,
        is_duel: bool = False,
    ) -> Box:
        far, near = cards(self.me.enemy), cards(self.me)
        slots, tallest = max(len(far), len(near), 1), 9 if is_duel else 5
        mine = Zone((title, "near"), near, slots, tallest, is_centred=True, stretches=True)
        theirs = replace(mine, key=(title, "far"), cards=far, from_bottom=True)
        return Box(title, Rows([theirs, Rule(label, is_kept=True), mine], is_mirrored=True))

    def _duel(self, secrets: Secrets, decision: Decision | None) -> Box:
        state = self.game.state
        later = forecast(state, decision) if decision else None
        most = max([_RANK_BAR, *(rank(side.soldier) for side in state.sides if side.soldier)])

        def cards(side: Side) -> list[parts.Card]:
            if not (soldier := side.soldier):
                return self._unflipped(side, secrets, decision) if side.front else []
            face = self._soldier(soldier)
            then = later.side.state.sides[side.seat].soldier if later else soldier
            marks = [] if then else [Mark("would leave", "goes", "death")]
            if then and rank(then) != rank(soldier):  # a mark would take room from the bar
                face = replace(face, figures=f"{rank(soldier)} → {rank(then)}")
            bar = Bar(rank(soldier), most, self.colour(side.seat))
            return [replace(face, marks=(*marks, *face.marks), bar=bar)]

        count = len(self.me.front)
        box = self._facing(
            f"Duel {count}" if count > 1 else "Duel", cards, self._standing(), is_duel=True
        )
        keywords = [KEYWORDS[k] for k in (c.FORCED_CLASH, c.ANTI_CLASH) if duel_has(state, k)]
        foot = [("notice", ", ".join(keywords))] if keywords and count else None
        return replace(box, style="changed" if count else "faint", foot=foot)

    def _unflipped(
        self, side: Side, secrets: Secrets, decision: Decision | None
    ) -> list[parts.Card]:
        key, fought = (FACE_DOWN, side.seat, 0), side.enemy.soldier or side.enemy.bluffed
        if side.bluffed:
            return [self._absent(BLUFF, key)]
        if face_down := self._face_down(side, secrets):
            return face_down
        if fought or side.state.phase != "Draft":
            return [self._absent(GONE, key)]
        if side is self.me and decision and isinstance(question := decision.question, DraftChoice):
            return [
                self._own_back(question.card(pick)) if pick[1:] else self._absent(BLUFF, key)
                for pick in decision.picks
            ]
        if side is self.me and not (self.board.watching or secrets.sealed):
            return []
        return [self._back(side, "Secret", "A soldier or a bluff, until both have chosen.")]

    def _standing(self) -> Line | None:
        me, state = self.me, self.game.state
        if not (me.soldier and me.enemy.soldier):
            return None
        score, winner = f"{rank(me.soldier)} to {rank(me.enemy.soldier)}", standing(state)
        if isinstance(winner, str):
            return [("notice move", f"{score}: {winner}")]
        is_bare = self.board.watching or any(side.vp >= state.target for side in state.sides)
        lead = "" if is_bare else ": ahead" if winner is me else ": behind"
        return [(self.board.style(winner.seat), score + lead)]

    def _earlier(self, before: Recap, now: Recap) -> Box:
        """In a clash, the duels that are still at stake. Otherwise, how the last ones went."""

        def as_it_fought(piece: Piece, duel: dict[Seat, Fighter]) -> parts.Card:
            face, fighter = self._soldier(piece), duel.get(piece.side.seat)
            if not fighter or fighter.rank in (None, rank(piece)):
                return face
            fact = f"It fought with rank {fighter.rank}. Its rank is now {rank(piece)}."
            return replace(face, figures=str(fighter.rank), facts=(fact,))

        def waiting(side: Side) -> list[parts.Card]:
            duels = dict(enumerate(now.duels))
            return [
                as_it_fought(piece, duels.get(at, {}))
                if piece
                else self._absent(GONE, (GONE, side.seat, at))
                for at, piece in enumerate(side.front[:-1])
            ]

        def fought(side: Side) -> list[parts.Card]:
            duels = [duel[side.seat] for duel in before.duels if side.seat in duel]
            return [self._fighter(each, ("last", side.seat, at)) for at, each in enumerate(duels)]

        if self.me.front[1:]:
            return self._facing("At stake", waiting, [("notice", "clash")])
        label: Line | None = [("faint", "stalemate")] if before.duels[0] else None
        if scored := before.scored:
            who = self.board.who(scored.seat)
            if cells(who) > _NAME_IN_RULE:
                who = shortened(who, _NAME_IN_RULE) if self.board.watching else "They"
            label = [(self.board.style(scored.seat), f"{who} +{scored.earned}")]
        return self._facing("Last duel", fought, label)

    def _fighter(self, fighter: Fighter, key: Key) -> parts.Card:
        if fighter.rank is None:
            return self._absent(fighter.name, key)
        fact = f"It fought with rank {fighter.rank}."
        return replace(self._named(fighter.name, key), figures=str(fighter.rank), facts=(fact,))

    def _named(self, name: str, key: Key) -> parts.Card:
        card = self.game.state.cards[self.game.card_set.kinds[name]]
        return replace(self.face(card, key), is_counter=True)

    def _as_played(self, name: str, key: Key) -> parts.Card:
        """A soldier that is played from the hand does only that part of its text."""
        face, card = self._named(name, key), self.game.state.cards[self.game.card_set.kinds[name]]
        text = " ".join(ability.text for ability in card.from_hand)
        return replace(face, figures="", text=text or face.text, in_full=face)

    def _played(self, before: Recap, now: Recap) -> Box:
        """Counter attacks fall at once, and are kept in view until the next soldiers flip."""
        recap = now if now.duels[0] or not before.played else before

        def cards(side: Side) -> list[parts.Card]:
            names = [name for seat, name in reversed(recap.played) if seat == side.seat]
            return [self._as_played(n, ("played", side.seat, at)) for at, n in enumerate(names)]

        return self._facing("Played" if recap is now else "Last played", cards)

    def path(self, decision: Decision, move: Move) -> Path:
        if move[0] in ("destroy", "equip", "use", "first"):
            return (("piece", move[1]),)
        return super().path(decision, move)

    def label(self, decision: Decision, move: Move) -> str:
        question = decision.question
        if move[0] == "use" and self.game.state.piece(move[1]).card.activated[1:]:
            return question.detail(move)
        return super().label(decision, move)

    def preview(self, secrets: Secrets, decision: Decision) -> Sequence[str]:
        return preview(self.me, decision, forecast(self.game.state, decision))

    def tone(self, event: Event) -> str:
        match event:
            case (
                Affected(how="is marked for destruction")
                | CardsMoved(how="loses {} from the arsenal")
            ):
                return "death"
            case Affected(how=how) if how.startswith("gets -"):
                return "damage"
            case events.Scored(seat):
                return self.board.style(seat)
        return "notice" * isinstance(event, events.Clashed)


BUILDER = SoldiersScenes
