"""The smart bot of Soldiers. It tries each move on a sketch of the turn, and takes the best."""

from math import tanh

from facedown.engines.decision import Decision, RandomSource
from facedown.engines.deckgames.bots import pick_card
from facedown.engines.game import Game
from facedown.engines.questions import DONE, PASS, Move
from facedown.engines.soldiers import choices
from facedown.engines.soldiers.bot.lookahead import Action, Sketch
from facedown.engines.soldiers.bot.values import CARD, values_of
from facedown.engines.soldiers.cards import Card, Do, When
from facedown.engines.soldiers.choices import ReactionChoice
from facedown.engines.soldiers.game import Soldiers
from facedown.engines.soldiers.ranks import lower_first
from facedown.engines.soldiers.state import Side

_SOLDIERS_TO_KEEP = (2, 2, 1, 0)  # in an opening hand, by the mulligans taken
_RIVALS = 3  # enemy soldiers imagined for each draft
_WHIM = 0.15  # in VP: drafts that are this close are mixed, so that they cannot be read
_PATIENCE = 60  # actions in a turn, after which a card set's endless loop is left alone


class SmartBot:
    def __init__(self, random: RandomSource) -> None:
        self._random = random

    def pick(self, game: Game, decision: Decision) -> Move:
        assert isinstance(game, Soldiers)
        if len(decision.moves) == 1 or decision.question.picks_deck:
            return self._random.choice(decision.moves)
        return _Thought(game.battle.sides[decision.question.seat], decision, self._random).move()


class _Thought:
    """About one pick."""

    def __init__(self, side: Side, decision: Decision, random: RandomSource) -> None:
        self.side, self.battle, self.random = side, side.battle, random
        self.values = values_of(self.battle.card_set)
        self.question = question = decision.question
        self.decision, self.moves, self.picks = decision, decision.moves, decision.picks
        taken = question.positions(self.picks)
        faces = [face for at, face in enumerate(question.hand) if face and at not in taken]
        self.hand = [*map(self.battle.card, sorted(faces))]
        # The moves that take a hidden card, by that card.
        self.taking = {
            self.battle.card(question.face(move)): move
            for move in self.moves
            if move[0] in question.takes
        }

    def move(self) -> Move:
        match self.question, self.moves[0][0]:
            case _, "bottom" | "pitch" | "discard":
                return self.taking[self.values.spare(self.hand)]
            case choices.MulliganChoice() as question, _:
                soldiers = sum(card.is_soldier for card in self.hand)
                wanted = _SOLDIERS_TO_KEEP[min(question.taken, 3)]
                return question.MULLIGAN if soldiers < wanted else PASS
            case choices.ArsenalChoice() as question, _:
                return self.arsenal(question)
            case choices.DraftChoice(), _:
                return self.draft()
            case choices.BodyguardChoice(), _:
                return self.bodyguard()
            case ReactionChoice(), _:
                return self.react()
            case choices.DigChoice(), _:  # an empty hand would rather draw three
                return choices.DigChoice.DIG if self.side.hand_size else PASS
            case _, "flip":
                return self.flip_or_take_back()
            case _, "target":
                return max(self.moves, key=self.aim)
            case _, "take":
                return pick_card(self.battle, self.decision, self.values.worth.__getitem__)
        return self.moves[0]  # draw three, or effects in the order that they lie

    def sketch(self) -> Sketch:
        return Sketch(self.side, self.hand, self.values)

    def aim(self, move: Move) -> float:
        assert self.battle.aiming
        return self.values.aim(self.battle.aiming.effect, self.battle.piece(move[1]), self.side)

    def arsenal(self, question: choices.ArsenalChoice) -> Move:
        for card, move in self.taking.items():
            if self.values.worth[card] >= 0:
                return move
        for move, piece in question.pieces.items():
            if move in self.moves and self.values.lasting(piece.card, piece.supply) < 0:
                return move
        return DONE if self.picks else PASS

    def rivals(self) -> list[Card]:
        """Soldiers that the opponent might draft: of the colours that they have shown, if any."""
        they = self.side.enemy
        shown = [*they.survivors, *they.fallen, *(piece.card for piece in they.in_play)]
        colours = {card.colour for card in shown}
        likely = [card for card in self.values.soldiers if card.colour in colours]
        likely += [card for card in shown if card.is_soldier]
        return self.random.choices(likely or self.values.soldiers, k=_RIVALS)

    def draft(self) -> Move:
        bluff = self.sketch()
        bluff.me.bluffed = True
        # The opponent keeps their soldier, and loses nothing.
        scores = {choices.DraftChoice.BLUFF: bluff.holdings() - bluff.prize(bluff.they) - CARD}
        rivals = self.rivals()
        for card, move in self.taking.items():
            scores[move] = sum(self.duel(card, rival) for rival in rivals) / len(rivals)
        return max(scores, key=lambda move: scores[move] + _WHIM * self.random.random())

    def duel(self, card: Card, rival: Card) -> float:
        sketch = self.sketch()
        sketch.spend(card)
        sketch.they.held = max(sketch.they.held - 1, 0)
        sketch.send_out(sketch.me, card)
        sketch.send_out(sketch.they, rival)
        sketch.flip(sketch.me)
        sketch.flip(sketch.they)
        edge = self.tricks(sketch.me, sketch.hand) - self.tricks(sketch.they, [])
        if self.values.has_tricks:
            edge -= CARD / 3 * min(sketch.they.held, 3)
        chance = (1 + tanh((sketch.lead() + edge / self.values.point) / 3 / self.values.spread)) / 2
        won, lost = sketch.prize(sketch.me), sketch.prize(sketch.they)
        for when, share in ((When.YOU_WIN, chance), (When.YOU_LOSE, 1 - chance)):
            sketch.gain += share * sum(map(self.values.ability, card.by_trigger.get(when, ())))
        return sketch.holdings() + chance * won - (1 - chance) * lost

    def tricks(self, side: Side, hand: list[Card]) -> float:
        """Roughly, what a side could add to a duel."""
        held = [self.values.worth[card] for card in hand if card.from_hand]
        statics = [self.values.lasting(piece.card, piece.supply) for piece in side.arsenal]
        return max(held, default=0) / 2 + max(statics, default=0) / 4

    def bodyguard(self) -> Move:
        they = self.side.enemy.soldier
        unflipped = they and not they.bonus and lower_first(self.battle)[0] is self.side

        def value(guard: Card | None) -> float:
            sketch = self.sketch()
            if guard and sketch.me.soldier:
                sketch.send_back(sketch.me.soldier)
                sketch.spend(guard)
                sketch.send_out(sketch.me, guard)
            sketch.flip(sketch.me)
            if unflipped:
                sketch.flip(sketch.they)
            return sketch.plan()[0] if they else sketch.holdings()

        guard = max([None, *self.taking], key=value)
        return self.taking[guard] if guard else PASS

    def flip_or_take_back(self) -> Move:
        card = self.battle.card(self.question.peeked[0])
        gains = [a for when in (When.FLIP, When.YOU_WIN) for a in card.by_trigger.get(when, ())]
        gain = sum(
            self.values.effect(effect)
            for ability in gains
            for effect in ability.effects
            if effect.do is not Do.RANK
        )
        if not self.side.hand_size:
            gain += 2 * CARD  # for drawing three
        return self.moves[0] if gain > self.values.worth[card] else PASS

    def react(self) -> Move:
        if self.battle.actions >= _PATIENCE:
            return PASS
        offered: dict[Action, Move] = dict(self.taking.items())
        for move in self.moves:
            if move[0] in ("equip", "use"):
                offered[int(move[1]), int(move[2]) if move[2:] else None] = move
        _, first = self.sketch().plan(offered)
        return offered[first] if first else PASS
