"""The `facedown` command. Slow modules are imported only by the commands that use them."""

import gc
import io
import os
import sys
from collections.abc import Sequence
from contextlib import suppress

import click

from facedown.cli.commands import decks, league, logs, network, offline, play, setup
from facedown.cli.commands.options import PLAIN_HELP
from facedown.cli.cores import cores
from facedown.cli.terminal.display import DISPLAY, NEAREST
from facedown.cli.terminal.output import EXIT_FAILURE, EXIT_USAGE, emit, warn
from facedown.p2p.errors import DISK_FULL, UserError, first_error
from facedown.protocol.proofs.threads import use_cores

# The commands whose arguments are files. In any other, a `*` or `?` is the player's own text.
_READ_FILES = (["verify"], ["replay"], ["resume"], ["deck", "check"], ["league", "verify"])


@click.group(invoke_without_command=True, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(package_name="facedown", prog_name="facedown")
@click.option("--plain", is_flag=True, envvar="FACEDOWN_PLAIN", help=PLAIN_HELP)
@click.pass_context
def facedown(context: click.Context, plain: bool) -> None:
    """Card games for two, peer to peer: no server to run, and no need to trust each other.

    New here? Type `facedown` alone, or `facedown learn keeps`.
    """
    DISPLAY.begin(plain=plain)
    if context.invoked_subcommand is None:
        from facedown.cli.lobby.loop import lobby

        lobby(facedown, run)


for module in (play, offline, logs, league, decks, network, setup):
    for command in module.COMMANDS:
        facedown.add_command(command)


def run(arguments: Sequence[str]) -> int:
    """Run one command and return its exit code. No failure leaves here as a traceback."""
    try:
        return facedown.main(list(arguments), "facedown", standalone_mode=False) or 0
    except (Exception, BaseExceptionGroup, KeyboardInterrupt) as raised:
        message, code = _explain(first_error(raised))
    with suppress(OSError):
        if message and "--json" in arguments:
            emit({"event": "error", "message": message})
    with suppress(OSError):
        if message:
            warn(message)
    return code


def _explain(error: BaseException) -> tuple[str, int]:
    match error:
        case click.ClickException():
            context = error.ctx if isinstance(error, click.UsageError) else None
            hint = f"\nSee `{context.command_path} --help`." if context else ""
            return error.format_message() + hint, EXIT_USAGE
        case UserError():
            return str(error), EXIT_FAILURE
        case KeyboardInterrupt() | click.Abort():
            return "Stopped.", EXIT_FAILURE
        case BrokenPipeError():
            return "", EXIT_FAILURE
        case OSError() if error.errno in DISK_FULL:
            return "The disk is full: free some space and try again.", EXIT_FAILURE
        case OSError() if error.strerror:
            where = f" ({error.filename})" if error.filename else ""
            return f"The system refused: {error.strerror}{where}.", EXIT_FAILURE
    return _own_fault(error), EXIT_FAILURE


def _own_fault(error: BaseException) -> str:
    import traceback

    from facedown.p2p.storage.home import Home, write_whole

    message = f"facedown hit a fault of its own ({type(error).__name__}), which blames no player."
    with suppress(Exception):
        path = Home.default().folder() / "fault.txt"
        write_whole(path, "".join(traceback.format_exception(error)).encode(errors="replace"))
        message += f" Any match is saved, and the details to report are in {path}."
    return message


def _fill_closed_streams() -> None:
    """Or the next file or socket opened would take a closed stream's number, and its traffic."""
    for name, mode in (("stdin", "r"), ("stdout", "w"), ("stderr", "w")):
        if getattr(sys, name) is None:
            setattr(sys, name, open(os.devnull, mode))  # noqa: PTH123, SIM115


def _as_a_shell_would_give(arguments: list[str]) -> list[str]:
    """Windows leaves `*.fdlog` to the program, and click expands only what it fetches itself."""
    words = [each for each in arguments if not each.startswith("-")]  # no global takes a value
    if sys.platform != "win32" or not any(words[: len(each)] == each for each in _READ_FILES):
        return arguments
    return [name for each in arguments for name in _matching(each) or [each]]


def _matching(pattern: str) -> list[str]:
    from glob import glob

    if "*" not in pattern and "?" not in pattern:
        return []
    return sorted(glob(pattern.replace("[", "[[]")))  # noqa: PTH207 (brackets are plain on Windows)


def main() -> None:
    _fill_closed_streams()
    use_cores(cores())
    # Start-up makes little garbage, and looking for it took a tenth of a short command's time.
    # One log is verified before the larger count is reached, and no player waits on its pauses.
    gc.set_threshold(100_000 if sys.argv[1:2] == ["verify"] else 20_000)
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            # A pipe on Windows would get the old code page, which lacks most of Unicode.
            encoding = "utf-8" if sys.platform == "win32" else None
            stream.reconfigure(encoding=encoding, errors=NEAREST)
    try:
        code = run(_as_a_shell_would_give(sys.argv[1:]))
    except SystemExit:  # a signal, or a closed pipe, for which click's exit 1 would mean a foul
        code = 0 if os.environ.get(setup.COMPLETE) else EXIT_FAILURE
    for stream in (sys.stdout, sys.stderr):
        try:
            stream.flush()
        except OSError:  # or Python would report it again as it exits, with a code of its own
            os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())
    gc.freeze()  # or Python would look through everything for garbage as it exits
    sys.exit(code)
