"""Score several sets of vectors on the rated pairs and the analogy questions that all of them know."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import numpy as np

import core
from core.arrays import Array
from core.comparing import on_same_pairs

ENGLISH = ("men", "wordsim353-relatedness", "wordsim353-similarity", "simlex999")


@dataclass(frozen=True)
class Scores:
    used: int
    values: dict[str, float]


def rating_scores(vectors: Mapping[str, core.WordVectors], ratings: core.Ratings) -> Scores:
    same = on_same_pairs([core.evaluate(each, ratings) for each in vectors.values()])
    return Scores(same[0].used, {name: found.spearman for name, found in zip(vectors, same)})


def is_for_tuning(questions: Sequence[core.Question]) -> Array:
    """The first, third, … category. Those of one category share their words, so it is never split."""
    categories = list(dict.fromkeys(question.category for question in questions))[::2]
    return np.array([question.category in categories for question in questions])


def analogy_scores(vectors: Mapping[str, core.WordVectors], analogies: core.Analogies) -> dict[str, Scores]:
    """3CosAdd on all questions, and on the categories that no setting was chosen on."""
    outcomes = np.array([core.evaluate_analogies(each, analogies).outcomes for each in vectors.values()])
    known = ~np.isnan(outcomes).any(axis=0)
    parts = {"Analogies": known, "Held-out analogies": known & ~is_for_tuning(analogies.questions)}
    return {
        label: Scores(int(part.sum()), dict(zip(vectors, outcomes[:, part].mean(axis=1).tolist())))
        for label, part in parts.items()
        if part.any()
    }
