"""Nearest words. A quick scan of all rows makes a shortlist, which the measure's own definition scores."""

from collections.abc import Callable
from typing import Any

import numpy as np

from .arrays import Array, largest
from .measures import Measure, Operands, get_measure
from .scans import Band, multiply, sum_cells
from .vectors import WordVectors

# The scan works in single precision, so near ties with the last wanted row get an exact score too.
_SPARE, _NEAR_TIE = 20, 1e-3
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
            candidates = _shortlist(definition.sign * _scan(operands, definition, row), n + 1)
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


def _shortlist(closeness: Array, n: int) -> Array:
    """The n closest rows and their near ties, in the order of the table."""
    rows = largest(closeness, n + _SPARE)
    if len(rows) > n:
        doubt = _NEAR_TIE * np.abs(closeness[np.isfinite(closeness)]).max(initial=0)
        rows = rows[closeness[rows] >= closeness[rows[n - 1]] - doubt]
    return np.sort(rows)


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
            terms = np.multiply(band.cells, 1 / added, dtype=np.float32)
            terms += 1
            return np.multiply(np.log(terms, out=terms), band.of_column(weights), out=terms)

        scores = np.log(totals) - sum_cells(counts.matrix, term)
    else:
        weighted = _entropy_sums(counts, added)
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
    # As one complex number, the two are fetched for the price of one.
    x_and_h = (exact_x + 1j * _h(exact_x)).astype(np.complex64)
    scales = (1 / totals).astype(np.float32)

    def mixed(band: Band) -> Array:
        """What a stored cell adds to h(x + y), beyond an empty one."""
        scale, fetched = band.of_row(scales), band.of_column(x_and_h)
        empty, of_empty = fetched.real, fetched.imag
        if added:
            empty = empty + added * scale
            of_empty = _h(empty)
        both = np.multiply(band.cells, scale, dtype=np.float32)
        both += empty
        return np.subtract(_h(both), of_empty, out=both)

    own = _entropy_sums(counts, lift) / totals - np.log(totals)
    scores = own - sum_cells(counts.matrix, mixed)
    if not added:
        return scores
    # Σ h(x + y) for a row of empty cells depends on the row's total alone, and smoothly.
    values, times = np.unique(exact_x, return_counts=True)
    some = np.geomspace(np.nanmin(totals), np.nanmax(totals), _TOTALS_INTERPOLATED)
    return scores - np.interp(totals, some, _h(values + added / some[:, None]) @ times)


def _h(p: Array) -> Array:
    logs = np.log(p)
    logs *= p
    return logs


def _entropy_sums(counts: WordVectors, added: float) -> Array:
    """Logarithms take a third of the time in single precision."""
    return _row_totals(counts, ("entropy", added), lambda n: _h(n + max(added, _NEARLY_NOTHING)), np.float32)


def _row_totals(
    vectors: WordVectors, name: Any, function: Callable[[Array], Array], precision: Any = np.float64
) -> Array:
    """Σ function(cell) over each true row, computed once."""

    def compute() -> Array:
        of_fill = float(function(np.array(vectors.fill)))

        def term(band: Band) -> Array:
            return function(np.add(band.cells, vectors.fill, dtype=precision)) - of_fill

        return sum_cells(vectors.matrix, term) + of_fill * vectors.dimensions

    return vectors.derived(name, compute)
