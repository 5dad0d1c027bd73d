"""Run by either side's Python. It finds facedown by its entry point, and names no module."""

import gc
import json
import sys
from functools import cache
from importlib.metadata import entry_points
from unittest.mock import patch

import click

EXIT_MARK = "\x1e"  # follows each command's output, with its exit code


@cache
def _main():
    (entry,) = entry_points(group="console_scripts", name="facedown")
    return entry.load()


def facedown(*arguments):
    sys.argv = ["facedown", *arguments]
    try:
        return _main()() or 0
    except SystemExit as stop:
        return stop.code or 0


def run(commands):
    """One after another, since starting Python costs more than most commands do."""
    for arguments in json.loads(commands):
        print(f"{EXIT_MARK}{facedown(*arguments)}", flush=True)


def options():
    with patch.object(click.Command, "main", autospec=True, return_value=0) as main:
        facedown()
    group = main.call_args.args[0]
    print(json.dumps(dict(_commands(group, "facedown", None)), default=str))


def _commands(command, name, parent):
    context = click.Context(command, parent, name, **command.context_settings)
    yield context.command_path, [_parameter(each, context) for each in command.get_params(context)]
    if isinstance(command, click.Group):
        for each in command.list_commands(context):
            yield from _commands(command.get_command(context, each), each, context)


def _parameter(parameter, context):
    info = parameter.to_info_dict()
    offered = parameter.shell_complete(context, "")
    return {
        **{key: info.get(key) for key in ("nargs", "multiple", "required", "is_flag", "envvar")},
        "flags": parameter.opts + parameter.secondary_opts
        if isinstance(parameter, click.Option)
        else [],
        "default": info["default"],
        "choices": [item.value for item in offered if item.type == "plain"],
        "min": info["type"].get("min"),
        "max": info["type"].get("max"),
    }


def station_words():
    """Every station command and alias. No output lists the aliases. Only a release is asked."""
    facedown("station", "help")
    words = set()
    for each in gc.get_objects():
        if type(each).__name__ == "Verb":
            words |= {each.name, *each.aliases}
    print(json.dumps(sorted(words)))
