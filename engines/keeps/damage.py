"""Damage and healing, and what follows at once: armies die, Keeps fall, the match ends."""

from facedown.engines.deckgames.events import Affected, CardsMoved
from facedown.engines.deckgames.watching import happen
from facedown.engines.game import GameOver
from facedown.engines.keeps.cards import When
from facedown.engines.keeps.events import KeepFell, Wounded
from facedown.engines.keeps.state import KEEP_HEALTH, Army, Keep, Piece, State
from facedown.engines.keeps.stats import refresh
from facedown.engines.requests import FaceRule

KEEPS_TO_LOSE = 2


def wound(piece: Piece, amount: int, source: str = "") -> None:
    if not amount:
        return
    counters, health = 0, KEEP_HEALTH
    if isinstance(piece, Army):
        counters = min(piece.counters, amount)
        if counters:
            piece.counters -= counters
            refresh(piece.side.state)
        health = piece.health
    piece.damage += amount - counters
    whose = (piece.side.seat, piece.name)
    piece.side.report(Wounded(whose, amount, counters, health - piece.damage, source))


async def arrive(army: Army) -> None:
    state = army.side.state
    army.side.armies.append(army)
    if When.ARRIVES in state.card_set.watched:  # perhaps for a keyword that another card gives
        refresh(state)
    happen(state, [army], When.ARRIVES)
    await settle(state)


def remove(army: Army) -> None:
    army.gone = True
    army.side.armies.remove(army)


def die(army: Army, source: str = "") -> None:
    remove(army)
    army.side.bury(army.card, spent=army.reborn)
    Affected.tell(army, "dies", source)
    happen(army.side.state, [army], When.DIES)


async def settle(state: State) -> None:
    """After anything that could change an army's stats."""
    refresh(state)
    await remove_casualties(state)


async def remove_casualties(state: State) -> None:
    """A death or a fall may end a bonus, and so cause another."""
    while True:
        first, second = state.in_order
        dead = [army for army in first.armies + second.armies if army.damage >= army.health]
        fallen = [k for k in first.keeps + second.keeps if k.damage >= KEEP_HEALTH and not k.gone]
        if not (dead or fallen):
            return
        for army in dead:
            die(army)
        for keep in fallen:
            keep.gone = True
            keep.side.report(KeepFell(keep.side.seat, keep.lane))
        _check_end(state)
        for keep in fallen:
            if keep.face_down:
                await turn_up(keep)
            keep.side.resources.append(keep.card)
            keep.side.report(CardsMoved(keep.side.seat, "gets {} as a resource", (keep.card.name,)))
        refresh(state)


def _check_end(state: State) -> None:
    beaten = [s for s in state.sides if sum([keep.gone for keep in s.keeps]) >= KEEPS_TO_LOSE]
    if len(beaten) > 1:
        raise GameOver(None, "because both players lost a second Keep at once")
    if beaten:
        raise GameOver(beaten[0].enemy.seat, f"by destroying a second Keep in turn {state.turn}")


async def turn_up(keep: Keep, rule: FaceRule | None = None) -> None:
    side = keep.side
    position = [each for each in side.keeps if each.face_down].index(keep)
    deed = f"turned up {{}} as their Keep in lane {keep.lane}"
    shown = await side.state.hidden.show({side.face_down: [position]}, rule, deed)
    keep.card = side.state.card(shown[side.face_down][0])
