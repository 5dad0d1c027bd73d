"""The cost of hidden cards, beside one scalar multiplication."""

import secrets
import time
from statistics import median

from cpu_work import PLAYED, cpu_milliseconds
from figure import Figure
from nacl.bindings import crypto_scalarmult_ed25519_noclamp

from facedown.engines.requests import Deal
from facedown.protocol.logfile import FORMAT_1
from facedown.protocol.proofs import group
from facedown.protocol.proofs.challenges import Place
from facedown.protocol.proofs.mix import check_mix, prove_mix
from facedown.protocol.steps.choices import Flip
from facedown.protocol.steps.slots import Slots
from facedown.protocol.steps.vault import Vault

from support.pair import Pair, terms_for
from support.processes import Process


def multiplication_ms():
    scalar, point = group.scalar_bytes(group.random_scalar(secrets.token_bytes)), group.generator(1)
    many = cpu_milliseconds(
        lambda: [crypto_scalarmult_ed25519_noclamp(scalar, point) for _ in range(200)], times=3
    )
    return many / 200


def proofs(folder):
    place, vault = (
        Place(bytes(32), 1, 0, bytes(32), FORMAT_1.tags),
        Vault(Slots(b"", 0), secrets.token_bytes),
    )
    inputs, sizes = [group.hash_to_point("benchmark", n) for n in range(60)], []

    def mix():
        mixing = vault.mixing(len(inputs))
        sent = prove_mix(place, inputs, mixing.outputs(inputs), mixing, vault.entropy)
        check_mix(place, inputs, sent)
        sizes.append(len(sent))

    rounds = [(cpu_milliseconds(mix, times=1), multiplication_ms()) for _ in range(9)]
    ours, one = map(median, zip(*rounds, strict=True))
    yield Figure(
        "A 60-card mix, proved and verified",
        f"{ours:.0f} ms, or {ours / one:.0f} multiplications, and {sizes[0]:,} bytes",
        "at most 1,000 and 8,000",
        ours / one <= 1000 and sizes[0] <= 8000,
        f"{1000 * one:.0f} microseconds for one",
    )


def set_up_seconds(folder, game, *more):
    """From the guest's `start` event until it is asked something with cards in its hand."""
    deck = ["--deck", game.card_reader.built_in().data["deck"][0]["name"], "--json", *more]
    host = Process(["host", game.name, *deck, "--bot", "random", "--port", 0], folder / "host")
    guest = Process(["join", host.next("invite")["invite"], *deck], folder / "guest")
    try:
        guest.next("start")
        started = time.perf_counter()
        while not (ask := guest.next("ask"))["view"]["hand"]:
            guest.type(ask["moves"][0])
        return time.perf_counter() - started
    finally:
        host.kill()
        guest.kill()


def set_up(folder):
    for game in [game for game in PLAYED if game.card_reader]:
        rounds = [
            (set_up_seconds(folder, game), set_up_seconds(folder, game, "--fingerprint"))
            for _ in range(5)
        ]
        took, proved = map(median, zip(*rounds, strict=True))
        one = f"{1000 * multiplication_ms():.0f} microseconds for one multiplication"
        yield Figure(f"Set-up of {game.title}", f"{took:.2f} s", "under 1.5 s", took < 1.5, one)
        yield Figure(
            f"Set-up of {game.title}, with both decks' fingerprints",
            f"{proved:.2f} s, or {proved / took - 1:+.0%}",
            "under +20%",
            proved < 1.2 * took,
            f"{took:.2f} s without",
        )


def draw_steps(folder):
    draws = {}  # by request, the steps that it took

    def note(referee):
        if isinstance(request := referee.lockstep.request, Deal):
            draws.setdefault(id(request), (request, {}))[1][referee.lockstep.step] = isinstance(
                referee.lockstep.current, Flip
            )

    for seed in range(5):
        Pair(seed, terms_for("soldiers")).play(until=note)
    steps = [list(taken.values()) for _, taken in draws.values()]
    coins = max(map(sum, steps))
    shuffled = sum(len(each) > 1 for each in steps)
    yield Figure(
        f"A draw ({len(steps)} seen, {shuffled} of them after a shuffle's own step)",
        f"{coins} message each way",
        "1",
        coins == 1 and all(len(each) <= 2 for each in steps),
    )
