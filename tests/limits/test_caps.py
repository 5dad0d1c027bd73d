"""Whatever a peer or a file does, memory and time stay under a cap that the system enforces."""

import sys

import pytest
from limits.capped import run_capped

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="needs Linux's resource limits")

CASES = [
    "limits.peers:a_flood_of_chat",
    "limits.peers:a_peer_that_talks_but_never_reads",
    "limits.peers:a_message_that_drips",
    "limits.peers:messages_past_the_limits",
    "limits.peers:a_crowd_whose_handshakes_drip",
    "limits.files:files_without_end",
    "limits.files:logs_past_the_limits",
    "limits.files:card_sets_at_the_limits",
    "limits.files:deck_lists_at_the_limits",
    "limits.files:typed_lines_at_the_limits",
    "limits.files:a_line_of_input_without_end",
    # Card sets whose effects loop.
    "soldiers.test_match_end:test_a_turn_that_runs_to_200_actions_draws_the_match",
    "limits.loops:a_free_army_that_dies_and_comes_back",
    "limits.loops:tokens_that_vanish_and_leave_nine_more",
]


@pytest.mark.parametrize("case", CASES)
def test_it_ends_under_the_caps(case, tmp_path):
    code, output = run_capped(case, tmp_path)
    assert code == 0, output


def test_the_cap_on_memory_is_real(tmp_path):
    code, output = run_capped("limits.files:more_than_the_cap", tmp_path)
    assert (code, output.split()[-1]) == (1, "MemoryError")
