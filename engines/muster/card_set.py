"""A Muster card set: its cards, Squads, Formats and starter decks."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from copy import copy
from functools import cached_property
from typing import Self

from facedown.engines.cardsets import card_set
from facedown.engines.cardsets.card_set import CardFace, CardSet, CheckedList, table_names
from facedown.engines.cardsets.fields import Fields
from facedown.engines.decklists import Problem
from facedown.engines.game import OpenedDeck
from facedown.engines.muster.cards import Card, Place, Rank, Squad, Squads
from facedown.engines.muster.chain import check_chain
from facedown.engines.muster.checker import check_format, field, fielded_members, power_text
from facedown.engines.muster.deck_table import read_deck_table
from facedown.engines.muster.formats import Format
from facedown.engines.muster.groups import ENLISTED, Deck, Part, format_key
from facedown.engines.muster.spellings import Spellings
from facedown.engines.muster.submission import as_move
from facedown.engines.questions import Answer
from facedown.engines.wording import counted, one_line, quoted

MAX_SQUADS = 500
MAX_FORMATS = 50
MAX_STAT = 9999
_RANKS = {rank.lower(): rank for rank in Rank}
_FACTS = ("set", "verse", "role", "weapon", "offense", "defense", "health", "power")
_ASKS = ("role", "weapon", "card")


class MusterSet(CardSet):
    game = "muster"
    deck_sizes = range(24, 100)
    copies = 1
    # Decks are opened, not proved, so nothing in a match grows with the set.
    numbers_cards = False
    max_kinds = 20_000
    max_bytes = 8 * 2**20

    def read_cards(self, top: Fields, cards: Sequence[Fields]) -> None:
        self.spellings = Spellings(self._typed)
        self.cards = {
            name: self._card(name, fields) for name, fields in zip(self.names, cards, strict=True)
        }
        squads = top.tables("squad", MAX_SQUADS)
        names = table_names(squads, "squad").values()
        self.squads = Squads(list(map(self._squad, names, squads)))
        formats = top.tables("format", MAX_FORMATS)
        if not (names := table_names(formats, "format").values()):
            raise top.fault("format", "a set needs at least one [[format]].")
        if len(set(map(format_key, names))) < len(names):
            raise top.fault("format", "two names differ only in spaces or hyphens. Rename one.")
        read = [Format.read(fields, self.spellings) for fields in formats]
        self.formats = {each.name: each for each in read}
        self.format = read[0]  # the one that decks are checked against
        self.starters: dict[str, Deck] = {}

    def read_deck(self, fields: Fields) -> card_set.Deck:
        about = fields.text("about", 200) if fields.has("about") else ""
        deck = read_deck_table(fields, self.spellings)
        if broken := check_chain(deck, self):
            raise fields.fault("company", " ".join(each.message for each in broken[:5]))
        self.starters[deck.name] = deck
        return card_set.Deck(about, dict.fromkeys(deck.cards, 1))

    @property
    def default_format(self) -> Format:
        return next(iter(self.formats.values()))

    def under(self, wanted: Format) -> Self:
        """The same cards, with decks checked against another Format."""
        twin = copy(self)
        twin.format = wanted
        vars(twin).pop("offered", None)
        return twin

    @cached_property
    def offered(self) -> dict[str, Answer]:
        """The starters that pass the Format, with the answer that submits each."""
        return {
            name: self._answer(deck)
            for name, deck in self.starters.items()
            if check_format(deck, self.format, self).passed
        }

    def _answer(self, deck: Deck) -> Answer:
        power = field(deck, self.format, self).power
        return (as_move(deck.for_format(self.format.name), power),)

    def list_text(self, starter: str) -> str:
        from facedown.engines.muster.deck_file.writer import write_deck  # slow to import

        return write_deck(self.starters[starter])

    def check_list(self, data: bytes) -> CheckedList:
        from facedown.engines.muster.deck_file.reader import read_deck  # slow to import

        found = read_deck(data, self.cards)
        deck, ignored = found.deck, list(found.ignored)
        inspection = check_format(deck, self.format, self)
        problems = found.problems + [
            Problem(found.line_of(each), each.message)
            for each in inspection.violations
            if found.readable
        ]
        for name in (each.format for each in deck.overrides):
            if not self.format_called(name) and format_key(name) != format_key(self.format.name):
                line = min(at for (post, _), at in found.lines.items() if post.format == name)
                note = f"the card set has no Format called {quoted(name)}, so this is not used"
                ignored.append(Problem(line, note))
        held = Counter(name for _, name in deck.for_format(self.format.name).members())
        opened, fielded = self.as_opened(deck), inspection.fielded
        facts = {key: value for key, value in opened.items() if key != "groups"}
        return CheckedList(
            dict(held),
            problems,
            ignored,
            self._answer(deck),
            f"{counted(len(fielded.main), 'main card')} and "
            f"{counted(len(fielded.reinforcements), 'reinforcement')} in {self.format.name}, "
            f"Deck Power {power_text(fielded.power)}",
            {**facts, "format": self.format.name},
        )

    def as_opened(self, deck: Deck) -> OpenedDeck:
        deck = deck.for_format(self.format.name)
        fielded = field(deck, self.format, self)
        present = {post for post, _ in fielded_members(deck, self.format)}
        groups: dict[str, list[str]] = {}
        for post, name in deck.members():
            label = one_line(deck.label(post)) + " (stays home)" * (post not in present)
            groups.setdefault(label, []).append(name)
        if fielded.vanguard:
            groups[Part.VANGUARD.value] = list(fielded.vanguard)
        return OpenedDeck(
            name=one_line(deck.name),
            main=list(fielded.main),
            reinforcements=list(fielded.reinforcements),
            vanguard=list(fielded.vanguard),
            power=float(fielded.power),
            exact_power=str(fielded.power),
            groups=groups,
        )

    def notes(self) -> list[str]:
        squads = [f"Squad: {squad}" for squad in self.squads.all]
        return squads + [f'Format "{name}": {f.describe()}' for name, f in self.formats.items()]

    def format_called(self, wanted: str) -> Format | None:
        names = {format_key(name): each for name, each in self.formats.items()}
        return self.formats.get(wanted) or names.get(format_key(wanted[:200]))

    def faces(self) -> list[CardFace]:
        return [face_of(card) for card in self.cards.values()]

    def parsed_cards(self) -> Iterable[Card]:
        return self.cards.values()

    def own_changes(self, ours: Self) -> Iterator[str]:
        new, old = ({squad.name: squad for squad in each.squads.all} for each in (self, ours))
        for name, squad in new.items():
            if old.get(name) != squad:
                yield f"{'Changed' if name in old else 'New'} Squad: {squad}"
        yield from (f"Missing Squad: {name}" for name in old if name not in new)
        for name, theirs in self.formats.items():
            if not (own := ours.formats.get(name)):
                yield f'New Format "{name}": {theirs.describe()}'
            elif not theirs.judges_like(own):
                yield f'Changed Format "{name}": {theirs.describe()} Yours: {own.describe()}'
        yield from (f"Missing Format: {name}" for name in ours.formats if name not in self.formats)
        if self.default_format.name != ours.default_format.name:
            yield f"Default Format: {self.default_format.name}"
        for name, deck in self.starters.items():
            if ours.starters.get(name, deck) != deck:
                yield f"Changed deck: {name}"

    def _card(self, name: str, fields: Fields) -> Card:
        word = self.spellings.read
        return Card(
            name,
            word(fields, "set") if fields.has("set") else self.spellings.add("set", self.name),
            word(fields, "verse"),
            _RANKS[fields.word("rank", _RANKS)],
            word(fields, "role"),
            word(fields, "weapon"),
            fields.number("offense", 0, MAX_STAT),
            fields.number("defense", 0, MAX_STAT),
            fields.number("health", 0, MAX_STAT),
            fields.number("power", 0, MAX_STAT),
            fields.text("about", 200) if fields.has("about") else "",
        )

    def _squad(self, name: str, fields: Fields) -> Squad:
        places = tuple(map(self._place, fields.tables("places", ENLISTED)))
        if not places:
            raise fields.fault("places", 'a Squad needs some, such as [{ role = "Medic" }].')
        fields.finish()
        return Squad(name, places)

    def _place(self, fields: Fields) -> Place:
        asked = [key for key in _ASKS if fields.has(key)]
        fields.finish()
        if len(asked) != 1:
            raise fields.fault("role", "a place asks for exactly one of role, weapon and card.")
        place = Place(asked[0], self.spellings.one_of(fields, asked[0], asked[0]))
        if place.asks == "card" and self.cards[place.value].rank is not Rank.ENLISTED:
            raise fields.fault("card", f"only Enlisted form Squads, unlike {quoted(place.value)}.")
        return place


def face_of(card: Card) -> CardFace:
    facts = {key: getattr(card, key) for key in _FACTS}
    return CardFace(card.name, card.rank.value, card.text, facts, spelled_out=True)
