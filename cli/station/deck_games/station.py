"""The station for a deck game: decks stored as counts, and drawn as a list and a chart."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from functools import cached_property

from facedown.cli.station.drawn_cards import a_line_each, line_width
from facedown.cli.station.search import Row
from facedown.cli.station.station import CARD, DECK, Station, Status
from facedown.cli.terminal import tables
from facedown.cli.terminal.styled import Line
from facedown.cli.terminal.theme import MINE
from facedown.engines.deckgames.card_set import DeckSet
from facedown.engines.decklists import Listed, Problem
from facedown.engines.decklists.forms import MAX_COUNT
from facedown.engines.decklists.reader import read_list
from facedown.engines.decklists.writer import write_list
from facedown.p2p.errors import UserError

_BARS = 10  # at most, so that a set with a hundred ranks still fits on a screen
_BAR = 30


class DeckGameStation(Station):
    @cached_property
    def curve(self) -> tuple[str, Mapping[str, int]]:
        return self.card_set.curve()

    def card_rows(self) -> Iterable[Row]:
        word, values = self.curve
        for face in self.card_set.faces():
            row = {"name": face.name, "type": face.type, **face.extra}
            yield {**row, word: values.get(face.name), "text": face.text}

    def listed_card(self, name: str) -> Row:
        """Searches and the chart count an X as 1, the least that it can be."""
        row, card_set = super().listed_card(name), self.card_set
        assert isinstance(card_set, DeckSet)
        if (
            isinstance(cost := row.get("cost"), int)
            and card_set.cards[card_set.kinds[name]].played.x
        ):
            return {**row, "cost": f"X+{cost - 1}".removesuffix("+0")}
        return row

    def card_columns(self) -> Mapping[str, str]:
        return {field: field.title() for field in self.search_index.fields[1:]}

    def counts(self, deck: str) -> dict[str, int]:
        """In the set's order, and then any cards that this set lacks."""
        counts: dict[str, int] = self.body(DECK, deck)["cards"]
        order = sorted(counts, key=lambda name: self.card_set.kinds.get(name, MAX_COUNT))
        return {name: counts[name] for name in order}

    def group_row(self, kind: str, name: str) -> Row:
        return {
            "name": name,
            "status": self.status(name),
            "size": sum(self.counts(name).values()),
        }

    def cards_in(self, kind: str, name: str) -> Sequence[str]:
        return list(self.counts(name))

    def problems(self, deck: str) -> Sequence[str]:
        counts = self.counts(deck)
        known = [Listed(0, *each) for each in counts.items() if self.exists(CARD, each[0])]
        strays = [
            f'the card set has no "{name}".' for name in counts if not self.exists(CARD, name)
        ]
        found = strays + [problem.message for problem in self.card_set.deck_problems(known)]
        return [message[0].upper() + message[1:] for message in found]

    def start(self, deck: str, starter: str | None) -> None:
        self.store(DECK, deck, cards=dict(self.card_set.decks[starter].counts) if starter else {})

    def read_deck(self, deck: str, data: bytes) -> tuple[Sequence[Problem], Sequence[Problem]]:
        found = read_list(data, self.card_set.names)
        self.start(deck, None)
        self.change(deck, [(name, count) for _, name, count in found.entries])
        empty = [Problem(None, "it lists no cards.")] * (not found.entries)
        return found.problems or empty, found.ignored

    def change(self, deck: str, changes: Iterable[tuple[str, int]]) -> None:
        counts = Counter(self.counts(deck))
        for name, change in changes:
            counts[name] += change
            if counts[name] > MAX_COUNT:
                raise UserError(f"A list holds at most {MAX_COUNT} of {name}.")
        self.store(DECK, deck, cards=+counts)

    def deck_text(self, deck: str) -> str:
        return write_list(deck, self.counts(deck))

    def chart(self, deck: str) -> dict[int, int]:
        """How many cards have each cost or rank."""
        chart, values = Counter[int](), self.curve[1]
        for name, count in self.counts(deck).items():
            if name in values:
                chart[values[name]] += count
        return dict(sorted(chart.items()))

    def details(self, kind: str, name: str) -> Mapping[str, object]:
        return {
            "cards": self.counts(name),
            "problems": self.problems(name),
            "chart": self.chart(name),
        }

    def draw(self, kind: str, name: str, touched: str | None) -> list[Line]:
        counts, status = self.counts(name), self.status(name)
        size = self.card_set.check_list(self.deck_text(name).encode()).summary
        lines = tables.flow([(tables.BOLD, name), ("", f"({status}, {size})")])
        by_type: dict[str, dict[str, int]] = {}
        for card, count in counts.items():
            row = self.search_index.rows.get(card, {"type": "not in this set"})
            by_type.setdefault(str(row["type"]), {})[card] = count
        faces = {
            card: replace(self.faces.card(card), name=f"{count} {card}", marks=(), bar=None)
            for card, count in counts.items()
            if self.faces
        }
        for heading, cards in by_type.items():
            items = tables.with_commas([("", f"{count} {card}") for card, count in cards.items()])
            title = tables.BOLD, f"{heading.capitalize()} ({sum(cards.values())}):"
            lines += tables.flow([title, *items * (not faces)], " ", "   ")
            if faces:
                longest = max(map(line_width, faces.values()))
                lines += a_line_each([faces[card] for card in cards], longest)
        lines += self._bars(name)
        if problems := self.problems(name):
            return lines + tables.violations(problems)
        return lines + tables.prose(
            "Legal." + " `save` it to play it." * (status is Status.DRAFT), tables.GOOD
        )

    def _bars(self, deck: str) -> list[Line]:
        if not (chart := self.chart(deck)):
            return []
        step = (max(chart) - min(chart)) // _BARS + 1
        bars = {
            f"{low}-{low + step - 1}" if step > 1 else str(low): sum(
                chart.get(value, 0) for value in range(low, low + step)
            )
            for low in range(min(chart), max(chart) + 1, step)
        }
        word, wide = self.curve[0].capitalize(), max(map(len, bars))
        scale = max(*bars.values(), min(_BAR, tables.columns() - 20))
        return [
            [
                ("", f" {word} {label:>{wide}} {count:>3} "),
                (MINE, "█" * -(-count * min(_BAR, tables.columns() - 20) // scale)),
            ]
            for label, count in bars.items()
        ]
