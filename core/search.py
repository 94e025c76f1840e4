"""Nearest words. A quick scan of all rows makes a shortlist, which the measure's own definition scores."""

from collections.abc import Callable
from typing import Any

import numpy as np

from .arrays import Array, largest
from .measures import Measure, Operands, get_measure
from .scans import Band, multiply, sum_cells
from .vectors import WordVectors

# The scan works in single precision, so a few more rows than are wanted get an exact score.
_SPARE = 20
_NEARLY_NOTHING = 1e-12
"""Stands in for a smoothing of 0, so that no logarithm is infinite."""
_TOTALS_INTERPOLATED = 1_000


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
    result = multiply(vectors.matrix, query.astype(np.result_type(vectors.matrix.dtype, np.float32)))
    return np.asarray(result, np.float64) + vectors.fill * query.sum()


def squared_lengths(vectors: WordVectors) -> Array:
    return _row_totals(vectors, "squares", np.square)


def _scan(operands: Operands, measure: Measure, row: int) -> Array:
    """For every row a number that orders the rows as the measure would."""
    vectors = operands.vectors
    if measure.name == "js":
        return _scan_js(operands, row)
    if measure.on_distributions:
        return _scan_kl(operands, measure, row)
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
    """L1 less Σ |x|, which is what a row without stored cells would score."""
    x = x.astype(np.result_type(vectors.matrix.dtype, np.float32))

    def term(band: Band) -> Array:
        own = band.of_column(x)
        return np.abs(np.subtract(band.cells, own, dtype=x.dtype)) - np.abs(own)

    return sum_cells(vectors.matrix, term)


def _scan_kl(operands: Operands, measure: Measure, row: int) -> Array:
    counts, added, totals = operands.vectors, operands.added or _NEARLY_NOTHING, operands.divisors
    seen = counts.rows([row])[0]
    x = (seen + added) / totals[row]
    if measure.name == "kl":
        weights = x.astype(np.float32)

        def term(band: Band) -> Array:
            return band.of_column(weights) * np.log(np.multiply(band.cells, 1 / added, dtype=np.float32) + 1)

        scores = np.log(totals) - sum_cells(counts.matrix, term)
    else:
        weighted = _row_totals(counts, ("entropy", added), lambda n: (n + added) * np.log(n + added))
        scores = (weighted - products(counts, np.log(x)) - added * np.log(x).sum()) / totals - np.log(totals)
    if not operands.added:
        has = (seen > 0).astype(np.float32)
        shared = sum_cells(counts.matrix, lambda band: band.of_column(has) * (band.cells > 0))
        needed = has.sum() if measure.name == "kl" else _row_totals(counts, "contexts", np.sign)
        scores[(shared < needed) & ~np.isnan(scores)] = np.inf
    return scores


def _scan_js(operands: Operands, row: int) -> Array:
    """But for a constant and a factor, JS is Σ h(y) − Σ h(x + y), where h(p) = p ln p."""
    counts, added, totals = operands.vectors, operands.added, operands.divisors
    lift = added or _NEARLY_NOTHING
    exact_x = (counts.rows([row])[0] + lift) / totals[row]
    x, scales = exact_x.astype(np.float32), (1 / totals).astype(np.float32)

    def h(p: Array) -> Array:
        return p * np.log(p)

    def mixed(band: Band) -> Array:
        """What a stored cell adds to h(x + y), beyond an empty one."""
        scale, empty = band.of_row(scales), band.of_column(x)
        empty = empty + added * scale if added else empty
        return h(empty + np.multiply(band.cells, scale, dtype=np.float32)) - h(empty)

    own = _row_totals(counts, ("entropy", lift), lambda n: h(n + lift)) / totals - np.log(totals)
    scores = own - sum_cells(counts.matrix, mixed)
    if not added:
        return scores
    # Σ h(x + y) for a row of empty cells depends on the row's total alone, and smoothly.
    values, times = np.unique(exact_x, return_counts=True)
    some = np.geomspace(np.nanmin(totals), np.nanmax(totals), _TOTALS_INTERPOLATED)
    return scores - np.interp(totals, some, h(values + added / some[:, None]) @ times)


def _row_totals(vectors: WordVectors, name: Any, function: Callable[[Array], Array]) -> Array:
    """Σ function(cell) over each true row, computed once and in double precision."""

    def compute() -> Array:
        of_fill = float(function(np.array(vectors.fill)))

        def term(band: Band) -> Array:
            return function(np.add(band.cells, vectors.fill, dtype=np.float64)) - of_fill

        return sum_cells(vectors.matrix, term) + of_fill * vectors.dimensions

    return vectors.derived(name, compute)
