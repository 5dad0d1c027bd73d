"""Builds a deck from a file's headings and cards, in the order that they come."""

from dataclasses import replace

from facedown.engines.decklists.results import BadLine
from facedown.engines.muster.cards import Card, Rank
from facedown.engines.muster.deck_file.headings import Heading
from facedown.engines.muster.groups import (
    MAX_GROUP_NAME,
    Company,
    Deck,
    Irregulars,
    Override,
    Part,
    Platoon,
    Post,
    Purpose,
    format_key,
)

TAKES_A_CARD = ("commander", "leader", "enlisted", "hero", "vanguard")


class Outline:
    """Each method raises BadLine for what has no place in a deck."""

    def __init__(self, *, loose: bool) -> None:
        self.post = Post(Part.REINFORCEMENTS) if loose else Post()  # the group that is being filled
        self._deck = Deck()  # only its titles, Hero and Irregulars
        self._companies: list[Company] = []  # without their Platoons
        self._platoons: dict[Post, list[Platoon]] = {}  # of each Company and Reinforcements
        self._vanguards: dict[str, list[str]] = {}  # by Format
        self._formats = {"": ""}  # the first spelling of each, by its key

    @property
    def deck(self) -> Deck:
        platoons = {post: tuple(each) for post, each in self._platoons.items()}
        vanguards = {name: tuple(each) for name, each in self._vanguards.items()}
        extra = {post.format: each for post, each in platoons.items() if post.company is None}
        usual, *overrides = (
            Override(name, extra.get(name), vanguards.get(name)) for name in self._formats.values()
        )
        return replace(
            self._deck,
            companies=tuple(
                replace(company, platoons=platoons.get(Post(Part.COMPANY, number), ()))
                for number, company in enumerate(self._companies)
            ),
            reinforcements=usual.reinforcements or (),
            vanguard=usual.vanguard or (),
            overrides=tuple(overrides),
        )

    def open(self, heading: Heading) -> None:
        """A faulty name still opens its group, so that the cards under it are not blamed too."""
        titles, fault = ("", Purpose.GENERAL), None
        try:
            if heading.word not in TAKES_A_CARD:
                titles = heading.titles()
        except BadLine as bad:
            fault = bad
        self._open(heading, *titles)
        if heading.format and heading.word not in ("reinforcements", "vanguard"):
            raise BadLine("only Reinforcements and a Vanguard can be set for one Format.")
        if len(heading.format) > MAX_GROUP_NAME or (heading.format and not self.post.format):
            raise BadLine(f"a Format's name has 1 to {MAX_GROUP_NAME} letters and digits.")
        if fault:
            raise fault

    def _open(self, heading: Heading, name: str, purpose: Purpose) -> None:
        deck = self._deck
        match heading.word:
            case "deck" | "battalion" if heading.rest:
                self._deck = replace(deck, name=name, purpose=purpose)
            case "company":
                self.post = Post(Part.COMPANY, len(self._companies))
                self._companies.append(Company(name, purpose))
            case "platoon":
                self._begin(Platoon(name, purpose))
            case "hero":
                self.post = Post(Part.HERO)
            case "irregulars":
                self.post = Post(Part.IRREGULARS)
                more = Irregulars(name, purpose, deck.irregulars.enlisted)
                self._deck = replace(deck, irregulars=more) if heading.rest else deck
            case "reinforcements":
                self._choose(Part.REINFORCEMENTS, heading.format)
                self._platoons.setdefault(self.post, [])
                if heading.rest:
                    self._begin(Platoon(name, purpose))
            case "vanguard":
                self._choose(Part.VANGUARD, heading.format)
                self._vanguards.setdefault(self.post.format, [])

    def add(self, card: Card, label: str) -> Post:
        """`label` is the word of any heading on the card's own line. Returns its group."""
        deck, post, name = self._deck, self.post, card.name
        if label == "commander" or (post.part is Part.COMPANY and post.platoon is None):
            return self._command(card, label)
        if post.part is Part.REINFORCEMENTS and post.platoon is None:
            self._begin(Platoon())
        if self.post.platoon is not None:
            self._enlist(card, label)
        elif label == "leader":
            raise BadLine(f'{name} leads nothing here. Put a "Platoon:" line above.')
        elif post.part is Part.HERO:
            if deck.hero:
                raise BadLine(f"the deck already has a Hero, {deck.hero}. Move or remove {name}.")
            self._deck = replace(deck, hero=name)
        elif post.part is Part.IRREGULARS:
            more = replace(deck.irregulars, enlisted=(*deck.irregulars.enlisted, name))
            self._deck = replace(deck, irregulars=more)
        elif post.part is Part.VANGUARD:
            self._vanguards[post.format].append(name)
        else:
            raise BadLine(f'{name} is in no group. Put "Company:" and "Platoon:" lines above.')
        return self.post

    def _command(self, card: Card, label: str) -> Post:
        if (number := self.post.company) is None:
            raise BadLine(f'{card.name} commands nothing here. Put a "Company:" line above.')
        if label != "commander" and card.rank is not Rank.COMMANDER:
            raise BadLine(f'{card.name} is in no Platoon. Put a "Platoon:" line above.')
        company = self._companies[number]
        if company.commander:
            raise BadLine(f"this Company already has a Commander, {company.commander}. Keep one.")
        self._companies[number] = replace(company, commander=card.name)
        return Post(Part.COMPANY, number)

    def _enlist(self, card: Card, label: str) -> None:
        platoons = self._platoons[self.post._replace(platoon=None)]
        leader = platoons[-1].leader
        if label == "leader" and leader:
            raise BadLine(f"this Platoon already has a Leader, {leader}. Keep one.")
        leads = label == "leader" or (card.rank is Rank.LEADER and not leader and not label)
        platoons[-1] = platoons[-1].with_card(card.name, leads=leads)

    def _begin(self, platoon: Platoon) -> None:
        if self.post.part not in (Part.COMPANY, Part.REINFORCEMENTS):
            raise BadLine('a Platoon goes under a "Company:" or "Reinforcements:" line. Add one.')
        platoons = self._platoons.setdefault(self.post._replace(platoon=None), [])
        self.post = self.post._replace(platoon=len(platoons))
        platoons.append(platoon)

    def _choose(self, part: Part, typed: str) -> None:
        self.post = Post(part, format=self._formats.setdefault(format_key(typed), typed))
