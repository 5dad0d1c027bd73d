"""The first question of a deck game: a starter deck, or a list that the player brought."""

from collections.abc import Sequence

from facedown.engines.cardsets.card_set import CardSet, list_answer
from facedown.engines.questions import Answer, Move, Seat
from facedown.engines.secret_choices import SecretList
from facedown.engines.words import typed_name
from facedown.engines.zones import DECK, Zone


def starter_answer(name: str) -> Answer:
    return (("deck", name),)


def kinds_in(card_set: CardSet, answer: Answer) -> list[int]:
    """Every card of the starter or the list that an answer picks."""
    if answer[0][0] == "deck":
        answer = list_answer(card_set, card_set.decks[str(answer[0][1])].counts)
    return [*map(int, answer[0][1:])]


class DeckChoice(SecretList):
    seconds = 80
    picks_deck = True

    def __init__(self, seat: Seat, card_set: CardSet) -> None:
        self.seat = seat
        self.fills = Zone(seat, DECK)
        self.rules = card_set.deck_rules
        self._set = card_set

    def moves(self, picks: Answer) -> Sequence[Move]:
        return () if picks else [starter_answer(name)[0] for name in self._set.decks]

    def objection(self, answer: Answer) -> str | None:
        if len(answer) == 1 and answer[0][:1] == ("list",):
            return self.rules.objection(*self.listed(answer))
        return super().objection(answer)

    def listed(self, answer: Answer) -> tuple[str, Sequence[int]]:
        return self._set.declared(kinds_in(self._set, answer))

    def prompt(self, picks: Answer) -> str:
        return "Choose your deck. It stays secret."

    def text(self, move: Move) -> str:
        return f"deck {typed_name(str(move[1]))}" if move[0] == "deck" else "your own list"

    def detail(self, move: Move) -> str:
        return self._set.decks[str(move[1])].about
