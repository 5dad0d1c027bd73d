"""The duel, in the order that it is played."""

from collections.abc import Sequence

from facedown.engines.battlecon import choices, events, stats
from facedown.engines.battlecon.effects import gain_force, resolve, stun
from facedown.engines.battlecon.shared_cards import BASES, OVERLOADS, SWITCH
from facedown.engines.battlecon.state import (
    BEATS,
    CENTRE,
    OVERLOAD_COST,
    Attack,
    Card,
    Fighter,
    Kit,
    State,
    Trait,
    Trigger,
)
from facedown.engines.battlecon.tokens import token_count
from facedown.engines.game import GameOver
from facedown.engines.questions import SEATS, Answer, Seat
from facedown.engines.requests import Seal, choose, coin, seal, unseal

LOW_LIFE = 7  # at or below it, Recycle gives 2 Force


async def turn(state: State) -> None:
    await (beat(state) if state.fighters else set_up(state))


async def set_up(state: State) -> None:
    questions = [choices.FighterChoice(seat, state.kits) for seat in SEATS]
    kits = [questions[0].kits[move] for (move,) in await unseal(await seal(*questions))]
    state.set_fighters(*[new_fighter(state, seat, kits) for seat in SEATS])
    state.events += [events.FighterChosen(seat, kits[seat].name) for seat in SEATS]

    answers = await unseal(await seal(*map(choices.SetUpChoice, state.fighters)))
    for me, picks in zip(state.fighters, answers, strict=True):
        cards = tuple([me.card(move[1]) for move in picks])
        me.discard_1, me.discard_2, me.finisher = cards[:2], cards[2:4], cards[4]
        piles = stats.attack_name(me.discard_1), stats.attack_name(me.discard_2)
        me.report(events.SetUp(me.seat, *piles, me.finisher.name))

    (state.active,) = await coin(2)
    left, right = state.in_order
    left.space, right.space = CENTRE - 1, CENTRE + 1
    state.events.append(events.SidesTaken(left.seat))


def new_fighter(state: State, seat: Seat, kits: Sequence[Kit]) -> Fighter:
    kit = kits[seat]
    styles, bases = (*kit.styles, SWITCH), (*BASES, kit.base)
    tokens = [*kit.tokens, *kits[1 - seat].gives]
    marker = kit.marker_space if kit.marker else 0
    cards: dict[object, Card] = {card.id: card for card in (*styles, *bases, *kit.finishers)}
    return Fighter(state, seat, kit, styles, bases, cards, tokens, marker=marker)


async def beat(state: State) -> None:
    state.beat += 1
    state.events.append(events.BeatBegan(state.beat))
    attacks = await seal(*map(choices.AttackChoice, state.fighters))
    await antes(state)
    await open_attacks(state, attacks)
    await reveal(state)
    if await settle_priority(state):
        state.before_start, state.choices = state.copy(), []
        await fight(state)
    await recycle(state)
    if state.beat == BEATS:
        raise time_out(state)


async def fight(state: State) -> None:
    active, reactive = state.in_order
    await resolve(active, Trigger.START)
    await resolve(reactive, Trigger.START)
    await activate(active)
    await activate(reactive)
    await resolve(active, Trigger.END)
    await resolve(reactive, Trigger.END)


async def antes(state: State) -> None:
    me, passes = state.fighters[state.active], 0
    while passes < 2:
        question = choices.AnteChoice(me)
        tokens: list[Card] = []
        if len(question.moves(())) > 1:  # a forced pass is neither asked for nor news
            tokens = [question.tokens[move] for move in (await choose(question))[:-1]]
            me.report(events.Anted(me.seat, _ante_names(tokens) if tokens else ()))
        for token in tokens:
            ante(me, token)
        passes = 0 if tokens else passes + 1
        me = me.opponent


def ante(me: Fighter, token: Card) -> None:
    me.attack.antes.append(token)
    if token in OVERLOADS:
        me.force -= OVERLOAD_COST
    else:
        for spent in token.costs or (token,):
            me.tokens.remove(spent)


def _ante_names(tokens: list[Card]) -> tuple[str, ...]:
    return tuple(
        [
            f"the {token.name} overload" if token in OVERLOADS else token_count(token, tokens)
            for token in dict.fromkeys(tokens)
        ]
    )


async def open_attacks(state: State, attacks: Seal) -> None:
    def unpaid(seat: Seat, answer: Answer) -> str | None:
        me = state.fighters[seat]
        if answer[0][0] == "finisher" and me.force < me.life:
            return f"the finisher costs {me.life} Force and antes left only {me.force}"
        return None

    for me, (move,) in zip(state.fighters, await unseal(attacks, unpaid), strict=True):
        me.attack.cards = tuple(map(me.card, move[1:]))


async def reveal(state: State) -> None:
    for me in state.in_order:
        stats.bring_into_play(me)
        _report_attack(me)
        if me.attack.is_finisher:
            me.force -= me.life
            me.finisher = None
            me.report(events.FinisherPaid(me.seat, me.life))
    for me in state.in_order:
        await resolve(me, Trigger.REVEAL)


async def settle_priority(state: State) -> bool:
    """Find the active player, through any clashes. False if the bases run out first."""
    while not find_active(state):
        out_of_bases = not all(me.in_hand(me.bases) for me in state.fighters)
        state.events.append(events.Clashed(stats.priority_of(state.fighters[0]), out_of_bases))
        if out_of_bases:
            return False
        await clash(state)
    for me in state.fighters:
        me.attack.clashed.clear()
    return True


def find_active(state: State) -> bool:
    """False if the attacks clash."""
    active, reactive = state.in_order
    mine, theirs = _rank(active), _rank(reactive)
    if mine == theirs and not active.attack.is_finisher:
        return False
    if theirs > mine:
        active, mine, theirs = reactive, theirs, mine
    state.active = active.seat
    if mine[0] > theirs[0]:
        ante = active.attack.traits[Trait.GOES_FIRST]
        active.report(events.SeizedTheBeat(active.seat, ante.name))
    else:
        active.report(events.WentFirst(active.seat, mine[1], theirs[1]))
    return True


def _rank(me: Fighter) -> tuple[bool, int, bool]:
    """A finisher wins a tie. Between two of them the active player stays so."""
    return Trait.GOES_FIRST in me.attack.traits, stats.priority_of(me), me.attack.is_finisher


async def clash(state: State) -> None:
    bases = await unseal(await seal(*map(choices.ClashChoice, state.fighters)))
    for me in state.in_order:
        style, old_base = me.attack.cards
        me.attack.clashed.append(old_base)
        me.attack.cards = (style, me.card(bases[me.seat][0][1]))
        stats.bring_into_play(me)
        _report_attack(me)
    for me in state.in_order:
        await resolve(me, Trigger.REVEAL, me.attack.cards[1])


async def activate(me: Fighter) -> None:
    name = stats.attack_name(me.attack.cards)
    if me.attack.stunned:
        me.report(events.AttackLost(me.seat, name))
        return
    await resolve(me, Trigger.BEFORE)
    if why := why_missed(me):
        me.report(events.Missed(me.seat, name, why))
    else:
        me.report(events.Hit(me.seat, name))
        await resolve(me, Trigger.HIT)
        await resolve(me.opponent, Trigger.WHEN_HIT)
        if deal_damage(me):
            await resolve(me, Trigger.DAMAGE)
            check_stun(me.opponent)
    await resolve(me, Trigger.AFTER)


def why_missed(me: Fighter) -> str | None:
    span = stats.range_of(me)
    if span is None:
        return "it has no range"
    if me.opponent.attack.dodging:
        return "it is dodged"
    source = me.space
    for card in me.attack.in_play:
        if card.hits_if and not card.hits_if(me):
            return card.miss_text or f"the board is not as {card.name} needs it"
        if card.range_from:
            source = card.range_from(me)
    distance = abs(me.opponent.space - source)
    if span != "X" and not span[0] <= distance <= span[1]:
        return f"the distance is {distance} and its range is {stats.range_text(span)}"
    for card in me.opponent.attack.in_play:
        if card.dodges and card.dodges(me.opponent, distance):
            return f"{card.name} dodges it"
    return None


def deal_damage(me: Fighter) -> int:
    target = me.opponent
    power = stats.figures(me).power or 0
    soak = 0 if Trait.IGNORES_SOAK in me.attack.traits else stats.figures(target).soak
    soaked = min(power, max(soak - target.attack.soaked, 0))
    damage = power - soaked
    target.attack.soaked += soaked
    target.attack.damage_taken += damage
    target.life = max(target.life - damage, 0)
    me.report(events.Damaged(target.seat, damage, soaked, target.life))
    if target.life == 0:
        raise GameOver(me.seat, f"by a knockout in beat {me.state.beat}")
    return damage


def check_stun(target: Fighter) -> None:
    if target.attack.stunned:
        return
    if Trait.IGNORES_GUARD in target.opponent.attack.traits:
        stun(target)
    elif target.attack.unlimited_guard:
        target.report(events.Withstood(target.seat, "unlimited guard"))
    elif target.attack.damage_taken <= (guard := target.attack.printed.guard):
        target.report(events.Withstood(target.seat, f"guard {guard}"))
    else:
        stun(target)


async def recycle(state: State) -> None:
    state.before_start = None
    for me in state.in_order:
        await resolve(me, Trigger.RECYCLE)
        gain_force(me, 2 if me.life <= LOW_LIFE else 1)
        if not me.attack.is_finisher:
            me.discard_1, me.discard_2 = me.attack.cards, me.discard_1
        me.attack = Attack(priority=me.next_priority)
        me.next_priority = 0
    state.events.append(events.Recycled((state.fighters[0].force, state.fighters[1].force)))


def time_out(state: State) -> GameOver:
    active, reactive = state.in_order
    if active.life == reactive.life:
        how = f"as the reactive player, with life tied at {active.life} after beat {BEATS}"
        return GameOver(reactive.seat, how, "turn limit")
    winner = active if active.life > reactive.life else reactive
    how = f"on life, {winner.life} to {winner.opponent.life}, after beat {BEATS}"
    return GameOver(winner.seat, how, "turn limit")


def _report_attack(me: Fighter) -> None:
    names = tuple([card.name for card in me.attack.cards])
    me.report(events.Revealed(me.seat, names, stats.figures(me)))
