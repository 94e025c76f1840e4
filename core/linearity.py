"""Is an embedding a linear map of its PMI vector? Fit a map on some words and try it on the others."""

import math
from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np

from .arrays import Array
from .embeddings import Embeddings
from .errors import InputError
from .progress import Progress, part, silent
from .vectors import WordVectors

MOST_WORDS = 2_000
"""Only the most frequent words take part: the vectors of rare ones are mostly noise."""
HELD_OUT_SHARE = 0.2

_CONTEXTS_A_BLOCK = 4_096
_RIDGES = 10.0 ** np.arange(-4, 4)
_POINTS_DRAWN = 400


@dataclass(frozen=True, eq=False)
class Linearity:
    fitted: int
    """How many words the map was fitted on."""
    held_out: tuple[str, ...]
    actual: Array
    predicted: Array
    """Both have a row for each held-out word, less the mean of the fitted words."""

    @property
    def r_squared(self) -> float:
        """The share of the held-out words' variance that the map explains."""
        variance = float(np.sum(self.actual**2))
        return 1 - float(np.sum((self.actual - self.predicted) ** 2)) / variance if variance else math.nan

    def some_points(self) -> tuple[Array, Array]:
        """A fixed sample of coordinates: predicted and actual."""
        chosen = np.random.default_rng(0).permutation(self.actual.size)[:_POINTS_DRAWN]
        return self.predicted.ravel()[chosen], self.actual.ravel()[chosen]


def measure_linearity(
    table: WordVectors, methods: Mapping[str, Embeddings], *, seed: int = 0, progress: Progress = silent
) -> dict[str, Linearity]:
    """How well a linear map (with a constant) of the rows of `table` gives each method's W.

    There are more contexts than words to fit on, so a free map could not be found even where one exists.
    The map is therefore fitted in two parts, alike for every method: least squares on M C, the PMI vector
    projected on the method's own contexts; then ridge regression on all contexts for whatever is left.
    """
    rows = np.random.default_rng(seed).permutation(min(len(table), MOST_WORDS))
    held = max(2, round(HELD_OUT_SHARE * len(rows)))
    most = len(rows) - held - 2
    if most < 1:
        raise InputError("There are too few words to hold some out of a fit. Use a larger corpus.")
    if any(embeddings.W.dimensions > most for embeddings in methods.values()):
        raise InputError(f"A map of so many dimensions fits any {len(rows):,} words. Use at most {most}.")

    kernel, projections = _products(table, rows, methods, part(progress, 0, 0.8))
    progress(0.8, "Fitting linear maps")
    means = kernel[held:].mean(axis=0)
    kernel = kernel - means - means[:, None] + means[held:].mean()
    spread, basis = np.linalg.eigh(kernel[held:, held:])
    results = {}
    for name, embeddings in methods.items():
        progress(0.9, "Fitting linear maps")
        target, projected = (x - x[held:].mean(axis=0) for x in (embeddings.W.rows(rows), projections[name]))
        first_part = projected @ np.linalg.lstsq(projected[held:], target[held:], rcond=1e-7)[0]
        second_part = kernel[:held, held:] @ _ridge(spread, basis, (target - first_part)[held:])
        words = tuple(table.words[row] for row in rows[:held])
        results[name] = Linearity(len(rows) - held, words, target[:held], first_part[:held] + second_part)
    return results


def _products(
    table: WordVectors, rows: Array, methods: Mapping[str, Embeddings], progress: Progress
) -> tuple[Array, dict[str, Array]]:
    """M Mᵀ and each M C for some rows. The fill is left out, because centring would remove it."""
    chosen = table.matrix[rows].tocsc()
    kernel = np.zeros((len(rows), len(rows)))
    projections = {name: np.zeros((len(rows), each.C.dimensions)) for name, each in methods.items()}
    for start in range(0, table.dimensions, _CONTEXTS_A_BLOCK):
        progress(start / table.dimensions, "Comparing PMI vectors")
        columns = slice(start, start + _CONTEXTS_A_BLOCK)
        block = chosen[:, columns].toarray()
        kernel += block @ block.T
        for name, embeddings in methods.items():
            projections[name] += block @ embeddings.C.matrix[columns]
    return kernel, projections


def _ridge(spread: Array, basis: Array, target: Array) -> Array:
    """Dual coefficients, with the penalty that predicts best when each fitted word is left out in turn."""
    rotated, best, least = basis.T @ target, np.zeros_like(target), float(np.sum(target**2))
    for ridge in _RIDGES * spread.mean() if spread.mean() > 0 else ():
        # The constant direction is fitted without a penalty, which takes 1/n off the diagonal.
        inverse = 1 / (np.maximum(spread, 0) + ridge)
        coefficients = basis @ (rotated * inverse[:, None])
        diagonal = basis**2 @ inverse - 1 / (len(target) * ridge)
        if (error := float(np.sum((coefficients / diagonal[:, None]) ** 2))) < least:
            best, least = coefficients, error
    return best
