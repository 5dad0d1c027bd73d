"""One player's sight of a game on the full-screen table."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import lru_cache, partial

from facedown.cli.card_files import printing_of
from facedown.cli.scene.parts import Card, Scene
from facedown.cli.table.page import MARGIN, Page
from facedown.cli.table.playback import Step
from facedown.cli.table.sight import Asked, Note, Path, Sight
from facedown.cli.table.story import Entry
from facedown.cli.table.table import Table
from facedown.cli.terminal.console import Panel
from facedown.cli.terminal.display import DISPLAY
from facedown.cli.terminal.styled import Line, flowed
from facedown.cli.view.alerts import TurnBell
from facedown.cli.view.asked_move import AskedMove, Waiting
from facedown.cli.view.board import Board
from facedown.cli.view.commands import command_in
from facedown.cli.view.deck_menu import DeckMenu
from facedown.cli.view.glossary import terms_in
from facedown.cli.view.pages import Advice, Pages
from facedown.cli.view.scene_builder import SceneBuilder, builder_for
from facedown.engines.decision import Decision
from facedown.engines.game import Event, Game, Outcome, Secrets
from facedown.engines.questions import Question
from facedown.protocol.safe_text import printable


def story_entries(builder: SceneBuilder, events: Sequence[Event]) -> list[Entry]:
    board, entries = builder.board, []
    for event in events:
        text = printable(event.text(board.names))
        style = "heading" if event.heading or isinstance(event, Outcome) else builder.tone(event)
        starts = [
            seat
            for seat, name in enumerate(board.names)
            if text.startswith((f"{name} ", f"{name}'"))
        ]
        seat = max(starts, key=lambda seat: len(board.names[seat]), default=None)
        lead = ("", "") if seat is None or style else (builder.colour(seat), board.names[seat])
        entries.append(Entry(text, style, lead))
    return entries


def explainer(game: Game) -> Callable[[Card], Sequence[tuple[str, str]]]:
    """Gives the keywords on a card with their meanings, and what its owner's file adds."""
    terms = lru_cache(maxsize=2**8)(partial(terms_in, game))

    def explain(card: Card) -> Sequence[tuple[str, str]]:
        cost = f"Cost {card.cost}. " * bool(card.cost)
        words = [card.text, *(mark.word for mark in card.marks), card.kind]
        printing = [(key.title(), text) for key, text in printing_of(game.name, card.name).items()]
        return () if card.key == "goal" else [*terms(cost + " ".join(words)), *printing]

    return explain


class TableView:
    def __init__(self, table: Table, board: Board, commands: dict[str, str]) -> None:
        self.board, self.builder = board, builder_for(board)
        self.saved_decks: Sequence[str] = ()
        self._table, self._commands, self._bell = table, commands, TurnBell()
        self._scene = Scene()
        self._question: Question | None = None  # the one that the scene was made for
        self._explain = explainer(board.game)
        table.mark_move(Scene())

    def tell(self, events: Sequence[Event], secrets: Secrets, *, new_question: bool) -> None:
        # A resumed match tells all that has happened at once.
        is_paced, told = DISPLAY.is_paced and bool(self._scene.layouts), 0
        for count, scene in self.builder.steps(events, secrets) if events else ():
            some, self._scene = events[told : told + count], scene
            theirs = [e for e in some if getattr(e, "seat", None) != self.board.seat]
            played = next(filter(None, map(self.builder.played, reversed(theirs))), None)
            waits = bool(told) or any(e.heading or hasattr(e, "seat") for e in theirs)
            entries = story_entries(self.builder, some)
            self._table.play(Step(scene, entries, played, is_paced and waits))
            told += count
        if self._bell.is_due(events, asking=new_question):
            self._table.ring()

    def moved(self) -> None:
        """The player has sent a move."""
        self._table.mark_move(self._scene)

    def show(
        self,
        panel: Panel,
        secrets: Secrets,
        decision: Decision | None,
        advice: Advice | None = None,
    ) -> None:
        question = decision.question if decision else None
        if question is None or question is not self._question:  # a pick changes nothing on it
            self._scene = self.builder.scene(secrets)
        self._question, scene = question, self._scene
        asked: Asked = Waiting(self._commands)
        advised = advice.line if advice else ""
        starred: Path = ()
        if decision and decision.question.picks_deck:
            asked = menu = DeckMenu(self.builder, decision, self.saved_decks, self._commands)
            scene = menu.scene
        elif decision:
            asked = move = AskedMove(self.builder, secrets, decision, self._commands, advised)
            starred = move.towards(advised)
        if decision and not panel.absence:
            panel = replace(panel, legend=self.builder.legend(decision))
        note = Note("Tip", f"{advice.tip}\n★ Try: {advice.line}", "changed") if advice else None
        self._table.show(Sight(scene, panel, asked, "", note, starred, self._explain))

    def suggest(self, line: str, why: str = "") -> None:
        """Fills in a hint, unless the player has begun to type since asking for it."""
        if why or self._table.is_typing:
            self._table.tell(Entry(f"Hint: {line}. {why}".strip(), "notice"))
        if not self._table.is_typing:
            self._table.suggest(line)

    def read(self, line: str, secrets: Secrets, decision: Decision | None) -> bool:
        """Opens the page that the line asks for, if any."""
        table, command = self._table, command_in(line)
        pages = Pages(self.board, secrets, decision, table.width - MARGIN + 1, is_table=True)
        if page := pages.page_for(line, self._commands):
            page[:0] = self._marks_in_view(pages.width) * (line.strip().lower() in ("help", "?"))
            table.open(Page(str(command).title(), page))
        return bool(page)

    def _marks_in_view(self, width: int) -> list[Line]:
        marks = {m.short: m.word for card in self._scene.cards.values() for m in card.marks}
        shown = [f"{short} {word}" for short, word in marks.items() if short not in ("", word)]
        return flowed(["Short marks in view:", *shown], "  ", width) * bool(shown)
