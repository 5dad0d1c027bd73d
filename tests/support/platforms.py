"""Stand-ins for what another system does."""

import os


def failing(number):
    def fail(*arguments, **options):
        raise OSError(number, os.strerror(number))

    return fail
