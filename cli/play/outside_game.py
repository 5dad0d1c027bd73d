"""What a person is told and asked outside a game: the invite, terms, verdict and rematch."""

from collections.abc import Callable
from pathlib import Path

from facedown.cli.logs.verdicts import describe
from facedown.cli.play.game_prompt import GamePrompt
from facedown.cli.terminal.output import say
from facedown.cli.terminal.styled import flowed
from facedown.cli.view.pages import command_in
from facedown.engines.game import Game
from facedown.engines.wording import counted
from facedown.p2p.match.clock import clock_in_words
from facedown.p2p.match.rematch import Rematch
from facedown.p2p.match.score import Score
from facedown.p2p.net.routes import Reachability
from facedown.p2p.start.invite import Invite
from facedown.p2p.storage.match_info import SHORT_ID
from facedown.protocol.header import Terms
from facedown.protocol.safe_text import printable
from facedown.protocol.verify.verifier import Report, Verdict

_SHARED_MACHINE = (
    "On a shared machine they should run `facedown join` alone, and paste the invite when "
    "asked: other users there can read a command's arguments."
)


def show_invite(prompt: GamePrompt, invite: Invite, reachability: Reachability) -> None:
    prompt.tell_unwrapped(f"Send your opponent this command:\n\n  facedown join {invite}\n")
    if reachability.announced:
        prompt.tell_unwrapped(f"On this LAN the code alone is enough: {invite.code}")
    prompt.tell(_SHARED_MACHINE)
    prompt.tell(reachability.text)
    prompt.show_status("Waiting for your opponent.")


def show_terms(
    prompt: GamePrompt, host: str, terms: Terms, changes: list[str], best_of: int
) -> None:
    game = terms.new_game()
    clock = clock_in_words(terms.clock)
    if changes:  # first, since a long list would push the terms out of view
        prompt.tell("\n".join(["How the host's cards differ from yours:", *changes]))
    prompt.tell(
        f"{printable(host)} offers {game.title}, rules version {terms.rules}. Clock: {clock}. "
        f"{f'Best of {best_of} games. ' * (best_of > 1)}"
        f"{game.describe_options()}"
    )
    if game.card_set:
        ways = counted(len(changes), "way")
        same = f"which differs from yours in {ways}, above" if changes else "the same as yours"
        prompt.tell(f'The card set is "{game.card_set.name}", {same}.')


async def ask_to_accept(prompt: GamePrompt) -> bool:
    reply = ""
    while reply.lower() not in ("y", "yes", "n", "no"):
        if reply:
            prompt.tell("Type yes to play, or no to decline.", "refusal")
        reply = await prompt.ask("Accept these terms?", "Type yes or no.") or "no"
    return reply.lower().startswith("y")


async def ask_for_deck(prompt: GamePrompt, problem: str, game: Game) -> str | None:
    prompt.tell(problem, "refusal")
    numbered = {str(number): name for number, name in enumerate(game.decks(), 1)}
    items = [f"{number}) {name}" for number, name in numbered.items()]
    legend = "Type a name or its number" + ", deck NAME or file PATH" * bool(game.card_set)
    menu = flowed(items, " ", prompt.console.size.columns, "move")
    reply = await prompt.ask(f"Pick another {game.deck_word}.", f"{legend}.", menu)
    return reply and numbered.get(reply, reply)


def show_result(
    prompt: GamePrompt, log: Path, report: Report, score: Score, names: list[str], is_person: bool
) -> None:
    """The prompt is still open only if another game can follow."""
    tell = prompt.tell_unwrapped if prompt.is_open else say
    if prompt.is_open:
        prompt.show_status("The game is over.")  # the board would push the last turn out of view
    tell(f"\n{describe(log, report)}")
    if not prompt.is_open:
        if report.verdict is Verdict.UNFINISHED and report.match:
            say(f"The match is saved. To continue it: facedown resume {report.match[:SHORT_ID]}")
        elif report.verdict is Verdict.VALID and not report.countersigned:
            say("The result stands. If you both run `facedown resume`, it will be countersigned.")
    if is_person and report.match and report.turn and report.verdict is Verdict.VALID:
        tell(f"To watch it again: facedown replay {report.match[:SHORT_ID]}")
    if score.best_of > 1 or score.played > 1:
        tell(_score_text(score, names))
    if not (prompt.is_open or score.is_final) and report.countersigned:
        tell("The series stops there.")


async def offer_next_game(
    prompt: GamePrompt, rematch: Rematch, chat: Callable[[str], None]
) -> None:
    while not (rematch.agreed and rematch.they_agreed):
        reply = await prompt.ask(*_rematch_question(rematch)) or "no"
        if reply.lower() in ("n", "no") or command_in(reply) == "leave":
            rematch.leave()
            return
        if command_in(reply) == "chat":
            chat(reply.partition(" ")[2].strip())
        elif reply.lower() in ("y", "yes", "rematch"):
            rematch.agree()
        else:
            prompt.tell(f"That game is over. {_rematch_question(rematch)[1]}", "refusal")


def _rematch_question(rematch: Rematch) -> tuple[str, str]:
    score, opponent = rematch.score, rematch.match.opponent
    if rematch.agreed:
        return f"Waiting for {opponent} to agree.", "Type no to stop waiting. You can chat."
    if not score.is_final:
        return f"Ready for game {score.played + 1}?", "Type yes, or no to abandon the series."
    length = f", best of {score.best_of}" * (score.best_of > 1)
    return f"Play a rematch{length}?", "Type yes or no. You can chat."


def _score_text(score: Score, names: list[str]) -> str:
    totals = ", ".join(f"{name} {wins}" for name, wins in zip(names, score.wins, strict=True))
    totals += f", drawn {score.draws}" * bool(score.draws)
    if score.best_of == 1:
        return f"Score: {totals}."
    if not score.is_final:
        return f"Best of {score.best_of}, so far: {totals}."
    if score.winner is None:
        return f"The best of {score.best_of} is drawn: {totals}."
    how = " by the opponent's foul" * (score.offender is not None)
    return f"{names[score.winner]} wins the best of {score.best_of}{how}: {totals}."
