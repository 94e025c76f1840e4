"""Go over all stored cells of a large table, on every core, in bands that fit in the processor's cache."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import numpy as np
from scipy import sparse

from .arrays import THREADS, Array, even_slices, in_threads, row_band

_CELLS_A_BAND = 150_000
_FEWEST_CELLS_A_CORE = 50_000


@dataclass(frozen=True, eq=False)
class Band:
    """The stored cells of some rows: flat for a sparse matrix, and row by row for a dense one."""

    rows: slice
    cells: Array
    columns: Array | None = None
    starts: Array | None = None
    """Each row's first cell, and at the end the number of cells."""

    def of_column(self, values: Array) -> Array:
        """For each cell, its column's value."""
        # "wrap" spares the check of bounds.
        return values if self.columns is None else values.take(self.columns, mode="wrap")

    def of_row(self, values: Array) -> Array:
        """For each cell, its row's value."""
        own = values[self.rows]
        return own[:, None] if self.starts is None else np.repeat(own, np.diff(self.starts))

    def row_sums(self, terms: Array) -> Array:
        if self.starts is None:
            return terms.sum(axis=1)
        sums, has_cells = np.zeros(len(self.starts) - 1), np.diff(self.starts) > 0
        sums[has_cells] = np.add.reduceat(terms, self.starts[:-1][has_cells])
        return sums


Term = Callable[[Band], Array]
"""A number for each cell of a band."""


def sum_cells(matrix: Any, term: Term) -> Array:
    """For each row, the sum of a term over its stored cells."""

    def total(band: Band) -> Array:
        return band.row_sums(term(band))

    return np.concatenate([[], *in_threads(total, _bands(matrix))])


def map_cells(matrix: Any, term: Term, dtype: Any = np.float32) -> Any:
    """A sparse matrix with a term in place of each stored cell. It shares the other's indices."""
    values = np.empty(matrix.nnz, dtype)

    def fill(band: Band) -> None:
        values[matrix.indptr[band.rows.start] : matrix.indptr[band.rows.stop]] = term(band)

    in_threads(fill, _bands(matrix))
    return sparse.csr_array((values, matrix.indices, matrix.indptr), matrix.shape)


def multiply(matrix: Any, columns: Array) -> Array:
    """matrix @ columns. scipy's sparse product uses one core, but releases the GIL."""
    if not sparse.issparse(matrix):
        return matrix @ columns
    return np.concatenate(in_threads(lambda rows: row_band(matrix, rows) @ columns, core_shares(matrix)))


def core_shares(matrix: Any) -> list[slice]:
    """The rows of a sparse matrix for each core."""
    return even_slices(matrix.indptr, max(_FEWEST_CELLS_A_CORE, matrix.nnz // THREADS + 1))


def _bands(matrix: Any) -> list[Band]:
    if not sparse.issparse(matrix):
        starts = matrix.shape[1] * np.arange(len(matrix) + 1)
        return [Band(rows, matrix[rows]) for rows in even_slices(starts, _CELLS_A_BAND)]

    def band(rows: slice) -> Band:
        starts = matrix.indptr[rows.start : rows.stop + 1]
        cells = slice(starts[0], starts[-1])
        return Band(rows, matrix.data[cells], matrix.indices[cells], starts - starts[0])

    return [band(rows) for rows in even_slices(matrix.indptr, _CELLS_A_BAND)]
