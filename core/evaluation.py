"""How well the scores of word pairs agree with human ratings."""

from dataclasses import dataclass

import numpy as np

from .correlation import FEWEST_POINTS, Correlation, correlate
from .judgements import Ratings
from .measures import compare_pairs, get_measure
from .vectors import WordVectors

RATING_NAMES = ("ratings", "scores")


@dataclass(frozen=True, eq=False)
class Evaluation:
    """The coefficients are signed as they come: a good distance has negative ones."""

    pairs: tuple[tuple[str, str], ...]
    """The pairs that were used."""
    rows: tuple[int, ...]
    """Their places in the ratings."""
    correlation: Correlation
    """x is the ratings and y the scores."""
    total: int
    missing: tuple[str, ...]
    """The rated words that have no vector."""
    measure: str

    @property
    def pearson(self) -> float:
        return self.correlation.pearson

    @property
    def spearman(self) -> float:
        return self.correlation.spearman

    @property
    def used(self) -> int:
        return len(self.pairs)

    @property
    def agreement(self) -> float:
        """Spearman with the sign of distances turned, so that higher is better for every measure."""
        return get_measure(self.measure).sign * self.spearman

    @property
    def problem(self) -> str:
        """Why a coefficient is undefined; empty if both are defined."""
        if self.used < FEWEST_POINTS:
            return f"{self.used} of {self.total} pairs known: {self.correlation.problem}"
        return self.correlation.problem and f"undefined: {self.correlation.problem}"


def evaluate(
    vectors: WordVectors, ratings: Ratings, measure: str = "cosine", *, smoothing: float | None = None
) -> Evaluation:
    """Correlate on the pairs whose words both have a vector and whose score is defined."""
    words = dict.fromkeys(word for pair in ratings.pairs for word in pair)
    missing = dict.fromkeys(word for word in words if word not in vectors)
    known = [n for n, (a, b) in enumerate(ratings.pairs) if a not in missing and b not in missing]
    scores = compare_pairs(vectors, [ratings.pairs[n] for n in known], measure, smoothing=smoothing)
    defined = ~np.isnan(scores)
    rows = tuple(np.array(known, np.intp)[defined].tolist())
    correlation = correlate([ratings.scores[n] for n in rows], scores[defined], RATING_NAMES)
    pairs = tuple(ratings.pairs[n] for n in rows)
    return Evaluation(pairs, rows, correlation, len(ratings), tuple(missing), measure)
