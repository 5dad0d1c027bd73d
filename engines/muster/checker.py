"""The Format Checker, and Deck Power."""

from collections.abc import Iterator
from dataclasses import dataclass
from fractions import Fraction

from facedown.engines.muster.chain import Roster, check_chain, power_of
from facedown.engines.muster.formats import Format
from facedown.engines.muster.groups import Deck, Part, Post
from facedown.engines.muster.violations import Rule, Violation, listed
from facedown.engines.wording import counted

_Fault = tuple[Rule, Post, str, tuple[str, ...]]


@dataclass(frozen=True)
class Fielded:
    """The cards that a deck brings to a Format. The rest stay home."""

    main: tuple[str, ...]
    reinforcements: tuple[str, ...]
    vanguard: tuple[str, ...]
    power: Fraction


@dataclass(frozen=True)
class Inspection:
    fielded: Fielded
    violations: tuple[Violation, ...]  # the Chain of Command's, then the Format's

    @property
    def passed(self) -> bool:
        return not self.violations


def check_format(deck: Deck, wanted: Format, roster: Roster) -> Inspection:
    fielded = field(deck, wanted, roster)
    own = [
        Violation(rule, post, deck.label(post), words, cards)
        for rule, post, words, cards in _faults(deck, wanted, fielded, roster)
    ]
    return Inspection(fielded, (*check_chain(deck, roster), *own))


def field(deck: Deck, wanted: Format, roster: Roster) -> Fielded:
    """As much as the deck has of what the Format asks for, so a draft has a Deck Power too."""
    members = list(fielded_members(deck, wanted))
    main = tuple(name for post, name in members if post.part is not Part.REINFORCEMENTS)
    extra = tuple(name for post, name in members if post.part is Part.REINFORCEMENTS)
    vanguard = deck.for_format(wanted.name).vanguard[: wanted.vanguard]
    cards = (*main, *extra)
    power = Fraction(power_of(cards, roster) * len(main), len(cards) or 1)
    return Fielded(main, extra, vanguard, power)


def power_text(power: Fraction) -> str:
    """Such as "150", or "151.52 (5000/33)"."""
    if power.denominator == 1:
        return str(power)
    whole, cents = divmod(round(power * 100), 100)
    return f"{whole}.{cents:02} ({power})"


def _posts(deck: Deck, wanted: Format) -> tuple[Post, Post]:
    """Those of the Reinforcements and the Vanguard that the Format gets."""
    own = deck.override(wanted.name)
    return (
        Post(Part.REINFORCEMENTS, format="" if own.reinforcements is None else own.format),
        Post(Part.VANGUARD, format="" if own.vanguard is None else own.format),
    )


def fielded_members(deck: Deck, wanted: Format) -> Iterator[tuple[Post, str]]:
    choice = _posts(deck, wanted)[0].format
    members = list(deck.members())
    for part in (Part.REINFORCEMENTS, Part.IRREGULARS, Part.COMPANY, Part.HERO):
        for post, name in members:
            if post.part is not part or (part is Part.HERO and not wanted.hero):
                continue
            if part is Part.COMPANY and (post.company or 0) >= wanted.commander:
                continue
            if part is Part.REINFORCEMENTS and (
                post.format != choice or (post.platoon or 0) >= wanted.reinforcements
            ):
                continue
            yield post, name


def _faults(deck: Deck, wanted: Format, fielded: Fielded, roster: Roster) -> Iterator[_Fault]:
    reinforcements, vanguard = _posts(deck, wanted)

    def short(have: int, needs: int, noun: str) -> str:
        asked = f"{wanted.name} needs {counted(needs, noun)}"
        return f"{asked}, and there {'is' if have == 1 else 'are'} {have}. Add {needs - have}."

    if (have := len(deck.for_format(wanted.name).reinforcements)) < wanted.reinforcements:
        yield Rule.REINFORCEMENTS, reinforcements, short(have, wanted.reinforcements, "Platoon"), ()

    if (have := len(deck.companies)) < wanted.commander:
        yield Rule.COMPANIES, Post(), short(have, wanted.commander, "Complete Company"), ()
    for number, company in enumerate(deck.companies[: wanted.commander]):
        # With a Commander, anything else that keeps it from being Complete breaks the chain.
        if not company.commander:
            words = (
                f"{wanted.name} fields it, so it must be Complete. "
                "Give it a Commander of the 'Verse that all its Platoons share."
            )
            yield Rule.COMPANIES, Post(Part.COMPANY, number), words, ()

    if (have := len(fielded.vanguard)) < wanted.vanguard:
        yield Rule.VANGUARD, vanguard, short(have, wanted.vanguard, "card"), ()
    present = {*fielded.main, *fielded.reinforcements}
    if absent := tuple(name for name in fielded.vanguard if name not in present):
        words = f"{wanted.name} does not field {listed(absent)}. Pick from the cards that it does."
        yield Rule.VANGUARD, vanguard, words, absent

    barred: dict[tuple[Post, str], list[str]] = {}
    for post, name in fielded_members(deck, wanted):
        for reason in wanted.objections(roster.cards[name]) if name in roster.cards else ():
            barred.setdefault((post, reason), []).append(name)
    for (post, reason), names in barred.items():
        them = "it" if len(names) == 1 else "them"
        words = f"{wanted.name} {reason} {listed(names)}. Replace {them}."
        yield Rule.BANNED, post, words, tuple(names)

    power = f"its Deck Power is {power_text(fielded.power)}, and {wanted.name}"
    if wanted.min_power is not None and fielded.power < wanted.min_power:
        words = f"{power} needs at least {wanted.min_power}. Field stronger cards."
        yield Rule.POWER, Post(), words, ()
    if wanted.max_power is not None and fielded.power > wanted.max_power:
        words = f"{power} allows at most {wanted.max_power}. Field weaker cards."
        yield Rule.POWER, Post(), words, ()
