"""From a card's text to its fields: its abilities, and whatever else the text states."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any, NamedTuple

from facedown.engines.cardtext.abilities import AbilityReader
from facedown.engines.cardtext.effects import CardContext, EffectReader, Table, keyword_of
from facedown.engines.cardtext.grammar import Lexicon
from facedown.engines.cardtext.openings import cost_in
from facedown.engines.cardtext.parser import parse
from facedown.engines.cardtext.parts import Parts
from facedown.engines.cardtext.words import UnreadableText, doubtful_reminders
from facedown.engines.wording import quoted
from facedown.engines.words import typed_name

MAX_TEXT = 8000  # characters, which hold the most abilities that a card may have
_LISTS = ("keywords", "subtypes", "class")


class Understood(NamedTuple):
    fields: Table
    doubts: list[str]  # what its owner should look at again


class TextReader:
    """For the cards of one set, whose own words it knows."""

    def __init__(
        self, game: str, words: Mapping[str, Sequence[str]], tokens: Mapping[str, Table]
    ) -> None:
        """`words` has the set's colours, armies, classes and subtypes. A token has its fields."""
        self._game, self._tokens = game, tokens
        subtypes, classes = (
            words.get("subtypes", ()),
            [*words.get("classes", ()), "wizard", "cleric"],
        )
        armies = [form for army in words.get("armies", ()) for form in (army, typed_name(army))]
        self._names = Lexicon.of_names(
            {
                "TOKEN": [*_plurals(tokens), *_as_given(tokens)],
                "COLOUR": _as_given(words.get("colours", ())),
                "ARMY": _as_given(armies),
                "CLASSES": _plurals(classes),
                "SUBTYPES": _plurals(subtypes),
                **dict.fromkeys(("CLASS", "ONE_CLASS"), _as_given(classes)),
                **dict.fromkeys(("SUBTYPE", "ONE_SUBTYPE"), _as_given(subtypes)),
            }
        )

    def read(self, text: str, name: str, types: Sequence[str]) -> Understood:
        """Raises UnreadableText."""
        if len(text) > MAX_TEXT:
            raise UnreadableText(f"it is over {MAX_TEXT} characters, the limit.")
        doubts = [f"{quoted(each)} is skipped as a reminder." for each in doubtful_reminders(text)]
        if not (tree := parse(self._game, text, self._names, name[:200])):
            return Understood({}, doubts)
        card = CardContext(self._game, tuple(types), self._tokens, doubts)
        fields: Table = {}
        abilities = AbilityReader(card)
        for sentence in Parts("", [tree]).nested:
            for fact in sentence.parts("fact"):
                abilities.interrupt()
                _merge(fields, _stated(card, fact))
            if not sentence.parts("fact"):
                abilities.add(sentence)
        tables = [_less_keywords(card, each, fields) for each in abilities.tables()]
        if tables := [each for each in tables if each.get("effects") != []]:
            fields["ability"] = tables
        return Understood(fields, doubts)


def _as_given(names: Iterable[str]) -> list[tuple[str, str]]:
    return [(name, name) for name in names]


def _plurals(names: Iterable[str]) -> list[tuple[str, str]]:
    endings = [("", "s"), ("", "es"), ("y", "ies"), ("f", "ves"), ("fe", "ves"), ("man", "men")]
    return [
        (name.removesuffix(old) + new, name)
        for name in names
        for old, new in endings
        if name.endswith(old)
    ]


def _merge(fields: Table, more: Table) -> None:
    for key, value in more.items():
        if key in _LISTS:
            fields[key] = list(dict.fromkeys([*fields.get(key, ()), *value]))
        elif fields.setdefault(key, value) != value:
            raise UnreadableText(f"it gives the card's {key} twice.")


def _stated(card: CardContext, fact: Parts) -> Table:
    """A keyword, a figure or the like."""
    fields: dict[str, Any] = {}
    if "keyword" in fact:
        fields["keywords"] = [keyword_of(fact)]
    if "subtype" in fact:
        fields["subtypes"] = fact.all("subtype")
    if figures := fact.one("figures"):
        keys = ("attack", "health" if card.game == "keeps" else "defense")
        fields |= dict(zip(keys, map(int, figures.split("/")), strict=True))
        fields |= {"class": fact.all("class")} if "class" in fact else {}
        fields |= {"rank": fact.one("rank")} if "rank" in fact else {}
    key = fact.one("fact")
    if key == "cost" and card.game != "soldiers":
        fields[key] = cost_in(card.game, fact)
    elif key == "on":
        (cards,) = fact.parts("target")
        fields[key] = EffectReader(card, always=False).target(cards)
    elif key == "units":
        fields |= _casters(card, fact)
    elif key:
        fields[key] = fact.number()
    return fields


def _casters(card: CardContext, fact: Parts) -> Table:
    is_spell = card.types == ("spell",)
    leader = "wizard" if is_spell else "cleric"
    if fact.one("class") not in ("", leader) or (is_spell and fact.number() != 1):
        raise UnreadableText("a spell is cast by one wizard, and a ritual by units with a cleric.")
    return {} if is_spell else {"units": fact.number()}


def _less_keywords(card: CardContext, ability: Table, fields: Table) -> Table:
    """Some sentences state the card's own keywords, such as "This has Haste"."""
    if ability["when"] != "always" or "if" in ability or "effects" not in ability:
        return ability
    is_soldiers = card.game == "soldiers"
    holder = "attached soldier" if is_soldiers and "soldier" not in card.types else "this"
    effects = []
    for effect in ability["effects"]:
        keyword = effect.get("keyword")
        is_own = effect.keys() == {"do", "keyword", "target"} and effect["target"] == holder
        if is_own and (is_soldiers or keyword == "rebirth"):
            _merge(fields, {"keywords": [keyword]})
        else:
            effects.append(effect)
    return ability | {"effects": effects}
