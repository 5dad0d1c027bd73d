"""The words that are not moves in the shell, each with its line of help."""

READING = {
    "back": "back: take back a pick that has not been sent",
    "hint": "hint: ask the expert bot what it would do",
    "moves": "moves: list every move, with what it does",
    "card": "card NAME: read a card, or all that match; alone, those in view",
    "rules": "rules TOPIC: read a rule; alone, the list of topics",
    "look": "look PLACE: read the cards in a lane of Keeps or a slot of Cities",
    "board": "board: print the whole board, with any piles and what is left in your deck",
    "story": "story: tell the last turn again",
    "history": "history: tell the whole match, and list the cards that have been seen",
    "help": "help: how to play, and this list",
}
COMMANDS = {
    **READING,
    "stops": "stops all, stops usual: be stopped at every window, or only to answer",
    "chat": "chat TEXT: talk to your opponent. mute, unmute: hide their chat, or show it",
    "mute": "mute, unmute: hide your opponent's chat, or show it again",
    "watchers": "watchers, watchers off: get a code that lets others watch, or withdraw it",
    "resign": "resign: lose the match now",
    "claim": "claim, claim off: ask the arbiter to rule a late opponent out, or withdraw that",
    "leave": "leave: stop, and keep the match for `facedown resume` (Ctrl-C does the same)",
    "wait": "wait: stop the countdown, and wait for an absent opponent without limit",
    "at": "at ADDRESS: look for an absent opponent at the address that they were shown",
}
_OTHER_NAMES = {"?": "help", "cards": "card", "rule": "rules", "say": "chat", "unmute": "mute"}
_OTHER_NAMES |= {"quit": "leave", "exit": "leave"}


def command_in(line: str) -> str | None:
    """The command that the line begins with, if any."""
    word = line.strip().partition(" ")[0].lower()
    return word if word in COMMANDS else _OTHER_NAMES.get(word)
