"""What a person is told and asked after a game: the verdict, the score, and whether to play on."""

from collections.abc import Callable
from pathlib import Path

from facedown.cli.logs.verdicts import describe
from facedown.cli.play.game_prompt import GamePrompt
from facedown.cli.terminal.output import say
from facedown.cli.view.pages import command_in
from facedown.p2p.match.rematch import Rematch
from facedown.p2p.match.score import Score
from facedown.p2p.storage.journal import SHORT_ID
from facedown.protocol.verify.verifier import Report, Verdict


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
