"""Arranges a BattleCON duel between Ada (seat 0) and Bo (seat 1), and plays what they type."""

from dataclasses import replace

import pytest

from facedown.engines.battlecon import events, rules
from facedown.engines.battlecon.choices import AnteChoice
from facedown.engines.battlecon.fighters import KITS
from facedown.engines.battlecon.game import BattleCON
from facedown.engines.battlecon.state import Card, Kit
from facedown.engines.battlecon.stats import figures
from facedown.engines.move_text import IllegalMove, read_picks
from facedown.engines.open_table import OpenTable

NAMES = ("Ada", "Bo")

# A sparring partner with no ability, so that a test sees one card at a time.
DUMMY = Kit(
    ability=Card("Dummy"),
    styles=(Card("Plain"), Card("Fast", priority=10), Card("Slow", priority=-10)),
    base=Card("Idle", range=None, power=None, priority=-30),
    finishers=(
        Card("Uppercut", range=(1, 6), power=1, priority=4),
        Card("Haymaker", range=(1, 6), power=2, priority=4),
    ),
)
IDLE = "plain idle"  # goes second and does nothing

# With these discards a dummy holds five bases, as in a real match.
FIVE_BASES = (("fast", "idle"), ("slow", "dodge"))


def dummy_with(*styles, base=DUMMY.base):
    """A dummy that also holds cards made for one test."""
    return replace(DUMMY, styles=(*DUMMY.styles, *styles), base=base)


ARMOURED = dummy_with(Card("Padded", soak=2))


def new_match(coin=0, fighters=tuple(KITS)):
    """A match at its first question. The coin will put seat `coin` on the left."""
    return Table(BattleCON({"fighters": fighters}), coin)


def arrange(
    ada=DUMMY,
    bo=DUMMY,
    *,
    spaces=(3, 5),
    markers=(None, None),
    life=(20, 20),
    force=(2, 2),
    tokens=(None, None),
    discards=(None, None),
    finishers=(None, None),
    beat=1,
    active="Ada",
):
    """A duel at the start of a beat. Pairs are (Ada's, Bo's), and None keeps the default.

    A fighter is a name or a Kit. By default the discards are empty, so any pair can be played.
    Tokens are a list of names, or how many to keep of those that the fighter starts with.
    """
    game = BattleCON(BattleCON.default_options())
    state = game.state
    state.beat, state.active = beat - 1, NAMES.index(active)
    kits = [kit if isinstance(kit, Kit) else KITS[kit.lower()] for kit in (ada, bo)]
    state.set_fighters(*(rules.new_fighter(state, seat, kits) for seat in (0, 1)))
    for seat, me in enumerate(state.fighters):
        me.space, me.life, me.force = spaces[seat], life[seat], force[seat]
        me.marker = markers[seat] or me.marker
        if isinstance(tokens[seat], list):
            kinds = {token.name: token for token in me.token_kinds}
            me.tokens = [kinds[name] for name in tokens[seat]]
        else:
            me.tokens = me.tokens[: tokens[seat]]
        me.finisher = _card(me, finishers[seat]) if finishers[seat] else me.kit.finishers[0]
        if discards[seat]:
            me.discard_1, me.discard_2 = (
                tuple(_card(me, name) for name in pile) for pile in discards[seat]
            )
    return Table(game, coin=0)


def with_finisher(fighter, finisher, bo=DUMMY, **arranged):
    """Ada has 9 life, and just the Force to play this finisher."""
    return arrange(fighter, bo, life=(9, 20), force=(9, 0), finishers=(finisher, None), **arranged)


def _card(me, name):
    return me.card(Card(name).id)


def names(cards):
    return [card.name for card in cards]


class Table:
    def __init__(self, game, coin):
        self.game = game
        self.state = game.state
        self.open_table = OpenTable(game, lambda bounds: [coin])
        self._decision = None

    # Playing

    def play(self, *lines):
        """Type each line for whoever is asked next. In a sealed choice Ada types first."""
        for line in lines:
            decision = self.decision
            decision.set_picks(read_picks(decision, line))
            if not decision.moves:
                self._decision = None
                self.open_table.answer(decision.question.seat, decision.picks)
        return self

    def attack(self, adas, bos=IDLE, *lines, antes=("", "")):
        """Seal both attacks, make Ada's and Bo's antes, pass on the rest, then type the lines."""
        self.play(adas, bos)
        left = {seat: line for seat, line in enumerate(antes) if line}
        while self.open_table.waiting and isinstance(self.decision.question, AnteChoice):
            self.play(left.pop(self.decision.question.seat, "pass"))
            if self._decision:  # more could be anted
                self.play("done")
        assert not left
        return self.play(*lines)

    def refusal(self, line):
        """The reason that is given for an illegal line, without the suggestions after it."""
        with pytest.raises(IllegalMove) as refused:
            self.play(line)
        return str(refused.value).partition(" Nearest legal moves:")[0]

    # The pending question

    @property
    def decision(self):
        self._decision = self._decision or self.open_table.decision()
        return self._decision

    @property
    def asked(self):
        return NAMES[self.decision.question.seat]

    @property
    def prompt(self):
        return self.decision.prompt

    @property
    def offered(self):
        return self.decision.texts

    # The board

    @property
    def ada(self):
        return self.state.fighters[0]

    @property
    def bo(self):
        return self.state.fighters[1]

    @property
    def spaces(self):
        return self.ada.space, self.bo.space

    @property
    def life(self):
        return self.ada.life, self.bo.life

    @property
    def force(self):
        return self.ada.force, self.bo.force

    @property
    def tokens(self):
        return tuple(fighter["tokens"] for fighter in self.view(0)["fighters"])

    @property
    def active(self):
        return NAMES[self.state.active]

    @property
    def beat(self):
        return self.state.beat

    def figures(self, *cards):
        """The figures of Ada's attack if she revealed these cards now."""
        return figures(self.ada, tuple(_card(self.ada, name) for name in cards))

    def view(self, seat):
        return self.game.view(seat, self.open_table.secrets(seat))

    def hand(self, name):
        """The styles and bases that both players can see in a hand."""
        fighter = self.view(0)["fighters"][NAMES.index(name)]
        return fighter["styles"] + fighter["bases"]

    # What has happened since the duel was arranged

    @property
    def story(self):
        return [event.text(NAMES) for event in self.state.events]

    @property
    def hitters(self):
        return [NAMES[event.seat] for event in self._events(events.Hit)]

    @property
    def stunned(self):
        return [NAMES[event.seat] for event in self._events(events.Stunned)]

    @property
    def clashes(self):
        """The priority at which each clash happened."""
        return [event.priority for event in self._events(events.Clashed)]

    @property
    def priorities(self):
        """Ada's and Bo's priority when the active player was last settled."""
        last = self._events(events.WentFirst)[-1]
        return (last.against, last.priority) if last.seat else (last.priority, last.against)

    @property
    def result(self):
        outcome = self.open_table.outcome
        return outcome.text(NAMES) if outcome else None

    def _events(self, kind):
        return [event for event in self.state.events if isinstance(event, kind)]
