"""The questions of set-up and of each beat: fighter, discards, attack, antes and clash."""

from collections.abc import Iterator, Sequence

from facedown.engines.battlecon.cards import Card, Kit
from facedown.engines.battlecon.faces import added_figures, card_text
from facedown.engines.battlecon.figures import figures
from facedown.engines.battlecon.shared_cards import OVERLOADS
from facedown.engines.battlecon.state import OVERLOAD_COST, Fighter
from facedown.engines.questions import DONE, PASS, Answer, Move, Question, Seat

Barred = Iterator[tuple[Move, str]]
OPENING_SECONDS = 80
ATTACK_SECONDS = 60


class FighterChoice(Question):
    seconds = OPENING_SECONDS  # a newcomer needs as long to read the fighters as the cards
    picks_deck = True

    def __init__(self, seat: Seat, kits: Sequence[Kit]) -> None:
        self.seat = seat
        self.kits: dict[Move, Kit] = {("fighter", kit.id): kit for kit in kits}

    def moves(self, picks: Answer) -> Sequence[Move]:
        return () if picks else list(self.kits)

    def prompt(self, picks: Answer) -> str:
        return "Choose your fighter."

    def detail(self, move: Move) -> str:
        return self.kits[move].ability.text


class CardChoice(Question):
    """A question whose moves are a verb and some of the fighter's cards."""

    def __init__(self, me: Fighter) -> None:
        self.seat = me.seat
        self.me = me

    def cards(self, move: Move) -> tuple[Card, ...]:
        return tuple([self.me.card(card_id) for card_id in move[1:]])

    def text(self, move: Move) -> str:
        return " ".join([str(move[0]), *(card.name.lower() for card in self.cards(move))])


class SetUpChoice(CardChoice):
    """A style and a base for discard 1, the same for discard 2, then a finisher."""

    seconds = OPENING_SECONDS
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


class PairChoice(CardChoice):
    """A sealed question whose one pick decides the cards of an attack."""

    options: list[Move]

    def moves(self, picks: Answer) -> Sequence[Move]:
        return () if picks else self.options

    def attack(self, move: Move) -> tuple[Card, ...]:
        return self.cards(move)

    def detail(self, move: Move) -> str:
        cards = self.attack(move)
        # The combined figures already hold a card's soak and stun immunity.
        texts = [card.passive_text for card in cards]
        texts += [effect.text for card in cards for effect in card.effects]
        return " ".join([f"{figures(self.me, cards).text}.", *filter(None, texts)])


class AttackChoice(PairChoice):
    def __init__(self, me: Fighter) -> None:
        super().__init__(me)
        self.seconds = OPENING_SECONDS if me.duel.beat <= 2 else ATTACK_SECONDS
        self._force = me.force  # antes change it before the choice is opened
        bases = me.in_hand(me.bases)
        self.options = [("attack", s.id, b.id) for s in me.in_hand(me.styles) for b in bases]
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

    def prompt(self, picks: Answer) -> str:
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


class AnteChoice(Question):
    """A pass, or any number of tokens and then `done`."""

    def __init__(self, me: Fighter) -> None:
        self.seat = me.seat
        self.me = me
        self.tokens: dict[Move, Card] = {
            ("ante", token.id): token for token in (*OVERLOADS, *me.kit.tokens)
        }

    def _rule_against(self, token: Card, picks: Answer, reserve: int) -> str | None:
        """`reserve` is the Force to keep back for a sealed finisher."""
        me = self.me
        picked = [self.tokens[move] for move in picks]
        anted = me.attack.antes + picked
        if token not in OVERLOADS:
            if token not in me.tokens:
                return f"no {token.name} token is left"
            if any(other not in OVERLOADS for other in anted):
                return f"{me.kit.name} antes one token a beat"
            return None
        if token in anted:
            return "each overload is anted once a beat"
        force = me.force - OVERLOAD_COST * sum([other in OVERLOADS for other in picked])
        if force < OVERLOAD_COST:
            return f"an overload costs {OVERLOAD_COST} Force, with only {force} left"
        if force - OVERLOAD_COST < reserve:
            return f"your sealed finisher needs {reserve} Force"
        return None

    def _reserve(self, sealed: Answer | None) -> int:
        return self.me.life if sealed and sealed[0][0] == "finisher" else 0

    def moves(self, picks: Answer) -> Sequence[Move]:
        return self.advised(picks, None)

    def advised(self, picks: Answer, sealed: Answer | None) -> Sequence[Move]:
        if picks and picks[-1] in (PASS, DONE):
            return ()
        reserve = self._reserve(sealed)
        moves = [m for m, t in self.tokens.items() if not self._rule_against(t, picks, reserve)]
        return [*moves, DONE if picks else PASS]

    def barred(self, picks: Answer, sealed: Answer | None) -> Barred:
        for move, token in self.tokens.items():
            if rule := self._rule_against(token, picks, self._reserve(sealed)):
                yield move, rule
        if picks:
            yield PASS, "a turn with an ante ends with done"

    def prompt(self, picks: Answer) -> str:
        return "Ante more, or say done." if picks else "Ante a token, or pass."

    def text(self, move: Move) -> str:
        token = self.tokens.get(move)
        return f"ante {token.name.lower()}" if token else super().text(move)

    def detail(self, move: Move) -> str:
        token = self.tokens.get(move)
        if token in OVERLOADS:
            return f"{added_figures(token)} for {OVERLOAD_COST} Force"
        return token.text if token else ""
