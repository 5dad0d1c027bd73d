"""The questions that Soldiers asks, in the order of a turn."""

from collections.abc import Mapping, Sequence

from facedown.engines.deckgames import choices
from facedown.engines.deckgames.cards import Ability
from facedown.engines.deckgames.counting import unmet, unusable
from facedown.engines.deckgames.picks import barred_picks, spelt_x, x_in, x_picks
from facedown.engines.deckgames.targets import within_reach
from facedown.engines.questions import DONE, PASS, Answer, Barred, Move, OnePick
from facedown.engines.soldiers.cards import ANTI_CLASH, BODYGUARD, EQUIPMENT, FORCED_CLASH, Card
from facedown.engines.soldiers.state import Piece, Side
from facedown.engines.soldiers.stats import duel_has, rank
from facedown.engines.wording import counted
from facedown.engines.words import Words


class HandChoice(choices.HandChoice[Card]):
    def __init__(self, side: Side) -> None:
        state = side.state
        self.seat, self.zone, self.cards = side.seat, side.hand, state.cards
        self.hand, self.card_set = (None,) * state.hidden.sizes[side.hand], state.card_set

    def offers(self, verb: str, kinds: Mapping[int, int], picks: Answer = ()) -> list[Move]:
        """A move for each of those kinds still in the hand, in the order that `kinds` gives.

        It is quicker than asking `rule_against` of every card, and nearly every pick needs it.
        """
        places = {}
        for at, face in enumerate(self.hand):
            if face and face.kind in kinds and (move := (verb, at)) not in picks:
                places[kinds[face.kind]] = move
        if len(places) > 1:
            return [*map(places.__getitem__, sorted(places))]
        return [*places.values()] if places else []

    def detail(self, move: Move) -> str:
        colour = f"{self.card(move).colour.title()}. " if move[0] in self.takes else ""
        return colour + super().detail(move)


class MulliganChoice(HandChoice):
    """A mulligan, or a pass that keeps the hand and then names the cards for the bottom."""

    MULLIGAN: Move = ("mulligan",)

    def __init__(self, side: Side, taken: int, *, offered: bool) -> None:
        super().__init__(side)
        self.taken, self._offered = taken, offered
        self.takes = frozenset({"bottom"} if taken else ())
        self.details = {self.MULLIGAN: f"draw a new hand, and keep {len(self.hand) - taken - 1}"}

    def verb(self, picks: Answer) -> str | None:
        return "bottom" if picks[:1] == (PASS,) and len(picks) <= self.taken else None

    def others(self, picks: Answer) -> Sequence[Move]:
        return () if picks else [PASS, self.MULLIGAN] if self._offered else [PASS]

    def prompt(self, picks: Answer) -> str:
        if picks:
            return f"Put {counted(self.taken + 1 - len(picks), 'more card')} under your deck."
        return "Keep this hand?"

    def text(self, move: Move) -> str:
        return "keep" if move == PASS else super().text(move)


class ArsenalChoice(HandChoice):
    takes = frozenset({"add"})
    said = frozenset({"destroy"})

    def __init__(self, side: Side) -> None:
        super().__init__(side)
        self.pieces: dict[Move, Piece] = {("destroy", piece.id): piece for piece in side.arsenal}

    def advised(self, picks: Answer, sealed: Answer | None) -> Sequence[Move]:
        if picks and picks[-1] in (PASS, DONE):
            return ()
        return [*self.offers("add", self.card_set.statics, picks), *self.others(picks)]

    def verb(self, picks: Answer) -> str | None:
        return None if picks and picks[-1] in (PASS, DONE) else "add"

    def rule_against(self, verb: str, card: Card) -> str | None:
        return (
            None if card.is_static else "the arsenal takes only equipment, items and enhancements"
        )

    def others(self, picks: Answer) -> Sequence[Move]:
        if not picks:
            return [PASS, *self.pieces]  # destroying is seldom wanted, so it is never "1"
        if picks[-1] in (PASS, DONE):
            return ()
        return [DONE, *[move for move in self.pieces if move not in picks]]

    def prompt(self, picks: Answer) -> str:
        if picks:
            return "Add or destroy more, or say done."
        return f"Add to your arsenal{', destroy' * bool(self.pieces)}, or pass."

    def text(self, move: Move) -> str:
        piece = self.pieces.get(move)
        return f"destroy {piece.typed}" if piece else super().text(move)

    def shorthand(self, picks: Answer, words: Words) -> tuple[Answer, Words]:
        return picks, choices.without_filler(words, (), "done" if picks else "pass")


class DraftChoice(HandChoice):
    BLUFF: Move = ("bluff",)
    takes = frozenset({"draft"})
    details = {BLUFF: "concede 1 VP, unless they bluff too"}  # noqa: RUF012

    def advised(self, picks: Answer, sealed: Answer | None) -> Sequence[Move]:
        return () if picks else [*self.offers("draft", self.card_set.soldiers), self.BLUFF]

    def verb(self, picks: Answer) -> str | None:
        return None if picks else "draft"

    def rule_against(self, verb: str, card: Card) -> str | None:
        return None if card.is_soldier else "only a soldier can be drafted"

    def others(self, picks: Answer) -> Sequence[Move]:
        return () if picks else [self.BLUFF]

    def prompt(self, picks: Answer) -> str:
        return "Draft a soldier, or bluff."


class BodyguardChoice(HandChoice):
    seconds = 20
    takes = frozenset({"swap"})
    shows = True

    def advised(self, picks: Answer, sealed: Answer | None) -> Sequence[Move]:
        return () if picks else [*self.offers("swap", self.card_set.bodyguards), PASS]

    def verb(self, picks: Answer) -> str | None:
        return None if picks else "swap"

    def rule_against(self, verb: str, card: Card) -> str | None:
        return None if BODYGUARD in card.keywords else "only a Bodyguard can be swapped in"

    def others(self, picks: Answer) -> Sequence[Move]:
        return () if picks else [PASS]

    def prompt(self, picks: Answer) -> str:
        return "Swap in a Bodyguard, or pass."


def _pointless(ability: Ability, side: Side, source: Piece | None) -> str | None:
    if ability.modes:
        return unusable(ability, side, source)
    if ability.condition and (rule := unmet(ability, side, source)):
        return rule
    first = ability.effects[0].target
    return "it has no target" if first and not within_reach(first, side, source) else None


def _outlook(side: Side) -> str:
    if not (side.soldier and side.enemy.soldier):
        return ""
    mine, theirs = rank(side.soldier), rank(side.enemy.soldier)
    if mine == theirs or duel_has(side.state, FORCED_CLASH):
        result = "a stalemate" if duel_has(side.state, ANTI_CLASH) else "a clash"
    else:
        result = "you win" if mine > theirs else "you lose"
    return f"as things stand, {mine} to {theirs}: {result}"


class ReactionChoice(HandChoice):
    """One action and the cards pitched for it, or a pass."""

    seconds = 30
    takes = frozenset({"play", "pitch"})
    shows = True

    def __init__(self, side: Side) -> None:
        super().__init__(side)
        self.side = side
        self.pieces: dict[Move, Piece] = {}
        self._rules: dict[Move, str] = {}
        self._actions: list[Move] = []
        soldier = side.front[-1] if side.front else None
        for piece in (
            [*side.arsenal, soldier] if soldier and soldier.card.activated else side.arsenal
        ):
            if EQUIPMENT in piece.card.types:
                self._offer(("equip", piece.id), piece, None)
            for index, ability in enumerate(piece.card.activated):
                self._offer(("use", piece.id, index), piece, ability)
        self._actions.append(PASS)

    def ability(self, move: Move) -> Ability:
        return self.pieces[move].card.activated[int(move[2])]

    def _x_picks(self, picks: Answer) -> Sequence[Move]:
        """X comes straight after the ability."""
        move = picks[0]
        if picks[1:] or move[0] != "use" or move not in self.pieces or not self.ability(move).x:
            return ()
        has = len(self.hand) if self.ability(move).x == "pitch" else self.pieces[move].supply
        return x_picks(has - 1)

    def _to_pitch(self, picks: Answer) -> int:
        """How many more cards."""
        move, made = picks[0], len(picks) - 1
        if move[0] != "use" or move not in self.pieces or not (x := self.ability(move).x):
            return self._pitch(move) - made
        return made and (x_in(picks) if x == "pitch" else self._pitch(move)) - made + 1

    def _pitch(self, move: Move) -> int:
        if move not in self.pieces:
            return 0
        if move[0] == "equip":
            return self.side.equip_cost(self.pieces[move].card)
        return self.ability(move).costs["pitch"]

    def _offer(self, move: Move, piece: Piece, ability: Ability | None) -> None:
        """To use its ability, or else to equip it."""
        self.pieces[move] = piece
        pitch = ability.costs["pitch"] if ability else self.side.equip_cost(piece.card)
        if pitch > len(self.hand):
            rule: str | None = f"it costs {counted(pitch, 'card')} from the hand"
        elif not ability:
            rule = "it is already on a soldier" if piece.bearer else None
            rule = rule if self.side.soldier else "there is no soldier to carry it"
        elif piece.idle:
            rule = "it is not on a soldier"
        elif ability.costs["supply"] > piece.supply:
            rule = f"it costs {ability.costs['supply']} supply and has {piece.supply}"
        else:
            rule = _pointless(ability, self.side, piece)
        if rule:
            self._rules[move] = rule
        else:
            self._actions.append(move)

    def advised(self, picks: Answer, sealed: Answer | None) -> Sequence[Move]:
        if picks:
            if picks[0] not in self.pieces:
                return ()
            unpaid = self._to_pitch(picks) > 0
            return (
                self.offers("pitch", self.card_set.places, picks)
                if unpaid
                else self._x_picks(picks)
            )
        if not (plays := self.offers("play", self.card_set.playable)):
            return self._actions
        return [m for m in plays if not self.rule_against("play", self.card(m))] + self._actions

    def verb(self, picks: Answer) -> str | None:
        if not picks:
            return "play"
        return "pitch" if self._to_pitch(picks) > 0 else None

    def rule_against(self, verb: str, card: Card) -> str | None:
        if verb == "pitch":
            return None
        if not card.from_hand:
            return "only a counter attack or a soldier with Transpose is played from the hand"
        for ability in card.from_hand:
            if not _pointless(ability, self.side, None):
                return None
        return _pointless(card.from_hand[0], self.side, None)

    def others(self, picks: Answer) -> Sequence[Move]:
        return self._x_picks(picks) if picks else self._actions

    def barred(self, picks: Answer, sealed: Answer | None) -> Barred:
        yield from super().barred(picks, sealed)
        if not picks:
            yield from self._rules.items()
        elif legal := self._x_picks(picks):
            yield from barred_picks(self.ability(picks[0]), self.side, None, (), legal)

    def prompt(self, picks: Answer) -> str:
        if picks and self._x_picks(picks):
            return f"{self.pieces[picks[0]].card.name}: what is X?"
        if picks:
            return f"Pitch {counted(self._to_pitch(picks), 'card')} to pay."
        return "Take an action, or pass."

    def shorthand(self, picks: Answer, words: Words) -> tuple[Answer, Words]:
        return picks, spelt_x(words) if picks else choices.without_filler(words, (), "pass")

    def text(self, move: Move) -> str:
        if not (piece := self.pieces.get(move)):
            return f"x {move[1]}" if move[0] == "x" else super().text(move)
        several = move[0] == "use" and len(piece.card.activated) > 1
        which = f" #{int(move[2]) + 1}" if several else ""
        return f"{move[0]} {piece.typed}{which}"

    def detail(self, move: Move) -> str:
        if move[0] == "play":
            return " ".join(ability.text for ability in self.card(move).from_hand)
        if move == PASS:
            return _outlook(self.side)
        if move[0] == "use":
            return self.ability(move).text
        if move[0] != "equip":
            return super().detail(move)
        card, pitch = self.pieces[move].card, self._pitch(move)
        return f"It now costs {counted(pitch, 'card')}. " * (pitch != card.price) + card.text


class DigChoice(OnePick):
    """Whether to dig in place of the draw. Digging is a claim to have held no soldier."""

    DIG: Move = ("dig",)
    options = (DIG, PASS)

    def __init__(self, side: Side) -> None:
        self.seat, self.zone, self._battle = side.seat, side.alibi, side.state

    def _held_soldier(self) -> bool:
        # A sum, since stopping at the first would make the time of a pass depend on the hand.
        return sum(self._battle.card(face).is_soldier for face in self.hand if face) > 0

    def advised(self, picks: Answer, sealed: Answer | None) -> Sequence[Move]:
        return [PASS] if not picks and self._held_soldier() else self.moves(picks)

    def barred(self, picks: Answer, sealed: Answer | None) -> Barred:
        if self._held_soldier():
            yield self.DIG, "you may dig only if you had no soldier to draft, and still have none"

    def prompt(self, picks: Answer) -> str:
        return "You bluffed. Dig for a soldier, or pass and draw."

    def detail(self, move: Move) -> str:
        return "draw as usual" if move == PASS else "show your hand, and take the next soldier"
