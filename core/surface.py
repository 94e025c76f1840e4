"""True PMI vectors s = log(q / p), in nats, and the surface S = { s : Σ p exp(s) = 1 } that holds them."""

from __future__ import annotations

import math
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from .arrays import Array, largest
from .errors import InputError
from .measures import CORPUS_SMOOTHING
from .vectors import WordVectors

_STEP = 1e-5


@dataclass(frozen=True, eq=False)
class Smoothed:
    """A count table with `added` in every cell, so that no PMI is −∞. Both q and p come from it."""

    counts: WordVectors
    added: float

    def __post_init__(self) -> None:
        if self.added <= 0:
            raise InputError("True PMI vectors need counts without zeros. Add more than 0 to each count.")

    @classmethod
    def of(cls, counts: WordVectors) -> Smoothed:
        """With what KL adds to the counts of a corpus, and with 1 added to any other table."""
        return cls(counts, CORPUS_SMOOTHING if counts.vocabulary else 1.0)

    @cached_property
    def p(self) -> Array:
        totals = self.counts.column_sums + self.added * len(self.counts)
        return totals / totals.sum()

    def q(self, word: str) -> Array:
        row = self.counts.rows([self.counts.index(word)])[0] + self.added
        return row / row.sum()

    def s(self, word: str) -> Array:
        return np.log(self.q(word) / self.p)


@dataclass(frozen=True, eq=False)
class WeightedDifference:
    """q₁ · (s₁ − s₂), context by context. It adds up to KL(q₁ ‖ q₂)."""

    contexts: tuple[str, ...]
    weights: Array
    differences: Array

    @property
    def terms(self) -> Array:
        return self.weights * self.differences

    @property
    def total(self) -> float:
        return float(self.terms.sum())

    def leading(self, n: int) -> tuple[Array, float]:
        """The n contexts with the largest terms in size, positive first; and the sum of the rest."""
        terms = self.terms
        chosen = largest(np.abs(terms), n)
        return chosen[np.argsort(-terms[chosen], kind="stable")], float(np.delete(terms, chosen).sum())


def weighted_difference(table: Smoothed, first: str, second: str) -> WeightedDifference:
    return WeightedDifference(table.counts.column_labels, table.q(first), table.s(first) - table.s(second))


@dataclass(frozen=True)
class Properties:
    """A number for each of the five properties of S, at two words."""

    midpoint_mass: float
    """Below 1 for different words: the chord leaves S, so S is curved."""
    origin_mass: float
    normal_angle: float
    """In degrees, between q and the direction along S that is least perpendicular to it."""
    extremes: tuple[float, float]
    """The first word's smallest and largest PMI. They never have the same sign."""
    sum_mass: float
    """Σ q q′ / p. The sum of the two words lies on S only if this is 1."""


@dataclass(frozen=True, eq=False)
class Surface:
    """S for two or three contexts, where it can be drawn."""

    table: Smoothed

    @classmethod
    def of(
        cls, counts: WordVectors, words: Sequence[str], contexts: Sequence[str], added: float = 1
    ) -> Surface:
        """For the small table of these words and contexts alone."""
        if len({counts.column(context) for context in contexts}) != len(contexts) or len(contexts) not in (
            2,
            3,
        ):
            raise InputError("The surface can be drawn for two or three different contexts. Choose so many.")
        distinct = dict.fromkeys(counts.words[counts.index(word)] for word in words)
        if len(distinct) < 2:
            raise InputError("The surface needs at least two words. Add one.")
        return cls(Smoothed(counts.select(list(distinct), contexts), added))

    @property
    def words(self) -> tuple[str, ...]:
        return self.table.counts.words

    @property
    def contexts(self) -> tuple[str, ...]:
        return self.table.counts.column_labels

    @cached_property
    def points(self) -> Array:
        """The PMI vector of each word."""
        return np.array([self.table.s(word) for word in self.words])

    def mass(self, points: Array) -> Array:
        """Σ p exp(s) along the last axis: 1 on S, more above it and less below."""
        return np.exp(points) @ self.table.p

    def onto(self, points: Array) -> Array:
        """The points of S that differ from these by the same amount in every context."""
        return points - np.log(self.mass(points))[..., None]

    def sum_of(self, first: str, second: str) -> Array:
        return self.table.s(first) + self.table.s(second)

    def midpoint(self, first: str, second: str) -> Array:
        return self.sum_of(first, second) / 2

    def mesh(self, around: Array, steps: int = 41) -> Array:
        """Exact points of S, somewhat beyond `around` and the origin: (steps, 2), or (steps, steps, 3)."""
        across = _perpendicular(np.ones(len(self.contexts)))
        places = np.vstack([around @ across.T, np.zeros(len(across))])
        axes = [np.linspace(low - 0.7, high + 0.7, steps) for low, high in zip(places.min(0), places.max(0))]
        return self.onto(np.stack(np.meshgrid(*axes), axis=-1) @ across)

    def normal(self, word: str) -> Array:
        """q, scaled to length 1."""
        q = self.table.q(word)
        return q / np.linalg.norm(q)

    def tangent(self, word: str, reach: float) -> Array:
        """The ends of the tangent line at a word, or in order the corners of its tangent plane."""
        along = _perpendicular(self.table.q(word))
        return self.table.s(word) + reach * np.vstack([along, -along])

    def properties(self, first: str, second: str) -> Properties:
        s = self.table.s(first)
        # Directions along S come from small steps on it, not from q, or the right angle would prove nothing.
        steps = _STEP * _perpendicular(np.ones(len(s)))
        along = self.onto(s + steps) - self.onto(s - steps)
        cosines = along @ self.normal(first) / np.linalg.norm(along, axis=1)
        return Properties(
            midpoint_mass=float(self.mass(self.midpoint(first, second))),
            origin_mass=float(self.mass(np.zeros(len(s)))),
            normal_angle=math.degrees(math.acos(cosines[np.abs(cosines).argmax()])),
            extremes=(float(s.min()), float(s.max())),
            sum_mass=float(self.mass(self.sum_of(first, second))),
        )


def telling_contexts(counts: WordVectors, words: Sequence[str], n: int) -> list[str]:
    """n contexts that tell the words apart: each in turn the one that adds most to a word's KL from p."""
    table = Smoothed.of(counts)
    terms = [table.q(word) * table.s(word) for word in words]
    chosen: dict[int, None] = {}
    own = [counts.column_of[word] for word in words if word in counts.column_of]
    avoided = own if counts.dimensions - len(own) >= n else []
    for turn in range(min(n, counts.dimensions)):
        scores = terms[turn % len(terms)].copy()
        scores[[*chosen, *avoided]] = -np.inf
        chosen[int(scores.argmax())] = None
    return [counts.column_labels[column] for column in sorted(chosen)]


def _perpendicular(vector: Array) -> Array:
    """Orthonormal rows that span all directions at right angles to a vector."""
    return np.linalg.svd(vector[None, :])[2][1:]
