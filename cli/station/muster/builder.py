"""Completes a platoon or a whole deck from a pool of cards. The rules judge every pick."""

from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import replace
from random import Random

from facedown.cli.station.muster.force import Force, Group, in_force
from facedown.engines.muster.cards import Card, Rank
from facedown.engines.muster.chain import Roster, check_chain
from facedown.engines.muster.checker import check_format, field
from facedown.engines.muster.formats import Format
from facedown.engines.muster.groups import ENLISTED, PLATOONS, Deck, Irregulars, Part, Platoon
from facedown.engines.muster.recruits import recruits
from facedown.engines.muster.violations import Rule

_LUCK = (Rule.MISSING, Rule.POWER)  # what another order of picks could mend
_SHORTLIST = 60  # of each rank in each 'Verse, which keeps a huge collection quick


def allowed(cards: Sequence[Card], wanted: Format, roster: Roster) -> list[Card]:
    """Those that the Format's limits let in, found by fielding them all as Irregulars."""
    if not (wanted.banned or wanted.sets or wanted.verses):
        return list(cards)
    everyone = Deck(irregulars=Irregulars(enlisted=tuple(card.name for card in cards)))
    found = check_format(everyone, wanted, roster).violations
    barred = {name for each in found if each.rule is Rule.BANNED for name in each.cards}
    return [card for card in cards if card.name not in barred]


def joining_irregulars(held: Sequence[str], pool: Sequence[Card], roster: Roster) -> list[Card]:
    fits: dict[object, bool] = {}

    def fit(card: Card) -> bool:
        if (kind := (card.verse, card.rank, roster.squads.open_to(card))) not in fits:
            found = check_chain(Deck(irregulars=Irregulars(enlisted=(*held, card.name))), roster)
            fits[kind] = all(each.post.part is not Part.IRREGULARS for each in found)
        return fits[kind]

    return list(filter(fit, pool))


class Builder:
    def __init__(self, force: Force, pool: Sequence[Card], wanted: Format, roster: Roster) -> None:
        """The pool has the most wanted cards first, and none that the deck holds."""
        self.force, self._wanted, self._roster = force, wanted, roster
        self._pool = {card.name: card for card in pool}

    def _free(self, verse: str | None, *ranks: Rank) -> list[Card]:
        cards = self._pool.values()
        return [card for card in cards if card.rank in ranks and verse in (None, card.verse)]

    def _verses(self, held: Sequence[str]) -> list[str]:
        """The one that a group has begun in, or else all, with the best stocked first."""
        cards = [self._roster.cards[name] for name in held if name in self._roster.cards]
        counts = Counter(card.verse for card in cards or self._free(None, Rank.ENLISTED))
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
            if card.rank is Rank.LEADER:
                platoon = replace(platoon, leader=card.name)
            else:
                platoon = replace(platoon, enlisted=(*platoon.enlisted, card.name))
            fit = recruits(platoon, [each.name for each in rest], self._roster)
        return platoon if platoon.leader and len(platoon.enlisted) >= ENLISTED else None

    def _enlist(self, names: list[str], platoons: Sequence[Platoon]) -> None:
        for platoon in platoons:
            if not platoon.name:
                platoon = replace(platoon, name=self.force.new_platoon())
                names.append(platoon.name)
            self.force.put(platoon)
            for name in platoon.cards:
                self._pool.pop(name, None)

    def platoon(self, names: list[str], name: str, verse: str = "") -> None:
        """With no name, a new one for that list. An empty one keeps to `verse`, if one is given."""
        platoon = self.force.platoon(name) if name else Platoon()
        for each in [verse] if verse and not platoon.cards else self._verses(platoon.cards):
            if full := self._completed(platoon, each, set()):
                self._enlist(names, [full])
                return

    def platoons(self, names: list[str], number: int, verse: str = "") -> None:
        for name in [*names, *[""] * (number - len(names))]:
            self.platoon(names, name, verse)

    def company(self, company: Group) -> None:
        """Complete if any 'Verse can make it so, and otherwise as far as it will go."""
        begun = [self.force.platoon(name) for name in company.members]
        held = [name for platoon in begun for name in platoon.cards]
        verses = self._verses([company.commander] if company.commander else held)
        for verse in verses:
            commanders = self._free(verse, Rank.COMMANDER)
            if not (company.commander or commanders):
                continue
            full: list[Platoon | None] = []
            for platoon in [*begun, *[Platoon()] * (PLATOONS - len(begun))]:
                spent = {name for each in full if each for name in each.cards}
                full.append(self._completed(platoon, verse, spent))
            if all(full):
                self._enlist(company.members, list(filter(None, full)))
                company.commander = company.commander or self._pool.pop(commanders[0].name).name
                return
        self.platoons(company.members, PLATOONS, "".join(verses[:1]))

    def irregulars(self) -> None:
        best = held = self.force.irregulars.members
        for verse in self._verses(held):
            names, pool = list(held), self._free(verse, Rank.ENLISTED)
            while pool := joining_irregulars(names, pool, self._roster):
                names.append(pool.pop(0).name)
            best = max(best, names, key=len)
        held[:] = best

    def hero(self) -> None:
        for card in self._free(None, Rank.HERO)[:_SHORTLIST] if not self.force.hero else ():
            found = check_chain(replace(self.force.deck(), hero=card.name), self._roster)
            if all(each.post.part is not Part.HERO for each in found):
                self.force.hero = card.name
                return

    def reinforcements(self, names: list[str]) -> None:
        self.platoons(names, self._wanted.reinforcements)

    def vanguard(self, names: list[str]) -> None:
        """From the first Company if it can be, so that it serves the smaller Formats too."""
        deck = self.force.deck()
        main = field(deck, self._wanted, self._roster).main
        first = deck.companies[0].cards if deck.companies else ()
        cards = [self._roster.cards[n] for n in main if n in self._roster.cards and n not in names]
        cards.sort(key=lambda card: (card.name not in first, -card.power))
        names += [card.name for card in cards[: max(self._wanted.vanguard - len(names), 0)]]

    def deck(self) -> None:
        force, wanted = self.force, self._wanted
        while len(force.companies) < wanted.commander:
            force.new_company()
        for company in force.companies:
            self.company(company)
        self.reinforcements(in_force(force.reinforcements, wanted.name))
        if wanted.hero:
            self.hero()
        self.vanguard(in_force(force.vanguard, wanted.name))


def best_build(
    fresh: Callable[[], Force],
    build: Callable[[Builder], object],
    pool: Sequence[Card],
    owned: Callable[[Card], bool],
    wanted: Format,
    roster: Roster,
    attempts: int,
) -> Force:
    """Strongest first, then weakest first, then shuffled: early picks can strand later ones."""
    best: tuple[tuple[int, int], Force] | None = None
    for attempt in range(attempts):
        order = sorted(pool, key=lambda card: card.power * (1 if attempt == 1 else -1))
        if attempt > 1:
            Random(attempt).shuffle(order)
        builder = Builder(fresh(), sorted(order, key=lambda card: not owned(card)), wanted, roster)
        build(builder)
        deck = builder.force.deck()
        faults = check_format(deck, wanted, roster).violations
        score = len(faults), -len(deck.cards)
        if best is None or score < best[0]:
            best = score, builder.force
        if not any(each.rule in _LUCK for each in faults):
            break
    assert best
    return best[1]
