"""Names and moves as players type them."""

import re
import unicodedata

Words = list[str]


def words_of(text: str) -> Words:
    """The words of a text, with case, accents, apostrophes and the marks of labels ignored."""
    plain = unicodedata.normalize("NFKD", re.sub("['\u2018\u2019()#]", "", text)).casefold()
    return "".join(c for c in plain if not unicodedata.combining(c)).split()


def typed_name(name: str) -> str:
    """A card's name as it appears in a move: no case or accents, and nothing that joins picks."""
    return " ".join(words_of(re.sub("[,;]", " ", name)))
