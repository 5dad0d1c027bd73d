"""What to play next, in the Build phase or in a window: a card, its lane and its targets."""

from collections.abc import Iterable, Sequence
from functools import lru_cache

from facedown.engines.deckgames.choices import HandChoice, without_filler
from facedown.engines.deckgames.targets import lacks_target, target_picks
from facedown.engines.keeps import mana
from facedown.engines.keeps.cards import ARMY, FACE_DOWN, LANES, REACTION, REBIRTH, Card
from facedown.engines.keeps.choices import shorthand
from facedown.engines.keeps.choices.shorthand import read_payment
from facedown.engines.keeps.mana import COLOURS, NO_MANA, Cost, Mana
from facedown.engines.keeps.state import LANE_ROOM, Army, Pending, Side
from facedown.engines.move_text import IllegalMove, UnreadableMove
from facedown.engines.questions import DONE, PASS, Answer, Barred, Move, Window
from facedown.engines.words import Words, words_of

_CAST = ("play", "rebirth")
_PAID = (("play",), ("rebirth",), ("activate",))


def payment_in(move: Move) -> Mana:
    return tuple(map(int, move[2:]))


@lru_cache(maxsize=2**12)
def _most_of_each(costs: frozenset[Cost]) -> Cost:
    return tuple(map(max, NO_MANA, NO_MANA, *costs))


class PlayChoice(HandChoice[Card]):
    """A move that costs mana ends in its payment. `moves` lists it bare, and `advised` proposes.

    Only its owner knows what a face-down Keep costs, so that payment is judged when it is shown.
    """

    takes = frozenset({"play", "resource"})
    said = frozenset({"resource"})
    shows = True
    clause = "paying"
    seconds = 20

    def __init__(self, side: Side, window: Window | None = None, moment: str = "") -> None:
        super().__init__(side)
        self.side, self.window, self._moment = side, window, moment
        if not window:
            self.seconds, self.peeks = 60, side.face_down

    def card(self, move: Move) -> Card:
        """The card that a first pick plays."""
        if move[0] == "activate":
            keep, down = self.side.keeps[int(move[1]) - 1], self._face_down_lanes()
            seen = self.peeked and keep.face_down
            return self.cards[self.peeked[down.index(keep.lane)].kind] if seen else keep.card
        return self.cards[int(move[1])] if move[0] == "rebirth" else super().card(move)

    def _face_down_lanes(self) -> list[int]:
        return [keep.lane for keep in self.side.keeps if keep.card is FACE_DOWN]

    def rule_against(self, verb: str, card: Card) -> str | None:
        side = self.side
        if self.window and (verb != "play" or card.type != REACTION):
            return "only a Reaction can be played outside your own Build phase"
        if verb == "resource":
            return "only one resource may be played in a turn" if side.played_resource else None
        if not mana.covers(side.mana, card.cost):
            return mana.shortfall(side.mana, card.cost)
        if card.type == ARMY and not side.open_lanes():
            return f"every lane already has {LANE_ROOM} armies"
        return lacks_target(card.played, side, None) if card.played.aims else None

    def _plays(self, held: Iterable[tuple[int, Card]]) -> list[tuple[Move, Card]]:
        most, against = sum(self.side.mana), self.rule_against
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
        card = self.card(picks[0])
        if card.type == ARMY:
            return () if picks[1:] else [("lane", lane) for lane in self.side.open_lanes()]
        return target_picks(card.played, self.side, None, picks[1:])

    def is_complete(self, picks: Answer) -> bool:
        return bool(picks) and not self._next(picks)

    def moves(self, picks: Answer) -> Sequence[Move]:
        if picks:
            return self._next(picks)
        held = [(at, self.cards[face.kind]) for at, face in enumerate(self.hand) if face]
        plays = [move for move, _ in self._plays(held)]
        if not self.window:
            plays += [("activate", lane) for lane in self._face_down_lanes()]
        return plays + self._unpaid(held)

    def advised(self, picks: Answer, sealed: Answer | None) -> Sequence[Move]:
        if picks:
            return self._next(picks)
        if self.window:
            reactions = self.side.state.card_set.reactions
            if reactions.isdisjoint(self.hand):
                return (PASS,)  # by far the commonest decision
            places = {face: at for at, face in enumerate(self.hand) if face and face in reactions}
            held = [(places[face], self.cards[face.kind]) for face in sorted(places)]
        else:
            held = self.distinct(picks)
        plays, pool = self._plays(held), self.side.mana
        for at, face in enumerate(self.peeked):
            if mana.covers(pool, (card := self.cards[face.kind]).cost):
                plays.append((("activate", self._face_down_lanes()[at]), card))
        if not plays:
            return self._unpaid(held)
        return self._with_payments(plays) + self._unpaid(held)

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
            wanted = NO_MANA
            if (left := total - card.price) and total not in pool:  # or there is one way to pay
                later = later or self._for_later()
                costs = [each.cost for each in later if each.price <= left]
                if card.price <= left:
                    costs.remove(card.cost)
                wanted = _most_of_each(frozenset(costs))
            moves.append(move + mana.propose(pool, card.cost, temporary, wanted))
        return moves

    def can_wait(self, move: Move) -> bool:
        """Before the damage of one's own unopposed attack, only more attack is of any use."""
        state = self.side.state
        fights = any(a.blocker or isinstance(a.target, Army) for a in state.attacks)
        if fights or state.pending or self.side is not state.active:
            return False
        return not any(e.attack > 0 or e.do == "barkskin" for e in self.card(move).played.effects)

    def bare(self, move: Move) -> Move:
        return move[:2] if move[:1] in _PAID else move

    def rule_broken(self, picks: Answer, move: Move) -> str | None:
        rule = super().rule_broken(picks, self.bare(move))
        if rule or move[:1] not in _PAID:
            return rule
        rule = mana.why_overdrawn(self.side.mana, move[2:])
        if not rule and move[0] != "activate":
            rule = mana.why_inexact(payment_in(move), self.card(move).cost)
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
            return
        aim = self.card(picks[0]).played.aims[len(picks) - 1].target
        for piece in (*self.side.in_play, *self.side.enemy.in_play):
            if ("target", piece.id) not in legal:
                yield ("target", piece.id), f"the card needs a {aim}"

    def prompt(self, picks: Answer) -> str:
        if picks:
            card = self.card(picks[0])
            if card.type == ARMY:
                return f"Which lane for {card.name}?"
            return f"{card.name}: pick a {card.played.aims[len(picks) - 1].target}."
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
            case "lane":
                return f"lane {move[1]}"
            case "target":
                return f"target {self.side.state.piece(move[1]).typed_by(self.seat)}"
        return "end" if move == DONE else super().text(move)

    def text_in_full(self, move: Move) -> str:
        if move[:1] not in _PAID or move[2 + mana.TOKEN :] not in ((0,), (1,)):
            return self.text(move)
        return f"{self.text(move)} paying {mana.mana_text(payment_in(move))}"

    def detail(self, move: Move) -> str:
        match move[0]:
            case "play" | "rebirth" | "activate":
                return f"Paying {mana.mana_text(payment_in(move))}. {self.card(move).does}"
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
            words = shorthand.unjoined(words)
            if aims := self.card(picks[0]).played.aims:
                words = shorthand.target_next(self.side, aims[len(picks) - 1], words)
            return picks, words
        if words[0] in ("attack", "block"):
            raise IllegalMove(f"No army can {words[0]} now: {self._when_to(words[0])}.")
        if (plain := without_filler(words, picks, "pass" if self.window else "end")) in listed:
            return picks, plain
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
        payment = read_payment(words)
        cost = self.card(picks[0]).cost
        if rule := mana.why_overdrawn(self.side.mana, payment) or mana.why_inexact(payment, cost):
            raise IllegalMove(f"That payment is not allowed: {rule}.")
        return ((*picks[0][:2], *payment), *picks[1:])
