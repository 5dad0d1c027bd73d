"""A case that must fail."""

from limits.capped import MEGABYTES, case


@case()
def more_than_the_cap():
    return bytearray((MEGABYTES + 1) * 2**20)
