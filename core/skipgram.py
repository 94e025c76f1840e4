"""What word2vec minimises, and how near its w·c comes to PMI − log k. All in nats."""

from __future__ import annotations

from dataclasses import dataclass

import numpy as np

from .arrays import Array, largest
from .correlation import Correlation, correlate
from .model import Model
from .pmi import context_shares
from .search import products
from .spectrum import cell_labels, cell_values, draw_cells, factorised
from .vectors import WordVectors

_PAIRS_DRAWN = 400


@dataclass(frozen=True, eq=False)
class WordLoss:
    """One word's share of the loss, divided by N. Each array has a value for every context."""

    C: WordVectors
    seen: Array
    """p(w, c)."""
    noise: Array
    """k p(w) p(c)."""
    scores: Array
    """w·c."""

    @property
    def weights(self) -> Array:
        return self.seen + self.noise

    @property
    def wanted(self) -> Array:
        """σ(PMI − log k), which is 0 for an unseen pair."""
        return self.seen / self.weights

    @property
    def predicted(self) -> Array:
        """σ(w·c)."""
        return np.exp(-np.logaddexp(0, -self.scores))

    @property
    def pulls(self) -> Array:
        """What each context vector is multiplied by in the gradient."""
        return self.weights * (self.predicted - self.wanted)

    @property
    def gradient(self) -> Array:
        return self.pulls @ self.C.matrix

    @property
    def loss(self) -> float:
        return float(self.seen @ np.logaddexp(0, -self.scores) + self.noise @ np.logaddexp(0, self.scores))

    @property
    def least_loss(self) -> float:
        """The loss if every w·c were PMI − log k, as it can be at full rank."""
        met = self.seen > 0
        wanted = self.wanted[met]
        return float(-self.seen[met] @ np.log(wanted) - self.noise[met] @ np.log1p(-wanted))

    def strongest(self, n: int) -> Array:
        """The contexts that pull hardest."""
        return largest(np.abs(self.pulls), n)


@dataclass(frozen=True, eq=False)
class ShiftedFit:
    """Some seen pairs. In `correlation`, x is PMI − log k and y is w·c."""

    pairs: tuple[tuple[str, str], ...]
    counts: Array
    correlation: Correlation

    @property
    def typical_error(self) -> float:
        return float(np.sqrt(np.mean((self.correlation.y - self.correlation.x) ** 2)))


def word_loss(model: Model, word: str, vector: Array | None = None) -> WordLoss:
    """At the word's row of W, or with another `vector` in its place."""
    _, embeddings = factorised(model)
    counts = model.vectors("counts")
    seen = counts[word] / counts.row_sums.sum()
    scores = products(embeddings.C, embeddings.W[word] if vector is None else vector)
    return WordLoss(embeddings.C, seen, seen.sum() * _noise_shares(model), scores)


def shifted_fit(model: Model) -> ShiftedFit:
    _, embeddings = factorised(model)
    counts = model.vectors("counts")
    rows, columns = draw_cells(counts, _PAIRS_DRAWN, seen_only=True)
    seen = cell_values(counts, rows, columns)
    shifted = np.log(seen / (counts.row_sums[rows] * _noise_shares(model)[columns]))
    scores = (embeddings.W.rows(rows) * embeddings.C.rows(columns)).sum(axis=1)
    correlation = correlate(shifted, scores, ("PMI values", "dot products"))
    return ShiftedFit(cell_labels(counts, rows, columns), seen, correlation)


def _noise_shares(model: Model) -> Array:
    """k p(c)."""
    return model.settings.negatives * context_shares(
        model.vectors("counts"), model.settings.context_smoothing
    )
