"""What a position is worth to a bot, in points of life."""

from math import sqrt, tanh

from facedown.engines.battlecon.fighters.alexian import CHIVALRY
from facedown.engines.battlecon.rules import LOW_LIFE, time_out
from facedown.engines.battlecon.shared_cards import SWITCH
from facedown.engines.battlecon.state import BEATS, CENTRE, MAX_FORCE, Fighter, State
from facedown.engines.questions import Seat

WIN = 30.0  # more than any lead in life
AGGRESSION = 0.2  # a trade of equal blows is welcome, so that duels end before the time does
FORCE = 0.2
SAVED_FORCE = 0.5  # more for each that counts toward the finisher
LINED_UP = 3.0  # for a finisher that can be paid for, on the board that it needs
CHIVALRY_WORTH = 0.6
PRIORITY = 0.3

# For the expert, which turns a lead into a chance of winning.
SURE = 13.0  # a win, on a scale that makes a point of life worth about 1 in the first beat
SWING = 4.4  # the lead that wins about 9 times in 10 with one beat to go
LIFE_A_BEAT = 4.5  # lost by the two fighters together
BEATS_TO_SPEND = 3  # with fewer left, tokens, Force and position count for less

# What a fighter's own tokens come to, by how many are held. The last Seal or Ammo is the dearest.
TOKENS = {
    "cadenza": (0, 0.9, 1.5, 2.0),
    "hikaru": (0, 1.1, 2.0, 2.8, 3.4),
    "luc": (0, 0.4, 0.8, 1.3, 1.7, 2.0),
    "mikhail": (0, 1.5, 2.5, 3.2),
    "rukyuk": (0, 2.2, 3.2, 3.8, 4.2, 4.5, 4.7),
}

# How well a fighter's cards work at distances 1 to 6.
CLOSE = (0.8, 0.8, 0.4, 0.1, 0, 0)
MIDDLE = (0.6, 0.8, 0.7, 0.4, 0.1, 0)
DISTANCES = {
    "cadenza": CLOSE,
    "hikaru": CLOSE,
    "luc": CLOSE,
    "rukyuk": (0, 0.3, 1.0, 1.3, 1.2, 0.9),
    "alexian": (0.5, 0.7, 0.8, 0.7, 0.4, 0.1),
}


def worth(state: State, seat: Seat) -> float:
    """The position for one seat, when the beat has been fought but not yet recycled."""
    me = state.fighters[seat]
    other = me.opponent
    if not (me.life and other.life):
        return WIN if me.life else -WIN
    if state.beat == BEATS:
        return WIN if time_out(state).outcome.winner == seat else -WIN
    return _points(me) - _points(other) - AGGRESSION * (other.life + me.life) / 2


def prospects(state: State, seat: Seat) -> float:
    """The same for the expert. A lead is worth more as the end nears, and less than a win."""
    me = state.fighters[seat]
    other, beats = me.opponent, BEATS - state.beat
    if not (me.life and other.life and beats):
        return SURE * worth(state, seat) / WIN
    lead = me.life - other.life
    rest = (_points(me) - _points(other) - lead) * min(beats / BEATS_TO_SPEND, 1)
    to_go = max(min(beats, (me.life + other.life) / LIFE_A_BEAT), 1)
    return SURE * tanh((lead + rest) / (SWING * sqrt(to_go)))


def finisher_is_near(me: Fighter) -> bool:
    """Whether it can be paid for after this beat's Recycle."""
    gained = 1 + (me.life <= LOW_LIFE) + (SWITCH in me.attack.cards)
    return min(me.force + gained, MAX_FORCE) >= me.life


def _points(me: Fighter) -> float:
    kit = me.kit.id
    # Force above the cap would be lost at Recycle, so it costs nothing to spend.
    force = min(me.force + 1 + (SWITCH in me.attack.cards), MAX_FORCE)
    points = me.life + FORCE * force + PRIORITY * me.next_priority
    if me.finisher:
        points += SAVED_FORCE * min(force, me.life)
        if (hits_if := me.finisher.hits_if) and finisher_is_near(me) and hits_if(me):
            points += LINED_UP
    elif me.attack.is_finisher:  # this is what the savings were for, so it does not waste them
        points += SAVED_FORCE * me.life
    if me.tokens:
        lent = me.tokens.count(CHIVALRY)
        points += CHIVALRY_WORTH * lent + TOKENS.get(kit, (0,))[len(me.tokens) - lent]
    points += DISTANCES.get(kit, MIDDLE)[me.distance - 1] - 0.04 * abs(me.space - CENTRE)
    return points + _marker(me) if me.marker else points


def _marker(me: Fighter) -> float:
    from_them = abs(me.marker - me.opponent.space)
    if me.kit.aura:  # the Staff helps whoever stands on it
        return 0.9 if me.marker == me.space else -0.6 if from_them == 0 else 0
    return (1.0, 0.7, 0.3, 0.1, 0, 0, 0)[from_them]
