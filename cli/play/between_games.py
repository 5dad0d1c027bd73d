"""What a person is told and asked after a game: the verdict, the score, and whether to play on."""

from collections.abc import Callable
from io import BytesIO
from pathlib import Path

import trio

from facedown.cli.logs.verdicts import describe, explanation
from facedown.cli.play.game_prompt import GamePrompt
from facedown.cli.play.score_text import score_text
from facedown.cli.table.sight import Asked, Choice, Note
from facedown.cli.terminal.output import say
from facedown.cli.terminal.replies import is_no, is_yes
from facedown.cli.view.asked_move import CHAT
from facedown.cli.view.commands import command_in
from facedown.p2p.errors import UserError
from facedown.p2p.match.live import Match
from facedown.p2p.match.rematch import Rematch
from facedown.p2p.storage.journal import SHORT_ID
from facedown.protocol.verify.verifier import Report, Verdict, examine

_REPLAY, _LEAVE = Choice("replay"), Choice("leave")


def show_result(
    prompt: GamePrompt, match: Match, log: Path, report: Report, is_person: bool
) -> None:
    """Printed lines are still open only if another game can follow."""
    tell, score = prompt.tell_for_good if prompt.is_open else say, match.score
    is_last = not prompt.is_open or not match.kept
    scored = score_text(score, match.names) if score.best_of > 1 or score.played > 1 else ""
    if prompt.table:
        prompt.note = result_note(match, report, scored)
    if prompt.is_open:
        prompt.show_status("The game is over.")
    tell(f"\n{describe(log, report)}")
    if is_last:
        if report.verdict is Verdict.UNFINISHED and report.match:
            tell(f"The match is saved. To continue it: facedown resume {report.match[:SHORT_ID]}")
        elif report.forfeit is not None and not report.countersigned:
            tell("The result stands, and needs no signature from the late player.")
        elif report.verdict is Verdict.VALID and report.arbiter and not report.countersigned:
            tell("The result stands. Once your opponent has signed it, `resume` fetches that.")
        elif report.verdict is Verdict.VALID and not report.countersigned:
            tell("The result stands. If you both run `facedown resume`, it will be countersigned.")
    if is_person and report.match and report.turn and report.verdict is Verdict.VALID:
        tell(f"To watch it again: facedown replay {report.match[:SHORT_ID]}")
    if scored:
        tell(scored)
    if is_last and not score.is_final and report.countersigned:
        tell("The series stops there.")


def result_note(match: Match, report: Report, scored: str) -> Note:
    result, text = match.result, "\n".join(explanation(report))
    if report.verdict is not Verdict.VALID or not result:
        return Note(str(report.verdict).capitalize(), f"{text}\n{scored}", "death")
    scored = scored or score_text(match.score, match.names) * match.game.has_play
    word = " That rests on the arbiter's word." * (report.forfeit is not None)
    text = f"{result.text(match.names)}{word}\n{scored}\nEvery step of the log checks out."
    if result.winner is None:
        return Note("A draw" if match.game.has_play else "Checked", text, "changed")
    is_ours = result.winner == match.seat
    return (
        Note("You win!", text, "option")
        if is_ours
        else Note(f"{match.opponent} wins", text, "theirs")
    )


async def offer_next_game(
    prompt: GamePrompt, rematch: Rematch, chat: Callable[[str], None]
) -> bool:
    """False if the player turns it down."""
    while not (rematch.agreed and rematch.they_agreed):
        again = Choice("rematch" if rematch.score.is_final else "yes")
        choices = [_LEAVE] if rematch.agreed else [again, _REPLAY, _LEAVE]
        asked = Asked(choices, [CHAT])
        reply = await prompt.ask(*_rematch_question(rematch), asked=asked) or "no"
        if is_no(reply) or command_in(reply) == "leave":
            rematch.leave()
            return False
        if command_in(reply) == "chat":
            chat(reply.partition(" ")[2].strip())
        elif is_yes(reply) or reply.lower() == "rematch":
            rematch.agree()
        elif reply.lower() == _REPLAY.line and prompt.table and not rematch.agreed:
            await show_replay(prompt, rematch.match)
        else:
            prompt.tell(f"That game is over. {_rematch_question(rematch)[1]}", "refusal")
    return True


async def offer_replay(prompt: GamePrompt, match: Match) -> None:
    asked = Asked([_REPLAY, _LEAVE] if match.game.has_play else [_LEAVE])
    await prompt.lend_table()  # a replay goes on, though the opponent has left meanwhile
    while prompt.table:
        reply = await prompt.ask("The match is over.", "Type leave.", asked=asked) or "no"
        if is_no(reply) or command_in(reply) == "leave":
            return
        if reply.lower() == _REPLAY.line and prompt.table:
            await show_replay(prompt, match)
        else:
            prompt.tell("That game is over. Type replay or leave.", "refusal")


async def show_replay(prompt: GamePrompt, match: Match) -> None:
    """On the same table, with the player's own hand."""
    from facedown.cli.replay.recording import Recording, own_hand
    from facedown.cli.replay.viewer import Viewer

    def prepare() -> Viewer:
        report, referee = examine(BytesIO(match.log_data).read)
        assert referee
        try:
            hand = own_hand(match.home, match.log_path, referee)
        except UserError:  # its journal has been moved since
            hand = None
        return Viewer(Recording(match.log_path, report, referee, hand))

    prompt.show_status("Preparing the replay.")
    prompt.borrower = await trio.to_thread.run_sync(prepare)
    await prompt.lend_table()


def _rematch_question(rematch: Rematch) -> tuple[str, str]:
    score, opponent = rematch.score, rematch.match.opponent
    if rematch.agreed:
        return f"Waiting for {opponent} to agree.", "Type no to stop waiting. You can chat."
    if not score.is_final:
        return f"Ready for game {score.played + 1}?", "Type yes, or no to abandon the series."
    length = f", best of {score.best_of}" * (score.best_of > 1)
    return f"Play a rematch{length}?", "Type yes or no. You can chat."
