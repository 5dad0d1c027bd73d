"""A league's signed file, and the pairings and standings that follow from it."""
