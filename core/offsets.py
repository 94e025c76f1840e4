"""Sums and differences of rows, and how near they come to a word. PMI and embeddings are treated alike."""

import math
from dataclasses import dataclass

import numpy as np

from .arrays import Array, largest
from .search import products, squared_lengths
from .vectors import WordVectors


@dataclass(frozen=True, eq=False)
class Parallelogram:
    """How well a : a* :: b : b* holds in one space."""

    error: float
    """‖(b* − b) − (a* − a)‖ over √(‖b* − b‖² + ‖a* − a‖²): 0 if it is perfect, 1 for unrelated offsets."""
    cosine: float
    """Of the two offsets."""
    rank: float
    """Of b* by L2 from a* − a + b, among all words but those three; NaN if it is one of them."""
    nearest: str
    offsets: Array
    """a* − a and b* − b in their own plane, with their true lengths and angle."""


def parallelogram(vectors: WordVectors, a: str, a_star: str, b: str, b_star: str) -> Parallelogram:
    rows = [vectors.index(word) for word in (a, a_star, b, b_star)]
    points = vectors.rows(rows)
    first, second = points[1] - points[0], points[3] - points[2]
    lengths = float(np.linalg.norm(first)), float(np.linalg.norm(second))
    error = float(np.linalg.norm(second - first)) / math.hypot(*lengths) if any(lengths) else math.nan
    cosine = float(np.clip(first @ second / math.prod(lengths), -1, 1)) if all(lengths) else math.nan

    closeness = 2 * products(vectors, points[2] + first) - squared_lengths(vectors)
    closeness[rows[:3]] = np.nan
    rank = math.nan if rows[3] in rows[:3] else 1.0 + int(np.sum(closeness > closeness[rows[3]]))
    nearest = "".join(vectors.words[row] for row in largest(closeness, 1))

    turn = 1.0 if math.isnan(cosine) else cosine
    drawn = np.array([[lengths[0], 0], [lengths[1] * turn, lengths[1] * math.sqrt(1 - turn**2)]])
    return Parallelogram(error, cosine, rank, nearest, drawn)
