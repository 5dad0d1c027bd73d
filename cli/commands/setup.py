"""The commands that fit facedown to its player: settings, and completion in their own shell."""

import click

from facedown.cli.commands import options, values
from facedown.cli.terminal.output import emit, say

COMPLETE = "_FACEDOWN_COMPLETE"  # click's variable, which the scripts set to ask for completions


def _setting_names() -> list[str]:
    from facedown.cli.settings import KNOWN

    return list(KNOWN)


@click.command()
@click.argument("name", type=values.Named(str.lower, _setting_names), required=False)
@click.argument("value", nargs=-1)
@click.option("--reset", is_flag=True, help="Go back to the default for NAME.")
@options.json_option
def settings(name: str | None, value: tuple[str, ...], reset: bool, as_json: bool) -> None:
    """Show your settings, or change one: settings name Ada."""
    from facedown.cli import settings
    from facedown.p2p.storage.home import Home

    home = Home.default()
    if reset and (value or not name):
        raise click.UsageError("--reset takes one setting's name, and no value.")
    try:
        if name and (value or name not in settings.KNOWN):
            settings.save_setting(home, name, settings.read_setting(name, " ".join(value)))
        elif name and reset:
            settings.save_setting(home, name, None)
    except ValueError as fault:
        raise click.UsageError(str(fault)[0].upper() + str(fault)[1:]) from None
    current = settings.load_settings(home)
    for key in [name] if name else settings.KNOWN:
        held = getattr(current, key)
        if as_json:
            emit({"name": key, "value": held if isinstance(held, bool | None) else str(held)})
        else:
            shown = {True: "on", False: "off", None: "not set"}.get(held, str(held))
            say(f"{key:8} {shown:11} {settings.KNOWN[key][1]}")
    if not (name or as_json):
        say(
            f"To change one: settings NAME VALUE. They are kept in:\n{settings.settings_path(home)}"
        )


@click.command()
@click.argument("shell", type=click.Choice(["bash", "zsh", "fish"], case_sensitive=False))
@click.pass_context
def completion(context: click.Context, shell: str) -> None:
    """Print a Tab-completion script for your shell.

    \b
    bash, in ~/.bashrc:       eval "$(facedown completion bash)"
    zsh, in ~/.zshrc:         eval "$(facedown completion zsh)"
    fish, in config.fish:     facedown completion fish | source
    """
    from click.shell_completion import get_completion_class

    script = get_completion_class(shell)
    assert script
    click.echo(script(context.find_root().command, {}, "facedown", COMPLETE).source())


COMMANDS = (settings, completion)
