"""Pointwise mutual information, computed on the seen pairs alone."""

import math
from dataclasses import replace

import numpy as np
from scipy import sparse

from .arrays import Array, in_threads
from .cooccurrence import without_empty
from .errors import InputError
from .settings import Settings, Weighting
from .vectors import WordVectors

EXACT_UP_TO = 2_000
"""Tables of up to this many words keep double precision and are factorised exactly."""

_ROWS_A_TASK = 1_000


def context_shares(counts: WordVectors, smoothing: float) -> Array:
    """p(c), from the context totals raised to the power `smoothing`."""
    weights = counts.column_sums**smoothing
    return weights / weights.sum()


def pmi_values(count: Array, word_total: Array, context_share: Array, settings: Settings) -> Array:
    """log( p(c | w) / p(c) ) − log k, for pairs that were seen."""
    values = np.log(count / (word_total * context_share * settings.shift)) / math.log(settings.log_base)
    # Independence is exactly 0, so that PPMI keeps no rounding error.
    return np.where(np.abs(values) < 1e-13, 0.0, values)


def weigh(counts: WordVectors, settings: Settings, weighting: Weighting) -> WordVectors:
    """PMI, with `settings.fill` for unseen pairs; or PPMI, max(PMI, 0)."""
    if not counts.row_sums.any():
        raise InputError("Every count is zero. Enter some counts.")
    table = without_empty(counts)
    seen = sparse.csr_array(table.matrix)
    shares = context_shares(table, settings.context_smoothing)
    fill = settings.fill if weighting == "pmi" else 0.0
    stored = np.empty(seen.nnz, np.float64 if min(seen.shape) <= EXACT_UP_TO else np.float32)

    def weigh_rows(first: int) -> None:
        starts = seen.indptr[first : first + _ROWS_A_TASK + 1]
        cells = slice(starts[0], starts[-1])
        totals = np.repeat(table.row_sums[first : first + _ROWS_A_TASK], np.diff(starts))
        values = pmi_values(seen.data[cells], totals, shares[seen.indices[cells]], settings)
        stored[cells] = values - fill if weighting == "pmi" else np.maximum(values, 0)

    in_threads(weigh_rows, range(0, len(table), _ROWS_A_TASK))
    matrix = sparse.csr_array((stored, seen.indices, seen.indptr), shape=seen.shape, copy=weighting == "ppmi")
    if weighting == "ppmi":
        matrix.eliminate_zeros()
    return replace(
        table,
        matrix=matrix,
        kind=weighting,
        fill=fill,
        log_base=settings.log_base,
        source_counts=counts,
        notes=(),
    )
