"""One player's counters, finisher and discards, in as much detail as the window has room for."""

from dataclasses import replace
from enum import IntEnum
from functools import cached_property

from facedown.cli.games.battlecon import faces
from facedown.cli.scene import parts
from facedown.cli.scene.parts import Mark, pips
from facedown.cli.terminal.canvas import shortened
from facedown.cli.terminal.styled import Line
from facedown.cli.view.scene_builder import SceneBuilder
from facedown.engines.battlecon.state import MAX_FORCE, Fighter
from facedown.engines.battlecon.tokens import token_count
from facedown.engines.wording import counted

Items = list[Line | parts.Card]  # of a strip
_SHORT_ANTES = 12  # characters, for which there is always room beside the opponent's name


class Room(IntEnum):
    """From the roomiest to the barest. The first that fits the window is used."""

    CARDS = 0  # both hands as cards
    ROWS = 1  # a row for each card
    OWN_ROWS = 2  # the opponent's Switch and shared bases are only named
    WIDE = 3  # the pane shrinks to a corner, so that the opponent's text has the whole width
    TERSE = 4  # tokens and discards are left to the inspector
    STYLE_ROWS = 5  # so is the opponent's own base
    BARE = 6  # so are long effects of revealed attacks, and the kinds of tokens


class Side:
    """Nothing here depends on what is being tried, so it is made once for a position."""

    def __init__(self, builder: SceneBuilder, me: Fighter) -> None:
        self.me, self.is_near = me, me.seat == builder.seat
        self.colour, self.who = builder.colour(me.seat), builder.board.who(me.seat)
        whose = builder.board.whose(me.seat)
        self.whose = f"{whose[0].upper()}{whose[1:]}"
        self.is_mirror = me.kit is me.opponent.kit
        self.fighter = faces.fighter(me, self.colour, self.who)
        self.marker = faces.marker(me, self.colour, self.whose)
        self.finisher = faces.finisher(me)
        self.states = (Mark("stunned", "S", "death"),) * me.attack.stunned
        self.states += (Mark("dodging", "D", "teal"),) * me.attack.dodging
        standing = replace(self.fighter, key=("standing", me.seat), text="", is_counter=True)
        self.piece = replace(standing, marks=self.states)
        name = self.who if self.is_mirror else me.kit.name
        self.small_piece = replace(standing, name=name, figures="", bar=None)
        self._counters: dict[Room, Items] = {}

    def counters(self, room: Room) -> Items:
        if room not in self._counters:
            self._counters[room] = self._new_counters(room)
        return self._counters[room]

    def _new_counters(self, room: Room) -> Items:
        me, is_bare, is_terse = self.me, room == Room.BARE, room >= Room.TERSE
        who = shortened(self.who, 4) if is_bare and self.is_near else self.who
        items: Items = [[(f"on-{self.colour} move", f" {who} ")], self.fighter, faces.force(me)]
        if room < Room.WIDE and len(me.tokens) <= 4:
            items.append(pips(me.force, MAX_FORCE, "purple"))
        tokens = faces.supply(me, is_terse=is_terse)
        items += [faces.all_tokens(me, me.tokens)] if is_bare and tokens[1:] else tokens
        is_on_its_space = room < Room.WIDE and me.marker and not self.is_mirror
        is_crowded = tokens and (is_bare or (is_terse and me.attack.antes))
        if me.kit.marker and not is_on_its_space and not is_crowded:
            place = f"on {me.marker}" if me.marker else "unplaced"
            items.append(replace(self.marker, figures=place, in_full=self.marker))
        if not me.attack.cards and (me.attack.antes or me.attack.priority):
            items.append(self._antes(is_terse=is_terse))
        return items

    def _antes(self, *, is_terse: bool) -> parts.Card:
        """What is known of an attack before it is revealed."""
        attack, kit = self.me.attack, self.me.kit
        kinds, bonus = dict.fromkeys(attack.antes), f"{attack.priority:+}"
        names = [token_count(token, attack.antes) for token in kinds]
        lines = [f"{token.name}: {faces.token(token, None, kit).text}" for token in kinds]
        if attack.priority:
            names.append(f"{bonus} priority")
            lines.append(f"{bonus} priority this beat, from the last.")
        name, listed = "anted" if kinds else "has", ", ".join(names)
        if is_terse and (self.is_near or len(listed) > _SHORT_ANTES):
            name, listed = (name, str(len(attack.antes))) if kinds else ("pri", bonus)
        full = parts.Card(("antes", self.me.seat), "Antes", "gold", text="\n".join(lines))
        return replace(full, name=name, figures=listed, is_counter=True, in_full=full)

    def discards(self, room: Room) -> Items:
        is_beside_pane = room == Room.WIDE and self.is_near
        return [self._all_discards] if room >= Room.TERSE or is_beside_pane else self._each_discard

    @cached_property
    def put_away(self) -> parts.Card:
        """The hand, the finisher and the discards as one, while an attack has their place."""
        finisher = f"Finisher: {self.finisher.name}." * bool(self.me.finisher)
        backs = [
            f"Back {when}: {', '.join(card.name for card in pile)}."
            for when, pile in self._piles.items()
        ]
        return replace(faces.hand(self.me), facts=tuple(filter(None, [finisher, *backs])))

    @cached_property
    def _piles(self) -> dict[str, list[parts.Card]]:
        """By when each returns, the sooner first."""
        me, piles = self.me, {}
        for number, when, pile in ((2, "next beat", me.discard_2), (1, "in two", me.discard_1)):
            facts = [f"In discard {number}: back {when}."]
            piles[when] = [faces.marked(faces.whole(me.kit, me.seat, c), facts=facts) for c in pile]
        return {when: cards for when, cards in piles.items() if cards}

    @cached_property
    def _each_discard(self) -> Items:
        items: Items = []
        for when, pile in self._piles.items():
            items += [[("faint flavour", f"{' ' if items else 'back '}{when}")], *pile]
        return items

    @cached_property
    def _all_discards(self) -> parts.Card:
        lines = []
        for when, pile in self._piles.items():
            lines += [f"Back {when}:", *(f"{c.name}. {' '.join(c.text.split())}" for c in pile)]
        key, text = ("discards", self.me.seat), "\n".join(lines)
        name = counted(sum(map(len, self._piles.values())), "discard")
        return parts.Card(key, name, text=text, is_counter=True)
