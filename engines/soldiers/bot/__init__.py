"""The smart bot of Soldiers. It tries each move on a rough copy of the turn, and takes the best."""

from math import tanh

from facedown.engines.decision import Decision, RandomSource
from facedown.engines.deckgames.bots import pick_card, usual_effects
from facedown.engines.deckgames.resolution import OptionChoice
from facedown.engines.game import Game
from facedown.engines.questions import DONE, PASS, Move
from facedown.engines.soldiers import choices
from facedown.engines.soldiers.bot.lookahead import Action, Lookahead
from facedown.engines.soldiers.bot.values import CARD, values_of
from facedown.engines.soldiers.cards import Card, When
from facedown.engines.soldiers.choices import ReactionChoice
from facedown.engines.soldiers.game import Soldiers
from facedown.engines.soldiers.state import Side
from facedown.engines.soldiers.stats import lower_first

_SOLDIERS_TO_KEEP = (2, 2, 1, 0)  # in an opening hand, by the mulligans taken
_RIVALS = 3  # enemy soldiers imagined for each draft
_NOISE = 0.15  # in VP: drafts that are this close are mixed, so that they cannot be read
_MOST_ACTIONS = 60  # actions in a turn, after which a card set's endless loop is left alone


class SmartBot:
    def __init__(self, random: RandomSource) -> None:
        self._random = random

    def pick(self, game: Game, decision: Decision) -> Move:
        assert isinstance(game, Soldiers)
        if len(decision.moves) == 1 or decision.question.picks_deck:
            return self._random.choice(decision.moves)
        return _Chooser(game.state.sides[decision.question.seat], decision, self._random).move()


class _Chooser:
    """Works out one pick."""

    def __init__(self, side: Side, decision: Decision, random: RandomSource) -> None:
        self.side, self.state, self.random = side, side.state, random
        self.values = values_of(self.state.card_set)
        self.question = question = decision.question
        self.decision, self.moves, self.picks = decision, decision.moves, decision.picks
        taken = question.positions(self.picks)
        faces = [face for at, face in enumerate(question.hand) if face and at not in taken]
        self.hand = [*map(self.state.card, sorted(faces))]
        # The moves that take a hidden card, by that card.
        self.taking = {
            self.state.card(question.face(move)): move
            for move in self.moves
            if move[0] in question.takes
        }

    def move(self) -> Move:
        match self.question, self.moves[0][0]:
            case _, "bottom" | "pitch" | "discard":
                return self.taking[self.values.spare(self.hand)]
            case ReactionChoice(), "x":
                return "x", self.look_ahead().best_x((int(self.picks[0][1]), int(self.picks[0][2])))
            case OptionChoice() as option, _:
                return max(option.ways, key=lambda move: self.way(option, move))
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
            case _, "take" | "put":
                return pick_card(self.state, self.decision, self.values.worth.__getitem__)
        return self.moves[0]  # draw three, or effects in the order that they lie

    def look_ahead(self) -> Lookahead:
        return Lookahead(self.side, self.hand, self.values)

    def aim(self, move: Move) -> float:
        assert self.state.aiming
        return self.values.aim(self.state.aiming.effect, self.state.piece(move[1]), self.side)

    def way(self, question: OptionChoice, move: Move) -> float:
        ahead, source = self.look_ahead(), question.use.source
        if ability := question.ways[move]:
            ahead.resolve(ability, ahead.me, source and ahead.state.find(source.id))
        return ahead.value(ahead.lead()) if self.side.front else ahead.holdings()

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
        bluff = self.look_ahead()
        bluff.me.bluffed = True
        # The opponent keeps their soldier, and loses nothing.
        scores = {choices.DraftChoice.BLUFF: bluff.holdings() - bluff.prize(bluff.they) - CARD}
        rivals = self.rivals()
        for card, move in self.taking.items():
            scores[move] = sum(self.duel(card, rival) for rival in rivals) / len(rivals)
        return max(scores, key=lambda move: scores[move] + _NOISE * self.random.random())

    def duel(self, card: Card, rival: Card) -> float:
        ahead = self.look_ahead()
        ahead.spend(card)
        ahead.they.held = max(ahead.they.held - 1, 0)
        ahead.send_out(ahead.me, card)
        ahead.send_out(ahead.they, rival)
        ahead.flip(ahead.me)
        ahead.flip(ahead.they)
        edge = self.tricks(ahead.me, ahead.hand) - self.tricks(ahead.they, [])
        if self.values.has_tricks:
            edge -= CARD / 3 * min(ahead.they.held, 3)
        chance = (1 + tanh((ahead.lead() + edge / self.values.point) / 3 / self.values.spread)) / 2
        won, lost = ahead.prize(ahead.me), ahead.prize(ahead.they)
        for when, share in ((When.YOU_WIN, chance), (When.YOU_LOSE, 1 - chance)):
            ahead.gain += share * sum(map(self.values.ability, card.by_trigger.get(when, ())))
        return ahead.holdings() + chance * won - (1 - chance) * lost

    def tricks(self, side: Side, hand: list[Card]) -> float:
        """Roughly, what a side could add to a duel."""
        held = [self.values.worth[card] for card in hand if card.from_hand]
        statics = [self.values.lasting(piece.card, piece.supply) for piece in side.arsenal]
        return max(held, default=0) / 2 + max(statics, default=0) / 4

    def bodyguard(self) -> Move:
        they = self.side.enemy.soldier
        unflipped = they and not they.bonus and lower_first(self.state)[0] is self.side

        def value(guard: Card | None) -> float:
            ahead = self.look_ahead()
            if guard and ahead.me.soldier:
                ahead.send_back(ahead.me.soldier)
                ahead.spend(guard)
                ahead.send_out(ahead.me, guard)
            ahead.flip(ahead.me)
            if unflipped:
                ahead.flip(ahead.they)
            return ahead.plan()[0] if they else ahead.holdings()

        guard = max([None, *self.taking], key=value)
        return self.taking[guard] if guard else PASS

    def flip_or_take_back(self) -> Move:
        card = self.state.card(self.question.peeked[0])
        gains = [a for when in (When.FLIP, When.YOU_WIN) for a in card.by_trigger.get(when, ())]
        gain = sum(
            self.values.effect(effect)
            for ability in gains
            for effect in usual_effects(ability)
            if effect.do != "rank"
        )
        if not self.side.hand_size:
            gain += 2 * CARD  # for drawing three
        return self.moves[0] if gain > self.values.worth[card] else PASS

    def react(self) -> Move:
        if self.state.actions >= _MOST_ACTIONS:
            return PASS
        offered: dict[Action, Move] = dict(self.taking.items())
        for move in self.moves:
            if move[0] in ("equip", "use"):
                offered[int(move[1]), int(move[2]) if move[2:] else None] = move
        _, first = self.look_ahead().plan(offered)
        return offered[first] if first else PASS
