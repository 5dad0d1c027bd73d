"""What the players tell each other about their watchers."""

import pytest

from facedown.p2p.match.live import CHAT_BURST
from facedown.p2p.net.link import Link
from facedown.p2p.net.message_kinds import Watchers

from support.live import until

pytestmark = pytest.mark.slow


@pytest.fixture
def posted(monkeypatch):
    messages, post = [], Link.post

    def note(link, message):
        messages.append(message)
        post(link, message)

    monkeypatch.setattr(Link, "post", note)
    return messages


async def test_a_count_is_sent_only_if_there_is_one_and_again_after_a_drop(room, posted, wire):
    alice, bob = await room.begin()
    await room.play_a_little()
    assert not [message for message in posted if isinstance(message, Watchers)]
    alice.match.count_watchers(2)
    bob.match.count_watchers(1)
    await until(lambda: alice.match.watching == bob.match.watching == 3)
    wire.cut()
    await until(lambda: (alice.match.watching, bob.match.watching) == (2, 1))
    wire.mend()
    await until(lambda: alice.match.watching == bob.match.watching == 3)
    await room.play_out()


async def test_an_opponent_cannot_fill_the_screen_with_counts(room):
    alice, bob = await room.begin()
    told = []
    alice.watchers_changed = lambda match: told.append(match.watching)
    for count in [1, 0] * 500 + [7]:
        bob.match.count_watchers(count)
    await until(lambda: alice.match.watching == 7)
    assert 0 < len(told) < 5 * CHAT_BURST
