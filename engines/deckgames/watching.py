"""Setting off the abilities that watch for other cards' events."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Any

from facedown.engines.deckgames.cards import PLAYED, WATCHES, Ability, Card, Target
from facedown.engines.deckgames.state import P, Side, State
from facedown.engines.deckgames.targets import admits
from facedown.engines.deckgames.vocabulary import LEAVING


def _watchers(state: State[Any, P], event: str) -> Iterator[tuple[P, Ability, Target]]:
    for side in state.in_order:
        working = side.working()
        left = [p for p in state.departed if event in LEAVING and p.side is side]
        for piece in (*working, *(each for each in left if each not in working)):
            for ability in piece.card.by_trigger.get(WATCHES, ()):
                if ability.event == event and ability.of:
                    yield piece, ability, ability.of


def happen(state: State[Any, P], pieces: Sequence[P], event: str) -> None:
    """Sets off their own abilities, and then those that watch them."""
    state.set_off(pieces, event)
    if state.card_set.watched:
        notice(state, pieces, event)


def notice(state: State[Any, P], pieces: Sequence[P], event: str) -> None:
    """Sets off only those that watch them."""
    if event not in state.card_set.watched:
        return
    if event in LEAVING:
        state.departed += tuple([p for p in pieces if not (p.idle or p in state.departed)])
    for piece in pieces:
        if len(state.waiting) >= state.most_actions:
            return  # the match will end before any more could resolve
        for watcher, ability, of in _watchers(state, event):
            if of.sort.noun in piece.card.traits and admits(of, piece, watcher.side, watcher):
                state.waiting.append((watcher, replace(ability, it=piece.id)))


def notice_play(side: Side[Any, Any], card: Card) -> None:
    if PLAYED in side.state.card_set.watched:
        for watcher, ability, of in _watchers(side.state, PLAYED):
            if of.friendly in (None, watcher.side is side) and of.sort.fits(card):
                side.state.waiting.append((watcher, ability))
