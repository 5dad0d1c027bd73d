"""Decks for a sheet that has none: starters with the sheet's cards swapped in."""

from collections import Counter
from collections.abc import Mapping, Sequence

from facedown.engines.cardfiles.drafts import Table
from facedown.engines.cardfiles.layouts import Layout
from facedown.engines.cardsets.card_set import CardSet
from facedown.engines.decklists import Listed
from facedown.engines.words import typed_name

_MOST_DECKS = 6
_ANYONES = (None, "Gold", "Independent")
_SHARE_OF_A_TYPE = 10  # cards of a type past which no more displace those of another


def trial_decks(
    cards: CardSet, layout: Layout, starters: Sequence[Table], new: Sequence[str]
) -> list[Table]:
    """As few as will hold the new cards. The same cards always give the same decks."""
    builder = _Builder(cards, layout, new)
    spelled = {typed_name(name): name for name in cards.names}
    bases = {
        deck["name"]: Counter({spelled[typed_name(k)]: n for k, n in deck["cards"].items()})
        for deck in starters
    }
    bases |= builder.for_new_armies(bases)
    decks: list[Table] = []
    waiting = list(new)
    while waiting and bases and len(decks) < _MOST_DECKS:
        suited = {name: builder.suited(counts, name, waiting) for name, counts in bases.items()}
        base = max(suited, key=lambda name: builder.appeal(bases[name], suited[name]))
        counts = builder.swapped(bases[base], suited[base])
        if counts.keys().isdisjoint(waiting):
            del bases[base]
            continue
        waiting = [name for name in waiting if name not in counts]
        own = sum(count for name, count in counts.items() if name in builder.new)
        about = f"{own} cards from the sheet, and the rest from {base}."
        name = "My cards" + f" {len(decks) + 1}" * bool(decks)
        decks.append({"name": name, "about": about, "cards": dict(counts)})
    return decks


class _Builder:
    def __init__(self, cards: CardSet, layout: Layout, new: Sequence[str]) -> None:
        self._cards, self.new = cards, set(new)
        faces = cards.faces()[: len(cards.names)]
        self._types = {face.name: face.type for face in faces}
        self._factions = {face.name: face.extra.get(layout.faction) for face in faces}
        self._curve = cards.curve()[1]

    def for_new_armies(self, starters: dict[str, Counter[str]]) -> dict[str, Counter[str]]:
        """An army with no starter begins from the cards that any army may hold."""
        cards, bases = self._cards, {}
        have = {self._factions[name] for counts in starters.values() for name in counts}
        for army, kinds in cards.pools().items():
            old = [name for kind in kinds if (name := cards.names[kind]) not in self.new]
            counts = Counter((old * cards.copies)[: cards.deck_sizes[0]])
            if army and army not in have and self._is_legal(counts):
                bases[f"{army}'s allies"] = counts
        return bases

    def suited(self, base: Counter[str], title: str, waiting: Sequence[str]) -> list[str]:
        """The cards that the base could pay for, or that its army may hold."""
        own = {self._factions[name] for name in base} | {title.removesuffix("'s allies")}
        return [name for name in waiting if self._factions[name] in (*own, *_ANYONES)]

    def appeal(self, base: Counter[str], suited: Sequence[str]) -> tuple[int, int]:
        wanted = {self._factions[name] for name in suited}
        return len(suited), sum(n for name, n in base.items() if self._factions[name] in wanted)

    def swapped(self, base: Counter[str], wanted: Sequence[str]) -> Counter[str]:
        """One of each comes before a second of any."""
        counts, wanted = base.copy(), wanted[: 2 * base.total()]
        for _ in range(self._cards.copies):
            wanted = [name for name in wanted if self._swap_in(counts, name)]
        return +counts

    def _swap_in(self, counts: Counter[str], name: str) -> bool:
        kind, figure = self._types[name], self._curve.get(name, 0)
        is_common = sum(n for each, n in counts.items() if self._types[each] == kind)
        old = [each for each, n in counts.items() if n and each not in self.new]
        # Like for like keeps the starter's balance of types and costs.
        old.sort(key=lambda each: (abs(self._curve.get(each, 0) - figure), -counts[each]))
        alike = [each for each in old if self._types[each] == kind]
        others = [each for each in old if self._types[each] != kind]
        for each in [*alike[:1], *others[:6] * (is_common < _SHARE_OF_A_TYPE)]:
            swap = {name: counts[name] + 1, each: counts[each] - 1}
            if self._is_legal({**counts, **swap}):
                counts.update({name: 1, each: -1})
                return True
        return False

    def _is_legal(self, counts: Mapping[str, int]) -> bool:
        return not self._cards.deck_problems(
            [Listed(0, *each) for each in counts.items() if each[1]]
        )
