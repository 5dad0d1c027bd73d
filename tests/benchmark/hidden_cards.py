"""The cost of hidden cards, beside one scalar multiplication."""

import secrets
import time
from statistics import median

from cpu_work import cpu_milliseconds
from figure import Figure
from nacl.bindings import crypto_scalarmult_ed25519_noclamp

from facedown.engines.requests import Deal
from facedown.protocol import group
from facedown.protocol.challenges import Place
from facedown.protocol.mix import check_mix, prove_mix
from facedown.protocol.slots import Slots
from facedown.protocol.steps import Flip
from facedown.protocol.vault import Vault

from support.pair import Pair, terms_for, verify_bytes
from support.processes import Process


def multiplication_ms():
    scalar, point = group.scalar_bytes(group.random_scalar(secrets.token_bytes)), group.generator(1)
    many = cpu_milliseconds(
        lambda: [crypto_scalarmult_ed25519_noclamp(scalar, point) for _ in range(200)], times=3
    )
    return many / 200


def proofs(folder):
    place, vault = Place(bytes(32), 1, 0, bytes(32)), Vault(Slots(b"", 0), secrets.token_bytes)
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


def set_up_seconds(folder):
    """From the guest's `start` event until it is asked about its first hand."""
    host = Process(["host", "soldiers", "--json", "--port", 0], folder / "host")
    guest = Process(["join", host.next("invite")["invite"], "--json"], folder / "guest")
    try:
        guest.next("start")
        started = time.perf_counter()
        assert len(guest.next("ask")["view"]["hand"]) == 7
        return time.perf_counter() - started
    finally:
        host.kill()
        guest.kill()


def deck_match(folder):
    reference = f"{1000 * multiplication_ms():.0f} microseconds for one multiplication"
    took = median(set_up_seconds(folder) for _ in range(5))
    yield Figure("Soldiers' set-up", f"{took:.2f} s", "under 1.5 s", took < 1.5, reference)

    draws = {}  # by request, the steps that it took

    def note(referee):
        if isinstance(request := referee.lockstep.request, Deal):
            draws.setdefault(id(request), (request, {}))[1][referee.lockstep.step] = isinstance(
                referee.lockstep.current, Flip
            )

    logs = [Pair(seed, terms_for("soldiers")).play(until=note).log() for seed in range(5)]
    steps = [list(taken.values()) for _, taken in draws.values()]
    coins = max(map(sum, steps))
    shuffled = sum(len(each) > 1 for each in steps)
    yield Figure(
        f"A draw ({len(steps)} seen, {shuffled} of them after a shuffle's own step)",
        f"{coins} message each way",
        "1",
        coins == 1 and all(len(each) <= 2 for each in steps),
    )

    assert all(verify_bytes(log).countersigned for log in logs)
    seconds = median(cpu_milliseconds(lambda log=log: verify_bytes(log), 1) for log in logs) / 1000
    size = median(map(len, logs)) / 1000
    yield Figure(
        "Verifying a Soldiers log (median of 5 Standard matches)",
        f"{seconds:.2f} s and {size:.0f} kB",
        "under 2 s and 500 kB",
        seconds < 2 and size < 500,
        reference,
    )
