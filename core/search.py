"""Nearest words. A quick scan of all rows makes a shortlist, which the measure's own definition scores."""

from collections.abc import Callable
from typing import Any

import numpy as np
from scipy import sparse

from .arrays import Array, in_threads, largest
from .measures import Measure, Operands, get_measure
from .vectors import WordVectors

# The scan works in single precision, so a few more rows than are wanted get an exact score.
_SPARE = 20
_CELLS_A_TASK = 400_000


def neighbours(
    vectors: WordVectors, word: str, n: int = 10, measure: str = "cosine", *, smoothing: float | None = None
) -> list[tuple[str, float]]:
    """The n closest other words with their scores, closest first. Undefined scores are left out."""
    definition = get_measure(measure)
    operands = Operands.of(vectors, definition, smoothing)
    if word in vectors.undefined:
        return []
    row = operands.vectors.index(word)
    candidates = np.arange(len(operands.vectors))
    if len(candidates) > n + _SPARE:
        with np.errstate(divide="ignore", invalid="ignore"):
            closeness = definition.sign * _scan(operands, definition, row)
        candidates = np.sort(largest(closeness, n + _SPARE))
    candidates = candidates[candidates != row]
    scores = operands.scores(definition, np.full(len(candidates), row), candidates)
    best = largest(definition.sign * scores, n)
    return [(operands.vectors.words[candidates[place]], float(scores[place])) for place in best]


def products(vectors: WordVectors, query: Array) -> Array:
    """The dot product of every row with a dense vector."""
    result = vectors.matrix @ query.astype(np.result_type(vectors.matrix.dtype, np.float32))
    return np.asarray(result, np.float64) + vectors.fill * query.sum()


def squared_lengths(vectors: WordVectors) -> Array:
    return _row_totals(vectors, "squares", np.square)


def _scan(operands: Operands, measure: Measure, row: int) -> Array:
    """For every row a number that orders the rows as the measure would."""
    vectors = operands.vectors
    if measure.on_distributions:
        return _scan_distributions(operands, measure, row)
    x = vectors.rows([row])[0]
    if measure.name == "sum":
        return np.abs(vectors.row_sums - x.sum())
    if measure.name == "l1":
        return _scan_l1(vectors, x - vectors.fill)
    dots = products(vectors, x)
    if measure.name == "l2":
        return squared_lengths(vectors) - 2 * dots
    return dots / np.sqrt(squared_lengths(vectors)) if measure.name == "cosine" else dots


def _scan_l1(vectors: WordVectors, x: Array) -> Array:
    x = x.astype(np.result_type(vectors.matrix.dtype, np.float32))
    if not vectors.is_sparse:
        step = max(1, _CELLS_A_TASK // vectors.dimensions)
        blocks = [vectors.matrix[start : start + step] for start in range(0, len(vectors), step)]
        return np.concatenate(in_threads(lambda block: np.abs(block - x).sum(axis=1), blocks))
    sizes = _row_totals(vectors, "sizes", lambda cells: np.abs(cells - vectors.fill))
    return sizes + _over_shared(vectors, x, lambda x, y, rows: np.abs(x - y) - np.abs(x) - np.abs(y))


def _scan_distributions(operands: Operands, measure: Measure, row: int) -> Array:
    counts, added, totals = operands.vectors, operands.added, operands.divisors
    x = (counts.rows([row])[0] + added) / totals[row]
    if measure.name == "js" and not added and counts.is_sparse:

        def overlap(x: Array, y: Array, rows: Array) -> Array:
            x, y = x.astype(np.float32), (y / totals[rows]).astype(np.float32)
            return x * np.log(x / (x + y)) + y * np.log(y / (x + y))

        return _over_shared(counts, x, overlap)
    if measure.name == "js" or not added:
        every = np.arange(len(counts))
        return operands.scores(measure, np.full(len(every), row), every)
    if measure.name == "kl":
        lifted = counts.derived(("lifted", added), lambda: _map_cells(counts, lambda n: np.log1p(n / added)))
        return np.log(totals) - lifted @ x.astype(np.float32)
    weighted = _row_totals(counts, ("entropy", added), lambda n: (n + added) * np.log(n + added))
    return (weighted - products(counts, np.log(x)) - added * np.log(x).sum()) / totals - np.log(totals)


def _map_cells(vectors: WordVectors, function: Callable[[Array], Array], dtype: Any = np.float32) -> Any:
    """The matrix with a function applied to each stored cell."""
    matrix = vectors.matrix
    if not vectors.is_sparse:
        return function(matrix.astype(dtype))
    return sparse.csr_array(
        (function(matrix.data.astype(dtype)), matrix.indices, matrix.indptr), matrix.shape
    )


def _row_totals(vectors: WordVectors, name: Any, function: Callable[[Array], Array]) -> Array:
    """Σ function(cell) over each true row, computed once."""

    def compute() -> Array:
        of_fill = float(function(np.array(vectors.fill)))
        rest = _map_cells(vectors, lambda cells: function(cells + vectors.fill) - of_fill, np.float64)
        return np.asarray(rest.sum(axis=1)) + of_fill * vectors.dimensions

    return vectors.derived(name, compute)


def _over_shared(vectors: WordVectors, x: Array, term: Callable[[Array, Array, Array], Array]) -> Array:
    """For each row y, Σ term(x, y, row) over the columns in which both x and y have a stored cell."""
    by_column = vectors.derived("by column", lambda: _map_cells(vectors, lambda cells: cells).T.tocsr())
    columns = np.flatnonzero(x)
    sizes = np.diff(by_column.indptr)[columns]
    task_of = np.cumsum(sizes) // _CELLS_A_TASK

    def total(columns: Array) -> Array:
        block = by_column[columns]
        terms = term(np.repeat(x[columns], np.diff(block.indptr)), block.data, block.indices)
        return np.bincount(block.indices, terms, len(vectors))

    return np.sum(in_threads(total, np.split(columns, np.flatnonzero(np.diff(task_of)) + 1)), axis=0)
