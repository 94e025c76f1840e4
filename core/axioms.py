"""What a measure does on a small table: the metric axioms, scaled rows, and angles."""

import math
from collections.abc import Mapping
from dataclasses import dataclass, replace

import numpy as np

from .arrays import Array, unit_rows
from .errors import InputError
from .limits import require_memory
from .measures import Operands, compare, get_measure
from .vectors import WordVectors
from .working import Working, chain, number, operand, plain
from .workings import measure_working

MOST_WORDS = 200
"""The triangle inequality is tried on every three words."""

_ROUNDING = 1e-9


@dataclass(frozen=True)
class Axiom:
    name: str
    holds: bool
    """In this table. That proves nothing for other tables."""
    example: str = ""
    """A counterexample, where there is one."""


def check_axioms(vectors: WordVectors, measure: str, *, smoothing: float | None = None) -> tuple[Axiom, ...]:
    """Try the three axioms of a metric on all words. The cosine is taken as the distance 1 − cos."""
    definition = get_measure(measure)
    operands = Operands.of(vectors, definition, smoothing)
    words, size = operands.vectors.words, len(operands.vectors)
    if size > MOST_WORDS:
        raise InputError(f"The axioms are checked on up to {MOST_WORDS} words. Choose fewer.")
    first, second = np.divmod(np.arange(size * size), size)
    d = operands.scores(definition, first, second).reshape(size, size)
    rows = (operands.vectors.rows(np.arange(size)) + operands.added - operands.vectors.fill) / (
        operands.divisors[:, None]
    )
    table = (
        _Distances(1 - d, "1 − cos", words) if measure == "cosine" else _Distances(d, definition.label, words)
    )
    examples = {
        "Zero only for equal vectors": table.against_zero(rows),
        "Symmetry": table.against_symmetry(),
        "Triangle inequality": table.against_triangle(),
    }
    return tuple(Axiom(name, not example, example) for name, example in examples.items())


@dataclass(frozen=True, eq=False)
class _Distances:
    """Each search returns its clearest counterexample, or "". Undefined distances prove nothing."""

    d: Array
    label: str
    words: tuple[str, ...]

    def _name(self, a: int, b: int) -> str:
        return f"{self.label}({self.words[a]}, {self.words[b]})"

    def _show(self, a: int, b: int) -> str:
        return f"{self._name(a, b)} = {plain(self.d[a, b])}"

    def against_zero(self, rows: Array) -> str:
        if own := _clearest(np.abs(np.diag(self.d)), np.zeros(len(rows))):
            return f"{self._show(own[0], own[0])}, though the vectors are equal."
        for a, b in np.argwhere(np.abs(self.d) < 1e-15):
            if not np.allclose(rows[a], rows[b], rtol=1e-6, atol=1e-12):
                return f"{self._name(a, b)} = 0, though the vectors differ."
        return ""

    def against_symmetry(self) -> str:
        if not (pair := _clearest(self.d, self.d.T)):
            return ""
        a, b = pair
        return f"{self._show(b, a)}, but {self._show(a, b)}."

    def against_triangle(self) -> str:
        direct, detour = np.broadcast_arrays(self.d[:, None, :], self.d[:, :, None] + self.d[None, :, :])
        a, b, c = np.ix_(*[range(len(self.d))] * 3)
        if not (triple := _clearest(np.where((a != b) & (b != c) & (a != c), direct, np.nan), detour)):
            return ""
        start, via, end = triple
        legs = f"{plain(self.d[start, via])} + {plain(self.d[via, end])} = {plain(detour[triple])}"
        return (
            f"{self._show(start, end)}, but the way through {self.words[via]} is shorter: "
            f"{self._name(start, via)} + {self._name(via, end)} = {legs}."
        )


def _clearest(larger: Array, smaller: Array) -> tuple[int, ...]:
    """Where `larger` exceeds `smaller` most, beyond rounding. Finite cases teach more, so they go first."""
    with np.errstate(invalid="ignore"):
        gaps = larger - smaller
        is_real = gaps > _ROUNDING * (1 + np.abs(smaller))
    if not is_real.any():
        return ()
    clarity = np.where(is_real, np.where(np.isinf(gaps), 0, gaps), -1)
    return tuple(map(int, np.unravel_index(np.argmax(clarity), clarity.shape)))


def rescaled(vectors: WordVectors, factors: Mapping[str, float], *, unit_length: bool) -> WordVectors:
    """A dense table with some rows multiplied, and then, if asked, every row at length 1.

    KL goes on using counts: the multiplied ones, because smoothing would swamp rows of length 1.
    """
    require_memory(24 * len(vectors) * vectors.dimensions, "Scaling these rows", "Choose fewer words.")
    matrix = vectors.rows(np.arange(len(vectors)))
    for word, factor in factors.items():
        if not 0 <= factor <= 1e12:
            raise InputError(f"The factor for “{word}” must be a number from 0 to 10¹².")
        if word not in vectors.undefined:
            matrix[vectors.index(word)] *= factor
    counts = vectors.source_counts and rescaled(vectors.source_counts, factors, unit_length=False)
    scaled = replace(vectors, matrix=matrix, fill=0.0, source_counts=counts)
    return replace(scaled, matrix=unit_rows(matrix), source_counts=scaled.counts) if unit_length else scaled


def angle(vectors: WordVectors, first: str, second: str) -> float:
    """In degrees; NaN if a vector has no direction."""
    return math.degrees(math.acos(compare(vectors, first, second, "cosine")))


def unit_identity_working(vectors: WordVectors, first: str, second: str) -> Working:
    """L2² of the two vectors at length 1, and the same number as 2 − 2 cos."""
    title = f"L2² and cosine of {first} and {second} at length 1"
    formula = r"\mathrm{L2}(x, y)^2 = 2 - 2 \cos(x, y) \quad \text{if } \lVert x \rVert = \lVert y \rVert = 1"
    cosine, square = compare(vectors, first, second, "cosine"), r"\mathrm{L2}(x, y)^2"
    if math.isnan(cosine):
        note = "A vector of zeros cannot be scaled to length 1, so the value is undefined."
        return Working(title, formula, tuple(chain(square, number(cosine))), cosine, notes=(note,))
    units = rescaled(vectors.select(list(dict.fromkeys((first, second)))), {}, unit_length=True)
    l2 = measure_working(units, first, second, "l2")
    value = round(l2.value**2, 14)
    steps = (
        *l2.steps,
        *chain(r"2 - 2 \cos(x, y)", rf"2 - 2 \cdot {operand(cosine)}", number(round(2 - 2 * cosine, 14))),
        *chain(square, f"{operand(l2.value)}^2", number(value)),
    )
    notes = (
        f"x is “{first}” and y is “{second}”, each divided by its length.",
        "On vectors of length 1, L2 and the cosine therefore rank all pairs alike.",
        *l2.notes[1:],
    )
    return replace(l2, title=title, formula=formula, steps=steps, value=value, notes=notes)
