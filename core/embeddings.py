"""W and C: the least-squares factorisation M ≈ W Cᵀ."""

from __future__ import annotations

from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from .arrays import Array, column_signs
from .blas import one_blas_thread
from .errors import InputError
from .limits import require_memory
from .pmi import EXACT_UP_TO
from .progress import Progress, silent
from .solver import leading_eigenpairs, leading_singular_triplets, memory_needed
from .vectors import WordVectors


@dataclass(frozen=True, eq=False)
class Embeddings:
    W: WordVectors
    C: WordVectors
    eigenvalues: Array | None = None
    """One for each column, with its sign, where W and C come from a symmetric matrix."""

    @classmethod
    def of(cls, table: WordVectors, w: Array, c: Array, eigenvalues: Array | None = None) -> Embeddings:
        """Label the rows of `w` with the words of a table, and those of `c` with its contexts."""
        of_words = replace(table, matrix=w, contexts=None, kind="W", fill=0.0, source_counts=None, notes=())
        return cls(of_words, replace(of_words, words=table.column_labels, matrix=c, kind="C"), eigenvalues)

    @property
    def has_mean(self) -> bool:
        return self.W.words is self.C.words or set(self.W.words) == set(self.C.words)

    @property
    def mean_is_thin(self) -> bool:
        """Whether flips leave the mean a line or a point, on which every cosine is ±1 or undefined."""
        return bool(
            self.eigenvalues is not None and (self.eigenvalues > 0).sum() < 2 and self.eigenvalues.min() < 0
        )

    @cached_property
    def mean(self) -> WordVectors:
        if not self.has_mean:
            raise InputError("(W+C)/2 needs a table whose rows and columns are the same words. Use W.")
        contexts = self.C if self.C.words == self.W.words else self.C.select(self.W.words)
        mean = self.W.matrix + contexts.matrix
        mean /= 2
        return replace(self.W, matrix=mean, kind="mean")

    def first(self, dimensions: int) -> Embeddings:
        """The best factorisation with fewer dimensions is the first columns of this one."""
        if dimensions >= self.W.dimensions:
            return self
        w, c = (replace(side, matrix=side.matrix[:, :dimensions].copy()) for side in (self.W, self.C))
        return Embeddings(w, c, None if self.eigenvalues is None else self.eigenvalues[:dimensions])


def is_exact(table: WordVectors) -> bool:
    return min(table.matrix.shape) <= EXACT_UP_TO


def factorise(
    table: WordVectors, rank: int, *, symmetric: bool, tied: bool = False, progress: Progress = silent
) -> Embeddings:
    """Minimise ½ ‖M − W Cᵀ‖².

    For symmetric M = U Λ Uᵀ: W = U |Λ|^½ and C = W sign(Λ), from the eigenvalues that are largest in size;
    with W = C (`tied`), from the largest positive ones. Otherwise M = U Σ Vᵀ, W = U Σ^½ and C = V Σ^½.
    """
    if tied and not symmetric:
        raise InputError("W = C needs a symmetric matrix. Set context smoothing to 1, or untie W and C.")
    rows, columns = table.matrix.shape
    iterative = memory_needed(table.matrix, rank, symmetric=symmetric, signed=tied)
    needed = 40 * rows * columns if is_exact(table) else iterative
    require_memory(needed, f"Factorising to {rank} dimensions", "Use fewer dimensions or fewer words.")
    progress(0, "Factorising")
    if not symmetric:
        left, values, right = _singular_triplets(table, rank, progress)
        order = np.argsort(-values, kind="stable")[:rank]
        scale = column_signs(left[:, order]) * np.sqrt(values[order], dtype=left.dtype)
        return Embeddings.of(table, left.take(order, axis=1) * scale, right.take(order, axis=1) * scale)

    if is_exact(table):
        with one_blas_thread():
            values, vectors = np.linalg.eigh(table.matrix.toarray() + table.fill)
    else:
        values, vectors = leading_eigenpairs(table.matrix, table.fill, rank, signed=tied, progress=progress)
    # Of ±λ, which differ in size by rounding alone, the positive one comes first.
    order = np.argsort(-values if tied else -np.abs(values) - 1e-12 * values, kind="stable")[:rank]
    values, w = values[order], vectors.take(order, axis=1)
    del vectors
    values = np.where((values if tied else np.abs(values)) > 1e-12 * np.abs(values).max(), values, 0)
    w *= column_signs(w) * np.sqrt(np.abs(values), dtype=w.dtype)
    return Embeddings.of(table, w, w * np.where(values < 0, -1, 1).astype(w.dtype), values)


def _singular_triplets(table: WordVectors, rank: int, progress: Progress) -> tuple[Array, Array, Array]:
    if not is_exact(table):
        return leading_singular_triplets(table.matrix, table.fill, rank, progress=progress)
    with one_blas_thread():
        return _exact_triplets(table.matrix.toarray() + table.fill, rank)


def _exact_triplets(matrix: Array, rank: int) -> tuple[Array, Array, Array]:
    """The SVD within the leading eigenvectors of the smaller Gram matrix: a third of the whole SVD's work."""
    if matrix.shape[0] < matrix.shape[1]:
        return _exact_triplets(matrix.T, rank)[::-1]
    leading = np.linalg.eigh(matrix.T @ matrix)[1][:, -rank:]
    left, values, turn = np.linalg.svd(matrix @ leading, full_matrices=False)
    return left, values, leading @ turn.T
