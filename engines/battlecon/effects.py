"""How triggered effects resolve, and the small acts that many cards share."""

from collections.abc import Callable, Iterable, Sequence

from facedown.engines.battlecon import events
from facedown.engines.battlecon.state import MAX_FORCE, Card, Effect, Fighter, Trigger
from facedown.engines.battlecon.stats import figures
from facedown.engines.questions import PASS, Answer, Move, OnePick, Question
from facedown.engines.requests import Choose, ask


class EffectChoice(OnePick):
    """One of the ways to carry out the effect that is resolving."""

    def __init__(
        self,
        me: Fighter,
        options: Sequence[Move],
        describe: Callable[[Move], str],
        barred: Callable[[], Iterable[tuple[Move, str]]] = tuple,
        wording: str = "",
    ) -> None:
        """`wording` is typed before a move's argument, in place of its verb."""
        assert me.state.resolving
        self.seat = me.seat
        self._card, self._effect = me.state.resolving
        self.trigger = self._effect.trigger
        self.options = options
        self._describe = describe
        self._barred = barred
        self._wording = wording

    def barred(self, picks: Answer, sealed: Answer | None) -> Iterable[tuple[Move, str]]:
        yield from self._barred()
        if PASS not in self.options:
            yield PASS, f"{self._card.name}'s effect must be carried out if it can be"

    def prompt(self, picks: Answer) -> str:
        return f"{self._card.name}. {self._effect.text}"

    def text(self, move: Move) -> str:
        if self._wording and move != PASS:
            return f"{self._wording} {move[1]}"
        return super().text(move)

    def detail(self, move: Move) -> str:
        return self._describe(move)


class EffectOrder(OnePick):
    def __init__(self, me: Fighter, trigger: Trigger, due: list[tuple[Card, Effect]]) -> None:
        self.seat = me.seat
        self.trigger = trigger
        self.due: dict[Move, tuple[Card, Effect]] = {("first", each[0].id): each for each in due}
        self.options = list(self.due)

    def prompt(self, picks: Answer) -> str:
        return f"Which {self.trigger.value} effect comes first?"

    def text(self, move: Move) -> str:
        return f"first {self.due[move][0].name.lower()}"

    def detail(self, move: Move) -> str:
        return self.due[move][1].words


async def decide(me: Fighter, question: Question) -> Move:
    """Ask for one pick, unless there is only one. Every choice within an effect comes here."""
    moves = question.moves(())
    if len(moves) == 1:
        return moves[0]
    answer: Answer = await ask(Choose(question))
    me.state.choices.append(answer[0])
    return answer[0]


async def resolve(me: Fighter, trigger: Trigger, only: Card | None = None) -> None:
    """Resolve one trigger's effects: all that the fighter has in play, or those of one card."""
    if trigger not in me.attack.effects:
        return
    due = [
        (card, effect)
        for card, effect in me.attack.effects[trigger]
        if (only is None or card is only) and (effect.only_if is None or effect.only_if(me))
    ]
    while due:
        me.state.resolving = first = await _first(me, trigger, due) if len(due) > 1 else due[0]
        due.remove(first)
        await first[1].act(me)
        me.state.resolving = None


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
    return question.due[await decide(me, question)]


async def may(me: Fighter, verb: str, does: str) -> bool:
    """Offer an optional effect. `does` says what taking it means."""
    question = EffectChoice(me, [(verb,), PASS], lambda move: "" if move == PASS else does)
    return await decide(me, question) != PASS


def gain_power(me: Fighter, amount: int) -> None:
    if amount:
        me.attack.power += amount
        me.report(events.Gained(me.seat, me.state.source, amount, "power"))


def gain_priority(me: Fighter, amount: int) -> None:
    me.attack.priority += amount
    me.report(events.Gained(me.seat, me.state.source, amount, "priority"))


async def _avenge(me: Fighter) -> None:
    gain_power(me, me.attack.damage_taken)


REVENGE = Effect(
    Trigger.BEFORE, "+1 power for each damage taken this beat", _avenge, any_order=True
)


def lose_life(target: Fighter, amount: int) -> None:
    """This is not damage: it is not soaked, stuns nobody, and leaves at least 1 life."""
    if lost := min(amount, target.life - 1):
        target.life -= lost
        target.report(events.LifeLost(target.seat, target.state.source, lost, target.life))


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
