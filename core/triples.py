"""How often two words stand in the window of a third at once. Counted on demand, for one pair."""

import numpy as np

from .arrays import Array, in_threads, ranges
from .stream import Stream

_CENTRES_A_BLOCK = 20_000


def count_triples(stream: Stream, first: int, second: int, weights: Array, size: int) -> Array:
    """For each of `size` centre words, the ordered pairs of distinct places in its windows that hold the two.

    `weights` has what each distance counts, and a pair of places counts the product of its two.
    """
    around = np.concatenate([weights[::-1], weights])
    centres = _near_both(stream, first, second, len(weights))

    def count_block(start: int) -> Array:
        block = centres[start : start + _CENTRES_A_BLOCK]
        places, inside = stream.windows(block, len(weights))
        held = np.where(inside, stream.ids[places], -1)
        firsts, seconds = held == first, held == second
        # Each place pairs with all others but itself.
        return (firsts @ around) * (seconds @ around) - (firsts & seconds) @ around**2

    pairs = np.concatenate([[], *in_threads(count_block, range(0, len(centres), _CENTRES_A_BLOCK))])
    # A place that pairs with itself alone may leave a rounding error, far below any real pair's weight.
    return np.bincount(stream.ids[centres], np.where(pairs > 1e-9, pairs, 0), size)


def _near_both(stream: Stream, first: int, second: int, window: int) -> Array:
    """In order, every place that has both words within the window, in whichever sentence; and a few more."""
    fewer, more = sorted(in_threads(stream.places_of, (first, second)), key=len)
    before = np.searchsorted(more, fewer - 2 * window)
    after = np.searchsorted(more, fewer + 2 * window, side="right") - 1
    # For a word with itself, each place finds itself too.
    paired = after - before >= (first == second)
    starts = np.maximum(np.maximum(fewer[paired], more[before[paired]]) - window, 0)
    ends = np.minimum(np.minimum(fewer[paired], more[after[paired]]) + window + 1, len(stream))
    starts[1:] = np.maximum(starts[1:], ends[:-1])
    return ranges(starts, np.maximum(ends - starts, 0))


def count_all_triples(stream: Stream, weights: Array) -> float:
    """The total over all pairs of words and all centres. It depends on the lengths of the sentences alone."""
    sizes, full = stream.unit_sizes, 2 * len(weights)
    # Every token by which a sentence is longer than two windows adds one more full window.
    lengths, how_many = np.unique(np.minimum(sizes, full), return_counts=True)
    beyond = np.maximum(sizes - full, 0).sum() * (4 * weights.sum() ** 2 - 2 * (weights**2).sum())
    before = ranges(np.zeros_like(lengths), lengths)
    after = np.repeat(lengths, lengths) - 1 - before

    def in_window(values: Array) -> Array:
        up_to = np.concatenate([[0], np.cumsum(values)])
        return up_to[np.minimum(before, len(values))] + up_to[np.minimum(after, len(values))]

    return float((in_window(weights) ** 2 - in_window(weights**2)) @ np.repeat(how_many, lengths) + beyond)
