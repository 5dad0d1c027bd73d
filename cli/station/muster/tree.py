"""Draws a deck as its chain of command, with each violation under the group that it concerns."""

from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass, field

from facedown.cli.station.muster.editor import address
from facedown.cli.station.parsing import some
from facedown.cli.station.station import Status
from facedown.cli.terminal import tables
from facedown.cli.terminal.styled import Line
from facedown.engines.muster.chain import Roster, check_platoon, complete_verse, power_of, verse_of
from facedown.engines.muster.checker import check_format, power_text
from facedown.engines.muster.formats import Format
from facedown.engines.muster.groups import ENLISTED, Company, Deck, Override, Part, Platoon, Post
from facedown.engines.muster.violations import Rule, Violation, listed
from facedown.engines.wording import counted

Item = tuple[str, str]  # a style and text
SHORT_OF = {Rule.MISSING, Rule.REINFORCEMENTS, Rule.COMPANIES}


@dataclass
class _Node:
    title: list[Item]
    cards: list[Item] = field(default_factory=list)
    faults: list[str] = field(default_factory=list)
    below: list["_Node"] = field(default_factory=list)

    def lines(self, first: str = "", rest: str = "") -> list[Line]:
        inside = rest + ("│  " if self.below else "   ")
        lines = tables.flow(self.title, first, inside)
        if self.cards:
            lines += tables.flow(self.cards, inside, inside)
        lines += tables.violations(self.faults, inside)
        for node in self.below:
            last = node is self.below[-1]
            lines += node.lines(
                rest + ("└─ " if last else "├─ "), rest + ("   " if last else "│  ")
            )
        return lines


@dataclass
class _NodeMaker:
    roster: Roster
    violations: Sequence[Violation]
    missing: Collection[str]
    touched: str | None
    fielded: Collection[str]

    def faults(self, post: Post) -> list[str]:
        here = [each for each in self.violations if each.post == post]
        if post == Post() and any(each.rule is Rule.COMPANIES for each in here):
            here = [each for each in here if each.rule is not Rule.MISSING]  # which says the same
        short = " ".join(_sentence(each.fault) for each in here if each.rule in SHORT_OF)
        faults = [_sentence(each.fault) for each in here if each.rule not in SHORT_OF]
        faults += [
            f"{listed(each.cards)} {'are' if each.cards[1:] else 'is'} also in {each.group}."
            for each in self.violations
            if post in each.also
        ]
        return [short] * bool(short) + faults

    def cards(self, post: Post, names: Sequence[str], first: str = "") -> list[Item]:
        posted = (each for each in self.violations if post in (each.post, *each.also))
        blamed = {name for each in posted for name in each.cards}

        def item(name: str, text: str) -> Item:
            text += " (unowned)" * (name in self.missing)
            if name in blamed:
                return tables.BAD, f"!{text}"
            return tables.NOTE if name in self.missing else "", text

        items = [item(name, name) for name in names]
        return [(tables.DIM, first)] * bool(first and items) + tables.with_commas(items)

    def heading(self, post: Post, label: str, name: str, notes: Iterable[str]) -> list[Item]:
        style = tables.BAD if self.faults(post) else tables.BOLD
        title = " ".join(filter(None, [label, "!" * (style == tables.BAD) + name]))
        return [(style, title), (tables.DIM, f"({', '.join(filter(None, notes))})")]

    def notes(self, names: Sequence[str], most: int) -> list[str]:
        power = power_of(names, self.roster)
        lacking = sum(name in self.missing for name in names)
        notes = [verse_of(names, self.roster), f"{len(names)}/{most}", f"power {power}"]
        return [*notes, f"{lacking} unowned" * bool(lacking), self.stays_home(names)]

    def stays_home(self, names: Sequence[str]) -> str:
        return "stays home" if names and not any(name in self.fielded for name in names) else ""

    def platoon(self, post: Post, label: str, platoon: Platoon) -> _Node:
        notes = [platoon.purpose, *self.notes(platoon.cards, ENLISTED + 1)]
        node = _Node(self.heading(post, label, platoon.name, notes), faults=self.faults(post))
        if self.touched in (None, platoon.name):
            leader = self.cards(post, [platoon.leader] if platoon.leader else [], "Leader:")
            node.cards = [*leader, *self.cards(post, platoon.enlisted, " Enlisted:"[not leader :])]
        return node

    def company(self, number: int, company: Company) -> _Node:
        post = Post(Part.COMPANY, number)
        whole = all(len(platoon.cards) > ENLISTED for platoon in company.platoons)
        notes = [company.purpose, "Complete" * bool(whole and complete_verse(company, self.roster))]
        title = self.heading(post, f"c{number + 1}", company.name or "Company", notes)
        title += self.cards(post, [company.commander] if company.commander else [], "under")
        below = [
            self.platoon(post._replace(platoon=at), address(number, at), platoon)
            for at, platoon in enumerate(company.platoons)
        ]
        return _Node(title, faults=self.faults(post), below=below)

    def listing(self, post: Post, title: str, names: Sequence[str], note: str = "") -> list[_Node]:
        if not (names or self.faults(post)):
            return []
        head = [(tables.BOLD, f"{title}:"), *self.cards(post, names)]
        return [_Node(head + [(tables.DIM, f"({note})")] * bool(note), faults=self.faults(post))]

    def choice(self, choice: Override, *, in_force: bool) -> list[_Node]:
        post = Post(Part.REINFORCEMENTS, format=choice.format)
        suffix = f" for {choice.format}" if choice.format else ""
        below = [
            self.platoon(post._replace(platoon=at), address(None, at) * in_force, platoon)
            for at, platoon in enumerate(choice.reinforcements or ())
        ]
        title = [(tables.BOLD, f"Reinforcements{suffix}{'' if below else ': none'}")]
        shown = below or self.faults(post) or (suffix and choice.reinforcements is not None)
        nodes = [_Node(title, faults=self.faults(post), below=below)] if shown else []
        post = Post(Part.VANGUARD, format=choice.format)
        return nodes + self.listing(post, f"Vanguard{suffix}", choice.vanguard or ())


def draw_deck(
    deck: Deck,
    wanted: Format,
    roster: Roster,
    status: Status,
    saved: bool,
    missing: Collection[str],
    touched: str | None,
) -> list[Line]:
    """Only the platoon last `touched` shows its cards or, with None, every group."""
    in_full = touched is None
    found = check_format(deck, wanted, roster)
    fielded = {*found.fielded.main, *found.fielded.reinforcements}
    maker = _NodeMaker(roster, found.violations, missing, touched, fielded)
    notes = [status, deck.purpose, counted(len(deck.cards), "card")]
    root = _Node(maker.heading(Post(), "", deck.name, notes), faults=maker.faults(Post()))
    hero = [deck.hero] if deck.hero else []
    root.below += maker.listing(Post(Part.HERO), "Hero", hero, maker.stays_home(hero))
    root.below += [maker.company(*each) for each in enumerate(deck.companies)]
    loose, post = deck.irregulars, Post(Part.IRREGULARS)
    if loose.enlisted or loose.name:
        notes = [loose.purpose, *maker.notes(loose.enlisted, ENLISTED)]
        title = maker.heading(
            post, "Irregulars" * bool(loose.name), loose.name or "Irregulars", notes
        )
        # Like a finished platoon, they are folded away so that a full deck fits on a screen.
        folded = len(loose.enlisted) == ENLISTED and not (in_full or maker.faults(post))
        cards = [] if folded else maker.cards(post, loose.enlisted)
        root.below.append(_Node(title, cards, maker.faults(post)))
    own = deck.override(wanted.name)
    chosen = "" if own.reinforcements is None else own.format
    for choice in deck.choices():
        root.below += maker.choice(choice, in_force=choice.format == chosen)

    power = tables.BOLD, f"Deck Power {power_text(found.fielded.power)}."
    if found.passed:
        verdict = tables.GOOD, f"Passes {wanted.name}."
    else:
        verdict = tables.BAD, f"! Fails {wanted.name}: {counted(len(found.violations), 'problem')}."
    if any(each.rule in SHORT_OF for each in found.violations):
        hint = "Try `suggest` or `fill`."
    elif missing:
        hint = f"{len(missing)} unowned: see `missing`."
    else:
        hint = "Type `save`." * (found.passed and not saved)
    return root.lines() + tables.flow([power, verdict, (tables.DIM, hint)])


def draw_platoon(
    platoon: Platoon, roster: Roster, missing: Collection[str], decks: Sequence[str]
) -> list[Line]:
    maker = _NodeMaker(roster, check_platoon(platoon, roster), missing, None, platoon.cards)
    node = maker.platoon(Post(), "Platoon", platoon)
    used = f"In {some(decks)}." if decks else "In no deck: open one, then `add` it."
    return node.lines() + tables.prose(used, tables.DIM)


def _sentence(fault: str) -> str:
    starts_with_a_word = fault.startswith(("it ", "its ", "all ", "the "))  # and not with a name
    return fault[0].upper() + fault[1:] if starts_with_a_word else fault
