"""What to play next, in the Build phase or in a window: a card, its lane and its targets."""

from collections.abc import Iterable, Sequence
from functools import lru_cache
from math import inf
from operator import sub

from facedown.engines.deckgames.cards import Ability
from facedown.engines.deckgames.choices import HandChoice, without_filler
from facedown.engines.deckgames.counting import unusable
from facedown.engines.deckgames.picks import (
    X,
    barred_picks,
    next_aim,
    next_picks,
    next_prompt,
    spelt_x,
    x_in,
)
from facedown.engines.deckgames.targets import lacks_target
from facedown.engines.keeps import mana
from facedown.engines.keeps.cards import (
    ARMY,
    EXHAUST,
    FACE_DOWN,
    LANES,
    REACTION,
    REBIRTH,
    Card,
    mana_cost,
)
from facedown.engines.keeps.choices import shorthand
from facedown.engines.keeps.choices.shorthand import read_payment
from facedown.engines.keeps.mana import COLOURS, NO_MANA, Cost, Mana
from facedown.engines.keeps.state import LANE_ROOM, Army, Pending, Piece, Side
from facedown.engines.move_text import IllegalMove, UnreadableMove
from facedown.engines.questions import DONE, PASS, Answer, Barred, Move, Window
from facedown.engines.words import Words, words_of

_CAST = ("play", "rebirth", "use")
# The moves that end in a payment, each with the place at which that starts.
_PAID: dict[Move, int] = {("play",): 2, ("rebirth",): 2, ("activate",): 2, ("use",): 3, (X,): 2}


def payment_in(move: Move) -> Mana:
    return tuple(map(int, move[_PAID.get(move[:1], 2) :]))


def paid_in(picks: Answer) -> Mana:
    """For a card or an ability, and for its X."""
    return tuple(map(sum, zip(NO_MANA, *filter(None, map(payment_in, picks)), strict=True)))


@lru_cache(maxsize=2**12)
def _most_of_each(costs: frozenset[Cost]) -> Cost:
    return tuple(map(max, NO_MANA, NO_MANA, *costs))


class PlayChoice(HandChoice[Card]):
    """A move that costs mana ends in its payment. `moves` lists it bare, and `advised` proposes.

    Only its owner knows what a face-down Keep costs, so that payment is judged when it is shown.
    """

    takes = frozenset({"play", "resource"})
    said = frozenset({"resource", "use"})
    loose = frozenset({"target", "use"})
    shows = True
    clause = "paying"
    seconds = 20

    def __init__(self, side: Side, window: Window | None = None, moment: str = "") -> None:
        state = side.state  # not by `super`, since most of a match's questions are these
        self.seat, self.zone, self.cards = side.seat, side.hand, state.cards
        self.hand = (None,) * state.hidden.sizes[side.hand]
        self.side, self.window, self._moment = side, window, moment
        if not window:
            self.seconds, self.peeks = 60, side.face_down

    def card(self, move: Move) -> Card:
        """The card that a first pick plays, or whose ability it uses."""
        if move[0] == "use":
            return self.side.state.piece(move[1]).card
        if move[0] == "activate":
            keep, down = self.side.keeps[int(move[1]) - 1], self._face_down_lanes()
            seen = self.peeked and keep.face_down
            return self.cards[self.peeked[down.index(keep.lane)].kind] if seen else keep.card
        return self.cards[int(move[1])] if move[0] == "rebirth" else super().card(move)

    def source(self, move: Move) -> Piece | None:
        return self.side.state.piece(move[1]) if move[0] == "use" else None

    def ability(self, move: Move) -> Ability:
        card = self.card(move)
        return card.paid[int(move[2])] if move[0] == "use" else card.played

    def cost(self, move: Move, picks: Answer = ()) -> Cost:
        if move[0] == X:
            rest = max(int(move[1]) - self._prepaid_x(picks[0]), 0)
            return mana.plus(NO_MANA, mana.COLOURLESS, rest)
        if move[0] == "use":
            return mana_cost(self.ability(move))
        return self.side.cost_of(self.card(move))

    def _prepaid_x(self, first: Move) -> int:
        """The first 1 of X is part of the cost, and a discount may cover more."""
        return 1 if first[0] == "use" else 1 + self.side.unused_discount(self.card(first))

    def whole_cost(self, picks: Answer) -> Cost:
        rest = sum(self.cost((X, x), picks)) if (x := x_in(picks)) else 0
        return mana.plus(self.cost(picks[0]), mana.COLOURLESS, rest)

    def _pool(self, picks: Answer) -> Mana:
        """What is left after them."""
        return tuple(map(sub, self.side.mana, paid_in(picks))) if picks else self.side.mana

    def _face_down_lanes(self) -> list[int]:
        return [keep.lane for keep in self.side.keeps if keep.card is FACE_DOWN]

    def rule_against(self, verb: str, card: Card) -> str | None:
        side = self.side
        if self.window and (verb != "play" or card.type != REACTION):
            return "only a Reaction can be played outside your own Build phase"
        if verb == "resource":
            return "only one resource may be played in a turn" if side.played_resource else None
        if not mana.covers(side.mana, cost := side.cost_of(card) if side.repriced else card.cost):
            return mana.shortfall(side.mana, cost)
        if card.type == ARMY and not side.open_lanes():
            return f"every lane already has {LANE_ROOM} armies"
        return lacks_target(card.played, side, None) if card.played.asks else None

    def _uses(self) -> dict[Move, str | None]:
        """Each paid ability of the side's, with the rule that stops it."""
        return {
            ("use", piece.id, index): self._rule_against_use(piece, ability)
            for piece in self.side.working()
            for index, ability in enumerate(piece.card.paid)
        }

    def _rule_against_use(self, piece: Piece, ability: Ability) -> str | None:
        side = self.side
        if self.window:
            return "an ability can be paid for only in your own Build phase"
        if isinstance(piece, Army) and EXHAUST in ability.costs:
            if piece.exhausted:
                return "it is already exhausted"
            if piece.is_new:
                return "an army without Haste cannot be exhausted for a cost in its first turn"
        if not mana.covers(side.mana, cost := mana_cost(ability)):
            return mana.shortfall(side.mana, cost)
        return unusable(ability, side, piece)

    def _usable(self) -> list[Move]:
        return [move for move, rule in self._uses().items() if not rule]

    def _plays(self, held: Iterable[tuple[int, Card]]) -> list[tuple[Move, Card]]:
        most, against = inf if self.side.repriced else sum(self.side.mana), self.rule_against
        plays: list[tuple[Move, Card]] = []
        for at, card in held:
            if card.price <= most and not against("play", card):  # the first test is for speed
                plays.append((("play", at), card))
        if not self.window and (dead := self.side.awaiting_rebirth()):
            cards = [card for card in dict.fromkeys(dead) if not against("rebirth", card)]
            plays += [(("rebirth", card.kind), card) for card in cards]
        return plays

    def _unpaid(self, held: Sequence[tuple[int, Card]]) -> list[Move]:
        if self.window:
            return [PASS]
        if self.side.played_resource:
            return [DONE]
        return [*[("resource", at) for at, _ in held], DONE]

    def _next(self, picks: Answer) -> Sequence[Move]:
        if picks[0][0] not in _CAST:
            return ()
        first = picks[0]
        if first[0] == "use":
            ability, source = self.ability(first), self.source(first)
        elif (card := self.card(first)).type == ARMY:
            return () if picks[1:] else [("lane", lane) for lane in self.side.open_lanes()]
        else:
            ability, source = card.played, None
        spare = sum(self._pool(picks[:1])) + self._prepaid_x(first) - 1 if ability.x else 0
        return next_picks(ability, self.side, source, picks[1:], spare)

    def is_complete(self, picks: Answer) -> bool:
        return bool(picks) and not self._next(picks)

    def moves(self, picks: Answer) -> Sequence[Move]:
        if picks:
            return self._next(picks)
        held = [(at, self.cards[face.kind]) for at, face in enumerate(self.hand) if face]
        plays = [move for move, _ in self._plays(held)]
        if not self.window:
            plays += [("activate", lane) for lane in self._face_down_lanes()]
            plays += self._usable() if self.side.state.card_set.has_paid else ()
        return plays + self._unpaid(held)

    def advised(self, picks: Answer, sealed: Answer | None) -> Sequence[Move]:
        if picks:
            if picks[0][0] not in _CAST:
                return ()
            moves = self._next(picks)
            return self._simply_paid(moves, picks) if moves and moves[0][0] == X else moves
        if self.window:
            reactions = self.side.state.card_set.reactions
            if reactions.isdisjoint(self.hand):
                return (PASS,)  # by far the commonest decision
            places = {face: at for at, face in enumerate(self.hand) if face and face in reactions}
            plays = self._plays([(places[face], self.cards[face.kind]) for face in sorted(places)])
            return [*self._with_payments(plays), PASS] if plays else (PASS,)
        held = self.distinct(picks)
        plays, pool = self._plays(held), self.side.mana
        for at, face in enumerate(self.peeked):
            if mana.covers(pool, (card := self.cards[face.kind]).cost):
                plays.append((("activate", self._face_down_lanes()[at]), card))
        others = self._unpaid(held)
        if self.side.state.card_set.has_paid:
            others = self._simply_paid(self._usable(), ()) + others
        return self._with_payments(plays) + others if plays else others

    def _simply_paid(self, moves: Iterable[Move], picks: Answer) -> list[Move]:
        pool, temporary = self._pool(picks), self.side.temporary
        return [m + mana.propose(pool, self.cost(m, picks), temporary, NO_MANA) for m in moves]

    def _for_later(self) -> list[Card]:
        """What this mana could also go on, even if it has no target yet, as a Counter has not."""
        side, pool, covers = self.side, self.side.mana, mana.covers
        cards = [self.cards[face.kind] for face in (*self.hand, *self.peeked) if face]
        if side is side.state.active:
            return [card for card in cards + side.awaiting_rebirth() if covers(pool, card.cost)]
        return [card for card in cards if card.type == REACTION and covers(pool, card.cost)]

    def _with_payments(self, plays: Iterable[tuple[Move, Card]]) -> list[Move]:
        """Each spares the colours of the cards that could still be afforded after it."""
        pool, temporary, total = self.side.mana, self.side.temporary, sum(self.side.mana)
        moves, later = [], None
        for move, card in plays:
            wanted, cost = NO_MANA, self.side.cost_of(card) if self.side.repriced else card.cost
            left = total - card.price
            if left and total not in pool and cost == card.cost:  # or there is one way to pay
                later = later or self._for_later()
                costs = [each.cost for each in later if each.price <= left]
                if card.price <= left:
                    costs.remove(card.cost)
                wanted = _most_of_each(frozenset(costs))
            moves.append(move + mana.propose(pool, cost, temporary, wanted))
        return moves

    def can_wait(self, move: Move) -> bool:
        """Before the damage of one's own unopposed attack, only more attack is of any use."""
        state = self.side.state
        fights = any(a.blocker or isinstance(a.target, Army) for a in state.attacks)
        if fights or state.pending or self.side is not state.active:
            return False
        return not any(e.attack > 0 or e.do == "barkskin" for e in self.ability(move).every_effect)

    def bare(self, move: Move) -> Move:
        return move[: _PAID.get(move[:1])]

    def rule_broken(self, picks: Answer, move: Move) -> str | None:
        rule = super().rule_broken(picks, self.bare(move))
        if rule or move[:1] not in _PAID:
            return rule
        rule = mana.why_overdrawn(self._pool(picks), move[_PAID[move[:1]] :])
        if not rule and move[0] != "activate":
            rule = mana.why_inexact(payment_in(move), self.cost(move, picks))
        return rule and f'"{self.text(move)}" is not allowed: {rule}'

    def barred(self, picks: Answer, sealed: Answer | None) -> Barred:
        if picks:
            yield from self._barred_next(picks)
            return
        for at, face in enumerate(self.hand):
            for verb in ("play", "resource") if face else ():
                if rule := self.rule_against(verb, self.card((verb, at))):
                    yield (verb, at), rule
        for card in dict.fromkeys(self.side.graveyard):
            if REBIRTH not in card.keywords:
                continue
            fresh = card in self.side.awaiting_rebirth()
            rule = self.rule_against("rebirth", card) if fresh else "its Rebirth is spent"
            if rule:
                yield ("rebirth", card.kind), rule
        yield from ((use, rule) for use, rule in self._uses().items() if rule)
        for keep in self.side.keeps:
            move: Move = ("activate", keep.lane)
            if not keep.face_down:
                yield move, f"that Keep is already {'destroyed' if keep.gone else 'active'}"
            elif rule := self.rule_against("activate", self.card(move)):
                yield move, rule

    def _barred_next(self, picks: Answer) -> Barred:
        if not (legal := self._next(picks)):
            return
        if legal[0][0] == "lane":
            for lane in [lane for lane in LANES if ("lane", lane) not in legal]:
                yield ("lane", lane), f"lane {lane} already has {LANE_ROOM} armies"
        else:
            ability, source = self.ability(picks[0]), self.source(picks[0])
            yield from barred_picks(ability, self.side, source, picks[1:], legal, "the card")

    def prompt(self, picks: Answer) -> str:
        if picks:
            card = self.card(picks[0])
            if card.type == ARMY and picks[0][0] != "use":
                return f"Which lane for {card.name}?"
            return next_prompt(card.name, self.ability(picks[0]), picks[1:])
        if self.window:
            return f"{self._moment}: play a Reaction, or pass."
        return f"Play cards{' and a resource' * (not self.side.played_resource)}, or end the turn."

    def text(self, move: Move) -> str:
        match move[0]:
            case "activate":
                card = self.card(move)
                return f"activate keep {move[1]}" if card is FACE_DOWN else f"activate {card.typed}"
            case "rebirth":
                return f"rebirth {self.card(move).typed}"
            case "use":
                piece = self.side.state.piece(move[1])
                name = piece.typed if isinstance(piece, Army) else piece.card.typed
                return f"use {name}{f' #{int(move[2]) + 1}' * (len(piece.card.paid) > 1)}"
            case "lane" | "x" | "choose":
                return f"{move[0]} {move[1]}"
            case "target":
                return f"target {self.side.state.piece(move[1]).typed_by(self.seat)}"
        return "end" if move == DONE else super().text(move)

    def text_in_full(self, move: Move) -> str:
        if move[:1] not in _PAID or move[_PAID[move[:1]] + mana.TOKEN :] not in ((0,), (1,)):
            return self.text(move)
        return f"{self.text(move)} paying {mana.mana_text(payment_in(move))}"

    def detail(self, move: Move) -> str:
        match move[0]:
            case "play" | "rebirth" | "activate":
                return f"Paying {mana.mana_text(payment_in(move))}. {self.card(move).does}"
            case "use":
                return f"Paying {mana.mana_text(payment_in(move))}. {self.ability(move).text}"
            case "x":
                return f"paying {mana.mana_text(payment_in(move))} more"
            case "resource":
                return f"for 1 {COLOURS[self.card(move).colour]} mana each turn"
            case "target":
                return self.side.state.piece(move[1]).detail
        return "end your turn" if move == DONE else ""

    def implies(self, move: Move) -> bool:
        return move[0] == "target" and isinstance(self.side.state.piece(move[1]), Pending)

    def shorthand(self, picks: Answer, words: Words) -> tuple[Answer, Words]:
        listed = [words_of(self.text(move)) for move in self.advised(picks, None)]
        if words in listed or (words[0].isdecimal() and not picks):
            return picks, words
        if picks:
            words, first = shorthand.unjoined(spelt_x(words)), picks[0]
            if effect := next_aim(self.ability(first), picks[1:]):
                words = shorthand.target_next(self.side, self.source(first), effect, words)
            return picks, words
        if words[0] in ("attack", "block"):
            raise IllegalMove(f"No army can {words[0]} now: {self._when_to(words[0])}.")
        if (plain := without_filler(words, picks, "pass" if self.window else "end")) in listed:
            return picks, plain
        if words[0] == "use" and self._uses():
            return picks, words
        if words[0] == "activate":
            at = 2 if words[1:2] in (["lane"], ["keep"]) else 1
            if words[at:] in [[str(lane)] for lane in LANES]:
                return picks, self.text(("activate", int(words[at]))).split()
        hand = [self.cards[face.kind] for face in self.hand if face]
        keeps = [self.card(("activate", lane)) for lane in LANES]
        keeps = [card for card in keeps if card is not FACE_DOWN]
        return picks, shorthand.card_first(self.side, hand, keeps, words)

    def _when_to(self, verb: str) -> str:
        state = self.side.state
        if self.side is not state.active:
            soon = verb == "block" and state.phase == "Attack"
            return "blocks come next, once you pass" if soon else "play a Reaction, or pass"
        if verb == "block":
            return "it is your own turn"
        return "attacks are made before you build, except by an army with Haste as it arrives"

    def amended(self, picks: Answer, words: Words) -> Answer:
        if not picks or picks[0][:1] not in _PAID:
            raise UnreadableMove('"paying" follows a move that costs mana.')
        payment, first = read_payment(words), self.bare(picks[0])
        x = [self.bare(pick) for pick in picks if pick[0] == X]
        if self.ability(first).x and not x:
            raise UnreadableMove('Say what X is before "paying".')
        cost, whole = self.cost(first), self.whole_cost(picks)
        if rule := mana.why_overdrawn(self.side.mana, payment) or mana.why_inexact(payment, whole):
            raise IllegalMove(f"That payment is not allowed: {rule}.")
        if not x:
            return (first + payment, *picks[1:])
        fixed = mana.part_for(payment, cost, sum(whole) - sum(cost))
        return (first + fixed, x[0] + tuple(map(sub, payment, fixed)), *picks[2:])
