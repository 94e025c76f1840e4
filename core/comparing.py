"""Which of several models agrees better with ratings, judged on the pairs that all of them know."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from .arrays import Array, in_threads, largest
from .correlation import correlate, ranks
from .errors import InputError
from .evaluation import RATING_NAMES, Evaluation, evaluate
from .judgements import Ratings
from .measures import get_measure
from .model import Model
from .progress import Progress, part, silent
from .settings import USUAL_DIMENSIONS, Settings
from .vectors import WordVectors

RESAMPLES = 1_000
SWEEPS: dict[str, tuple[int, ...]] = {"window": (1, 2, 3, 5, 10), "dimensions": (5, 10, 25, 50, 100, 200)}

_FEWEST_FOR_INTERVAL = 5
_CELLS_A_TASK = 100_000


def paired_interval(
    ratings_values: Sequence[float] | Array,
    scores_a: Sequence[float] | Array,
    scores_b: Sequence[float] | Array,
    *,
    seed: int = 0,
) -> tuple[float, float, float]:
    """Spearman of a minus Spearman of b, and its 95% percentile bootstrap interval.

    Each resample draws the same pairs for both, so that the luck of the pairs cancels. Pairs with an
    undefined score on either side are left out.
    """
    table = np.array([ratings_values, scores_a, scores_b], np.float64)
    human, a, b = table = table[:, ~np.isnan(table).any(axis=0)]
    difference, size = correlate(human, a).spearman - correlate(human, b).spearman, len(human)
    if math.isnan(difference) or size < _FEWEST_FOR_INTERVAL:
        return difference, math.nan, math.nan
    tie_groups = [np.unique(ranks(column), return_inverse=True)[1] for column in table]
    step = max(1, _CELLS_A_TASK // size)

    def differences(first: int) -> Array:
        drawn = np.random.default_rng([seed, first]).integers(size, size=(min(step, RESAMPLES - first), size))
        of_human, of_a, of_b = (_standard_ranks(groups[drawn]) for groups in tie_groups)
        return np.einsum("ij,ij->i", of_human, of_a - of_b)

    low, high = np.nanpercentile(
        np.concatenate(in_threads(differences, range(0, RESAMPLES, step))), [2.5, 97.5]
    )
    return difference, float(low), float(high)


def _standard_ranks(groups: Array) -> Array:
    """Each row's ranks, centred and of length 1. Counting the members of each tie group saves sorting."""
    rows, size = groups.shape
    cells = groups + size * np.arange(rows)[:, None]
    members = np.bincount(cells.ravel(), minlength=groups.size).reshape(rows, size)
    centred = (members.cumsum(axis=1) - (members + size) / 2).ravel()[cells]
    with np.errstate(invalid="ignore"):
        return centred / np.sqrt(np.einsum("ij,ij->i", centred, centred))[:, None]


def on_same_pairs(evaluations: Sequence[Evaluation]) -> list[Evaluation]:
    """Evaluations against one set of ratings, each cut down to the pairs that all of them used."""
    common = set.intersection(*(set(evaluation.rows) for evaluation in evaluations))

    def cut(evaluation: Evaluation) -> Evaluation:
        kept = [place for place, row in enumerate(evaluation.rows) if row in common]
        whole = evaluation.correlation
        return replace(
            evaluation,
            pairs=tuple(evaluation.pairs[place] for place in kept),
            rows=tuple(evaluation.rows[place] for place in kept),
            correlation=correlate(whole.x[kept], whole.y[kept], RATING_NAMES),
        )

    return [cut(evaluation) for evaluation in evaluations]


@dataclass(frozen=True, eq=False)
class ScoreComparison:
    a: Evaluation
    b: Evaluation
    difference: float
    """B's agreement minus A's, so positive where B is better."""
    low: float
    high: float

    @property
    def winner(self) -> str | None:
        """A or B, if the interval leaves out 0."""
        return "B" if self.low > 0 else "A" if self.high < 0 else None

    def disagreements(self, n: int) -> list[int]:
        """The places of the pairs whose ranks in A and in B lie furthest apart."""
        return list(largest(np.abs(self.a.correlation.y_ranks - self.b.correlation.y_ranks), n).tolist())


def compare_scores(
    a: WordVectors, b: WordVectors, ratings: Ratings, measure: str = "cosine"
) -> ScoreComparison:
    of_a, of_b = on_same_pairs([evaluate(vectors, ratings, measure) for vectors in (a, b)])
    sign = get_measure(measure).sign
    interval = paired_interval(of_a.correlation.x, sign * of_b.correlation.y, sign * of_a.correlation.y)
    return ScoreComparison(of_a, of_b, *interval)


def sweep(
    build: Callable[[Settings, Progress], Model],
    settings: Settings,
    name: str,
    ratings: Ratings,
    *,
    values: Sequence[int] | None = None,
    kind: str | None = None,
    measure: str = "cosine",
    progress: Progress = silent,
) -> dict[int, Evaluation]:
    """The score for each value of the window or the dimensions, all on the same pairs.

    Dimensions beyond the size of the table count as that size.
    """
    if name not in SWEEPS:
        raise InputError(f"A sweep cannot vary “{name}”. Choose one of: {', '.join(SWEEPS)}.")
    values = sorted(set(values or SWEEPS[name]))
    found = {}
    for n, value in enumerate(values):
        step = part(progress, n / len(values), (n + 1) / len(values), f"{name.capitalize()} {value}: ")
        model = build(replace(settings, **sweep_change(settings, name, value, values[-1])), step)
        if name == "window":
            model.text()  # Refuses sources that have no windows.
        elif not model.embeddings or kind in ("counts", "pmi", "ppmi"):
            raise InputError("Only embeddings built here have dimensions to vary. Use W, C or (W+C)/2.")
        found[getattr(model.settings, name)] = evaluate(model.vectors(kind), ratings, measure)
    return dict(zip(found, on_same_pairs(list(found.values()))))


def sweep_change(settings: Settings, name: str, value: int, most: int) -> dict[str, Any]:
    """The settings of one value in a sweep up to `most`.

    Dimensions come from the model's own factorisation while it has enough, and else from one larger one.
    """
    if name != "dimensions":
        return {name: value, "solved_dimensions": settings.solved_dimensions}
    solved = settings.rank if value <= settings.rank else most
    return {name: value, "solved_dimensions": solved if solved > max(value, USUAL_DIMENSIONS) else None}
