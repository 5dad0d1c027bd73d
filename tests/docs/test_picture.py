from xml.etree import ElementTree

import pytest
from tools import picture


@pytest.mark.slow
def test_the_script_draws_a_real_screen_in_colour(monkeypatch):
    monkeypatch.delenv("NO_COLOR", raising=False)
    svg = ElementTree.fromstring(picture.drawing(picture.photograph(picture.SEED, armies=0)))
    fills = {each.text.split()[0]: each.get("fill") for each in svg.findall("{*}text")}
    assert fills["You:"] == picture.COLOURS["cyan"]
    assert fills["Smart"] != fills["You:"]
    assert any("Block, or say done." in text for text in svg.itertext())
