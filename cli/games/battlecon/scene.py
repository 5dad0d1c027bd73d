"""The table of BattleCON: what each pick points at, and what it would do."""

from collections.abc import Sequence
from dataclasses import replace

from facedown.cli.games.battlecon import beat, faces
from facedown.cli.games.battlecon.hand import Tried
from facedown.cli.games.battlecon.layouts import Attack, Layouts, Plans, played_key, space_key
from facedown.cli.games.battlecon.reach import (
    Cards,
    Reach,
    Verdict,
    is_order_settled,
    rival_priorities,
    with_antes,
)
from facedown.cli.games.battlecon.side import Side
from facedown.cli.scene import parts
from facedown.cli.scene.parts import Mark, Scene
from facedown.cli.table.sight import Path
from facedown.cli.view.board import Board
from facedown.cli.view.scene_builder import SceneBuilder, Trying
from facedown.engines.battlecon import events
from facedown.engines.battlecon.choices import AnteChoice, CardChoice, PairChoice, SetUpChoice
from facedown.engines.battlecon.effects import EffectChoice, EffectOrder
from facedown.engines.battlecon.game import BattleCON
from facedown.engines.battlecon.shared_cards import OVERLOADS
from facedown.engines.battlecon.state import BEATS, Card, Fighter, State
from facedown.engines.decision import Decision
from facedown.engines.game import Event, Secrets
from facedown.engines.questions import DONE, PASS, SEATS, Answer, Move
from facedown.engines.wording import counted

_PILES = ("discard 1", "discard 1", "discard 2", "discard 2", "chosen")
_SPATIAL = ("advance", "close", "retreat", "push", "pull", "go", "marker", "swap")
_TONES = {events.Damaged: "damage", events.LifeLost: "damage", events.Stunned: "damage"}
_UNLESS = ", unless they move, dodge or stun you."
_SET_UP = parts.Card(
    "set-up",
    "Why discard?",
    text="Any choice will do. A used pair rests for two beats, so two pairs start out resting.",
)


def _mark(verdict: Verdict) -> Mark:
    style = "green move" if verdict.hits else "gold" if verdict.needs_ante else "faint"
    return Mark(verdict.words, "", style)


def _age(game: BattleCON) -> tuple[int, int]:
    """A choice to do nothing leaves no event."""
    return len(game.events), len(game.state.choices)


class _PositionCache:
    """What has been worked out about one position, since every key asks again."""

    def __init__(self, game: BattleCON, sides: tuple[Side, Side]) -> None:
        self.sides = sides
        self.age, self.moment = _age(game), beat.live(game.state)
        self.reaches: dict[object, Reach] = {}
        self.forecasts: dict[Move, beat.Forecast] = {}
        self.rivals: list[int] = []


class BattleCONScenes(SceneBuilder):
    game: BattleCON

    def __init__(self, board: Board) -> None:
        super().__init__(board)
        self._cache: _PositionCache | None = None
        self._told: beat.Moment | None = None  # as it was after the events last played out

    @property
    def _me(self) -> Fighter:
        return self.game.state.fighters[self.seat]

    @property
    def _known(self) -> _PositionCache:
        if not self._cache or self._cache.age != _age(self.game):
            self._cache = _PositionCache(self.game, self._sides(self.game.state))
        return self._cache

    def _sides(self, state: State) -> tuple[Side, Side]:
        me = state.fighters[self.seat]
        return Side(self, me), Side(self, me.opponent)

    def scene(self, secrets: Secrets, trying: Trying | None = None) -> Scene:
        if not self.game.state.fighters:
            return Scene(self.game.title, (), "Set-up", about=self.goal_card())
        moment = self._known.moment
        if trying and isinstance(trying.decision.question, AnteChoice):
            moment = moment._replace(phase=beat.ANTE)
        return self._scene(self._known.sides, moment, self._plans(secrets, trying))

    def _scene(self, sides: tuple[Side, Side], moment: beat.Moment, plans: Plans) -> Scene:
        layouts, number = Layouts(*sides, moment, plans).all(), moment.state.beat
        about = self.goal_card() if number <= 1 else None
        if not number:
            return Scene(self.game.title, layouts, "Set-up", about=_SET_UP)
        turn = f"Beat {number} of {BEATS}"
        return Scene(self.game.title, layouts, turn, beat.PHASES, moment.phase, about)

    def steps(self, events: Sequence[Event], secrets: Secrets) -> list[tuple[int, Scene]]:
        before, state = self._told, self.game.state
        moments = beat.on_the_way(before, events) if before and before.state.beat else ()
        steps = [(count, self._scene(self._sides(m.state), m, Plans())) for count, m in moments]
        if state.fighters:
            self._told = self._known.moment._replace(state=state.copy())
        return [*steps, (len(events) - sum(count for count, _ in steps), self.scene(secrets))]

    # What is being tried.

    def _plans(self, secrets: Secrets, trying: Trying | None) -> Plans:
        plans, decision = Plans(), trying.decision if trying else None
        question, picks = (decision.question, decision.picks) if decision else (None, ())
        if not self.game.state.beat:
            for move, pile in zip(picks or secrets.sealed or (), _PILES, strict=False):
                card = self._me.card(move[1])
                face = faces.whole(self._me.kit, self.seat, card)
                plans.tried[card] = Tried(faces.marked(face, Mark(pile, "", "changed")))
        elif trying and isinstance(question, PairChoice):
            self._plan_attack(plans, question, trying)
        elif isinstance(question, EffectChoice | EffectOrder):
            self._plan_effect(plans, question, picks)
        elif sealed := self.game.sealed_attack(self.seat, secrets.sealed):
            asked = question if isinstance(question, AnteChoice) else None
            reach = self._sealed_reach(sealed, asked, picks)
            marks = Mark("sealed", "", "changed"), _mark(reach.verdict)
            plans.sealed = Attack(sealed, reach.figures, marks)
            plans.notes = self._notes(reach)
            plans.offers = self._antes(asked) if asked else ()
        return plans

    def _reach(self, cards: Cards) -> Reach:
        reaches = self._known.reaches
        return reaches.get(cards) or reaches.setdefault(cards, Reach(self._me, cards))

    def _sealed_reach(self, cards: Cards, question: AnteChoice | None, picks: Answer) -> Reach:
        antes = [question.tokens[pick] for pick in picks if question and pick in question.tokens]
        may_ante = bool(question) and PASS not in picks and DONE not in picks
        key, reaches = (cards, may_ante, *antes), self._known.reaches
        if key not in reaches:
            me = with_antes(self._me, antes)
            reaches[key] = Reach(me, cards, is_sealed=True, may_ante=may_ante)
        return reaches[key]

    def _notes(self, reach: Reach) -> dict[int, Mark]:
        """A space that takes an ante to hit names the token."""
        return {
            space: Mark("can hit", "· · ·", "green move")
            if verdict.hits
            else Mark("if anted", verdict.words.removeprefix("ante "), "gold")
            for space, verdict in reach.spaces.items()
            if verdict.hits or verdict.needs_ante
        }

    def _plan_attack(self, plans: Plans, question: PairChoice, trying: Trying) -> None:
        me, picks = self._me, trying.decision.picks
        styles = {faces.card_key(self.seat, card): card for card in me.in_hand(me.styles)}
        chosen = question.attack(picks[0]) if picks else ()
        pointed = [styles[key] for key in trying.pointed if key in styles]
        plans.style = style = next(iter(me.attack.cards or chosen[:-1] or pointed), None)
        plans.notes = self._notes(self._reach(chosen)) if chosen else {}
        for cards in map(question.attack, question.options):
            if len(cards) == 1 or cards[0] is style:
                reach, face = self._reach(cards), faces.whole(me.kit, self.seat, cards[-1])
                face = self._known.sides[0].finisher if len(cards) == 1 else face
                pair = faces.pair(cards, reach.figures, self.colour(self.seat))
                marks = (*face.marks, _mark(reach.verdict))
                face = replace(face, marks=marks, in_full=pair)
                plans.tried[cards[-1]] = Tried(face, faces.columns(reach.figures))

    def _antes(self, question: AnteChoice) -> list[parts.Card]:
        """Tokens that are spent are left out, and the fighter's own come first."""
        me = self._me
        return [
            faces.token(token, faces.offer_key(token), me.kit)
            for token in sorted(question.tokens.values(), key=lambda t: t in OVERLOADS)
            if token in me.tokens or token not in me.token_kinds
        ]

    def _forecast(self, question: EffectChoice | EffectOrder, move: Move) -> beat.Forecast:
        known = self._known
        known.forecasts = known.forecasts or beat.forecasts(self.game.state, question.options)
        return known.forecasts[move]

    def _token(self, move: Move) -> Card | None:
        return next((token for token in self._me.kit.tokens if move[1:] == (token.id,)), None)

    def _plan_effect(
        self, plans: Plans, question: EffectChoice | EffectOrder, picks: Answer
    ) -> None:
        me, offers = self._me, []
        for move in question.options:
            forecast = self._forecast(question, move)
            if isinstance(question, EffectChoice) and (token := self._token(move)):
                offers.append(faces.token(token, faces.offer_key(token), me.kit))
            elif move[0] in _SPATIAL and forecast.space:
                for event in forecast.story:
                    if isinstance(event, events.Hit | events.Missed) and event.seat == self.seat:
                        word = "you hit" if isinstance(event, events.Hit) else "you miss"
                        plans.notes[forecast.space] = Mark(word, "", "faint")
        plans.offers, plans.may_flip = offers, ("flip",) in question.options
        if picks:
            after = self._forecast(question, picks[0]).state.fighters
            for now, then in zip(me.state.fighters, after, strict=True):
                if then.marker != now.marker:
                    plans.ghosts.setdefault(then.marker, str(now.kit.marker))
                if then.space != now.space:
                    plans.ghosts[then.space] = now.kit.name

    # Pointing.

    def path(self, decision: Decision, move: Move) -> Path:
        question = decision.question
        if move in (PASS, DONE) or question.picks_deck:
            return ()
        me = self._me
        if isinstance(question, CardChoice):
            return tuple(faces.card_key(self.seat, card) for card in question.cards(move))
        if isinstance(question, AnteChoice):
            return (faces.offer_key(question.tokens[move]),)
        if isinstance(question, EffectOrder):
            return (played_key(me, question.due[move][0]),)
        if token := self._token(move):
            return (faces.offer_key(token),)
        if move == ("flip",) and me.finisher:
            return (faces.card_key(self.seat, me.finisher),)
        if isinstance(question, EffectChoice) and move[0] in _SPATIAL and move in question.options:
            space = self._forecast(question, move).space
            return (space_key(space),) if space else ()
        return ()

    def label(self, decision: Decision, move: Move) -> str:
        if isinstance(decision.question, CardChoice):
            return decision.question.cards(move)[-1].name
        return super().label(decision, move)

    def legend(self, decision: Decision) -> str:
        if isinstance(decision.question, CardChoice):
            return "The figures are range, power, priority and guard. A style adds to a base."
        return ""

    def preview(self, secrets: Secrets, decision: Decision) -> Sequence[str]:
        question, move = decision.question, decision.picks[-1]
        if isinstance(question, SetUpChoice):
            return [_SET_UP.text] * (move[0] == "discard")
        if isinstance(question, PairChoice):
            return self._prospects(self._reach(question.attack(move)))
        if isinstance(question, AnteChoice):
            sealed = self.game.sealed_attack(self.seat, secrets.sealed)
            reach = self._sealed_reach(sealed, question, decision.picks)
            spent = self._me.force - reach.me.force
            return [f"Leaves {reach.me.force} Force." * bool(spent), *self._prospects(reach)]
        if isinstance(question, EffectChoice | EffectOrder):
            story = self._forecast(question, move).story
            detail = question.detail(move)
            return [event.text(self.board.names) for event in story] or [detail.capitalize()]
        return super().preview(secrets, decision)

    def _prospects(self, reach: Reach) -> list[str]:
        verdict, printed, revealed = reach.verdict, reach.figures, reach.revealed
        words = f"Hits if you {verdict.words}" if verdict.needs_ante else verdict.words.capitalize()
        if reach.supposed and not verdict.needs_ante:
            words += f" with {reach.token_name(reach.supposed[0])}"
        words += _UNLESS if verdict.hits or verdict.needs_ante else " from here."
        changed = [
            f"{name} {getattr(revealed, name)}"
            for name in ("power", "priority", "soak")
            if getattr(revealed, name) != getattr(printed, name)
        ]
        return [
            words * bool(printed.range),
            f"Once revealed: {', '.join(changed)}." * bool(changed),
            self._speed(reach),
        ]

    def _speed(self, reach: Reach) -> str:
        known, mine = self._known, reach.revealed.priority
        if is_order_settled(reach.me):
            return ""
        rivals = known.rivals = known.rivals or rival_priorities(self._me.opponent)
        slower, level = sum(each < mine for each in rivals), rivals.count(mine)
        ties = f", level with {level}" * bool(level)
        return f"Now faster than {slower} of their {counted(len(rivals), 'pair')}{ties}."

    # Cards and events.

    def printed(self, name: str) -> parts.Card | None:
        return faces.printed(self.game.state.kits, name)

    def deck_cards(self) -> dict[Move, parts.Card]:
        kits = self.game.state.kits
        return {("fighter", k.id): c for k, c in zip(kits, faces.kit_cards(kits), strict=True)}

    def played(self, event: Event) -> parts.Card | None:
        """The opponent's attack, and then how the beat went, since the story may be hidden."""
        if isinstance(event, events.Revealed):
            cards = beat.cards_revealed(self.game.state.fighters[event.seat], event)
            return faces.pair(cards, event.figures, self.colour(event.seat))
        if not isinstance(event, events.Recycled):
            return None
        told = self.game.events
        end = next(at for at in reversed(range(len(told))) if told[at] is event)
        story = beat.beat_until(told, end)
        attacks = {e.seat: " ".join(e.cards) for e in story if isinstance(e, events.Revealed)}
        results = {seat: beat.attack_results(story, seat) for seat in SEATS}
        lines = [
            f"{self.board.who(seat)}: {attacks[seat]}, {', '.join(results[seat])}."
            for seat in sorted(SEATS, key=lambda seat: "first" not in results[seat])
        ]
        return parts.Card("last beat", "Last beat", facts=tuple(lines))

    def tone(self, event: Event) -> str:
        is_knockout = isinstance(event, events.Damaged) and not event.life
        return "death" if is_knockout else _TONES.get(type(event), "")


BUILDER = BattleCONScenes
