"""How triggered effects resolve, and the small acts that many cards share."""

from collections.abc import Callable, Iterable, Sequence

from facedown.engines.battlecon import events
from facedown.engines.battlecon.cards import Card, Effect, Trigger
from facedown.engines.battlecon.figures import figures
from facedown.engines.battlecon.state import MAX_FORCE, Fighter
from facedown.engines.questions import PASS, Answer, Move, Question
from facedown.engines.requests import choose


class EffectChoice(Question):
    """One of the ways to carry out the effect that is resolving."""

    def __init__(
        self,
        me: Fighter,
        options: Sequence[Move],
        describe: Callable[[Move], str],
        barred: Callable[[], Iterable[tuple[Move, str]]] = tuple,
    ) -> None:
        assert me.duel.resolving
        self.seat = me.seat
        self._card, self._effect = me.duel.resolving
        self._options = options
        self._describe = describe
        self._barred = barred

    def moves(self, picks: Answer) -> Sequence[Move]:
        return () if picks else self._options

    def barred(self, picks: Answer, sealed: Answer | None) -> Iterable[tuple[Move, str]]:
        yield from self._barred()
        if PASS not in self._options:
            yield PASS, f"{self._card.name}'s effect must be carried out if it can be"

    def prompt(self, picks: Answer) -> str:
        return f"{self._card.name}. {self._effect.text}"

    def detail(self, move: Move) -> str:
        return self._describe(move)


class EffectOrder(Question):
    def __init__(self, me: Fighter, trigger: Trigger, due: list[tuple[Card, Effect]]) -> None:
        self.seat = me.seat
        self._trigger = trigger
        self.due: dict[Move, tuple[Card, Effect]] = {("first", each[0].id): each for each in due}
        self._options = list(self.due)

    def moves(self, picks: Answer) -> Sequence[Move]:
        return () if picks else self._options

    def prompt(self, picks: Answer) -> str:
        return f"Which {self._trigger.value} effect comes first?"

    def text(self, move: Move) -> str:
        return f"first {self.due[move][0].name.lower()}"

    def detail(self, move: Move) -> str:
        return self.due[move][1].words


async def resolve(me: Fighter, trigger: Trigger, cards: Sequence[Card] = ()) -> None:
    """Resolve the effects of `cards`, or of all that the fighter has in play, for one trigger."""
    due = [
        (card, effect)
        for card in cards or (*me.attack.cards, me.kit.ability)
        for effect in card.effects
        if effect.trigger is trigger and (effect.only_if is None or effect.only_if(me))
    ]
    while due:
        me.duel.resolving = first = await _first(me, trigger, due) if len(due) > 1 else due[0]
        due.remove(first)
        await first[1].act(me)
        me.duel.resolving = None


async def _first(
    me: Fighter, trigger: Trigger, due: list[tuple[Card, Effect]]
) -> tuple[Card, Effect]:
    """The player orders their own effects, but is asked only where the order can matter."""
    for card, effect in due:
        if effect.any_order:
            return card, effect
    if all(effect.act is due[0][1].act for _, effect in due):
        return due[0]
    question = EffectOrder(me, trigger, due)
    (move,) = await choose(question)
    return question.due[move]


async def may(me: Fighter, verb: str, does: str) -> bool:
    """Offer an optional effect. `does` says what taking it means."""
    question = EffectChoice(me, [(verb,), PASS], lambda move: "" if move == PASS else does)
    return await choose(question) != (PASS,)


def gain_power(me: Fighter, amount: int) -> None:
    if amount:
        me.attack.power += amount
        me.report(events.Gained(me.seat, me.duel.source, amount, "power"))


def gain_force(me: Fighter, amount: int) -> None:
    me.force = min(me.force + amount, MAX_FORCE)


def stun(target: Fighter) -> None:
    if target.attack.stunned:
        return
    if figures(target).stun_immunity:
        target.report(events.Withstood(target.seat, "stun immunity"))
    else:
        target.attack.stunned = True
        target.report(events.Stunned(target.seat))
