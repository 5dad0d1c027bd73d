"""What `simulate` counts: match-ups, endings, going first and the cards played."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import asdict, dataclass

from facedown.engines.game import Data, Event, Game, Outcome
from facedown.engines.questions import SEATS, Seat


def is_counted(event: Event) -> bool:
    return event.heading or event.first_player() is not None or bool(event.cards_played())


@dataclass
class Results:
    games: int = 0
    wins: int = 0
    draws: int = 0

    def add(self, seat: Seat, outcome: Outcome) -> None:
        self.games += 1
        self.wins += outcome.winner == seat
        self.draws += outcome.winner is None


class Stats:
    """With one bot in both seats, a deck's games are pooled, and mirror matches left out.

    With two bots that would mix their strength with the decks', so every score is seat 0's.
    """

    def __init__(self, game: Game, bots: Sequence[str], decks: Iterable[str]) -> None:
        self.bots, self.pooled = bots, bots[0] == bots[1]
        self.decks = list(dict.fromkeys(decks))
        self.matchups: dict[tuple[str, str], Results] = defaultdict(Results)
        self.field: dict[str, Results] = defaultdict(Results)
        self.first = Results()
        self.endings = Counter[str]()
        self.turns = 0
        # A fighter's ability is always there, and is never played.
        self.plays = {face.name: 0 for face in game.cards() if face.type != "ability"}

    def add(self, decks: Sequence[str], events: Iterable[Event], outcome: Outcome) -> None:
        self.endings[outcome.ending] += 1
        for seat in (0,) if not self.pooled else SEATS if decks[0] != decks[1] else ():
            self.matchups[decks[seat], decks[1 - seat]].add(seat, outcome)
            self.field[decks[seat]].add(seat, outcome)
        for event in events:
            self.turns += event.heading
            if (first := event.first_player()) is not None:
                self.first.add(first, outcome)
            for name in event.cards_played():
                if name in self.plays:
                    self.plays[name] += 1

    @property
    def unplayed(self) -> list[str]:
        return [name for name, plays in self.plays.items() if not plays]

    def figures(self) -> dict[str, Data]:
        return {
            "matchups": [
                {"deck": deck, "against": other, **asdict(self.matchups[deck, other])}
                for deck in self.decks
                for other in self.decks
                if (deck, other) in self.matchups
            ],
            "field": [{"deck": d, **asdict(self.field[d])} for d in self.decks if d in self.field],
            "endings": [{"ending": kind, "games": n} for kind, n in self.endings.most_common()],
            "first": asdict(self.first),
            "turns": self.turns,
            "unplayed": self.unplayed,
        }
