"""A seat's secrets are fresh each time, and what it stores is enough to carry on from."""

from random import Random

from facedown.protocol.logfile import FORMAT_1
from facedown.protocol.proofs.challenges import Place
from facedown.protocol.referee import Referee
from facedown.protocol.signer import Signer
from facedown.protocol.steps.slots import Slots
from facedown.protocol.steps.vault import Vault

from support.second_prover import Q, decoded, pieces
from support.toy import DECKS, HANDS, TABLES, ToyPair, faces, one_of

PLACE = Place(b"m" * 32, 7, 0, b"d" * 32, FORMAT_1.tags)


def holding(cards):
    vault = Vault(Slots(b"", 3), Random(0).randbytes)
    return vault, vault.slots.plain(faces(cards))


def look_fresh(scalars):
    return len(set(scalars)) == len(scalars) and min(scalars) > 2**200


def test_every_slot_gets_a_blinding_of_its_own():
    vault, _ = holding("")
    assert look_fresh([*vault.mixing(3).blinds, *vault.mixing(3).blinds])


def test_two_proofs_of_one_mix_share_only_its_slots():
    vault, slots = holding("abb")
    mixing = vault.mixing(3)
    first, second = (pieces(vault.mix(PLACE, slots, mixing)[0]) for _ in range(2))
    assert set(first) & set(second) == set(first[:3])


def test_a_tally_masks_its_blinding_and_each_count_with_a_nonce_of_its_own():
    vault, slots = holding("abb")
    tally, nonces = vault.slots.tally(0, slots, one_of("b"), 2), []
    for _ in range(2):
        e, *responses = decoded(vault.prove(PLACE, tally))
        nonces += [(s + e * secret) % Q for s, secret in zip(responses, [0, 1, 2, 0], strict=True)]
    assert look_fresh(nonces)


def test_each_entry_is_stored_with_the_secrets_of_its_own_mixes_and_no_others():
    async def script(hidden):
        await hidden.hide(faces("abc"), HANDS[0])
        await hidden.hide(faces("de"), DECKS[0])
        await hidden.shuffle(DECKS[0])
        await hidden.deal([(HANDS[0], TABLES[0], 1)])

    pair, journal = ToyPair(script), []
    send = pair.send
    pair.send = lambda seat, signed: journal.append((seat, signed)) or send(seat, signed)
    pair.play()
    stored = [sorted(signed.openings) for seat, signed in journal if seat == 0]
    assert stored == [["coin"], ["slots"], ["coin"], []]

    resumed = Signer(Referee(pair.referees[0].header), 0, pair.keys[0])
    for seat, signed in journal:
        resumed.referee.receive(signed.record) if seat else resumed.adopt(signed)
    assert resumed.secrets == pair.signers[0].secrets
