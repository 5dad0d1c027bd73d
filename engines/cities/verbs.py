"""Each verb of Cities. `ahead` is the smart bot's `Imagined`, where a piece is named by its key."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from facedown.engines.cities import battlefield, fights
from facedown.engines.cities import cards as c
from facedown.engines.cities.cards import ENVIRONMENT, GROUP, STRUCTURE, UNIT, Card, When
from facedown.engines.cities.events import LivesChanged
from facedown.engines.cities.state import LIVES, CardInPlay, City, Piece
from facedown.engines.cities.stats import city_defense, current_stats, ignores, is_held
from facedown.engines.deckgames import cards, costs, hands, looking, state
from facedown.engines.deckgames.cards import ALWAYS, Effect, Target, add_boost
from facedown.engines.deckgames.events import Affected, Fizzled, Gained, Played
from facedown.engines.deckgames.tokens import CreateTokens
from facedown.engines.deckgames.vocabulary import table_of
from facedown.engines.deckgames.watching import happen

Use = state.Use[City, Piece]
CARD = 0.6  # the worth of a card in hand
_ACTORS = (UNIT, GROUP, STRUCTURE)


def gain(city: City, resource: str, amount: int, source: str = "") -> None:
    city.treasury[resource] += amount
    city.report(Gained(city.seat, amount, resource, source))


class Verb(cards.Verb):
    reaches_corpses = friendly_only = False

    def misuse(self, effect: Effect, when: str, nouns: Sequence[str]) -> str | None:
        if isinstance(target := effect.target, Target):
            if when == ALWAYS and target.sort.noun == GROUP:
                return 'an "always" effect falls on units, not on groups.'
            if self.friendly_only and not target.friendly:
                return f'only a "friendly" card can be the target of {self.name}.'
        return None

    def reaches(self, member: CardInPlay, use: Use) -> bool:
        is_there = not member.gone and (self.reaches_corpses or not member.dead)
        return is_there and not ignores(member, use.card)

    def would_change(self, member: CardInPlay, use: Use) -> bool:
        return member.side is use.side or not self.friendly_only

    def can_fall_on(self, piece: Piece, use: Use) -> bool:
        return any(self.reaches(m, use) and self.would_change(m, use) for m in piece.members)

    async def apply_to_all(self, pieces: Sequence[Piece], effect: Effect, use: Use) -> None:
        for member in [member for piece in pieces for member in piece.members]:
            if self.reaches(member, use):
                await self.apply_to(member, effect, use)

    def foresee_on_all(self, keys: Sequence[int], effect: Effect, ahead: Any) -> None:
        for key in keys:
            if key in ahead.table.pieces:
                self.foresee_on(key, effect, ahead)


class Draw(hands.Draw):
    async def apply(self, effect: Effect, use: Use) -> None:
        await hands.draw_or_lose(use.side, effect.amount)

    def foresee(self, effect: Effect, ahead: Any) -> None:
        is_safe = ahead.side.deck_size > effect.amount + 2
        ahead.reward(1.3 * CARD * effect.amount if is_safe else -200)


class Discard(hands.Discard):
    def foresee(self, effect: Effect, ahead: Any) -> None:
        ahead.reward(CARD * min(effect.amount, ahead.side.enemy.hand_size))


class Look(looking.Look):
    def foresee(self, effect: Effect, ahead: Any) -> None:
        is_safe = ahead.side.deck_size > effect.amount + 2
        ahead.reward(1.3 * CARD * (effect.take + 0.12 * min(effect.amount, 5)) if is_safe else -3)


class ChangeCost(costs.ChangeCost):
    word = "resource"


class Recover(hands.Recover):
    def foresee(self, effect: Effect, ahead: Any) -> None:
        assert effect.find
        ahead.reward(2 * CARD * any(map(effect.find.fits, ahead.side.graveyard)))


class Search(hands.Search):
    text = "search your deck for one {find}, and take it unseen"

    def foresee(self, effect: Effect, ahead: Any) -> None:
        ahead.reward(3 * CARD if ahead.side.deck_size > 3 else -3)


class Gain(Verb):
    name, text, amount, word, each = "gain", "gain {amount} {word}", (1, 9), "resource", 1.3

    async def apply(self, effect: Effect, use: Use) -> None:
        gain(use.side, str(effect.word), effect.amount, use.card.name)

    def foresee(self, effect: Effect, ahead: Any) -> None:
        ahead.reward(effect.amount * ahead.table.prices[effect.word])


class Steal(Gain):
    name, text = "steal", "take up to {amount} {word} from the opponent"

    def is_possible(self, effect: Effect, use: Use) -> bool:
        return use.side.enemy.treasury[str(effect.word)] > 0

    async def apply(self, effect: Effect, use: Use) -> None:
        city, resource = use.side, str(effect.word)
        if amount := min(effect.amount, city.enemy.treasury[resource]):
            gain(city.enemy, resource, -amount, use.card.name)
            gain(city, resource, amount, use.card.name)
        else:
            city.report(Fizzled(use.card.name, f"the opponent has no {resource} to take"))

    def foresee(self, effect: Effect, ahead: Any) -> None:
        amount = min(effect.amount, ahead.side.enemy.treasury[effect.word])
        ahead.reward(amount * (ahead.table.prices[effect.word] + 1.5))


class Token(CreateTokens):
    since, each = 1, 1.2

    def lacks_room(self, effect: Effect, use: Use) -> str | None:
        return None if use.side.free_slots() else "there is no free slot for it"

    async def create(self, token: Card, made: int, effect: Effect, use: Use) -> None:
        city, amount = use.side, effect.amount
        which = f" {made + 1} of {amount}." * (amount > 1)
        prompt = f"Where does the {token.name} token go?{which}"
        rule = "a token needs a free slot in Offense or Defense"
        slot = await battlefield.pick_slot(prompt, city.free_slots(), token, rule, amount - made)
        city.report(Played(city.seat, "creates", token.name, f"at {slot.square}"))
        await battlefield.enter(city, city, token, slot)

    def foresee(self, effect: Effect, ahead: Any) -> None:
        for _ in range(effect.amount):
            ahead.create(ahead.side.state.card_set.tokens[effect.word])


class Breach(Verb):
    name, text, amount = "breach", "lower the enemy city's defense by {amount} this turn", (1, 99)

    def is_possible(self, effect: Effect, use: Use) -> bool:
        return city_defense(use.side.enemy) > 0

    async def apply(self, effect: Effect, use: Use) -> None:
        fights.lower_defense(use.side.enemy, effect.amount, use.card.name)

    def foresee(self, effect: Effect, ahead: Any) -> None:
        ahead.table.breach[1 - ahead.seat] += effect.amount


class Sack(Verb):
    name, text = "sack", "the enemy city loses 1 life"

    async def apply(self, effect: Effect, use: Use) -> None:
        fights.lose_life(use.side.enemy)

    def foresee(self, effect: Effect, ahead: Any) -> None:
        ahead.table.lives[1 - ahead.seat] -= 1


class Restore(Verb):
    name, text = "restore", "your city regains 1 lost life"

    def is_possible(self, effect: Effect, use: Use) -> bool:
        return use.side.lives < LIVES

    async def apply(self, effect: Effect, use: Use) -> None:
        if (city := use.side).lives < LIVES:
            city.lives += 1
            city.report(LivesChanged(city.seat, 1, city.lives))

    def foresee(self, effect: Effect, ahead: Any) -> None:
        ahead.table.lives[ahead.seat] = min(ahead.table.lives[ahead.seat] + 1, LIVES)


class GiftCard(Verb):
    name, text, amount = "gift card", "gift {cards} from your hand to the opponent", (1, 9)

    def is_possible(self, effect: Effect, use: Use) -> bool:
        return use.side.hand_size >= effect.amount

    async def apply(self, effect: Effect, use: Use) -> None:
        faces = await hands.give_up(use.side, "gift", effect.amount, use.card.name)
        await use.side.state.hidden.hide(faces, use.side.enemy.hand)

    def foresee(self, effect: Effect, ahead: Any) -> None:
        ahead.reward(-1.5 * CARD * min(effect.amount, ahead.side.hand_size - 1))


class DemandCard(GiftCard):
    name, text = "demand card", "the opponent gifts you {cards} from their hand"

    def is_possible(self, effect: Effect, use: Use) -> bool:
        return use.side.enemy.hand_size > 0

    async def apply(self, effect: Effect, use: Use) -> None:
        await super().apply(effect, use._replace(side=use.side.enemy))

    def foresee(self, effect: Effect, ahead: Any) -> None:
        ahead.reward(2.5 * CARD * min(effect.amount, ahead.side.enemy.hand_size))


def _lives(piece: Piece) -> bool:
    return any(member.works for member in piece.members)


class Blow(Verb):
    """It falls on a group as one. Several land at once, each on the defense from before any."""

    targets: Sequence[str] = (UNIT, GROUP)

    async def apply_to_all(self, pieces: Sequence[Piece], effect: Effect, use: Use) -> None:
        struck = [piece for piece in pieces if not ignores(piece, use.card) and _lives(piece)]
        for piece, defense in [(piece, current_stats(piece)[1]) for piece in struck]:
            self.land(piece, defense, effect, use)

    def land(self, piece: Piece, defense: int, effect: Effect, use: Use) -> None:
        fights.strike(piece, effect.amount, defense, use.card.name)


class Strike(Blow):
    name, text, amount, each = "strike", "strike {target} with attack {amount}", (1, 99), 0.4

    def foresee_on_all(self, keys: Sequence[int], effect: Effect, ahead: Any) -> None:
        ahead.strike(keys, effect.amount)


class Fight(Blow):
    name, text = "fight", "this fights {target}"

    def misuse(self, effect: Effect, when: str, nouns: Sequence[str]) -> str | None:
        return None if UNIT in nouns else "only a unit can fight. Other cards strike."

    def would_change(self, member: CardInPlay, use: Use) -> bool:
        return use.source is not None and _lives(use.source) and use.source is not member

    def land(self, piece: Piece, defense: int, effect: Effect, use: Use) -> None:
        if use.source and _lives(use.source) and use.source not in piece.members:
            fights.fight(use.source, piece)

    def foresee_on_all(self, keys: Sequence[int], effect: Effect, ahead: Any) -> None:
        ahead.fight(keys)


class Kill(Blow):
    name, text = "kill", "kill {target}"

    def land(self, piece: Piece, defense: int, effect: Effect, use: Use) -> None:
        fights.strike(piece, 1, 0, use.card.name)

    def foresee_on(self, piece: int, effect: Effect, ahead: Any) -> None:
        ahead.remove(piece, When.KILLED, When.DIES)


class Destroy(Verb):
    """Without being killed, and so with no corpse."""

    name, text, how = "destroy", "destroy {target}", "is destroyed"
    targets: Sequence[str] = (*_ACTORS, ENVIRONMENT, c.MODIFICATION)

    async def apply_to(self, piece: CardInPlay, effect: Effect, use: Use) -> None:
        if self.would_change(piece, use):
            Affected.tell(piece, self.how, use.card.name)
            battlefield.bury(piece)
            happen(piece.side.state, [piece], When.DIES)

    def foresee_on(self, piece: int, effect: Effect, ahead: Any) -> None:
        ahead.remove(piece, When.DIES)


class Sacrifice(Destroy):
    name, text, how = "sacrifice", "sacrifice {target}", "is sacrificed"
    targets, friendly_only = Blow.targets, True


class Banish(Verb):
    name, text, reaches_corpses = "banish", "banish {target}", True
    targets: Sequence[str] = (*Destroy.targets, c.CORPSE)

    async def apply_to(self, piece: CardInPlay, effect: Effect, use: Use) -> None:
        Affected.tell(piece, "is banished", use.card.name)
        piece.owner.banished += battlefield.remove(piece)

    def foresee_on(self, piece: int, effect: Effect, ahead: Any) -> None:
        ahead.remove(piece)


class Flee(Banish):
    name, text, targets, reaches_corpses = "flee", "{target} flees", Blow.targets, False

    async def apply_to(self, piece: CardInPlay, effect: Effect, use: Use) -> None:
        await battlefield.flee(piece, use.card.name)


class Carry(Verb):
    name, text, targets = "carry", "put {target} into the graveyard", (c.CORPSE,)
    reaches_corpses = True

    async def apply_to(self, piece: CardInPlay, effect: Effect, use: Use) -> None:
        if piece.dead:
            Affected.tell(piece, "is carried to the graveyard", use.card.name)
            battlefield.bury(piece)


class Boost(Verb):
    name, text, always = "boost", "{target} gets {stats} {until}", "{target} has {stats}"
    targets, stats = _ACTORS, True

    def describe(self, effect: Effect, passive: bool = False) -> str:
        """A group's boost goes to every member, and so counts more than once."""
        if isinstance(effect.target, Target) and effect.target.sort.noun == GROUP:
            effect = replace(effect, target=f"each unit of {effect.target}")
        return super().describe(effect, passive)

    async def apply_to(self, piece: CardInPlay, effect: Effect, use: Use) -> None:
        add_boost(piece.boosts, effect)
        until = "permanently" if effect.lasting else "this turn"
        Affected.tell(piece, f"gets {effect.attack:+}/{effect.defense:+} {until}", use.card.name)

    def foresee_on(self, piece: int, effect: Effect, ahead: Any) -> None:
        ahead.boost(piece, effect)


class Unoccupy(Verb):
    name, text, targets, occupies = "unoccupy", "unoccupy {target}", _ACTORS, False

    def would_change(self, member: CardInPlay, use: Use) -> bool:
        return member.occupied != (self.occupies or is_held(member))

    async def apply_to(self, piece: CardInPlay, effect: Effect, use: Use) -> None:
        piece.occupied = self.occupies or is_held(piece)
        Affected.tell(piece, "is occupied" if piece.occupied else "is unoccupied", use.card.name)

    def foresee_on(self, piece: int, effect: Effect, ahead: Any) -> None:
        ahead.set_ready(piece, not self.occupies)


class Occupy(Unoccupy):
    name, text, always, occupies = "occupy", "occupy {target}", "{target} stays occupied", True

    def misuse(self, effect: Effect, when: str, nouns: Sequence[str]) -> str | None:
        is_loose = when == ALWAYS and effect.target != c.MODIFIED
        return 'only the "modified card" can be kept occupied.' if is_loose else None


class Take(Verb):
    name, text, targets = "take", "take control of {target}", (UNIT, STRUCTURE, ENVIRONMENT)

    def _receiver(self, use: Use) -> City:
        return use.side.enemy if self.friendly_only else use.side

    def would_change(self, member: CardInPlay, use: Use) -> bool:
        receiver = self._receiver(use)
        return member.side is not receiver and bool(receiver.free_slots(member.slot.zone))

    async def apply_to(self, piece: CardInPlay, effect: Effect, use: Use) -> None:
        if piece.side is not (receiver := self._receiver(use)):
            await battlefield.hand_over(piece, receiver, use.card.name)

    def foresee_on(self, piece: int, effect: Effect, ahead: Any) -> None:
        ahead.hand_over(piece, 1 - ahead.seat if self.friendly_only else ahead.seat)


class Gift(Take):
    name, text, friendly_only = "gift", "gift {target} to the opponent", True


VERBS = table_of(
    *(Draw(), Discard(), Recover(), Search(), Gain(), Steal(), Token(), Breach(), Sack()),
    *(Restore(), GiftCard(), DemandCard(), Strike(), Fight(), Kill(), Destroy(), Banish()),
    *(Sacrifice(), Flee(), Carry(), Boost(), Occupy(), Unoccupy(), Gift(), Take()),
    *(Look(), ChangeCost(), hands.DiscardOwn(each=-CARD)),
)
