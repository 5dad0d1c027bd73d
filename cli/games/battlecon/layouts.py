"""Arranges a duel for windows of each size: a player's things, the seven spaces, the other's."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from facedown.cli.games.battlecon import beat, faces
from facedown.cli.scene import parts
from facedown.cli.scene.parts import (
    Box,
    Columns,
    Key,
    Listing,
    Mark,
    Pane,
    Part,
    Rows,
    Strip,
    Text,
    Zone,
    pips,
)
from facedown.cli.terminal.styled import Line
from facedown.cli.view.scene_builder import SceneBuilder
from facedown.engines.battlecon.shared_cards import BASES, SWITCH
from facedown.engines.battlecon.state import MAX_FORCE, SPACES, Card, Fighter
from facedown.engines.battlecon.stats import Figures, attack_name
from facedown.engines.battlecon.tokens import token_count

# From the roomiest. Each gives up something that the one before it has.
CARDS, ROWS, OWN_ROWS, UNFRAMED, TERSE, STYLE_ROWS, BARE = range(7)
_LEAST = {CARDS: (170, 46), ROWS: (110, 38), OWN_ROWS: (110, 29)}


def space_key(space: int) -> Key:
    return "space", space


@dataclass
class Plans:
    """What the seat is trying, or has sealed, to be marked on the table."""

    changed: dict[Key, parts.Card] = field(default_factory=dict)  # in place of a card's whole face
    figures: dict[Key, str] = field(default_factory=dict)  # in place of a card's columns
    style: Card | None = None  # with which the bases' figures are given
    notes: dict[int, Mark] = field(default_factory=dict)  # on spaces
    ghosts: dict[int, str] = field(default_factory=dict)  # who would stand there
    sealed: tuple[Card, ...] = ()
    sealed_figures: Figures | None = None
    sealed_marks: tuple[Mark, ...] = ()
    offers: Sequence[parts.Card] = ()  # tokens to choose among


class _Fought(NamedTuple):
    cards: tuple[Card, ...]
    figures: Figures
    marks: Sequence[Mark]


class Layouts:
    def __init__(self, builder: SceneBuilder, moment: beat.Moment, plans: Plans) -> None:
        self._board, self._colour = builder.board, builder.colour
        self._moment, self._plans = moment, plans
        self._me = moment.state.fighters[builder.seat]
        self._made: dict[object, Strip] = {}

    def all(self) -> list[Part]:
        if not self._moment.state.beat:
            return [self._set_up(room) for room in (CARDS, ROWS, UNFRAMED)]
        return [self._duel(room) for room in range(BARE + 1)]

    def _duel(self, room: int) -> Rows:
        me, other = self._me, self._me.opponent
        above = [self._strip(other, room), self._their_hand(room), self._spaces(room)]
        above.append(self._strip(me, room))
        if room < UNFRAMED:
            return Rows([*above, self._below(room)], *_LEAST[room])
        return Rows([*above, Columns([self._below(room), Pane()])])

    def _set_up(self, room: int) -> Rows:
        def hand(me: Fighter) -> Part:
            groups = (me.styles, (*me.bases, *me.kit.finishers))
            if room == CARDS:
                tall = 8 if me is self._me else 7
                zones = [self._zone(me, cards, tall) for cards in (me.styles, me.bases)]
                return Rows([*zones, self._zone(me, me.kit.finishers, tall)])
            return self._framed(me, "cards", Rows(self._listings(me, groups)), room)

        me, other = self._me, self._me.opponent
        own = (*other.kit.styles, other.kit.base, *other.kit.finishers)
        if room == CARDS:
            theirs: Part = self._zone(other, own, 9)
        elif room == ROWS:
            theirs = self._framed(other, "own cards", Rows(self._listings(other, [own])), room)
        else:
            theirs = Strip(self._chips(other, own))
        least = (170, 46) if room == CARDS else (110, 31)
        return Rows([self._strip(other, room), theirs, self._strip(me, room), hand(me)], *least)

    # A player's name and counters.

    def _strip(self, me: Fighter, room: int) -> Strip:
        room = CARDS if room < UNFRAMED else TERSE if room == STYLE_ROWS else room
        if (me, room) not in self._made:
            self._made[me, room] = self._new_strip(me, room)
        return self._made[me, room]

    def _new_strip(self, me: Fighter, room: int) -> Strip:
        colour, who = self._colour(me.seat), self._board.who(me.seat)
        fighter = faces.fighter(me, colour, who)
        left: list[Line | parts.Card] = [[(f"on-{colour} move", f" {who} ")]]
        left += [replace(fighter, bar=None) if room == BARE else fighter, faces.force(me)]
        left += [pips(me.force, MAX_FORCE, "purple")] * (room == CARDS and not me.tokens[4:])
        left += faces.supply(me, is_terse=room >= TERSE)
        if me.kit.marker and (room >= UNFRAMED or not me.marker):
            marker = faces.marker(me, colour, self._board.whose(me.seat))
            place = f"on {me.marker}" if me.marker else "unplaced"
            left.append(replace(marker, figures=place, in_full=marker))
        if not me.attack.cards and (antes := self._antes(me, is_terse=room >= TERSE)):
            left.append(antes)
        has_rest = room >= TERSE and me is self._me and bool(me.state.beat)
        return Strip(left, self._rest(me, room) * has_rest)

    def _antes(self, me: Fighter, *, is_terse: bool) -> parts.Card | None:
        """What is known of an attack before it is revealed."""
        attack, kinds = me.attack, dict.fromkeys(me.attack.antes)
        names = [token_count(token, attack.antes) for token in kinds]
        lines = [f"{t.name}: {faces.token(t, None, me.kit).text}" for t in kinds]
        if attack.priority:
            names.append(f"{attack.priority:+} priority")
            lines.append(f"{attack.priority:+} priority this beat, from the last.")
        if not names:
            return None
        listed = str(len(attack.antes) or names[0]) if is_terse else ", ".join(names)
        name, key = "anted" if kinds else "has", ("antes", me.seat)
        full = parts.Card(key, "Antes and bonuses", "gold", text="\n".join(lines))
        return parts.Card(key, name, "gold", figures=listed, in_full=full)

    def _rest(self, me: Fighter, room: int) -> list[Line | parts.Card]:
        """The finisher and the discards."""
        finisher = faces.finisher(me)
        finisher = self._plans.changed.get(finisher.key, finisher)
        if room >= TERSE:
            ready = tuple(mark for mark in finisher.marks if mark.short)
            name, full = "finisher" if me.finisher else "no finisher", finisher.in_full or finisher
            return [replace(finisher, name=name, marks=ready, in_full=full), faces.all_discards(me)]
        items: list[Line | parts.Card] = [finisher]
        for when, pile in faces.discards(me):
            items += [[("faint flavour", f"{when}:")], *pile]
        return items

    # Hands.

    def _whole(self, me: Fighter, card: Card) -> parts.Card:
        face = faces.whole(me.kit, me.seat, card)
        return self._plans.changed.get(face.key, face)

    def _row(self, me: Fighter, card: Card) -> parts.Card:
        row, plans = faces.row(me.kit, me.seat, card), self._plans
        if changed := plans.changed.get(row.key):
            numbers = plans.figures.get(row.key, row.figures)
            return replace(row, figures=numbers, marks=changed.marks, in_full=changed.in_full)
        return row

    def _chips(self, me: Fighter, cards: Sequence[Card]) -> list[Line | parts.Card]:
        return [faces.whole(me.kit, me.seat, card) for card in cards]

    def _zone(self, me: Fighter, cards: Sequence[Card], tallest: int) -> Zone:
        shown = [self._whole(me, card) for card in cards]
        return Zone((me.seat, *cards[:1]), shown, slots=5, tallest=tallest)

    def _listings(
        self, me: Fighter, groups: Sequence[Sequence[Card]], *, has_heading: bool = True
    ) -> list[Part]:
        widest = max((len(card.name) for cards in groups for card in cards), default=0)
        style = self._plans.style if me is self._me else None
        listings: list[Part] = []
        for cards in filter(None, groups):
            heading = faces.HEADING * (has_heading and (not listings or me is self._me))
            if heading and style and cards[0] in me.bases:
                heading += f" with {style.name}"
            rows = [self._row(me, card) for card in cards]
            listings.append(Listing((me.seat, cards[0]), rows, heading, name_width=widest))
        return listings

    def _framed(self, me: Fighter, what: str, content: Part, room: int) -> Part:
        whose = self._board.whose(me.seat)
        title = f"{whose[0].upper()}{whose[1:]} {what}"
        return Box(title, content, style=self._colour(me.seat)) if room < UNFRAMED else content

    def _hand(self, me: Fighter, room: int, listed: Sequence[Card] | None = None) -> Part:
        """Cards that are not `listed` with their text are only named."""
        groups = [me.in_hand(me.styles), me.in_hand(me.bases)]
        named = [card for cards in groups for card in cards if listed is not None]
        named = [card for card in named if card not in (listed or ())]
        groups = [[card for card in cards if card not in named] for cards in groups]
        if room == CARDS:
            tallest = 9 if me is self._me else 7
            rows: list[Part] = [self._zone(me, cards, tallest) for cards in groups if cards]
        else:
            rows = self._listings(me, groups)
        rest = [] if room >= TERSE and me is self._me else self._rest(me, room)
        if room >= TERSE:
            rows += [Strip(self._chips(me, named), rest)] * bool(named or rest)
        else:
            rows += [Strip(self._chips(me, named))] * bool(named) + [Strip(rest[:1], rest[1:])]
        return self._framed(me, "hand", Rows(rows), room)

    def _their_hand(self, room: int) -> Part:
        other = self._me.opponent
        if room < OWN_ROWS:
            return self._hand(other, room)
        if room >= UNFRAMED and other.attack.cards:
            return self._hand(other, room, ())
        own = [card for card in (*other.styles, *other.bases) if card not in (SWITCH, *BASES)]
        return self._hand(other, room, other.kit.styles if room >= STYLE_ROWS else own)

    # The seven spaces.

    def _spaces(self, room: int) -> Columns:
        return Columns([self._space(space, room) for space in SPACES])

    def _space(self, space: int, room: int) -> Box:
        fighters, plans = (self._me.opponent, self._me), self._plans
        cards = [self._standing(me, room) for me in fighters if me.space == space]
        markers = [
            faces.marker(me, self._colour(me.seat), self._board.whose(me.seat))
            for me in fighters
            if me.marker == space
        ]
        note, empty = plans.notes.get(space), Line()
        if space in plans.ghosts:
            empty = [("option flavour", plans.ghosts[space])]
        elif note:
            empty = [(note.style, note.short)]
        title, style = (f"{space} {note.word}", note.style) if note else (str(space), "faint")
        rows = [Zone(space_key(space), cards, tallest=5 if room == CARDS else 1, empty=empty)]
        foot: Line = []
        if room >= UNFRAMED:
            for marker in markers:
                name = marker.name[: 4 if markers[1:] else None]
                foot += [("", " " * bool(foot)), (f"on-{marker.colour}", name)]
        else:
            slots = max(sum(bool(me.kit.marker) for me in fighters), 1)
            rows.append(Zone(("markers", space), markers, slots, tallest=1))
        return Box(title, Rows(rows), space_key(space), style, foot=foot)

    def _standing(self, me: Fighter, room: int) -> parts.Card:
        card = faces.fighter(me, self._colour(me.seat), self._board.who(me.seat))
        card = replace(card, key=("standing", me.seat), text="", is_counter=True)
        if room == CARDS:
            return replace(card, marks=tuple(self._states(me)))
        return replace(card, figures="", bar=None)

    def _states(self, me: Fighter) -> list[Mark]:
        stunned, dodging = Mark("stunned", "S", "death"), Mark("dodging", "D", "teal")
        return [stunned] * me.attack.stunned + [dodging] * me.attack.dodging

    # Below the spaces: the hand, the sealed attack with the antes, or both attacks.

    def _below(self, room: int) -> Part:
        me, plans = self._me, self._plans
        if not (me.attack.cards or plans.sealed):
            return self._hand(me, room)
        fought = self._fought()
        rows: list[Part] = [Columns([self._attack(*each, room) for each in fought.items()])]
        if plans.offers:
            rows.append(Zone("offers", plans.offers, tallest=5))
        is_clash = bool(plans.style)
        return Rows([*rows, self._hand(me, room, me.bases if is_clash else ())])

    def _fought(self) -> Mapping[Fighter, _Fought]:
        """In the order in which the fighters stand."""
        moment, plans, fought = self._moment, self._plans, {}
        for me in sorted(moment.state.fighters, key=lambda me: me.space):
            if me is self._me and plans.sealed_figures:
                fought[me] = _Fought(plans.sealed, plans.sealed_figures, plans.sealed_marks)
            elif me.attack.cards:
                words = [w for w in beat.fortunes(moment.story, me.seat) if w != "stunned"]
                marks = [Mark(w, "", "changed" if w == "first" else "move") for w in words]
                marks += self._states(me)
                fought[me] = _Fought(me.attack.cards, moment.figures[me.seat], marks)
        return fought

    def _attack(self, me: Fighter, attack: _Fought, room: int) -> Box:
        used = [faces.whole(me.kit, me.seat, card) for card in attack.cards]
        used = [
            replace(card, key=played_key(me, each))
            for card, each in zip(used, attack.cards, strict=True)
        ]
        for token in dict.fromkeys(me.attack.antes):
            face = faces.token(token, played_key(me, token), me.kit)
            used.append(replace(face, count=me.attack.antes.count(token), is_counter=True))
        status: list[Line | parts.Card] = [[(mark.style, mark.word)] for mark in attack.marks]
        rows: list[Part] = [Strip(status), Text(faces.in_words(attack.figures), "move")]
        if room == CARDS:
            rows.append(Zone(("attack", me.seat), used, slots=2, tallest=9, stretches=True))
        else:
            rows += [Text(faces.effects_of(attack.cards)), Strip(used)]
        title = f"{self._board.who(me.seat)}: " * (room < UNFRAMED or bool(self._plans.sealed))
        return Box(title + attack_name(attack.cards), Rows(rows), style=self._colour(me.seat))


def played_key(me: Fighter, card: Card) -> Key:
    return ("fighter", me.seat) if card is me.kit.ability else ("played", me.seat, card)
