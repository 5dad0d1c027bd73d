"""A game's question as the table puts it: what can be pointed at, and what a line would do."""

from collections.abc import Sequence
from functools import cached_property

from facedown.cli.scene.parts import Key
from facedown.cli.table.pointer import Button
from facedown.cli.table.sight import Asked, Choice, Hotkey, Path, Trial
from facedown.cli.terminal.styled import Line
from facedown.cli.view import autocomplete
from facedown.cli.view.commands import command_in
from facedown.cli.view.scene_builder import SceneBuilder, Trying
from facedown.engines.decision import Decision
from facedown.engines.game import Secrets
from facedown.engines.questions import DONE, PASS, Answer

HELP, HINT = Hotkey(("f1",), "help", "help"), Hotkey(("f3",), "hint", "hint")
CHAT = Hotkey(("f4",), "chat", "chat ", is_entered=False)


class Waiting(Asked):
    """Nothing is asked, but commands still work."""

    def __init__(self, commands: dict[str, str], choices: Sequence[Choice] = ()) -> None:
        super().__init__(choices, [*[CHAT] * ("chat" in commands), HELP])
        self._commands = commands

    def reading(self, line: str, width: int) -> Sequence[Line]:
        return autocomplete.preview(None, line, width, self._commands)

    def complete(self, line: str) -> list[str]:
        return super().complete(line) + autocomplete.completions(None, line, self._commands)


class AskedMove(Waiting):
    def __init__(
        self,
        builder: SceneBuilder,
        secrets: Secrets,
        decision: Decision,
        commands: dict[str, str],
        advised: str = "",
    ) -> None:
        question = decision.question
        choices = [
            Choice(
                question.text(move),
                builder.path(decision, move),
                builder.label(decision, move),
                number,
                is_careful=move[0] in question.said,
            )
            for number, move in enumerate(decision.moves, 1)
        ]
        shortcuts = builder.shortcuts(decision)
        begun = {each.line.partition(", ")[0] for each in shortcuts if each.path[1:]}
        super().__init__(commands, [*shortcuts, *(c for c in choices if c.line not in begun)])
        finish = [question.text(move) for move in (PASS, DONE) if move in decision.moves]
        ending = [Hotkey(("f2",), line, line, is_entered=False) for line in finish[:1]]
        self.hotkeys = [*ending, *[HINT] * ("hint" in commands), *self.hotkeys]
        self.so_far = "".join(f"{question.text(pick)}, " for pick in decision.picks)
        self._builder, self._secrets, self._live = builder, secrets, decision
        self._decision = Decision(question, decision.sealed, decision.picks)
        self._advised = advised
        self._last: tuple[object, Trial] = (None, Trial())

    @property
    def _is_open(self) -> bool:
        """Once it is answered, the game may have moved on to things that are not yet stored."""
        return self._live.picks == self._decision.picks

    def _with(self, picks: Answer) -> Decision:
        return Decision(self._decision.question, self._decision.sealed, picks)

    def _paths(self, picks: Answer) -> list[Path]:
        return [self._builder.path(self._with(picks[:at]), pick) for at, pick in enumerate(picks)]

    @cached_property
    def _barred(self) -> list[tuple[Path, str]]:
        decision = self._decision
        barred = decision.question.barred(decision.picks, decision.sealed) if self._is_open else ()
        said = decision.question.said & decision.question.takes  # a card's lesser use
        return [(self._builder.path(decision, m), rule) for m, rule in barred if m[0] not in said]

    def barred(self, path: Path) -> dict[Key, str]:
        """Where a card is barred in several ways, the first reason stands for them all."""
        fits = [(each, rule) for each, rule in self._barred if each[: len(path)] == path]
        return {each[len(path)]: rule for each, rule in reversed(fits) if each[len(path) :]}

    def towards(self, line: str) -> Path:
        """All that can be pointed at for the line's first pick, its button included."""
        decision = self._decision
        added = self._read(line)[0][len(decision.picks) :]
        if not added:
            return ()
        shortcuts = [c for c in self.choices if not c.number and self._begins(line, c.line)]
        text = decision.question.text(added[0])
        first = shortcuts[0] if shortcuts else Choice(text, self._builder.path(decision, added[0]))
        return (*first.path, Button(first.line))

    def _begins(self, line: str, start: str) -> bool:
        """Whether `start` makes the line's first picks, and leaves the same for later."""
        picks, question, made = self._read(start)[0], self._decision.question, self._decision.picks
        is_alike = question.lines_in(made, line)[1:] == question.lines_in(made, start)[1:]
        return is_alike and len(picks) > len(made) and self._read(line)[0][: len(picks)] == picks

    def complete(self, line: str) -> list[str]:
        if self._advised and not line.strip():
            return [self._advised]
        return autocomplete.completions(
            self._decision if self._is_open else None, line, self._commands
        )

    def reading(self, line: str, width: int) -> Sequence[Line]:
        decision = self._decision if self._is_open else None
        return autocomplete.preview(decision, line, width, self._commands)

    def trial(self, line: str, pointed: Path) -> Trial:
        if self._last[0] != (asking := (line, pointed)):
            self._last = asking, self._try(line, pointed) if self._is_open else Trial()
        return self._last[1]

    def _try(self, line: str, pointed: Path) -> Trial:
        decision, builder = self._decision, self._builder
        picks, is_whole = self._read(line)
        is_half_typed = not is_whole and picks != decision.picks
        found = autocomplete.completions(decision, line, {}) if is_half_typed else []
        after, paths = self._with(picks), self._paths(picks)
        is_new = picks != decision.picks and bool(picks)
        # A last pick such as "done" points at nothing, so the one before it is shown.
        named = next(filter(None, reversed(paths[len(decision.picks) :])), ()) if is_new else ()
        preview = builder.preview(self._secrets, after) if is_new else ()
        return Trial(
            is_move=is_whole and not after.moves,
            completion=found[0] if len(found) == 1 else "",
            named=named,
            picked=[key for path in paths for key in path if key not in named[-1:]],
            preview=[text for text in preview if text],
            scene=builder.scene(self._secrets, Trying(after, pointed)),
            card=builder.card_for(self._with(picks[:-1]), picks[-1]) if is_new else None,
        )

    def _read(self, line: str) -> tuple[Answer, bool]:
        """The line's picks and True, or else those of the only move that it could become."""
        decision = self._decision
        if line.strip() and not command_in(line):
            if (picks := autocomplete.picks_in(decision, line)) is not None:
                return picks, True
            if not line.endswith(" ") and (found := autocomplete.completions(decision, line, {})):
                return autocomplete.picks_in(decision, found[0]) or decision.picks, False
        return decision.picks, False
