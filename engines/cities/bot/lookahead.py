"""The smart bot's rough copy of the battlefield, on which it tries a move and scores the result."""

from collections.abc import Sequence
from typing import NamedTuple, Self

from facedown.engines.cities import cards as c
from facedown.engines.cities.bot import values
from facedown.engines.cities.bot.attacks import AttackPlan, Troop, lives_worth, plan_attacks
from facedown.engines.cities.cards import Card
from facedown.engines.cities.squares import ZONES
from facedown.engines.cities.state import CardInPlay, City
from facedown.engines.cities.stats import full_stats, is_held
from facedown.engines.deckgames.bots import twin
from facedown.engines.questions import Seat

Place = tuple[Seat, str]
WIN = 1000


class PieceCopy(NamedTuple):
    card: Card
    seat: Seat
    square: str
    attack: int  # these two outlast the turn
    defense: int
    worth: float
    extra_attack: int = 0  # and these two do not
    extra_defense: int = 0
    ready: bool = True
    new: bool = True
    held: bool = False
    bearer: int = 0


def _copy_of(piece: CardInPlay, attacking: bool) -> PieceCopy:
    card, (attack, defense) = piece.card, full_stats(piece)
    temporary = [boost for boost in piece.boosts if not boost.lasting]
    extra = sum([each.attack for each in temporary]), sum([each.defense for each in temporary])
    attack, defense = attack - extra[0], defense - extra[1]
    return PieceCopy(
        *(card, piece.side.seat, piece.slot.square, attack, defense),
        values.in_play(card, attack, defense),
        *extra,
        ready=attacking or not piece.occupied,
        new=piece.new,
        held=bool(piece.modifications) and is_held(piece),
        bearer=piece.bearer.id if piece.bearer else 0,
    )


class Lookahead:
    """Made from public facts and the bot's own hand. Scores are from the bot's side."""

    def __init__(self, city: City, hand: Sequence[Card]) -> None:
        self.state = state = city.state
        self.me, self.active = city.seat, state.active.seat
        self.prices = values.prices(hand, city)
        self.casters = {c.WIZARD if k.type == c.SPELL else c.CLERIC for k in hand if k.casters}
        attackers = state.attack.attackers if state.attack else ()
        self.pieces = {
            piece.id: _copy_of(piece, piece in attackers)
            for side in state.sides
            for piece in (*side.cards, *side.modifications)
            if piece.works
        }
        slots = [slot for side in state.sides for slot in side.grid]
        self.lowered = {(s.side.seat, s.square): s.lowered for s in slots if s.lowered}
        self.blocked = {(s.side.seat, s.square) for s in slots if s.corpses}
        self.lives = [side.lives for side in state.sides]
        self.breach = [side.lowered for side in state.sides]
        self.credit = 0.0  # for what the pieces do not show, such as cards and resources
        self.made = 0
        self.now = AttackPlan(0, 0, None)  # the rest of this turn's attacks, once scored
        self.attackers: dict[Troop, str] = {}  # and the squares of those who can make them

    def copy(self) -> Self:
        after = twin(self)
        after.pieces, after.lowered = self.pieces.copy(), self.lowered.copy()
        after.lives, after.breach = self.lives[:], self.breach[:]
        return after

    def reward(self, seat: Seat, amount: float) -> None:
        self.credit += amount if seat == self.me else -amount

    def at(self, place: Place) -> list[int]:
        pieces = self.pieces.items()
        return [key for key, p in pieces if (p.seat, p.square) == place and not p.bearer]

    def current(self, keys: Sequence[int]) -> tuple[int, int]:
        """Of a unit, or of a whole group."""
        members = [self.pieces[key] for key in keys]
        place = members[0].seat, members[0].square
        left = sum(self.pieces[k].defense + self.pieces[k].extra_defense for k in self.at(place))
        defense = sum(each.defense + each.extra_defense for each in members)
        attack = sum(max(each.attack + each.extra_attack, 0) for each in members)
        return attack, max(min(defense, left - self.lowered.get(place, 0)), 0)

    def wall(self, seat: Seat) -> int:
        built = [p for p in self.pieces.values() if p.card.type == c.STRUCTURE and p.seat == seat]
        return max(sum(p.defense + p.extra_defense for p in built) - self.breach[seat], 0)

    def score(self) -> float:
        """What stands, and what the attacks of this turn and the next two promise."""
        me, active, other = self.me, self.active, 1 - self.active
        if min(self.lives) <= 0:
            return WIN if self.lives[me] > 0 else -WIN
        total = self.credit + lives_worth(self.lives[me]) - lives_worth(self.lives[1 - me])
        walls, wanted = [0, 0], set(self.casters)
        slots: dict[Place, list[PieceCopy]] = {}
        for piece in self.pieces.values():
            card, seat, value = piece.card, piece.seat, piece.worth
            if card.type == c.UNIT:
                slots.setdefault((seat, piece.square), []).append(piece)
                front = ZONES[piece.square] == c.OFFENSE
                value += 0.16 * piece.attack if front else 0.1 * piece.defense + 0.1 * piece.ready
                if wanted and seat == me and not wanted.isdisjoint(card.classes):
                    wanted.difference_update(card.classes)
                    value += 1.2
            elif card.type == c.STRUCTURE:
                walls[seat] += piece.defense
            value *= 0.25 if piece.held else 1
            total += value if seat == me else -value
        now, ready, rested = self._troops(slots)
        self.now = plan_attacks(*now, self.wall(other) if walls[other] else 0, self.lives[other])
        swing = 0.95 * self.now.gain
        if left := self.lives[other] - self.now.lives:
            reply = plan_attacks(rested[other][0], ready, walls[active], self.lives[active]).gain
            swing -= 0.75 * reply
            later = plan_attacks(rested[active][0], rested[other][1], walls[other], left).gain
            swing += 0.45 * min(later, 9)  # there is time to answer it, however bad it looks
        else:
            swing += 100
        return total + (swing if active == me else -swing)

    def _troops(
        self, slots: dict[Place, list[PieceCopy]]
    ) -> tuple["_Fronts", tuple[Troop, ...], list["_Fronts"]]:
        """Who can fight in this turn, the active player's defenders in the next, and everyone."""
        now: list[list[Troop]] = [[], []]
        rested: list[list[list[Troop]]] = [[[], []], [[], []]]
        guards, self.attackers = [], {}
        for place, members in slots.items():
            attack = defense = attack_now = defense_now = 0
            value, ready, new, held = 0.0, True, False, False
            for unit in members:
                attack += max(unit.attack, 0)
                defense += max(unit.defense, 0)
                attack_now += unit.attack + unit.extra_attack
                defense_now += unit.defense + unit.extra_defense
                value += unit.worth
                ready, new, held = ready and unit.ready, new or unit.new, held or unit.held
            if held:
                continue
            seat, square = place
            behind, troop = ZONES[square] == c.DEFENSE, (attack, defense, value)
            rested[seat][behind].append(troop)
            if ready and behind and seat == self.active:
                guards.append(troop)
            elif ready and (behind or (seat == self.active and not new)):
                defense_now -= self.lowered.get(place, 0)
                troop = max(attack_now, 0), max(defense_now, 0), value
                now[behind].append(troop)
                if not behind:
                    self.attackers[troop] = square
        return _fronts(now), tuple(sorted(guards)), [*map(_fronts, rested)]


_Fronts = tuple[tuple[Troop, ...], tuple[Troop, ...]]  # Offense and Defense


def _fronts(troops: Sequence[list[Troop]]) -> _Fronts:
    return tuple(sorted(troops[0])), tuple(sorted(troops[1]))
