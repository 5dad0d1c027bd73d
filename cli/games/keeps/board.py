"""The board of Keeps: three lanes side by side, what is pending, and your hand."""

from collections import Counter
from collections.abc import Iterable, Sequence
from contextlib import suppress
from itertools import takewhile, zip_longest

from facedown.cli.terminal.styled import Line, clipped, wrapped
from facedown.cli.view.deck_board import DeckBoard, changed, fitted, tallied
from facedown.cli.view.menus import listed_menu
from facedown.engines.decision import Decision
from facedown.engines.deckgames.events import Affected, Played, TurnBegan
from facedown.engines.game import Event, Secrets
from facedown.engines.keeps import cards as c
from facedown.engines.keeps.cards import LANES, Card
from facedown.engines.keeps.choices.combat import AttackChoice, Declaration
from facedown.engines.keeps.events import Attacked, Wounded
from facedown.engines.keeps.game import Keeps
from facedown.engines.keeps.mana import COLOURLESS, LETTERS, TOKEN, cost_text
from facedown.engines.keeps.state import Army, Keep, Pending, Piece, Side
from facedown.engines.questions import Seat
from facedown.engines.wording import counted
from facedown.engines.words import Words
from facedown.engines.zones import DECK, HAND

_MOST_ROWS = 18  # what leaves room for a menu on a terminal of 24
_CROWDED = 11  # from this many rows, much of the opponent's turn has scrolled away
_PAST = {"plays": "played", "activates": "activated", "uses": "used"}
_TAGS = {  # each with a shorter form
    c.FLYING: ("Fly", "Fl"),
    c.REACH: ("Reach", "Rc"),
    c.WALL: ("Wall", "Wa"),
    c.HASTE: ("Haste", ""),
    c.REBIRTH: ("Reb", "Rb"),
}


def cost_now(side: Side, card: Card) -> str:
    """XW-1 is a cost of XW whose first 1 of X is free."""
    cost = side.cost_of(card)
    if card.played.x and not cost[COLOURLESS]:
        return f"X{cost_text(cost).removeprefix('0')}-{1 + side.unused_discount(card)}"
    return cost_text(cost, bool(card.played.x))


def arriving_figures(card: Card) -> str:
    return f"{card.attack + card.barkskin}/{card.health + card.barkskin}"


def is_new(army: Army) -> bool:
    """It arrived in its player's latest turn."""
    state = army.side.state
    return army.arrived == state.turn - (army.side is not state.active) > 0


def _keywords(army: Army) -> list[str]:
    return [k for k in c.KEYWORDS if k in army.keywords and not (k == c.REBIRTH and army.reborn)]


def _sign(army: Army) -> str:
    state = army.side.state
    if any(attack.blocker is army for attack in state.attacks):
        return "#"
    new = is_new(army)
    return ">" if army.has(c.ATTACKING) else "~" if army.exhausted else "+" if new else " "


def _in_cell(army: Army, width: int) -> str:
    stats = f"{army.label.strip()} {army.attack}/{army.health}"
    stats += f"-{army.damage}" * bool(army.damage)
    tags = [_TAGS[keyword] for keyword in _keywords(army)]
    tags += [(f"Bark{army.counters}", f"Bk{army.counters}")] * bool(army.counters)
    tags += [("Token", "")] * army.card.is_token
    tags += [("Eq", "Eq")] * bool(army.equipment)
    end = " ".join([stats, *[long for long, _ in tags]])
    if len(army.name[:9] + end) >= width:
        end = f"{stats} {''.join(short for _, short in tags)}".rstrip()
    return fitted(_sign(army), army.name, end, width)


def _in_hand(card: Card) -> str:
    """The stats that it would arrive with."""
    tags = [_TAGS[keyword][0] for keyword in c.KEYWORDS if keyword in card.keywords]
    tags += [f"Bark{card.barkskin}"] * bool(card.barkskin)
    return " ".join([arriving_figures(card), *tags])


def _in_words(army: Army) -> str:
    facts = [f"{army.attack}/{army.health}", *[f"{army.damage} damage"] * bool(army.damage)]
    facts += [*["token"] * army.card.is_token, *army.card.subtypes]
    facts += ["attacking"] * army.has(c.ATTACKING)
    facts += ["exhausted"] * army.exhausted + [each.title() for each in _keywords(army)]
    facts += [f"Barkskin {army.counters}"] * bool(army.counters)
    facts += [f"with {name}" for name, _ in army.equipment]
    return f"{army.name}{army.label}: {', '.join(facts)}"


def _recap(events: Sequence[Event], them: Seat) -> list[str]:
    """The opponent's latest turn in a few words. What the lanes show least comes first."""
    turn: list[Event] = []
    for event in reversed(events):
        if not isinstance(event, TurnBegan):
            turn.insert(0, event)
        elif event.seat == them:
            break
        else:
            turn = []
    plays, killed, hits, summoned = [], [], Counter[str](), []
    for event in turn:
        match event:
            case Played(seat, "summons" | "brings back", card) if seat == them:
                summoned.append(f"summoned {card}")
            case Played(seat, "creates", card) if seat == them:
                summoned.append(f"created {card}")
            case Played(seat, how, card, _, targets) if seat == them:
                aim = f" on {' and '.join(name for _, name in targets)}" * bool(targets)
                plays.append(f"{_PAST[how]} {card}{aim}")
            case Affected(seat, card, "dies"):
                killed.append(f"{'lost' if seat == them else 'killed'} {card}")
            case Affected(seat, card, "is countered") if seat == them:
                with suppress(ValueError):
                    summoned.remove(f"summoned {card}")
                plays.append(f"had {card} countered")
            case Wounded((seat, name), amount) if seat != them and name.startswith("Keep in lane"):
                hits[name.replace(" in lane", "")] += amount
    return plays + killed + [f"hit {keep} for {amount}" for keep, amount in hits.items()] + summoned


def _mana(side: Side) -> str:
    ready = [f"{n}{letter}" for n, letter in zip(side.mana[:TOKEN], LETTERS, strict=False) if n]
    return f"mana {' '.join(ready) or '0'} of {len(side.resources)}" + " + token" * side.mana[TOKEN]


class KeepsBoard(DeckBoard[Card, Side]):
    game: Keeps
    margin = 9
    terse = frozenset({"resource", "lane", "done", "pass"})
    primer = (
        "Destroy two of the three enemy Keeps. Each turn you draw, attack, and then build: play "
        "one card as a resource, and spend mana on armies, Tactics and your face-down Keeps. Try "
        '"resource NAME", "play NAME lane 2", "attack all", "block NAME with NAME" and "end". '
        'To pay another way, add "paying 2 gold". A cost of 1WW is 2 Weapons and any 1; the other '
        "colours are Power, Lands, Faith, Knowledge and Gold. 3/4-1 is attack 3, health 4 and 1 "
        "damage. + is new, ~ exhausted, > attacking and # blocking. ! marks a Reaction."
    )
    usual_legend = "Type a move or its number. Also: hint, look LANE, card NAME, help."

    def draw(self, secrets: Secrets, width: int) -> list[Line]:
        if not (lines := self._lanes(secrets, width)):
            return []
        pending = self._within(2, "pending", self._stack(), width)
        room = _MOST_ROWS - len(lines) - len(pending)
        fights = self._within(room - 1, "fights", self._fights(), width)
        room -= len(fights)
        held = self.own(secrets, HAND)
        if len(hand := self.pile("hand", held, width)) > room:
            hand = self._within(room, "hand", tallied(sorted(card.name for card in held)), width)
        lines += hand + fights + pending + self.looking(secrets, width)
        if len(lines) >= _CROWDED and not (fights or pending or self.watching or self._has_acted()):
            news = _recap(self.game.events, 1 - self.seat)
            lines += self._within(min(_MOST_ROWS - len(lines), 2), "they", news, width)
        return lines

    def _has_acted(self) -> bool:
        """In one's own turn, after which the opponent's is old news and the menu needs the room."""
        turn = takewhile(lambda event: not event.heading, reversed(self.game.events))
        acted = self.me.played_resource or any(isinstance(e, Attacked | Played) for e in turn)
        return acted and self.me is self.game.state.active

    def _within(self, rows: int, name: str, items: Sequence[str], width: int) -> list[Line]:
        """As many of the items as fit, and a count of the rest."""
        items = [clipped(item, 2 * (width - self.margin) - 30) for item in items]
        for kept in range(len(items), -1, -1):
            rest = [f"{len(items) - kept} more: type board"] * (kept < len(items))
            if len(lines := self.row(name, [*items[:kept], *rest], width)) <= rows:
                return lines
        return []

    def _lanes(self, secrets: Secrets, width: int) -> list[Line]:
        me, them = self.me, self.me.enemy
        if me.state.phase == "Set-up":
            return []
        cell = min((width - 3) // len(LANES), 40)
        known = self.game.known_keeps(self.seat, secrets)

        def across(texts: Iterable[str], style: str = "") -> Line:
            return [(style, "|".join(text.ljust(cell) for text in texts))]

        def keeps(side: Side) -> Line:
            texts = [self._keep(keep, known.get(keep), cell) for keep in side.keeps]
            return across(texts, self.style(side.seat))

        def armies(side: Side) -> list[Line]:
            lanes = [[_in_cell(army, cell) for army in side.in_lane(lane)] for lane in LANES]
            return [across(texts) for texts in zip_longest(*lanes, fillvalue="")]

        return [
            self._title(them, width),
            keeps(them),
            *reversed(armies(them)),
            [("detail", "+".join(f" lane {lane} ".center(cell, "-") for lane in LANES))],
            *armies(me),
            keeps(me),
            self._title(me, width),
        ]

    def _title(self, side: Side, width: int) -> Line:
        turn = "  <- to play" * (side is side.state.active)
        return self.title(side, _mana(side), f", graveyard {len(side.graveyard)}{turn}", width)

    def _keep(self, keep: Keep, known: Card | None, width: int) -> str:
        if keep.gone:
            return "[fallen]"
        if known:
            return fitted(f"[{keep.left}] (", known.name, f" {cost_text(known.cost)})", width)
        name = "face down" if keep.face_down else keep.card.name
        return fitted(f"[{keep.left}] ", name, "", width)

    def _called(self, piece: Piece) -> str:
        label = "" if isinstance(piece, Keep) else piece.label  # its name has its lane
        return f"{self.whose(piece.side.seat)} {piece.name}{label}"

    def _pending(self, pending: Pending) -> str:
        aim = " and ".join(self._called(each) + " (gone)" * each.gone for each in pending.targets)
        where = f" into lane {pending.lane}" if pending.lane else f" -> {aim}" * bool(aim)
        return f"{self._called(pending)}{f' {pending.said}' * bool(pending.said)}{where}"

    def _stack(self) -> list[str]:
        state = self.game.state
        pending = [*filter(None, [state.resolving]), *reversed(state.pending)]
        texts = [*map(self._pending, pending)]
        return [f"{texts[0]}: {pending[0].card.does}"] if len(texts) == 1 else texts

    def _under_way(self, width: int) -> list[Line]:
        return self.row("fights", self._fights(), width) + self.row("pending", self._stack(), width)

    def _fights(self) -> list[str]:
        """An attack on a Keep that nobody blocks needs no words: the lanes show it."""
        state, fights = self.game.state, []
        for attack in state.attacks:
            if isinstance(other := attack.blocker or attack.target, Army) and not attack.army.gone:
                how = "blocked by" if attack.blocker else "->"
                foe = f"{other.name}{other.label}{' (gone)' * other.gone}"
                fights.append(f"{attack.army.name}{attack.army.label} {how} {foe}")
        return fights

    def whole(self, secrets: Secrets, width: int) -> list[Line]:
        me, lines = self.me, self._lanes(secrets, width)
        if lines:
            lines += self.pile("hand", self.own(secrets, HAND), width) + self._under_way(width)
            lines += self.looking(secrets, width)
            lines += self.row("they", _recap(self.game.events, 1 - self.seat), width)
            lines += self.pile("deck", self.own(secrets, DECK), width)
            for side in (me, me.enemy):
                whose = "Your" if side is me else "Their"
                lines.append([("", f"{whose} resources, then graveyard")])
                resources = tallied(sorted(each.name for each in side.resources))
                lines += self.row("mana", resources, width)
                lines += self.pile("dead", side.graveyard, width)
                lines += self.row("spent", self.listed(side.spent), width)
        return lines

    def brief(self, width: int) -> list[Line]:
        rows: list[Line] = []
        for side in (self.me.enemy, self.me):
            keeps = "/".join(str(keep.left) for keep in side.keeps)
            armies = counted(len(side.armies), "army")
            text = f"{self.who(side.seat)}: Keeps {keeps}, {armies}, {_mana(side)}"
            rows.append([(self.style(side.seat), clipped(text, width - 1))])
        return rows + self._under_way(width)

    def spoken(self, secrets: Secrets, width: int) -> list[Line]:
        me, lines = self.me, super().spoken(secrets, width)
        for lane in LANES:
            for side, whose in ((me.enemy, "theirs"), (me, "yours")):
                whose = self.whose(side.seat) if self.watching else whose
                if armies := [_in_words(army) for army in side.in_lane(lane)]:
                    lines += wrapped(f"Lane {lane}, {whose}: {'; '.join(armies)}.", width)
        return lines

    def look(self, words: Words, secrets: Secrets, width: int) -> list[Line]:
        lanes = [lane for lane in LANES if words in ([str(lane)], ["lane", str(lane)])]
        if not lanes:
            return wrapped("Name a lane to look at, as in: look 2", width, "refusal")
        known, texts = self.game.known_keeps(self.seat, secrets), []
        for side in (self.me.enemy, self.me):
            keep = side.keeps[lanes[0] - 1]
            card = known.get(keep, keep.card)
            status = "fallen" if keep.gone else keep.detail + ", face down" * keep.face_down
            about = f" {card.name}: {card.text}" * (card.kind >= 0)
            texts.append(f"{self._called(keep)}: {status}.{about}")
            for army in side.in_lane(lanes[0]):
                texts.append(f"  {_in_words(army)}. Card: {army.card.text}")
        return [row for text in texts for row in wrapped(text, width, "", "    ")]

    def menu(self, decision: Decision, width: int) -> list[Line]:
        if max(map(len, decision.texts)) + len("999)  ") < width:
            return super().menu(decision, width)
        # A move that names two long cards leaves no room for any detail.
        return listed_menu(decision, width, {str(move[0]) for move in decision.moves})

    def legend(self, decision: Decision, width: int) -> str:
        question = decision.question
        if isinstance(question, Declaration) and decision.picks:
            picked = ", ".join(question.text(pick).partition(" ")[2] for pick in decision.picks)
            return f"So far: {picked}. done confirms; back or remove NAME undoes."
        if isinstance(question, AttackChoice):
            return "Type a move or its number, or attack all. Nothing is sent until done."
        return super().legend(decision, width)

    def listed(self, cards: Iterable[Card], *, is_held: bool = False) -> list[str]:
        def short(card: Card) -> str:
            stats = f" {_in_hand(card)}" if card.type == c.ARMY else ""
            cost = changed(cost_now(self.me, card), card.cost_text) if is_held else card.cost_text
            return f"{card.name} [{cost}]{stats}{'!' * (card.type == c.REACTION)}"

        return tallied(map(short, sorted(cards, key=lambda card: (card.price, card.name))))

    def in_view(self, secrets: Secrets) -> Iterable[Card]:
        me = self.me
        pieces = [*reversed(me.state.pending), *me.enemy.in_play, *me.in_play]
        shown = [piece.card for piece in pieces if piece.card is not c.FACE_DOWN]
        keeps = self.game.known_keeps(self.seat, secrets)
        return [*shown, *self.own(secrets, HAND), *keeps.values()]

    def note(self, card: Card) -> str:
        return f"{card.name}: {card.does}" if card.abilities or card.subtypes else ""


BOARD = KeepsBoard
