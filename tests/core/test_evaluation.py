import math
from dataclasses import replace

import numpy as np
import pytest

from core import Ratings, WordVectors, evaluate, rescaled, samples


@pytest.mark.parametrize(
    ("measure", "unit_length", "r", "rho", "agreement"),
    [
        ("l1", False, -0.3431, -0.5, 0.5),
        ("l2", False, -0.3831, -0.5, 0.5),
        ("l2", True, -0.9904, -1, 1),
        ("dot", False, 0.3716, 0.5, 0.5),
        ("cosine", False, 0.9988, 1, 1),
        ("kl", False, math.nan, 0.5, -0.5),
        ("reverse-kl", False, -0.9885, -1, 1),
        ("js", False, -0.9943, -1, 1),
    ],
)
def test_the_lectures_ratings(measure, unit_length, r, rho, agreement):
    vectors = rescaled(samples.cat_table(), {}, unit_length=unit_length)
    result = evaluate(vectors, samples.cat_ratings(), measure)
    found = result.pearson, result.spearman, result.agreement
    assert found == pytest.approx((r, rho, agreement), abs=5e-5, nan_ok=True)
    assert bool(result.problem) == math.isnan(r)


def test_pairs_with_a_missing_word_or_a_zero_row_are_left_out():
    vectors = WordVectors(tuple("abcdz"), np.array([[1.0, 0], [3, 1], [1, 1], [0, 1], [0, 0]]))
    pairs = (("a", "x"), ("A", "b"), ("a", "z"), ("a", "c"), ("y", "x"), ("a", "d"))
    result = evaluate(vectors, Ratings("", pairs, (0, 9, 0, 5, 0, 1)))
    assert (result.used, result.total, result.rows, result.missing) == (3, 6, (1, 3, 5), ("x", "y"))
    assert result.correlation.x.tolist() == [9, 5, 1]
    assert result.spearman == 1


def test_constant_ratings_give_no_coefficient():
    result = evaluate(samples.cat_table(), replace(samples.cat_ratings(), scores=(5, 5, 5)))
    assert math.isnan(result.spearman)
    assert result.problem == "undefined: all ratings are equal"


def test_no_known_pair():
    result = evaluate(samples.cat_table(), Ratings("", (("x", "y"),), (1,)))
    assert math.isnan(result.pearson)
    assert result.problem.startswith("0 of 1 pairs known")
