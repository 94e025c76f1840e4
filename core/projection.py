"""Maps: principal components of the chosen words."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from .arrays import Array, column_signs, unit_rows
from .errors import InputError
from .vectors import WordVectors


@dataclass(frozen=True, eq=False)
class Projection:
    words: tuple[str, ...]
    coordinates: Array
    """One row for each word."""
    explained_variance_ratio: Array


def project(
    vectors: WordVectors, words: Sequence[str] | None = None, dimensions: int = 2, *, normalise: bool = False
) -> Projection:
    """PCA, fitted on these words alone, after scaling each to length 1 if `normalise`."""
    return project_together([vectors], words, dimensions, normalise=normalise)[0]


def project_together(
    sets: Sequence[WordVectors],
    words: Sequence[str] | None,
    dimensions: int = 2,
    *,
    normalise: bool = False,
    fit_on: int | None = None,
) -> list[Projection]:
    """One PCA basis for the same words in several sets of vectors, fitted on all or on set number `fit_on`.

    Each set is centred on its own mean first. Otherwise the nearly constant column that the fill value
    gives W, and with the other sign C, would be the first component and part the sets into clumps.
    Fitted on W and C of least squares together, each component has flipped columns only or none of them,
    so the two coincide on most.
    """
    words = sets[0].words if words is None else tuple(words)
    if len(words) < 2:
        raise InputError("A map needs at least two words. Add some.")
    blocks = [vectors.rows([vectors.index(word) for word in words]) for vectors in sets]
    blocks = [unit_rows(block) if normalise else block for block in blocks]
    scale = max(np.abs(block).max() for block in blocks)
    blocks = [block - block.mean(axis=0) for block in blocks]
    fitted = np.vstack(blocks) if fit_on is None else blocks[fit_on]
    if np.abs(fitted).max() <= 1e-12 * scale:
        raise InputError("These words all have the same vector; nothing to map. Choose other words.")
    _, values, basis = np.linalg.svd(fitted, full_matrices=False)
    kept = min(dimensions, np.count_nonzero(values > 1e-10 * values[0]))
    # Components beyond the rank are zero, so that two words can still be drawn on a plane.
    coordinates, ratios = np.zeros((len(sets) * len(words), dimensions)), np.zeros(dimensions)
    coordinates[:, :kept] = np.vstack(blocks) @ basis[:kept].T
    ratios[:kept] = values[:kept] ** 2 / np.sum(values**2)
    coordinates *= _orientation(coordinates[: len(words)])
    return [Projection(words, block, ratios) for block in np.split(coordinates, len(sets))]


def project_on_words(vectors: WordVectors, words: Sequence[str], axes: Sequence[tuple[str, str]]) -> Array:
    """Each word's cosine with each axis. An axis runs from its first word to its second, both at length 1."""
    directions = []
    for start, end in axes:
        first, second = unit_rows(vectors.rows([vectors.index(start), vectors.index(end)]))
        if np.allclose(first, second):
            raise InputError(f"“{start}” and “{end}” point the same way, so they make no axis. Change one.")
        directions.append(second - first)
    return (
        unit_rows(vectors.rows([vectors.index(word) for word in words])) @ unit_rows(np.array(directions)).T
    )


def _orientation(coordinates: Array) -> Array:
    """Signs that put the earlier words to the left and below: adding a word then seldom mirrors the map."""
    lean = -(0.7 ** np.arange(len(coordinates))) @ coordinates
    is_clear = np.abs(lean) > 1e-9 * np.abs(coordinates).max()
    return np.where(is_clear, np.sign(lean), column_signs(coordinates))
