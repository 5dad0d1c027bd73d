"""The Reactions phase: counter attacks, activated abilities and equipment."""

from collections.abc import Sequence

from facedown.engines.deckgames.cards import Ability
from facedown.engines.deckgames.choices import Barred, plainly
from facedown.engines.deckgames.events import Affected
from facedown.engines.questions import PASS, Answer, Move
from facedown.engines.soldiers import events
from facedown.engines.soldiers.card_text import ability_text, condition_text
from facedown.engines.soldiers.cards import ANTI_CLASH, EQUIPMENT, FORCED_CLASH, Card
from facedown.engines.soldiers.choices import HandChoice
from facedown.engines.soldiers.effects import resolve
from facedown.engines.soldiers.ranks import duel_has, holds, lower_first, rank, targets
from facedown.engines.soldiers.state import Battle, Piece, Side
from facedown.engines.wording import counted
from facedown.engines.words import Words


def _pointless(ability: Ability, side: Side, source: Piece | None) -> str | None:
    if ability.condition and not holds(ability, side):
        return f"it works only {condition_text(ability)}"
    first = ability.effects[0].target
    return "it has no target" if first and not targets(first, side, source) else None


def _standing(side: Side) -> str:
    if not (side.soldier and side.enemy.soldier):
        return ""
    mine, theirs = rank(side.soldier), rank(side.enemy.soldier)
    if mine == theirs or duel_has(side.battle, FORCED_CLASH):
        result = "a stalemate" if duel_has(side.battle, ANTI_CLASH) else "a clash"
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
        for piece in side.arsenal:
            if EQUIPMENT in piece.card.types:
                self._offer(("equip", piece.id), piece)
            for index, _ in enumerate(piece.card.activated):
                self._offer(("use", piece.id, index), piece)
        self._actions.append(PASS)

    def ability(self, move: Move) -> Ability:
        return self.pieces[move].card.activated[int(move[2])]

    def _pitch(self, move: Move) -> int:
        if move not in self.pieces:
            return 0
        if move[0] == "equip":
            return self.pieces[move].card.price
        return self.ability(move).costs["pitch"]

    def _offer(self, move: Move, piece: Piece) -> None:
        self.pieces[move] = piece
        if (pitch := self._pitch(move)) > len(self.hand):
            rule: str | None = f"it costs {counted(pitch, 'card')} from the hand"
        elif move[0] == "equip":
            rule = "it is already on a soldier" if piece.bearer else None
            rule = rule if self.side.soldier else "there is no soldier to carry it"
        elif piece.idle:
            rule = "it is not on a soldier"
        elif (ability := self.ability(move)).costs["supply"] > piece.supply:
            rule = f"it costs {ability.costs['supply']} supply and has {piece.supply}"
        else:
            rule = _pointless(ability, self.side, piece)
        if rule:
            self._rules[move] = rule
        else:
            self._actions.append(move)

    def advised(self, picks: Answer, sealed: Answer | None) -> Sequence[Move]:
        if picks:
            unpaid = picks[0] in self.pieces and self.verb(picks)
            return self.offers("pitch", self.card_set.places, picks) if unpaid else ()
        if not (plays := self.offers("play", self.card_set.playable)):
            return self._actions
        return [m for m in plays if not self.rule_against("play", self.card(m))] + self._actions

    def verb(self, picks: Answer) -> str | None:
        if not picks:
            return "play"
        return "pitch" if len(picks) <= self._pitch(picks[0]) else None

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
        return () if picks else self._actions

    def barred(self, picks: Answer, sealed: Answer | None) -> Barred:
        yield from super().barred(picks, sealed)
        if not picks:
            yield from self._rules.items()

    def prompt(self, picks: Answer) -> str:
        if picks:
            return f"Pitch {counted(self._pitch(picks[0]) + 1 - len(picks), 'card')} to pay."
        return "Take an action, or pass."

    def shorthand(self, picks: Answer, words: Words) -> tuple[Answer, Words]:
        return picks, words if picks else plainly(words, (), "pass")

    def text(self, move: Move) -> str:
        if not (piece := self.pieces.get(move)):
            return super().text(move)
        several = move[0] == "use" and len(piece.card.activated) > 1
        which = f" #{int(move[2]) + 1}" if several else ""
        return f"{move[0]} {piece.typed}{which}"

    def detail(self, move: Move) -> str:
        if move[0] == "play":
            return " ".join(map(ability_text, self.card(move).from_hand))
        if move == PASS:
            return _standing(self.side)
        if move[0] == "use":
            return ability_text(self.ability(move))
        return self.pieces[move].card.text if move[0] == "equip" else super().detail(move)


async def reactions(battle: Battle) -> None:
    """From the second go on, the first idle one closes the phase."""
    battle.phase = "Reactions"
    side = lower_first(battle)[0]
    await _go(side)
    while await _go(side := side.enemy):
        pass


async def _go(side: Side) -> bool:
    """The side acts until it passes. True if it did anything."""
    acted = False
    while True:
        question = ReactionChoice(side)
        answer, faces = await side.battle.hidden.choose(question)
        if (move := answer[0]) == PASS:
            side.report(events.Passed(side.seat))
            return acted
        acted = True
        await _act(side, question, move, [side.battle.card(face) for face in faces])
        side.battle.count_action()


async def _act(side: Side, question: ReactionChoice, move: Move, cards: list[Card]) -> None:
    if move[0] == "play":
        (card,) = cards
        side.playing = card
        side.report(events.Acted(side.seat, "plays", card.name, ()))
        for ability in card.from_hand:
            await resolve(ability, side, card, None)
        side.playing = None
        side.fallen.append(card)
        return
    piece, pitched = question.pieces[move], tuple([card.name for card in cards])
    side.survivors += cards
    if move[0] == "equip":
        assert side.soldier
        piece.bearer = side.soldier
        side.report(events.Acted(side.seat, "equips", piece.card.name, pitched))
        how = f"has rank {rank(side.soldier)}"
        Affected.tell(side.soldier, how, piece.card.name)
    else:
        ability = question.ability(move)
        piece.supply -= ability.costs["supply"]
        side.report(events.Acted(side.seat, "uses", piece.card.name, pitched))
        await resolve(ability, side, piece.card, piece)
