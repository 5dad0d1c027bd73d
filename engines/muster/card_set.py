"""A Muster card set: its cards, Squads, Formats and starter decks."""

from collections.abc import Sequence

from facedown.engines.cardsets import card_set
from facedown.engines.cardsets.card_set import MAX_CARD_NAME, CardFace, CardSet, table_names
from facedown.engines.cardsets.fields import Fields, quoted
from facedown.engines.muster.cards import Card, Place, Rank, Squad, Squads
from facedown.engines.muster.chain import check_chain
from facedown.engines.muster.deck_table import read_deck_table
from facedown.engines.muster.formats import Format
from facedown.engines.muster.groups import ENLISTED, Deck, format_key
from facedown.engines.muster.spellings import Spellings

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
    max_kinds = 20_000
    max_bytes = 8 * 2**20

    def read_cards(self, top: Fields, cards: Sequence[Fields]) -> None:
        self.spellings = Spellings()
        self.cards = {
            name: self._card(name, fields) for name, fields in zip(self.names, cards, strict=True)
        }
        squads = top.tables("squad", MAX_SQUADS)
        names = table_names(squads, "squad").values()
        self.squads = Squads(list(map(self._squad, names, squads)))
        formats = top.tables("format", MAX_FORMATS)
        if not table_names(formats, "format"):
            raise top.fault("format", "a set needs at least one [[format]].")
        read = [Format.read(fields, self.spellings) for fields in formats]
        self.formats = {each.name: each for each in read}  # the default is first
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

    def format_called(self, wanted: str) -> Format | None:
        names = {format_key(name): each for name, each in self.formats.items()}
        return self.formats.get(wanted) or names.get(format_key(wanted[:200]))

    def faces(self) -> list[CardFace]:
        return [face_of(card) for card in self.cards.values()]

    def differences(self, ours: CardSet) -> list[str]:
        assert isinstance(ours, MusterSet)
        changes = super().differences(ours)
        new, old = ({squad.name: squad for squad in each.squads.all} for each in (self, ours))
        changes += [
            f"{'Changed' if name in old else 'New'} Squad: {describe_squad(squad)}"
            for name, squad in new.items()
            if old.get(name) != squad
        ]
        changes += [f"Missing Squad: {name}" for name in old if name not in new]
        regrouped = [
            f"Changed deck: {name}"
            for name, deck in self.starters.items()
            if ours.starters.get(name, deck) != deck
        ]
        return list(dict.fromkeys(changes + regrouped))

    def _card(self, name: str, fields: Fields) -> Card:
        def word(key: str) -> str:
            return self.spellings.add(key, fields.text(key, MAX_CARD_NAME))

        return Card(
            self.spellings.add("card", name),
            word("set") if fields.has("set") else self.spellings.add("set", self.name),
            word("verse"),
            _RANKS[fields.word("rank", _RANKS)],
            word("role"),
            word("weapon"),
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
    facts = {key: value for key, value in vars(card).items() if key in _FACTS}
    return CardFace(card.name, card.rank.value, card.text, facts, spelled_out=True)


def describe_squad(squad: Squad) -> str:
    return f"{squad.name} ({', '.join(map(str, squad.places))})"
