"""The lists of games, and those that set up a match: its opponent, decks and terms."""

import shlex
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import cache, partial
from itertools import cycle
from typing import NamedTuple

from facedown.cli.lobby.menu import games_for, has_matches
from facedown.cli.lobby.rows import Preview, Row, RowList
from facedown.cli.match_setup import deck_lookup
from facedown.cli.scene.parts import Card
from facedown.cli.settings import Settings, load_settings
from facedown.cli.view.glossary import goal
from facedown.cli.view.printed_cards import blank_builder, printed_card
from facedown.cli.view.scene_builder import SceneBuilder
from facedown.engines.catalog import GAMES
from facedown.engines.game import Game
from facedown.engines.wording import counted
from facedown.p2p.errors import UserError
from facedown.p2p.storage.home import Home

COLOURS = dict(zip(GAMES, cycle(("red", "green", "gold", "blue", "purple")), strict=False))
_SAMPLE = 32  # cards, which fill a large window
_GOLDEN = 0.618  # its multiples never bunch together
_QUESTIONS = {
    "learn": "Which game would you like to learn?",
    "decks": "Which game's decks?",
    "rules": "Which game's rules?",
}


@cache
def _builder(game: str, wanted_format: str = "") -> SceneBuilder:
    return blank_builder(deck_lookup.blank_game(GAMES[game], None, wanted_format or None))


@cache
def game_preview(name: str) -> Preview:
    """Its goal, and cards from all over its set."""
    builder = _builder(name)
    game, faces = builder.game, builder.game.cards()
    spread = sorted(range(len(faces)), key=lambda at: at * _GOLDEN % 1)[: 2 * _SAMPLE]
    cards = [printed_card(builder, faces[at].name) for at in spread]
    cards.sort(key=lambda card: not 20 < len(card.text) < 80)  # some words, and not too many
    decks = counted(len(game.decks()), "starter deck" if game.card_set else game.deck_word)
    facts = [goal(game), f"It has {counted(len(faces), 'card')} and {decks}."]
    return Preview(facts, cards, f"Some cards of {game.title}", is_sample=True)


def games(command: str) -> RowList:
    def row(game: type[Game]) -> Row:
        line = f"{'station' if command == 'decks' else command} {game.name}"
        opens = SetUp(command, game).menu if command in ("practice", "host") else None
        about = f"{game.about[:1].upper()}{game.about[1:]}."
        preview = partial(_station_preview if command == "decks" else game_preview, game.name)
        return Row(game.title, about, line, COLOURS[game.name], "", opens, preview)

    offered = games_for(command)
    return RowList(command.title(), _QUESTIONS.get(command, "Which game?"), [*map(row, offered)])


def practice_after_lesson(words: Sequence[str]) -> Callable[[], RowList] | None:
    """The set-up of a match of the game that one of the words names."""
    named = [GAMES[word] for word in map(str.lower, words) if word in GAMES]
    if not named or not named[0].has_play:
        return None
    return partial(SetUp("practice", named[0]).menu, is_taught=True)


def _saved_names(game: Game) -> list[str]:
    with suppress(UserError):  # the station says what is wrong with its database
        return deck_lookup.saved_names(game)
    return []


def _station_preview(name: str) -> Preview:
    saved = _saved_names(_builder(name).game)
    yours = f"You have saved {counted(len(saved), 'deck') if saved else 'none'}."
    return game_preview(name)._replace(facts=[*game_preview(name).facts[1:], yours])


def _deck_preview(builder: SceneBuilder, name: str) -> Preview:
    game = builder.game
    if not game.card_set:
        own = [face.name for face in game.cards() if name in face.extra.values()]
        cards = [printed_card(builder, card) for card in own if card != name]
        return Preview([printed_card(builder, name).text], cards, f"{name}'s cards")
    _, text = deck_lookup.named_list(game, name) or (name, "")
    found = game.card_set.check_list(text.encode())
    cards = [replace(printed_card(builder, card), count=n) for card, n in found.counts.items()]
    about = [game.card_set.decks[name].about] if name in game.card_set.decks else []
    return Preview([*about, f"{found.summary}."], cards, f"The cards of {name}")


class Value(NamedTuple):
    typed: str  # empty for what happens with no option given
    name: str
    text: str
    colour: str = "blue"
    preview: Callable[[], Preview] | None = None


class Option(NamedTuple):
    flag: str
    name: str
    question: str
    values: Sequence[Value]


_FRIEND = Value("friend", "A friend", "You send an invite.", "orange")
_BOTS = (
    Value("random", "Random bot", "Easy: it moves by chance.", "green"),
    Value("smart", "Smart bot", "Fair: it plays sensibly.", "gold"),
    Value("expert", "Expert bot", "Hard: it thinks ahead.", "red"),
)
_SERIES = (
    Value("", "One game", "Or ask for a rematch."),
    Value("3", "Best of 3", "First to two wins."),
    Value("5", "Best of 5", "First to three wins."),
)
_CLOCKS = (
    Value("off", "Off", "Take your time."),
    Value("standard", "Standard", "20 to 80 s a decision."),
    Value("30", "30 seconds", "For each decision."),
    Value("120", "2 minutes", "For each decision."),
)


def _unsaid(values: Sequence[Value], usual: str) -> list[Value]:
    """The usual one needs no option."""
    return [each._replace(typed=each.typed * (each.typed != usual)) for each in values]


def _usual_opponent() -> str:
    with suppress(UserError):  # starting the match says what is wrong with the settings
        return load_settings(Home.default()).opponent
    return Settings.opponent


@dataclass(frozen=True)
class SetUp:
    """A `practice` or a `host` command in the making."""

    command: str
    game: type[Game]
    chosen: Mapping[str, str] = field(default_factory=dict)  # by flag

    @property
    def line(self) -> str:
        options = [word for pair in self.chosen.items() if pair[1] for word in pair]
        return shlex.join([self.command, self.game.name, *options])

    @property
    def _blank(self) -> SceneBuilder:
        return _builder(self.game.name, self.chosen.get("--format", ""))

    def menu(self, *, is_taught: bool = False) -> RowList:
        if self.command == "host":
            start = Row("Start", "Make the invite.", self.line, "green")
        elif is_taught:
            start = Row("Start", "Now play a whole match.", self.line, "green")
        else:
            hint = " New to it? Try Learn first." * (not has_matches())
            start = Row("Start", f"Sit down and play.{hint}", self.line, "green")
        rows = [start._replace(preview=self.preview)]
        for option in self._options():
            now = self._value_of(option)
            line, opens = (
                f"{self._with(option, '').line} {option.flag}",
                partial(self._list, option),
            )
            preview = now.preview or self.preview
            rows.append(Row(option.name, now.text, line, now.colour, now.name, opens, preview))
        return RowList(self.game.title, "Start now, or change something first.", rows)

    def preview(self) -> Preview:
        game, deck = self._blank.game, self.chosen.get("--deck")
        shown = _deck_preview(self._blank, deck) if deck else game_preview(game.name)
        return shown._replace(facts=[goal(game)])

    def _value_of(self, option: Option) -> Value:
        if option.flag == "--opponent" and self.command == "host":
            return _FRIEND
        typed = self.chosen.get(option.flag, "")
        return next(
            (each for each in option.values if each.typed == typed), Value(typed, typed, "")
        )

    def _with(self, option: Option, typed: str) -> "SetUp":
        chosen = {**self.chosen, option.flag: typed}
        if option.flag == "--opponent" and typed == _FRIEND.typed:
            own = {flag: v for flag, v in chosen.items() if not flag.startswith("--opponent")}
            return SetUp("host", self.game, own)
        if option.flag == "--format":  # which may rule a deck out
            game = _builder(self.game.name, typed).game
            chosen = {
                flag: value
                for flag, value in chosen.items()
                if not (value and flag.endswith("deck")) or deck_lookup.is_legal(game, value)
            }
        return SetUp("practice" if option.flag == "--opponent" else self.command, self.game, chosen)

    def _list(self, option: Option) -> RowList:
        rows = []
        for typed, name, text, colour, preview in option.values:
            after = self._with(option, typed)
            rows.append(
                Row(name, text, after.line, colour, "", after.menu, preview or after.preview)
            )
        now = self._value_of(option).typed
        start = next((at for at, each in enumerate(option.values) if each.typed == now), 0)
        return RowList(option.name, option.question, rows, start)

    def _options(self) -> list[Option]:
        game, word, decks = self.game, self.game.deck_word, self._decks()
        later = Value("", "Choose later", "At the table.", "grey")
        theirs = Value("", "Any", "The bot picks.", "grey")
        options = [
            Option("--deck", f"Your {word}", f"Which {word} will you play?", [later, *decks])
        ]
        if game.has_play:
            bots = _unsaid(_BOTS, _usual_opponent())
            options.append(Option("--opponent", "Opponent", "Who will you play?", [*bots, _FRIEND]))
        if self.command == "practice":
            question = f"Which {word} will the bot play?"
            options.append(Option("--opponent-deck", f"Their {word}", question, [theirs, *decks]))
        if formats := self._formats():
            options.append(Option("--format", "Format", "Which format?", formats))
        if game.has_play:
            usual = "standard" if self.command == "host" and game.hosted_clock else "off"
            clocks = _unsaid(_CLOCKS, usual)
            options.append(Option("--best-of", "Series", "How many games?", _SERIES))
            options.append(Option("--clock", "Clock", "How long for each decision?", clocks))
        return options

    def _decks(self) -> list[Value]:
        builder = self._blank
        game, starters = builder.game, builder.deck_cards()
        cards = {name: starters[answer[0]] for name, answer in game.decks().items()}
        saved = [name for name in _saved_names(game) if deck_lookup.is_legal(game, name)]
        cards |= {name: Card(name, name, "teal", text="One of your saved decks.") for name in saved}
        return [
            Value(
                name,
                name,
                card.text.partition("\n")[0],
                card.colour,
                partial(_deck_preview, builder, name),
            )
            for name, card in cards.items()
        ]

    def _formats(self) -> list[Value]:
        usual, values = _builder(self.game.name).game, []
        for name in self.game.format_names(None):
            text = _builder(self.game.name, name).game.describe_options()
            typed, about = name * (text != usual.describe_options()), text.split(": ", 1)[-1]
            preview = partial(game_preview(self.game.name)._replace, facts=[text])
            values.append(Value(typed, name.title(), about, preview=preview))
        return values
