"""Distances and similarities. Each is defined once, as sums of terms, for scores and workings alike."""

from __future__ import annotations

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from scipy import sparse

from .arrays import Array, as_dense, even_slices, in_threads
from .errors import InputError
from .vectors import WordVectors

CORPUS_SMOOTHING = 0.01
"""Added to every count of a corpus for KL, which is else nearly always infinite. 1 would swamp the counts."""

_TERMS_A_TASK = 100_000
_WORTH_FILLING = 0.4
"""Two sparse rows with this many cells for each column are quicker to compare as dense ones."""


@dataclass(frozen=True)
class Sum:
    """Σ term(x, y) over all columns. `latex` shows one term, with #x and #y for the two numbers."""

    term: Callable[[Array, Array], Array]
    latex: str
    label: str


@dataclass(frozen=True)
class Measure:
    """`finish` turns the sums into the score. `latex` shows that, with #0, #1, … for the sums."""

    name: str
    label: str
    symbol: str
    sums: tuple[Sum, ...]
    finish: Callable[..., Array] = lambda total: total
    latex: str = "#0"
    larger_is_closer: bool = False
    on_distributions: bool = False
    """Whether it compares each word's counts divided by their sum, and is a logarithm."""
    is_smoothed: bool = False

    @property
    def sign(self) -> int:
        """Multiplied by this, a larger score is always closer."""
        return 1 if self.larger_is_closer else -1

    def applies_to(self, vectors: WordVectors) -> bool:
        return not self.on_distributions or vectors.counts is not None


def _surprise(x: Array, y: Array) -> Array:
    """x ln(x / y), which is 0 where x is, and infinite where only y is 0."""
    return x * np.log(np.where(x == 0, 1.0, x / y))


_PRODUCT = Sum(lambda x, y: x * y, r"#x \cdot #y", "x · y")
_ALL = (
    Measure(
        "l1",
        "L1",
        r"\mathrm{L1}(x, y)",
        (Sum(lambda x, y: np.abs(x - y), r"\lvert #x - #y \rvert", "|x − y|"),),
    ),
    Measure(
        "l2",
        "L2",
        r"\mathrm{L2}(x, y)",
        (Sum(lambda x, y: (x - y) ** 2, "(#x - #y)^2", "(x − y)²"),),
        np.sqrt,
        r"\sqrt{#0}",
    ),
    Measure(
        "cosine",
        "Cosine",
        r"\cos(x, y)",
        (_PRODUCT, Sum(lambda x, y: x * x, "#x^2", "x²"), Sum(lambda x, y: y * y, "#y^2", "y²")),
        lambda dot, xx, yy: np.clip(dot / np.sqrt(xx * yy), -1, 1),
        r"\frac{#0}{\sqrt{#1} \; \sqrt{#2}}",
        larger_is_closer=True,
    ),
    Measure(
        "kl",
        "KL",
        r"\mathrm{KL}(x \,\Vert\, y)",
        (Sum(_surprise, r"#x \log \frac{#x}{#y}", "x log(x / y)"),),
        on_distributions=True,
        is_smoothed=True,
    ),
    Measure("dot", "Dot product", r"x \cdot y", (_PRODUCT,), larger_is_closer=True),
    Measure(
        "reverse-kl",
        "Reverse KL",
        r"\mathrm{KL}(y \,\Vert\, x)",
        (Sum(lambda x, y: _surprise(y, x), r"#y \log \frac{#y}{#x}", "y log(y / x)"),),
        on_distributions=True,
        is_smoothed=True,
    ),
    Measure(
        "js",
        "Jensen–Shannon",
        r"\mathrm{JS}(x, y)",
        (
            Sum(
                lambda x, y: _surprise(x, (x + y) / 2),
                r"#x \log \frac{2 \cdot #x}{#x + #y}",
                "x log(2x / (x + y))",
            ),
            Sum(
                lambda x, y: _surprise(y, (x + y) / 2),
                r"#y \log \frac{2 \cdot #y}{#x + #y}",
                "y log(2y / (x + y))",
            ),
        ),
        lambda first, second: (first + second) / 2,
        r"\tfrac{1}{2} \cdot #0 + \tfrac{1}{2} \cdot #1",
        on_distributions=True,
    ),
    Measure(
        "sum",
        "Summed difference",
        r"\mathrm{D}(x, y)",
        (Sum(lambda x, y: x - y, "(#x - #y)", "x − y"),),
        np.abs,
        r"\left\lvert #0 \right\rvert",
    ),
)
MEASURES = {measure.name: measure for measure in _ALL}


def get_measure(name: str) -> Measure:
    if name not in MEASURES:
        raise InputError(f"There is no measure “{name}”. Choose one of: {', '.join(MEASURES)}.")
    return MEASURES[name]


@dataclass(frozen=True, eq=False)
class Operands:
    """What a measure compares: the rows (matrix + added) / divisor, with logarithms divided by `log_unit`."""

    vectors: WordVectors
    added: float
    divisors: Array
    log_unit: float = 1.0

    @classmethod
    def of(cls, vectors: WordVectors, measure: Measure, smoothing: float | None = None) -> Operands:
        if not measure.on_distributions:
            return cls(vectors, vectors.fill, np.broadcast_to(1.0, len(vectors)))
        counts = vectors.counts
        if counts is None:
            raise InputError(f"{measure.label} compares rows of counts, which embeddings lack. Use counts.")
        if smoothing is None:
            smoothing = CORPUS_SMOOTHING if counts.vocabulary and measure.is_smoothed else 0.0
        if not 0 <= smoothing < math.inf:
            raise InputError("The smoothing must be a number, 0 or more.")
        totals = np.where(counts.row_sums > 0, counts.row_sums + smoothing * counts.dimensions, np.nan)
        return cls(counts, smoothing, totals, math.log(vectors.log_base))

    def terms(self, measure: Measure, first: Array, second: Array, *, every_column: bool = False) -> Terms:
        """The terms of every sum for pairs of rows.

        Columns that two sparse rows both lack make one term together, unless `every_column` is asked for.
        """
        blocks, width = [self.vectors.matrix[rows] for rows in (first, second)], self.vectors.dimensions
        if self.vectors.is_sparse and not every_column:
            x, y, columns, sizes = _side_by_side(*blocks)
            lacking = width - (sizes - 1)
        else:
            x, y = (as_dense(block).ravel() for block in blocks)
            columns, sizes = np.tile(np.arange(width), len(first)), np.full(len(first), width)
            lacking = np.ones(len(first))
        lasts = np.cumsum(sizes) - 1
        x, y = x + self.added, y + self.added
        if measure.on_distributions:
            x /= np.repeat(self.divisors[first], sizes)
            y /= np.repeat(self.divisors[second], sizes)

        def terms_of(each: Sum) -> Array:
            terms = each.term(x, y)
            terms[lasts] = np.where(lacking > 0, terms[lasts], 0) * lacking
            return terms / self.log_unit if measure.on_distributions else terms

        with np.errstate(divide="ignore", invalid="ignore"):
            values = tuple(map(terms_of, measure.sums))
            totals = tuple(np.add.reduceat(terms, lasts + 1 - sizes) for terms in values)
            scores = measure.finish(*totals)
        if measure.on_distributions:
            undefined = np.isnan(self.divisors[first] + self.divisors[second])
            scores = np.where(undefined, np.nan, np.maximum(scores, 0))
        return Terms(x, y, columns, values, totals, scores)

    def terms_by_column(self, measure: Measure, first: int, second: int) -> Terms:
        """The terms of one pair of rows, one for each column and in their order."""
        return self.terms(measure, np.array([first]), np.array([second]), every_column=True)

    def scores(self, measure: Measure, first: Array, second: Array) -> Array:
        """The score of each pair of rows."""
        sizes = np.full(len(first), self.vectors.dimensions)
        if self.vectors.is_sparse:
            stored = np.diff(self.vectors.matrix.indptr)
            sizes = stored[first] + stored[second] + 1
        batches = even_slices(np.concatenate([[0], np.cumsum(sizes)]), _TERMS_A_TASK)

        def score(batch: slice) -> Array:
            is_full = sizes[batch].mean() > _WORTH_FILLING * self.vectors.dimensions
            return self.terms(measure, first[batch], second[batch], every_column=is_full).scores

        return np.concatenate([[], *in_threads(score, batches)])


def _side_by_side(first: Any, second: Any) -> tuple[Array, Array, Array, Array]:
    """x, y and the column of each cell that either sparse row has, and the number of those for each pair.

    Each pair ends with an empty cell, in column -1.
    """
    # As real and imaginary parts, the two rows line up in one sparse addition.
    both = sparse.csr_array(first.astype(np.complex128) + second * np.complex128(1j))
    ends = both.indptr[1:]
    cells, columns = np.insert(both.data, ends, 0), np.insert(both.indices, ends, -1)
    return cells.real, cells.imag, columns, np.diff(both.indptr) + 1


@dataclass(frozen=True, eq=False)
class Terms:
    x: Array
    y: Array
    columns: Array
    """-1 for the term that stands for all columns that both rows lack."""
    values: tuple[Array, ...]
    totals: tuple[Array, ...]
    scores: Array


def compare_pairs(
    vectors: WordVectors,
    pairs: Sequence[tuple[str, str]],
    measure: str = "cosine",
    *,
    smoothing: float | None = None,
) -> Array:
    """The score of each pair of words; NaN where it is undefined.

    `smoothing` is added to every count for KL and Jensen–Shannon. Unless it is given, it is 0.01 for KL on
    the counts of a corpus, and 0 otherwise.
    """
    definition = get_measure(measure)
    operands = Operands.of(vectors, definition, smoothing)
    defined = [n for n, pair in enumerate(pairs) if vectors.undefined.isdisjoint(pair)]
    rows = np.array([[operands.vectors.index(word) for word in pairs[n]] for n in defined], np.intp)
    scores = np.full(len(pairs), np.nan)
    scores[defined] = operands.scores(definition, *rows.reshape(-1, 2).T)
    return scores


def compare(
    vectors: WordVectors, first: str, second: str, measure: str = "cosine", *, smoothing: float | None = None
) -> float:
    """One score. "kl" is KL(first ‖ second)."""
    return float(compare_pairs(vectors, [(first, second)], measure, smoothing=smoothing)[0])
