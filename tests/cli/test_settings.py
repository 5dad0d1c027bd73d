"""settings.toml, as people and their editors write it."""

import pytest

from facedown.cli.settings import load_settings
from facedown.cli.wishes import Wishes
from facedown.p2p.home import Home

SAMPLE = '# Mine\nname = "Zoë Ada"\nrelay = "127.0.0.1:4001"\n'


@pytest.mark.parametrize(
    "data",
    [
        *(SAMPLE.encode(encoding) for encoding in ("utf-8", "utf-8-sig", "utf-16", "cp1252")),
        SAMPLE.replace("\n", "\r\n").encode(),
        SAMPLE.replace("\n", "\r").encode(),
        SAMPLE.replace(" ", "\N{NO-BREAK SPACE}").encode(),
        f"version = 1\n{SAMPLE}".encode(),
    ],
    ids=["utf-8", "bom", "utf-16", "cp1252", "crlf", "cr", "no-break spaces", "version"],
)
def test_any_editor_may_save_it(home, data):
    (home / "settings.toml").write_bytes(data)
    settings = load_settings(Home(home))
    assert (settings.name, str(settings.relay)) == ("Zoë Ada", "127.0.0.1:4001")


def test_an_option_beats_a_setting(run, home):
    (home / "settings.toml").write_text(SAMPLE, encoding="utf-8")

    def name(*options):
        return run("practice", "battlecon", "--json", *options).objects[0]["players"][0]

    assert (name(), name("--name", "Bo")) == ("Zoë Ada", "Bo")
    assert str(Wishes().network().relay) == "127.0.0.1:4001"


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("name = Ada", 'line 1, column 8). Each line looks like: name = "Alice"'),
        ('nmae = "Ada"', "there is no setting called 'nmae'. The settings are: name, relay, "),
        ("name = 7", "setting name: put its value in double quotes."),
        ('name = ""', "setting name: a name has 1 to 40 characters."),
        ('relay = "here:there"', "setting relay: "),
        ("version = 2", "is not version 1"),
        ("#" * 70_000, "so it is not a settings file"),
        ("name = " + "[" * 5000, "Each line looks like"),
    ],
    ids=lambda value: value[:20],
)
def test_a_mistake_names_the_file_and_the_cause(run, home, text, message):
    (home / "settings.toml").write_text(text)
    result = run("host", "battlecon")
    assert result.code == 6
    assert result.err.startswith(str(home / "settings.toml"))
    assert message in result.err
