import pytest


@pytest.fixture(autouse=True)
def _stay_on_this_machine(tmp_path, monkeypatch):
    monkeypatch.setenv("FACEDOWN_BIND", "127.0.0.1")
    monkeypatch.setenv("FACEDOWN_HOME", str(tmp_path / "home"))
