"""How often two words stand in the window of a third at once. Counted on demand, for one pair."""

import numpy as np

from .arrays import Array, ranges
from .stream import Stream

_CENTRES_A_BLOCK = 200_000


def count_triples(stream: Stream, first: int, second: int, weights: Array, size: int) -> Array:
    """For each of `size` centre words, the ordered pairs of distinct places in its windows that hold the two.

    `weights` has what each distance counts, and a pair of places counts the product of its two.
    """
    around = np.concatenate([weights[::-1], weights])
    rarer = min((np.flatnonzero(stream.ids == word) for word in (first, second)), key=len)
    places, inside = stream.windows(rarer, len(weights))
    is_centre = np.zeros(len(stream), bool)
    is_centre[places[inside]] = True
    centres = np.flatnonzero(is_centre)
    triples = np.zeros(size)
    for start in range(0, len(centres), _CENTRES_A_BLOCK):
        block = centres[start : start + _CENTRES_A_BLOCK]
        places, inside = stream.windows(block, len(weights))
        held = np.where(inside, stream.ids[places], -1)
        firsts, seconds = (held == first) * around, (held == second) * around
        # Each place pairs with all others but itself.
        pairs = (firsts * (seconds.sum(axis=1, keepdims=True) - seconds)).sum(axis=1)
        triples += np.bincount(stream.ids[block], pairs, size)
    return triples


def count_all_triples(stream: Stream, weights: Array) -> float:
    """The total over all pairs of words and all centres. It depends on the lengths of the sentences alone."""
    lengths, how_many = np.unique(np.bincount(stream.units), return_counts=True)
    before = ranges(np.zeros_like(lengths), lengths)
    after = np.repeat(lengths, lengths) - 1 - before

    def in_window(values: Array) -> Array:
        up_to = np.concatenate([[0], np.cumsum(values)])
        return up_to[np.minimum(before, len(values))] + up_to[np.minimum(after, len(values))]

    return float((in_window(weights) ** 2 - in_window(weights**2)) @ np.repeat(how_many, lengths))
