"""The smart bot's rough copy of the battlefield, on which it tries a move and scores the result."""

from collections.abc import Sequence
from typing import NamedTuple, Self

from facedown.engines.cities import cards as c
from facedown.engines.cities.bot import values
from facedown.engines.cities.bot.attacks import Force, Raid, lives_worth, raid
from facedown.engines.cities.cards import Card
from facedown.engines.cities.squares import ZONES
from facedown.engines.cities.state import City, Standing
from facedown.engines.cities.stats import is_held, whole
from facedown.engines.deckgames.bots import twin
from facedown.engines.questions import Seat

Place = tuple[Seat, str]
WIN = 1000


class Figure(NamedTuple):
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


def _figure(piece: Standing, attacking: bool) -> Figure:
    card, (attack, defense) = piece.card, whole(piece)
    passing = [boost for boost in piece.boosts if not boost.lasting]
    extra = sum([each.attack for each in passing]), sum([each.defense for each in passing])
    attack, defense = attack - extra[0], defense - extra[1]
    return Figure(
        *(card, piece.side.seat, piece.slot.square, attack, defense),
        values.standing(card, attack, defense),
        *extra,
        ready=attacking or not piece.occupied,
        new=piece.new,
        held=bool(piece.modifications) and is_held(piece),
        bearer=piece.bearer.id if piece.bearer else 0,
    )


class Sketch:
    """Made from public facts and the bot's own hand. Scores are from the bot's side."""

    def __init__(self, city: City, hand: Sequence[Card]) -> None:
        self.realm = realm = city.realm
        self.me, self.active = city.seat, realm.active.seat
        self.prices = values.prices(hand, city)
        self.casters = {c.WIZARD if k.type == c.SPELL else c.CLERIC for k in hand if k.casters}
        attackers = realm.attack.attackers if realm.attack else ()
        self.figures = {
            piece.id: _figure(piece, piece in attackers)
            for side in realm.sides
            for piece in (*side.cards, *side.modifications)
            if piece.works
        }
        slots = [slot for side in realm.sides for slot in side.grid]
        self.lowered = {(s.side.seat, s.square): s.lowered for s in slots if s.lowered}
        self.blocked = {(s.side.seat, s.square) for s in slots if s.corpses}
        self.lives = [side.lives for side in realm.sides]
        self.breach = [side.lowered for side in realm.sides]
        self.credit = 0.0  # for what the figures do not show, such as cards and resources
        self.made = 0
        self.now = Raid(0, 0, None)  # the rest of this turn's attacks, once scored
        self.attackers: dict[Force, str] = {}  # and the squares of those who can make them

    def copy(self) -> Self:
        after = twin(self)
        after.figures, after.lowered = self.figures.copy(), self.lowered.copy()
        after.lives, after.breach = self.lives[:], self.breach[:]
        return after

    def favour(self, seat: Seat, amount: float) -> None:
        self.credit += amount if seat == self.me else -amount

    def at(self, place: Place) -> list[int]:
        figures = self.figures.items()
        return [key for key, f in figures if (f.seat, f.square) == place and not f.bearer]

    def current(self, keys: Sequence[int]) -> tuple[int, int]:
        """Of a unit, or of a whole group."""
        members = [self.figures[key] for key in keys]
        place = members[0].seat, members[0].square
        left = sum(self.figures[k].defense + self.figures[k].extra_defense for k in self.at(place))
        defense = sum(each.defense + each.extra_defense for each in members)
        attack = sum(max(each.attack + each.extra_attack, 0) for each in members)
        return attack, max(min(defense, left - self.lowered.get(place, 0)), 0)

    def wall(self, seat: Seat) -> int:
        built = [f for f in self.figures.values() if f.card.type == c.STRUCTURE and f.seat == seat]
        return max(sum(f.defense + f.extra_defense for f in built) - self.breach[seat], 0)

    def score(self) -> float:
        """What stands, and what the attacks of this turn and the next two promise."""
        me, active, other = self.me, self.active, 1 - self.active
        if min(self.lives) <= 0:
            return WIN if self.lives[me] > 0 else -WIN
        total = self.credit + lives_worth(self.lives[me]) - lives_worth(self.lives[1 - me])
        walls, wanted = [0, 0], set(self.casters)
        slots: dict[Place, list[Figure]] = {}
        for figure in self.figures.values():
            card, seat, value = figure.card, figure.seat, figure.worth
            if card.type == c.UNIT:
                slots.setdefault((seat, figure.square), []).append(figure)
                front = ZONES[figure.square] == c.OFFENSE
                value += (
                    0.16 * figure.attack if front else 0.1 * figure.defense + 0.1 * figure.ready
                )
                if wanted and seat == me and not wanted.isdisjoint(card.classes):
                    wanted.difference_update(card.classes)
                    value += 1.2
            elif card.type == c.STRUCTURE:
                walls[seat] += figure.defense
            value *= 0.25 if figure.held else 1
            total += value if seat == me else -value
        now, ready, rested = self._forces(slots)
        self.now = raid(*now, self.wall(other) if walls[other] else 0, self.lives[other])
        swing = 0.95 * self.now.gain
        if left := self.lives[other] - self.now.lives:
            swing -= 0.75 * raid(rested[other][0], ready, walls[active], self.lives[active]).gain
            later = raid(rested[active][0], rested[other][1], walls[other], left).gain
            swing += 0.45 * min(later, 9)  # there is time to answer it, however bad it looks
        else:
            swing += 100
        return total + (swing if active == me else -swing)

    def _forces(
        self, slots: dict[Place, list[Figure]]
    ) -> tuple["_Fronts", tuple[Force, ...], list["_Fronts"]]:
        """Who can fight in this turn, the active player's defenders in the next, and everyone."""
        now: list[list[Force]] = [[], []]
        rested: list[list[list[Force]]] = [[[], []], [[], []]]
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
            behind, force = ZONES[square] == c.DEFENSE, (attack, defense, value)
            rested[seat][behind].append(force)
            if ready and behind and seat == self.active:
                guards.append(force)
            elif ready and (behind or (seat == self.active and not new)):
                force = max(attack_now, 0), max(defense_now - self.lowered.get(place, 0), 0), value
                now[behind].append(force)
                if not behind:
                    self.attackers[force] = square
        return _fronts(now), tuple(sorted(guards)), [*map(_fronts, rested)]


_Fronts = tuple[tuple[Force, ...], tuple[Force, ...]]  # Offense and Defense


def _fronts(forces: Sequence[list[Force]]) -> _Fronts:
    return tuple(sorted(forces[0])), tuple(sorted(forces[1]))
