"""What a person is told and asked before a match: the invite, the host's terms, and a deck."""

from facedown.cli.play.arbiter_news import term_in_words
from facedown.cli.play.game_prompt import GamePrompt
from facedown.cli.table.sight import Asked, Choice
from facedown.cli.terminal.replies import is_no, is_yes
from facedown.cli.terminal.styled import flowed
from facedown.engines.game import Game
from facedown.engines.wording import counted
from facedown.p2p.addresses import Address
from facedown.p2p.match.clock import clock_in_words
from facedown.p2p.net.public_servers import PUBLIC_RELAYS
from facedown.p2p.net.routes import Reachability
from facedown.p2p.start.invite import Invite
from facedown.protocol.header import Terms
from facedown.protocol.safe_text import printable

_SHARED_MACHINE = (
    "On a shared machine they should run `facedown join` alone, and paste the invite when "
    "asked: other users there can read a command's arguments."
)


async def ask_about_public_relays(prompt: GamePrompt, stun: Address | None) -> bool | None:
    """None at the end of input."""
    relays = " and ".join(relay.host for relay in PUBLIC_RELAYS)
    asked = f" {stun.host} is asked for your outside address, and so sees it." if stun else ""
    prompt.tell(
        "Your invite would reach only your LAN. With the public relays, anyone you give its code "
        "to can join from anywhere."
    )
    prompt.tell(
        f"They are other people's servers: {relays}. They see both players' IP addresses and "
        "public keys, and when and how much you send. They cannot read or change the match."
        f"{asked}"
    )
    prompt.tell("Your answer is kept. To change it: facedown settings public on, or off.")
    return await yes_or_no(
        prompt, "Use the public relays?", "Type yes to use them, or no to stay on your LAN."
    )


async def ask_about_arbiters_relays(prompt: GamePrompt) -> bool:
    relays = " and ".join(relay.host for relay in PUBLIC_RELAYS)
    prompt.tell(
        f"The arbiter can be reached through the public relays: {relays}. They see your IP address "
        "and public key, and when and how much you send. They cannot read or change the match."
    )
    hint = "Type yes to use them for this arbiter, or no to try only its own addresses."
    return bool(await yes_or_no(prompt, "Use the public relays?", hint))


def show_watch_code(prompt: GamePrompt, code: Invite, reachability: Reachability) -> None:
    prompt.show_for_copying("Anyone can watch with this command:", f"facedown watch {code}")
    prompt.tell(reachability.text.replace("This invite", "It", 1).replace(" join ", " watch "))


def show_invite(
    prompt: GamePrompt, invite: Invite, reachability: Reachability, watch: Invite | None = None
) -> None:
    prompt.tell_for_copying(
        "Send your opponent this command:", f"facedown join {invite}", is_invite=True
    )
    if invite.code == str(invite) and invite.relay:
        prompt.tell("Or read out the code, which is all that they need.")
    elif reachability.announced:
        prompt.tell(f"On this LAN the code alone is enough: {invite.code}")
    prompt.tell(_SHARED_MACHINE)
    if watch and prompt.table:
        prompt.tell(f"Others can watch with: facedown watch {watch}")
    elif watch:
        prompt.tell_for_copying("Others can watch with this command:", f"facedown watch {watch}")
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
        f"{game.describe_options()}",
        "detail",
    )
    if terms.arbiter:
        prompt.tell(
            f"The match has an arbiter, with {term_in_words(terms.arbiter)}. It sees no hidden "
            "card, but on its word a player who is late loses. Accept only if you trust it.",
            "detail",
        )
    if game.card_set:
        ways = counted(len(changes), "way")
        same = f"which differs from yours in {ways}, above" if changes else "the same as yours"
        prompt.tell(f'The card set is "{game.card_set.name}", {same}.', "detail")
    if terms.fingerprints:
        prompt.tell("Each player may prove a deck fingerprint, with --fingerprint.", "detail")


async def ask_to_accept(prompt: GamePrompt) -> bool:
    hint = "Type yes to play, or no to decline."
    return bool(await yes_or_no(prompt, "Accept these terms?", hint))


async def yes_or_no(prompt: GamePrompt, question: str, hint: str) -> bool | None:
    while reply := await prompt.ask(question, "Type yes or no."):
        if is_yes(reply) or is_no(reply):
            return is_yes(reply)
        prompt.tell(hint, "refusal")
    return None


async def ask_for_deck(prompt: GamePrompt, problem: str, game: Game) -> str | None:
    """With no `problem`, it is the first time of asking."""
    if problem:
        prompt.tell(problem, "refusal")
    numbered = {str(number): name for number, name in enumerate(game.decks(), 1)}
    items = [f"{number}) {name}" for number, name in numbered.items()]
    legend = "Type a name or its number" + ", deck NAME or file PATH" * bool(game.card_set)
    menu = flowed(items, " ", prompt.console.width, "move")
    asked = Asked([Choice(name, number=int(number)) for number, name in numbered.items()])
    status = f"Pick {'another' if problem else 'your'} {game.deck_word}."
    reply = await prompt.ask(status, f"{legend}.", menu, asked)
    return reply and numbered.get(reply, reply)
