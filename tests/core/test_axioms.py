import math
from itertools import permutations

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from hypothesis.extra.numpy import arrays
from scipy import stats
from scipy.spatial import distance

from core import InputError, WordVectors, angle, build, check_axioms, compare, rescaled, samples

CAT = samples.cat_table()


def holding(vectors, measure, **options):
    return [axiom.holds for axiom in check_axioms(vectors, measure, **options)]


def test_the_cat_table_has_counterexamples_for_cosine_and_kl():
    assert holding(CAT, "cosine") == [True, True, False]
    assert holding(CAT, "dot") == [False, True, False]
    triangle = check_axioms(CAT, "cosine")[2].example
    assert "1 − cos(cat, carnivore) = 0.1712, but the way through feline" in triangle
    zero, symmetry, triangle = check_axioms(CAT, "kl")
    assert (zero.holds, zero.example, triangle.holds) == (True, "", False)
    assert symmetry.example == "KL(cat, airport) = 2.2391, but KL(airport, cat) = 3.5275."


def test_parallel_rows_are_different_vectors_but_equal_distributions():
    vectors = WordVectors(("a", "b"), np.array([[1.0, 2, 7], [3, 6, 21]]))
    assert check_axioms(vectors, "cosine")[0].example == "1 − cos(a, b) = 0, though the vectors differ."
    assert holding(vectors, "kl") == [True, True, True]


@settings(derandomize=True, max_examples=40, deadline=None, database=None)
@given(arrays(float, (4, 3), elements=st.integers(0, 9), fill=st.nothing()))
def test_the_verdicts_match_brute_force(cells):
    vectors = WordVectors(tuple("abcd"), cells)
    assert holding(vectors, "l1") == holding(vectors, "l2") == [True, True, True]
    rows = [row for row in cells if row.any()]
    for measure, d in ("cosine", distance.cosine), ("kl", stats.entropy):
        symmetric = all(d(x, y) == pytest.approx(d(y, x)) for x, y in permutations(rows, 2))
        triangle = all(d(x, z) <= d(x, y) + d(y, z) + 1e-9 for x, y, z in permutations(rows, 3))
        assert holding(vectors, measure)[1:] == [symmetric, triangle]


def test_a_large_table_is_refused():
    with pytest.raises(InputError, match="Choose fewer"):
        check_axioms(WordVectors(tuple(map(str, range(201))), np.ones((201, 2))), "l1")


def test_frequency_moves_l2_but_not_the_cosine():
    scaled = rescaled(CAT, {"feline": 100}, unit_length=False)
    assert scaled["feline"].tolist() == [200, 0, 500]
    assert compare(scaled, "cat", "feline", "l2") == pytest.approx(math.hypot(141, 5, 196))
    assert compare(scaled, "cat", "feline") == pytest.approx(compare(CAT, "cat", "feline"))


@pytest.mark.parametrize("kind", ["counts", "pmi", "ppmi"])
def test_kl_smooths_the_scaled_counts_also_at_length_one(kind):
    scaled = rescaled(build(CAT).vectors(kind), {"feline": 10}, unit_length=True)
    assert np.linalg.norm(scaled.matrix, axis=1) == pytest.approx(1)
    expected = stats.entropy([60, 6, 305], [21, 1, 51], base=2)
    assert compare(scaled, "cat", "feline", "kl", smoothing=1) == pytest.approx(expected)


@pytest.mark.parametrize("factor", [-1, math.nan, math.inf])
def test_a_bad_factor_is_refused(factor):
    with pytest.raises(InputError, match="factor for “cat”"):
        rescaled(CAT, {"cat": factor}, unit_length=False)


def test_angles():
    vectors = WordVectors(tuple("abcz"), np.array([[1.0, 0], [3, 3], [-2, 0], [0, 0]]))
    found = [angle(vectors, "a", word) for word in "abcz"]
    assert found == pytest.approx([0, 45, 180, math.nan], nan_ok=True)
