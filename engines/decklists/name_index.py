"""The names of a card set: finding one, and finding the nearest to a misspelling."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable
from difflib import SequenceMatcher
from functools import cached_property

from facedown.engines.decklists.results import BadLine
from facedown.engines.file_text import fold
from facedown.engines.wording import did_you_mean, is_near, quoted

_NEAR_MISS = 0.8
# Bounds on one search, which make its cost independent of the size of the set.
_COMPARED_LENGTH = 60
_POSTINGS = 6000
_CANDIDATES = 6

_LIKE_A_NOTE = re.compile(r" (?:[(\[*#]|//)")


class NameIndex:
    def __init__(self, names: Iterable[str]) -> None:
        self.exact = dict.fromkeys(names)
        self._spellings: dict[str, list[str]] = {}
        for name in self.exact:
            self._spellings.setdefault(fold(name), []).append(name)
        self.longest = max(map(len, self.exact), default=0)
        self.any_like_a_comment = any(key.startswith(("#", "//")) for key in self._spellings)

    def find(self, text: str) -> str | None:
        if text in self.exact:
            return text
        spellings = self._spellings.get(fold(text), [])
        if len(spellings) > 1:
            first, second = map(quoted, spellings[:2])
            raise BadLine(f"{quoted(text)} could be {first} or {second}. Spell it exactly")
        return spellings[0] if spellings else None

    def unknown(self, text: str, *other_readings: str) -> BadLine:
        """The complaint about a name, under whichever reading of its line is nearest a card."""
        score, name, reading = max(
            ((*self._nearest(reading), reading) for reading in (text, *other_readings)),
            key=lambda near: near[0],
        )
        if score < _NEAR_MISS and not is_near(fold(reading)[:_COMPARED_LENGTH], fold(name)):
            return BadLine(f"no card is called {quoted(text)}.")
        return BadLine(f"no card is called {quoted(reading)}.{did_you_mean(name)}")

    def near_miss(self, text: str) -> str | None:
        """The card that the text is more likely a slip for than a word of its own."""
        score, name = self._nearest(text)
        return name if score >= _NEAR_MISS else None

    def misspells_longer_name(self, text: str, name: str) -> bool:
        """Whether "Knight (Rde)" is a slip for "Knight (Red)" and not "Knight" with a note."""
        return any(_one_slip(fold(text), key) for key in self._longer.get(fold(name), [])[:50])

    def _nearest(self, text: str) -> tuple[float, str]:
        key = fold(text)[:_COMPARED_LENGTH]
        shared: Counter[str] = Counter()
        budget = _POSTINGS
        for keys in sorted((self._index.get(part, []) for part in _triples(key)), key=len):
            shared.update(keys[:budget])
            budget -= len(keys)
            if budget <= 0:
                break
        likely = [other for other, _ in shared.most_common(40)]
        likely.sort(key=lambda other: -shared[other] / (len(key) + len(other) + 4))
        slips = [other for other in likely if _one_slip(key, other)]
        scored = [(_likeness(key, other), other) for other in (slips or likely)[:_CANDIDATES]]
        if not scored:
            return 0, ""
        score, best = max(scored, key=lambda pair: pair[0])
        return score, self._spellings[best][0]

    @cached_property
    def _index(self) -> dict[str, list[str]]:
        index = defaultdict(list)
        for key in self._spellings:
            for part in _triples(key[:_COMPARED_LENGTH]):
                index[part].append(key)
        return index

    @cached_property
    def _longer(self) -> dict[str, list[str]]:
        longer = defaultdict(list)
        for key in self._spellings:
            for note in _LIKE_A_NOTE.finditer(key):
                longer[key[: note.start()]].append(key)
        return longer


def _triples(key: str) -> Iterable[str]:
    padded = f"  {key}  "
    # A dict and not a set, so that ties fall the same way in every run.
    return dict.fromkeys(padded[at : at + 3] for at in range(len(key) + 2))


def _likeness(typed: str, key: str) -> float:
    ratio = SequenceMatcher(None, typed, key[:_COMPARED_LENGTH]).ratio()
    # The ratio underrates a slip in a short name, and a name given without its epithet.
    if _one_slip(typed, key) or key.startswith(typed + ","):
        return max(ratio, _NEAR_MISS)
    return ratio


def _one_slip(a: str, b: str) -> bool:
    """Whether they differ by at most one letter added, dropped or changed, or two swapped."""
    if abs(len(a) - len(b)) > 1:
        return False
    same = next((at for at, (x, y) in enumerate(zip(a, b, strict=False)) if x != y), len(a))
    a, b = a[same:], b[same:]
    swapped = a[:2] == b[:2][::-1] and a[2:] == b[2:]
    return swapped or a[1:] == b[1:] or a[1:] == b or a == b[1:]
