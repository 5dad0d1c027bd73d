"""Adds the words of rules version 2 to a random set of version 1, in any of the three games."""

from copy import deepcopy

from facedown.engines.cardsets.fields import BadCardSet
from facedown.engines.catalog import GAMES

SUBTYPES = ["Goblin", "Elf"]
WHOSE = ["", "friendly ", "enemy "]
TOKENS = {
    "keeps": [
        {"name": "Imp", "colour": "gold", "attack": 1, "health": 1},
        {"name": "Odd {0} Wisp", "colour": "gold", "attack": 2, "health": 1, "keywords": ["haste"]},
    ],
    "soldiers": [
        {"name": "Imp", "type": "item", "colour": "red", "supply": 2},
        {"name": "Odd {0} Wisp", "type": "equipment", "colour": "red", "cost": 1},
    ],
}
IN_PLAY = {
    "keeps": ["army", "army", "army", "keep"],
    "cities": ["unit", "unit", "unit", "structure", "modification", "corpse"],
    "soldiers": ["soldier", "static", "item"],
}
PILES = {
    "keeps": ["graveyard", "resources"],
    "cities": ["graveyard"],
    "soldiers": ["fallen pile", "arsenal"],
}
FINDS = {
    "keeps": ["card", "army", "tactic", "reaction"],
    "cities": ["card", "unit", "spell", "event"],
    "soldiers": ["card", "soldier", "counter attack", "equipment"],
}
EVENTS = {
    "keeps": ["arrives", "attacks", "blocks", "dies"],
    "cities": ["enters", "attacks", "killed", "dies"],
    "soldiers": ["flip", "falls"],
}
TURNS = ["it is your turn", "it is the opponent's turn", "in a clash"]


class _Adder:
    """What it makes may be refused, and is then made again."""

    def __init__(self, random, game, tokens):
        self.random, self.game, self.tokens = random, game, tokens

    def chance(self, odds):
        return self.random.random() < odds

    def pick(self, options):
        return self.random.choice(options)

    def sort(self, nouns):
        return f"{self.pick([*[''] * 6, 'goblin ', 'elf ', 'token '])}{self.pick(nouns)}"

    def phrase(self):
        place = self.pick([*[""] * 6, " in this lane", " in this zone"])
        cards = self.sort(IN_PLAY[self.game])
        return f"{'other ' * self.chance(0.2)}{self.pick(WHOSE)}{cards}{place}"

    def count(self):
        whose = self.pick(["your", "the opponent's"])
        piled = f"{self.sort(FINDS[self.game])} in {whose} {self.pick(PILES[self.game])}"
        hidden = f"card in {whose} {self.pick(['hand', 'hand', 'deck'])}"
        return self.pick([self.phrase(), self.phrase(), piled, hidden, "earlier duel this turn"])

    def condition(self):
        bound = self.pick([{"least": 1}, {"least": 2}, {"most": 0}, {"most": 3}])
        return self.pick(TURNS) if self.chance(0.2) else {"count": self.count(), **bound}

    def new_effect(self, when):
        if when == "always":
            cost = {
                "do": "cost",
                "amount": self.pick([-2, -1, 1]),
                "find": self.sort(FINDS[self.game]),
            }
            cost |= {"resource": self.pick(["gold", "blood"])} if self.game == "cities" else {}
            return cost | {"whose": self.pick(["friendly", "enemy"])}
        rest = self.pick(["bottom", "top", "graveyard"])
        look = {"do": "look", "amount": self.pick([1, 2, 3, 4]), "take": self.pick([0, 1, 1, 2])}
        token = {"do": "token", "amount": self.pick([1, 2, 9]), "token": self.pick(self.tokens)}
        return self.pick([look | {"rest": rest}] * 2 + [token, {"do": "discard own", "amount": 1}])

    def effect(self, effect, ability):
        when = ability["when"]
        effect = self.new_effect(when) if self.chance(0.25) else dict(effect)
        if effect.keys() & {"amount", "attack"} and self.chance(0.2):
            effect["per"] = self.count()
        if self.chance(0.1):
            effect["if"] = self.condition()
        if when != "always" and self.chance(0.15):
            effect["optional"] = True
        if effect["do"] == "grant" and self.chance(0.4):
            effect["keyword"] = "haste"
        if effect["do"] == "token" and self.game == "keeps" and self.chance(0.3):
            effect["lane"] = "this"
        if "target" in effect and self.game == "soldiers" and self.chance(0.2):
            effect["target"] = f"each {self.phrase()}"
        if "target" in effect and "of" in ability and self.chance(0.4):
            effect["target"] = "it"
        for noun in ("army", "unit", "soldier") if self.chance(0.15) else ():
            for key in effect.keys() & {"target", "find"}:
                effect[key] = effect[key].replace(noun, self.pick([f"goblin {noun}", "elf"]))
        return effect

    def make_paid(self, ability):
        if self.game == "keeps":
            ability |= {"when": "paid", "cost": self.pick([{}, {"any": 1}, {"gold": 1}])}
            ability |= {key: True for key in ("exhaust", "sacrifice") if self.chance(0.4)}
        elif self.game == "cities":
            ability["when"] = self.pick(["action", "instant action"])
        else:
            ability |= {"when": "activated", "pitch": 1}

    def add_x(self, ability, card):
        holder = card if ability["when"] == "played" else ability
        if self.game == "soldiers":
            ability[self.pick(["pitch", "supply"])] = "x"
        else:
            x = {"x": True} if self.game == "keeps" else {self.pick(["gold", "blood"]): "x"}
            holder["cost"] = holder.get("cost", {}) | x
        for effect in ability["effects"]:
            for key in effect.keys() & {"amount", "attack"}:
                effect[key] = "x" if effect[key] > 0 else "-x"

    def ability(self, ability, card):
        stays = ability["when"] not in ("played", "transpose", "always")
        if stays and self.chance(0.35):
            for key in ("pitch", "supply", "cost"):
                ability.pop(key, None)
            ability |= {"when": self.pick(EVENTS[self.game]), "of": self.phrase()}
            if self.chance(0.3):
                ability |= {"when": "played", "of": self.pick(WHOSE) + self.sort(FINDS[self.game])}
        elif ability["when"] == "attacks" and self.game == "keeps":
            ability["when"] = self.pick(["attacks", "blocks"])
        elif stays and self.chance(0.4):
            self.make_paid(ability)
        ability["effects"] = [self.effect(each, ability) for each in ability["effects"]]
        if self.chance(0.15):
            ability["if"] = self.condition()
        can_cost = ability["when"] in ("played", "paid", "activated", "action", "instant action")
        if can_cost and "of" not in ability and self.chance(0.4):
            self.add_x(ability, card)
        if ability["when"] != "always" and self.chance(0.2):
            first, *rest = ability.pop("effects")
            other = rest or [self.new_effect("")]
            ability["choose"] = [{"effects": [first]}, {"effects": other}]

    def card(self, plain):
        card = deepcopy(plain)
        card["subtypes"] = [each for each in SUBTYPES if self.chance(0.4)]
        for ability in card.get("ability", ()):
            self.ability(ability, card)
        return card


def with_new_words(data, random):
    reader, data = GAMES[data["game"]].card_reader, {**data, "subtypes": SUBTYPES}
    tokens = data.get("token") or TOKENS[data["game"]]
    adder = _Adder(random, data["game"], [token["name"] for token in tokens])
    bare = [{**token, "ability": []} for token in tokens]

    def readable(plain, is_token=False):
        """The reader finds no fault in it, and goes on to miss the decks."""
        for _ in range(30):
            made = adder.card(plain)
            others = [each for each in bare if each["name"] != made["name"]]
            parts = {"card": [made] * (not is_token), "token": others + [made] * is_token}
            try:
                reader({**data, **parts, "deck": []}, 2)
            except BadCardSet as fault:
                if str(fault).startswith('field "deck"'):
                    return made
        return plain

    def with_abilities(token):
        """Those of a card of its type."""
        noun = token.get("type", "army")
        models = [card for card in data["card"] if card["type"] in (noun, [noun])]
        made = {"ability": random.choice(models)["ability"], **token} if models else token
        return readable(made, is_token=True)

    return {**data, "card": [*map(readable, data["card"])], "token": [*map(with_abilities, tokens)]}
