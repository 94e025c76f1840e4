"""Block Lanczos in single precision: an orthonormal basis Q of a Krylov space, and Qᵀ A Q."""

from collections.abc import Callable

import numpy as np

from .arrays import Array
from .blas import inner, over_rows

Product = Callable[[Array], Array]
"""Multiplies a symmetric matrix A with a block of columns."""

_EARLY_BLOCKS = 3
_TOLERATED_DRIFT = 1e-4


class Lanczos:
    def __init__(self, product: Product, start: Array, capacity: int, random: np.random.Generator) -> None:
        """`start` is the first block, with orthonormal columns."""
        self._product, self._random, self._block = product, random, start
        self.length, self.width = start.shape
        self.size = 0
        # Column by column in memory, so that capacity that is never reached costs none.
        self._basis = np.empty((self.length, capacity), np.float32, order="F")
        self._projected = np.zeros((capacity, capacity))
        self._residual = start
        self._sum_of_blocks = np.zeros_like(start)
        self._drift_is_inherited = False

    @property
    def projected(self) -> Array:
        """Qᵀ A Q; only the upper triangle is filled."""
        return self._projected[: self.size, : self.size]

    def step(self) -> None:
        """Add one block to the basis."""
        block = self._orthonormal(self._residual) if self.size else self._block
        new = slice(self.size, self.size + self.width)

        def store(rows: slice) -> None:
            self._basis[rows, new] = block[rows]
            self._sum_of_blocks[rows] += block[rows]

        over_rows(store, self.length)
        # But for rounding, A times a block has no part in any block before the previous one.
        recent = slice(max(0, self.size - self.width), new.stop)
        self._residual = self._product(block)
        self._projected[recent, new] = _remove(self._basis[:, recent], self._residual)
        self.size = new.stop

    def vectors(self, coordinates: Array) -> Array:
        """Q times coordinates."""
        basis, coordinates = self._basis[:, : self.size], coordinates.astype(np.float32)
        result = np.empty((self.length, coordinates.shape[1]), np.float32)
        over_rows(lambda rows: np.matmul(basis[rows], coordinates, out=result[rows]), self.length)
        return result

    def squared_residuals(self, coordinates: Array) -> Array:
        """‖A y − θ y‖² for each y = Q s, where s is an eigenvector of Qᵀ A Q."""
        last = coordinates[-self.width :]
        return np.einsum("ij,ij->j", last, inner(self._residual, self._residual) @ last)

    def _orthonormal(self, block: Array) -> Array:
        """Orthonormal columns, orthogonal to the basis, that span what the block has outside it.

        Rounding errors drift towards the eigenvectors found so far, fastest towards those in the early
        blocks. The rest of the basis is removed only once the drift shows against the sum of all blocks.
        """
        block, squares = _whiten(block)
        if not self._drift_is_inherited and squares[0] > 1e-2 * squares[-1]:
            early = _remove(self._basis[:, : min(self.size, _EARLY_BLOCKS * self.width)], block)
            if np.abs(np.vstack([early, inner(self._sum_of_blocks, block)])).max() < _TOLERATED_DRIFT:
                return block
        # Each block is made from the two before it, so two in a row must be clean.
        self._drift_is_inherited = not self._drift_is_inherited
        return self._without_basis(block)

    def _without_basis(self, block: Array) -> Array:
        while True:
            _remove(self._basis[:, : self.size], block)
            block, squares = _whiten(block)
            if squares[0] > 0.25:
                return block
            # The Krylov space is used up in some direction. Noise at the level of rounding opens a new one.
            block += self._random.standard_normal(block.shape, np.float32) * (1e-7 / self.length**0.5)


def _remove(basis: Array, block: Array) -> Array:
    """Subtract from the block its part in the basis, and return that part's coordinates."""
    parts = inner(basis, block)
    over_rows(lambda rows: np.subtract(block[rows], basis[rows] @ parts, out=block[rows]), len(block))
    return parts


def _whiten(block: Array) -> tuple[Array, Array]:
    """The same span with (nearly) orthonormal columns; and its directions' squared lengths, least first."""
    squares, directions = np.linalg.eigh(inner(block, block).astype(np.float64))
    # Single precision cannot measure weaker directions than this; they grow by a later call.
    floor = max(1e-6 * squares[-1], 1e-30)
    change = (directions / np.sqrt(np.maximum(squares, floor))).astype(np.float32)
    result = np.empty_like(block)
    over_rows(lambda rows: np.matmul(block[rows], change, out=result[rows]), len(block))
    return result, squares
