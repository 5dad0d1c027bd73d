"""What a player types or pastes: invites and moves."""

from random import Random

from tools.fuzz.playing import finish, table_at, wide_decisions

from facedown.engines.catalog import GAMES
from facedown.engines.decision import Decision
from facedown.engines.move_text import MAX_LINE, BadMove, read_picks
from facedown.p2p.start.invite import MAX_INVITE, Invite


class Invites:
    longest = MAX_INVITE + 100

    def seeds(self):
        return [
            b"7-amber-otter-piano-storm@192.168.1.5:4747+2001:db8::5:4747+relay=relay.example:4001",
            "facedown join \u201c7 Amber\u2013otter piano storm\u201d.".encode(),
            b"00ff-amber-oter-piano-storm@[fe80::1%eth0]:1+::ffff:127.0.0.1:2+localhost:65535",
        ]

    def run(self, data):
        try:
            invite = Invite.read(data.decode(errors="surrogateescape"))
        except ValueError as fault:
            assert str(fault).isprintable()  # noqa: PT017
            return False
        assert (str(invite) + invite.likely_typo()).isprintable()
        assert Invite.read(str(invite)) == invite
        return True


class Moves:
    """The first byte picks a decision: for each kind of question in each game, a wide one."""

    longest = MAX_LINE + 100
    words = (" with ", "their ", " all", " to ", " at ", " in ", "#2", "(b)", ";", " and ")

    def __init__(self, depth=300):
        # A decision reads the live game, so each needs a game of its own, stopped there.
        self._decisions = [
            table_at(game, number).decision()
            for game in GAMES.values()
            for number in wide_decisions(game, depth)
        ]

    def seeds(self):
        random = Random(0)
        for number, decision in enumerate(self._decisions):
            question = decision.question
            picks = finish(Decision(question, decision.sealed), random)
            whole = ", ".join(map(question.text, picks))
            for line in ("1", whole, question.clause and f"{whole} {question.clause} 2 gold w"):
                yield bytes([number]) + line.encode()

    def run(self, data):
        decision = self._decisions[sum(data[:1]) % len(self._decisions)]
        try:
            picks = read_picks(decision, data[1:].decode(errors="replace"))
        except BadMove:
            return False
        if not Decision(decision.question, decision.sealed, picks).moves:
            assert decision.question.objection(picks) is None
        return True
