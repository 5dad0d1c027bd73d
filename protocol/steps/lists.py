"""The two steps that fix a secret list, such as a deck, and prove it legal without showing it.

Every allowed card is listed as often as it may appear, and mixed. The first slots are the list.
"""

from collections.abc import Iterator, Sequence
from typing import cast

from facedown.engines.questions import Answer, Question, Seat
from facedown.engines.secret_choices import Quota, SecretList
from facedown.engines.zones import DECK, Face
from facedown.protocol.encoding import array, pack, typed
from facedown.protocol.errors import Breach, BrokenRule
from facedown.protocol.proofs import group
from facedown.protocol.proofs.challenges import Place
from facedown.protocol.proofs.group import Point
from facedown.protocol.proofs.mix import Mixing
from facedown.protocol.proofs.tally import Tally
from facedown.protocol.steps.base import Payload, Seals, Step, expect
from facedown.protocol.steps.choices import read_seal
from facedown.protocol.steps.slots import Slots
from facedown.protocol.steps.vault import Vault


def _pool(slots: Slots, question: SecretList, army: str) -> list[Point]:
    return slots.plain([Face(question.seat, kind) for kind in question.rules.pools[army]])


def list_noun(question: SecretList) -> str:
    return "deck" if question.fills.name == DECK else question.noun


def _sealed(army: str, listed: Sequence[Point]) -> bytes:
    return pack([army, len(listed), b"".join(listed)])


class SealList(Step[bytes]):
    def __init__(self, slots: Slots, questions: Sequence[SecretList]) -> None:
        self._slots, self._questions = slots, questions
        self.proves = list_noun(questions[0])

    def question(self, seat: Seat) -> Question | None:
        return self._questions[seat]

    def work(self, seat: Seat) -> int:
        return 1  # only the writer has any, but that is enough to be worth a thread

    def write(
        self, place: Place, vault: Vault, question: Question | None, answer: Answer
    ) -> Payload:
        listing = self._questions[place.seat]
        army, kinds = listing.listed(answer)
        spare: dict[int, list[int]] = {}
        for position, kind in vault.shuffled(list(enumerate(listing.rules.pools[army]))):
            spare.setdefault(kind, []).append(position)
        first = [spare[kind].pop() for kind in self._arranged(listing, kinds, vault)]
        pool = _pool(self._slots, listing, army)
        mixing = vault.mixing(len(pool), first)
        size = len(first)
        if len(pool) < 2:  # which is never mixed
            listed = pool[:size]
        else:
            listed = Mixing(mixing.order[:size], mixing.blinds[:size]).outputs(pool)
        secret = {"army": army, "size": size, "order": mixing.order, "choice": answer}
        blinds = group.scalars_bytes(mixing.blinds)
        return {"seal": vault.seal(place, "list", _sealed(army, listed), **secret, blinds=blinds)}

    def _arranged(self, listing: SecretList, kinds: Sequence[int], vault: Vault) -> list[int]:
        """The witnesses to each quota come first."""
        if listing.rules.ordered:
            return list(kinds)
        rest, witnesses = vault.shuffled(kinds), []
        for quota in listing.rules.quotas:
            for kind in [kind for kind in rest if kind in quota.kinds][: quota.least]:
                rest.remove(kind)
                witnesses.append(kind)
        return witnesses + vault.shuffled(rest)

    def judge(self, place: Place, payload: Payload) -> bytes:
        return read_seal(expect(payload, "seal")[0], f"a {self.proves}")


class ProveList(Step[tuple[str, list[Point]]]):
    def __init__(self, slots: Slots, questions: Sequence[SecretList], seals: Seals) -> None:
        self._slots, self._questions, self._seals = slots, questions, seals
        self.proves = list_noun(questions[0])

    def work(self, seat: Seat) -> int:
        rules = self._questions[seat].rules
        largest_pool = max(map(len, rules.pools.values()))
        tallies = len(rules.quotas) * len(self._slots.could_hold(seat))
        return 3 * (largest_pool + rules.sizes[-1]) + tallies

    def _tallies(self, seat: Seat, listed: list[Point]) -> Iterator[tuple[Quota, Tally]]:
        start = 0
        for quota in self._questions[seat].rules.quotas:
            witnesses = listed[start : start + quota.least]
            start += quota.least
            yield quota, self._slots.tally(seat, witnesses, quota.counts, quota.least)

    def write(
        self, place: Place, vault: Vault, question: Question | None, answer: Answer
    ) -> Payload:
        listing, secret = self._questions[place.seat], vault.openings["list"]
        army, size = cast(str, secret["army"]), cast(int, secret["size"])
        blinds = group.read_scalars(cast(bytes, secret["blinds"]))
        mixing = Mixing(cast(Sequence[int], secret["order"]), blinds)
        mix, mixed = vault.mix(place, _pool(self._slots, listing, army), mixing, keep=size)
        listed = mixed[:size]
        tallies = [vault.prove(place, tally) for _, tally in self._tallies(place.seat, listed)]
        again = None if listing.rules.ordered else vault.mix(place, listed, vault.mixing(size))[0]
        opened = {"salt": secret["salt"], "army": army, "size": size}
        return {**opened, "mix": mix, "tallies": tallies, "again": again}

    def judge(self, place: Place, payload: Payload) -> tuple[str, list[Point]]:
        listing, slots = self._questions[place.seat], self._slots
        noun = self.proves
        names = ("salt", "army", "size", "mix", "tallies", "again")
        salt, declared, counted, mix, tallies, again = expect(payload, *names)
        army, size = typed(declared, str, "the army"), typed(counted, int, "the size")
        if army not in listing.rules.pools:
            rule = f"the {noun} declares an army that the set does not have"
            raise BrokenRule(Breach.LIST_ARMY, rule)
        pool = _pool(slots, listing, army)
        if size not in listing.rules.sizes or size > len(pool):
            least, most = listing.rules.sizes[0], min(listing.rules.sizes[-1], len(pool))
            sizes = f"{least} to {most}" if most > least else least
            rule = f"a {noun} of {size} cards is not allowed: it must have {sizes}"
            raise BrokenRule(Breach.LIST_SIZE, rule)
        try:
            listed = slots.check_mix(place, pool, mix)[:size]
        except BrokenRule:
            source = f"open to {army}" if army else "of the set"
            allowed = listing.rule or f"those {source}, with no more copies than the set permits"
            rule = f"the proof fails that the {noun} holds only the cards allowed: {allowed}"
            raise BrokenRule(Breach.LIST_CARDS, rule) from None
        self._seals.check(place, salt, _sealed(army, listed), noun)
        proofs = array(tallies, len(listing.rules.quotas), "the tallies")
        for (quota, tally), proof in zip(self._tallies(place.seat, listed), proofs, strict=True):
            slots.check_tally(place, tally, proof, f"a {noun} needs {quota.least} {quota.what}")
        if not listing.rules.ordered:
            return army, slots.check_mix(place, listed, again)
        if again is not None:
            rule = "cards that were placed in order are not mixed again"
            raise BrokenRule(Breach.NEEDLESS_MIX, rule)
        return army, listed
