"""What a person is told and asked before a match: the invite, the host's terms, and a deck."""

from facedown.cli.play.game_prompt import GamePrompt
from facedown.cli.table.sight import Asked, Choice
from facedown.cli.terminal.styled import flowed
from facedown.engines.game import Game
from facedown.engines.wording import counted
from facedown.p2p.match.clock import clock_in_words
from facedown.p2p.net.routes import Reachability
from facedown.p2p.start.invite import Invite
from facedown.protocol.header import Terms
from facedown.protocol.safe_text import printable

_SHARED_MACHINE = (
    "On a shared machine they should run `facedown join` alone, and paste the invite when "
    "asked: other users there can read a command's arguments."
)


def show_invite(prompt: GamePrompt, invite: Invite, reachability: Reachability) -> None:
    prompt.tell_for_copying(
        "Send your opponent this command:", f"facedown join {invite}", is_invite=True
    )
    if reachability.announced:
        prompt.tell(f"On this LAN the code alone is enough: {invite.code}")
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
    menu = flowed(items, " ", prompt.console.width, "move")
    asked = Asked([Choice(name, number=int(number)) for number, name in numbered.items()])
    reply = await prompt.ask(f"Pick another {game.deck_word}.", f"{legend}.", menu, asked)
    return reply and numbered.get(reply, reply)
