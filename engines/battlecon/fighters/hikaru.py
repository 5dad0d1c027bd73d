"""Hikaru: spends the four elements, and fights to win them back."""

from facedown.engines.battlecon.card_text import token_text
from facedown.engines.battlecon.effects import gain_power
from facedown.engines.battlecon.movement import advance
from facedown.engines.battlecon.state import Card, Effect, Fighter, Kit, Trigger
from facedown.engines.battlecon.stats import bring_into_play
from facedown.engines.battlecon.tokens import gain, pick_token, spend

ELEMENTS = (
    Card("Fire", power=3),
    Card("Earth", soak=3),
    Card("Water", range=(-1, 1)),
    Card("Wind", priority=2),
)


def _regainable(me: Fighter) -> list[Card]:
    return [each for each in ELEMENTS if each not in me.tokens and each not in me.attack.antes]


def _use(me: Fighter, tokens: list[Card]) -> None:
    spend(me, tokens)
    me.attack.antes += tokens
    bring_into_play(me)


async def _regain(me: Fighter) -> None:
    def rule(token: Card) -> str:
        return f"you hold {token.name}" if token in me.tokens else "it was used this beat"

    if token := await pick_token(me, "regain", _regainable(me), token_text, rule, optional=False):
        gain(me, [token])


async def _take_back(me: Fighter) -> None:
    gain(me, [token for token in me.attack.antes if token in ELEMENTS])
    me.attack.antes = [token for token in me.attack.antes if token not in ELEMENTS]
    bring_into_play(me)


async def _step_through(me: Fighter) -> None:
    facing = me.facing
    await advance(me, 1, 1)
    if me.facing != facing:
        gain_power(me, 1)


async def _lay_open(me: Fighter) -> None:
    gain_power(me.opponent, 2)


async def _use_another(me: Fighter) -> None:
    if token := await pick_token(me, "use", me.own_tokens, token_text):
        _use(me, [token])


async def _use_all(me: Fighter) -> None:
    _use(me, me.own_tokens)


async def _regain_all(me: Fighter) -> None:
    tokens = _regainable(me)
    gain(me, tokens)
    gain_power(me, 2 * len(tokens))


def _regains(trigger: Trigger) -> Effect:
    return Effect(trigger, "regain a token", _regain, any_order=True)


# fmt: off
HIKARU = Kit(
    ability=Card(
        "Hikaru",
        passive_text="Ante one token a beat: Fire (+3 power), Earth (3 soak), Water (range -1~+1) "
                     "or Wind (+2 priority). None is regained in the beat that it is used.",
    ),
    blurb="Fights close, spending elements and winning them back.",
    tokens=ELEMENTS,
    styles=(
        Card("Trance", range=(0, 1),
             effects=(
                 Effect(Trigger.REVEAL, "your anted element returns unused", _take_back),
                 _regains(Trigger.END),
             )),
        Card("Focused", priority=1, guard=2, effects=(_regains(Trigger.HIT),)),
        Card("Advancing", power=1, priority=1,
             effects=(
                 Effect(Trigger.START, "advance 1; +1 power if you pass the opponent",
                        _step_through),
             )),
        Card("Sweeping", power=-1, priority=3,
             effects=(
                 Effect(Trigger.REVEAL, "the opponent has +2 power", _lay_open),
                 Effect(Trigger.DAMAGE, "advance up to 2", lambda me: advance(me, 0, 2)),
             )),
        Card("Geomantic", power=1,
             effects=(
                 Effect(Trigger.START, "you may use another element", _use_another, any_order=True),
             )),
    ),
    base=Card(
        "Palm Strike", range=(1, 1), power=2, priority=5,
        effects=(
            Effect(Trigger.START, "advance 1", lambda me: advance(me, 1, 1)),
            _regains(Trigger.DAMAGE),
        ),
    ),
    finishers=(
        Card("Wrath of Elements", range=(1, 1), power=7, priority=8,
             effects=(Effect(Trigger.REVEAL, "use every element that you hold", _use_all),)),
        Card("Four Winds", range=(1, 1), power=2, priority=5,
             effects=(
                 Effect(Trigger.BEFORE, "advance up to 1", lambda me: advance(me, 0, 1)),
                 Effect(Trigger.HIT, "regain all your tokens, for +2 power each", _regain_all),
             )),
    ),
)
# fmt: on
