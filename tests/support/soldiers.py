"""A match of Soldiers at the open table, arranged by hand and played with typed moves."""

from dataclasses import dataclass

from facedown.engines.decision import Decision
from facedown.engines.move_text import IllegalMove
from facedown.engines.open_table import OpenTable
from facedown.engines.questions import PASS
from facedown.engines.soldiers import events
from facedown.engines.soldiers.card_set import SoldiersSet
from facedown.engines.soldiers.game import Soldiers
from facedown.engines.soldiers.stats import rank
from facedown.engines.zones import Face, Piles

from support.deck_games import (
    ME,
    THEM,
    built_in_and,
    coin_for,
    fill,
    names_in,
    refusal,
    top_card,
    whole_answer,
)

SPARE = "Forester"  # a soldier of rank 6 with no text, which fills the decks


@dataclass
class Cards:
    """Where one player's cards are when the story starts."""

    hand: tuple = ()
    arsenal: tuple = ()
    deck: tuple = (SPARE,) * 10
    survivors: tuple = ()
    fallen: tuple = ()
    vp: int = 0


class Player:
    """Call it with the lines that the player types."""

    def __init__(self, story, seat):
        self._story, self._seat = story, seat
        self._side = story.state.sides[seat]

    def __call__(self, *lines):
        for line in lines:
            self.send(*whole_answer(self.decision(), line))

    def send(self, *picks):
        """Answer without the client's advice, as a modified client could."""
        self._story.table.answer(self._seat, picks)
        self._story.pass_while_idle()

    def decision(self):
        asked = [each for each in self._story.table.waiting if each.seat == self._seat]
        assert asked, f"seat {self._seat} is not being asked:\n" + "\n".join(self._story.told)
        return Decision(asked[0], None)

    def refusal(self, line):
        return refusal(self.decision(), line, IllegalMove)

    def _hidden(self, zone):
        return names_in(self._story.table, zone)

    def piece(self, name):
        return next(piece for piece in self._side.in_play if piece.card.name == name)

    asked = property(lambda self: any(q.seat == self._seat for q in self._story.table.waiting))
    moves = property(lambda self: self.decision().texts)
    prompt = property(lambda self: self.decision().prompt)
    hand = property(lambda self: self._hidden(self._side.hand))
    deck = property(lambda self: self._hidden(self._side.deck))
    face_down = property(lambda self: self._hidden(self._side.face_down))
    front = property(lambda self: [piece and piece.card.name for piece in self._side.front])
    arsenal = property(lambda self: [piece.card.name for piece in self._side.arsenal])
    survivors = property(lambda self: [card.name for card in self._side.survivors])
    fallen = property(lambda self: [card.name for card in self._side.fallen])
    rank = property(lambda self: rank(self._side.soldier))


class Story:
    def __init__(self, game, flip, piles=None, *, idle_passes=True):
        """With `idle_passes`, a player who can only pass does so unasked, as their client does."""
        self.game, self.state, self._idle_passes = game, game.state, idle_passes
        self.table = OpenTable(game, flip, piles)
        self.me, self.they = Player(self, ME), Player(self, THEM)
        self.pass_while_idle()

    def pass_while_idle(self):
        while self._idle_passes and (
            idle := [q for q in self.table.waiting if Decision(q, None).pass_if_idle()]
        ):
            self.table.answer(idle[0].seat, (PASS,))

    def pass_on(self):
        """Both pass at every chance, until the next draft or the end of the match."""
        while (waiting := self.table.waiting) and PASS in Decision(waiting[0], None).moves:
            self.table.answer(waiting[0].seat, (PASS,))
        return self

    def draft(self, mine, theirs):
        """None is a bluff."""
        for player, name in ((self.me, mine), (self.they, theirs)):
            player(f"draft {name}" if name else "bluff")
        return self

    def events(self, kind):
        return [event for event in self.game.events if isinstance(event, kind)]

    vp = property(lambda self: tuple(side.vp for side in self.state.sides))
    outcome = property(lambda self: self.table.outcome)
    told = property(lambda self: [event.text(("Me", "They")) for event in self.game.events])
    compared = property(lambda self: [event.ranks for event in self.events(events.Compared)])


def _cards(given):
    return (
        given if isinstance(given, Cards) else Cards([given] if isinstance(given, str) else given)
    )


def new_match(priority=ME, length="standard", card_set=None):
    """A match at the choice of decks."""
    return Story(Soldiers({"format": length}, card_set), coin_for(priority))


def arsenal_phase(mine, theirs, *, priority=ME, length="standard", card_set=None, **options):
    """A match at the start of a turn. Each side is a `Cards`, or just its hand."""
    version = card_set.rules_version if card_set else 1
    game, piles = Soldiers({"format": length}, card_set, version), Piles()
    state = game.state
    state.phase, state.priority = "Arsenal", priority
    for side, cards in zip(state.sides, map(_cards, (mine, theirs)), strict=True):

        def faces(names, seat=side.seat):
            return [Face(seat, state.card_set.kinds[name]) for name in names]

        fill(piles, side, side.hand, cards.hand)
        fill(piles, side, side.deck, cards.deck)
        side.arsenal = [side.new_piece(face) for face in faces(cards.arsenal)]
        side.survivors = [state.card(face) for face in faces(cards.survivors)]
        side.graveyard = [state.card(face) for face in faces(cards.fallen)]
        side.vp = cards.vp
    return Story(game, top_card, piles, **options)


def draft_phase(mine, theirs, **options):
    return arsenal_phase(mine, theirs, **options).pass_on()


def duel(mine, theirs, **options):
    """Both have just drafted the first card of their hands."""
    return draft_phase(mine, theirs, **options).draft(_cards(mine).hand[0], _cards(theirs).hand[0])


def boost(amount, target="your soldier"):
    return {"do": "rank", "amount": amount, "target": target}


def card(name, kind, *abilities, **fields):
    return {"name": name, "type": kind, "colour": "red", "ability": list(abilities), **fields}


def core_and(*cards):
    """The built-in set with more cards."""
    return SoldiersSet(built_in_and(SoldiersSet, *cards))
