"""Array types and the few array idioms that several steps share."""

import os
from collections.abc import Callable, Iterable
from concurrent.futures import ThreadPoolExecutor, wait
from itertools import pairwise
from typing import Any

import numpy as np
from numpy.typing import NDArray
from scipy import sparse

Array = NDArray[Any]

THREADS = min(4, os.cpu_count() or 1)
_POOL = ThreadPoolExecutor(max(1, THREADS - 1))
_ITEMS_A_CHUNK = 130_000


def freeze(*arrays: Array) -> None:
    """Make arrays read-only: browser sessions share them."""
    for array in arrays:
        array.setflags(write=False)


def in_threads[Item, Result](work: Callable[[Item], Result], items: Iterable[Item]) -> list[Result]:
    """Map in order, on several cores. It pays where `work` releases the GIL, as numpy and pyarrow do."""
    items = list(items)
    if len(items) < 2 or THREADS < 2:
        return [work(item) for item in items]
    futures = [_POOL.submit(work, item) for item in items]
    try:
        # The caller takes every item that the pool has not begun, so it never waits behind another caller.
        own = {n: work(item) for n, item in enumerate(items) if futures[n].cancel()}
        return [own[n] if n in own else future.result() for n, future in enumerate(futures)]
    finally:
        wait([future for future in futures if not future.cancel()])


def in_chunks[Result](work: Callable[[slice], Result], length: int) -> list[Result]:
    """Run `work` on short slices of a long array, whose temporary arrays then stay in the cache."""
    firsts = range(0, length, _ITEMS_A_CHUNK)
    return in_threads(work, (slice(first, min(first + _ITEMS_A_CHUNK, length)) for first in firsts))


def tally(ids: Array, size: int) -> Array:
    """How often each of range(size) occurs. `np.bincount` would copy all ids to 64 bits first."""
    counts = np.zeros(size, np.int64)
    np.add.at(counts, ids, 1)
    return counts


def ranges(starts: Array, lengths: Array) -> Array:
    """The concatenation of range(start, start + length) for each start and length."""
    ends = np.cumsum(lengths)
    return np.repeat(starts - (ends - lengths), lengths) + np.arange(ends[-1] if len(ends) else 0)


def as_dense(matrix: Any) -> Array:
    """In double precision."""
    return np.asarray(matrix.toarray() if sparse.issparse(matrix) else matrix, np.float64)


def row_band(matrix: Any, rows: slice, *, transposed: bool = False) -> Any:
    """Some rows of a CSR matrix, sharing its memory. scipy's slices, constructors and `.T` would copy."""
    starts = matrix.indptr[rows.start : rows.stop + 1]
    cells, shape = slice(starts[0], starts[-1]), (len(starts) - 1, matrix.shape[1])
    band = sparse.csc_array(shape[::-1]) if transposed else sparse.csr_array(shape)
    band.data, band.indices, band.indptr = matrix.data[cells], matrix.indices[cells], starts - starts[0]
    return band


def even_slices(starts: Array, size: float) -> list[slice]:
    """Runs of items with about `size` cells each. `starts` has each item's first cell, then the total."""
    inner = np.searchsorted(starts, np.arange(size, starts[-1], size).astype(starts.dtype))
    return [slice(*ends) for ends in pairwise(sorted({0, *inner.tolist(), len(starts) - 1}))]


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
    highest, lowest = columns.max(axis=0), columns.min(axis=0)
    signs = np.where(highest < -lowest, -1, 1).astype(columns.dtype)
    # Entries that tie but for rounding must not decide by their rounding, so the first of them does.
    nearly_largest = np.maximum(highest, -lowest) * (1 - 1e-6)
    for column in np.flatnonzero(np.minimum(highest, -lowest) >= nearly_largest):
        first = np.argmax(np.abs(columns[:, column]) >= nearly_largest[column])
        signs[column] = -1 if columns[first, column] < 0 else 1
    return signs
