"""A list of the lobby as the table asks it: what a typed line names, and how it could go on."""

from collections.abc import Sequence
from contextlib import suppress
from functools import cache

import click

from facedown.cli.lobby.codes import is_invite
from facedown.cli.lobby.menu import OWN_COMMANDS, is_command
from facedown.cli.lobby.rows import Preview, RowList
from facedown.cli.lobby.scene import scene_of
from facedown.cli.scene.parts import Card, Scene
from facedown.cli.table.sight import Asked, Choice, Hotkey, Path, Trial
from facedown.p2p.errors import UserError

_LONGEST_READ = 300  # characters of a line, beyond which it can only be an invite


class AskedRow(Asked):
    def __init__(
        self, group: click.Group, shown: RowList, trail: Sequence[str], hotkeys: Sequence[Hotkey]
    ) -> None:
        super().__init__([Choice(row.line, (at,)) for at, row in enumerate(shown.rows)], hotkeys)
        self.so_far = shown.label
        self._group, self._shown, self._trail = group, shown, trail
        self.scene_at = cache(self._scene_at)

    def _scene_at(self, at: int | None) -> Scene:
        try:
            preview = Preview() if at is None else self._shown.rows[at].preview()
        except UserError as fault:
            preview = Preview([str(fault)])
        return scene_of(self._shown, self._trail, at, preview)

    def row_called(self, line: str) -> int | None:
        """By its number or its whole name."""
        typed = line.strip().lower()
        for at, row in enumerate(self._shown.rows if typed and not self._shown.reads else ()):
            if typed in (str(at + 1), row.name.lower()):
                return at
        return None

    def rows_begun(self, line: str) -> list[int]:
        """Those whose name starts so, or else a later word of it. A command is no part of one."""
        typed = line.strip().lower()
        if not typed or self._shown.reads or is_command(self._group, typed):
            return []
        names = [row.name.lower() for row in self._shown.rows]
        found = [at for at, name in enumerate(names) if name.startswith(typed)]
        return found or [at for at, name in enumerate(names) if f" {typed}" in name]

    def trial(self, line: str, pointed: Path) -> Trial:
        line = line[:_LONGEST_READ]
        at = pointed[-1] if pointed and isinstance(pointed[-1], int) else None
        if at is None and (at := self.row_called(line)) is None:
            at = next(iter(self.rows_begun(line)), None)
        if at is not None:
            return Trial(named=(at,), scene=self.scene_at(at))
        return Trial(card=self._about(line))

    @property
    def _names(self) -> set[str]:
        return {row.name.lower() for row in self._shown.rows}

    def _about(self, line: str) -> Card | None:
        """The command that is being typed."""
        if is_invite(line):
            return Card(None, "An invite", "pink", text="Enter joins, and shows you the terms.")
        typed, *_ = *line.strip().removeprefix("facedown ").split(), ""
        names = sorted(name for name in self._commands if name.startswith(typed))
        if not (typed and names) or self._shown.reads:
            return None
        if not (command := self._group.commands.get(names[0])):
            return Card(None, names[0], "blue", text=OWN_COMMANDS[names[0]])
        usage = " ".join([names[0], *command.collect_usage_pieces(click.Context(command))])
        facts = (usage, f"For its options: help {names[0]}")
        return Card(None, names[0], "blue", text=command.get_short_help_str(200), facts=facts)

    @property
    def _commands(self) -> list[str]:
        return [*self._group.commands, *OWN_COMMANDS]

    def complete(self, line: str) -> list[str]:
        """As Tab does in the player's own shell."""
        from click.shell_completion import ShellComplete

        if len(line) > _LONGEST_READ:
            return []
        head, space, last = line.rpartition(" ")
        words = head.removeprefix("facedown").split()
        if words in ([], ["help"]):
            names = [*sorted(self._commands), *sorted(self._names) * (not words)]
            found = [name for name in dict.fromkeys(names) if name.startswith(last.lower())]
        else:
            found = []
            words = ["cards"] if words in (["decks"], ["station"]) else words  # for a game
            with suppress(click.ClickException, UserError):
                shell = ShellComplete(self._group, {}, "facedown", "")
                found = [c.value for c in shell.get_completions(words, last) if c.type == "plain"]
        return [f"{head}{space}{word}" for word in found]
