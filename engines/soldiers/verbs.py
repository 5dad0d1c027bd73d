"""Each verb of Soldiers. `values` and `ahead` are the smart bot's, which reckons worth in VP."""

from typing import Any

from facedown.engines.cardsets.fields import Fields
from facedown.engines.deckgames import cards, costs, hands, looking, state
from facedown.engines.deckgames.cards import THIS, Effect
from facedown.engines.deckgames.events import Affected, Played
from facedown.engines.deckgames.tokens import CreateTokens
from facedown.engines.deckgames.vocabulary import table_of
from facedown.engines.deckgames.watching import happen
from facedown.engines.soldiers import cards as c
from facedown.engines.soldiers import events, piles
from facedown.engines.soldiers.card_text import KEYWORDS
from facedown.engines.soldiers.cards import Card, When
from facedown.engines.soldiers.state import Piece, Side
from facedown.engines.soldiers.stats import amount_of, rank

Use = state.Use[Side, Piece]
CARD = 0.3  # the worth of one that is yet to be seen
FALLS = 0.05  # of a card that will not come round again
_TYPICAL: dict[str, float] = {c.PER_ARSENAL: 3, c.PER_FALLEN: 4, c.PER_HAND: 2, c.PER_EARLIER: 0.3}
ARSENAL_TOKENS = 12  # that a side may have


class Aimed(cards.Verb):
    def gain(self, effect: Effect, values: Any) -> float:
        """Its usual worth to the player whose card it falls on."""
        return self.worth(effect)

    def gain_to(self, piece: Piece, effect: Effect, values: Any) -> float:
        """Its worth to that card's player."""
        return 0

    def foresee_on(self, piece: Piece, effect: Effect, ahead: Any) -> None:
        ahead.table.gain += ahead.table.values.aim(effect, piece, ahead.table.me)


class Rank(Aimed):
    name, amount, targets = "rank", (-99, 99), (c.SOLDIER,)
    counts_itself = True
    text, always = "{target} gets {signed} rank", "{target} has {signed} rank"

    async def apply_to(self, piece: Piece, effect: Effect, use: Use) -> None:
        piece.bonus += (amount := amount_of(effect, use.side, use.source))
        Affected.tell(piece, f"gets {amount:+} rank, making {rank(piece)}", use.card.name)

    def gain(self, effect: Effect, values: Any) -> float:
        return float(
            values.point * effect.amount * (_TYPICAL.get(effect.per.text, 2) if effect.per else 1)
        )

    def gain_to(self, piece: Piece, effect: Effect, values: Any) -> float:
        return effect.amount * (piece is piece.side.soldier)

    def foresee_on(self, piece: Piece, effect: Effect, ahead: Any) -> None:
        piece.bonus += amount_of(effect, ahead.side, ahead.source)


class Vp(Aimed):
    name, always = "vp", "{target} earns {signed} VP if victorious"
    amount, targets, each = (-9, 9), (c.SOLDIER,), 0.2


class Destroy(Aimed):
    name, text, targets = "destroy", "destroy {target}", (c.SOLDIER, *c.STATICS, "static")

    def can_fall_on(self, piece: Piece, use: Use) -> bool:
        return not piece.marked and super().can_fall_on(piece, use)

    async def apply_to(self, piece: Piece, effect: Effect, use: Use) -> None:
        piece.marked = True
        Affected.tell(piece, "is marked for destruction", use.card.name)

    def gain(self, effect: Effect, values: Any) -> float:
        return -FALLS if effect.target in (THIS, c.ENEMY_SOLDIER) else -CARD

    def gain_to(self, piece: Piece, effect: Effect, values: Any) -> float:
        now = values.lasting(piece.card, piece.supply) if piece.card.is_static else FALLS
        return 0 if piece.marked else -now

    def foresee_on(self, piece: Piece, effect: Effect, ahead: Any) -> None:
        super().foresee_on(piece, effect, ahead)
        piece.marked = True


class Supply(Aimed):
    name, text, amount, targets = "supply", "{target} gains {amount} supply", (1, 99), (c.ITEM,)

    async def apply_to(self, piece: Piece, effect: Effect, use: Use) -> None:
        piece.supply += effect.amount
        Affected.tell(piece, f"gains {effect.amount} supply", use.card.name)

    def gain(self, effect: Effect, values: Any) -> float:
        return effect.amount * CARD / 3

    def gain_to(self, piece: Piece, effect: Effect, values: Any) -> float:
        now, then = (values.lasting(piece.card, piece.supply + n) for n in (0, effect.amount))
        return float(then - now)


class Withdraw(Aimed):
    name, text, targets = "withdraw", "return {target} to its owner's hand", (c.SOLDIER,)

    async def apply_to(self, piece: Piece, effect: Effect, use: Use) -> None:
        await piles.return_to_hand(piece)
        Affected.tell(piece, "returns to the hand", use.card.name)

    def gain(self, effect: Effect, values: Any) -> float:
        return CARD if effect.target == THIS else -2 * CARD

    def gain_to(self, piece: Piece, effect: Effect, values: Any) -> float:
        return -2 if piece is piece.side.soldier else -1

    def foresee_on(self, piece: Piece, effect: Effect, ahead: Any) -> None:
        ahead.table.send_back(piece)


class Draw(hands.Draw):
    each = CARD / 2

    def is_possible(self, effect: Effect, use: Use) -> bool:
        return bool(use.side.deck_size or use.side.survivors)

    async def apply(self, effect: Effect, use: Use) -> None:
        await piles.draw(use.side.state, {use.side: effect.amount})

    def foresee(self, effect: Effect, ahead: Any) -> None:
        ahead.side.held += min(effect.amount, ahead.side.deck_size + len(ahead.side.survivors))


class Discard(hands.Discard):
    each = CARD / 2

    def foresee(self, effect: Effect, ahead: Any) -> None:
        ahead.reward(CARD / 2 * min(effect.amount, ahead.side.enemy.hand_size))


class Recover(hands.Recover):
    text, whole = "return one {find} from your fallen pile to your hand", CARD / 2

    def foresee(self, effect: Effect, ahead: Any) -> None:
        assert effect.find
        ahead.side.held += any(map(effect.find.fits, ahead.side.fallen))


class Search(hands.Search):
    whole = CARD / 2

    def foresee(self, effect: Effect, ahead: Any) -> None:
        ahead.side.held += 1


class Look(looking.Look):
    graveyard, each = "fallen pile", CARD / 2

    def foresee(self, effect: Effect, ahead: Any) -> None:
        seen = min(effect.amount, ahead.side.deck_size)
        ahead.side.held += min(effect.take, seen)
        ahead.reward(0.1 * CARD * min(seen, 5))


class ChangeCost(costs.ChangeCost):
    always, each = "{whose} {cards} costs {change} to equip", CARD / 4

    def read(self, effect: Effect, fields: Fields, when: str) -> Effect:
        if not effect.find or effect.find.noun != c.EQUIPMENT:
            raise fields.fault("find", "only equipment has a cost that can change.")
        return super().read(effect, fields, when)


class Token(CreateTokens):
    each = CARD / 2

    def lacks_room(self, effect: Effect, use: Use) -> str | None:
        is_full = sum([piece.card.is_token for piece in use.side.arsenal]) >= ARSENAL_TOKENS
        return f"an arsenal holds {ARSENAL_TOKENS} tokens" if is_full else None

    async def create(self, token: Card, made: int, effect: Effect, use: Use) -> None:
        side = use.side
        side.arsenal.append(Piece(side.state.new_id(), side, token, token.supply))
        side.report(Played(side.seat, "creates", token.name, "in the arsenal"))
        happen(side.state, side.arsenal[-1:], When.FLIP)

    def foresee(self, effect: Effect, ahead: Any) -> None:
        ahead.reward(self.worth(effect))


class DuelKeyword(cards.Verb):
    def __init__(self, keyword: str) -> None:
        self.name, self.text, self.whole = keyword, f"this duel has {KEYWORDS[keyword]}", CARD / 2

    def read(self, effect: Effect, fields: Fields, when: str) -> Effect:
        if when in (When.PLAYED, When.TRANSPOSE, When.ACTIVATED):
            return effect
        raise fields.fault("do", f"{self.name} must be paid for. For a lasting one, use keywords.")

    async def apply(self, effect: Effect, use: Use) -> None:
        use.side.state.duel_keywords.append(self.name)
        use.side.report(events.DuelChanged(use.card.name, KEYWORDS[self.name]))

    def foresee(self, effect: Effect, ahead: Any) -> None:
        ahead.side.state.duel_keywords.append(self.name)


VERBS = table_of(
    *(Rank(), Vp(), Draw(), Discard(), Destroy(), Supply(), Withdraw(), Recover(), Search()),
    *map(DuelKeyword, (c.FORCED_CLASH, c.ANTI_CLASH)),
    *(Token(), Look(), ChangeCost(), hands.DiscardOwn(each=-CARD)),
)
