"""The mathematics of hidden cards: the group, and the proofs of a mix and a tally."""
