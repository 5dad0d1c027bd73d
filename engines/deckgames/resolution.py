"""Carrying out an ability, effect by effect. Each game says how a verb falls on its pieces."""

from collections.abc import Awaitable, Callable, Mapping, Sequence
from dataclasses import replace
from typing import Any, cast

from facedown.engines.deckgames.cards import Ability, Effect, Target
from facedown.engines.deckgames.choices import Menu
from facedown.engines.deckgames.counting import as_it_stands, unmet, unusable
from facedown.engines.deckgames.events import Chose, Fizzled
from facedown.engines.deckgames.picks import mode_picks
from facedown.engines.deckgames.state import Aim, C, P, Piece, State, Use
from facedown.engines.deckgames.targets import candidates, pick_target, within_reach
from facedown.engines.questions import PASS, Answer, Move
from facedown.engines.requests import choose
from facedown.engines.words import Words

CarryOut = Callable[[Effect, list[P], Use[Any, P]], Awaitable[None]]
YES: Move = ("yes",)


class OptionChoice(Menu):
    """How an ability goes on as it resolves: which of its options, or whether it does at all."""

    rule = "the ability does not offer that"

    def __init__(
        self,
        use: Use[Any, Any],
        prompt: str,
        ways: Mapping[Move, Ability | None],
        chosen: Sequence[Piece] = (),
    ) -> None:
        """`ways` has what each move leaves to resolve, and `chosen` any targets that it has."""
        self.use, self.ways, self.chosen = use, ways, chosen

        def words(move: Move) -> tuple[str, str]:
            way = ways[move]
            return "no" if move == PASS else " ".join(map(str, move)), way.text if way else ""

        super().__init__(use.side, f"{use.card.name}: {prompt}", [*ways], words)

    def shorthand(self, picks: Answer, words: Words) -> tuple[Answer, Words]:
        return picks, [{"y": "yes", "n": "no", "pass": "no"}.get(words[0], words[0]), *words[1:]]


async def _option(ability: Ability, use: Use[Any, P]) -> Ability | None:
    """The one that its player picks, of those that have their targets."""
    moves = mode_picks(ability, use.side, use.source)
    ways = {move: replace(ability.modes[int(move[1]) - 1], it=ability.it) for move in moves}
    if not ways:
        return None
    picks = await choose(OptionChoice(use, "choose one.", ways))
    use.side.report(Chose(use.side.seat, use.card.name, ways[picks[0]].text))
    return ways[picks[0]]


def _open_to(effect: Effect, use: Use[Any, P], pieces: Sequence[P]) -> list[P]:
    return [piece for piece in pieces if effect.verb.can_fall_on(piece, use)]


async def _if_wished(
    ability: Ability, at: int, use: Use[Any, P], it: int, chosen: Sequence[P]
) -> Ability | None:
    """The ability from its optional effect on, unless its player declines."""
    first, *others = ability.effects[at:]
    effects = (replace(first, optional=False), *others)
    rest = replace(ability, effects=effects, condition=None, it=it)
    prompt = f"{first.verb.describe(first)}. Will you?"
    if await choose(OptionChoice(use, prompt, {YES: rest, PASS: None}, chosen)) == (YES,):
        return rest
    use.side.report(Chose(use.side.seat, use.card.name, ""))
    return None


def _is_offered(effect: Effect, use: Use[Any, P], pieces: Sequence[P]) -> bool:
    """Only if it can be done, or a player would get what follows it for nothing."""
    if _open_to(effect, use, pieces) if effect.target else effect.verb.is_possible(effect, use):
        return True
    use.side.report(Fizzled(f"The optional effect of {use.card.name}", "it cannot be carried out"))
    return False


async def run(
    ability: Ability, use: Use[Any, P], chosen: Sequence[P], carry_out: CarryOut[P]
) -> None:
    """What each effect falls on is worked out, or picked if it is not `chosen`, in its moment."""
    side, card, source = use
    if ability.condition and (rule := unmet(ability, side, source)):
        side.report(Fizzled(card.name, rule))
        return
    if ability.modes:
        ability = await _option(ability, use) or ability
    left, latest = [*chosen], side.state.find(ability.it) if ability.it else None
    for at, written in enumerate(ability.effects):
        target, effect = written.target, written
        is_aimed = isinstance(target, Target) and target.chosen
        if effect.per or effect.condition:
            if now := as_it_stands(effect, side, source):
                effect = now
            elif effect.optional:
                return
            else:
                latest = (left.pop(0) if left else None) if is_aimed else latest
                continue
        is_picked = is_aimed and left
        pieces = left[:1] if is_picked else within_reach(target, side, source, latest)
        if effect.optional:
            it = latest.id if latest else 0
            if not (
                _is_offered(effect, use, pieces) and await _if_wished(ability, at, use, it, left)
            ):
                return
            pieces = _open_to(effect, use, pieces)
        if is_picked:
            latest = left.pop(0)
        elif is_aimed:
            prompt = f"{card.name}: {written.verb.describe(written)}."
            aim = Aim(source, ability, written)
            latest = await pick_target(aim, side, prompt, pieces) if pieces else None
            pieces = [latest] if latest else []
        elif isinstance(target, Target):
            side.state.count_action(len(pieces))  # or one turn could tell 200,000 events
        await carry_out(effect, pieces, use)


async def resolve_next(
    state: State[C, P], resolve: Callable[[Ability, Any, C, P, Sequence[P]], Awaitable[None]]
) -> None:
    """The ability that was set off first, which cannot be answered. It needs all its targets."""
    source, waiting = state.next_waiting()
    side, card = source.player_of(waiting), cast(C, source.card)
    if (waiting.condition or waiting.asks) and unusable(waiting, side, source):
        return
    if not waiting.asks:
        await resolve(waiting, side, card, source, ())
        return
    use = Use(side, card, source)
    ability = await _option(waiting, use) if waiting.modes else waiting
    assert ability
    options = [_options_for(effect, use) for effect in ability.aims]
    if options and ability.effects[0].optional:
        # Asked now, so that nobody aims an ability only to decline it.
        first, it = as_it_stands(ability.effects[0], side, source), state.find(ability.it)
        if not (first and _is_offered(first, use, within_reach(first.target, side, source, it))):
            return
        if not (ability := await _if_wished(ability, 0, use, ability.it, ())):
            return
    chosen, prompt = [], f"{card.name}. {ability.text}"
    for effect, pieces in zip(ability.aims, options, strict=True):
        chosen.append(await pick_target(Aim(source, ability, effect), side, prompt, pieces))
    await resolve(ability, side, card, source, chosen)


def _options_for(effect: Effect, use: Use[Any, P]) -> list[P]:
    pieces = candidates(effect.target, use.side, use.source)
    return _open_to(effect, use, pieces) or pieces if effect.optional else pieces
