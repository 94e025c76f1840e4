"""Multiply one sparse matrix with many blocks of columns, by the quickest route for that much work."""

from contextlib import suppress
from dataclasses import dataclass
from functools import partial, reduce
from operator import iadd
from typing import Any

import numpy as np

from .arrays import Array, in_threads, row_band
from .lanczos import Product
from .scans import core_shares, multiply

WORTH_COMPILING = 6e9
"""Multiplications. For fewer, starting numba takes longer than it saves."""

_SCIPY_WIDTH = 24
_CACHE_LINE = 64


@dataclass(frozen=True, eq=False)
class SparseProducts:
    forth: Product
    back: Product
    """With the transpose."""
    width: int
    """Blocks with this many columns are the quickest."""


def sparse_products(matrix: Any, columns: int, *, symmetric: bool) -> SparseProducts:
    """For a float32 CSR matrix that will meet about so many columns in all."""
    if matrix.nnz * columns >= WORTH_COMPILING:
        with suppress(ImportError):  # numba has no build for Macs with Intel processors.
            from .kernel import WIDTH

            transpose = matrix if symmetric else matrix.T.tocsr()
            return SparseProducts(partial(_compiled, matrix), partial(_compiled, transpose), WIDTH)
    back = _with_transpose(matrix)
    return SparseProducts(back if symmetric else partial(multiply, matrix), back, _SCIPY_WIDTH)


def memory_to_multiply(matrix: Any, columns: float, *, symmetric: bool) -> int:
    """Bytes for numba and for a transposed copy, where those are used."""
    if matrix.nnz * columns < WORTH_COMPILING:
        return 0
    return 250_000_000 + (0 if symmetric else 8 * int(matrix.nnz))


def _with_transpose(matrix: Any) -> Product:
    """A quarter faster than scipy's plain product, in which each addition waits for the one before."""
    bands = [(row_band(matrix, rows, transposed=True), rows) for rows in core_shares(matrix)]
    return lambda block: reduce(iadd, in_threads(lambda band: band[0] @ block[band[1]], bands))


def _compiled(matrix: Any, block: Array) -> Array:
    from .kernel import WIDTH, multiply_rows

    if block.shape[1] > WIDTH:
        firsts = range(0, block.shape[1], WIDTH)
        return np.hstack([_compiled(matrix, block[:, first : first + WIDTH]) for first in firsts])
    padded, result = _aligned(len(block), WIDTH), np.empty((matrix.shape[0], WIDTH), np.float32)
    padded[:, : block.shape[1]], padded[:, block.shape[1] :] = block, 0

    def fill(rows: slice) -> None:
        multiply_rows(matrix.indptr[rows.start :], matrix.indices, matrix.data, padded, result[rows])

    in_threads(fill, core_shares(matrix))
    return result[:, : block.shape[1]]


def _aligned(rows: int, columns: int) -> Array:
    """An empty float32 array that starts on a cache line, so that a row is fetched in as few as can be."""
    spare = np.empty(4 * rows * columns + _CACHE_LINE, np.uint8)
    return np.ndarray((rows, columns), np.float32, spare.data, -spare.ctypes.data % _CACHE_LINE)
