"""Matches to replay, with hostile names and cards, and the homes that played them."""

import copy
from contextlib import closing
from functools import cache
from string import ascii_uppercase

from facedown.engines.catalog import GAMES
from facedown.engines.deckgames.events import Looked
from facedown.engines.keeps.card_set import KeepsSet
from facedown.p2p.storage.home import Home
from facedown.p2p.storage.journal import Journal, journal_path
from facedown.protocol.header import Terms

from support.deck_games import effect
from support.keeps import spell
from support.pair import Pair, quick_terms
from support.random_sets import set_data

NAMES = ("</script><img src=x onerror=a()>", "<!--<script>\"'&lt;${x}$y\x1b[2J\u202e")
CARD = "<i>&amp;"  # ends the name of every card but a BattleCON fighter's
STEPS = 70  # after which a match is resigned, unless it is over


def _renamed(data, names):
    if isinstance(data, dict):
        return {names.get(key, key): _renamed(value, names) for key, value in data.items()}
    if isinstance(data, list | tuple):
        return [_renamed(each, names) for each in data]
    return names.get(data, data) if isinstance(data, str) else data


def _hostile_terms(name):
    game = quick_terms(name).new_game()
    if not (game.card_set and game.has_play):
        return quick_terms(name)
    data = copy.deepcopy(dict(game.card_set.data))
    names = {card["name"]: f"{card['name']} {CARD}" for card in data["card"]}
    names |= {"red": "black", "black": "red"}  # the colour that is most easily lost
    options = game.default_options() | dict(zip(["format"], game.formats, strict=False))
    return Terms.of(GAMES[name](options, game.card_reader(_renamed(data, names))), options, "off")


class Remembered(Pair):
    """Notes what each seat signed, and what the guest's own client showed after each step."""

    def __init__(self, *arguments):
        super().__init__(*arguments)
        self.signed, self.views = ([], []), {}

    def send(self, seat, signed):
        self.signed[seat].append(signed)
        return super().send(seat, signed)

    def note(self, referee):
        view = self.referees[1].game.view(1, self.signers[1].secrets)
        self.views.setdefault(len(referee.steps), view)
        return len(referee.steps) >= STEPS

    def save_journal(self, seat, without_last=0):
        path = journal_path(Home.default(), self.header.match, seat)
        hellos = [record.encode() for record in self.header.records]
        Journal.create(
            path, {"seat": seat, "hellos": hellos, "secret": b"", "log": b"x", "started": 0}
        )
        own = self.signed[seat][: -without_last or None]
        with closing(Journal(path)) as journal:
            journal.append([{"record": s.record.encode(), "openings": s.openings} for s in own])


@cache
def played(game):
    """Shared between tests: read it and do not change it."""
    pair = Remembered(1, _hostile_terms(game), NAMES)
    pair.play(until=pair.note)
    pair.resign(0)
    return pair.play()


@cache
def with_new_abilities():
    """Keeps, until the guest plays a Tactic that costs X, makes tokens and looks at cards."""
    does = [effect("mana", amount=1, colour="gold"), effect("token", amount="x", token="Imp")]
    does.append(effect("look", amount=3, take=1))
    cards = [spell(f"Rite {n}", "tactic", *does, cost={"x": True}) for n in ascii_uppercase[:14]]
    keeps = [{"name": f"Fort {n}", "type": "keep", "colour": "gold", "cost": {}} for n in "ABC"]
    counts = {card["name"]: 3 for card in cards} | {keep["name"]: 1 for keep in keeps}
    cards += [*keeps, spell("Wait", "reaction", effect("draw", amount=1), cost={})]  # for windows
    imp = {"name": "Imp", "colour": "gold", "attack": 1, "health": 1}
    data = set_data("keeps", cards, "Only", counts, token=[imp])
    game = GAMES["keeps"]({}, KeepsSet(data, 2), 2)
    pair = Remembered(1, Terms.of(game, {}, "off"))
    pair.play(until=lambda referee: Looked(1, 1, "on the bottom") in referee.game.events)
    pair.resign(0)
    return pair.play()


@cache
def with_attachment(game):
    """The log of a match that is resigned once an army is equipped, or a unit modified."""
    seed, is_attached = {
        "keeps": (3, lambda side: any(army.equipment for army in side.armies)),
        "cities": (0, lambda side: side.modifications),
    }[game]
    pair = Pair(seed, quick_terms(game))
    pair.play(until=lambda referee: any(map(is_attached, referee.game.state.sides)))
    pair.resign(0)
    return pair.play().log()
