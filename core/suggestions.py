"""Complete the beginning of a word."""

from bisect import bisect_left

import numpy as np

from .arrays import Array
from .spelling import lower, normalise
from .vectors import WordVectors


def suggest(vectors: WordVectors, typed: str, n: int = 8) -> list[str]:
    """The word itself, then the earliest words that begin with it: in a corpus, the most frequent."""
    folded, rows = vectors.derived("alphabet", lambda: _alphabet(vectors.words))
    prefix, exact = lower(normalise(typed)).strip(), vectors.find(typed)
    matches = rows[bisect_left(folded, prefix) : bisect_left(folded, prefix + "\U0010ffff")]
    ranked = [*([] if exact is None else [exact]), *np.sort(matches)[:n].tolist()]
    return [vectors.words[row] for row in dict.fromkeys(ranked)][:n]


def _alphabet(words: tuple[str, ...]) -> tuple[tuple[str, ...], Array]:
    folded = [lower(word) for word in words]
    order = sorted(range(len(words)), key=folded.__getitem__)
    return tuple(folded[row] for row in order), np.array(order)
