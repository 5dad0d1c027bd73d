"""A throwaway copy of the turn, on which the smart bot tries out its moves."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

from facedown.engines.deckgames.bots import twin
from facedown.engines.deckgames.cards import HIGHEST_X, IT, Ability, Target
from facedown.engines.deckgames.counting import as_it_stands, holds
from facedown.engines.deckgames.targets import within_reach
from facedown.engines.soldiers import cards as c
from facedown.engines.soldiers.bot.values import CARD, FALLS, Values
from facedown.engines.soldiers.cards import Card, When
from facedown.engines.soldiers.state import Piece, Side, State
from facedown.engines.soldiers.stats import duel_has, rank, winnings

# A card to play from the hand, or an arsenal card's id with its ability (None to equip it).
Action = Card | tuple[int, int | None]

_MATCH = 6.0  # in VP: winning or losing it
_ACTION_COST = 0.01  # the cost of any action, which gives the opponent another go
_MOST_TRIES, _BEAM = 80, 2


class _SideCopy(Side):
    def __init__(self, state: State, real: Side) -> None:
        self.__dict__.update(real.__dict__)
        self.state = state
        self.held = real.hand_size
        self.front = [piece and self._piece(piece) for piece in real.front]
        self.arsenal = [self._piece(piece) for piece in real.arsenal]
        for piece in self.arsenal:
            piece.bearer = piece.bearer and self.front[real.front.index(piece.bearer)]

    def _piece(self, p: Piece) -> Piece:
        return Piece(p.id, self, p.card, p.supply, p.bonus, p.marked, p.bearer)

    @property
    def hand_size(self) -> int:
        return self.held


class Imagined(NamedTuple):
    """The copy, as a verb sees it."""

    table: Lookahead
    side: _SideCopy  # the verb's player
    source: Piece | None

    def reward(self, gain: float) -> None:
        self.table.gain += gain if self.side is self.table.me else -gain


class Lookahead:
    """Ranks, conditions and targets come from the rules. Cards yet to be seen are only counted."""

    def __init__(self, side: Side, hand: Iterable[Card], values: Values) -> None:
        self.state = state = twin(side.state)
        state.duel_keywords = state.duel_keywords[:]
        sides = [_SideCopy(state, each) for each in state.sides]
        state.set_sides(*sides)
        self.me, self.they = sides[side.seat], sides[1 - side.seat]
        self.hand, self.values = list(hand), values
        self.gain = 0.0  # whatever neither the duel nor the hand shows

    def fork(self) -> Lookahead:
        fork = Lookahead(self.me, self.hand, self.values)
        fork.gain = self.gain
        return fork

    def spend(self, card: Card) -> None:
        self.hand.remove(card)
        self.me.held -= 1

    def send_out(self, side: Side, card: Card) -> None:
        side.front[-1] = Piece(self.state.new_id(), side, card)

    def send_back(self, soldier: Piece) -> None:
        side = self.me if soldier.side is self.me else self.they
        side.front[side.front.index(soldier)] = None
        side.held += 1
        for piece in side.arsenal:
            piece.bearer = None if piece.bearer is soldier else piece.bearer
        if side is self.me:
            self.hand.append(soldier.card)
        else:
            self.gain -= CARD

    def flip(self, side: _SideCopy) -> None:
        if side.soldier:
            self.set_off(side, [side.soldier], When.FLIP)
            self.set_off(side, side.arsenal, When.YOU_DRAFT)

    def set_off(self, side: _SideCopy, pieces: Sequence[Piece], when: When) -> None:
        for piece in pieces:
            if when in piece.card.by_trigger and not piece.idle:
                for ability in piece.card.by_trigger[when]:
                    self.resolve(ability, side, piece)

    def resolve(self, ability: Ability, side: _SideCopy, source: Piece | None) -> None:
        """Of a choice it takes the usual best, and it declines what is usually harmful."""
        if not holds(ability.condition, side, source):
            return
        imagined, latest = (
            Imagined(self, side, source),
            self.state.find(ability.it) if ability.it else None,
        )
        for written in (
            max(ability.modes, key=self.values.ability).effects
            if ability.modes
            else ability.effects
        ):
            if not (effect := as_it_stands(written, side, source)):
                continue
            if effect.optional and self.values.effect(effect) < 0:
                return
            if not effect.target:
                effect.verb.foresee(effect, imagined)
            elif effect.target == IT:
                if latest and latest in latest.side.in_play:
                    effect.verb.foresee_on(latest, effect, imagined)
            elif isinstance(effect.target, Target) and not effect.target.chosen:
                for piece in within_reach(effect.target, side, source):
                    effect.verb.foresee_on(piece, effect, imagined)
            elif found := within_reach(effect.target, side, source):
                piece = max(found, key=lambda each: self.values.aim(effect, each, side))
                latest = piece if isinstance(effect.target, Target) else latest
                effect.verb.foresee_on(piece, effect, imagined)

    def actions(self) -> Iterator[Action]:
        yield from dict.fromkeys(card for card in self.hand if card.from_hand)
        for piece in (*self.me.arsenal, *filter(None, self.me.front[-1:])):
            card = piece.card
            loose = c.EQUIPMENT in card.types and not piece.bearer
            if loose and self.me.soldier and self.me.equip_cost(card) <= len(self.hand):
                yield piece.id, None
            for index, ability in enumerate(() if piece.idle else card.activated):
                costs = ability.costs
                if costs["supply"] <= piece.supply and costs["pitch"] <= len(self.hand):
                    yield piece.id, index

    def after(self, action: Action, x: int = 1) -> Lookahead:
        fork = self.fork()
        fork.gain -= _ACTION_COST
        if isinstance(action, Card):
            fork.spend(action)
            fork.gain -= FALLS
            for ability in action.from_hand:
                fork.resolve(ability, fork.me, None)
            return fork
        piece = fork.state.piece(action[0])
        used = None if action[1] is None else piece.card.activated[action[1]]
        if used and used.x:
            used = replace(used.with_x(x), costs={**used.costs, used.x: x})
        for _ in range(used.costs["pitch"] if used else fork.me.equip_cost(piece.card)):
            fork.spend(self.values.spare(fork.hand))
        if used:
            piece.supply -= used.costs["supply"]
            if used.costs["supply"] and not piece.marked:
                fork.gain -= max(self.values.ability(used), 0) * 0.8  # it could have waited
            fork.resolve(used, fork.me, piece)
        else:
            piece.bearer = fork.me.soldier
        return fork

    def best_x(self, action: Action) -> int:
        """For a plan, the X of an ability that has one. 1 for any other action."""
        if isinstance(action, Card) or action[1] is None:
            return 1
        piece = self.state.piece(action[0])
        if not (x := piece.card.activated[action[1]].x):
            return 1

        def value(x: int) -> float:
            after = self.after(action, x)
            return after.value(after.lead())

        most = min(piece.supply if x == "supply" else len(self.hand), HIGHEST_X)
        return max(range(1, most + 1), key=value, default=1)

    def lead(self) -> int:
        mine, theirs = (rank(s.soldier) if s.soldier else -1 for s in (self.me, self.they))
        return mine - theirs

    def prize(self, winner: Side) -> float:
        """What that side's winning the turn would mean to it."""
        earned = winnings(winner)
        return _MATCH if winner.vp + earned >= self.state.target else earned

    def holdings(self) -> float:
        return self.gain + self.values.hand(self.hand, self.me.held - len(self.hand))

    def value(self, lead: int) -> float:
        """If the duel were decided now."""
        me, they, state = self.me, self.they, self.state
        both = me.soldier and they.soldier
        if not lead or (both and duel_has(state, c.FORCED_CLASH)):
            if not both or duel_has(state, c.ANTI_CLASH):
                return self.holdings()
            return self.holdings() + self._clash()
        if lead < 0:
            return self.holdings() - self.prize(they)
        # An opponent with something left to use may yet take it back.
        safe = they.bluffed or not (they.held or they.arsenal)
        return self.holdings() + self.prize(me) * (1 if safe else 0.7)

    def _clash(self) -> float:
        mine = [self.values.worth[card] for card in self.hand if card.is_soldier]
        ready = 1 - 0.35 ** (self.me.held - len(self.hand)) if not mine else 1
        theirs = 1 - 0.45**self.they.held
        edge = (max(mine) - CARD) if mine else 0
        chance = min(max(0.5 + edge, 0.2), 0.8)
        wins = ready * (1 - theirs + theirs * chance)
        loses = theirs * (1 - ready * chance)
        return wins * (self.prize(self.me) + 1) - loses * (self.prize(self.they) + 1)

    def plan(self, offered: Iterable[Action] | None = None) -> tuple[float, Action | None]:
        """The value of the best run of actions, and its first. None is a pass."""
        lead = self.lead()
        best: tuple[float, Action | None] = self.value(lead), None
        starts = self.actions() if offered is None else offered
        steps = [(self, lead, each, each) for each in starts]
        tries = _MOST_TRIES
        while steps := steps[:tries]:
            tries -= len(steps)
            reached = []
            for ahead, before, action, first in steps:
                after = ahead.after(action, ahead.best_x(action))
                value = after.value(lead := after.lead())
                better = value > best[0] + 1e-9
                if better:
                    best = value, first
                # Follow the runs that close the gap most cheaply, or get ready to.
                closer = before < lead and before <= 0
                if better or closer or (not isinstance(action, Card) and action[1] is None):
                    reached.append(
                        (value + 3 * self.values.point * min(lead, 1), after, lead, first)
                    )
            reached.sort(key=lambda each: -each[0])
            steps = [(s, at, a, first) for _, s, at, first in reached[:_BEAM] for a in s.actions()]
        return best
