import pytest

from facedown.cli.terminal import theme

Image = pytest.importorskip("PIL.Image", reason="needs the dev extra")


@pytest.mark.slow
def test_the_readmes_picture_is_drawn_from_a_real_match_in_colour():
    from tools import screenshots

    seated = screenshots.readme_moment()
    drawn = screenshots.picture(seated.draw())
    assert "Enter send" in seated.text
    with Image.open(screenshots.README_PICTURE) as shown:
        assert drawn.size == shown.size
    colours = {"#{:02x}{:02x}{:02x}".format(*colour) for _, colour in drawn.getcolors(2**24)}
    assert {theme.BANDS[theme.MINE], theme.BANDS[theme.THEIRS]} <= colours
