"""Reads the tables of a card set strictly, so that every fault names its card and field."""

import re
from collections.abc import Collection, Mapping, Sequence
from itertools import islice

from facedown.engines.wording import closest, quoted, suggestion

# Controls, line separators, direction overrides and surrogates, none of which may reach a
# terminal, and invisible marks, which nobody could type.
_UNSAFE = re.compile(
    "[\0-\x1f\x7f-\x9f\xad\u061c\u200b\u200e\u200f\u2028-\u202e\u2060-\u2069\ud800-\udfff\ufeff]"
)


class BadCardSet(Exception):
    pass


class Fields:
    """One table. Each field is read once, and `finish` refuses any that was not."""

    def __init__(self, table: object, where: str) -> None:
        if not isinstance(table, Mapping):
            raise BadCardSet(f"{where or 'the set'}: it must be a table of fields.")
        self.where = where
        self._table: Mapping[str, object] = table
        self._known: list[str] = []

    def fault(self, key: str, message: str) -> BadCardSet:
        return BadCardSet(f"{self.where}{', ' if self.where else ''}field {quoted(key)}: {message}")

    def has(self, key: str) -> bool:
        self._known.append(key)
        return key in self._table

    def keys(self) -> list[str]:
        return list(self._table)

    def value(self, key: str) -> object:
        if not self.has(key):
            unread = [k[:60] for k in islice(self._table, 50) if k not in self._known]
            near = closest(key, unread)
            hint = f" Is {quoted(near)} a misspelling of it?" if near else ""
            raise self.fault(key, f"it is missing.{hint}")
        return self._table[key]

    def text(self, key: str, longest: int) -> str:
        return self._text(key, self.value(key), longest)

    def _text(self, key: str, value: object, longest: int) -> str:
        if not isinstance(value, str):
            raise self.fault(key, "it must be text in double quotes.")
        if not value.strip() or len(value) > longest or _UNSAFE.search(value):
            raise self.fault(key, f"it must be 1 to {longest} printable characters on one line.")
        return " ".join(value.split())

    def number(self, key: str, least: int, most: int) -> int:
        value = self.value(key)
        if type(value) is not int or not least <= value <= most:
            bare = ", without quotes" * isinstance(value, str)
            raise self.fault(key, f"it must be a whole number from {least} to {most}{bare}.")
        return value

    def flag(self, key: str) -> bool:
        value = self.value(key)
        if not isinstance(value, bool):
            raise self.fault(key, "it must be true or false, without quotes.")
        return value

    def texts(self, key: str, longest: int, most: int) -> list[str]:
        """One text or a list of them. None if the field is left out."""
        return [self._text(key, each, longest) for each in self._several(key, most)]

    def _several(self, key: str, most: int) -> Sequence[object]:
        value = self._table[key] if self.has(key) else ()
        values = value if isinstance(value, list | tuple) else [value]
        if len(values) > most:
            raise self.fault(key, f"it may hold at most {most}.")
        return values

    def word(self, key: str, choices: Collection[str]) -> str:
        return self._word(key, self.value(key), choices)

    def _word(self, key: str, value: object, choices: Collection[str] | None) -> str:
        word = self._text(key, value, 80).lower()
        if choices is not None and word not in choices:
            raise self.fault(key, f"{quoted(word)} is not known here.{suggestion(word, choices)}")
        return word

    def words(self, key: str, choices: Collection[str] | None, most: int) -> list[str]:
        """One word or a list of them. None if the field is left out."""
        values = self._several(key, most)
        return list(dict.fromkeys(self._word(key, each, choices) for each in values))

    def table(self, key: str) -> "Fields":
        return Fields(self.value(key), f"{self.where}, {key}")

    def tables(self, key: str, most: int) -> list["Fields"]:
        """A list of tables. None if the field is left out."""
        values = self._table[key] if self.has(key) else ()
        if not isinstance(values, list | tuple):
            raise self.fault(key, "it must be a list of tables, in [[double]] or [{}] brackets.")
        if len(values) > most:
            raise self.fault(key, f"there are {len(values)}, and the limit is {most}.")
        start = f"{self.where}, " if self.where else ""
        return [Fields(each, f"{start}{key} {number}") for number, each in enumerate(values, 1)]

    def finish(self) -> None:
        for key in self._table:
            if key not in self._known:
                known = list(dict.fromkeys(self._known))
                raise self.fault(key, f"there is no such field here.{suggestion(key, known)}")
