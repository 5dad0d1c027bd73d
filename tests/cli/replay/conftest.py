import json

import pytest

from facedown.cli.replay.command import replay_file


@pytest.fixture
def replay(save, capsys, monkeypatch):
    """The exit code and the output, for a log's bytes. By default it is printed whole."""
    monkeypatch.setenv("COLUMNS", "80")

    def replay(data, **options):
        usual = {"turn": 0, "hand": False, "whole": True, "page": None, "as_json": False}
        code, out = replay_file(save(data), **usual | options), capsys.readouterr().out
        return code, [*map(json.loads, out.splitlines())] if options.get("as_json") else out

    return replay
