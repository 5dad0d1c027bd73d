"""Queries over cards, platoons and decks. A query is only ever compared with text, never run."""

import operator
import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import cache, cached_property
from itertools import chain

from facedown.cli.station.parsing import Tokens, Unknown, choose, key
from facedown.cli.station.storage.set_store import BLANK, Entry
from facedown.cli.station.tag_text import FAVOURITE
from facedown.engines.wording import quoted
from facedown.p2p.errors import UserError

Value = str | int | None
Row = Mapping[str, Value]  # by field, with a "name" among them
Test = Callable[[str], bool]  # of a name

MAX_TERMS = 16
_TERM = re.compile(r"'?([^\W\d]+)(<=|>=|:<=|:>=|:<|:>|[:=<>])(.*)", re.DOTALL)
_RANGE = re.compile(r"(-?\d{1,9})?(?:\.\.|-)(-?\d{1,9})?")
_COMPARE = {"<": operator.lt, ">": operator.gt, "<=": operator.le, ">=": operator.ge}
_SPELLINGS = {"offence": "offense", "defence": "defense", "color": "colour", "tags": "tag"}


class SearchIndex:
    """Rows that do not change, with each field's text folded once."""

    def __init__(self, rows: Iterable[Row]) -> None:
        self.rows = {str(row["name"]): row for row in rows}
        self.fields = list(dict.fromkeys(chain.from_iterable(self.rows.values())))
        self._key = cache(key)
        self._column = cache(self._fold_column)

    def _fold_column(self, field: str) -> dict[str, str]:
        return {name: self._key(str(row.get(field) or "")) for name, row in self.rows.items()}

    @cached_property
    def numeric(self) -> set[str]:
        rows = self.rows.values()
        return {f for f in self.fields if any(isinstance(row.get(f), int) for row in rows)}

    @cached_property
    def everything(self) -> dict[str, str]:
        columns = [self._column(f).values() for f in self.fields if f not in self.numeric]
        return dict(zip(self.rows, map("\n".join, zip(*columns, strict=True)), strict=True))

    def search(
        self, query: Tokens, stored: Mapping[str, Entry], *, has_collection: bool
    ) -> list[str]:
        """The names that pass every term. Without a collection, `owned` is a plain word."""
        terms = [term for term in query.tokens if term.strip()]
        if len(terms) > MAX_TERMS:
            raise UserError(f"A search has at most {MAX_TERMS} terms.")
        names, order = list(self.rows), None
        for term in terms:
            if term.lower().startswith("sort:"):
                order = self._field(term[5:], self.fields)
            elif term.startswith("-") and len(term) > 1:
                test = self._test(term[1:], stored, has_collection)
                names = [name for name in names if not test(name)]
            else:
                names = list(filter(self._test(term, stored, has_collection), names))
        if order in self.numeric:
            names.sort(key=lambda name: -int(self.rows[name].get(order or "") or 0))
        elif order:
            names.sort(key=self._column(order).__getitem__)
        return names

    def _field(self, text: str, fields: Sequence[str]) -> str:
        try:
            return choose(_SPELLINGS.get(text.lower(), text), "field", fields)
        except Unknown as unknown:
            raise UserError(f"{unknown} To find a name with that in it, put name: first.") from None

    def _test(self, term: str, stored: Mapping[str, Entry], has_collection: bool) -> Test:
        word = term.lower()
        if word.removesuffix("s") in (*FAVOURITE, "fav", "tag:favourite", "tag:favorite"):
            return {name for name, entry in stored.items() if entry.favourite}.__contains__
        if has_collection and word in ("owned", "unowned"):
            return lambda name: bool(stored.get(name, BLANK).owned) == (word == "owned")
        parts = _TERM.fullmatch(f"tag:{term[1:]}" if term.startswith("#") else term)
        if not parts:
            wanted, everything = key(term), self.everything
            return lambda name: wanted in everything[name]
        field = self._field(parts[1], [*self.fields, "tag", *["owned"] * has_collection])
        sign, text = parts[2].lstrip(":="), parts[3]
        if field == "owned":
            passes = _number_test(field, sign, text)
            return lambda name: passes(stored.get(name, BLANK).owned)
        if field in self.numeric:
            passes = cache(_number_test(field, sign, text))
            return lambda name: passes(self.rows[name].get(field))
        if sign:
            raise UserError(f"The {field} is not a number. Search it as {field}:WORD.")
        if field == "tag":
            any_of = {key(tag) for tag in text.split(",")}
            has = cache(lambda tags: not any_of.isdisjoint(map(key, tags.split("\n"))))
            return {name for name, entry in stored.items() if has(entry.tags)}.__contains__
        column = self._column(field)
        if field in ("name", "text"):
            wanted = key(text)
            return lambda name: wanted in column[name]
        values, allowed = set(column.values()), set[str]()
        for wanted in filter(None, map(key, text.split(","))):
            # So that weapon:rifle does not find every "sniper rifle" too.
            allowed |= {wanted} if wanted in values else {v for v in values if wanted in v}
        return lambda name: column[name] in allowed


def _number_test(field: str, sign: str, text: str) -> Callable[[Value], bool]:
    if re.fullmatch(r"-?\d{1,9}", text):
        compare, wanted = _COMPARE.get(sign, operator.eq), int(text)
        return lambda value: isinstance(value, int) and compare(value, wanted)
    if not sign and (ends := _RANGE.fullmatch(text)) and any(ends.groups()):
        low, high = sorted((int(ends[1] or -(10**9)), int(ends[2] or 10**9)))
        return lambda value: isinstance(value, int) and low <= value <= high
    forms = f"{field}:3, {field}:2-5 or {field}>=4"
    raise UserError(f"{quoted(text)} is not a whole number or a range. Write {forms}.")
