"""The duel, in the order that it is played."""

from collections.abc import Sequence

from facedown.engines.battlecon import events
from facedown.engines.battlecon.activation import activate
from facedown.engines.battlecon.choices import (
    AnteChoice,
    AttackChoice,
    ClashChoice,
    FighterChoice,
    SetUpChoice,
)
from facedown.engines.battlecon.effects import gain_force, resolve
from facedown.engines.battlecon.shared_cards import BASES, OVERLOADS, SWITCH
from facedown.engines.battlecon.state import (
    BEATS,
    CENTRE,
    OVERLOAD_COST,
    Attack,
    Card,
    Duel,
    Fighter,
    Kit,
    Trait,
    Trigger,
)
from facedown.engines.battlecon.stats import attack_name, bring_into_play, figures, priority_of
from facedown.engines.battlecon.tokens import token_count
from facedown.engines.game import GameOver
from facedown.engines.questions import SEATS, Answer, Seat
from facedown.engines.requests import Seal, choose, coin, seal, unseal

LOW_LIFE = 7  # at or below it, Recycle gives 2 Force


async def turn(duel: Duel) -> None:
    await (beat(duel) if duel.fighters else set_up(duel))


async def set_up(duel: Duel) -> None:
    questions = [FighterChoice(seat, duel.kits) for seat in SEATS]
    kits = [questions[0].kits[move] for (move,) in await unseal(await seal(*questions))]
    duel.enter(*[new_fighter(duel, seat, kits) for seat in SEATS])
    duel.events += [events.FighterChosen(seat, kits[seat].name) for seat in SEATS]

    choices = await unseal(await seal(*map(SetUpChoice, duel.fighters)))
    for me, picks in zip(duel.fighters, choices, strict=True):
        cards = tuple([me.card(move[1]) for move in picks])
        me.discard_1, me.discard_2, me.finisher = cards[:2], cards[2:4], cards[4]
        piles = attack_name(me.discard_1), attack_name(me.discard_2)
        me.report(events.SetUp(me.seat, *piles, me.finisher.name))

    (duel.active,) = await coin(2)
    left, right = duel.in_order
    left.space, right.space = CENTRE - 1, CENTRE + 1
    duel.events.append(events.SidesTaken(left.seat))


def new_fighter(duel: Duel, seat: Seat, kits: Sequence[Kit]) -> Fighter:
    kit = kits[seat]
    styles, bases = (*kit.styles, SWITCH), (*BASES, kit.base)
    tokens = [*kit.tokens, *kits[1 - seat].gives]
    marker = kit.marker_space if kit.marker else 0
    cards: dict[object, Card] = {card.id: card for card in (*styles, *bases, *kit.finishers)}
    return Fighter(duel, seat, kit, styles, bases, cards, tokens, marker=marker)


async def beat(duel: Duel) -> None:
    duel.beat += 1
    duel.events.append(events.BeatBegan(duel.beat))
    attacks = await seal(*map(AttackChoice, duel.fighters))
    await antes(duel)
    await open_attacks(duel, attacks)
    await reveal(duel)
    if await settle_priority(duel):
        duel.before_start, duel.choices = duel.copy(), []
        await fight(duel)
    await recycle(duel)
    if duel.beat == BEATS:
        raise time_out(duel)


async def fight(duel: Duel) -> None:
    active, reactive = duel.in_order
    await resolve(active, Trigger.START)
    await resolve(reactive, Trigger.START)
    await activate(active)
    await activate(reactive)
    await resolve(active, Trigger.END)
    await resolve(reactive, Trigger.END)


async def antes(duel: Duel) -> None:
    me, passes = duel.fighters[duel.active], 0
    while passes < 2:
        question = AnteChoice(me)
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


async def open_attacks(duel: Duel, attacks: Seal) -> None:
    def unpaid(seat: Seat, answer: Answer) -> str | None:
        me = duel.fighters[seat]
        if answer[0][0] == "finisher" and me.force < me.life:
            return f"the finisher costs {me.life} Force and antes left only {me.force}"
        return None

    for me, (move,) in zip(duel.fighters, await unseal(attacks, unpaid), strict=True):
        me.attack.cards = tuple(map(me.card, move[1:]))


async def reveal(duel: Duel) -> None:
    for me in duel.in_order:
        bring_into_play(me)
        _report_attack(me)
        if me.attack.is_finisher:
            me.force -= me.life
            me.finisher = None
            me.report(events.FinisherPaid(me.seat, me.life))
    for me in duel.in_order:
        await resolve(me, Trigger.REVEAL)


async def settle_priority(duel: Duel) -> bool:
    """Find the active player, through any clashes. False if the bases run out first."""
    while not find_active(duel):
        out_of_bases = not all(me.in_hand(me.bases) for me in duel.fighters)
        duel.events.append(events.Clashed(priority_of(duel.fighters[0]), out_of_bases))
        if out_of_bases:
            return False
        await clash(duel)
    for me in duel.fighters:
        me.attack.clashed.clear()
    return True


def find_active(duel: Duel) -> bool:
    """False if the attacks clash."""
    active, reactive = duel.in_order
    mine, theirs = _rank(active), _rank(reactive)
    if mine == theirs and not active.attack.is_finisher:
        return False
    if theirs > mine:
        active, mine, theirs = reactive, theirs, mine
    duel.active = active.seat
    if mine[0] > theirs[0]:
        ante = active.attack.traits[Trait.GOES_FIRST]
        active.report(events.SeizedTheBeat(active.seat, ante.name))
    else:
        active.report(events.WentFirst(active.seat, mine[1], theirs[1]))
    return True


def _rank(me: Fighter) -> tuple[bool, int, bool]:
    """A finisher wins a tie. Between two of them the active player stays so."""
    return Trait.GOES_FIRST in me.attack.traits, priority_of(me), me.attack.is_finisher


async def clash(duel: Duel) -> None:
    bases = await unseal(await seal(*map(ClashChoice, duel.fighters)))
    for me in duel.in_order:
        style, old_base = me.attack.cards
        me.attack.clashed.append(old_base)
        me.attack.cards = (style, me.card(bases[me.seat][0][1]))
        bring_into_play(me)
        _report_attack(me)
    for me in duel.in_order:
        await resolve(me, Trigger.REVEAL, me.attack.cards[1])


async def recycle(duel: Duel) -> None:
    duel.before_start = None
    for me in duel.in_order:
        await resolve(me, Trigger.RECYCLE)
        gain_force(me, 2 if me.life <= LOW_LIFE else 1)
        if not me.attack.is_finisher:
            me.discard_1, me.discard_2 = me.attack.cards, me.discard_1
        me.attack = Attack(priority=me.next_priority)
        me.next_priority = 0
    duel.events.append(events.Recycled((duel.fighters[0].force, duel.fighters[1].force)))


def time_out(duel: Duel) -> GameOver:
    active, reactive = duel.in_order
    if active.life == reactive.life:
        how = f"as the reactive player, with life tied at {active.life} after beat {BEATS}"
        return GameOver(reactive.seat, how, "turn limit")
    winner = active if active.life > reactive.life else reactive
    how = f"on life, {winner.life} to {winner.opponent.life}, after beat {BEATS}"
    return GameOver(winner.seat, how, "turn limit")


def _report_attack(me: Fighter) -> None:
    names = tuple([card.name for card in me.attack.cards])
    me.report(events.Revealed(me.seat, names, figures(me)))
