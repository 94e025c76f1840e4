import math

import numpy as np
import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st
from scipy import stats

from core import InputError, correlate, ranks, samples
from core.correlation import fitted_line


@pytest.mark.parametrize(
    ("name", "r", "rho"),
    [("I", 0.8164, 0.8182), ("II", 0.8162, 0.6909), ("III", 0.8163, 0.9909), ("IV", 0.8165, 0.5)],
)
def test_anscombes_quartet(name, r, rho):
    result = correlate(*zip(*samples.anscombe()[name]))
    assert (result.pearson, result.spearman) == pytest.approx((r, rho), abs=5e-5)
    assert fitted_line(result.x, result.y) == pytest.approx((0.5, 3), abs=5e-3)


@pytest.mark.parametrize(
    ("values", "expected"),
    [
        ([70, 60, 60, 50], [1, 2.5, 2.5, 4]),
        ([0.1 + 0.2, 0.3, 1], [2.5, 2.5, 1]),
        ([1e-17, 0, 1], [2.5, 2.5, 1]),
        ([1e-20, 2e-20, 3e-20], [3, 2, 1]),
        ([math.inf, 1, math.inf], [1.5, 3, 1.5]),
        ([1, math.nan, 2], [2, math.nan, 1]),
        ([], []),
    ],
)
def test_ranks(values, expected):
    np.testing.assert_array_equal(ranks(values), expected)


@settings(derandomize=True, max_examples=50, deadline=None, database=None)
@given(st.lists(st.tuples(st.integers(-5, 5), st.integers(-50, 50)), min_size=4, max_size=30))
def test_coefficients_match_scipy(points):
    x, y = np.array(points).T
    assume(np.ptp(x) and np.ptp(y))
    result, expected = correlate(x, y), stats.pearsonr(x, y)
    assert result.x_ranks.tolist() == stats.rankdata(-x).tolist()
    assert result.pearson == pytest.approx(expected.statistic, abs=1e-12)
    assert result.spearman == pytest.approx(stats.spearmanr(x, y).statistic, abs=1e-12)
    assert result.pearson_interval == pytest.approx(tuple(expected.confidence_interval()), abs=1e-6)


def test_spearmans_interval_covers_the_truth_95_times_in_100():
    random, r = np.random.default_rng(0), 0.7
    truth = 6 / math.pi * math.asin(r / 2)
    draws = random.multivariate_normal([0, 0], [[1, r], [r, 1]], (1000, 40))
    low, high = np.array([correlate(*draw.T).spearman_interval for draw in draws]).T
    assert np.mean((low <= truth) & (truth <= high)) == pytest.approx(0.95, abs=0.02)


def test_three_points_have_no_interval():
    assert np.isnan(correlate([1, 2, 3], [1, 3, 2]).pearson_interval).all()


@pytest.mark.parametrize(
    ("x", "y", "problem"),
    [
        ([1, 2], [1, 2], "too few"),
        ([], [], "too few"),
        ([5, 5, 5], [1, 2, 3], "all x values are equal"),
        ([1, 2, 3], [0.3, 0.1 + 0.2, 0.3], "all y values are equal"),
        ([1, 2, 3], [1, math.nan, 3], "undefined"),
    ],
)
def test_undefined_coefficients_say_why(x, y, problem):
    result = correlate(x, y)
    assert np.isnan([result.pearson, result.spearman]).all()
    assert problem in result.problem


def test_an_infinite_value_still_has_a_rank():
    result = correlate([1, 2, 3], [1, 2, math.inf])
    assert math.isnan(result.pearson)
    assert result.spearman == 1


def test_columns_of_different_lengths_are_refused():
    with pytest.raises(InputError, match="3 x values and 4 y values"):
        correlate([1, 2, 3], [1, 2, 3, 4])
