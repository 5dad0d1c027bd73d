"""What the card sets of Soldiers, Keeps and Cities have in common."""

import re
from abc import abstractmethod
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from typing import Generic, Self, TypeVar

from facedown.engines.cardsets.card_set import CardFace, CardSet, table_names
from facedown.engines.cardsets.differences import word_changes
from facedown.engines.cardsets.fields import Fields
from facedown.engines.deckgames.cards import ALWAYS, TOKEN, Card
from facedown.engines.deckgames.vocabulary import Vocabulary, check_labels
from facedown.engines.wording import quoted

MAX_TOKENS = 24
MAX_SUBTYPES = 200
_SUBTYPES_EACH = 4
_GRAMMAR = "a an another card costing each enemy friendly in it less or other target that the this"
_GRAMMAR += " token x your"

C = TypeVar("C", bound=Card)


class DeckSet(CardSet, Generic[C]):
    copies = 3
    tokens_since = 2  # the first version of the rules that has them
    label_ends: Sequence[str] = ()  # the game's own words that may follow a name in a move

    def read_with(self, vocabulary: Vocabulary, top: Fields, cards: Sequence[Fields]) -> None:
        """Reads the rest of the top of the set, and then the tokens and the cards."""
        has_tokens = self.rules_version >= self.tokens_since
        tables = top.tables("token", MAX_TOKENS) if has_tokens else []
        self.subtypes = _subtypes(top, vocabulary) if self.rules_version >= 2 else []
        top.finish()  # now, or a misspelt field here would be blamed on the first card
        names = list(table_names(tables, "token").values())
        self._vocabulary = replace(
            vocabulary,
            version=self.rules_version,
            subtypes=frozenset(self.subtypes),
            adjectives=[*dict.fromkeys([*vocabulary.adjectives, *[TOKEN] * has_tokens])],
            words={**vocabulary.words, TOKEN: {name.lower(): name for name in names}},
        )
        self.cards = [self.read_card(at, self.names[at], each) for at, each in enumerate(cards)]
        tokens = [self.read_card(-1 - at, names[at], each) for at, each in enumerate(tables)]
        self.tokens = {token.name: token for token in tokens}
        check_labels(self.parsed_cards(), [*cards, *tables], self.label_ends)
        # The rules skip the work for whatever no card of the set does.
        abilities = [ability for card in self.parsed_cards() for ability in card.abilities]
        self.watched = frozenset(ability.event for ability in abilities if ability.event)
        self.changes_costs = any(card.cost_changes for card in self.parsed_cards())
        self.passives_vary = any(
            ability.condition or effect.condition or effect.per
            for ability in abilities
            for effect in ability.effects
            if ability.when == ALWAYS
        )

    @abstractmethod
    def read_card(self, kind: int, name: str, fields: Fields) -> C: ...

    def subtypes_of(self, fields: Fields) -> tuple[str, ...]:
        if not self._vocabulary.has(fields, "subtypes"):
            return ()
        known = [subtype.lower() for subtype in self.subtypes]
        return tuple(map(str.capitalize, fields.words("subtypes", known, _SUBTYPES_EACH)))

    @abstractmethod
    def face(self, card: C) -> CardFace: ...

    def faces(self) -> list[CardFace]:
        return [*map(self.face, self.parsed_cards())]

    def parsed_cards(self) -> Sequence[C]:
        return [*self.cards, *self.tokens.values()]

    def curve(self) -> tuple[str, Mapping[str, int]]:
        return "cost", {card.name: card.price for card in self.cards}

    def own_changes(self, ours: Self) -> Iterator[str]:
        return word_changes("subtype", self.subtypes, ours.subtypes)


def _subtypes(top: Fields, vocabulary: Vocabulary) -> list[str]:
    phrases: Iterable[str] = (
        *(_GRAMMAR, *vocabulary.adjectives, *vocabulary.states, *vocabulary.card_nouns),
        *(noun for verb in vocabulary.all_verbs.values() for noun in verb.targets),
    )
    taken = {word for phrase in phrases for word in phrase.split()}
    subtypes = top.words("subtypes", None, MAX_SUBTYPES)
    for word in subtypes:
        if word in taken:
            raise top.fault("subtypes", f"{quoted(word)} already means something else on a card.")
        is_word = re.fullmatch(r"[^\W\d_](?:[^\W\d_]|['-]){0,23}", word)
        if not is_word or word.capitalize().lower() != word:
            raise top.fault("subtypes", f"{quoted(word)} must be one word of up to 24 letters.")
    return [word.capitalize() for word in subtypes]
