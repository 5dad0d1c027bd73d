"""A muster: both decks are sealed, opened together and checked. Nobody wins."""

from collections.abc import Mapping, Sequence
from fractions import Fraction

from facedown.engines.cardsets.card_set import CardFace, CardSet
from facedown.engines.cardsets.fields import BadCardSet, Fields
from facedown.engines.game import (
    Data,
    Event,
    Game,
    GameOver,
    Names,
    OpenedDeck,
    Outcome,
    Secrets,
    Unsupported,
    event_class,
)
from facedown.engines.muster.card_set import MusterSet
from facedown.engines.muster.checker import check_format, field, power_text
from facedown.engines.muster.formats import Format
from facedown.engines.muster.groups import Deck, titled
from facedown.engines.muster.submission import NotADeck, from_move
from facedown.engines.questions import SEATS, Answer, Move, Question, Seat
from facedown.engines.requests import seal, unseal
from facedown.engines.wording import counted, one_line
from facedown.engines.words import typed_name


@event_class
class Opened(Event):
    seat: Seat
    deck: str
    main: int
    reinforcements: int
    power: Fraction

    def text(self, names: Names) -> str:
        return (
            f"{names[self.seat]} opens {titled('the deck', self.deck) if self.deck else 'a deck'}: "
            f"{counted(self.main, 'main card')} and {counted(self.reinforcements, 'reinforcement')}"
            f", Deck Power {power_text(self.power)}."
        )


@event_class
class BothPass(Outcome):
    def text(self, names: Names) -> str:
        return f"Both decks pass {self.how}. A muster has no winner."


class Dismissed(GameOver):
    def __init__(self, wanted: Format) -> None:
        self.outcome = BothPass(None, wanted.name)


class Submission(Question):
    """The starters that pass are offered, and any deck that passes is legal."""

    seconds = 80
    picks_deck = True

    def __init__(self, seat: Seat, card_set: MusterSet) -> None:
        self.seat, self._set = seat, card_set

    def moves(self, picks: Answer) -> Sequence[Move]:
        return () if picks else [answer[0] for answer in self._set.offered.values()]

    def only_answer(self) -> Answer | None:
        return None

    def objection(self, answer: Answer) -> str | None:
        try:
            deck, claimed = from_move(answer[0] if len(answer) == 1 else ())
        except NotADeck:
            return "the choice is not a deck"
        wanted = self._set.format
        inspection = check_format(deck, wanted, self._set)
        if faults := [each.message for each in inspection.violations]:
            more = f" And {len(faults) - 3} more" if len(faults) > 3 else ""
            return f"the deck fails {wanted.name}. {' '.join(faults[:3])}{more}".removesuffix(".")
        if claimed != (power := inspection.fielded.power).as_integer_ratio():
            given = f"{claimed[0]}/{claimed[1]}".removesuffix("/1")
            return f"the Deck Power is given as {given}, and it is {power}"
        return None

    def prompt(self, picks: Answer) -> str:
        return "Choose your deck. It stays sealed until both are in."

    def text(self, move: Move) -> str:
        return f"deck {typed_name(str(move[1]))}" if move in self.moves(()) else "your own deck"

    def detail(self, move: Move) -> str:
        power = f"Deck Power {power_text(Fraction(int(move[2]), int(move[3])))}."
        about = self._set.decks[str(move[1])].about if move in self.moves(()) else ""
        return f"{about} {power}".strip()


class Muster(Game):
    name = "muster"
    title = "Muster"
    about = "show each other a legal force. It has no play"
    rules_versions = (1,)
    has_play = False
    card_reader = MusterSet
    card_set: MusterSet

    def __init__(
        self, options: Mapping[str, object], card_set: CardSet | None = None, rules_version: int = 1
    ) -> None:
        self.rules_version = rules_version
        cards = MusterSet.for_rules(card_set, rules_version)
        try:
            fields = Fields(options, "options")
            self.format = Format.read(fields.table("format"), cards.spellings)
            fields.finish()
        except BadCardSet as fault:
            reason = str(fault).rstrip(".")
            raise Unsupported(f"this facedown cannot use the match's Format ({reason})") from None
        self.card_set = cards.under(self.format)
        self.opened: list[Deck] = []
        self.events = []

    @classmethod
    def default_options(cls) -> dict[str, Data]:
        return {"format": MusterSet.built_in().format.as_table()}

    @classmethod
    def format_options(cls, wanted: str | None, card_set: CardSet | None) -> dict[str, Data] | None:
        cards = _own_or_built_in(card_set)
        found = cards.format if wanted is None else cards.format_called(wanted)
        return {"format": found.as_table()} if found else None

    @classmethod
    def format_names(cls, card_set: CardSet | None) -> Sequence[str]:
        return list(_own_or_built_in(card_set).formats)

    @classmethod
    def format_file_options(cls, data: bytes, card_set: CardSet | None) -> dict[str, Data]:
        return {"format": Format.from_toml(data, _own_or_built_in(card_set).spellings).as_table()}

    def describe_options(self) -> str:
        text = f'Format "{self.format.name}": {self.format.describe()}'
        usual = self.card_set.format_called(self.format.name)
        if usual and not self.format.judges_like(usual):
            text += f' That is not the card set\'s own "{usual.name}", which is: {usual.describe()}'
        return text

    def cards(self) -> list[CardFace]:
        return self.card_set.faces()

    def decks(self) -> dict[str, Answer]:
        return self.card_set.offered

    async def turn(self) -> None:
        first, second = (Submission(seat, self.card_set) for seat in SEATS)
        answers = await unseal(await seal(first, second))
        self.opened = [from_move(answer[0])[0] for answer in answers]
        for seat, deck in enumerate(self.opened):
            fielded = field(deck, self.format, self.card_set)
            sizes = len(fielded.main), len(fielded.reinforcements)
            self.events.append(Opened(seat, one_line(deck.name), *sizes, fielded.power))
        raise Dismissed(self.format)

    def opened_decks(self) -> list[OpenedDeck]:
        return [self.card_set.as_opened(deck) for deck in self.opened]

    def summary(self) -> Data:
        """The entries themselves hold the decks, and nothing else ever changes."""
        return []

    def view(self, seat: Seat, secrets: Secrets) -> dict[str, Data]:
        return {
            "seat": seat,
            "format": self.format.as_table(),
            "sealed": str(secrets.sealed[0][1]) if secrets.sealed else None,
        }


def _own_or_built_in(card_set: CardSet | None) -> MusterSet:
    return card_set if isinstance(card_set, MusterSet) else MusterSet.built_in()
