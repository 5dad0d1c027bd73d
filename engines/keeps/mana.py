"""Costs, and the one definition of what pays for them."""

from collections.abc import Sequence
from functools import lru_cache

COLOURS = ("Weapons", "Power", "Lands", "Faith", "Knowledge", "Gold")
GOLD = 5  # these three are places in a Cost or in Mana
COLOURLESS = TOKEN = 6
LETTERS = "WPLFKGT"

Cost = tuple[int, ...]  # an amount of each colour, and then the colourless
Mana = tuple[int, ...]  # an amount of each colour, and then player 2's token
NO_MANA: Mana = (0,) * 7


def plus(mana: Mana, colour: int, amount: int) -> Mana:
    return (*mana[:colour], mana[colour] + amount, *mana[colour + 1 :])


@lru_cache(maxsize=2**15)
def covers(mana: Mana, cost: Cost) -> bool:
    """Matching colours first and Gold before other conversions is never worse than another way."""
    spare = [mana[colour] - cost[colour] for colour in range(GOLD)]
    others = sum([amount for amount in spare if amount > 0])
    missing = others - sum(spare)
    # Each coloured mana that is missing takes 2 Gold, and each Gold that is missing 2 others.
    gold = mana[GOLD] - cost[GOLD] - 2 * missing + mana[TOKEN] * (2 if missing else 1)
    return others + (gold if gold > 0 else 2 * gold) >= cost[COLOURLESS]


def why_overdrawn(pool: Mana, payment: Sequence[object]) -> str | None:
    """Why the payment cannot come out of the pool, if it cannot."""
    amounts = [amount for amount in payment if isinstance(amount, int) and amount >= 0]
    if not len(payment) == len(amounts) == len(NO_MANA):
        return "the payment is not an amount of each kind of mana"
    for name, paid, held in zip((*COLOURS, "token"), amounts, pool, strict=True):
        if paid > held:
            return f"the payment takes {paid} {name} and you have {held}"
    return None


def why_inexact(payment: Mana, cost: Cost) -> str | None:
    """Why the payment is not exactly the cost, if it is not."""
    if not covers(payment, cost):
        paid = mana_text(payment) if any(payment) else "a payment of 0"
        return f"{paid} does not pay for {cost_in_words(cost)}"
    for at, amount in enumerate(payment):
        if amount and covers((*payment[:at], amount - 1, *payment[at + 1 :]), cost):
            return f"{mana_text(payment)} is more than {cost_in_words(cost)} needs"
    return None


@lru_cache(maxsize=2**13)
def shortfall(pool: Mana, cost: Cost) -> str:
    """For a cost that the pool does not cover."""
    for name, needed, held in zip(COLOURS, cost, pool, strict=False):
        if needed > held:
            convert = ", with too little else to convert" * (sum(pool) >= sum(cost))
            return f"this needs {needed} {name} and you have {held}{convert}"
    return f"this needs {sum(cost)} mana and you have {sum(pool)}"


@lru_cache(maxsize=2**15)
def propose(pool: Mana, cost: Cost, temporary: Mana, wanted: Cost) -> Mana:
    """An exact payment from a pool that covers the cost.

    It uses the token only if it must. Where any colour will do, it spends what other cards have
    not `wanted`: `temporary` mana, which lasts only the turn, and then whatever is most spare.
    """
    paid = [min(pool[colour], cost[colour]) for colour in range(GOLD)]
    missing = sum(cost[:GOLD]) - sum(paid)
    token = int(not covers((*pool[:TOKEN], 0), cost))
    gold, loose = cost[GOLD] + 2 * missing, cost[COLOURLESS]
    if token and gold:
        gold -= 2 if missing else 1
    else:
        loose -= token
    paid.append(min(pool[GOLD], gold))

    def least_missed(colour: int) -> tuple[bool, bool, int, bool]:
        spare = pool[colour] - paid[colour] - wanted[colour]
        return spare > 0, paid[colour] < temporary[colour], spare, colour != GOLD

    for _ in range(loose + 2 * (gold - paid[GOLD])):
        paid[max([c for c in range(TOKEN) if paid[c] < pool[c]], key=least_missed)] += 1
    return (*paid, token)


def part_for(payment: Mana, cost: Cost, more: int) -> Mana:
    """Of an exact payment for the cost and `more` of any colour, the part that pays the cost."""
    for left in reversed(range(more)):
        smaller = [plus(payment, at, -1) for at, amount in enumerate(payment) if amount]
        payment = next(each for each in smaller if covers(each, plus(cost, COLOURLESS, left)))
    return payment


def cost_text(cost: Cost, has_x: bool = False) -> str:
    """As it is printed on a card: 1WW is two Weapons and one of any colour."""
    if has_x:
        return "X" + cost_text(plus(cost, COLOURLESS, -1)).removeprefix("0")
    coloured = "".join(letter * amount for letter, amount in zip(LETTERS, cost[:-1], strict=False))
    return f"{cost[COLOURLESS]}{coloured}" if cost[COLOURLESS] or not coloured else coloured


def cost_in_words(cost: Cost) -> str:
    parts = zip(cost, (*COLOURS, "of any colour"), strict=True)
    return " and ".join(f"{amount} {name}" for amount, name in parts if amount) or "a free card"


def mana_text(mana: Mana) -> str:
    parts = [f"{amount} {name}" for amount, name in zip(mana, COLOURS, strict=False) if amount]
    return " + ".join(parts + ["the token"] * mana[TOKEN]) or "nothing"
