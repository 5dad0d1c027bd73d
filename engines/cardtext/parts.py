"""A parsed text as plain facts, each under the name that the grammar gives it."""

from functools import cache

from lark import Token, Tree

from facedown.engines.cardtext.words import UnreadableText

# Each of these rules keeps its facts apart from those around it.
_NESTED = {"sentence", "line", "fact", "opening", "event", "effect", "option", "single", "gift"}
_NESTED |= {"condition", "count", "target", "find", "played", "take", "payment", "pitch", "supply"}


class Parts:
    def __init__(self, tree: Tree[Token]) -> None:
        self.rule = str(tree.data)
        self._words: dict[str, list[str]] = {}
        self.nested: list[Parts] = []
        pending = tree.children[::-1]
        while pending:
            node = pending.pop()
            if isinstance(node, Token):
                self._words.setdefault(node.type.lower(), []).append(str(node))
            elif node.data in _NESTED:
                self.nested.append(Parts(node))
            else:
                for key, value in _facts_of(node.data):
                    self._words.setdefault(key, []).append(value)
                pending += node.children[::-1]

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
