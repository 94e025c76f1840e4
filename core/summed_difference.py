"""Does Σₖ (wᵢ − wⱼ)ₖ measure similarity, as its kinship with KL suggests? A test against ratings."""

import math
from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np

from .arrays import Array
from .comparing import paired_interval
from .correlation import correlate
from .experiment import Estimate, wordsim_halves
from .judgements import Ratings
from .measures import MEASURES, compare_pairs
from .model import Model
from .vectors import WordVectors

SUMMED = MEASURES["sum"].label
_SIGN_DRAWS = 100


@dataclass(frozen=True, eq=False)
class Survey:
    """On one set of ratings."""

    used: int
    total: int
    agreement: dict[str, Estimate]
    """Spearman for each measure, with the sign of distances turned, so that higher is better."""
    against_cosine: Estimate
    """The summed difference's agreement minus the cosine's."""
    over_signs: tuple[float, float]
    """The summed difference's least and greatest agreement when the columns of W get random signs.

    Such a W, with the same signs in C, fits PMI equally well and changes none of the other measures.
    """


def survey_measures(model: Model, ratings: Mapping[str, Ratings] | None = None) -> dict[str, Survey]:
    """On W, or on imported vectors. KL and w·c join where there are counts and a C for the same words."""
    return {name: _survey(model, pairs) for name, pairs in (ratings or wordsim_halves()).items()}


def _survey(model: Model, ratings: Ratings) -> Survey:
    vectors = model.vectors("imported" if "imported" in model.kinds else "W")
    known = [n for n, pair in enumerate(ratings.pairs) if all(word in vectors for word in pair)]
    pairs, human = [ratings.pairs[n] for n in known], np.array(ratings.scores)[known]

    sources = {"sum": vectors, "kl": model.tables.get("counts"), "cosine": vectors, "l2": vectors}
    scores = {
        MEASURES[name].label: MEASURES[name].sign * compare_pairs(source, pairs, name)
        for name, source in sources.items()
        if source is not None
    }
    w_i, w_j = _rows(vectors, pairs)
    if "mean" in model.kinds:
        c_i, c_j = _rows(model.vectors("C"), pairs)
        scores["w·c"] = (w_i * c_j + w_j * c_i).sum(axis=1) / 2

    usable = ~np.isnan(list(scores.values())).any(axis=0)
    found = {label: correlate(human[usable], values[usable]) for label, values in scores.items()}
    signs = np.random.default_rng(0).choice([-1.0, 1.0], (_SIGN_DRAWS, vectors.dimensions))
    others = [correlate(human[usable], -np.abs(sums)).spearman for sums in signs @ (w_i - w_j)[usable].T]
    others = [value for value in others if not math.isnan(value)] or [math.nan]
    agreement = {label: Estimate(each.spearman, *each.spearman_interval) for label, each in found.items()}
    lead = Estimate(*paired_interval(human[usable], found[SUMMED].y, found[MEASURES["cosine"].label].y))
    return Survey(int(usable.sum()), len(ratings), agreement, lead, (min(others), max(others)))


def _rows(vectors: WordVectors, pairs: list[tuple[str, str]]) -> tuple[Array, Array]:
    first, second = (vectors.rows([vectors.index(pair[side]) for pair in pairs]) for side in (0, 1))
    return first, second
