"""What the smart bot expects an ability or a fight to do to its copy of the battlefield."""

from collections.abc import Sequence
from typing import NamedTuple

from facedown.engines.cities import cards as c
from facedown.engines.cities.bot import values
from facedown.engines.cities.bot.lookahead import Lookahead, PieceCopy
from facedown.engines.cities.cards import Card, When
from facedown.engines.cities.squares import GRID, ZONES
from facedown.engines.cities.state import City
from facedown.engines.cities.verbs import Verb
from facedown.engines.deckgames.cards import IT, THIS, Ability, Effect, Target
from facedown.engines.deckgames.counting import passive
from facedown.engines.questions import Seat

Keys = Sequence[int]  # one piece, or all of a group
_MOST_MADE = 24  # in one lookahead, which bounds a chain of triggers in a player's own set


def _fits(ahead: Lookahead, target: Target, key: int, seat: Seat, anchor: int) -> bool:
    piece, sort, near = ahead.pieces[key], target.sort, ahead.pieces.get(anchor)
    zone = ZONES[piece.square]
    status = c.UNOCCUPIED if piece.ready else c.OCCUPIED
    return (
        piece.card.type == (c.UNIT if sort.noun == c.GROUP else sort.noun)
        and target.friendly in (None, piece.seat == seat)
        and (sort.adjective in (None, zone, status) or sort.adjective in piece.card.traits)
        and (sort.subtype is None or sort.subtype in piece.card.traits)
        and sort.affords(piece.card)
        and not (target.other and key == anchor)
        and not (target.near and near and (near.seat, ZONES[near.square]) != (piece.seat, zone))
    )


def _named(ahead: Lookahead, target: object, seat: Seat, source: int) -> list[int]:
    if isinstance(target, Target):
        return [key for key in ahead.pieces if _fits(ahead, target, key, seat, source)]
    this = ahead.pieces.get(source)
    return [source if target == THIS else this.bearer] if this else []


def _boost(ahead: Lookahead, key: int, attack: int, defense: int) -> None:
    piece = ahead.pieces[key]
    attack, defense = piece.attack + attack, piece.defense + defense
    value = values.in_play(piece.card, attack, defense)
    ahead.pieces[key] = piece._replace(attack=attack, defense=defense, worth=value)


def _ignores(piece: PieceCopy, card: Card) -> bool:
    return card.type == c.ENVIRONMENT and c.HARDY in piece.card.traits


def _as_it_stands(
    ahead: Lookahead, ability: Ability, effect: Effect, seat: Seat, source: int
) -> Effect | None:
    """Counts and conditions are taken from the real battlefield."""
    if not (ability.condition or effect.condition or effect.per):
        return effect
    return passive(ability, effect, ahead.state.sides[seat], ahead.state.by_id.get(source))


def _switch_passives(ahead: Lookahead, source: int, sign: int, only: int = 0) -> None:
    """Switch a card's passives on or off, for every piece or only for a newcomer."""
    card, seat = ahead.pieces[source][:2]
    for ability, written in card.passives:
        if not (effect := _as_it_stands(ahead, ability, written, seat, source)):
            continue
        for key in _named(ahead, effect.target, seat, source):
            piece = ahead.pieces.get(key)
            if not piece or only not in (0, key) or _ignores(piece, card):
                continue
            if effect.do == "boost":
                _boost(ahead, key, sign * effect.attack, sign * effect.defense)
            else:
                ahead.pieces[key] = piece._replace(held=sign > 0, ready=False)


def enter(ahead: Lookahead, card: Card, seat: Seat, square: str, bearer: int = 0) -> None:
    ahead.made += 1
    if card.unique and any(p.card is card and p.seat == seat for p in ahead.pieces.values()):
        return
    key, others = -ahead.made, [k for k, p in ahead.pieces.items() if p.card.passives]
    value = values.in_play(card, card.attack, card.defense)
    piece = PieceCopy(card, seat, square, card.attack, card.defense, value, bearer=bearer)
    ahead.pieces[key] = piece
    for source in others:
        _switch_passives(ahead, source, 1, key)
    _switch_passives(ahead, key, 1)
    _set_off(ahead, piece, key, When.ENTERS)


def remove(ahead: Lookahead, key: int, *triggers: When) -> None:
    if key not in ahead.pieces:
        return
    _switch_passives(ahead, key, -1)
    piece = ahead.pieces.pop(key)
    for each in [k for k, p in ahead.pieces.items() if p.bearer == key]:
        remove(ahead, each)
    for when in triggers:
        _set_off(ahead, piece, key, when)


def _set_off(ahead: Lookahead, piece: PieceCopy, key: int, when: When) -> None:
    for ability in piece.card.by_trigger.get(when, ()):
        ahead.made += 1
        if ahead.made < _MOST_MADE:
            resolve(ahead, ability, piece.card, piece.seat, key, ())


def occupy(ahead: Lookahead, keys: Keys) -> None:
    for key in keys:
        ahead.pieces[key] = ahead.pieces[key]._replace(ready=False)


def _strike(ahead: Lookahead, keys: Keys, attack: int, defense: int) -> bool:
    if attack > defense:
        for key in keys:
            remove(ahead, key, When.KILLED, When.DIES)
    elif piece := ahead.pieces.get(keys[0]):
        place = piece.seat, piece.square
        ahead.lowered[place] = ahead.lowered.get(place, 0) + attack
    return attack > defense


def fight(ahead: Lookahead, first: Keys, second: Keys) -> bool:
    """True if the second kills."""
    (attack, defense), (counter, guard) = ahead.current(first), ahead.current(second)
    _strike(ahead, second, attack, guard)
    return _strike(ahead, first, counter, defense)


def finish_attack(ahead: Lookahead, attacker: str, defender: str | None) -> None:
    seat, other = ahead.active, 1 - ahead.active
    if not (attackers := ahead.at((seat, attacker))):
        return
    occupy(ahead, attackers)
    if defender is None and (attack := ahead.current(attackers)[0]) > ahead.wall(other):
        ahead.lives[other] -= 1
    elif defender is None:
        ahead.breach[other] += attack
    elif (defenders := ahead.at((other, defender))) and fight(ahead, attackers, defenders):
        occupy(ahead, ahead.at((other, defender)))


def _free(ahead: Lookahead, seat: Seat, zone: str) -> str | None:
    if zone == c.ENVIRONMENT:
        return "e8"
    taken = {(p.seat, p.square) for p in ahead.pieces.values()} | ahead.blocked
    return next((s for s in GRID if ZONES[s] == zone and (seat, s) not in taken), None)


def _guess(ahead: Lookahead, effect: Effect, seat: Seat, source: int) -> Keys:
    """A target that has yet to be picked: the dearest that the effect would change."""
    keys = _named(ahead, effect.target, seat, source)
    if effect.do == "strike":
        keys = [key for key in keys if ahead.current([key])[1] < effect.amount]
    return sorted(keys, key=lambda key: ahead.pieces[key].worth)[-1:]


def resolve(
    ahead: Lookahead, ability: Ability, card: Card, seat: Seat, source: int, chosen: Sequence[Keys]
) -> None:
    """An option that has yet to be picked is taken to be the first, and nothing is declined."""
    picked, latest = iter(chosen), [ability.it] if ability.it else []
    for written in (ability.modes[0] if ability.modes else ability).effects:
        target = written.target
        if not (effect := _as_it_stands(ahead, ability, written, seat, source)):
            if isinstance(target, Target) and target.chosen:
                latest = [*next(picked, ())]
        elif not target:
            effect.verb.foresee(effect, Imagined(ahead, seat, source))
        elif isinstance(target, Target) and target.sort.noun == c.CORPSE:
            friendly = target.friendly is not False and not target.chosen
            ahead.reward(seat, 0.3 * friendly * len(ahead.state.sides[seat].corpses))
            if target.chosen:
                next(picked, None)
        elif isinstance(target, Target) and target.chosen:
            latest = [*(next(picked, None) or _guess(ahead, effect, seat, source))]
            apply_to(ahead, effect, card, seat, source, latest)
        else:
            for key in latest if target == IT else _named(ahead, target, seat, source):
                apply_to(ahead, effect, card, seat, source, [key])


def apply_to(
    ahead: Lookahead, effect: Effect, card: Card, seat: Seat, source: int, keys: Keys
) -> None:
    pieces = ahead.pieces
    keys = [key for key in keys if key in pieces and not _ignores(pieces[key], card)]
    if keys and isinstance(effect.verb, Verb):
        effect.verb.foresee_on_all(keys, effect, Imagined(ahead, seat, source))


class Imagined(NamedTuple):
    """What a verb can do to the copy, for the seat that plays it."""

    table: Lookahead
    seat: Seat
    source: int

    @property
    def side(self) -> City:
        return self.table.state.sides[self.seat]

    def reward(self, amount: float) -> None:
        self.table.reward(self.seat, amount)

    def remove(self, key: int, *triggers: When) -> None:
        remove(self.table, key, *triggers)

    def strike(self, keys: Keys, attack: int) -> None:
        _strike(self.table, keys, attack, self.table.current(keys)[1])

    def fight(self, keys: Keys) -> None:
        if self.source in self.table.pieces and self.source not in keys:
            fight(self.table, [self.source], keys)

    def boost(self, key: int, effect: Effect) -> None:
        if effect.lasting:
            _boost(self.table, key, effect.attack, effect.defense)
            return
        piece = self.table.pieces[key]
        attack, defense = piece.extra_attack + effect.attack, piece.extra_defense + effect.defense
        self.table.pieces[key] = piece._replace(extra_attack=attack, extra_defense=defense)

    def set_ready(self, key: int, ready: bool) -> None:
        piece, attack = self.table.pieces[key], self.table.state.attack
        if not (attack and any(unit.id == key for unit in attack.attackers)):
            self.table.pieces[key] = piece._replace(ready=ready and not piece.held)

    def hand_over(self, key: int, to: Seat) -> None:
        ahead, piece = self.table, self.table.pieces[key]
        if to != piece.seat and (square := _free(ahead, to, ZONES[piece.square])):
            _switch_passives(ahead, key, -1)
            ahead.pieces[key] = piece._replace(seat=to, square=square, new=True)
            _switch_passives(ahead, key, 1)

    def create(self, token: Card) -> None:
        """In Defense while the attackers there would be outnumbered."""
        ahead, seat, _ = self
        zones = [(p.seat == seat, ZONES[p.square]) for p in ahead.pieces.values()]
        short = zones.count((True, c.DEFENSE)) < zones.count((False, c.OFFENSE))
        first, second = (c.DEFENSE, c.OFFENSE) if short else (c.OFFENSE, c.DEFENSE)
        if square := _free(ahead, seat, first) or _free(ahead, seat, second):
            enter(ahead, token, seat, square)
