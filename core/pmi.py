"""Pointwise mutual information, computed on the seen pairs alone."""

import math
from dataclasses import replace

import numpy as np
from scipy import sparse

from .arrays import Array
from .cooccurrence import without_empty
from .errors import InputError
from .scans import Band, map_cells
from .settings import Settings, Weighting
from .vectors import WordVectors

EXACT_UP_TO = 2_000
"""Tables of up to this many words keep double precision and are factorised exactly."""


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
    totals = table.row_sums

    def stored(band: Band) -> Array:
        values = pmi_values(band.cells, band.of_row(totals), band.of_column(shares), settings)
        return values - fill if weighting == "pmi" else np.maximum(values, 0)

    matrix = map_cells(seen, stored, np.float64 if min(seen.shape) <= EXACT_UP_TO else np.float32)
    if weighting == "ppmi":
        matrix.indices, matrix.indptr = matrix.indices.copy(), matrix.indptr.copy()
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
