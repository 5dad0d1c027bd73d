"""Carrying out an ability, effect by effect. Each game says how a verb falls on its pieces."""

from collections.abc import Awaitable, Callable, Mapping, Sequence
from dataclasses import replace
from typing import Any, cast

from facedown.engines.deckgames.cards import IT, Ability, Effect, Target, condition_text
from facedown.engines.deckgames.choices import Menu
from facedown.engines.deckgames.counting import as_it_stands, holds
from facedown.engines.deckgames.events import Chose, Fizzled
from facedown.engines.deckgames.picks import mode_picks
from facedown.engines.deckgames.state import Aim, C, P, Piece, State, Use
from facedown.engines.deckgames.targets import candidates, lacks_target, pick_target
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


async def run(
    ability: Ability, use: Use[Any, P], chosen: Sequence[P], carry_out: CarryOut[P]
) -> None:
    """What each effect falls on is worked out, or picked if it is not `chosen`, in its moment."""
    side, card, source = use
    if ability.condition and not holds(ability.condition, side, source):
        side.report(Fizzled(card.name, f"it works only {condition_text(ability.condition)}"))
        return
    if ability.modes:
        ability = await _option(ability, use) or ability
    left, latest = [*chosen], side.state.find(ability.it) if ability.it else None
    for at, written in enumerate(ability.effects):
        effect, target, pieces = written, written.target, []
        if effect.per or effect.condition:
            if not (now := as_it_stands(effect, side, source)):
                if isinstance(target, Target) and target.chosen:
                    latest = left.pop(0) if left else None
                continue
            effect = now
        if effect.optional and not await _if_wished(
            ability, at, use, latest.id if latest else 0, left
        ):
            return
        if isinstance(target, Target) and not target.chosen:
            pieces = candidates(target, side, latest if target.near == IT else source)
            side.state.count_action(len(pieces))  # or one turn could tell 200,000 events
        elif isinstance(target, Target):
            latest = left.pop(0) if left else None
            if not latest and (options := candidates(target, side, source)):
                prompt = f"{card.name}: {written.verb.describe(written)}."
                latest = await pick_target(Aim(source, ability, written), side, prompt, options)
            pieces = [latest] if latest else []
        elif target and (piece := latest if target == IT else side.meant_by(target, source)):
            pieces = [piece]
        await carry_out(effect, pieces, use)


async def resolve_next(
    state: State[C, P], resolve: Callable[[Ability, Any, C, P, Sequence[P]], Awaitable[None]]
) -> None:
    """The ability that was set off first, which cannot be answered. It needs all its targets."""
    state.count_action()
    state.departed = ()
    source, waiting = state.waiting.pop(0)
    side, card = source.player_of(waiting), cast(C, source.card)
    if not holds(waiting.condition, side, source) or lacks_target(waiting, side, source):
        return
    ability = await _option(waiting, Use(side, card, source)) if waiting.modes else waiting
    assert ability
    if (
        ability.aims
        and ability.effects[0].optional
        and as_it_stands(ability.effects[0], side, source)
    ):
        # Asked now, so that nobody aims an ability only to decline it.
        ability = await _if_wished(ability, 0, Use(side, card, source), ability.it, ())
        if not ability:
            return
    chosen = []
    for effect in ability.aims:
        prompt, options = f"{card.name}. {ability.text}", candidates(effect.target, side, source)
        chosen.append(await pick_target(Aim(source, ability, effect), side, prompt, options))
    await resolve(ability, side, card, source, chosen)
