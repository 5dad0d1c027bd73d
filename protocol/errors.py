"""The ways in which bytes from a peer or a file can be wrong, which differ in who is to blame."""


class Malformed(Exception):
    """Bytes that do not decode as they should. Who is to blame depends on where they were."""


class Misfit(Exception):
    """A record that does not fit its place. Anyone could have made it so: nobody is blamed."""


class BrokenRule(Exception):
    """What is wrong inside a record that does fit its place. Its signer is to blame."""


class OwnMistake(Exception):
    """This client was about to sign something wrong. Nothing was stored or sent."""
