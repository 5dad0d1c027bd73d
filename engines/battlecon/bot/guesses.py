"""What a fighter might have sealed, and would ante with it."""

from collections.abc import Sequence

from facedown.engines.battlecon import choices, rules
from facedown.engines.battlecon.bot.lookahead import Lookahead
from facedown.engines.battlecon.shared_cards import SWITCH
from facedown.engines.battlecon.state import Card, Fighter, State
from facedown.engines.decision import RandomSource

Cards = tuple[Card, ...]


def attacks_of(me: Fighter) -> list[Cards]:
    """All that a fighter could have sealed, and still pay for."""
    question = choices.ClashChoice(me) if me.attack.cards else choices.AttackChoice(me)
    return [question.attack(move) for move in question.options]


def some_attacks(random: RandomSource, attacks: Sequence[Cards], count: int) -> list[Cards]:
    """A random few, and always the finisher if it can be played."""
    pairs = [cards for cards in attacks if len(cards) > 1]
    some = random.sample(pairs, min(count, len(pairs)))
    return some + [cards for cards in attacks if len(cards) == 1]


def with_usual_antes(ahead: Lookahead, state: State, mine: Cards, theirs: Cards) -> float:
    state = state.copy()
    ante_as_usual(state.fighters[ahead.seat], mine)
    ante_as_usual(state.fighters[1 - ahead.seat], theirs)
    return ahead.of_attacks(state, mine, theirs)


def ante_as_usual(me: Fighter, cards: Cards) -> None:
    """Suppose that a fighter who depends on a token antes one, if this attack has a use for it."""
    if not me.kit.warning or me.attack.cards or not (tokens := me.own_tokens):
        return
    if any(token in me.kit.tokens for token in me.attack.antes):
        return
    if me.kit.ability.hits_if:  # Ammo
        wanted = cards[-1].range is not None
    else:  # a Seal, for a style, or to be rid of the last
        wanted = cards[0] is not SWITCH if len(cards) > 1 else cards[0].hits_if is not None
    if wanted:
        rules.ante(me, tokens[0])
