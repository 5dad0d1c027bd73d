"""The questions outside any effect: fighter, discards, attack and clash, all sealed, and antes."""

from collections.abc import Sequence
from functools import cache
from itertools import product
from typing import NamedTuple

from facedown.engines.battlecon.card_text import added_figures, card_text, token_text
from facedown.engines.battlecon.shared_cards import OVERLOADS
from facedown.engines.battlecon.state import OVERLOAD_COST, Card, Fighter, Kit
from facedown.engines.battlecon.stats import Figures, figures
from facedown.engines.questions import DONE, PASS, Answer, Barred, Move, OnePick, Question, Seat
from facedown.engines.words import Words

OPENING_SECONDS = 80
ATTACK_SECONDS = 60


class FighterChoice(OnePick):
    seconds = OPENING_SECONDS  # a newcomer needs as long to read the fighters as the cards
    picks_deck = True
    rule = "a player picks one of the fighters in the match's terms"

    def __init__(self, seat: Seat, kits: Sequence[Kit]) -> None:
        self.seat = seat
        self.kits: dict[Move, Kit] = {("fighter", kit.id): kit for kit in kits}
        self.options = list(self.kits)

    def prompt(self, picks: Answer) -> str:
        return "Choose your fighter."

    def detail(self, move: Move) -> str:
        return f"{self.kits[move].blurb} {self.kits[move].ability.text}"


class CardChoice(Question):
    """A question whose moves are a verb and some of the fighter's cards."""

    def __init__(self, me: Fighter) -> None:
        self.seat = me.seat
        self.me = me

    def cards(self, move: Move) -> tuple[Card, ...]:
        return tuple(map(self.me.card, move[1:]))

    def text(self, move: Move) -> str:
        return " ".join([str(move[0]), *(card.name.lower() for card in self.cards(move))])


class SetUpChoice(CardChoice):
    """A style and a base for discard 1, the same for discard 2, then a finisher."""

    seconds = OPENING_SECONDS
    loose = frozenset({"finisher"})  # not in a beat, where "press" could mean a base
    _PROMPTS = (
        "Set-up 1 of 5: a style for discard 1, out until beat 3.",
        "Set-up 2 of 5: a base for discard 1, out until beat 3.",
        "Set-up 3 of 5: a style for discard 2, out until beat 2.",
        "Set-up 4 of 5: a base for discard 2, out until beat 2.",
        "Set-up 5 of 5: your finisher.",
    )

    def moves(self, picks: Answer) -> Sequence[Move]:
        if len(picks) > 4:
            return ()
        if len(picks) == 4:
            return [("finisher", card.id) for card in self.me.kit.finishers]
        cards = self.me.bases if len(picks) % 2 else self.me.styles
        return [move for card in cards if (move := ("discard", card.id)) not in picks]

    def barred(self, picks: Answer, sealed: Answer | None) -> Barred:
        legal = self.moves(picks)
        wanted = "the finisher" if len(picks) == 4 else "a base" if len(picks) % 2 else "a style"
        for card in (*self.me.styles, *self.me.bases):
            move = ("discard", card.id)
            if move in picks:
                yield move, f"{card.name} is already in a discard"
            elif move not in legal:
                yield move, f"{wanted} comes next"

    def prompt(self, picks: Answer) -> str:
        return self._PROMPTS[len(picks)]

    def detail(self, move: Move) -> str:
        (card,) = self.cards(move)
        return card_text(card, is_style=card in self.me.styles)


class PairChoice(CardChoice, OnePick):
    """A sealed question whose one pick decides the cards of an attack."""

    options: list[Move]

    def attack(self, move: Move) -> tuple[Card, ...]:
        return self.cards(move)

    def figures(self, move: Move) -> Figures:
        return figures(self.me, self.attack(move))

    def detail(self, move: Move) -> str:
        cards = self.attack(move)
        # The combined figures already hold a card's soak and stun immunity.
        texts = [text for card in cards for text in (*card.traits, card.passive_text)]
        texts += [effect.text for card in cards for effect in card.effects]
        return " ".join([f"{self.figures(move).text}.", *filter(None, texts)])


class AttackChoice(PairChoice):
    def __init__(self, me: Fighter) -> None:
        super().__init__(me)
        self.seconds = OPENING_SECONDS if me.state.beat <= 2 else ATTACK_SECONDS
        self._force = me.force  # antes change it before the choice is opened
        styles = [style.id for style in me.in_hand(me.styles)]
        bases = [base.id for base in me.in_hand(me.bases)]
        self.options = [*product(["attack"], styles, bases)]
        if me.finisher and me.force >= me.life:
            self.options.append(("finisher", me.finisher.id))

    def barred(self, picks: Answer, sealed: Answer | None) -> Barred:
        me = self.me
        for style in me.styles:
            for base in me.bases:
                if rule := _discarded(me, style) or _discarded(me, base):
                    yield ("attack", style.id, base.id), rule
        for finisher in me.kit.finishers:
            move = ("finisher", finisher.id)
            if me.finisher is None:
                yield move, "a finisher is played once a match"
            elif finisher is not me.finisher:
                yield move, f"the finisher shows {me.finisher.name}, and only Switch flips it"
            elif move not in self.options:
                yield move, f"it costs {me.life} Force, one for each life, not {self._force}"

    def figures(self, move: Move) -> Figures:
        """A style that needs a token is shown with its figures while there is one to ante."""
        return figures(self.me, self.attack(move), as_printed=bool(self.me.own_tokens))

    def prompt(self, picks: Answer) -> str:
        me = self.me
        if me.kit.warning and not me.own_tokens:
            return f"Choose your attack. {me.kit.warning}"
        return "Choose your attack."


class ClashChoice(PairChoice):
    def __init__(self, me: Fighter) -> None:
        super().__init__(me)
        self.options = [("base", base.id) for base in me.in_hand(me.bases)]

    def attack(self, move: Move) -> tuple[Card, ...]:
        return (self.me.attack.cards[0], *self.cards(move))

    def barred(self, picks: Answer, sealed: Answer | None) -> Barred:
        for base in self.me.bases:
            if ("base", base.id) not in self.options:
                rule = _discarded(self.me, base) or f"{base.name} has already clashed this beat"
                yield ("base", base.id), rule

    def prompt(self, picks: Answer) -> str:
        return f"Clash: choose a new base for {self.me.attack.cards[0].name}."


def _discarded(me: Fighter, card: Card) -> str | None:
    if card in me.discard_1:
        return f"{card.name} is in discard 1"
    return f"{card.name} is in discard 2" if card in me.discard_2 else None


class _Antes(NamedTuple):
    tokens: dict[Move, Card]
    own: dict[Card, tuple[Move, Card, int]]  # one a beat; each with the token spent, and how many
    given: dict[Card, Move]  # any number


_OVERLOADS: dict[Move, Card] = {("ante", token.id): token for token in OVERLOADS}


@cache
def _antes(kit: Kit, against: Kit) -> _Antes:
    antes = _Antes(dict(_OVERLOADS), {}, {token: ("ante", token.id) for token in against.gives})
    for token in kit.antes or kit.tokens:
        costs = token.costs or (token,)
        antes.own[token] = ("ante", token.id), costs[0], len(costs)
    antes.tokens.update({("ante", token.id): token for token in (*antes.own, *antes.given)})
    return antes


class AnteChoice(Question):
    """A pass, or any number of tokens and then `done`."""

    def __init__(self, me: Fighter) -> None:
        self.seat = me.seat
        self.me = me
        self.tokens, self._own, self._given = _antes(me.kit, me.opponent.kit)
        self._first_moves = self._allowed((), 0)

    def _after(self, picks: Answer) -> tuple[list[Card], int]:
        """The antes and the Force, once the picks are made."""
        anted, force = self.me.attack.antes.copy(), self.me.force
        for move in picks:
            anted.append(self.tokens[move])
            force -= OVERLOAD_COST * (move in _OVERLOADS)
        return anted, force

    def _allowed(self, picks: Answer, reserve: int) -> Sequence[Move]:
        """`reserve` is the Force to keep back for a sealed finisher."""
        held, moves = self.me.tokens, []
        anted, force = self._after(picks) if picks else (self.me.attack.antes, self.me.force)
        if force - OVERLOAD_COST >= reserve:
            moves = [move for move, token in _OVERLOADS.items() if token not in anted]
        if held:
            if self._own.keys().isdisjoint(anted):
                moves += [move for move, kind, n in self._own.values() if held.count(kind) >= n]
            for token, move in self._given.items():
                moves += [move] * (held.count(token) > picks.count(move))
        moves.append(DONE if picks else PASS)
        return moves

    def _rule_against(self, token: Card, picks: Answer, reserve: int) -> str:
        """Why `_allowed` leaves the token out."""
        me = self.me
        anted, force = self._after(picks)
        if token in OVERLOADS:
            if token in anted:
                return "each overload is anted once a beat"
            if force < OVERLOAD_COST:
                return f"an overload costs {OVERLOAD_COST} Force, with only {force} left"
            return f"your sealed finisher needs {reserve} Force"
        if token.costs:
            _, kind, count = self._own[token]
            if not self._own.keys().isdisjoint(anted):
                return f"{me.kit.name} antes {kind.name} once a beat"
            return f"it takes {count} {kind.name}, with only {me.tokens.count(kind)} left"
        if token in self._given or token not in me.tokens:
            return f"no {token.name} token is left"
        return f"{me.kit.name} antes one token a beat"

    def _reserve(self, sealed: Answer | None) -> int:
        return self.me.life if sealed and sealed[0][0] == "finisher" else 0

    def moves(self, picks: Answer) -> Sequence[Move]:
        return self.advised(picks, None) if picks else self._first_moves

    def advised(self, picks: Answer, sealed: Answer | None) -> Sequence[Move]:
        if picks and picks[-1] in (PASS, DONE):
            return ()
        reserve = self._reserve(sealed)
        return self._allowed(picks, reserve) if picks or reserve else self._first_moves

    def barred(self, picks: Answer, sealed: Answer | None) -> Barred:
        allowed = self.advised(picks, sealed)
        for move, token in self.tokens.items():
            if allowed and move not in allowed:
                yield move, self._rule_against(token, picks, self._reserve(sealed))

    def shorthand(self, picks: Answer, words: Words) -> tuple[Answer, Words]:
        """After a token, a player who passes means that there are no more."""
        return ((*picks, DONE), words[1:]) if picks and words[0] == "pass" else (picks, words)

    def prompt(self, picks: Answer) -> str:
        prompt = "Ante more, or say done." if picks else "Ante a token, or pass."
        if any(move in self.moves(picks) for move, _, _ in self._own.values()):
            return f"{prompt} {self.me.kit.warning}".strip()
        return prompt

    def text(self, move: Move) -> str:
        token = self.tokens.get(move)
        return f"ante {token.name.lower()}" if token else super().text(move)

    def detail(self, move: Move) -> str:
        token = self.tokens.get(move)
        if token in OVERLOADS:
            return f"{added_figures(token)} for {OVERLOAD_COST} Force"
        return token_text(token) if token else ""
