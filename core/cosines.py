"""A few words against the whole vocabulary at once, in the precision of the vectors."""

import numpy as np

from .arrays import Array
from .scans import multiply
from .search import squared_lengths
from .vectors import WordVectors


def dot_products(vectors: WordVectors, rows: Array) -> Array:
    """One row for each of `rows`, and one column for each word."""
    asked = vectors.rows(rows).astype(np.result_type(vectors.matrix.dtype, np.float32))
    stored = multiply(vectors.matrix, asked.T).T if vectors.is_sparse else asked @ vectors.matrix.T
    return stored + vectors.fill * asked.sum(axis=1, keepdims=True) if vectors.fill else stored


def cosines(vectors: WordVectors, rows: Array) -> Array:
    """Shaped as `dot_products`; NaN for a zero vector."""
    products = dot_products(vectors, rows)
    squares = squared_lengths(vectors)
    scale = (1 / np.sqrt(np.where(squares > 0, squares, np.nan))).astype(products.dtype)
    products *= scale
    products *= scale[rows, None]
    return products
