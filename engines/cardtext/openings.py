"""When an ability happens and what it costs, from the words that open it."""

from dataclasses import replace
from typing import NamedTuple

from facedown.engines.cardtext import descriptions
from facedown.engines.cardtext.costs import mana_cost, resource_cost
from facedown.engines.cardtext.effects import ATTACHED, GONE, IT, THIS, CardContext, Table
from facedown.engines.cardtext.parts import Parts
from facedown.engines.cardtext.words import UnreadableText


class Opening(NamedTuple):
    fields: Table
    subject: str = ""  # what "it" means at first
    this: str = THIS  # the card that has the ability, as a target

    @property
    def is_paid(self) -> bool:
        paid = {"pitch", "supply", "cost"} & self.fields.keys()
        return bool(paid) or self.fields["when"] in ("paid", "action", "instant action")


def openings(card: CardContext, said: Parts) -> list[Opening]:
    """There may be several, as in "When this arrives or attacks"."""
    if cards := said.part("target"):
        return [
            opening
            for event in said.parts("event") or [said]
            for each in cards.for_each_noun()
            for opening in _on_event(card, each, event, with_this="with" in said)
        ]
    fields: Table = {"when": said.one("when")}
    if cards := said.part("played"):
        side = descriptions.whose(said)
        finds = [descriptions.find(each, ("other",)) for each in cards.for_each_noun()]
        if card.game == "soldiers" and any(find.endswith("soldier") for find in finds):
            card.doubts.append('a soldier is played only by Transpose. For a draft, write "flips".')
        return [Opening(fields | {"of": f"{side} {find}".strip()}) for find in finds]
    is_each_turn = "environment" in card.types and fields["when"].startswith("turn ")
    if is_each_turn and "both" not in said:
        raise UnreadableText(
            'an environment acts for both players. Begin "For both players, as your turn begins".'
        )
    if "both" in said and not is_each_turn:
        raise UnreadableText('only an environment acts in both players\' turns. Write "your turn".')
    fields |= {key: True for key in ("exhaust", "sacrifice") if key in said}
    fields |= {key: part.number() for key in ("pitch", "supply") if (part := said.part(key))}
    if cost := cost_in(card.game, said):
        fields["cost"] = cost
    return [Opening(fields, "your soldier" if fields["when"] == "you draft" else "")]


def granted(card: CardContext, said: Parts) -> list[Opening]:
    """For an ability in quotes that equipment gives to its soldier."""
    opened = openings(replace(card, types=("soldier",)), said)
    is_shared = all(each.fields.keys() == {"when"} for each in opened)
    whens = {each.fields["when"] for each in opened}
    if card.types != ("equipment",) or not is_shared or whens - {"you win", "you lose", "clash"}:
        raise UnreadableText("equipment can give only an ability for a win, a loss or a clash.")
    return [Opening(each.fields, each.subject and ATTACHED, ATTACHED) for each in opened]


def cost_in(game: str, said: Parts) -> Table:
    if game == "cities":
        return resource_cost(
            (each.number(), each.one("resource")) for each in said.parts("payment")
        )
    if "colour" in said:
        if "symbols" in said:
            raise UnreadableText("write a cost in symbols, as in 1WW.")
        return {said.one("colour"): said.number()}
    return mana_cost(said.all("symbols", "number"))


def _on_event(card: CardContext, cards: Parts, event: Parts, with_this: bool) -> list[Opening]:
    when, fixed = event.one("when"), cards.one("fixed")
    own = Opening({"when": when}, GONE if when in ("dies", "killed", "falls") else THIS)
    if fixed == THIS and not with_this:
        noun = cards.one("noun")
        if noun not in ("", "card", "static", *card.types):
            raise UnreadableText(f'it says "this {noun}", but the card is not one.')
        if when.startswith("you ") and "soldier" not in card.types:
            raise UnreadableText('write "When you win a duel" or "When you lose a duel".')
        return [own]
    if fixed == ATTACHED and when.startswith("you ") and card.types == ("equipment",):
        return [Opening({"when": when}, fixed)]
    side, how = descriptions.whose(cards, event.one("whose")), cards.one("how")
    if (side, how, descriptions.sort_of(cards, "")) == ("friendly", "", "soldier"):
        if when == "falls" or descriptions.is_plural(cards):
            raise UnreadableText('write "a friendly soldier".')
        return [Opening({"when": "you draft" if when == "flip" else when}, "your soldier")]
    if fixed or how not in ("a", "one of") or (descriptions.is_plural(cards) and how == "a"):
        raise UnreadableText('say whose event it is with "this", "a", "an" or "another".')
    place = descriptions.own_place(cards, *event.all("place"))
    of = descriptions.in_play(card.game, cards, side, place, other=with_this)
    return [own] * with_this + [Opening({"when": when, "of": of}, IT)]
