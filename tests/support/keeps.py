"""A match of Keeps at the open table, arranged by hand and played with typed moves.

A piece is written as its name and then any of: @2 for its lane, -3 for its damage, ~ if it is
exhausted, and * for a Keep that is active.
"""

import re

from facedown.cli.play.auto_pass import AutoPass
from facedown.engines.keeps.card_set import KeepsSet
from facedown.engines.keeps.game import Keeps
from facedown.engines.keeps.mana import LETTERS, TOKEN
from facedown.engines.keeps.state import KEEP_HEALTH, Army
from facedown.engines.keeps.stats import refresh
from facedown.engines.move_text import read_picks
from facedown.engines.open_table import OpenTable, seeded_coins
from facedown.engines.zones import Piles

from support.deck_games import (
    ME,
    ability,
    built_in_and,
    coin_for,
    fill,
    names_in,
    refusal,
    top_card,
)

PLENTY = "WPLFKG" * 4
KEEPS = ("Armoury", "Treasury", "Great Library")


def army(name, attack, health, *keywords, **fields):
    stats = {"attack": attack, "health": health, "keywords": list(keywords)}
    return {"name": name, "type": "army", "colour": "gold", "cost": {"any": 1}, **stats, **fields}


def spell(name, kind, *effects, **fields):
    card = {"name": name, "type": kind, "colour": "gold", "cost": {"any": 1}}
    return {**card, "ability": [ability("played", *effects)], **fields}


def core_and(*cards):
    return built_in_and(KeepsSet, *cards)


# Plain cards for the tests of the rules, which a change of balance then leaves alone.
SET = KeepsSet(
    core_and(
        army("Boulder", 0, 1, cost={"any": 12, "gold": 12}),  # fills the decks
        army("Grunt", 2, 2),
        army("Ogre", 4, 6),
        army("Hawk", 2, 2, "flying"),
        army("Archer", 1, 3, "reach"),
        army("Fence", 1, 9, "wall"),
        army("Runner", 2, 2, "haste"),
        army("Ghoul", 2, 2, "rebirth"),
        army("Oak", 1, 2, barkskin=2),
        army("Martyr", 1, 1, ability=[ability("dies", {"do": "draw", "amount": 1})]),
        spell("Pike", "tactic", {"do": "equip", "target": "target army", "attack": 1, "health": 2}),
        spell("Sow", "tactic", {"do": "cultivate", "amount": 2}),
        spell("Loot", "tactic", {"do": "mana", "amount": 3, "colour": "lands"}),
        spell("Quake", "tactic", {"do": "damage", "amount": 5, "target": "each keep"}),
        spell("Slay", "reaction", {"do": "destroy", "target": "target army"}),
        spell("Ambush", "reaction", {"do": "destroy", "target": "target exhausted army"}),
        spell("Rouse", "reaction", {"do": "ready", "target": "target army"}),
        spell("Shell", "reaction", {"do": "damage", "amount": 5, "target": "target enemy keep"}),
        spell("Brace", "reaction", {"do": "boost", "target": "target army", "health": 3}),
        spell(
            "Swap Blows",
            "tactic",
            {"do": "damage", "amount": 1, "target": "target friendly army"},
            {"do": "damage", "amount": 1, "target": "target enemy army"},
        ),
    )
)


def plain_and(*cards, **top):
    """The plain cards with more, which may use the words of rules version 2."""
    return KeepsSet({**SET.data, "card": [*SET.data["card"], *cards], **top}, 2)


def _read(spec):
    name, marks = re.fullmatch(r"(.*?)((?: (?:@\d|-\d+|~|\*))*)", spec).groups()
    lane, damage = (re.search(rf"{sign}(\d+)", marks) for sign in "@-")
    return name, int(lane[1]) if lane else 1, int(damage[1]) if damage else 0, marks


class Table:
    """Lines go to whoever is asked. Windows are passed as a player's client would pass them."""

    def __init__(self, game, flip, piles=None, stops="usual"):
        self.game, self.state, self._stops = game, game.state, AutoPass(stops)
        self.open = OpenTable(game, flip, piles)
        self._next()

    def _next(self):
        self.decision = None
        while self.open.waiting:
            self.decision = decision = self.open.decision()
            if not self._stops.passes(self.game, decision):
                return
            self.open.answer(decision.question.seat, decision.picks)

    def play(self, *lines):
        for line in lines:
            self.decision.set_picks(read_picks(self.decision, line))
            if not self.decision.moves:
                self.send(*self.decision.picks)
        return self

    def send(self, *picks):
        """Answer without the client's advice, as a modified client could."""
        self.open.answer(self.asked, picks)
        self._next()

    def until(self, turn, phase=None):
        """Nobody does anything until someone is asked in that turn, or that phase of it."""
        while self.open.waiting and not (
            self.state.turn >= turn and phase in (None, self.state.phase)
        ):
            self.play("pass")
        return self

    def build(self, *lines):
        return self.until(self.state.turn, "Build").play(*lines)

    def refusal(self, line):
        return refusal(self.decision, line)

    def army(self, name, seat=None):
        sides = self.state.sides if seat is None else [self.state.sides[seat]]
        (found,) = [each for side in sides for each in side.armies if each.card.name == name]
        return found

    def stats(self, name, seat=None):
        """As the board gives them: 3/4-1."""
        army = self.army(name, seat)
        return f"{army.attack}/{army.health}" + f"-{army.damage}" * bool(army.damage)

    def armies(self, seat):
        return [each.card.name for each in self.state.sides[seat].armies]

    def keeps(self, seat):
        return [keep.left for keep in self.state.sides[seat].keeps]

    def graveyard(self, seat):
        return [card.name for card in self.state.sides[seat].graveyard]

    def resources(self, seat):
        return [card.name for card in self.state.sides[seat].resources]

    def mana(self, seat):
        return letters(self.state.sides[seat].mana)

    def hand(self, seat):
        return sorted(names_in(self.open, self.state.sides[seat].hand))

    asked = property(lambda self: self.decision.question.seat)
    moves = property(lambda self: self.decision.texts)
    prompt = property(lambda self: self.decision.prompt)
    outcome = property(lambda self: self.open.outcome)
    told = property(lambda self: " ".join(e.text(("Ada", "Bo")) for e in self.game.events))


def letters(mana):
    return "".join(letter * amount for letter, amount in zip(LETTERS, mana, strict=True))


def pool(text):
    return tuple(text.count(letter) for letter in LETTERS)


def _arrange(side, piles, armies, hand, deck, keeps, mana, graveyard):
    state = side.state

    def card(name):
        return state.cards[state.card_set.kinds[name]]

    for name, lane, damage, marks in map(_read, armies):
        side.armies.append(piece := Army(side, card(name), lane, state.new_id()))
        piece.damage, piece.exhausted = damage, "~" in marks
    down = []
    specs = [*keeps, *[name for name in KEEPS if name not in [_read(k)[0] for k in keeps]]]
    for keep, (name, _, damage, marks) in zip(side.keeps, map(_read, specs), strict=False):
        keep.damage, keep.gone = damage, damage >= KEEP_HEALTH
        if keep.gone or "*" in marks:
            keep.card = card(name)
        else:
            down.append(name)
    for zone, names in ((side.hand, hand), (side.deck, deck), (side.face_down, down)):
        fill(piles, side, zone, names)
    side.mana, side.graveyard = pool(mana), [*map(card, graveyard)]
    for colour, count in enumerate(side.mana[:TOKEN]):
        side.resources += [next(each for each in state.cards if each.colour == colour)] * count


def keeps_table(mine=(), theirs=(), *, card_set=SET, stops="usual", **more):
    """My turn 1, after the draw. Each of `more` is mine, or theirs if it starts with `their_`."""
    game, piles = Keeps({}, card_set, card_set.rules_version), Piles()
    filler = ["Boulder"] * 20
    usual = {"hand": (), "deck": filler, "keeps": (), "mana": PLENTY, "graveyard": ()}
    for side, armies, whose in zip(game.state.sides, (mine, theirs), ("", "their_"), strict=True):
        _arrange(side, piles, armies, **{k: more.pop(whose + k, v) for k, v in usual.items()})
    assert not more
    game.state.phase = "Draw"
    refresh(game.state)
    return Table(game, top_card, piles, stops)


def new_match(first=ME):
    """At the choice of decks."""
    return Table(Keeps({}), coin_for(first))


def each_decision(game, random, bots=None, decks=()):
    """Plays a match, stopping before every pick with the open table and the decision."""
    table = OpenTable(game, seeded_coins(random))
    for seat, deck in enumerate(decks):
        table.answer(seat, game.decks()[deck])
    while table.waiting:
        decision = table.decision()
        seat = decision.question.seat
        while decision.moves:
            yield table, decision
            decision.pick(
                bots[seat].pick(game, decision) if bots else random.choice(decision.moves)
            )
        table.answer(seat, decision.picks)
