"""Where an attack can hit, found by playing its own Start and Before effects on a copy.

The opponent is taken to stand still, since their attack is not known.
"""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import cached_property
from itertools import product
from typing import NamedTuple

from facedown.engines.battlecon import events, rules
from facedown.engines.battlecon.choices import AnteChoice
from facedown.engines.battlecon.effects import resolve
from facedown.engines.battlecon.state import SPACES, Card, Fighter, Trait, Trigger
from facedown.engines.battlecon.stats import Figures, bring_into_play, figures, range_of
from facedown.engines.questions import Move

Cards = tuple[Card, ...]

_UNKNOWN = Card("", range=None, power=None)  # stands for what the opponent has sealed
_EFFORTS = (events.Moved, events.Placed, events.MarkerMoved, events.TokenSpent)


class Verdict(NamedTuple):
    """They sort from the best to the worst."""

    rank: int
    words: str

    @property
    def hits(self) -> bool:
        return self.rank <= CAN_REACH.rank

    @property
    def needs_ante(self) -> bool:
        return self.rank == _BY_ANTE


IN_RANGE, CAN_REACH = Verdict(0, "in range"), Verdict(1, "can reach")
_BY_ANTE = 2
MISSES, NO_RANGE = Verdict(20, "misses"), Verdict(21, "no range")


def with_antes(me: Fighter, antes: Sequence[Card]) -> Fighter:
    """On a copy of the duel."""
    twin = me.state.copy().fighters[me.seat]
    for token in antes:
        rules.ante(twin, token)
    return twin


def _revealed(me: Fighter, cards: Cards, antes: Cards, target: int) -> Fighter:
    twin = with_antes(me, antes)
    other = twin.opponent
    other.space, other.attack.cards = target, (*other.attack.cards[:1], _UNKNOWN)
    twin.attack.cards = cards
    bring_into_play(twin)
    bring_into_play(other)
    with suppress(StopIteration):  # no Reveal effect asks anything, and a clash repeats none
        resolve(twin, Trigger.REVEAL, cards[-1] if me.attack.cards else None).send(None)
    twin.state.events.clear()
    return twin


async def _approach(me: Fighter) -> None:
    await resolve(me, Trigger.START)
    await resolve(me, Trigger.BEFORE)


def _approaches(start: Fighter, choices: tuple[Move, ...] = ()) -> Iterator[Fighter]:
    """The fighter as range is checked, for every way to make the choices until then."""
    me = with_antes(start, ())
    approach = _approach(me)
    try:
        asked = approach.send(None)
        for move in choices:
            asked = approach.send((move,))
    except StopIteration:
        yield me
    else:
        approach.close()
        for move in reversed(asked.question.moves(())):  # standing still comes last in a list
            yield from _approaches(start, (*choices, move))


def _judged(me: Fighter) -> Verdict:
    if not rules.why_missed(me):
        return CAN_REACH if any(isinstance(e, _EFFORTS) for e in me.state.events) else IN_RANGE
    span, in_play = range_of(me), me.attack.in_play
    if isinstance(span, tuple) and all(card.hits_if(me) for card in in_play if card.hits_if):
        source = next((card.range_from(me) for card in in_play if card.range_from), me.space)
        distance = abs(me.opponent.space - source)
        if distance > span[1]:
            return Verdict(_BY_ANTE + distance - span[1], f"short by {distance - span[1]}")
        if distance < span[0]:
            return Verdict(_BY_ANTE + span[0] - distance, "too close")
    return MISSES


def _own_antes(me: Fighter) -> list[Card]:
    """Those of the fighter's own that can still be made. Those with no range come first."""
    question, own = AnteChoice(me), me.kit.antes or me.kit.tokens
    offered = [token for move in question.moves(()) if (token := question.tokens.get(move)) in own]
    return sorted(filter(None, offered), key=lambda token: token.range != (0, 0))


def _bears_on_reach(token: Card) -> bool:
    early = any(effect.trigger in (Trigger.START, Trigger.BEFORE) for effect in token.effects)
    return early or token.range != (0, 0)


def _seal_for(me: Fighter, cards: Cards) -> Cards:
    """The ante without which the style would be blank, if it can still be made."""
    is_blank = not me.attack.cards and cards[0].blank_if and cards[0].blank_if(me, cards)
    return tuple(_own_antes(me)[:1]) if is_blank else ()


class Reach:
    """`is_sealed` once antes have begun. Until then, one that the attack needs is supposed."""

    def __init__(
        self, me: Fighter, cards: Cards, *, is_sealed: bool = False, may_ante: bool = True
    ) -> None:
        self.me, self.cards, self._is_sealed = me, cards, is_sealed
        self._antes = _own_antes(me) if may_ante and not me.attack.cards else []

    @cached_property
    def supposed(self) -> Cards:
        if self._is_sealed or not self._antes or self.cards[-1].range is None:
            return self._seal
        is_loaded = self.me.kit.ability.hits_if
        if is_loaded and not is_loaded(_revealed(self.me, self.cards, (), self.me.opponent.space)):
            return (self._antes[0],)
        return self._seal

    @property
    def _seal(self) -> Cards:
        return () if self._is_sealed else _seal_for(self.me, self.cards)

    @cached_property
    def figures(self) -> Figures:
        return figures(with_antes(self.me, self._seal), self.cards)

    @cached_property
    def revealed(self) -> Figures:
        """After its own Reveal effects."""
        return figures(_revealed(self.me, self.cards, self._seal, self.me.opponent.space))

    @cached_property
    def verdict(self) -> Verdict:
        return self._at(self.me.opponent.space)

    @cached_property
    def spaces(self) -> dict[int, Verdict]:
        """How it would fare against an opponent on each."""
        return {space: self._at(space) for space in SPACES if space != self.me.space}

    def _best(self, antes: Cards, target: int) -> Verdict:
        best = MISSES
        for me in _approaches(_revealed(self.me, self.cards, antes, target)):
            best = min(best, _judged(me))
            # How it hits is said only of the space where the opponent really is.
            if best == IN_RANGE or (best.hits and target != self.me.opponent.space):
                break
        return best

    def _at(self, target: int) -> Verdict:
        if self.cards[-1].range is None:
            return NO_RANGE
        usual = self._best(self.supposed, target)
        if usual.hits:
            return usual
        # Of tokens that do nothing to range or position, one stands for all.
        plain = self._antes[: bool(self.me.kit.warning)]
        helpful = [token for token in self._antes if _bears_on_reach(token)]
        others: list[Cards] = [(token,) for token in dict.fromkeys(plain + helpful)]
        for antes in [()] if self._seal else others:
            if antes != self.supposed and self._best(antes, target).hits:
                name = self.token_name(antes[0]) if antes else f"no {self.supposed[0].name}"
                return Verdict(_BY_ANTE, f"ante {name}")
        return usual

    def token_name(self, token: Card) -> str:
        """Its kind, where any Ammo would do."""
        return "Ammo" if self.me.kit.ability.hits_if and token.range == (0, 0) else token.name


def is_order_settled(me: Fighter) -> bool:
    """By an ante, whatever the priorities."""
    antes = me.attack.antes + me.opponent.attack.antes
    return any(Trait.GOES_FIRST in token.traits for token in antes)


def rival_priorities(other: Fighter) -> list[int]:
    """Of each pair that the opponent could reveal."""
    styles = other.attack.cards[:1] or other.in_hand(other.styles)
    pairs = product(styles, other.in_hand(other.bases))
    return [Reach(other, pair, may_ante=False).revealed.priority for pair in pairs]
