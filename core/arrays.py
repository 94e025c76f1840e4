"""Array types and the few array idioms that several steps share."""

import os
from collections.abc import Callable, Iterable
from concurrent.futures import ThreadPoolExecutor
from typing import Any, TypeVar

import numpy as np
from numpy.typing import NDArray
from scipy import sparse

Array = NDArray[Any]
Item = TypeVar("Item")
Result = TypeVar("Result")

THREADS = min(4, os.cpu_count() or 1)


def freeze(*arrays: Array) -> None:
    """Make arrays read-only: browser sessions share them."""
    for array in arrays:
        array.setflags(write=False)


def in_threads(work: Callable[[Item], Result], items: Iterable[Item]) -> list[Result]:
    """Map in order, on several cores. It pays where `work` releases the GIL, as numpy, scipy and pyarrow do."""
    items = list(items)
    if len(items) < 2:
        return [work(item) for item in items]
    with ThreadPoolExecutor(THREADS) as pool:
        return list(pool.map(work, items))


def ranges(starts: Array, lengths: Array) -> Array:
    """The concatenation of range(start, start + length) for each start and length."""
    ends = np.cumsum(lengths)
    return np.repeat(starts - (ends - lengths), lengths) + np.arange(ends[-1] if len(ends) else 0)


def row_band(matrix: Any, first: int, last: int) -> Any:
    """Rows `first` to `last` of a CSR matrix, sharing its memory. scipy's slices and constructor would copy."""
    starts = matrix.indptr[first : last + 1]
    cells = slice(starts[0], starts[-1])
    band = sparse.csr_array((len(starts) - 1, matrix.shape[1]), dtype=matrix.dtype)
    band.data, band.indices, band.indptr = matrix.data[cells], matrix.indices[cells], starts - starts[0]
    return band


def largest(values: Array, n: int) -> Array:
    """Positions of the n largest values, largest first. Ties go to the earlier position; NaN is left out."""
    candidates = np.flatnonzero(~np.isnan(values))
    if 0 < n < len(candidates):
        candidates = candidates[values[candidates] >= np.partition(values[candidates], -n)[-n]]
    return candidates[np.argsort(-values[candidates], kind="stable")[:n]]


def unit_rows(rows: Array) -> Array:
    """Rows scaled to length 1. A zero row stays zero."""
    lengths = np.linalg.norm(rows, axis=-1, keepdims=True)
    return rows / np.where(lengths > 0, lengths, 1)


def column_signs(columns: Array) -> Array:
    """±1 for each column, such that its largest entry becomes positive: solvers leave that sign to chance."""
    sizes = np.abs(columns)
    # Entries that tie but for rounding must not decide by their rounding.
    first_largest = np.argmax(sizes >= sizes.max(axis=0) * (1 - 1e-6), axis=0)
    return np.where(columns[first_largest, np.arange(columns.shape[1])] < 0, -1, 1).astype(columns.dtype)
