"""The next action of a player, in their own turn or in a window, and the choice of a defender."""

from collections.abc import Sequence
from contextlib import suppress
from math import inf

from facedown.engines.cities.card_text import cost_text
from facedown.engines.cities.cards import DEFENSE, ENVIRONMENT, RESOURCES, STRUCTURE, UNIT, Card
from facedown.engines.cities.choices import order, play, shorthand
from facedown.engines.cities.choices.tokens import placements, squares_ending, tokens_made
from facedown.engines.cities.squares import GRID, SQUARES
from facedown.engines.cities.state import City, Piece, Slot
from facedown.engines.cities.stats import city_defense, current_stats
from facedown.engines.decision import Decision
from facedown.engines.deckgames.choices import HandChoice, named, without_filler
from facedown.engines.deckgames.picks import MODE, X, next_prompt, spelt_x
from facedown.engines.move_text import BadMove, IllegalMove, read_picks
from facedown.engines.questions import DONE, PASS, Answer, Barred, Move, Question, Window
from facedown.engines.words import Words, words_of

_PLAY_WORDS = ("play", "recruit", "summon", "build", "cast")
_ALIKE = SQUARES[len(GRID) :]  # whichever is typed, the first free one is taken


class ActionChoice(HandChoice[Card]):
    takes = frozenset({"play"})
    loose = frozenset({"order", "unit", "with", "target", "carry"})
    shows = True

    def __init__(self, city: City, window: Window | None = None, moment: str = "") -> None:
        super().__init__(city)
        self.city, self.window, self._moment = city, window, moment
        if window:
            self.seconds = 20

    def slot(self, move: Move) -> Slot:
        return self.city.slots[str(move[1])]

    def piece(self, move: Move) -> Piece:
        return self.city.state.piece(move[1])

    def verb(self, picks: Answer) -> str | None:
        return None if picks else "play"

    def rule_against(self, verb: str, card: Card) -> str | None:
        return play.cannot_play(self.city, card, self.window is not None)

    def advised(self, picks: Answer, sealed: Answer | None) -> Sequence[Move]:
        if picks:
            return self.others(picks)
        city, cards, in_window = self.city, self.cards, self.window is not None
        most = inf if city.repriced else sum(city.treasury.values())
        moves: list[Move] = []
        for face in sorted(places := self.places(picks)):
            card = cards[face.kind]
            if card.price <= most and not play.cannot_play(city, card, in_window):  # for speed
                moves.append(("play", places[face]))
        moves += self.others(picks)
        return moves

    def others(self, picks: Answer) -> Sequence[Move]:
        city, in_window = self.city, self.window is not None
        if not picks:
            orders = {piece.slot.order for piece in order.able(city.cards, in_window)}
            return [*sorted(orders), PASS if in_window else DONE]
        if (first := picks[0])[0] == "play":
            return play.after_card(city, self.card(first), picks[1:])
        if first[0] == "order":
            return order.after_order(self.slot(first), picks[1:], in_window)
        return ()

    def barred(self, picks: Answer, sealed: Answer | None) -> Barred:
        city, in_window = self.city, bool(self.window)
        if not picks:
            yield from super().barred(picks, sealed)
            for square, slot in city.slots.items():
                if rule := order.cannot_order(slot, in_window):
                    yield ("order", square), rule
        elif picks[0][0] == "play":
            yield from play.barred_after_card(city, self.card(picks[0]), picks[1:])
        elif picks[0][0] == "order":
            yield from order.barred_after_order(self.slot(picks[0]), picks[1:], in_window)

    def prompt(self, picks: Answer) -> str:
        if not picks and self.window:
            return f"{self._moment}: use an instant, or pass."
        if not picks:
            return "Play a card, give an order, or end the turn."
        if picks[0][0] == "order":
            piece, rest = order.actor(self.slot(picks[0]), picks[1:])
            if not (piece and rest):
                return f"What does the {(piece or self.slot(picks[0])).name} do?"
            return next_prompt(piece.card.name, piece.card.actions[int(rest[0][2])], rest[1:])
        card, made = self.card(picks[0]), len(picks) - 1
        if card.type == UNIT:
            return f"Which slot for {card.name}? Rows 3 and 4 attack, and 1 and 2 defend."
        if made < card.casters:
            return f"Who casts {card.name}? It needs {card.cast_by}."
        return next_prompt(card.name, card.played, picks[1 + card.casters :])

    def text(self, move: Move) -> str:
        match move[0]:
            case "order":
                return f"order {self.slot(move).typed if self.slot(move).cards else move[1]}"
            case "to" | "move" | "x" | "choose":
                return f"{move[0]} {move[1]}"
            case "unit" | "with" | "target" | "carry":
                return f"{move[0]} {self.piece(move).typed_by(self.seat)}"
            case "use" if len(self.piece(move).card.actions) > 1:
                return f"use #{int(move[2]) + 1}"
        return "end" if move == DONE else super().text(move)

    def detail(self, move: Move) -> str:
        match move[0]:
            case "play":
                card = self.card(move)  # the hand shows its usual cost, and rows are short
                cost = self.city.cost_of(card)
                now = f"It now costs {cost_text(cost)}{' for X = 1' * bool(card.played.x)}. "
                return now * (cost != card.cost) + card.does
            case "order":
                return self.slot(move).detail
            case "to" | "move":
                slot = self.slot(move)
                return f"{slot.zone}{f', joining the {slot.name}' if slot.cards else ''}"
            case "unit" | "with" | "target":
                return self.piece(move).detail
            case "use":
                return self.piece(move).card.actions[int(move[2])].text
            case "attack":
                return f"the enemy city has defense {city_defense(self.city.enemy)}"
            case "flee":
                return "to the bottom of its owner's deck"
            case "carry":
                return "to the graveyard"
        return "end your turn" if move == DONE else super().detail(move)

    def implies(self, move: Move) -> bool:
        return move[0] in ("with", "unit", "use")

    def lines_in(self, picks: Answer, line: str) -> list[str]:
        if not picks and shorthand.is_all_attacking(words_of(line)):
            return shorthand.all_attacks(self.city, self.window is not None)
        others, squares = squares_ending(line)
        return (others and squares and self._with_tokens(picks, others, squares)) or [line]

    def _with_tokens(self, picks: Answer, parts: list[str], squares: list[str]) -> list[str]:
        """A card that is played, and then its tokens' slots. Empty if the line is not that."""
        with suppress(BadMove):  # which is then told of the whole line
            picks = read_picks(Decision(self, None, picks), ", ".join(parts))
            while squares and not self.is_complete(picks):  # its own square, or its casters'
                picks = read_picks(Decision(self, None, picks), squares[0])
                parts, squares = [*parts, squares[0]], squares[1:]
        if not (squares and picks and picks[0][0] == "play" and self.is_complete(picks)):
            return []
        free = [s.square for s in self.city.free_slots() if ("to", s.square) not in picks]
        tokens = tokens_made(self.card(picks[0]), picks)
        return [", ".join(parts), *placements(squares, tokens, free)] if tokens else []

    def shorthand(self, picks: Answer, words: Words) -> tuple[Answer, Words]:
        if not picks:
            return picks, self._opening(words)
        words = spelt_x(words)
        if skipped := self._goes_unsaid(picks, words[0]):
            return (*picks, skipped), words
        # Left in, the verb alone would name the only legal pick, and the next word go astray.
        if words[1:] and words[0] in ("with", "and", "target"):
            return picks, words[1:]
        words = without_filler(words, picks, "")
        return picks, shorthand.action_next(words) if picks[0][0] == "order" else words

    def _opening(self, words: Words) -> Words:
        words = without_filler(words, (), "pass" if self.window else "end")
        verb, rest = words[0], words[1:]
        if rest and (verb in _PLAY_WORDS or (verb == "use" and self._is_held(rest))):
            return ["play", *self._card_first(rest)]
        if verb in shorthand.ORDERS:
            return shorthand.unit_first(self.city, words, self.window is not None)
        if verb == "order":
            return rest if rest and rest[0] in SQUARES else words
        if verb in ("end", "pass") or verb.isdecimal():
            return words
        if verb in RESOURCES and not rest:  # or typed twice, it would play a Blood Altar
            raise IllegalMove("A resource is collected only as your turn begins.")
        if self._is_held(words):
            return ["play", *self._card_first(words)]
        return shorthand.with_square(self.city, words)

    def _is_held(self, words: Words) -> bool:
        """Whether they fit a card in the hand better than any on the battlefield."""
        standing = named(words, self.city.cards)[0]
        return words[0] not in SQUARES and self.held(words)[0] > standing

    def _card_first(self, words: Words) -> Words:
        (used, held), (_, known) = self.held(words), named(words, self.cards)
        if len(known) == 1 and known[0] not in held:
            raise IllegalMove(f"{known[0].name} is not in your hand.")
        if held and held[0].type in (STRUCTURE, ENVIRONMENT) and words[-1] in _ALIKE:
            words = words[:used]
        return self.spelt_out((), words)

    def _goes_unsaid(self, picks: Answer, word: str) -> Move | None:
        """The only caster, or the only member who could do it, if the line goes straight on."""
        moves = self.others(picks)
        if word in ("on", "at", "their", "target", X, MODE) and moves and moves[0][0] == "with":
            card = self.card(picks[0])
            return moves[0] if len(moves) <= card.casters - len(picks) + 1 else None
        if word in ("use", "carry", "flee"):
            members = [move for move in moves if move[0] == "unit"]
            able = [m for m in members if any(n[0] == word for n in self.others((*picks, m)))]
            return able[0] if len(able) == 1 else None
        return None


class DefendChoice(Question):
    loose = frozenset({"defend"})

    def __init__(self, city: City, attackers: Slot) -> None:
        self.seat, self.city, self.attackers = city.seat, city, attackers

    def slot(self, move: Move) -> Slot:
        return self.city.slots[str(move[1])]

    def moves(self, picks: Answer) -> Sequence[Move]:
        if picks:
            return ()
        slots = self.city.zones[DEFENSE]
        return [*[("defend", slot.square) for slot in slots if slot.cards and slot.is_ready], PASS]

    def barred(self, picks: Answer, sealed: Answer | None) -> Barred:
        for slot in self.city.grid:
            if slot.cards and slot.zone != DEFENSE:
                yield ("defend", slot.square), "only a unit in Defense (rows 1 and 2) can defend"
            elif not slot.is_ready:
                yield ("defend", slot.square), "an occupied unit cannot defend, nor can its group"

    def prompt(self, picks: Answer) -> str:
        attack, defense = current_stats(self.attackers)
        return f"Their {self.attackers.name} attacks as {attack}/{defense}. Defend, or pass."

    def text(self, move: Move) -> str:
        return "pass" if move == PASS else f"defend {self.slot(move).typed}"

    def detail(self, move: Move) -> str:
        attack, defense = current_stats(self.attackers)
        if move == PASS:
            held = city_defense(self.city)
            fate = "loses a life" if attack > held else "holds"
            return f"your city has defense {held}, and {fate}"
        counter, guard = current_stats(self.slot(move))
        fate = "dies" if attack > guard else "lives"
        deed = "kills" if counter > defense else "does not kill"
        return f"{counter}/{guard}: it {fate}, and {deed}"

    def shorthand(self, picks: Answer, words: Words) -> tuple[Answer, Words]:
        said = words[1:] if words[0] in ("defend", "block") else words
        said = said[1:] if said[:1] == ["with"] else said
        said = without_filler(said or words, picks, "pass")
        used, found = named(said, [p for p in self.city.cards if p.slot.zone == DEFENSE])
        squares = [*dict.fromkeys(piece.slot.square for piece in found)]
        whole = used == len(said) and said != ["pass"] and not said[0].isdecimal()
        return picks, squares if whole and len(squares) == 1 else said
