"""Checks many equations over the group as one, which multiplies each distinct point once.

docs/reference/hidden-cards.md says why no saving here accepts what the plain checks refuse.
"""

from collections import defaultdict
from collections.abc import Callable, Sequence
from contextlib import suppress
from contextvars import ContextVar
from operator import call
from typing import NamedTuple, TypeVar

from facedown.protocol.errors import Malformed
from facedown.protocol.proofs import group
from facedown.protocol.proofs.group import ORDER, TAGS, Point
from facedown.protocol.proofs.threads import each_of

MOST_REMEMBERED = 4096  # equations: two for each mix of a very long match

T = TypeVar("T")


class Equation(NamedTuple):
    """The claim that every point is in the group, and that `combine` of these is the identity."""

    scalars: Sequence[int]
    points: Sequence[Point]
    base: int

    def name(self) -> bytes:
        scalars = group.scalars_bytes([*self.scalars, self.base])
        return TAGS.hash("equation", scalars, b"".join(self.points))


_Named = dict[bytes, Equation]


class _PutOff(NamedTuple):
    equations: _Named
    checks: list[Callable[[], bool]]


# What this process has seen to hold, so that a match's verdict does not repeat its proofs.
remembered: set[bytes] = set()
_put_off: ContextVar[_PutOff | None] = ContextVar("put_off", default=None)


def hold(*equations: Equation) -> bool:
    """Inside `all_at_once`, they are taken on trust until its end. Raises Malformed."""
    new = {name: each for each in equations if (name := each.name()) not in remembered}
    if (waiting := _put_off.get()) is None:
        return _fold_holds(new)
    waiting.equations.update(new)
    return True


def passes(check: Callable[[], bool]) -> bool:
    """As `hold`, for a check that cannot be folded but can share the cores with others."""
    if (waiting := _put_off.get()) is None:
        return check()
    waiting.checks.append(check)
    return True


def _fold_holds(equations: _Named) -> bool:
    # The weights come after every equation, or an error in one could be made to cancel another's.
    step = int.from_bytes(TAGS.wide_hash("fold", *equations), "little") % ORDER
    terms: defaultdict[Point, int] = defaultdict(int)
    base, weight = 0, 1
    for equation in equations.values():
        for scalar, point in zip(equation.scalars, equation.points, strict=True):
            terms[point] += weight * scalar
        base += weight * equation.base
        weight = weight * step % ORDER
    if not group.cancels(terms, base):
        return False
    if len(remembered) + len(equations) > MOST_REMEMBERED:
        remembered.clear()
    remembered.update(list(equations)[:MOST_REMEMBERED])
    return True


def all_at_once(work: Callable[[], T]) -> T:
    """What `work` returns or raises, with all its equations and checks done together when it ends.

    If any is false, that run is thrown away and `work` is run again with each checked in its
    place, so it must start afresh when called and have no other effect.
    """
    waiting = _PutOff({}, [])
    earlier = _put_off.set(waiting)
    try:
        result = work()
    except Exception:  # which a false equation that was trusted may have caused
        if _all_true(waiting):
            raise
    else:
        if _all_true(waiting):
            return result
    finally:
        _put_off.reset(earlier)
    return work()


def _all_true(waiting: _PutOff) -> bool:
    with suppress(Malformed):
        return all(each_of(call, waiting.checks)) and _fold_holds(waiting.equations)
    return False
