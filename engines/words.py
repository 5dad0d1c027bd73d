"""Names and moves as players type them."""

import unicodedata

Words = list[str]

_IGNORED = str.maketrans("", "", "'\u2018\u2019()#")


def words_of(text: str) -> Words:
    """The words of a text, with case, accents, apostrophes and the marks of labels ignored."""
    if not text.isascii():
        parts = unicodedata.normalize("NFKD", text)
        text = "".join(c for c in parts if not unicodedata.combining(c))
    return text.casefold().translate(_IGNORED).split()


def typed_name(name: str) -> str:
    """A card's name as it appears in a move: no case or accents, and nothing that joins picks."""
    return " ".join(" ".join(words_of(name)).replace(",", " ").replace(";", " ").split())
