"""A parsed text as plain facts, each under the name that the grammar gives it."""

from collections.abc import Sequence
from copy import copy
from functools import cache

from facedown.engines.cardtext.words import UnreadableText

# Each of these rules keeps its facts apart from those around it.
_NESTED = {"sentence", "line", "fact", "opening", "event", "effect", "option", "single", "gift"}
_NESTED |= {"quoted"}
_NESTED |= {"condition", "count", "target", "find", "played", "take", "payment", "pitch", "supply"}

Node = tuple[str, "str | list[Node]"]  # a terminal and its value, or a rule and its parts


class Parts:
    def __init__(self, rule: str, nodes: Sequence[Node]) -> None:
        self.rule = rule
        self._words: dict[str, list[str]] = {}
        self.nested: list[Parts] = []
        pending = [*reversed(nodes)]
        while pending:
            name, below = pending.pop()
            if isinstance(below, str):
                if below:  # the grammar's own phrases have no value
                    self._words.setdefault(name.lower(), []).append(below)
            elif name in _NESTED:
                self.nested.append(Parts(name, below))
            else:
                for key, value in _facts_of(name):
                    self._words.setdefault(key, []).append(value)
                pending += reversed(below)

    def __contains__(self, key: str) -> bool:
        return key in self._words

    def all(self, *keys: str) -> list[str]:
        return [word for key in keys for word in self._words.get(key, ())]

    def one(self, *keys: str) -> str:
        """Empty if the text does not say."""
        if self._words.keys().isdisjoint(keys):
            return ""
        first, *others = dict.fromkeys(self.all(*keys))
        if others:
            raise UnreadableText(f'it says both "{first}" and "{others[0]}", and only one fits.')
        return first

    def parts(self, rule: str) -> list["Parts"]:
        return [each for each in self.nested if each.rule == rule]

    def part(self, rule: str) -> "Parts | None":
        found = self.parts(rule)
        if found[1:]:
            raise UnreadableText(f"one effect has more than one {rule}.")
        return found[0] if found else None

    def for_each_noun(self) -> list["Parts"]:
        """For "an item or equipment", the same facts once with each noun."""
        if self.one("either") == "apart" and self._words.keys() - {"either", "noun", "how"}:
            raise UnreadableText('it is unclear what describes the card after "or".')
        if "either" in self:
            return [self._with_noun(noun) for noun in self.all("noun")]
        for at, part in enumerate(self.nested):
            if part.rule in ("target", "find") and "either" in part:
                before, after = self.nested[:at], self.nested[at + 1 :]
                return [self.with_nested([*before, one, *after]) for one in part.for_each_noun()]
        return [self]

    def with_nested(self, nested: list["Parts"]) -> "Parts":
        twin = copy(self)
        twin.nested = nested
        return twin

    def _with_noun(self, noun: str) -> "Parts":
        twin = copy(self)
        words = {key: values for key, values in self._words.items() if key != "either"}
        twin._words = words | {"noun": [noun]}  # noqa: SLF001
        return twin

    def number(self) -> int | str:
        """The one that it holds, or "x"."""
        if len(self.all("number", "signed")) > 1:
            raise UnreadableText("one effect has more than one number.")
        return as_number(self.one("number", "signed"))


@cache
def _facts_of(alias: str) -> list[tuple[str, str]]:
    words = [word.replace("_", " ") for word in alias.split("__")]
    return list(zip(alias.split("__")[::2], words[1::2], strict=False))


def as_number(text: str) -> int | str:
    return text.removeprefix("+") if text.endswith("x") else int(text)
