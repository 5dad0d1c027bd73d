"""The verb that makes cards cheaper or dearer. `counting.cost_change` applies it."""

from dataclasses import replace

from facedown.engines.cardsets.fields import Fields
from facedown.engines.deckgames.cards import Effect, Verb


class ChangeCost(Verb):
    name, amount, finds, since = "cost", (-9, 9), True, 2
    always = "{whose} {cards} cost {change}"

    def read(self, effect: Effect, fields: Fields, when: str) -> Effect:
        if not effect.amount:
            raise fields.fault("amount", "it cannot be 0.")
        whose = fields.word("whose", ["friendly", "enemy"]) if fields.has("whose") else ""
        return replace(effect, theirs=whose == "enemy")

    def template(self, effect: Effect, passive: bool) -> str:
        assert effect.find
        change = [str(abs(effect.amount)), effect.word, "less" if effect.amount < 0 else "more"]
        return self.always.format(
            whose="the opponent's" if effect.theirs else "your",
            cards=effect.find.plural,
            change=" ".join(filter(None, change)),
        )

    def worth(self, effect: Effect) -> float:
        return self.each * effect.amount * (1 if effect.theirs else -1)
