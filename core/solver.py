"""The leading eigenpairs or singular triplets of a large sparse matrix plus a constant."""

from typing import Any

import numpy as np

from .arrays import Array
from .progress import Progress


def _operator(matrix: Any, fill: float) -> Any:
    from scipy.sparse.linalg import LinearOperator

    return LinearOperator(
        matrix.shape,
        lambda x: matrix @ x + fill * x.sum(),
        lambda x: matrix.T @ x + fill * x.sum(),
        dtype=np.float32,
    )


def leading_eigenpairs(
    matrix: Any, fill: float, rank: int, *, signed: bool, progress: Progress
) -> tuple[Array, Array]:
    """`rank` eigenvalues of the symmetric matrix + fill, the largest in size or signed, with their vectors."""
    from scipy.sparse.linalg import eigsh

    progress(0, "Factorising")
    start = np.random.default_rng(0).standard_normal(matrix.shape[0]).astype(np.float32)
    return eigsh(_operator(matrix, fill), rank, which="LA" if signed else "LM", v0=start, tol=1e-2)


def leading_singular_triplets(
    matrix: Any, fill: float, rank: int, *, progress: Progress
) -> tuple[Array, Array, Array]:
    """U, the singular values and V of matrix + fill."""
    from scipy.sparse.linalg import svds

    progress(0, "Factorising")
    left, values, right = svds(_operator(matrix, fill), rank, random_state=0, tol=1e-2)
    return left, values, right.T
