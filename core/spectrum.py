"""Why W ≠ C: the signed eigenvalues, and how well w·c, a·a and w·w give the matrix back."""

from dataclasses import dataclass

import numpy as np

from .arrays import Array
from .embeddings import Embeddings
from .errors import InputError
from .model import NOTHING_TO_MAP, Model
from .search import squared_lengths
from .vectors import WordVectors

PRODUCTS = ("w·c", "a·a", "w·w")
FREQUENT_WORDS = 300
"""Pictures draw their pairs from so many of the first words: among all pairs, nearly every one is unseen."""

_PAIRS_REBUILT = 200


@dataclass(frozen=True, eq=False)
class Spectrum:
    eigenvalues: Array
    """The kept ones, in the order of the columns of W."""
    squared_norm: float
    """‖M‖²."""
    cells: int

    def negatives(self, dimensions: int | None = None) -> int:
        return int(np.count_nonzero(self.eigenvalues[:dimensions] < 0))

    @property
    def squared_errors(self) -> dict[str, Array]:
        """For each of `PRODUCTS` and d = 1, 2, …: ‖E‖², ‖E − F‖² and ‖E − 2F‖², over all cells.

        E and F share no eigenvector, so the eigenvalues suffice and no product is ever formed.
        """
        squares = self.eigenvalues.astype(np.float64) ** 2
        left_out = np.maximum(self.squared_norm - np.cumsum(squares), 0)
        flipped = np.cumsum(squares * (self.eigenvalues < 0))
        return {name: left_out + times * flipped for name, times in zip(PRODUCTS, (0, 1, 4))}

    @property
    def typical_errors(self) -> dict[str, Array]:
        """The root of the mean squared error of a cell, in the unit of the matrix."""
        return {name: np.sqrt(errors / self.cells) for name, errors in self.squared_errors.items()}


@dataclass(frozen=True, eq=False)
class Reconstruction:
    """Some cells of the matrix, and what each of `PRODUCTS` makes of them."""

    pairs: tuple[tuple[str, str], ...]
    true: Array
    estimates: dict[str, Array]


def factorised(model: Model) -> tuple[WordVectors, Embeddings]:
    """A model's PMI or PPMI, and its W and C."""
    table = model.vectors(model.settings.weighting)
    if not model.embeddings:
        raise InputError(NOTHING_TO_MAP)
    return table, model.embeddings


def spectrum(model: Model) -> Spectrum:
    table, embeddings = factorised(model)
    if embeddings.eigenvalues is None:
        raise InputError("Eigenvalues need least squares on a symmetric matrix, without context smoothing.")
    return Spectrum(
        embeddings.eigenvalues, float(squared_lengths(table).sum()), len(table) * table.dimensions
    )


def draw_cells(table: WordVectors, most: int, *, seen_only: bool = False) -> tuple[Array, Array]:
    """Rows and columns of a fixed sample of cells among the first words. A small table gives them all."""

    def draw() -> tuple[Array, Array]:
        corner = table.matrix[:FREQUENT_WORDS, :FREQUENT_WORDS]
        rows, columns = corner.nonzero() if seen_only else np.indices(corner.shape).reshape(2, -1)
        chosen = np.sort(np.random.default_rng(0).permutation(len(rows))[:most])
        return rows[chosen], columns[chosen]

    return table.derived(("drawn cells", most, seen_only), draw)


def cell_values(table: WordVectors, rows: Array, columns: Array) -> Array:
    return np.asarray(table.matrix[rows, columns], np.float64).ravel() + table.fill


def cell_labels(table: WordVectors, rows: Array, columns: Array) -> tuple[tuple[str, str], ...]:
    return tuple((table.words[row], table.column_labels[column]) for row, column in zip(rows, columns))


def reconstruct(model: Model, dimensions: int | None = None) -> Reconstruction:
    """With the first `dimensions` columns of W and C. Rows and columns must be the same words."""
    table, embeddings = factorised(model)
    if table.words != table.contexts:
        raise InputError("a·a and w·w need a table whose rows and columns are the same words. Use a corpus.")
    rows, columns = draw_cells(table, _PAIRS_REBUILT)
    w_i, w_j, c_i, c_j = (
        side.rows(which)[:, :dimensions] for side in (embeddings.W, embeddings.C) for which in (rows, columns)
    )
    factors = ((w_i, c_j), ((w_i + c_i) / 2, (w_j + c_j) / 2), (w_i, w_j))
    estimates = {name: (left * right).sum(axis=1) for name, (left, right) in zip(PRODUCTS, factors)}
    return Reconstruction(cell_labels(table, rows, columns), cell_values(table, rows, columns), estimates)
