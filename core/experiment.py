"""The paper's experiment: word2vec, least squares with W = C, and least squares, on the same counts."""

import math
from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from typing import Literal

import numpy as np

from . import samples
from .analogies import AnalogyScore, Rule, evaluate_analogies
from .comparing import on_same_pairs, paired_interval
from .correlation import Z_95
from .evaluation import Evaluation, evaluate
from .judgements import Analogies, Ratings
from .model import Model, Timing
from .optional import HOW_TO_GET_GENSIM, has_gensim
from .progress import Progress, part, silent
from .settings import Method, Settings
from .vectors import WordVectors

Outcome = Literal["holds", "within noise", "reversed", "undefined"]

WORD2VEC, WORD2VEC_MEAN = "word2vec, W", "word2vec, (W+C)/2"
TIED, LSQ, LSQ_MEAN = "LSQ, W = C", "LSQ, W", "LSQ, (W+C)/2"
ROWS: dict[Method, dict[str, str]] = {
    "word2vec": {WORD2VEC: "W", WORD2VEC_MEAN: "mean"},
    "lsq-tied": {TIED: "W"},
    "lsq": {LSQ: "W", LSQ_MEAN: "mean"},
}
CLAIMS: dict[str, tuple[str, str]] = {
    "LSQ beats word2vec": (LSQ, WORD2VEC),
    "W ≠ C beats W = C": (LSQ, TIED),
    "The mean beats W": (LSQ_MEAN, LSQ),
    "As means, LSQ beats word2vec": (LSQ_MEAN, WORD2VEC_MEAN),
    "The mean beats W = C": (LSQ_MEAN, TIED),
}
"""Each names the row that should win, and its rival. The first two are the paper's findings."""
ANALOGY_TASKS: dict[str, Rule] = {"Analogies, 3CosAdd": "3cosadd", "Analogies, L2": "l2"}
WITHOUT_WORD2VEC = f"word2vec is left out: it needs gensim. {HOW_TO_GET_GENSIM}"

_FEWEST_QUESTIONS = 5


@dataclass(frozen=True)
class Estimate:
    """A figure with its 95% interval."""

    value: float
    low: float = math.nan
    high: float = math.nan

    @property
    def outcome(self) -> Outcome:
        """Of the claim that this difference is positive."""
        if math.isnan(self.low):
            return "undefined"
        return "holds" if self.low > 0 else "reversed" if self.high < 0 else "within noise"


@dataclass(frozen=True, eq=False)
class Task:
    """All rows are scored on the same `used` pairs or questions."""

    used: int
    total: int
    scores: dict[str, Estimate]
    differences: dict[str, Estimate]
    """For each of `CLAIMS` whose two rows were trained."""


@dataclass(frozen=True, eq=False)
class Experiment:
    settings: Settings
    tokens: int
    words: int
    timings: dict[str, Timing]
    """For each row: training or factorising, without reading and counting."""
    tasks: dict[str, Task]
    notes: tuple[str, ...]

    @property
    def claims(self) -> tuple[str, ...]:
        return tuple(_testable(self.timings))


def wordsim_halves() -> dict[str, Ratings]:
    return {half: samples.ratings(f"wordsim353-{half.lower()}") for half in ("Relatedness", "Similarity")}


def run_experiment(
    build: Callable[[Settings, Progress], Model],
    settings: Settings,
    *,
    ratings: Mapping[str, Ratings] | None = None,
    analogies: Analogies | None = None,
    progress: Progress = silent,
) -> Experiment:
    """Score by the cosine on WordSim353's halves and on the Google analogies, unless others are given."""
    notes = []
    if settings.context_smoothing != 1:
        notes.append("The experiment runs without context smoothing, because W = C needs a symmetric matrix.")
    # The slow method comes last, so that a problem with the source shows at once.
    spans: dict[Method, tuple[float, float]] = {
        "lsq": (0, 0.15),
        "lsq-tied": (0.15, 0.3),
        "word2vec": (0.3, 1),
    }
    if not has_gensim():
        notes.append(WITHOUT_WORD2VEC)
        spans = {"lsq": (0, 0.5), "lsq-tied": (0.5, 1)}
    ratings, analogies = ratings or wordsim_halves(), analogies or samples.analogies()

    timings, scored = {}, {}
    for method, span in spans.items():
        step = part(progress, *span)
        model = build(replace(settings, method=method, context_smoothing=1.0), part(step, 0, 0.9))
        corpus, _ = model.text()
        notes += model.notes
        for row, kind in ROWS[method].items():
            scored[row] = _score(model.vectors(kind), ratings, analogies, part(step, 0.9, 0.9))
            timings[row] = model.timing or Timing(math.nan, math.nan)

    rows = [row for of_method in ROWS.values() for row in of_method if row in scored]
    tasks = {name: _rating_task({row: scored[row][0][name] for row in rows}) for name in ratings}
    tasks |= {name: _analogy_task({row: scored[row][1][name] for row in rows}) for name in ANALOGY_TASKS}
    return Experiment(
        model.settings,
        corpus.token_count,
        len(model.vectors("counts")),
        {row: timings[row] for row in rows},
        tasks,
        tuple(dict.fromkeys(notes)),
    )


def _score(
    vectors: WordVectors, ratings: Mapping[str, Ratings], analogies: Analogies, progress: Progress
) -> tuple[dict[str, Evaluation], dict[str, AnalogyScore]]:
    return (
        {name: evaluate(vectors, pairs) for name, pairs in ratings.items()},
        {
            name: evaluate_analogies(vectors, analogies, rule, progress=progress)
            for name, rule in ANALOGY_TASKS.items()
        },
    )


def _testable(rows: Mapping[str, object]) -> dict[str, tuple[str, str]]:
    return {claim: pair for claim, pair in CLAIMS.items() if all(row in rows for row in pair)}


def _rating_task(evaluations: dict[str, Evaluation]) -> Task:
    same = on_same_pairs(list(evaluations.values()))
    found = {row: evaluation.correlation for row, evaluation in zip(evaluations, same)}
    scores = {row: Estimate(each.spearman, *each.spearman_interval) for row, each in found.items()}
    differences = {
        claim: Estimate(*paired_interval(found[better].x, found[better].y, found[worse].y))
        for claim, (better, worse) in _testable(found).items()
    }
    return Task(same[0].used, same[0].total, scores, differences)


def _analogy_task(results: dict[str, AnalogyScore]) -> Task:
    scores = {row: share_interval(result.correct, result.used) for row, result in results.items()}
    differences = {
        claim: paired_share_interval(results[better], results[worse])
        for claim, (better, worse) in _testable(results).items()
    }
    one = next(iter(results.values()))
    return Task(one.used, one.total, scores, differences)


def share_interval(hits: int, tries: int) -> Estimate:
    """A share with Wilson's interval."""
    if not tries:
        return Estimate(math.nan)
    share, spread = hits / tries, Z_95**2 / tries
    centre = (share + spread / 2) / (1 + spread)
    margin = math.sqrt(spread * share * (1 - share) + spread**2 / 4) / (1 + spread)
    return Estimate(share, max(centre - margin, 0), min(centre + margin, 1))


def paired_share_interval(first: AnalogyScore, second: AnalogyScore) -> Estimate:
    """The difference in accuracy on the same questions, with the interval of Agresti and Min (2005)."""
    gains = first.outcomes - second.outcomes
    gains = gains[~np.isnan(gains)]
    if len(gains) < _FEWEST_QUESTIONS:
        return Estimate(float(gains.mean()) if len(gains) else math.nan)
    # Half a question in each of the four cells keeps the interval from closing where the two never differ.
    size = len(gains) + 2
    centre, differing = gains.sum() / size, (np.count_nonzero(gains) + 1) / size
    margin = Z_95 * math.sqrt((differing - centre**2) / size)
    return Estimate(float(gains.mean()), float(centre - margin), float(centre + margin))
