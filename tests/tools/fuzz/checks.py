from facedown.protocol.safe_text import printable


def is_safe(text):
    """Whether it can go to a terminal as it is."""
    return printable(text) == text
