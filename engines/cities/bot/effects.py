"""What the smart bot expects an ability or a fight to do to its sketch."""

from collections.abc import Sequence

from facedown.engines.cities import cards as c
from facedown.engines.cities.bot import values
from facedown.engines.cities.bot.lookahead import Figure, Sketch
from facedown.engines.cities.cards import Card, Do, When
from facedown.engines.cities.squares import GRID, ZONES
from facedown.engines.cities.state import LIVES
from facedown.engines.deckgames.cards import IT, THIS, Ability, Effect, Target
from facedown.engines.deckgames.vocabulary import DISCARD, DRAW, RECOVER
from facedown.engines.questions import Seat

Keys = Sequence[int]  # one figure, or all of a group
_MOST_MADE = 24  # in one trial, which bounds a chain of triggers in a player's own set


def _fits(sketch: Sketch, target: Target, key: int, seat: Seat, anchor: int) -> bool:
    figure, sort, near = sketch.figures[key], target.sort, sketch.figures.get(anchor)
    zone = ZONES[figure.square]
    state = c.UNOCCUPIED if figure.ready else c.OCCUPIED
    return (
        figure.card.type == (c.UNIT if sort.noun == c.GROUP else sort.noun)
        and target.friendly in (None, figure.seat == seat)
        and (sort.adjective in (None, zone, state) or sort.adjective in figure.card.traits)
        and sort.affords(figure.card)
        and not (target.other and key == anchor)
        and not (target.near and near and (near.seat, ZONES[near.square]) != (figure.seat, zone))
    )


def _named(sketch: Sketch, target: object, seat: Seat, source: int) -> list[int]:
    if isinstance(target, Target):
        return [key for key in sketch.figures if _fits(sketch, target, key, seat, source)]
    this = sketch.figures.get(source)
    return [source if target == THIS else this.bearer] if this else []


def _boost(sketch: Sketch, key: int, attack: int, defense: int) -> None:
    figure = sketch.figures[key]
    attack, defense = figure.attack + attack, figure.defense + defense
    value = values.standing(figure.card, attack, defense)
    sketch.figures[key] = figure._replace(attack=attack, defense=defense, worth=value)


def _ignores(figure: Figure, card: Card) -> bool:
    return card.type == c.ENVIRONMENT and c.HARDY in figure.card.traits


def _radiate(sketch: Sketch, source: int, sign: int, only: int = 0) -> None:
    """Switch a card's passives on or off, for every figure or only for a newcomer."""
    card, seat = sketch.figures[source][:2]
    for _, effect in card.passives:
        for key in _named(sketch, effect.target, seat, source):
            figure = sketch.figures.get(key)
            if not figure or only not in (0, key) or _ignores(figure, card):
                continue
            if effect.do == Do.BOOST:
                _boost(sketch, key, sign * effect.attack, sign * effect.defense)
            else:
                sketch.figures[key] = figure._replace(held=sign > 0, ready=False)


def enter(sketch: Sketch, card: Card, seat: Seat, square: str, bearer: int = 0) -> None:
    sketch.made += 1
    if card.unique and any(f.card is card and f.seat == seat for f in sketch.figures.values()):
        return
    key, others = -sketch.made, [k for k, f in sketch.figures.items() if f.card.passives]
    value = values.standing(card, card.attack, card.defense)
    figure = Figure(card, seat, square, card.attack, card.defense, value, bearer=bearer)
    sketch.figures[key] = figure
    for source in others:
        _radiate(sketch, source, 1, key)
    _radiate(sketch, key, 1)
    _set_off(sketch, figure, key, When.ENTERS)


def remove(sketch: Sketch, key: int, *triggers: When) -> None:
    if key not in sketch.figures:
        return
    _radiate(sketch, key, -1)
    figure = sketch.figures.pop(key)
    for each in [k for k, f in sketch.figures.items() if f.bearer == key]:
        remove(sketch, each)
    for when in triggers:
        _set_off(sketch, figure, key, when)


def _set_off(sketch: Sketch, figure: Figure, key: int, when: When) -> None:
    for ability in figure.card.by_trigger.get(when, ()):
        sketch.made += 1
        if sketch.made < _MOST_MADE:
            resolve(sketch, ability, figure.card, figure.seat, key, ())


def occupy(sketch: Sketch, keys: Keys) -> None:
    for key in keys:
        sketch.figures[key] = sketch.figures[key]._replace(ready=False)


def _strike(sketch: Sketch, keys: Keys, attack: int, defense: int) -> bool:
    if attack > defense:
        for key in keys:
            remove(sketch, key, When.KILLED, When.DIES)
    elif figure := sketch.figures.get(keys[0]):
        place = figure.seat, figure.square
        sketch.lowered[place] = sketch.lowered.get(place, 0) + attack
    return attack > defense


def fight(sketch: Sketch, first: Keys, second: Keys) -> bool:
    """True if the second kills."""
    (attack, defense), (counter, guard) = sketch.current(first), sketch.current(second)
    _strike(sketch, second, attack, guard)
    return _strike(sketch, first, counter, defense)


def finish_attack(sketch: Sketch, attacker: str, defender: str | None) -> None:
    seat, other = sketch.active, 1 - sketch.active
    if not (attackers := sketch.at((seat, attacker))):
        return
    occupy(sketch, attackers)
    if defender is None and (attack := sketch.current(attackers)[0]) > sketch.wall(other):
        sketch.lives[other] -= 1
    elif defender is None:
        sketch.breach[other] += attack
    elif (defenders := sketch.at((other, defender))) and fight(sketch, attackers, defenders):
        occupy(sketch, sketch.at((other, defender)))


def _free(sketch: Sketch, seat: Seat, zone: str) -> str | None:
    if zone == c.ENVIRONMENT:
        return "e8"
    taken = {(f.seat, f.square) for f in sketch.figures.values()} | sketch.blocked
    return next((s for s in GRID if ZONES[s] == zone and (seat, s) not in taken), None)


def _guess(sketch: Sketch, effect: Effect, seat: Seat, source: int) -> Keys:
    """A target that has yet to be picked: the dearest that the effect would change."""
    keys = _named(sketch, effect.target, seat, source)
    if effect.do == Do.STRIKE:
        keys = [key for key in keys if sketch.current([key])[1] < effect.amount]
    return sorted(keys, key=lambda key: sketch.figures[key].worth)[-1:]


def resolve(
    sketch: Sketch, ability: Ability, card: Card, seat: Seat, source: int, chosen: Sequence[Keys]
) -> None:
    picked, latest = iter(chosen), list[int]()
    for effect in ability.effects:
        target = effect.target
        if not target:
            _apply(sketch, effect, seat)
        elif isinstance(target, Target) and target.sort.noun == c.CORPSE:
            friendly = target.friendly is not False and not target.chosen
            sketch.favour(seat, 0.3 * friendly * len(sketch.realm.sides[seat].corpses))
            if target.chosen:
                next(picked, None)
        elif isinstance(target, Target) and target.chosen:
            latest = [*(next(picked, None) or _guess(sketch, effect, seat, source))]
            apply_to(sketch, effect, card, seat, source, latest)
        else:
            for key in latest if target == IT else _named(sketch, target, seat, source):
                apply_to(sketch, effect, card, seat, source, [key])


def apply_to(
    sketch: Sketch, effect: Effect, card: Card, seat: Seat, source: int, keys: Keys
) -> None:
    figures = sketch.figures
    if not (keys := [key for key in keys if key in figures and not _ignores(figures[key], card)]):
        return
    if effect.do == Do.STRIKE:
        _strike(sketch, keys, effect.amount, sketch.current(keys)[1])
    elif effect.do == Do.FIGHT:
        if source in figures and source not in keys:
            fight(sketch, [source], keys)
    else:
        for key in keys:
            if key in figures:
                _change(sketch, effect, seat, key)


def _change(sketch: Sketch, effect: Effect, seat: Seat, key: int) -> None:
    figure = sketch.figures[key]
    match effect.do:
        case Do.BOOST if effect.lasting:
            _boost(sketch, key, effect.attack, effect.defense)
        case Do.BOOST:
            sketch.figures[key] = figure._replace(
                extra_attack=figure.extra_attack + effect.attack,
                extra_defense=figure.extra_defense + effect.defense,
            )
        case Do.OCCUPY | Do.UNOCCUPY:
            attack = sketch.realm.attack
            if not (attack and any(unit.id == key for unit in attack.attackers)):
                ready = effect.do == Do.UNOCCUPY and not figure.held
                sketch.figures[key] = figure._replace(ready=ready)
        case Do.GIFT | Do.TAKE:
            to = seat if effect.do == Do.TAKE else 1 - seat
            if to != figure.seat and (square := _free(sketch, to, ZONES[figure.square])):
                _radiate(sketch, key, -1)
                sketch.figures[key] = figure._replace(seat=to, square=square, new=True)
                _radiate(sketch, key, 1)
        case Do.KILL:
            remove(sketch, key, When.KILLED, When.DIES)
        case Do.DESTROY | Do.SACRIFICE:
            remove(sketch, key, When.DIES)
        case Do.BANISH | Do.FLEE:
            remove(sketch, key)


def _apply(sketch: Sketch, effect: Effect, seat: Seat) -> None:
    city, amount = sketch.realm.sides[seat], effect.amount
    match effect.do:
        case Do.GAIN:
            sketch.favour(seat, amount * sketch.prices[str(effect.word)])
        case Do.STEAL:
            amount = min(amount, city.enemy.treasury[str(effect.word)])
            sketch.favour(seat, amount * (sketch.prices[str(effect.word)] + 1.5))
        case Do.TOKEN:
            for _ in range(amount):
                _create(sketch, sketch.realm.card_set.tokens[str(effect.word)], seat)
        case Do.BREACH:
            sketch.breach[1 - seat] += amount
        case Do.SACK:
            sketch.lives[1 - seat] -= 1
        case Do.RESTORE:
            sketch.lives[seat] = min(sketch.lives[seat] + 1, LIVES)
        case Do.GIFT_CARD:
            sketch.favour(seat, -1.5 * values.CARD * min(amount, city.hand_size - 1))
        case Do.DEMAND_CARD:
            sketch.favour(seat, 2.5 * values.CARD * min(amount, city.enemy.hand_size))
        case do if do == DISCARD:
            sketch.favour(seat, values.CARD * min(amount, city.enemy.hand_size))
        case do if do == DRAW:
            sketch.favour(seat, 1.3 * values.CARD * amount if city.deck_size > amount + 2 else -200)
        case do if effect.find and do == RECOVER:
            sketch.favour(seat, 2 * values.CARD * any(map(effect.find.fits, city.graveyard)))
        case _:
            sketch.favour(seat, 3 * values.CARD if city.deck_size > 3 else -3)


def _create(sketch: Sketch, token: Card, seat: Seat) -> None:
    """In Defense while the attackers there would be outnumbered."""
    zones = [(f.seat == seat, ZONES[f.square]) for f in sketch.figures.values()]
    short = zones.count((True, c.DEFENSE)) < zones.count((False, c.OFFENSE))
    first, second = (c.DEFENSE, c.OFFENSE) if short else (c.OFFENSE, c.DEFENSE)
    if square := _free(sketch, seat, first) or _free(sketch, seat, second):
        enter(sketch, token, seat, square)
