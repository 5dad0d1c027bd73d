"""Completes a platoon or a whole deck from a pool of cards. The rules judge every pick."""

from collections import Counter
from collections.abc import Callable, Container, Sequence
from dataclasses import replace
from fractions import Fraction
from math import ceil, floor
from typing import Any, Protocol, TypeVar

from facedown.engines.muster.autofill.mutable_deck import Group, MutableDeck
from facedown.engines.muster.cards import Card, Rank, Squads
from facedown.engines.muster.chain import Roster, check_chain, check_platoon, known
from facedown.engines.muster.checker import check_format, field
from facedown.engines.muster.formats import Format
from facedown.engines.muster.groups import ENLISTED, PLATOONS, Deck, Irregulars, Part, Platoon
from facedown.engines.muster.recruits import recruits
from facedown.engines.muster.violations import Rule

T = TypeVar("T")
D = TypeVar("D", bound=MutableDeck)

_LUCK = (Rule.MISSING, Rule.POWER)  # what another order of picks could mend
_SHORTLIST = 60  # of each rank in each 'Verse, which keeps a huge collection quick
_TRADES = 2000  # for one 'Verse's platoons
_ALL_TRADES = 12_000  # for one `fill`, which must end soon even if no deck is possible
_SETBACKS = 0.03  # the share of trades for the worse that are kept, to get out of dead ends
_ROUNDS = 3  # of trades for Deck Power


class Chance(Protocol):
    """As much of a seeded `random.Random` as filling needs. The caller brings it."""

    def random(self) -> float: ...
    def choice(self, items: Sequence[T], /) -> T: ...
    def shuffle(self, items: list[Any], /) -> None: ...


class Trader:
    """For when picking one card at a time has stranded the rest."""

    def __init__(self, squads: Squads, random: Chance) -> None:
        self._squads, self._random, self._left = squads, random, _ALL_TRADES

    def untangle(self, groups: list[list[Card]], spare: list[Card], picked: Container[str]) -> bool:
        """Trade picked Enlisted between the groups and the spares until no group has a Squad."""
        lists, formed = [*groups, spare], [*map(self._squads.among, groups), []]
        places = [
            (number, at)
            for number, cards in enumerate(lists)
            for at, card in enumerate(cards)
            if card.name in picked
        ]
        for _ in range(min(_TRADES, self._left)):
            if not (tangled := [number for number, squads in enumerate(formed) if squads]):
                break
            self._left -= 1
            here = self._random.choice(tangled)
            _, members = self._random.choice(formed[here])
            culprits = [lists[here].index(card) for card in members if card.name in picked]
            others = [place for place in places if place[0] != here]
            if not (culprits and others):
                break
            at, (there, to) = self._random.choice(culprits), self._random.choice(others)
            ours, theirs = list(lists[here]), list(lists[there])
            ours[at], theirs[to] = theirs[to], ours[at]
            now = (
                self._squads.among(ours),
                self._squads.among(theirs) if there < len(groups) else [],
            )
            worse = len(now[0]) + len(now[1]) > len(formed[here]) + len(formed[there])
            if not worse or self._random.random() < _SETBACKS:
                lists[here][:], lists[there][:] = ours, theirs
                formed[here], formed[there] = now
        return not any(formed)


def joining_irregulars(held: Sequence[str], pool: Sequence[Card], roster: Roster) -> list[Card]:
    fits: dict[object, bool] = {}

    def fit(card: Card) -> bool:
        if (kind := (card.verse, card.rank, roster.squads.open_to(card))) not in fits:
            found = check_chain(Deck(irregulars=Irregulars(enlisted=(*held, card.name))), roster)
            fits[kind] = all(each.post.part is not Part.IRREGULARS for each in found)
        return fits[kind]

    return list(filter(fit, pool))


class Builder:
    def __init__(
        self,
        building: MutableDeck,
        pool: Sequence[Card],
        wanted: Format,
        roster: Roster,
        trader: Trader,
        *,
        roaming: bool,
    ) -> None:
        """The pool has the most wanted cards first, and none that the deck holds.

        `roaming` tries the 'Verses in the pool's order, and not the best stocked first.
        """
        self._roaming = roaming
        self._building, self._wanted, self._roster = building, wanted, roster
        self._pool = {card.name: card for card in pool}
        self._spare = list(pool)  # all but the Commanders that have been taken
        self._offered, self._trader = set(self._pool), trader  # only these are ever traded
        self._built: list[str] = []  # the platoons that hold some of them

    def _free(self, verse: str | None, *ranks: Rank) -> list[Card]:
        cards = self._pool.values()
        return [card for card in cards if card.rank in ranks and verse in (None, card.verse)]

    def _verses(self, held: Sequence[str]) -> list[str]:
        """The one that a group has begun in, or else all, with the best stocked first."""
        cards = known(held, self._roster)
        counts = Counter(card.verse for card in cards or self._free(None, Rank.ENLISTED))
        if self._roaming and not cards:
            return list(counts)
        return [verse for verse, _ in counts.most_common(1 if cards else None)]

    def _completed(self, platoon: Platoon, verse: str, spent: set[str]) -> Platoon | None:
        ranks = (Rank.LEADER, Rank.ENLISTED)
        free = [[c.name for c in self._free(verse, rank) if c.name not in spent] for rank in ranks]
        shortlist = [name for names in free for name in names[:_SHORTLIST]]
        fit = recruits(platoon, shortlist, self._roster)
        if not fit and len(shortlist) < sum(map(len, free)):
            fit = recruits(platoon, [*free[0], *free[1]], self._roster)
        while fit:
            card, *rest = fit
            platoon = platoon.with_card(card.name, leads=card.rank is Rank.LEADER)
            fit = recruits(platoon, [each.name for each in rest], self._roster)
        return platoon if platoon.leader and len(platoon.enlisted) >= ENLISTED else None

    def _traded(self, begun: Sequence[Platoon], verse: str) -> list[Platoon] | None:
        """Fills every place and then trades, with the 'Verse's earlier platoons too."""
        leaders, spare = self._free(verse, Rank.LEADER), self._free(verse, Rank.ENLISTED)
        faults = [each.rule for platoon in begun for each in check_platoon(platoon, self._roster)]
        held = known([name for platoon in begun for name in platoon.cards], self._roster)
        if (
            {*faults} - {Rule.MISSING}
            or any(card.verse != verse for card in held)
            or len(leaders) < sum(not platoon.leader for platoon in begun)
            or len(spare) < sum(ENLISTED - len(platoon.enlisted) for platoon in begun)
        ):
            return None
        earlier = [each for each in map(self._building.platoon, self._built) if each not in begun]
        platoons = [each for each in earlier if self._verses(each.cards) == [verse]] + [*begun]
        groups = [known(platoon.enlisted, self._roster) for platoon in platoons]
        for cards in groups:
            cards += [spare.pop(0) for _ in range(ENLISTED - len(cards))]
        if not self._trader.untangle(groups, spare[:_SHORTLIST], self._offered):
            return None
        return [
            replace(
                each,
                leader=each.leader or leaders.pop(0).name,
                enlisted=tuple(c.name for c in cards),
            )
            for each, cards in zip(platoons, groups, strict=True)
        ]

    def _enlist(self, names: list[str], begun: Sequence[Platoon], verse: str) -> bool:
        """Completes them all or none. Those without a name are new, and join the list."""
        full: list[Platoon] | None = []
        while full is not None and len(full) < len(begun):
            spent = {name for each in full for name in each.cards}
            one = self._completed(begun[len(full)], verse, spent)
            full = [*full, one] if one else None
        if not (full := full or self._traded(begun, verse)):
            return False
        for platoon in full:
            if not platoon.name:
                platoon = replace(platoon, name=self._building.new_platoon())
                names.append(platoon.name)
            self._building.put(platoon)
            if platoon.name not in self._built and self._offered.intersection(platoon.cards):
                self._built.append(platoon.name)
        taken = {name for platoon in self._built for name in self._building.platoon(platoon).cards}
        self._pool = {card.name: card for card in self._spare if card.name not in taken}
        return True

    def platoon(self, names: list[str], name: str, verse: str = "") -> None:
        """With no name, a new one for that list. An empty one keeps to `verse`, if one is given."""
        platoon = self._building.platoon(name) if name else Platoon()
        for each in [verse] if verse and not platoon.cards else self._verses(platoon.cards):
            if self._enlist(names, [platoon], each):
                return

    def _platoons(self, names: list[str], number: int, verse: str = "") -> None:
        for name in [*names, *[""] * (number - len(names))]:
            self.platoon(names, name, verse)

    def company(self, company: Group) -> None:
        """Complete if any 'Verse can make it so, and otherwise as far as it will go."""
        begun = [self._building.platoon(name) for name in company.members]
        held = [name for platoon in begun for name in platoon.cards]
        verses = self._verses([company.commander] if company.commander else held)
        heroic = self._heroic_verses()
        for verse in sorted(verses, key=lambda verse: verse not in heroic):
            commanders = self._free(verse, Rank.COMMANDER)
            if not (company.commander or commanders):
                continue
            rest = [Platoon()] * (PLATOONS - len(begun))
            if self._enlist(company.members, [*begun, *rest], verse):
                if not company.commander:
                    company.commander = commanders[0].name
                    self._spare.remove(self._pool.pop(company.commander))
                return
        self._platoons(company.members, PLATOONS, "".join(verses[:1]))

    def _heroic_verses(self) -> set[str]:
        """Those that could give the deck its Hero, unless a Company can already."""
        building = self._building
        free = self._free(None, Rank.HERO) * self._wanted.hero
        verses = {
            card.verse for card in (known([building.hero], self._roster) if building.hero else free)
        }
        led = known([company.commander or "" for company in building.companies], self._roster)
        return set() if any(card.verse in verses for card in led) else verses

    def irregulars(self) -> None:
        best = held = self._building.irregulars.members
        for verse in self._verses(held):
            names, pool = list(held), self._free(verse, Rank.ENLISTED)
            while pool := joining_irregulars(names, pool, self._roster):
                names.append(pool.pop(0).name)
            best = max(best, names, key=len)
        held[:] = best

    def hero(self) -> None:
        for card in self._free(None, Rank.HERO)[:_SHORTLIST] if not self._building.hero else ():
            found = check_chain(replace(self._building.deck(), hero=card.name), self._roster)
            if all(each.post.part is not Part.HERO for each in found):
                self._building.hero = card.name
                return

    def reinforcements(self, names: list[str]) -> None:
        self._platoons(names, self._wanted.reinforcements)

    def vanguard(self, names: list[str]) -> None:
        """From the first Company if it can be, so that it serves the smaller Formats too."""
        deck = self._building.deck()
        main = field(deck, self._wanted, self._roster).main
        first = deck.companies[0].cards if deck.companies else ()
        cards = [card for card in known(main, self._roster) if card.name not in names]
        cards.sort(key=lambda card: (card.name not in first, -card.power))
        names += [card.name for card in cards[: max(self._wanted.vanguard - len(names), 0)]]

    def deck(self) -> None:
        building, wanted = self._building, self._wanted
        while len(building.companies) < wanted.commander:
            building.new_company()
        # What has been begun is tied to its 'Verse, so it gets the first pick.
        extra = building.choice(Part.REINFORCEMENTS)
        empty = [company for company in building.companies if not building.cards_of(company)]
        for company in (each for each in building.companies if each not in empty):
            self.company(company)
        for name in [name for name in extra if building.platoon(name).cards]:
            self.platoon(extra, name)
        for company in empty:
            self.company(company)
        self.reinforcements(extra)
        if wanted.hero:
            self.hero()
        self._bring_into_range()
        self.vanguard(building.choice(Part.VANGUARD))

    def _bring_into_range(self) -> None:
        """Trades its own picks for spare cards, to mend the Deck Power."""
        building, wanted, roster = self._building, self._wanted, self._roster
        fielded = field(building.deck(), wanted, roster)
        if not (fielded.main and _out_of_range(fielded.power, wanted)):
            return
        present = [*fielded.main, *fielded.reinforcements]
        ours = {name for name in present if name in self._offered}
        platoons = [
            p for p in map(building.platoon, building.platoon_names()) if ours.intersection(p.cards)
        ]
        officers = [
            n
            for n in (building.hero, *(c.commander for c in building.companies))
            if n and n in ours
        ]
        groups = [[roster.cards[name]] for name in officers]
        groups += [[roster.cards[name] for name in platoon.cards] for platoon in platoons]

        # The numbers of cards do not change, so the range is one of their total power.
        share = Fraction(len(fielded.main), len(present))
        total, least = int(fielded.power / share), ceil((wanted.min_power or 0) / share)
        most = None if wanted.max_power is None else floor(wanted.max_power / share)

        def miss(gain: int) -> int:
            return max(least - total - gain, 0 if most is None else total + gain - most, 0)

        self._trade_for_power(groups, miss)
        relieved = {old: cards[0].name for old, cards in zip(officers, groups, strict=False)}
        building.hero = relieved.get(building.hero or "", building.hero)
        for company in building.companies:
            company.commander = relieved.get(company.commander or "", company.commander)
        for platoon, (leader, *rest) in zip(platoons, groups[len(officers) :], strict=True):
            building.put(replace(platoon, leader=leader.name, enlisted=tuple(c.name for c in rest)))

    def _trade_for_power(self, groups: list[list[Card]], miss: Callable[[int], int]) -> None:
        """From the last group up. Of two trades that come as near, the stronger card is taken."""
        spare = [card for card in self._pool.values() if card.name != self._building.hero]
        squads = self._roster.squads
        gain, places = 0, [(cards, at) for cards in groups for at in range(len(cards))]
        for cards, at in places[::-1] * _ROUNDS:
            old = cards[at]
            if not miss(gain) or old.name not in self._offered:
                continue
            alike: dict[object, Card] = {}
            for card in spare:
                if card.rank is old.rank and card.verse == old.verse:
                    alike.setdefault((card.power, squads.open_to(card)), card)
            rest = [card for card in cards if card is not old and card.rank is Rank.ENLISTED]
            without = gain - old.power
            for new in sorted(alike.values(), key=lambda c: (miss(without + c.power), -c.power)):
                if miss(without + new.power) >= miss(gain):
                    break
                if new.rank is not Rank.ENLISTED or not squads.among([*rest, new]):
                    cards[at], spare[spare.index(new)], gain = new, old, without + new.power
                    break


def _out_of_range(power: Fraction, wanted: Format) -> Fraction:
    over = 0 if wanted.max_power is None else power - wanted.max_power
    return Fraction(max((wanted.min_power or 0) - power, over, 0))


def best_build(
    fresh: Callable[[], D],
    build: Callable[[Builder, D], object],
    pool: Sequence[Card],
    owned: Callable[[Card], bool],
    wanted: Format,
    roster: Roster,
    attempts: int,
    seeded: Callable[[int], Chance],
) -> D:
    """Strongest first, then weakest first, then shuffled: early picks can strand later ones."""
    best: tuple[tuple[int, int, Fraction], D] | None = None
    trader = Trader(roster.squads, seeded(0))
    for attempt in range(attempts):
        order = sorted(pool, key=lambda card: card.power * (1 if attempt == 1 else -1))
        if attempt > 1:
            seeded(attempt).shuffle(order)
        order.sort(key=lambda card: not owned(card))
        building = fresh()
        build(Builder(building, order, wanted, roster, trader, roaming=attempt > 1), building)
        deck = building.deck()
        found = check_format(deck, wanted, roster)
        faults = found.violations
        score = len(faults), -len(deck.cards), _out_of_range(found.fielded.power, wanted)
        if best is None or score < best[0]:
            best = score, building
        if not any(each.rule in _LUCK for each in faults):
            break
    assert best
    return best[1]
