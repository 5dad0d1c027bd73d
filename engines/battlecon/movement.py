"""Each way to move a fighter or a marker. A fighter's moves return the spaces moved."""

from collections.abc import Iterable, Sequence

from facedown.engines.battlecon import events
from facedown.engines.battlecon.effects import EffectChoice, decide
from facedown.engines.battlecon.state import SPACES, Fighter, Trait
from facedown.engines.questions import PASS, Barred, Move

OR_MORE = len(SPACES) - 2  # the longest move there is


async def advance(me: Fighter, least: int, most: int) -> int:
    return await _travel(me, me, ("advance",), least, most)


async def close(me: Fighter, steps: int) -> int:
    """Advance, but never past the opponent."""
    steps = min(steps, me.distance - 1)
    return await _travel(me, me, ("close",), steps, steps)


async def retreat(me: Fighter, least: int, most: int) -> int:
    return await _travel(me, me, ("retreat",), least, most)


async def move(me: Fighter, least: int, most: int) -> int:
    return await _travel(me, me, ("advance", "retreat"), least, most)


async def push(me: Fighter, least: int, most: int) -> int:
    return await _travel(me, me.opponent, ("push",), least, most)


async def pull(me: Fighter, least: int, most: int, *, stoppable: bool = True) -> int:
    return await _travel(me, me.opponent, ("pull",), least, most, stoppable)


async def move_opponent(me: Fighter, least: int, most: int) -> int:
    return await _travel(me, me.opponent, ("push", "pull"), least, most)


def may_move_opponent(me: Fighter) -> bool:
    """If not, this reports why."""
    if card := me.opponent.attack.traits.get(Trait.IMMOVABLE):
        me.report(events.Stopped(me.opponent.seat, me.state.source, card.name))
    return card is None


def _stop(mover: Fighter) -> int:
    """The space where a marker would end this fighter's move, or 0."""
    return mover.opponent.marker if mover.opponent.kit.marker_stops else 0


def path(mover: Fighter, verb: str, most: int, stoppable: bool = True) -> list[int]:
    """The spaces entered, as far as an edge or a marker allows. The other's space is skipped."""
    step = -mover.facing if verb in ("retreat", "push") else mover.facing
    stop = _stop(mover) if stoppable else 0
    spaces: list[int] = []
    for space in range(mover.space + step, SPACES.stop if step > 0 else 0, step):
        if len(spaces) == most:
            break
        if space != mover.opponent.space:
            spaces.append(space)
            if space == stop:
                break
    return spaces


async def _travel(
    me: Fighter, mover: Fighter, verbs: Sequence[str], least: int, most: int, stoppable: bool = True
) -> int:
    """Only options that fit in full are offered. If none does, nobody moves."""
    if mover is not me and not may_move_opponent(me):
        return 0
    stop = _stop(mover) if stoppable else 0
    pin = mover.opponent.attack.traits.get(Trait.PINS)
    if pin and not ("retreat" in verbs and mover.distance == 1):
        pin = None
    options: dict[Move, tuple[str, int, int]] = {}
    for verb in verbs:
        if not (pin and verb == "retreat"):
            for steps, space in enumerate(path(mover, verb, most, stoppable), 1):
                if steps >= least or space == stop:  # a move that is cut short counts as full
                    options[verb, max(steps, least)] = verb, steps, space
    if not options:
        if pin:
            me.report(events.Stopped(mover.seat, me.state.source, pin.name))
        elif least:
            me.report(events.NoRoom(mover.seat, me.state.source))
        return 0

    def describe(move: Move) -> str:
        return "nobody moves" if move == PASS else f"to space {options[move][2]}"

    def rule_against(verb: str, steps: int) -> str:
        if not least <= steps <= most:
            return f"{me.state.source} moves {least if least == most else f'{least} to {most}'}"
        if pin and verb == "retreat":
            return f"{pin.name} stops an adjacent fighter from retreating"
        if stop in path(mover, verb, steps, stoppable):
            return f"the {mover.opponent.kit.marker} ends that move on space {stop}"
        return "that would leave the board"

    def barred() -> Barred:
        for verb in verbs:
            for steps in SPACES:
                if (verb, steps) not in options:
                    yield (verb, steps), rule_against(verb, steps)

    # Passing comes last, so that a move's number in the list is usually its distance.
    moves = [*options] if least else [*options, PASS]
    chosen = await decide(me, EffectChoice(me, moves, describe, barred))
    if chosen == PASS:
        return 0
    verb, steps, mover.space = options[chosen]
    me.report(events.Moved(me.seat, me.state.source, verb, steps, mover.space))
    if steps < least:
        me.report(events.CutShort(mover.seat, str(mover.opponent.kit.marker)))
    return steps


async def move_anywhere(me: Fighter) -> None:
    """Directly, to any other free space."""
    taken = {me.space: "you must leave your space", me.opponent.space: "the opponent is there"}
    options: dict[Move, int] = {("go", space): space for space in SPACES if space not in taken}

    def describe(move: Move) -> str:
        return f"at distance {abs(options[move] - me.opponent.space)}"

    def barred() -> Barred:
        return ((("go", space), rule) for space, rule in taken.items())

    place(me, options[await decide(me, EffectChoice(me, [*options], describe, barred, "go to"))])


def place(fighter: Fighter, space: int) -> None:
    fighter.space = space
    fighter.report(events.Placed(fighter.seat, fighter.state.source, space))


def opponent_on_marker(me: Fighter) -> bool:
    return me.opponent.space == me.marker


def marker_between(me: Fighter) -> bool:
    return (me.marker - me.space) * (me.marker - me.opponent.space) < 0


def place_marker(me: Fighter, space: int) -> None:
    assert me.kit.marker
    me.marker = space
    me.report(events.MarkerMoved(me.seat, me.state.source, me.kit.marker, space))


async def move_marker(me: Fighter, least: int, most: int) -> None:
    """A marker counts every space and may share one."""
    await move_marker_to(me, [s for s in SPACES if least <= abs(s - me.marker) <= most])


async def move_marker_to(me: Fighter, spaces: Iterable[int]) -> None:
    """Move the marker to one of the spaces. Choosing the one that it is on is a pass."""
    allowed = list(spaces)
    options: dict[Move, int] = {("marker", s): s for s in allowed if s != me.marker}
    moves = [*options, PASS] if me.marker in allowed else [*options]

    def describe(move: Move) -> str:
        if move == PASS:
            return f"stays on space {me.marker}" if me.marker else "stays off the board"
        who = {me.space: "your space", me.opponent.space: "the opponent's space"}
        return who.get(options[move], "")

    def barred() -> Barred:
        for space in SPACES:
            if space not in allowed:
                yield ("marker", space), f"{me.state.source} cannot put it on space {space}"
            elif space == me.marker:
                yield ("marker", space), "it is there already, so pass to leave it"

    wording = f"{me.kit.marker} to".lower()
    if options:
        chosen = await decide(me, EffectChoice(me, moves, describe, barred, wording))
        if chosen != PASS:
            place_marker(me, options[chosen])
