"""Reads a player's lines in a match as commands and moves, for the shell and for `--json`."""

import math
import re
from collections.abc import Awaitable, Callable
from difflib import get_close_matches

from facedown.cli.match_setup.deck_lookup import deck_with_verb
from facedown.cli.play.arbiter_news import why_no_claim
from facedown.cli.play.frontend import Frontend
from facedown.cli.settings import STOPS
from facedown.cli.terminal.stdin import STDIN
from facedown.cli.view.commands import COMMANDS, command_in
from facedown.engines.move_text import BadMove
from facedown.engines.questions import PASS
from facedown.p2p.addresses import Address
from facedown.p2p.errors import UserError
from facedown.p2p.match.live import Match
from facedown.p2p.net.message_kinds import MAX_CHAT

_RESIGNING = ("concede", "forfeit", "surrender", "give", "ff")
_TALK = re.compile(
    r"[?!]|[:;]-?[()dp]\s*$|^\s*(gg\w*|gl|hf|glhf|wp|hi|hello|hey|thanks?|thx|ty|lol|nice|good|well"
    r"|sorry|oops|brb|bye|ok|okay|wow|i|you|that)\b",
    re.IGNORECASE,
)


async def read_stdin(
    frontend: Frontend,
    match: Match,
    obey: Callable[[Match, str], Awaitable[bool]],
    answer: Callable[[Match, str], Awaitable[None]],
) -> None:
    """Use standard input in order. A move waits for its question, and a command does not."""
    while True:
        line = await STDIN.peek()
        if frontend.is_leaving or match.result:
            return  # the rest is for whatever reads next, such as the lobby
        if line is not None and await obey(match, line):
            STDIN.take()
            continue
        if line is None:  # nobody is left to claim, or to leave
            match.wait_with_arbiter(match.timeouts.left, match.timeouts.away)
        await match.next_decision()
        if line is None:
            match.leave()
            return
        STDIN.take()
        if not await obey(match, line):
            await answer(match, line)


async def obey_command(frontend: Frontend, match: Match, line: str) -> bool:
    """False if the line is not a command."""
    word, _, rest = line.strip().partition(" ")
    match word.lower(), rest.strip():
        case "resign", "" if match.saved.open_claim:
            frontend.refuse(match, "Your claim is open. Type claim off to withdraw it first.")
        case "claim", text if match.arbitration or not text:
            await _claim(frontend, match, text.lower())
        case "resign", "":
            await match.resign()
        case "leave" | "quit" | "exit", "":
            frontend.is_leaving = True
            match.leave()
        case "wait", "" if match.may_give_up:
            await match.keep_waiting()
        case "wait", "" if match.arbitration:
            match.wait_with_arbiter(math.inf)
            frontend.notice("facedown stays until the match ends, or until you leave.")
        case "wait", "":
            frontend.refuse(match, f"{match.opponent} is not being waited for.")
        case "resign" | "leave" | "wait" as command, _:
            frontend.refuse(match, f"Nothing was done: {command} goes on a line by itself.")
        case "chat" | "say", text:
            chat(frontend, match, text)
        case "at", text:
            _try_address(frontend, match, text)
        case "watchers", "":
            frontend.watchers.offer(match)
        case "watchers", text if text.lower() == "off":
            frontend.watchers.withdraw(match)
            frontend.notice("You have no watchers now, and any watch code of yours is withdrawn.")
        case "watchers", _:
            frontend.refuse(match, "Type watchers for a watch code, or watchers off to end it.")
        case "stops", text:
            _choose_stops(frontend, match, text.lower())
        case "pass", text if text.lower() == "turn" and (STDIN.is_terminal or match.is_asking):
            await _pass_turn(frontend, match)
        case _:
            return False
    return True


def command_meant(line: str) -> str:
    """A sentence for a line that is no move, if it may have been meant as something else."""
    word = line.strip().partition(" ")[0].lower()
    near = get_close_matches(word, [*COMMANDS, *_RESIGNING], 1, 0.75)
    if near and not command_in(line):
        return f" Did you mean {'resign' if near[0] in _RESIGNING else near[0]}?"
    return " To say it to your opponent, put chat before it." * bool(_TALK.search(line))


async def _claim(frontend: Frontend, match: Match, word: str) -> None:
    if not (arbitration := match.arbitration):
        frontend.refuse(match, "This match has no arbiter, so no forfeit can be claimed.")
    elif word == "off":
        if await arbitration.withdraw():
            frontend.notice("Your claim is withdrawn, and play goes on.")
        else:
            frontend.refuse(match, "You have no claim open.")
    elif word:
        frontend.refuse(match, "Type claim to claim a forfeit, or claim off to withdraw that.")
    elif not await arbitration.claim():
        frontend.refuse(match, why_no_claim(match))


def _choose_stops(frontend: Frontend, match: Match, choice: str) -> None:
    if choice and choice not in STOPS:
        frontend.refuse(match, f"Type stops and then one of: {', '.join(STOPS)}.")
        return
    if choice:
        frontend.auto_pass.choose(choice)
    frontend.notice(str(frontend.auto_pass))


async def _pass_turn(frontend: Frontend, match: Match) -> None:
    if not match.game.has_windows:
        frontend.refuse(match, f"{match.game.title} has no response windows to pass.")
        return
    frontend.auto_pass.pass_turn(match.game)
    frontend.notice("Every window is passed for you until the next turn.")
    if not (match.is_asking and (decision := match.decision)):
        return
    if decision.question.window:
        decision.set_picks((PASS,))
        await frontend.send(match, decision)
    else:
        frontend.notice("This is no window, so it still needs your answer.")
        frontend.ask(match)


def chat(frontend: Frontend, match: Match, text: str) -> None:
    if not 0 < len(text) <= MAX_CHAT:
        frontend.refuse(match, f"A line of chat has 1 to {MAX_CHAT} characters. Nothing was sent.")
    elif match.say(text):
        frontend.said(match, text)
        if (match.absence or match.arbitration) and not match.route:
            frontend.notice("The line is down, so that will be sent when it is back.")
    else:
        frontend.refuse(match, "The line is down, so that was not sent.")


def _try_address(frontend: Frontend, match: Match, text: str) -> None:
    try:
        address = Address.read(text)
    except ValueError as fault:
        frontend.refuse(match, f"{fault}.")
        return
    if match.try_address(address):
        frontend.notice(f"Trying {address} whenever the line is down.")
    else:
        frontend.refuse(match, "This match uses only its relay.")


async def answer_question(frontend: Frontend, match: Match, line: str) -> None:
    decision = match.decision
    assert decision
    try:
        if decision.question.picks_deck and (own := deck_with_verb(match.game, line)):
            decision.set_picks(own)
        elif line.strip().lower() != "back":
            decision.set_picks(frontend.queued.read(match.game, decision, line))
        elif decision.picks:
            decision.back()
        else:
            raise BadMove("There is no pick to take back. A move that was sent stays made.")
    except (BadMove, UserError) as fault:
        frontend.refuse_move(match, line, fault)
        return
    if frontend.is_new_question(match):
        frontend.ask(match)
    elif not decision.moves:
        await frontend.send(match, decision)
