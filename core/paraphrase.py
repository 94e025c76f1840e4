"""Paraphrase is addition: sᵢ + sⱼ = sₖ + ρ − σ + τ, from real counts of pairs and triples, in nats."""

from __future__ import annotations

import math
from dataclasses import dataclass

import numpy as np
from scipy import sparse

from .arrays import Array, largest
from .model import Model
from .scans import Band, map_cells, multiply
from .stream import distance_weights
from .triples import count_all_triples, count_triples
from .vectors import WordVectors

ENOUGH_CONTEXTS = 30
"""With fewer supporting contexts, ρ and σ mostly show the chance of a few sentences."""
BACKGROUND = 0.1
"""A candidate's q is mixed with this share of p, because it may lack a context of the pair."""


@dataclass(frozen=True, eq=False)
class Gap:
    """What separates two sides of an equation of PMI vectors, on each supporting context: ρ − σ + τ."""

    contexts: tuple[str, ...]
    weights: Array
    """How much each context matters; they sum to 1."""
    rho: Array
    sigma: Array
    tau: float

    @property
    def total(self) -> Array:
        return self.rho - self.sigma + self.tau

    @property
    def is_supported(self) -> bool:
        return len(self.contexts) >= ENOUGH_CONTEXTS

    def mean(self, values: Array) -> float:
        return float(self.weights @ values) if self.contexts else math.nan

    def leading(self, n: int) -> Array:
        """The places of the n contexts that matter most."""
        return largest(self.weights, n)


@dataclass(frozen=True, eq=False)
class WordPair:
    """Two words together. The arrays cover the contexts that occur with both at once."""

    counts: WordVectors
    words: tuple[str, str]
    columns: Array
    triples: Array
    summed: Array
    """sᵢ + sⱼ."""
    joint: Array
    """sᵢⱼ, the pair's own PMI vector."""
    sigma: Array
    tau: float

    @property
    def q(self) -> Array:
        """p(c | i, j)."""
        return self.triples / self.triples.sum() if len(self.triples) else self.triples

    def gap_to(self, candidate: str) -> Gap:
        """sᵢ + sⱼ − sₖ. The weighted mean of its ρ is the KL by which `paraphrases` ranks."""
        row = self.counts.index(candidate)
        ratios = _ratios(self.counts, row, self.columns)
        rho = self.joint - np.log((1 - BACKGROUND) * ratios + BACKGROUND)
        return Gap(_labels(self.counts, self.columns), self.q, rho, self.sigma, self.tau)

    def paraphrases(self, n: int = 5) -> list[tuple[str, float]]:
        """The other words k with the least KL( p(· | i, j) ‖ p(· | k) ). Empty without support."""
        if not len(self.columns):
            return []
        weights = np.zeros(self.counts.dimensions, np.float32)
        weights[self.columns] = self.q
        closeness = multiply(self.counts.derived("mixed PMI", lambda: _mixed_pmi(self.counts)), weights)
        closeness[[self.counts.index(word) for word in self.words]] = np.nan
        gaps = {word: self.gap_to(word) for word in _words(self.counts, largest(closeness, n))}
        return [(word, gap.mean(gap.rho)) for word, gap in gaps.items()]


def word_pair(model: Model, first: str, second: str) -> WordPair:
    """p(i, j, c) comes from the triples; p(c), p(i) and p(i | c) from the counts that PMI is made of."""
    _, vocabulary = model.text()
    counts, stream, weights = model.vectors("counts"), model.stream, distance_weights(model.settings)
    rows = [counts.index(first), counts.index(second)]
    words = (counts.words[rows[0]], counts.words[rows[1]])
    i, j = (vocabulary.id_of(word) for word in words)
    by_id = count_triples(stream, i, j, weights, len(vocabulary.words))
    ids = np.flatnonzero(by_id)
    columns = np.array([counts.column_of[vocabulary.words[n]] for n in ids.tolist()], np.intp)
    triples, nothing = by_id[ids], np.zeros(0)
    if not len(ids):
        return WordPair(counts, words, columns, triples, nothing, nothing, nothing, math.nan)

    p_ijc = triples / counts.derived("all triples", lambda: count_all_triples(stream, weights))
    p_ij, total = p_ijc.sum(), counts.row_sums.sum()
    p_c, (p_i, p_j) = counts.column_sums[columns] / total, counts.row_sums[rows] / total
    i_given_c, j_given_c = counts.rows(rows, columns) / counts.column_sums[columns]
    return WordPair(
        counts,
        words,
        columns,
        triples,
        summed=np.log(i_given_c / p_i) + np.log(j_given_c / p_j),
        joint=np.log(p_ijc / p_ij / p_c),
        sigma=np.log(p_ijc / p_c / (i_given_c * j_given_c)),
        tau=math.log(p_ij / (p_i * p_j)),
    )


def gap_between(left: WordPair, right: WordPair) -> Gap:
    """How one pair paraphrases another: left's sum minus right's, on the contexts that support both.

    With {a, b*} and {a*, b} it is the error of the analogy, s_b* − (s_a* − s_a + s_b).
    """
    columns, ours, theirs = np.intersect1d(left.columns, right.columns, return_indices=True)
    weights = left.q[ours] + right.q[theirs]
    return Gap(
        _labels(left.counts, columns),
        weights / weights.sum() if len(columns) else weights,
        left.joint[ours] - right.joint[theirs],
        left.sigma[ours] - right.sigma[theirs],
        left.tau - right.tau,
    )


def _ratios(counts: WordVectors, row: int, columns: Array) -> Array:
    """p(c | w) / p(c)."""
    p = counts.column_sums[columns] / counts.row_sums.sum()
    return counts.rows([row])[0, columns] / counts.row_sums[row] / p


def _mixed_pmi(counts: WordVectors) -> sparse.csr_array:
    """The PMI vector of every candidate, less log(BACKGROUND), which leaves 0 for unseen pairs."""
    odds = (1 - BACKGROUND) / BACKGROUND * counts.row_sums.sum()
    by_row, by_column = (
        (odds / counts.row_sums).astype(np.float32),
        (1 / counts.column_sums).astype(np.float32),
    )

    def mixed(band: Band) -> Array:
        return np.log1p(band.cells.astype(np.float32) * band.of_row(by_row) * band.of_column(by_column))

    return map_cells(counts.matrix, mixed)


def _words(counts: WordVectors, rows: Array) -> list[str]:
    return [counts.words[row] for row in rows.tolist()]


def _labels(counts: WordVectors, columns: Array) -> tuple[str, ...]:
    return tuple(counts.column_labels[column] for column in columns.tolist())
