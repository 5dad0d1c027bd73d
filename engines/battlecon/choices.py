"""The sealed questions: fighter, discards, attack and clash."""

from collections.abc import Iterator, Sequence
from itertools import product

from facedown.engines.battlecon.card_text import card_text
from facedown.engines.battlecon.state import Card, Fighter, Kit
from facedown.engines.battlecon.stats import Figures, figures
from facedown.engines.questions import Answer, Move, Question, Seat

Barred = Iterator[tuple[Move, str]]
OPENING_SECONDS = 80
ATTACK_SECONDS = 60


class FighterChoice(Question):
    seconds = OPENING_SECONDS  # a newcomer needs as long to read the fighters as the cards
    picks_deck = True
    rule = "a player picks one of the fighters in the match's terms"

    def __init__(self, seat: Seat, kits: Sequence[Kit]) -> None:
        self.seat = seat
        self.kits: dict[Move, Kit] = {("fighter", kit.id): kit for kit in kits}

    def moves(self, picks: Answer) -> Sequence[Move]:
        return () if picks else list(self.kits)

    def prompt(self, picks: Answer) -> str:
        return "Choose your fighter."

    def detail(self, move: Move) -> str:
        return f"{self.kits[move].pitch} {self.kits[move].ability.text}"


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


class PairChoice(CardChoice):
    """A sealed question whose one pick decides the cards of an attack."""

    options: list[Move]

    def moves(self, picks: Answer) -> Sequence[Move]:
        return () if picks else self.options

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
        self.seconds = OPENING_SECONDS if me.duel.beat <= 2 else ATTACK_SECONDS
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
