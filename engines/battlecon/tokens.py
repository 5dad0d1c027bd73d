"""Gaining and spending tokens in the middle of a beat."""

from collections.abc import Callable, Sequence

from facedown.engines.battlecon import events
from facedown.engines.battlecon.effects import EffectChoice, decide, gain_power
from facedown.engines.battlecon.state import Card, Fighter
from facedown.engines.questions import PASS, Barred, Move

MOST_TOKENS = 6  # that anyone can hold of their own


def token_count(token: Card, among: Sequence[Card]) -> str:
    count = among.count(token)
    return f"{count} {token.name} tokens" if count > 1 else token.name


def _listed(tokens: Sequence[Card]) -> str:
    *others, last = [token_count(token, tokens) for token in dict.fromkeys(tokens)]
    return f"{', '.join(others)} and {last}" if others else last


def gain(me: Fighter, tokens: Sequence[Card]) -> None:
    if tokens:
        me.tokens = sorted([*me.tokens, *tokens], key=me.token_kinds.index)
        me.report(events.TokensGained(me.seat, me.state.source, _listed(tokens)))


def gain_up_to(me: Fighter, token: Card, limit: int, count: int = 1) -> None:
    gain(me, [token] * min(count, limit - me.tokens.count(token)))


def spend(me: Fighter, tokens: Sequence[Card], benefit: str = "") -> None:
    """Without a `benefit`, the report names the card that they are spent on."""
    for token in tokens:
        me.tokens.remove(token)
    if tokens:
        me.report(events.TokenSpent(me.seat, _listed(tokens), benefit or me.state.source))


async def spend_some(
    me: Fighter, token: Card, buys: Callable[[int], str], most: int = MOST_TOKENS
) -> int:
    """Spend any number, and return it. `buys` says what a number would do."""
    held = me.tokens.count(token)
    counts: dict[Move, int] = {("spend", n): n for n in range(1, min(held, most) + 1)}

    def describe(move: Move) -> str:
        return buys(counts[move]) if move in counts else ""

    def barred() -> Barred:
        for count in range(len(counts) + 1, MOST_TOKENS + 1):
            too_far = f"{me.state.source} has a use for only {most} here"
            yield ("spend", count), f"you hold {held} {token.name}" if count > held else too_far

    count = counts.get(await decide(me, EffectChoice(me, [*counts, PASS], describe, barred)), 0)
    spend(me, [token] * count)
    return count


async def spend_for_power(me: Fighter, token: Card, each: int) -> None:
    gain_power(me, each * await spend_some(me, token, lambda count: f"+{each * count} power"))


async def pick_token(
    me: Fighter,
    verb: str,
    tokens: Sequence[Card],
    describe: Callable[[Card], str],
    rule: Callable[[Card], str] = lambda token: f"no {token.name} token is left",
    *,
    optional: bool = True,
) -> Card | None:
    """One of the tokens, if there are any. `rule` says why another of the kit's will not do."""
    if not tokens:
        return None
    options: dict[Move, Card] = {(verb, token.id): token for token in tokens}

    def detail(move: Move) -> str:
        return describe(options[move]) if move in options else ""

    def barred() -> Barred:
        return (((verb, each.id), rule(each)) for each in me.kit.tokens if each not in tokens)

    moves = [*options, PASS] if optional else [*options]
    return options.get(await decide(me, EffectChoice(me, moves, detail, barred)))
