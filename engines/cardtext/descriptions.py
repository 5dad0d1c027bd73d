"""The words of a set's data for some cards: a target, a find, a count or a condition."""

from facedown.engines.cardtext.parts import Parts
from facedown.engines.cardtext.words import UnreadableText

FIGHTER = {"soldiers": "soldier", "keeps": "army", "cities": "unit"}
_PLACES = {"keeps": "lane", "cities": "zone"}
_HOLDERS = {"friendly": "your", "enemy": "the opponent's"}
_ONE, _ALL = ("target", "a", "one of"), ("each", "all")


def whose(cards: Parts, *more: str) -> str:
    said = {"friendly" if each == "your" else each for each in (*cards.all("whose"), *more) if each}
    if len(said) > 1:
        raise UnreadableText("it calls the same cards both friendly and enemy.")
    return "".join(said)


def sort_of(cards: Parts, usual_noun: str) -> str:
    """Its adjective, subtype, noun and limit on cost."""
    keys = ("adjective", "colour", "keyword", "army", "class", "one_class", "classes", "rank")
    adjectives = list(dict.fromkeys(cards.all(*keys)))
    if len(adjectives) > 1:
        both = f'"{adjectives[0]}" and "{adjectives[1]}"'
        raise UnreadableText(f"cards can be picked out by one adjective, and this has {both}.")
    if "apart" in cards and (adjectives or cards.all("whose", "subtype")):
        raise UnreadableText('it is unclear what describes the card after "or".')
    noun = cards.one("noun") or ("unit" if cards.all("one_class", "classes") else usual_noun)
    limit = cards.number() if "number" in cards else ""
    if "bound" in cards and isinstance(limit, int):
        limit -= 1
    limit = f"costing {limit} or less" * (limit != "")
    subtype = cards.one("subtype", "one_subtype", "subtypes")
    return " ".join(filter(None, [*adjectives, subtype, noun, limit])).lower()


def find(cards: Parts, allowed: tuple[str, ...] = ()) -> str:
    """Cards in a deck, a pile or a hand."""
    for key, words in (("whose", "whose they are"), ("other", '"other"'), ("place", "a place")):
        if key in cards and key not in allowed:
            raise UnreadableText(f"for cards that are not in play, leave out {words}.")
    if "in_play" in cards:
        raise UnreadableText("these cards cannot be both in play and elsewhere.")
    return sort_of(cards, "card")


def in_play(game: str, cards: Parts, side: str, place: str, other: bool = False) -> str:
    if "being" in cards:
        raise UnreadableText('for cards in play, write "control" and not "play".')
    near = f"in {place} {_PLACES[game]}" if place else ""
    words = ["other" * (other or "other" in cards), side, sort_of(cards, FIGHTER[game]), near]
    return " ".join(filter(None, words))


def own_place(cards: Parts, *more: str) -> str:
    """Where no target has been picked, "its lane" can only be the card's own."""
    return "".join({"this" if each == "its" else each for each in [*cards.all("place"), *more]})


def is_plural(cards: Parts) -> bool:
    return bool(cards.all("many", "subtypes", "classes"))


def is_one(cards: Parts) -> bool:
    return cards.one("how") in _ONE


def is_several(cards: Parts) -> bool:
    return not is_one(cards) and (cards.one("how") in _ALL or is_plural(cards))


def how_many(game: str, cards: Parts) -> str:
    """The first word of its target."""
    how, plural = cards.one("how"), is_plural(cards)
    if how in _ONE and plural and how != "one of":
        raise UnreadableText('an effect picks one target. For all of them, write "each".')
    if how in _ONE:
        return "target"
    if is_several(cards):
        return "each"
    if cards.one("noun") == "keep" and "place" in cards and "whose" in cards:
        return "the"
    lane = ' For one lane\'s Keep, add "in this lane".' * (cards.one("noun") == "keep")
    noun = sort_of(cards, FIGHTER[game])
    raise UnreadableText(f'which {noun} is meant? Write "target" for one, or "each" for all.{lane}')


def count(game: str, cards: Parts, side: str = "", other: bool = False) -> str:
    """`side` is that of a condition's "you have" or "the opponent has"."""
    if "either" in cards:
        raise UnreadableText("one kind of card can be counted at a time.")
    if "whole" in cards:
        return cards.one("whole")
    if not (pile := cards.one("pile")):
        return in_play(game, cards, whose(cards, side), own_place(cards), other)
    holder = cards.one("holder")
    if holder == "their":
        holder = "enemy" if side == "enemy" else ""
    holder = whose(cards, holder, side) or "friendly" * (pile == "resources")
    if not holder:
        raise UnreadableText(f'whose {pile} is meant? Write "your" or "the opponent\'s".')
    if "being" in cards:
        raise UnreadableText("the rules keep no count of the cards that were played.")
    if other:
        raise UnreadableText('for cards that are not in play, leave out "another".')
    return f"{find(cards, ('whose',))} in {_HOLDERS[holder]} {pile}"


def condition(game: str, said: Parts, is_soldier: bool) -> object:
    if subject := said.one("fixed"):
        if subject == "this" and not (is_soldier and "state" in said):
            raise UnreadableText('in this condition, write "your soldier" or "enemy soldier".')
        return f"{subject.replace('this', 'your soldier')} is {said.one('colour', 'state')}"
    if state := said.one("state"):
        return state.replace("opponents", "opponent's")
    if not (cards := said.part("count")):
        return {
            "count": f"card in {said.one('pile')}".replace("opponents", "opponent's"),
            "most": 0,
        }
    bound, number = said.one("bound"), said.number()
    if isinstance(number, str):
        raise UnreadableText("a condition needs a number, and not X.")
    number += {"above": 1, "below": -1}.get(bound, 0)
    counted = count(game, cards, said.one("whose"), "other" in said)
    return {"count": counted, "least" if bound in ("least", "above") else "most": number}
