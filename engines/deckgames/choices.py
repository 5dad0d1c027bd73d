"""The questions that every game with a hand of cards asks, and finding the card that is typed."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any, Generic, TypeVar

from facedown.engines.deckgames.cards import Card
from facedown.engines.deckgames.state import C, P, Piece, Side
from facedown.engines.move_text import AmbiguousMove
from facedown.engines.questions import Answer, Barred, Move, OnePick, Question
from facedown.engines.requests import choose
from facedown.engines.wording import counted
from facedown.engines.words import Words, words_of
from facedown.engines.zones import Face

Named = TypeVar("Named", bound=Card | Piece)


def named(words: Words, things: Iterable[Named]) -> tuple[int, list[Named]]:
    """Those whose names hold the longest run of leading words, in order, and the run's length."""
    best, found = (0, True), list[Named]()
    for thing in things:
        name = words_of(thing.typed)
        rest = iter(name)
        used = next((at for at, word in enumerate(words) if word not in rest), len(words))
        if (fit := (used, used == len(name))) >= best:  # a whole name beats a part of another
            best, found = fit, [*found, thing] if fit == best else [thing]
    return best[0], found


def without_filler(words: Words, picks: Answer, finish: str) -> Words:
    """The words without those that only join two picks, and with `finish` for its synonyms."""
    if picks:
        return words[1:] if words[0] in ("in", "on", "at", "to") and words[1:] else words
    return [finish] if words in (["pass"], ["done"], ["end"], ["end", "turn"]) else words


class Menu(OnePick):
    """One pick among public options, each with its text and its detail."""

    def __init__(
        self,
        side: Side[Any, Any],
        prompt: str,
        options: Sequence[Move],
        words: Callable[[Move], tuple[str, str]],
    ) -> None:
        self.seat = side.seat
        self._prompt, self.options, self._words = prompt, options, words

    def prompt(self, picks: Answer) -> str:
        return self._prompt

    def text(self, move: Move) -> str:
        return self._words(move)[0]

    def detail(self, move: Move) -> str:
        return self._words(move)[1]


async def pick_piece(side: Side[Any, Any], prompt: str, verb: str, options: Sequence[P]) -> P:
    if len(options) == 1:
        return options[0]
    pieces: dict[Move, P] = {(verb, piece.id): piece for piece in options}

    def words(move: Move) -> tuple[str, str]:
        return f"{verb} {pieces[move].typed_by(side.seat)}", pieces[move].detail

    menu = Menu(side, prompt, list(pieces), words)
    menu.loose = frozenset({verb})
    (move,) = await choose(menu)
    return pieces[move]


class HandChoice(Question, Generic[C]):
    """A choice that may take cards from the hand."""

    seconds = 60
    details: Mapping[Move, str] = {}

    def __init__(self, side: Side[C, Any]) -> None:
        self.seat, self.zone, self.cards = side.seat, side.hand, side.state.cards
        self.hand = (None,) * side.state.hidden.sizes[side.hand]

    def verb(self, picks: Answer) -> str | None:
        """The verb that takes a card next, if one may."""
        raise NotImplementedError

    def rule_against(self, verb: str, card: C) -> str | None:
        return None

    def others(self, picks: Answer) -> Sequence[Move]:
        """The picks that take no card."""
        return ()

    def card(self, move: Move) -> C:
        return self.cards[self.face(move).kind]

    def is_complete(self, picks: Answer) -> bool:
        return not self.verb(picks) and not self.others(picks)

    def _free(self, picks: Answer) -> Iterable[tuple[int, Face | None]]:
        """The cards not yet picked, with their positions."""
        if not picks:
            return enumerate(self.hand)
        taken = self.positions(picks)
        return [(at, face) for at, face in enumerate(self.hand) if at not in taken]

    def places(self, picks: Answer) -> dict[Face, int]:
        """One of each card not yet picked. The driver picks among equal cards at random."""
        return {face: at for at, face in self._free(picks) if face}

    def distinct(self, picks: Answer) -> list[tuple[int, C]]:
        places, cards = self.places(picks), self.cards
        return [(places[face], cards[face.kind]) for face in sorted(places)]

    def moves(self, picks: Answer) -> Sequence[Move]:
        if not (verb := self.verb(picks)):
            return self.others(picks)
        # Any card may go face down. What it is gets checked when it is shown or tallied.
        cards = [
            (verb, at)
            for at, face in self._free(picks)
            if not self.shows or (face and not self.rule_against(verb, self.cards[face.kind]))
        ]
        return [*cards, *self.others(picks)]

    def advised(self, picks: Answer, sealed: Answer | None) -> Sequence[Move]:
        if not (verb := self.verb(picks)):
            return self.others(picks)
        against = self.rule_against
        cards = [(verb, at) for at, card in self.distinct(picks) if not against(verb, card)]
        return [*cards, *self.others(picks)]

    def barred(self, picks: Answer, sealed: Answer | None) -> Barred:
        if verb := self.verb(picks):
            for at, face in self._free(picks):
                if face and (rule := self.rule_against(verb, self.cards[face.kind])):
                    yield (verb, at), rule

    def text(self, move: Move) -> str:
        if move[0] not in self.takes:
            return str(move[0])
        gift = "" if self.face(move).owner == self.seat else " (gift)"
        return f"{move[0]} {self.card(move).typed}{gift}"

    def detail(self, move: Move) -> str:
        return self.card(move).text if move[0] in self.takes else self.details.get(move, "")

    def held(self, words: Words, picks: Answer = ()) -> tuple[int, list[C]]:
        return named(words, dict.fromkeys(card for _, card in self.distinct(picks)))

    def spelt_out(self, picks: Answer, words: Words) -> Words:
        """Words that start with a part of a held card's name, with the name as it is listed."""
        used, cards = self.held(words, picks)
        if len(cards) > 1:
            names = " or ".join(card.name for card in cards)
            raise AmbiguousMove(f'"{" ".join(words[:used])}" could be {names}.')
        if not cards:
            return words
        owned = Face(self.seat, cards[0].kind) in [face for _, face in self._free(picks)]
        unmarked = not owned and words[used:][:1] != ["gift"]
        return [*words_of(cards[0].typed), *["gift"] * unmarked, *words[used:]]


class NamingChoice(HandChoice[C]):
    """One whose every pick is a card, so that part of a name is enough."""

    def shorthand(self, picks: Answer, words: Words) -> tuple[Answer, Words]:
        if words[0] == self.verb(picks):
            return picks, [words[0], *self.spelt_out(picks, words[1:])]
        return picks, words if words[0].isdecimal() else self.spelt_out(picks, words)


class GiveUpChoice(NamingChoice[C]):
    """Cards that must leave the hand face up, as many as it holds if that is fewer."""

    seconds = 20
    shows = True

    def __init__(self, side: Side[C, Any], verb: str, count: int, why: str) -> None:
        super().__init__(side)
        self.takes = frozenset({verb})
        self._verb, self.count, self._why = verb, min(count, len(self.hand)), why

    def verb(self, picks: Answer) -> str | None:
        return self._verb if len(picks) < self.count else None

    def prompt(self, picks: Answer) -> str:
        return f"{self._why}: {self._verb} {counted(self.count - len(picks), 'card')}."
