"""The names that a card set gives to things, however its tables spell them later."""

from collections import defaultdict

from facedown.engines.cardsets.card_set import MAX_CARD_NAME
from facedown.engines.cardsets.fields import Fields
from facedown.engines.wording import quoted, suggestion
from facedown.engines.words import typed_name


class Spellings:
    """For each of card, set, verse, role and weapon, the first spelling of each name."""

    def __init__(self, cards: dict[str, str]) -> None:
        """The cards' names, keyed by how they are typed."""
        self._first = defaultdict[str, dict[str, str]](dict, card=cards)
        self._seen: dict[tuple[str, str], str] = {}  # thousands of cards repeat a few words

    def add(self, what: str, name: str) -> str:
        if (what, name) not in self._seen:
            self._seen[what, name] = self._first[what].setdefault(typed_name(name), name)
        return self._seen[what, name]

    def read(self, fields: Fields, what: str) -> str:
        """A field that may bring a new name."""
        value = fields.value(what)
        seen = isinstance(value, str) and self._seen.get((what, value))
        return seen or self.add(what, fields.text(what, MAX_CARD_NAME))

    def one_of(self, fields: Fields, key: str, what: str) -> str:
        return self._find(fields, key, what, fields.text(key, MAX_CARD_NAME))

    def all_of(self, fields: Fields, key: str, what: str, most: int) -> tuple[str, ...]:
        names = fields.texts(key, MAX_CARD_NAME, most)
        return tuple(self._find(fields, key, what, name) for name in names)

    def _find(self, fields: Fields, key: str, what: str, name: str) -> str:
        if found := self._first[what].get(typed_name(name)):
            return found
        hint = suggestion(name, self._first[what].values())
        raise fields.fault(key, f"no {what} is called {quoted(name)}.{hint}")
