"""A card set: its kinds of card, its starter decks and what makes a deck legal."""

from abc import ABC, abstractmethod
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cache, cached_property
from typing import ClassVar, NamedTuple, Self

from facedown.engines.cardsets.differences import card_changes, deck_changes, order_changes
from facedown.engines.cardsets.fields import BadCardSet, Fields
from facedown.engines.decklists import Listed, Problem
from facedown.engines.questions import Answer
from facedown.engines.secret_choices import ListRules, Quota
from facedown.engines.wording import counted, quoted, suggestion
from facedown.engines.words import typed_name

SET_VERSION = 1
MAX_SET_BYTES = 2 * 2**20
MAX_KINDS = 2048  # the proof of a deck grows with the set, and must fit in one entry
MAX_DECKS = 24
MAX_CARD_NAME = 40


class Constant:
    """Never changed once made, so every copy of a game shares it."""

    __slots__ = ()

    def __deepcopy__(self, memo: object) -> Self:
        return self


class CardFace(NamedTuple):
    """A card as `facedown cards` lists it."""

    name: str
    type: str
    text: str
    extra: Mapping[str, str | int | None]
    spelled_out: bool = False  # true if the text already holds the extras

    def __str__(self) -> str:
        extras = () if self.spelled_out else self.extra.values()
        about = ", ".join([self.type, *(str(value) for value in extras if value)])
        return f"{self.name} ({about}): {self.text}"


class Deck(NamedTuple):
    about: str
    counts: Mapping[str, int]  # by card name, in the set's order


@dataclass(frozen=True)
class CheckedList:
    """A player's deck file, read and judged."""

    counts: dict[str, int]
    problems: list[Problem]
    ignored: list[Problem]  # lines taken as a title or a heading
    answer: Answer  # brings it to a match, if it has no problems
    summary: str
    facts: Mapping[str, object] = field(default_factory=dict)  # more for `deck check --json`


class CardSet(Constant, ABC):
    game: ClassVar[str]
    deck_sizes: ClassVar[range]
    copies: ClassVar[int]
    numbers_cards: ClassVar[bool] = True  # so their order is that of hands and menus
    max_kinds: ClassVar[int] = MAX_KINDS
    max_bytes: ClassVar[int] = MAX_SET_BYTES  # of its file

    def __init__(self, data: object, rules_version: int = 1, *, has_decks: bool = True) -> None:
        """`data` is parsed TOML, or the same from a match's terms. Raises BadCardSet."""
        self.data, self.rules_version = data, rules_version
        fields = Fields(data, "")
        if fields.number("version", 1, 10**6) != SET_VERSION:
            raise fields.fault("version", f"this facedown reads only version {SET_VERSION}.")
        fields.word("game", [self.game])
        self.name = fields.text("name", MAX_CARD_NAME)
        cards, decks = fields.tables("card", self.max_kinds), fields.tables("deck", MAX_DECKS)
        self._typed = table_names(cards, "card")
        self.names = list(self._typed.values())
        self.kinds = {name: kind for kind, name in enumerate(self.names)}
        self.read_cards(fields, cards)
        for each in (fields, *cards):
            each.finish()
        if has_decks:
            self._read_decks(fields, decks)

    def add_decks(self, tables: Sequence[object]) -> None:
        """Completes a set made without them, whose decks depended on its cards."""
        assert isinstance(self.data, dict)
        self.data = self.data | {"deck": tables}
        fields = Fields(self.data, "")
        self._read_decks(fields, fields.tables("deck", MAX_DECKS))

    def _read_decks(self, top: Fields, decks: Sequence[Fields]) -> None:
        if not decks:
            raise top.fault("deck", "a set needs at least one [[deck]] for players to pick.")
        names = table_names(decks, "deck").values()
        self.decks = dict(zip(names, map(self.read_deck, decks), strict=True))

    @classmethod
    def from_toml(cls, data: bytes, rules_version: int = 1) -> Self:
        if len(data) > cls.max_bytes:
            raise BadCardSet(f"it is over {cls.max_bytes} bytes, the limit for a card set.")
        from facedown.engines.cardsets.toml_file import read_toml  # a log holds no TOML

        return cls(read_toml(data), rules_version)

    @classmethod
    def built_in_toml(cls) -> bytes:
        from importlib.resources import files

        return files(f"facedown.engines.{cls.game}").joinpath("cards.toml").read_bytes()

    @classmethod
    def built_in(cls, rules_version: int = 1) -> Self:
        return cls._built_in(rules_version)  # or the cache would tell a default from a 1

    @classmethod
    @cache
    def _built_in(cls, rules_version: int) -> Self:
        return cls.from_toml(cls.built_in_toml(), rules_version)

    @classmethod
    def for_rules(cls, given: "CardSet | None", rules_version: int) -> Self:
        """That set, or else the built-in one, as that version reads it. Raises BadCardSet."""
        if given is None:
            return cls.built_in(rules_version)
        assert isinstance(given, cls)
        return given if given.rules_version == rules_version else cls(given.data, rules_version)

    @abstractmethod
    def read_cards(self, top: Fields, cards: Sequence[Fields]) -> None:
        """Read the game's own fields. `self.names` is already there."""

    @abstractmethod
    def faces(self) -> list[CardFace]:
        """Each card in words that leave out nothing that the rules use."""

    @abstractmethod
    def parsed_cards(self) -> Iterable[object]:
        """For each face, the dataclass that the rules use."""

    def curve(self) -> tuple[str, Mapping[str, int]]:
        """What a chart of a deck counts, and that figure for each card that has one."""
        return "cost", {}

    def quotas(self) -> Sequence[Quota]:
        return ()

    def pools(self) -> Mapping[str, Sequence[int]]:
        """For each army that a deck may declare, the kinds that it may hold."""
        return {"": range(len(self.names))}

    def declared(self, kinds: Sequence[int]) -> tuple[str, Sequence[int]]:
        """The army of a player's list, and those of its cards that are shuffled into the deck."""
        return "", kinds

    @cached_property
    def deck_rules(self) -> ListRules:
        pools = {
            army: [kind for kind in kinds for _ in range(self.copies)]
            for army, kinds in self.pools().items()
        }
        return ListRules(pools, self.deck_sizes, self.quotas())

    def deck_problems(self, entries: Sequence[Listed]) -> list[Problem]:
        """Every way in which a deck of known cards is illegal."""
        counts = totals(entries)
        problems = too_many(entries, self.copies, f"a deck may hold {self.copies}")
        if counts.total() not in self.deck_sizes:
            least, most = self.deck_sizes[0], self.deck_sizes[-1]
            needs = f"exactly {least}" if least == most else f"{least} to {most}"
            message = f"the deck has {counts.total()} cards, and needs {needs}."
            problems.append(Problem(None, message))
        for quota in self.deck_rules.quotas:
            have = sum(count for name, count in counts.items() if self.kinds[name] in quota.kinds)
            if have < quota.least:
                message = f"the deck has {have} {quota.what}, and needs at least {quota.least}."
                problems.append(Problem(None, message))
        return problems

    def list_text(self, starter: str) -> str:
        """A starter deck as the file that `check_list` reads."""
        from facedown.engines.decklists.writer import write_list

        return write_list(starter, self.decks[starter].counts)

    def check_list(self, data: bytes) -> CheckedList:
        from facedown.engines.decklists.reader import read_list  # verifying a log reads no list

        found = read_list(data, self.names)
        counts = totals(found.entries)
        unreadable = any(problem.line is None for problem in found.problems) and not counts
        problems = found.problems + ([] if unreadable else self.deck_problems(found.entries))
        problems += self._likely_sideboard(found.entries, data) if problems and counts else []
        problems.sort(key=lambda problem: (problem.line is None, problem.line))
        answer = () if problems else list_answer(self, counts)
        summary = counted(counts.total(), "card")
        return CheckedList(dict(counts), problems, found.ignored, answer, summary)

    def _likely_sideboard(self, entries: Sequence[Listed], data: bytes) -> list[Problem]:
        """Some exports mark a sideboard by nothing but a blank line."""
        from facedown.engines.decklists.reader import blank_line_above

        def fits(some: Sequence[Listed]) -> bool:
            return all(problem.line for problem in self.deck_problems(some))

        gap = blank_line_above(entries[-1].line, data)
        if fits(entries) or not fits([entry for entry in entries if entry.line < gap]):
            return []
        advice = "the cards after this blank line may be a sideboard. If so, delete them."
        return [Problem(gap, advice)]

    def notes(self) -> list[str]:
        """Whatever else in the set a player needs to know, to follow a list of its cards."""
        return []

    def read_deck(self, fields: Fields) -> Deck:
        about = fields.text("about", 200) if fields.has("about") else ""
        cards = fields.table("cards")
        fields.finish()
        counts: dict[str, int] = {}
        for key in cards.keys():  # noqa: SIM118
            if not (name := self._typed.get(typed_name(key[: 3 * MAX_CARD_NAME]))):
                raise cards.fault(key, f"no card has that name.{suggestion(key, self.names)}")
            if name in counts:
                raise cards.fault(key, f"the deck lists {quoted(name)} twice.")
            counts[name] = cards.number(key, 1, self.copies)
        counts = {name: counts[name] for name in sorted(counts, key=self.kinds.__getitem__)}
        if problems := self.deck_problems([Listed(0, *each) for each in counts.items()]):
            raise fields.fault("cards", " ".join(problem.message for problem in problems))
        return Deck(about, counts)

    def differences(self, ours: Self) -> list[str]:
        """How this set differs from `ours`, in any way that bears on play."""
        pairs = (zip(each.faces(), each.parsed_cards(), strict=True) for each in (self, ours))
        cards = ({face.name: (face, card) for face, card in each} for each in pairs)
        decks = ({name: deck.counts for name, deck in each.decks.items()} for each in (self, ours))
        changes = [*self.own_changes(ours), *card_changes(*cards)]
        if self.numbers_cards:
            changes += order_changes("cards", self.kinds, ours.kinds)
        return list(dict.fromkeys([*changes, *deck_changes(*decks)]))

    def own_changes(self, ours: Self) -> Iterable[str]:
        """The differences in whatever `read_cards` reads besides the cards."""
        return ()


def totals(entries: Sequence[Listed]) -> Counter[str]:
    counts = Counter[str]()
    for _, name, count in entries:
        counts[name] += count
    return counts


def too_many(entries: Sequence[Listed], most: int, rule: str) -> list[Problem]:
    """Each card with more copies than that, once, at the line that takes it past the limit."""
    problems, counts, so_far = [], totals(entries), Counter[str]()
    for line, name, count in entries:
        if so_far[name] <= most < so_far[name] + count:
            problems.append(Problem(line or None, f"{counts[name]} copies of {name}, and {rule}."))
        so_far[name] += count
    return problems


def list_answer(card_set: CardSet, counts: Mapping[str, int]) -> Answer:
    """The answer for a player's own list. It is not among the moves offered, nor ever sent."""
    return (("list", *map(card_set.kinds.__getitem__, Counter(counts).elements())),)


def table_names(tables: Sequence[Fields], what: str) -> dict[str, str]:
    """The tables' names, keyed by how a player types them, which must differ."""
    names: dict[str, str] = {}
    for fields in tables:
        name = fields.text("name", MAX_CARD_NAME)
        fields.where = f"{what} {quoted(name)}"
        typed = typed_name(name)
        if not typed or typed_name(typed) != typed or len(typed) > 3 * MAX_CARD_NAME:
            raise fields.fault("name", "it cannot be typed in a move. Use plainer characters.")
        if typed in names:
            same = f"it is typed in the same way as the earlier {what} {quoted(names[typed])}"
            raise fields.fault("name", f"{same}. Rename one of them.")
        names[typed] = name
    return names
