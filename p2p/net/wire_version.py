"""The version of all that peers exchange outside the log. A new log format leaves it alone."""

from facedown.protocol.hashing import Tags

WIRE_VERSION = 1
WIRE_TAGS = Tags(b"facedown/1/")  # for invites, relays, pairing and resuming
