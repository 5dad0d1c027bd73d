"""The table of Cities: two grids face to face, and what is pointed at for each pick."""

from collections.abc import Hashable, Sequence
from dataclasses import replace
from typing import NamedTuple

from facedown.cli.games.cities import faces, preview
from facedown.cli.games.cities.board import cost_now, lives_text, short_cost
from facedown.cli.games.cities.faces import square_key
from facedown.cli.games.cities.forecast import Forecast, forecast
from facedown.cli.games.cities.layouts import Half, Strips, layouts
from facedown.cli.scene import parts
from facedown.cli.scene.parts import Bar, Key, Mark, Rule, Scene, Strip, Zone, pips
from facedown.cli.table.sight import Choice, Path
from facedown.cli.terminal.styled import Line
from facedown.cli.view.deck_scene import DeckSceneBuilder, held_key, repriced, x_marks
from facedown.cli.view.scene_builder import Trying
from facedown.engines.cities import cards as c
from facedown.engines.cities.battlefield import SlotChoice
from facedown.engines.cities.cards import Card
from facedown.engines.cities.choices.action import ActionChoice
from facedown.engines.cities.choices.order import ATTACK, attackers
from facedown.engines.cities.events import CityHeld, Fought, LivesChanged
from facedown.engines.cities.game import Cities
from facedown.engines.cities.state import LIVES, CardInPlay, City, Piece, Slot
from facedown.engines.cities.stats import city_defense, walls
from facedown.engines.decision import Decision
from facedown.engines.deckgames.cards import Ability
from facedown.engines.deckgames.events import Affected, Played
from facedown.engines.deckgames.looking import LookChoice
from facedown.engines.deckgames.picks import X
from facedown.engines.game import Event, Secrets
from facedown.engines.questions import DONE, Move, Question
from facedown.engines.zones import HAND

PHASES = ("Draw", "Collect", "Unoccupy", "Action", "End")
_NAMING_A_SQUARE = ("order", "to", "move", "defend", "clear")
_NAMING_A_PIECE = ("target", "with", "carry", "keep", "unit")
_ROLES: Line = [("faint", "rows 3 and 4 attack · rows 1 and 2 defend")]
_DEATHS = ("is killed", "is destroyed", "is sacrificed", "is banished")
_RESOURCE_COLOURS = dict(zip(c.RESOURCES, ("gold", "red"), strict=True))


class _Tried(NamedTuple):
    decision: Decision
    after: Forecast | None


class _Laid(NamedTuple):
    question: Question | None
    halves: list[Half]
    scene: Scene


def _city_key(city: City) -> Key:
    return "city", city.seat


def _may_be_meant(slot: Slot, verb: Hashable) -> bool:
    """Nobody expects to give orders to a wall or a corpse, or to put a unit among the walls."""
    if slot.zone == c.ENVIRONMENT:
        return verb == "order" and any(piece.card.actions for piece in slot.cards)
    return verb != "order" or bool(slot.cards)


class CitiesScenes(DeckSceneBuilder[Card, City]):
    game: Cities
    _laid: _Laid | None = None
    _tried: _Tried | None = None

    # The cards.

    def face(self, card: Card, key: Key) -> parts.Card:
        return faces.printed(card, key)

    def held(self, card: Card, key: Key) -> parts.Card:
        return repriced(self.face(card, key), short_cost(card, cost_now(self.me, card)))

    def deck_cards(self) -> dict[Move, parts.Card]:
        cards, card_set = super().deck_cards(), self.game.card_set
        for pick, face in cards.items():
            listed = [
                card_set.cards[card_set.kinds[name]] for name in card_set.decks[face.name].counts
            ]
            army = next((card.army for card in listed if card.army), None)
            cards[pick] = replace(face, colour=faces.colour_of(army))
        return cards

    def played(self, event: Event) -> parts.Card | None:
        if isinstance(event, Played) and event.how == "uses":
            return self.printed(event.card.rpartition(" at ")[0])
        return super().played(event)

    def tone(self, event: Event) -> str:
        match event:
            case Fought(figures=((attack, defense), (counter, guard))):
                return "death" if attack > guard or counter > defense else "damage"
            case LivesChanged():
                return "death" * (event.change < 0)
            case Affected():
                return "death" if event.how in _DEATHS else "damage" * ("down to" in event.how)
        return "damage" * isinstance(event, CityHeld)

    # The scene.

    def scene(self, secrets: Secrets, trying: Trying | None = None) -> Scene:
        """Nothing changes while a question is open, so its cards are made once for all keys."""
        decision = trying.decision if trying else None
        question = decision.question if decision else None
        if not (question and self._laid and self._laid.question is question):
            halves = [self._half(city, secrets) for city in (self.me.enemy, self.me)]
            self._laid = _Laid(question, halves, self._scene(halves, secrets, decision))
        after = self._forecast(trying.decision) if trying else None
        halves = [_with_losses_marked(half, after) if after else half for half in self._laid.halves]
        if halves == self._laid.halves and not isinstance(question, LookChoice):
            return self._laid.scene
        return self._scene(halves, secrets, decision)

    def _scene(self, halves: Sequence[Half], secrets: Secrets, decision: Decision | None) -> Scene:
        state, hand = self.game.state, self.hand(secrets) if self.board.knows_hand else None
        table = layouts(
            halves[0], halves[1], self._front(), self.with_looked(hand, secrets, decision)
        )
        turn = f"Turn {state.turn}, {self.board.who(state.active.seat, 'you')}" * bool(state.turn)
        return Scene(self.game.title, table, turn, PHASES, state.phase, self.about(decision))

    def about(self, decision: Decision | None) -> parts.Card:
        question = decision.question if decision else None
        if isinstance(question, SlotChoice) and question.card:
            return self.face(question.card, None)
        aim = self.game.state.aiming
        return self.face(aim.source.card, None) if aim and aim.source else super().about(decision)

    def _half(self, city: City, secrets: Secrets) -> Half:
        taken = [slot for slot in city.slots.values() if not slot.free]
        cards = {slot: faces.square(slot, self.board.names) for slot in taken}
        whole, defense = self._city(city), self._defense(city)
        treasury = [self._resource(city, name) for name in c.RESOURCES]
        *piles, graveyard = self.piles(city, secrets)
        banished = [self.pile(city, "banished", city.banished)] * bool(city.banished)
        piles.append(replace(graveyard, facts=tuple(f"Banished: {each.text}" for each in banished)))
        army: Line = [(faces.colour_of(city.army), f" {city.army}")]
        bare = replace(whole, bar=None)
        strips = Strips(
            Strip([whole, defense, *treasury, army], [*piles, *banished]),
            Strip([bare, pips(city.lives, LIVES, "red"), defense, *treasury], piles),
            Strip([bare, defense, *treasury], piles),
        )
        return Half(city, cards, strips, is_near=city is self.me)

    def _city(self, city: City) -> parts.Card:
        return parts.Card(
            _city_key(city),
            self.board.who(city.seat),
            self.colour(city.seat),
            kind=f"{city.army} city".strip(),
            figures=lives_text(city.lives),
            text="It loses a life to each attack that no unit stops, if that attack is higher "
            f"than the city's defense, now {city_defense(city)}.",
            bar=Bar(city.lives, LIVES),
        )

    def _defense(self, city: City) -> parts.Card:
        whole, left = walls(city), city_defense(city)
        return parts.Card(
            ("defense", city.seat),
            "defense",
            kind=f"{self.board.whose(city.seat).capitalize()} city's:",
            figures=f"{left}{f' of {whole}' * (left < whole)}",
            text="That of all the city's structures. An attack that is not higher lowers it, "
            "until the turn ends.",
            is_counter=True,
        )

    def _resource(self, city: City, name: str) -> parts.Card:
        return parts.Card(
            (name, city.seat),
            name,
            _RESOURCE_COLOURS[name],
            kind=f"In {self.board.whose(city.seat)} treasury:",
            figures=str(city.treasury[name]),
            text=f"It pays for costs marked {name[0]}, and is kept from turn to turn.",
            is_counter=True,
        )

    def _called(self, piece: Piece) -> str:
        return f"{self.board.whose(piece.side.seat)} {piece.name}"

    def _front(self) -> Strip | Rule:
        """Between the cities: the cards that are announced, or else the attack."""
        items: list[Line | parts.Card] = []
        for at, each in enumerate(self.game.state.announced):
            aim = " and ".join(map(self._called, each.targets))
            face = replace(self.face(each.card, ("announced", at)), cost="")
            text = each.ability.text if each.card.played.modes else face.text
            face = replace(face, text=text, marks=(*x_marks(each.said), *face.marks))
            items += [[("notice", f" Announced by {self.board.who(each.side.seat, 'you')}:")], face]
            items += [[("notice", f"→ {aim}")]] * bool(aim)
        if items:
            return Strip(items)
        if not (attack := self.game.state.attack):
            return Rule(_ROLES)
        city = f"{self.board.whose(attack.slot.side.enemy.seat)} city"
        aim = self._called(attack.defending) if attack.defending else city
        return Rule([("death", f"{self._called(attack.slot)} → {aim}")])

    def hand(self, secrets: Secrets, tallest: int = 9) -> Zone:
        hand = super().hand(secrets, tallest)
        gifts = {held_key(face) for face in secrets.cards.get(HAND, ()) if face.owner != self.seat}
        cards = [replace(card, tag=" (gift)") if card.key in gifts else card for card in hand.cards]
        return replace(hand, cards=cards, slots=4)

    # Pointing.

    def path(self, decision: Decision, move: Move) -> Path:
        verb = move[0]
        if verb in _NAMING_A_SQUARE:
            slot = self.me.slots[str(move[1])]
            return (square_key(slot),) * _may_be_meant(slot, verb)
        if verb in _NAMING_A_PIECE:
            piece = self.game.state.piece(move[1])
            is_entered = verb == "unit" and bool(decision.picks)
            return (square_key(piece.slot),) * (not is_entered)
        if move == ATTACK:
            return (_city_key(self.me.enemy),)
        if verb == "collect":
            return ((move[1], self.seat),)
        return super().path(decision, move)

    def shortcuts(self, decision: Decision) -> Sequence[Choice]:
        question = decision.question
        if not isinstance(question, ActionChoice) or question.window or decision.picks:
            return super().shortcuts(decision)
        slots = attackers(self.me)
        if not slots:
            return ()
        line = "attack all" if slots[1:] else f"attack with {slots[0].square}"
        return [Choice(line, (_city_key(self.me.enemy),)), Choice(line)]

    def label(self, decision: Decision, move: Move) -> str:
        text = decision.question.text(move)
        if move[0] == "order":
            return text.removeprefix("order ")
        if move[0] == "unit":
            return self.game.state.piece(move[1]).typed.partition(" ")[2]
        if move[0] == "use":
            return "use its action" if text == "use" else text
        return "end turn" if move == DONE else super().label(decision, move)

    def options_of(self, decision: Decision) -> tuple[Card, Ability]:
        question, picks = decision.question, decision.picks
        assert isinstance(question, ActionChoice)
        if picks[0][0] == "play":
            return question.card(picks[0]), question.card(picks[0]).played
        use = next(pick for pick in picks if pick[0] == "use")
        card = question.piece(use).card
        return card, card.actions[int(use[2])]

    def legend(self, decision: Decision) -> str:
        question = decision.question
        if not isinstance(question, SlotChoice) or question.tokens < 2:
            return ""
        squares = ", ".join(str(move[1]) for move in question.options[: question.tokens])
        return f"One line can place them all, as in: {squares}"

    def card_for(self, decision: Decision, move: Move) -> parts.Card | None:
        if isinstance(decision.question, SlotChoice) and decision.question.card:
            return self.about(decision)
        if move[0] == X:  # or the inspector would show the last caster
            return self.face(self.options_of(decision)[0], None)
        if move[0] in (*_NAMING_A_PIECE, "use"):
            piece = self.game.state.piece(move[1])
            if isinstance(piece, CardInPlay):
                return faces.in_play(piece, self.board.names[piece.owner.seat])
        return super().card_for(decision, move)

    # Previews.

    def _forecast(self, decision: Decision) -> Forecast | None:
        """The scene and the preview ask for the same one."""
        if not self._tried or self._tried.decision is not decision:
            self._tried = _Tried(decision, forecast(self.game.state, decision))
        return self._tried.after

    def preview(self, secrets: Secrets, decision: Decision) -> Sequence[str]:
        after, last = self._forecast(decision), decision.picks[-1]
        names = [self.board.who(seat, self.board.names[seat]) for seat in (0, 1)]
        if isinstance(decision.question, ActionChoice):
            return preview.action(decision, after, names)
        if after:
            return preview.outcome(self.me, after, names)
        if last[0] == "collect":
            return [f"You would have {self.me.treasury[str(last[1])] + 1} {last[1]}."]
        return ()


def _with_losses_marked(half: Half, after: Forecast) -> Half:
    """Marks what the move that is being tried would kill or remove."""
    marked = {}
    for slot, face in half.cards.items():
        fates = [after.state.piece(each.id).members[0] for each in slot.cards]
        if lost := [fate for fate in fates if fate.dead or fate.gone]:
            word = "would die" if all(fate.dead for fate in lost) else "would go"
            word = word if len(lost) == len(fates) else f"{len(lost)} {word}"
            marked[slot] = replace(face, marks=(Mark(word, "!", "death"), *face.marks))
    if not marked:
        return half
    return Half(half.city, {**half.cards, **marked}, half.strips, is_near=half.is_near)


BUILDER = CitiesScenes
