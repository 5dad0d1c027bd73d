"""How the smart bot attacks and blocks. Lanes never mix, so each is searched alone."""

from collections.abc import Iterator, Mapping, Sequence
from functools import lru_cache
from itertools import product

from facedown.engines.keeps.bot.values import ArmyStats, Healths, healths, keep_loss, loss, stats_of
from facedown.engines.keeps.cards import LANES
from facedown.engines.keeps.state import Army, Keep, Piece, State

Armies = tuple[ArmyStats, ...]
Blocks = tuple[int | None, ...]  # for each attacker, its blocker's place
_CAUTION = 0.5  # how much the enemy's next attack counts against this one


def _meets(army: ArmyStats, other: ArmyStats) -> bool:
    return army.reach or not other.flying


def _trade(army: ArmyStats, other: ArmyStats) -> float:
    return loss(other, army.attack) - loss(army, other.attack)


@lru_cache(maxsize=2**13)
def threat(armies: Armies, guards: Armies, keeps: Healths, lane: int) -> float:
    """Roughly what the armies would gain by attacking once they are ready."""
    exposed = [guard for guard in guards if guard.exhausted]
    ready = [guard for guard in guards if not guard.exhausted]
    total, through = 0.0, 0
    for army in sorted(armies, reverse=True):
        if army.wall:
            continue
        gain = keep_loss(keeps, lane, through + army.attack) - keep_loss(keeps, lane, through)
        blocks = [(_trade(army, guard), guard) for guard in ready if _meets(guard, army)]
        block = min(blocks) if blocks and min(blocks)[0] < gain else None
        gain = block[0] if block else gain
        hunts = [(_trade(army, prey), prey) for prey in exposed if _meets(army, prey)]
        if hunts and max(hunts)[0] > gain:
            gain, prey = max(hunts)
            exposed.remove(prey)
        elif not block:
            through += army.attack
        elif not block[1].wall:
            ready.remove(block[1])
        total += max(gain, 0)
    return total


def _ways_to_block(armies: Armies, guards: Armies) -> Iterator[Blocks]:
    able = [
        [None, *[at for at, g in enumerate(guards) if not g.exhausted and _meets(g, army)]]
        for army in armies
    ]
    for blocks in product(*able):
        busy = [at for at in blocks if at is not None and not guards[at].wall]
        if len(busy) == len(set(busy)):
            yield blocks


def _cost(
    armies: Armies, guards: Armies, blocks: Blocks, keeps: Healths, lane: int, care: float = 1
) -> float:
    """To the defender. `care` is how much the attacker's losses count."""
    taken, through, dealt = [0] * len(guards), 0, 0.0
    for army, at in zip(armies, blocks, strict=True):
        if at is None:
            through += army.attack
        else:
            taken[at] += army.attack
            dealt += loss(army, guards[at].attack)
    return keep_loss(keeps, lane, through) + sum(map(loss, guards, taken)) - care * dealt


@lru_cache(maxsize=2**12)
def _best_blocks(armies: Armies, guards: Armies, keeps: Healths, lane: int) -> Blocks:
    ways = _ways_to_block(armies, guards)
    return min(ways, key=lambda blocks: _cost(armies, guards, blocks, keeps, lane))


def plan_blocks(state: State, fixed: Mapping[Army, Army]) -> dict[Army, Army]:
    """Each blocked attacker's blocker, given those that are `fixed` already."""
    defender, plan = state.active.enemy, dict(fixed)
    for lane in LANES:
        keep = defender.keeps[lane - 1]
        coming = [a.army for a in state.attacks if a.target is keep and not a.army.gone]
        coming = [army for army in coming if army not in fixed and not keep.gone]
        guards = [g for g in defender.in_lane(lane) if g not in fixed.values() or stats_of(g).wall]
        if coming and guards:
            stats = tuple(map(stats_of, coming)), tuple(map(stats_of, guards))
            blocks = zip(coming, _best_blocks(*stats, healths(defender), lane), strict=True)
            plan |= {army: guards[at] for army, at in blocks if at is not None}
    return plan


def plan_attack(
    state: State, lane: int, options: Mapping[Army, Sequence[Piece | None]]
) -> dict[Army, Piece]:
    """The best target for each army that should attack. Among its `options`, None stays home."""
    side, enemy = state.in_order
    own, foes = side.in_lane(lane), enemy.in_lane(lane)
    armies, guards = tuple(map(stats_of, own)), tuple(map(stats_of, foes))
    mine, theirs = healths(side), healths(enemy)
    # A stand-off has to be broken before the decks run out, above all by the one who would lose.
    deck = side.deck_size
    care = min(max(deck / 30, 0.15) if deck <= enemy.deck_size else max(deck / 24, 0.5), 1)

    def likeliest(army: Army) -> list[Piece | None]:
        """Two enemy armies at most, which bounds the search."""
        targets = options.get(army, [None])
        prey = [each for each in targets if isinstance(each, Army)]
        prey.sort(key=lambda each: -_trade(stats_of(army), stats_of(each)))
        return [each for each in targets if not isinstance(each, Army) or each in prey[:2]]

    def value(targets: Sequence[Piece | None]) -> float:
        storming = [at for at, target in enumerate(targets) if isinstance(target, Keep)]
        blocks = _best_blocks(tuple([armies[at] for at in storming]), guards, theirs, lane)
        met = dict(zip(storming, blocks, strict=True))
        met |= {at: foes.index(each) for at, each in enumerate(targets) if isinstance(each, Army)}
        sent = tuple([armies[at] for at in met])
        cost = _cost(sent, guards, (*met.values(),), theirs, lane, care)
        after: list[ArmyStats | None] = [*armies]
        taken = [0] * len(guards)
        for at, other in met.items():
            after[at] = army = armies[at]._replace(exhausted=True)
            if other is not None:
                after[at] = army.hurt(guards[other].attack)
                taken[other] += army.attack
        survivors = tuple(filter(None, map(ArmyStats.hurt, guards, taken)))
        return cost - care * _CAUTION * threat(survivors, tuple(filter(None, after)), mine, lane)

    best = max(product(*map(likeliest, own)), key=value)
    return {army: target for army, target in zip(own, best, strict=True) if target}
