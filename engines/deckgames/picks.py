"""What is picked as a card is played or an ability is paid for: X, an option, and the targets."""

import re
from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from facedown.engines.deckgames.cards import HIGHEST_X, Ability, Effect
from facedown.engines.deckgames.state import P, Side
from facedown.engines.deckgames.targets import candidates, lacks_target
from facedown.engines.questions import Answer, Barred, Move
from facedown.engines.words import Words

X, MODE = "x", "choose"


def x_picks(spare: int) -> list[Move]:
    """`spare` is how much could be paid beyond the 1 that the cost holds."""
    return [(X, x) for x in range(1, min(1 + spare, HIGHEST_X) + 1)]


def mode_picks(ability: Ability, side: Side[Any, P], source: P | None) -> list[Move]:
    modes = enumerate(ability.modes, 1)
    return [(MODE, number) for number, mode in modes if not lacks_target(mode, side, source)]


def next_picks(
    ability: Ability, side: Side[Any, P], source: P | None, made: Answer, spare: int = 0
) -> list[Move]:
    """Those that may follow the ones `made` for the ability. There are none once it has all."""
    if effect := next_aim(ability, made):
        return [("target", piece.id) for piece in candidates(effect.target, side, source)]
    if not (ability.x or ability.modes):
        return []
    ability = as_picked(ability, made)
    return x_picks(spare) if ability.x else mode_picks(ability, side, source)


def barred_picks(
    ability: Ability,
    side: Side[Any, P],
    source: P | None,
    made: Answer,
    legal: Sequence[Move],
    subject: str = "it",
) -> Barred:
    """Those that may not follow the ones `made`, where `legal` has those that may."""
    if effect := next_aim(ability, made):
        # A lone unit reads the same as its slot, so only its words can tell whether it is legal.
        texts = {side.state.piece(move[1]).typed_by(side.seat) for move in legal}
        for piece in (*side.in_play, *side.enemy.in_play):
            if piece.typed_by(side.seat) not in texts:
                yield ("target", piece.id), f"{subject} needs a {effect.target}"
    elif legal and legal[0][0] == X:
        most = f"X can be from 1 to {len(legal)}" if legal[1:] else "X can only be 1"
        yield from (((X, x), most) for x in (0, *range(len(legal) + 1, HIGHEST_X + 2)))
    elif legal:
        for number, mode in enumerate(ability.modes, 1):
            if rule := lacks_target(mode, side, source):
                yield (MODE, number), rule
        yield (MODE, len(ability.modes) + 1), f"there are only {len(ability.modes)} options"


def as_picked(ability: Ability, picks: Answer) -> Ability:
    """With the X and the option that are among the picks."""
    for pick in picks if ability.x or ability.modes else ():
        if pick[0] == X:
            ability = ability.with_x(int(pick[1]))
        elif pick[0] == MODE:
            ability = ability.modes[int(pick[1]) - 1]
    return ability


def as_paid(ability: Ability, picks: Answer) -> Ability:
    """Its condition held when it was offered, whatever paying for it has changed."""
    ability = as_picked(ability, picks)
    return replace(ability, condition=None) if ability.condition else ability


def pieces_in(picks: Answer, side: Side[Any, P], verb: str = "target") -> list[P]:
    return [side.state.piece(pick[1]) for pick in picks if pick[0] == verb]


def next_aim(ability: Ability, made: Answer) -> Effect | None:
    """The effect whose target is picked next, if a target is."""
    aimed = len(made)
    if ability.x or ability.modes:
        ability, aimed = as_picked(ability, made), sum([pick[0] == "target" for pick in made])
    return ability.aims[aimed] if aimed < len(ability.aims) and not ability.x else None


def x_in(picks: Answer) -> int:
    """0 if there is none."""
    return next((int(pick[1]) for pick in picks if pick[0] == X), 0)


def picks_text(ability: Ability, picks: Answer) -> str:
    """For the story, after the card's name."""
    said = [f"with X = {x_in(picks)}"] if ability.x else []
    if ability.modes:
        option = as_picked(ability, picks).text
        said.append(f"({option[0].lower()}{option[1:-1]})")
    return " ".join(said)


def next_prompt(name: str, ability: Ability, made: Answer) -> str:
    if effect := next_aim(ability, made):
        return f"{name}: pick a {effect.target}."
    ability = as_picked(ability, made)
    if ability.x:
        return f"{name}: what is X?"
    # Not bare numbers, which a menu that lacks an option would give to other options.
    options = [f"Choose {number}: {mode.text}" for number, mode in enumerate(ability.modes, 1)]
    return f"{name}. {' '.join(options)}"


def spelt_x(words: Words) -> Words:
    """Words that start "x=3", "x3" or "x = 3", as the move is listed."""
    said = re.fullmatch(r"(?:with |for )?x ?=? ?([0-9]+)\b(.*)", " ".join(words))
    return [X, said[1], *said[2].split()] if said else words
