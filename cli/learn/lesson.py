"""What a lesson is made of. Each game's is the `LESSON` in cli/games/GAME/lesson.py."""

import re
from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from importlib import import_module
from typing import Any, Generic, TypeVar

from facedown.engines.cardsets.card_set import CardSet
from facedown.engines.deckgames.state import Side
from facedown.engines.game import Game
from facedown.engines.questions import Question
from facedown.engines.zones import Face

G = TypeVar("G", bound=Game)
PUPIL, TUTOR = 0, 1  # their seats


@dataclass(frozen=True, eq=False)
class Tip(Generic[G]):
    """Shown once, at the first question of its kind at which `when` holds and its move is legal."""

    text: str  # at most three rows of 80 columns, once `worded`
    move: str  # a whole answer, as a player types it
    kind: type = Question  # for a move, such as a pass, that many questions accept
    when: Callable[[G], object] = lambda game: True


@dataclass(frozen=True)
class Lesson(Generic[G]):
    game: type[G]  # the real game, but for a set-up that gives it a head start
    opening: str
    tips: Sequence[Tip[G]]  # where several apply, the first is shown
    # The tutor plays the first legal line for the turn, or else of its habits. Failing that it
    # passes if it can, and otherwise moves at random.
    script: Mapping[int, Sequence[str]]
    closing: str  # what a whole match has that the lesson left out
    habits: Sequence[str] = ()


def worded(text: str, *, table: bool = False, plain: bool = False) -> str:
    """Settles each {for the table|for plain lines|for a printed board}. The last is optional."""

    def settled(found: re.Match[str]) -> str:
        ways = found[1].split("|")
        return ways[0 if table else 1 if plain else 2 % len(ways)]

    return re.sub(r"\{(.*?)\}", settled, text)


def lesson_for(game: type[Game]) -> Lesson[Any]:
    lesson: Lesson[Any] = import_module(f"facedown.cli.games.{game.name}.lesson").LESSON
    return lesson


async def stack(
    side: Side[Any, Any], cards: CardSet, starter: str, hand: Sequence[str], draws: Sequence[str]
) -> None:
    """Deals that hand, and puts those draws on top of the rest of the starter deck."""

    def faces(names: Sequence[str]) -> list[Face]:
        return [Face(side.seat, cards.kinds[name]) for name in names]

    listed = faces([*(Counter(cards.decks[starter].counts) - Counter([*hand, *draws])).elements()])
    _, drawn = cards.declared([face.kind for face in listed])  # without Keeps and the like
    hidden = side.state.hidden
    await hidden.hide(faces(hand), side.hand)
    await hidden.hide([Face(side.seat, kind) for kind in drawn], side.deck)
    await hidden.shuffle(side.deck)
    await hidden.hide(faces(draws)[::-1], side.deck, "top")
