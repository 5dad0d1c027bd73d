"""A match of Cities at the open table, arranged by hand and played with typed moves."""

from functools import cache

from facedown.engines.cities import battlefield
from facedown.engines.cities.card_set import CitiesSet
from facedown.engines.cities.game import Cities
from facedown.engines.cities.stats import city_defense, current_stats
from facedown.engines.open_table import OpenTable
from facedown.engines.questions import PASS
from facedown.engines.zones import Piles

from support.deck_games import (
    ME,
    ability,
    built_in_and,
    effect,
    fill,
    names_in,
    refusal,
    top_card,
    whole_answer,
)

SPARE = "Statue"  # too dear to play. With an empty hand, a turn could end unasked.
NAMES = ("Me", "They")


def card(name, kind, *abilities, **fields):
    return {"name": name, "type": kind, "cost": {"gold": 1}, "ability": list(abilities), **fields}


def unit(name, attack, defense, *abilities, of="warrior", **fields):
    return card(name, "unit", *abilities, attack=attack, defense=defense, **{"class": of}, **fields)


def played(name, kind, *effects, **fields):
    return card(name, kind, ability("played", *effects), **fields)


def instant(name, *effects):
    return played(name, "spell", *effects, keywords=["instant"])


# Plain cards, so that a test of a rule does not depend on how the built-in ones are balanced.
PLAIN = [
    unit(SPARE, 0, 0, cost={"gold": 99}),
    unit("Footman", 2, 2),
    unit("Guard", 1, 3),
    unit("Brute", 4, 3),
    unit("Giant", 9, 9, cost={"gold": 2, "blood": 3}),
    unit("Sergeant", 1, 1, rank="officer"),
    unit("Northman", 2, 2, army="Nord", keywords=["hardy"]),
    unit("Southerner", 2, 2, army="Ilráhe"),
    unit("Mage", 1, 1, of="wizard"),
    unit("Monk", 1, 1, of="cleric"),
    unit("Sage", 1, 1, of=["wizard", "cleric"], keywords=["unique"]),
    unit(
        "Hero",
        3,
        3,
        ability("enters", effect("gain", amount=5, resource="blood")),
        keywords=["unique"],
    ),
    unit("Martyr", 1, 1, ability("killed", effect("gain", amount=1, resource="blood"))),
    unit("Ghost", 1, 1, ability("dies", effect("gain", amount=1, resource="blood"))),
    unit(
        "Sniper", 1, 1, ability("instant action", effect("strike", "target enemy unit", amount=2))
    ),
    unit(
        "Miner",
        1,
        1,
        ability("action", effect("gain", amount=1, resource="blood"), cost={"gold": 2}),
    ),
    card("Wall", "structure", defense=3),
    card(
        "Mill",
        "structure",
        ability("action", effect("gain", amount=1, resource="blood")),
        defense=1,
    ),
    card("Sunshine", "environment", ability("always", effect("boost", "each unit", attack=1))),
    card("Hail", "environment", ability("turn ends", effect("kill", "each friendly unit"))),
    card(
        "Sword",
        "modification",
        ability("always", effect("boost", "modified card", attack=2)),
        on="target unit",
    ),
    card(
        "Banner",
        "modification",
        ability("always", effect("boost", "each friendly unit", attack=1)),
        on="target unit",
    ),
    played("Spark", "spell", effect("strike", "target unit", amount=2)),
    played(
        "Twin Bolt",
        "spell",
        effect("kill", "target enemy unit"),
        effect("kill", "target enemy unit"),
    ),
    played("Wonder", "spell", effect("sack"), keywords=["unique"]),
    played("Chant", "ritual", effect("sack"), units=2),
    played("Miracle", "ritual", effect("sack"), units=2, keywords=["unique"]),
    played("Fair", "event", effect("gain", amount=1, resource="blood")),
    played("Muster", "event", effect("token", amount=2, token="Goblin")),
    played("Present", "event", effect("gift card", amount=1)),
    played("Summons", "event", effect("search", find="wizard unit")),
    played("Raze", "event", effect("destroy", "target structure")),
    played("Cede", "event", effect("gift", "target friendly structure")),
    instant("Slay", effect("kill", "target unit")),
    instant("Crush", effect("destroy", "target unit")),
    instant("Exile", effect("banish", "target unit")),
    instant("Offer", effect("sacrifice", "target friendly unit")),
    instant("Scare", effect("flee", "target unit")),
    instant("Donate", effect("gift", "target friendly unit")),
    instant("Charm", effect("take", "target enemy unit")),
    instant("Rage", effect("boost", "target unit", attack=2)),
    instant("Bless", effect("boost", "target unit", attack=2, permanently=True)),
    instant("Tire", effect("occupy", "target unit")),
    instant("Rouse", effect("unoccupy", "target unit")),
]


def set_data(*cards):
    """The built-in set and the plain cards, with more."""
    return built_in_and(CitiesSet, *PLAIN, *cards)


def core_and(*cards):
    return CitiesSet(set_data(*cards))


with_plain_cards = cache(core_and)


def arrange(city, slots):
    """Each square has a name or a list. "Footman+Sword" is modified, and "x Footman" a corpse."""
    card_set = city.state.card_set
    named = {each.name: each for each in (*card_set.cards, *card_set.tokens.values())}
    for square, names in slots.items():
        for name in [names] if isinstance(names, str) else names:
            bearer, *modifications = name.removeprefix("x ").split("+")
            piece = battlefield.put_in_play(city, city, named[bearer], city.slots[square])
            piece.new = False
            for each in modifications:
                battlefield.put_in_play(city, city, named[each], piece)
            if name.startswith("x "):
                battlefield.kill(piece)
    city.state.waiting.clear()


def deal(piles, city, hand, deck):
    fill(piles, city, city.hand, hand)
    fill(piles, city, city.deck, deck)


class Side:
    """What a test reads of one player."""

    def __init__(self, table, city):
        self._table, self.city = table, city

    def at(self, square):
        return [piece.card.name for piece in self.city.slots[square].cards]

    def corpses(self, square):
        return [piece.card.name for piece in self.city.slots[square].corpses]

    def stats(self, square):
        return current_stats(self.city.slots[square])

    def occupied(self, square):
        return not self.city.slots[square].is_ready

    def _hidden(self, zone):
        return [name for name in names_in(self._table, zone) if name != SPARE]

    hand = property(lambda self: self._hidden(self.city.hand))
    deck = property(lambda self: self._hidden(self.city.deck))
    graveyard = property(lambda self: [card.name for card in self.city.graveyard])
    banished = property(lambda self: [card.name for card in self.city.banished])
    standing = property(lambda self: [piece.card.name for piece in self.city.cards])
    lives = property(lambda self: self.city.lives)
    gold = property(lambda self: self.city.treasury["gold"])
    blood = property(lambda self: self.city.treasury["blood"])
    defense = property(lambda self: city_defense(self.city))


class Table(OpenTable):
    idle_passes = True  # a player who can only pass does so unasked, as their client does

    def __init__(self, game, flip=top_card, piles=None):
        super().__init__(game, flip, piles)
        self.state = game.state
        self.me, self.they = (Side(self, city) for city in game.state.sides)

    def play(self, *lines):
        """Each line is typed by whoever is asked."""
        for line in lines:
            self.answer(self.asked, whole_answer(self.decision(), line))
            while self.idle_passes and self.waiting and self.decision().pass_if_idle():
                self.answer(self.asked, (PASS,))
        return self

    def next_turn(self, turns=1):
        """To the next action phase, with every window passed and gold collected."""
        for _ in range(turns):
            self.play("end")
            while self.waiting[0].window:
                self.play("pass")
            self.play("collect gold")
        return self

    def refusal(self, line):
        return refusal(self.decision(), line)

    asked = property(lambda self: self.waiting[0].seat)
    moves = property(lambda self: self.decision().texts)
    prompt = property(lambda self: self.decision().prompt)
    told = property(lambda self: [event.text(NAMES) for event in self.game.events])


def cities_table(
    mine=(),
    theirs=(),
    *,
    hand=(),
    their_hand=(),
    deck=("Footman",) * 10,
    their_deck=("Footman",) * 10,
    gold=10,
    blood=10,
    lives=(5, 5),
    card_set=None,
):
    """My action phase, in turn 1. Both players have that much gold and blood."""
    card_set = card_set or with_plain_cards()
    game, piles = Cities({}, card_set, card_set.rules_version), Piles()
    me, they = game.state.sides
    hand = [*hand, SPARE] if len(hand) < 7 else hand
    game.state.phase, (me.lives, they.lives) = "Draw", lives
    for city, slots, cards in ((me, mine, (hand, deck)), (they, theirs, (their_hand, their_deck))):
        arrange(city, dict(slots))
        deal(piles, city, *cards)
    table = Table(game, piles=piles).play("collect gold")
    for city in (me, they):
        city.treasury.update(gold=gold, blood=blood)
    return table


_NORD = {
    "a4": ["Jarl", "Huscarl+Ancestral Axe", "Fjord Raider"], "b4": "Ice Bear+Plate Armour",
    "c4": "Holmgang Champion", "d4": ["Free Captain", "Sellsword", "Militia"],
    "a3": ["King Torvald+Plate Armour", "Huscarl", "Fjord Raider"], "b3": "Ice Bear",
    "c3": "Holmgang Champion+Ancestral Axe", "d3": "Hill Troll",
    "a2": ["Jarl", "Shieldbearer", "Shieldbearer"], "b2": "Rune Seer", "c2": "Gravedigger",
    "d2": ["Jarl", "Militia", "x Sellsword"], "a1": "Rune Seer", "b1": "Hedge Wizard",
    "c1": "Shieldbearer", "d1": "x Huscarl",
    "e1": "Iron Gate", "e2": "Iron Gate", "e3": "Iron Gate", "e4": "Blizzard", "e5": "Market",
    "e6": "Stockade", "e7": "Stockade", "e8": "Trade Road",
}  # fmt: skip
_ELVES = {
    "a4": ["Treant+Plate Armour", "Seedling", "Seedling", "Seedling"], "b4": "Elven Archer",
    "c4": ["Free Captain", "Woodland Ranger", "Sellsword"], "d4": "Hill Troll+Plate Armour",
    "a3": ["Treant", "Seedling", "Seedling"], "b3": "Woodland Ranger", "c3": "Elven Archer",
    "d3": "x Gnome Gardener", "a2": ["Bramble Warden", "Seedling", "Seedling"],
    "b2": ["Queen Ysolde+Plate Armour", "Druid", "Druid"], "c2": "Elven Archer",
    "d2": ["Bramble Warden", "Seedling", "x Seedling"], "a1": "Gnome Gardener", "b1": "Militia",
    "c1": "Hedge Wizard", "d1": "Gravedigger",
    "e1": "Mother Tree", "e2": "Overgrowth", "e3": "Overgrowth", "e4": "Overgrowth",
    "e5": "Stockade", "e6": "Stockade", "e7": "Market", "e8": "Market",
}  # fmt: skip
_HANDS = (
    [
        "Frost Ward",
        "Funeral Pyre",
        "Ancestral Axe",
        "Fjord Raider",
        "Fireball",
        "Dispel",
        "Militia",
    ],
    ["Sprout", "Entangle", "Wrath of the Wood", "Spring Rite", "Treant", "Fireball", "Druid"],
)


def fullest_table(flip=top_card, active=ME):
    """All 48 slots taken, with full hands, as a turn begins. Each player has one turn left."""
    game, piles = Cities({}), Piles()
    state = game.state
    state.phase, state.turn, state.active = "Draw", 78, state.sides[active]
    armies = ("Nord", "Elven Realm")
    for city, army, slots, hand in zip(state.sides, armies, (_NORD, _ELVES), _HANDS, strict=True):
        city.army = army
        city.treasury.update(gold=10, blood=10)
        arrange(city, slots)
        deal(piles, city, hand, ["Scouting Party", "Change of Season", "Sellsword"] * 2)
    return Table(game, flip, piles)
