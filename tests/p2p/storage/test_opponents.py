from dataclasses import replace

import pytest

from facedown.cli.main import run
from facedown.p2p.storage.identity import load_identity
from facedown.protocol.header import Hello, host_hello
from facedown.protocol.safe_text import fingerprint

from support.handshakes import Person
from support.pair import terms_for


async def meet(host, guest):
    async with host.hosts() as invite:
        assert await guest.joins(invite)


def key_of(person):
    return fingerprint(person.identity.public.public_bytes_raw().hex())


async def test_known_keys_and_new_names_pass_without_a_word(alice, bob, carol):
    await meet(alice, bob)
    await meet(bob, alice)
    await meet(alice, carol)
    assert alice.notices == bob.notices == []


@pytest.mark.parametrize(
    "name", ["Bob", "BOB", " Bob ", "B\u200bob", "Bo\ufe0fb", "B ob", "\uff22ob"]
)
async def test_a_known_name_with_a_new_key_warns_the_host(tmp_path, alice, bob, name):
    impostor = Person(tmp_path / "impostor", name)
    await meet(alice, bob)
    await meet(alice, impostor)
    (warning,) = alice.notices
    assert f"(was {key_of(bob)}, now {key_of(impostor)})" in warning
    assert "facedown forget" in warning


async def test_the_guest_is_warned_before_accepting_and_every_time(tmp_path, alice, bob):
    impostor, warned = Person(tmp_path / "impostor", "Alice"), []

    async def review(host, terms):
        warned.append(len(bob.notices))

    for host in (alice, impostor, impostor, alice):
        async with host.hosts() as invite:
            await bob.joins(invite, review)
    assert warned == [0, 1, 2, 2]


def hello_of(identity, name):
    return Hello.read(host_hello(identity.key, name, terms_for()), 0)


def test_a_name_in_a_warning_cannot_control_the_terminal(alice, bob, carol):
    alice.profile.remember(hello_of(bob.identity, "Bob\x1b[2J"))
    alice.profile.warn_of_new_key(hello_of(carol.identity, "Bob\x1b[2J"))
    (warning,) = alice.notices
    assert warning.isprintable()


@pytest.mark.parametrize("who", ["a bot", "our key", "our spare key"])
def test_bots_and_our_own_keys_neither_take_a_name_nor_clash_with_one(alice, bob, carol, who):
    profile = replace(alice.profile, practice="random" if who == "a bot" else None)
    identity = (
        carol.identity if profile.practice else load_identity(alice.home, spare="spare" in who)
    )
    other, real = hello_of(identity, "Bob"), hello_of(bob.identity, "Bob")
    profile.remember(other)
    alice.profile.warn_of_new_key(real)
    alice.profile.remember(real)
    profile.warn_of_new_key(other)
    assert alice.notices == []


async def test_forgetting_a_name_accepts_its_next_key(tmp_path, alice, bob, monkeypatch, capfd):
    await meet(alice, bob)
    monkeypatch.setenv("FACEDOWN_HOME", str(alice.home.root))
    assert run(["forget", "bob"]) == 0
    assert run(["forget", "bob"]) == 6
    assert 'No opponent called "bob" is known' in capfd.readouterr().err
    await meet(alice, Person(tmp_path / "new laptop", "Bob"))
    assert alice.notices == []
    await meet(alice, bob)
    assert len(alice.notices) == 1


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        ("", "is damaged"),
        ("[]", "is damaged"),
        ('{"version": 1, "keys": 3}', "is damaged"),
        pytest.param("[" * 100_000, "is damaged", id="deep"),
        ('{"version": 2}', "newer facedown"),
    ],
)
async def test_a_bad_list_of_opponents_is_reported_before_anyone_is_invited(alice, text, reason):
    (alice.home.folder() / "opponents.json").write_text(text)
    async with alice.hosts() as invite:
        assert invite is None
    assert reason in alice.error
