"""Each way to move a fighter or a marker."""

from collections.abc import Iterable, Iterator, Sequence

from facedown.engines.battlecon import events
from facedown.engines.battlecon.effects import EffectChoice
from facedown.engines.battlecon.state import SPACES, Fighter
from facedown.engines.questions import PASS, Move
from facedown.engines.requests import choose

OR_MORE = len(SPACES) - 2  # the longest move there is


async def advance(me: Fighter, least: int, most: int) -> None:
    await _travel(me, me, ("advance",), least, most)


async def retreat(me: Fighter, least: int, most: int) -> None:
    await _travel(me, me, ("retreat",), least, most)


async def move(me: Fighter, least: int, most: int) -> None:
    await _travel(me, me, ("advance", "retreat"), least, most)


async def push(me: Fighter, least: int, most: int) -> None:
    await _travel(me, me.opponent, ("push",), least, most)


async def pull(me: Fighter, least: int, most: int) -> None:
    await _travel(me, me.opponent, ("pull",), least, most)


async def move_opponent(me: Fighter, least: int, most: int) -> None:
    await _travel(me, me.opponent, ("push", "pull"), least, most)


def _landing(mover: Fighter, verb: str, steps: int) -> int:
    """Where the steps would end, on the board or off it. The other's space is not counted."""
    if verb in ("retreat", "push"):
        return mover.space - mover.facing * steps
    passes = steps >= abs(mover.opponent.space - mover.space)
    return mover.space + mover.facing * (steps + passes)


async def _travel(me: Fighter, mover: Fighter, verbs: Sequence[str], least: int, most: int) -> None:
    """Only options that fit in full are offered. If none does, nobody moves."""
    options: dict[Move, tuple[str, int, int]] = {
        (verb, steps): (verb, steps, space)
        for verb in verbs
        for steps in range(max(least, 1), most + 1)
        if (space := _landing(mover, verb, steps)) in SPACES
    }
    if not options:
        if least:
            me.report(events.NoRoom(mover.seat, me.duel.source))
        return

    def describe(move: Move) -> str:
        return "nobody moves" if move == PASS else f"to space {options[move][2]}"

    def barred() -> Iterator[tuple[Move, str]]:
        span = least if least == most else f"{least} to {most}"
        for verb in verbs:
            for steps in SPACES:
                if not least <= steps <= most:
                    yield (verb, steps), f"{me.duel.source} moves {span}"
                elif (verb, steps) not in options:
                    yield (verb, steps), "that would leave the board"

    # Passing comes last, so that a move's number in the list is usually its distance.
    moves = [*options] if least else [*options, PASS]
    (chosen,) = await choose(EffectChoice(me, moves, describe, barred))
    if chosen != PASS:
        verb, steps, mover.space = options[chosen]
        me.report(events.Moved(me.seat, me.duel.source, verb, steps, mover.space))


def place(fighter: Fighter, space: int) -> None:
    fighter.space = space
    fighter.report(events.Placed(fighter.seat, fighter.duel.source, space))


def place_marker(me: Fighter, space: int) -> None:
    assert me.kit.marker
    me.marker = space
    me.report(events.MarkerMoved(me.seat, me.duel.source, me.kit.marker, space))


async def move_marker(me: Fighter, least: int, most: int) -> None:
    """A marker counts every space and may share one."""
    await move_marker_to(me, (s for s in SPACES if least <= abs(s - me.marker) <= most))


async def move_marker_to(me: Fighter, spaces: Iterable[int]) -> None:
    """Move the marker to one of the spaces. Choosing the one that it is on is a pass."""
    allowed = list(spaces)
    options: dict[Move, int] = {("marker", s): s for s in allowed if s != me.marker}
    moves = [*options, PASS] if me.marker in allowed else [*options]

    def describe(move: Move) -> str:
        if move == PASS:
            return f"stays on space {me.marker}"
        who = {me.space: "your space", me.opponent.space: "the opponent's space"}
        return who.get(options[move], "")

    def barred() -> Iterator[tuple[Move, str]]:
        for space in SPACES:
            if space not in allowed:
                yield ("marker", space), f"{me.duel.source} cannot put it on space {space}"
            elif space == me.marker:
                yield ("marker", space), "it is there already, so pass to leave it"

    question = _MarkerChoice(me, moves, describe, barred)
    question.marker = str(me.kit.marker).lower()
    (chosen,) = await choose(question)
    if chosen != PASS:
        place_marker(me, options[chosen])


class _MarkerChoice(EffectChoice):
    marker: str

    def text(self, move: Move) -> str:
        return "pass" if move == PASS else f"{self.marker} to {move[1]}"
