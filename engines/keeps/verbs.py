"""Each verb of Keeps. To a bot, a point of worth is about one attack on an army."""

from dataclasses import replace

from facedown.engines.cardsets.fields import Fields
from facedown.engines.deckgames import hands, state
from facedown.engines.deckgames.cards import PLAYED, THIS, Effect, Verb, add_boost
from facedown.engines.deckgames.costs import ChangeCost
from facedown.engines.deckgames.events import Affected, CardsMoved, Gained, Played
from facedown.engines.deckgames.looking import Look
from facedown.engines.deckgames.tokens import CreateTokens
from facedown.engines.deckgames.vocabulary import table_of
from facedown.engines.keeps.cards import ARMY, ARMY_OR_KEEP, KEEP, LANES, PENDING, Card
from facedown.engines.keeps.choices.lane import LaneChoice
from facedown.engines.keeps.damage import arrive, die, remove, wound
from facedown.engines.keeps.mana import COLOURS
from facedown.engines.keeps.state import LANE_ROOM, Army, Pending, Piece, Side
from facedown.engines.requests import choose
from facedown.engines.zones import Zone

Use = state.Use[Side, Piece]
CARD = 2.0  # the worth of an unknown card in the hand
CULTIVATED = "cultivated"  # cards on their way from the deck to the resources


class Damage(Verb):
    name, text, amount = "damage", "deal {amount} damage to {target}", (1, 99)
    targets, hostile, each = (ARMY, KEEP, ARMY_OR_KEEP), True, 0.6

    async def apply_to(self, piece: Piece, effect: Effect, use: Use) -> None:
        wound(piece, effect.amount, use.card.name)


class Heal(Verb):
    name, text, amount = "heal", "heal {target} for {amount}", (1, 99)
    targets, each = Damage.targets, 0.25

    def can_fall_on(self, piece: Piece, use: Use) -> bool:
        return piece.damage > 0 and not piece.gone

    async def apply_to(self, piece: Piece, effect: Effect, use: Use) -> None:
        if healed := min(effect.amount, piece.damage):
            piece.damage -= healed
            Affected.tell(piece, f"heals {healed}", use.card.name)


class Boost(Verb):
    name, text, always = "boost", "{target} gets {stats} {until}", "{target} has {stats}"
    targets, stats = (ARMY,), True

    async def apply_to(self, piece: Army, effect: Effect, use: Use) -> None:
        add_boost(piece.boosts, effect)
        gift = effect.word or f"{effect.attack:+}/{effect.defense:+}"
        Affected.tell(piece, f"gets {gift}{' this turn' * (not effect.lasting)}", use.card.name)


class Grant(Boost):
    name, text, always = "grant", "{target} gains {word} {until}", "{target} has {word}"
    word, stats = "keyword", False

    def is_hostile(self, effect: Effect) -> bool:
        return effect.word == "Wall"


class Equip(Verb):
    name, text, targets, stats = "equip", "equip {target} with {stats}", (ARMY,), True

    async def apply_to(self, piece: Army, effect: Effect, use: Use) -> None:
        piece.equipment.append((use.card.name, effect))
        add_boost(piece.boosts, replace(effect, lasting=True))
        stats = f"{effect.attack:+}/{effect.defense:+}"
        Affected.tell(piece, f"is equipped with {stats}", use.card.name)


class Barkskin(Verb):
    name, text, amount = "barkskin", "{target} gains Barkskin {amount}", (1, 99)
    targets, each = (ARMY,), 1.0

    async def apply_to(self, piece: Army, effect: Effect, use: Use) -> None:
        piece.counters += effect.amount
        Affected.tell(piece, f"gains Barkskin {effect.amount}", use.card.name)


class Destroy(Verb):
    name, text, targets, hostile, whole = "destroy", "destroy {target}", (ARMY,), True, 5

    async def apply_to(self, piece: Army, effect: Effect, use: Use) -> None:
        die(piece, use.card.name)


class Exhaust(Verb):
    name, text, targets, hostile = "exhaust", "exhaust {target}", (ARMY,), True

    def can_fall_on(self, piece: Army, use: Use) -> bool:
        return not (piece.gone or piece.exhausted)

    async def apply_to(self, piece: Army, effect: Effect, use: Use) -> None:
        piece.exhausted = True
        Affected.tell(piece, "is exhausted", use.card.name)


class Ready(Verb):
    name, text, targets = "ready", "ready {target}", (ARMY,)

    def can_fall_on(self, piece: Army, use: Use) -> bool:
        return piece.exhausted and not piece.gone

    async def apply_to(self, piece: Army, effect: Effect, use: Use) -> None:
        piece.exhausted = False
        Affected.tell(piece, "is readied", use.card.name)


class Withdraw(Verb):
    name, text = "withdraw", "return {target} to its owner's hand"
    targets, hostile, whole = (ARMY,), True, 2

    async def apply_to(self, piece: Army, effect: Effect, use: Use) -> None:
        remove(piece)
        if piece.card.is_token:
            Affected.tell(piece, "vanishes", use.card.name)
            return
        await piece.side.state.hidden.hide(piece.side.faces([piece.card]), piece.side.hand)
        Affected.tell(piece, "returns to the hand", use.card.name)


class Counter(Verb):
    name, text, targets, hostile = "counter", "counter {target}", (PENDING,), True

    async def apply_to(self, piece: Pending, effect: Effect, use: Use) -> None:
        piece.gone = True
        piece.side.state.pending.remove(piece)
        piece.side.bury(piece.card, spent=piece.reborn)
        Affected.tell(piece, "is countered", use.card.name)


class Cultivate(Verb):
    name, text, amount, each = "cultivate", "Cultivate {amount}", (1, 9), 1.3

    def is_possible(self, effect: Effect, use: Use) -> bool:
        return use.side.deck_size > 0

    async def apply(self, effect: Effect, use: Use) -> None:
        side = use.side
        hidden, top = side.state.hidden, Zone(side.seat, CULTIVATED)
        if count := min(effect.amount, side.deck_size):
            await hidden.deal([(side.deck, top, count)])
        cards = [side.state.card(face) for face in (await hidden.show({top: None}))[top]]
        side.resources += cards
        side.report(CardsMoved(side.seat, "cultivates {}", tuple([card.name for card in cards])))


class GainMana(Verb):
    name, text, amount = "mana", "gain {amount} {word} mana this turn", (1, 9)
    word, each = "colour", 0.5

    async def apply(self, effect: Effect, use: Use) -> None:
        use.side.gain(COLOURS.index(str(effect.word)), effect.amount, temporary=True)
        use.side.report(Gained(use.side.seat, effect.amount, f"{effect.word} mana", use.card.name))


class Token(CreateTokens):
    each = 2.5

    def read(self, effect: Effect, fields: Fields, when: str) -> Effect:
        is_near = when != PLAYED and fields.has("lane") and fields.word("lane", [THIS])
        return replace(effect, near=bool(is_near))

    def template(self, effect: Effect, passive: bool) -> str:
        return self.text + " in this lane" * effect.near

    def _lanes(self, effect: Effect, use: Use) -> list[int]:
        """A pending army has been promised its place."""
        taken = [piece.lane for piece in (*use.side.armies, *use.side.pieces(PENDING))]
        lanes = [use.source.lane] if use.source and effect.near else LANES
        return [lane for lane in lanes if taken.count(lane) < LANE_ROOM]

    def lacks_room(self, effect: Effect, use: Use) -> str | None:
        return None if self._lanes(effect, use) else "there is no room for it"

    async def create(self, token: Card, made: int, effect: Effect, use: Use) -> None:
        side = use.side
        lane = int((await choose(LaneChoice(side, token, self._lanes(effect, use))))[0][1])
        side.report(Played(side.seat, "creates", token.name, f"in lane {lane}"))
        await arrive(Army(side, token, lane, side.state.new_id()))


VERBS = table_of(
    *(Damage(), Heal(), Boost(), Grant(), Equip(), Barkskin(), Destroy(), Exhaust(), Ready()),
    *(Withdraw(), Counter(), Cultivate(), GainMana()),
    *(hands.Draw(each=CARD), hands.Discard(each=CARD)),
    *(hands.Recover(whole=3), hands.Search(whole=3)),
    *(Token(), Look(each=CARD), ChangeCost(each=1.5), hands.DiscardOwn(each=-CARD)),
)
