"""Reading a person's reply: a yes, a no, or a pick from a numbered list."""

from collections.abc import Callable, Mapping

from facedown.cli.terminal.output import say, warn

Ask = Callable[[str], str | None]  # shows a prompt, and returns the line typed, if any


def is_yes(reply: str | None) -> bool:
    return (reply or "").strip().lower() in ("y", "yes")


def is_no(reply: str) -> bool:
    return reply.strip().lower() in ("n", "no")


def pick_from(question: str, choices: Mapping[str, str], ask: Ask) -> str | None:
    """`choices` describes each name that can be picked. None if the player backs out."""
    column = max(map(len, choices))
    for number, (key, text) in enumerate(choices.items(), 1):
        say(f" {number}) {key:{column}}  {text}")
    named = {str(number): key for number, key in enumerate(choices, 1)} | {k: k for k in choices}
    while reply := (ask(f"{question} ") or "").strip().lower():
        if reply in named:
            return named[reply]
        if reply in ("back", "quit", "exit"):
            break
        warn(f"Type a name or a number from 1 to {len(choices)}, or nothing to go back.")
    return None
