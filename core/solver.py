"""The leading eigenpairs or singular triplets of a large sparse matrix S plus a constant.

The constant gives one eigenvalue so large that it would drown the others in single precision. It never
enters a product: the first block of the basis spans the vector of ones, so the constant changes nothing but
the first block of the small projected matrix, where it is added in double precision.
"""

from dataclasses import dataclass
from typing import Any

import numpy as np
from scipy import sparse

from .arrays import Array
from .blas import one_blas_thread
from .lanczos import Lanczos, Product
from .limits import require_memory
from .progress import Progress, part
from .sparse_products import memory_to_multiply, sparse_products

_SHORTFALL = 0.012
"""Stop when the kept squared eigenvalues are estimated to lack no more than this share of their true sum."""

_GROWTH, _MOST_GROWTHS = 1.15, 4
_RESTART_STEPS, _MOST_RESTARTS = 4, 30


def leading_eigenpairs(
    matrix: Any, fill: float, rank: int, *, signed: bool, progress: Progress
) -> tuple[Array, Array]:
    """`rank` eigenvalues of the symmetric matrix + fill, largest in size or signed, and their vectors."""
    matrix = sparse.csr_array(matrix, dtype=np.float32)
    products = sparse_products(matrix, _usual_basis(rank, 2, signed), symmetric=True)
    ones = np.ones((matrix.shape[0], 1))
    problem = _Problem(products.forth, products.width, ones, np.array([[fill]]), rank, signed, 2)
    return _solve(problem, progress)


def leading_singular_triplets(
    matrix: Any, fill: float, rank: int, *, progress: Progress
) -> tuple[Array, Array, Array]:
    """U, the singular values and V of matrix + fill, from the eigenvectors of the smaller Gram matrix."""
    rows, columns = matrix.shape
    if rows < columns:
        right, values, left = leading_singular_triplets(matrix.T, fill, rank, progress=progress)
        return left, values, right
    matrix = sparse.csr_array(matrix, dtype=np.float32)
    products = sparse_products(matrix, 2 * _usual_basis(rank, 1, True), symmetric=False)
    forth, back, width = products.forth, products.back, products.width
    # (S + f 11ᵀ)ᵀ (S + f 11ᵀ) = SᵀS + f² rows 11ᵀ + f (1 sᵀ + s 1ᵀ), with s the column sums of S.
    sides = np.column_stack([np.ones(columns), matrix.sum(axis=0, dtype=np.float64)])
    middle = np.array([[fill**2 * rows, fill], [fill, 0]])
    problem = _Problem(lambda block: back(forth(block)), width, sides, middle, rank, True, 1)
    _, right = _solve(problem, progress)
    left = np.hstack([forth(right[:, first : first + width]) for first in range(0, rank, width)])
    left += (fill * right.sum(axis=0, dtype=np.float64)).astype(np.float32)
    values = np.sqrt(np.einsum("ij,ij->j", left, left, dtype=np.float64))
    left /= np.where(values > 0, values, 1).astype(np.float32)
    return left, values, right


def memory_needed(matrix: Any, rank: int, *, symmetric: bool, signed: bool) -> float:
    """Bytes for the basis, the vectors, the projected eigenproblem and the products."""
    basis = _usual_basis(rank, 2 if symmetric else 1, signed) * _GROWTH
    for_vectors = 4 * (min(matrix.shape) * basis + max(matrix.shape) * rank * (1 if symmetric else 3))
    for_products = memory_to_multiply(matrix, basis if symmetric else 2 * basis, symmetric=symmetric)
    return float(for_vectors + 40 * basis**2 + for_products)


@dataclass(frozen=True, eq=False)
class _Problem:
    """The `rank` leading eigenpairs of A + sides · middle · sidesᵀ, where `product` multiplies with A."""

    product: Product
    width: int
    """Of the blocks that `product` is best given."""
    sides: Array
    middle: Array
    rank: int
    signed: bool
    power: int
    """The power of the eigenvalues whose sum is the squared error that the factorisation removes."""


@dataclass(frozen=True, eq=False)
class _Estimate:
    values: Array
    coordinates: Array
    shortfall: float


def _solve(problem: _Problem, progress: Progress) -> tuple[Array, Array]:
    is_small = 1.2 * _usual_basis(problem.rank, problem.power, problem.signed) > len(problem.sides)
    with one_blas_thread():
        return (_solve_densely if is_small else _solve_by_lanczos)(problem, progress)


def _solve_by_lanczos(problem: _Problem, progress: Progress) -> tuple[Array, Array]:
    length, random = len(problem.sides), np.random.default_rng(0)
    size = _usual_basis(problem.rank, problem.power, problem.signed)
    capacity = min(int(size * _GROWTH**_MOST_GROWTHS), length - problem.width)
    start = random.standard_normal((length, problem.width), np.float32)
    lanczos, corner = _start(problem, start, capacity, random)
    done = 0.0
    while True:
        goal = done + 0.85 * (1 - done)
        estimate = _advance(problem, lanczos, corner, size, part(progress, done, goal))
        done, size = goal, int(size * _GROWTH)
        if estimate.shortfall <= _SHORTFALL or size > capacity:
            break
    if estimate.shortfall > _SHORTFALL or _may_lack_copies(problem, estimate.values):
        del lanczos
        return _solve_with_restarts(problem, random, part(progress, done, 1))
    return estimate.values, lanczos.vectors(estimate.coordinates)


def _usual_basis(rank: int, power: int, signed: bool) -> int:
    """The number of basis vectors that PMI matrices of real text need."""
    if power == 1:
        return int(1.8 * rank + 128)
    # The basis fills with the negative end of the spectrum too, even where that is not wanted.
    return int(4.4 * rank + 90) if signed else int(3 * rank + 170)


def _may_lack_copies(problem: _Problem, values: Array) -> bool:
    """A block finds at most its own width in copies of one eigenvalue; more may outrank the last kept."""
    ordered, span = np.sort(values), problem.width - 3
    low, high = ordered[: max(0, len(values) - span)], ordered[span:]
    level, last = (low, max(values[-1], 0)) if problem.signed else (np.abs(low), abs(values[-1]))
    matters = level > 1.01 * last + 1e-5 * np.abs(values[1:]).max(initial=0)
    # The distinct eigenvalues of a large corpus crowd a block's width into less than 1%, and are no copies.
    return bool(np.any(matters & (high - low < 0.001 * level)))


def _solve_with_restarts(
    problem: _Problem, random: np.random.Generator, progress: Progress
) -> tuple[Array, Array]:
    """One block as wide as the rank. Slower, but no number of repeated eigenvalues misleads it."""
    length, width = len(problem.sides), problem.rank + problem.sides.shape[1]
    size = _RESTART_STEPS * width
    if size + width > length:
        return _solve_densely(problem, progress)
    require_memory(50 * length * width + 40 * size**2, "Factorising this table", "Use fewer dimensions.")
    vectors, before = random.standard_normal((length, problem.rank), np.float32), 0.0
    for restart in range(_MOST_RESTARTS):
        lanczos, corner = _start(problem, np.hstack([problem.sides, vectors]), size, random)
        estimate = _advance(
            problem, lanczos, corner, size, part(progress, 1 - 0.7**restart, 1 - 0.7 ** (restart + 1))
        )
        vectors = lanczos.vectors(estimate.coordinates)
        del lanczos
        total = _worth(problem, estimate.values).sum()
        if total - before <= 0.1 * _SHORTFALL * total:
            break
        before = total
    return estimate.values, vectors


def _solve_densely(problem: _Problem, progress: Progress) -> tuple[Array, Array]:
    """For a rank so high that the basis would be about as large as the whole matrix."""
    length = len(problem.sides)
    whole = problem.sides @ problem.middle @ problem.sides.T
    for first in range(0, length, 256):
        progress(0.3 * first / length, "Factorising")
        columns = whole[:, first : first + 256]
        columns += problem.product(np.eye(length, columns.shape[1], -first, np.float32))
    values, vectors = _leading(problem, whole)
    return values, vectors.astype(np.float32, order="C")


def _start(
    problem: _Problem, block: Array, capacity: int, random: np.random.Generator
) -> tuple[Lanczos, Array]:
    """Begin from a block whose first columns become `sides`. Also gives their term in that block's terms."""
    block = block.astype(np.float64)
    block[:, : problem.sides.shape[1]] = problem.sides
    block, triangle = np.linalg.qr(block)
    sides = triangle[: problem.sides.shape[1], : problem.sides.shape[1]]
    lanczos = Lanczos(problem.product, block.astype(np.float32, order="C"), capacity, random)
    return lanczos, sides @ problem.middle @ sides.T


def _advance(problem: _Problem, lanczos: Lanczos, corner: Array, size: int, progress: Progress) -> _Estimate:
    """Grow the basis to `size` vectors at most, and solve the projected problem."""
    first = lanczos.size
    while lanczos.size + lanczos.width <= size:
        progress((lanczos.size - first) / (size - first), "Factorising")
        lanczos.step()
    progress(1, "Factorising")
    projected = lanczos.projected.copy()
    projected[: len(corner), : len(corner)] += corner
    values, coordinates = _leading(problem, projected)
    residuals = lanczos.squared_residuals(coordinates)
    # A rule of thumb: the relative shortfall of θ² is about (residual / θ)² for each step taken.
    worth, steps = _worth(problem, values), lanczos.size // lanczos.width
    lacking = steps * worth * residuals / np.maximum(values**2, residuals + 1e-300)
    is_negligible = worth.sum() <= 1e-9 * np.abs(values).max() ** problem.power
    return _Estimate(values, coordinates, 0.0 if is_negligible else lacking.sum() / worth.sum())


def _worth(problem: _Problem, values: Array) -> Array:
    """The squared error that each eigenpair removes. The first, as a rule the fill's, would hide the rest."""
    worth = (np.maximum(values, 0) if problem.signed else np.abs(values)) ** problem.power
    return worth if len(worth) == 1 else np.concatenate([[0], worth[1:]])


def _leading(problem: _Problem, upper: Array) -> tuple[Array, Array]:
    values, vectors = np.linalg.eigh(upper, "U")
    order = np.argsort(-values if problem.signed else -np.abs(values), kind="stable")[: problem.rank]
    return values[order], vectors[:, order]
